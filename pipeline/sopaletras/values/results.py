"""A page's answers.

Programs hold these, so their fields only ever grow.

They are also the one declaration of the JSON, which `records` reads and writes. A field
is left out of it where it has its default, unless it is marked ALWAYS, and where its
name begins with an underscore.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from typing import Literal

from sopaletras.values.arrays import MAX_CELLS, Matrix, table_html

Point = tuple[float, float]
Cell = tuple[int, int]
Box = tuple[Point, ...]
Status = Literal["solved", "partial", "no_words", "no_puzzle", "error"]
SetAside = Literal["answer_key", "duplicate", "by_hand"]
# Row, column and traces, of the cells that show any.
PenCells = tuple[tuple[int, int, tuple[float, ...]], ...]

DIRECTIONS = {
    "right": (0, 1),
    "down": (1, 0),
    "down-right": (1, 1),
    "down-left": (1, -1),
    "left": (0, -1),
    "up": (-1, 0),
    "up-right": (-1, 1),
    "up-left": (-1, -1),
}
HUE_STEP = 137  # degrees, from one word's tint to the next in a notebook
_NAMES = {step: name for name, step in DIRECTIONS.items()}


@dataclass(frozen=True)
class Place:
    """A run of touching cells. `direction` is its first step."""

    start: Cell
    direction: str
    length: int  # in cells
    path: tuple[Cell, ...] = field(default=(), kw_only=True)  # only where it bends

    @staticmethod
    def through(cells: Sequence[Cell]) -> "Place":
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)] or [
            DIRECTIONS["right"]
        ]
        path = tuple(cells) if len(set(steps)) > 1 else ()
        return Place(cells[0], _NAMES[steps[0]], len(cells), path=path)

    @property
    def bent(self) -> bool:
        return bool(self.path)

    @property
    def cells(self) -> tuple[Cell, ...]:
        (row, column), (down, across) = self.start, DIRECTIONS[self.direction]
        return self.path or tuple(
            (row + down * i, column + across * i) for i in range(self.length)
        )

    @property
    def end(self) -> Cell:
        (row, column), (down, across) = self.start, DIRECTIONS[self.direction]
        return (
            self.path[-1]
            if self.path
            else (row + down * (self.length - 1), column + across * (self.length - 1))
        )


@dataclass(frozen=True)
class Suggestion(Place):
    """Where the grid spells something close to a word that it does not surely hold."""

    text: str
    # That the word is there all the same, under doubtful cells.
    confidence: float | None = None

    @staticmethod
    def at(place: Place, text: str, confidence: float | None = None) -> "Suggestion":
        course = (place.start, place.direction, place.length)
        return Suggestion(*course, text, confidence, path=place.path)


@dataclass(frozen=True)
class Word:
    word: str
    place: Place | None = None
    confidence: float | None = None
    others: tuple[Place, ...] = ()
    suggestion: Suggestion | None = None
    # Round the entry, where the list is printed on the same page.
    box: Box | None = None
    discovered: bool = False
    note: str | None = None  # what is printed with the entry, and is not hidden
    repeats: int = 0  # how many more times the list has it
    clue: str | None = None  # what is printed in its place
    candidates: tuple[str, ...] = ()  # other answers to that clue, the likeliest first
    marked: bool | None = None  # by a pen, in the grid; None where nobody asked
    mark_doubtful: bool = False

    @property
    def found(self) -> bool:
        return self.place is not None

    @property
    def start(self) -> Cell | None:
        return self.place.start if self.place else None

    @property
    def end(self) -> Cell | None:
        return self.place.end if self.place else None

    @property
    def direction(self) -> str | None:
        return self.place.direction if self.place else None

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.place.cells if self.place else ()

    @property
    def bent(self) -> bool:
        return bool(self.place and self.place.bent)


@dataclass(frozen=True)
class Stray:
    """A pen's mark on no listed word."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Puzzle:
    grid: tuple[str, ...]
    centres: tuple[tuple[Point | None, ...], ...] | None
    unsure: tuple[Cell, ...]
    words: tuple[Word, ...]
    leftover: str
    # Only where some cell holds several letters.
    tokens: tuple[tuple[str, ...], ...] | None = None
    # Row, column and letter of the wildcards that words fill.
    filled: tuple[tuple[int, int, str], ...] = ()
    title: str | None = None
    # Row, column and each letter's probability, for a picture's doubtful cells.
    _doubts: tuple[tuple[int, int, dict[str, float]], ...] = field(
        default=(), repr=False, compare=False
    )
    strays: tuple[Stray, ...] | None = None
    asked: int | None = None  # how many words the page says there are
    bending_inferred: bool = False  # nobody said that its words bend
    _pen: PenCells | None = field(default=None, repr=False, compare=False)
    sheet: int | None = None  # of its page, from 1, where the page has several
    folio: str | None = None  # its own sheet's printed number
    set_aside: SetAside | None = None  # why it has no score
    copy_of: str | None = None  # names the earlier scan of a duplicate
    name: str | None = None  # the pupil's, where it is known

    @property
    def matrix(self) -> Matrix:
        """Its letters as a new M x N array, with a cell's several letters together."""
        return Matrix.of(self.tokens or self.grid)

    def _repr_html_(self) -> str:
        """How a notebook shows it: the grid with its words tinted, beside its list."""
        tints, items = dict[Cell, str](), ""
        for at, word in enumerate(self.words[:MAX_CELLS]):
            tint = f"background:hsl({at * HUE_STEP % 360},80%,82%);color:#000"
            tints |= dict.fromkeys(word.cells, tint)
            style = tint if word.found else "text-decoration:line-through"
            tick = " ✓" if word.marked else ""
            items += f'<li><span style="{style}">{escape(word.word)}</span>{tick}</li>'
        grid = escape(self.title or "") + table_html(self.tokens or self.grid, tints)
        return (
            f'<div style="display:flex;gap:2em"><div>{grid}</div><ul>{items}</ul></div>'
        )


@dataclass(frozen=True)
class Frame:
    """The place that a warning speaks of."""

    warning: str
    box: Box


@dataclass(frozen=True)
class Solution:
    """A grid that shows an earlier puzzle's answers.

    It names no pages where that puzzle was not read.
    """

    source: str | None
    pages: tuple[int, ...]
    caption: str | None = None
    grid: tuple[str, ...] = ()
    unsure: tuple[Cell, ...] = ()
    pen: PenCells | None = None  # from proof-reading alone
    # For each of `pages`, the puzzle's sheet there, or 0; empty if all are 0.
    sheets: tuple[int, ...] = ()
    sheet: int | None = None  # its own


@dataclass(frozen=True)
class Finding:
    """A fault that proof-reading found."""

    kind: str
    puzzle: int  # of its page, from 1
    message: str
    word: str | None = None
    cells: tuple[Cell, ...] = ()
    other_page: int | None = None
    title: str | None = None  # of its puzzle
    direction: str | None = None
    sheet: int | None = None  # of its page, where that has several
    folio: str | None = None  # that sheet's printed number
    # Of its grid, by which the puzzle is known.
    _first_row: str = field(default="", repr=False, compare=False)
    # Among those of its kind, the gravest first.
    _rank: int = field(default=0, repr=False, compare=False)


@dataclass(frozen=True)
class Sheet:
    """What a page of several sheets says of each.

    The fields mean what the page's own do.
    """

    sheet: int  # from 1
    status: Status
    message: str | None = None
    warnings: tuple[str, ...] = ()
    folio: str | None = None
    back: bool = False
    # The part of the page that is this sheet's: three corners or more.
    outline: Box | None = None
    name_box: Box | None = None
    _name_line: bytes = field(default=b"", repr=False, compare=False)
