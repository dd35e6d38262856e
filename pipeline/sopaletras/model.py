"""The frozen values that the stages hand on.

Coordinates, said once:
- A point is (x, y) from the top left. Points in `Page.grey`, a `Lattice` or a `Strip` are in pixels of
  `Page.grey`. Points in a `Grid`, a `TextLine` or a result are in the page's own unit, pixels or PDF points.
- A cell is (row, column). It counts from 0 in arrays, and from 1 in results.
- A box is four points: top left, top right, bottom right and bottom left, as the text is read.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

Point = tuple[float, float]
Cell = tuple[int, int]
Box = tuple[Point, ...]
Status = Literal["solved", "partial", "no_words", "no_puzzle", "error"]

NO_CELL = "."
UNREADABLE = "?"
TIGHT_GLYPH = 0.73  # in cells, across
TIGHT_PITCH = 1.05  # in letter heights, across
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


@dataclass(frozen=True)
class Notice:
    """Something to tell the user, in no language yet: a key of the message catalogue, and its values."""

    key: str
    values: dict[str, str | int] = field(default_factory=dict)


class SopaError(ValueError):
    """An input or a call that cannot be used."""

    def __init__(self, key: str, **values: str | int) -> None:
        super().__init__(key)
        self.notice = Notice(key, values)

    def __str__(self) -> str:
        from sopaletras.report.messages import say

        return say(self.notice, "en")


@dataclass(frozen=True)
class TextLayer:
    """The characters that a PDF page says it holds."""

    characters: str
    centres: np.ndarray  # len(characters) x 2, in the page's unit
    scanned: bool  # a picture covers the page, so this text is some scanner's guess


@dataclass(frozen=True)
class Page:
    number: int
    grey: np.ndarray  # height x width, uint8, upright; smaller than the page where that is huge
    width: float
    height: float
    unit: str = "px"
    layer: TextLayer | None = None
    colour: Callable[[], np.ndarray] | None = None  # decodes it in RGB, at any size; most pages never need that

    @property
    def scale(self) -> float:
        """Page units in a pixel of `grey`."""
        return self.width / self.grey.shape[1]

    def to_units(self, points: np.ndarray) -> np.ndarray:
        return (points + 0.5) * self.scale


@dataclass(frozen=True)
class Lattice:
    """Where a grid's cells may be, with a ring of spare cells round those that hold a glyph."""

    centres: np.ndarray  # M x N x 2, on the smooth map from cells to pixels
    offsets: np.ndarray  # M x N x 2, from each centre to the cell's own glyph
    in_frame: np.ndarray  # M x N: inside the picture, or the region that was asked for
    seen: np.ndarray  # M x N: a lone glyph stands here
    crowded: np.ndarray  # M x N: the glyph here is part of running text
    clipped: np.ndarray  # M x N: the picture's edge cuts the ink here
    glyph: tuple[float, float]  # the typical glyph's width and height, in cells
    light: bool = False  # light letters on a dark ground
    from_boxes: bool = False  # found by its ruled cells, so `glyph` is a guess

    def steps(self) -> tuple[np.ndarray, np.ndarray]:
        """From each cell to the next column, and to the next row: M x N x 2 each."""
        return np.gradient(self.centres, axis=1), np.gradient(self.centres, axis=0)

    def pitch(self) -> np.ndarray:
        """The typical cell's width and height, in pixels."""
        return np.array([np.median(np.linalg.norm(step[self.seen], axis=-1)) for step in self.steps()], float)

    def letter_size(self) -> tuple[float, float]:
        """The typical glyph's width and height, in pixels."""
        across, down = self.pitch().tolist()
        return across * self.glyph[0], down * self.glyph[1]

    def is_tight(self) -> bool:
        """Whether the letters stand as close as those of running text."""
        width, height = self.letter_size()
        return self.glyph[0] > TIGHT_GLYPH or width / self.glyph[0] < TIGHT_PITCH * height

    def turned(self, turn: int) -> Lattice:
        """After a mirror, where `turn` is 4 or more, and `turn` quarter turns anticlockwise."""

        def moved(array: np.ndarray) -> np.ndarray:
            return np.rot90(array[:, ::-1] if turn >= 4 else array, turn % 4)

        return replace(
            self,
            centres=moved(self.centres),
            offsets=moved(self.offsets),
            in_frame=moved(self.in_frame),
            seen=moved(self.seen),
            crowded=moved(self.crowded),
            clipped=moved(self.clipped),
            glyph=(self.glyph[1], self.glyph[0]) if turn % 2 else self.glyph,
        )


@dataclass(frozen=True)
class Grid:
    """Upright letters. A text puzzle has `rows` alone."""

    rows: tuple[str, ...]
    centres: np.ndarray | None = None  # M x N x 2
    probabilities: np.ndarray | None = None  # M x N x len(alphabet); what is short of 1 is "unreadable"
    alphabet: str = ""  # folded letters
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Strip:
    """A line of print outside the grids, cut out straight and not yet read."""

    picture: np.ndarray  # dark on light, with a margin
    box: np.ndarray  # 4 x 2, round the ink
    flat: tuple[float, float, float, float]  # on the flattened page: left, mean glyph top, right, baseline
    margin: float  # the share of the picture's width that lies left of the ink, and right of it
    weight: float  # stroke width, in pixels of the flattened page
    clipped: bool


@dataclass(frozen=True)
class Spelling:
    """A line's text, with what the reader thought of each character."""

    text: str
    positions: tuple[float, ...]  # of each character's middle, from 0 to 1 along the line
    confidences: tuple[float, ...]
    rivals: tuple[str, ...]  # the other characters that each one might be


@dataclass(frozen=True)
class TextLine:
    spelling: Spelling
    box: Box
    flat: tuple[float, float, float, float]
    weight: float
    clipped: bool


@dataclass(frozen=True)
class Entry:
    """A word to find."""

    text: str
    box: Box | None = None


@dataclass(frozen=True)
class Reading:
    """All that OCR made of a page. Solving needs nothing else."""

    number: int
    width: float | None = None
    height: float | None = None
    unit: str | None = None
    grids: tuple[Grid, ...] = ()
    lines: tuple[TextLine, ...] = ()
    written: tuple[tuple[str, ...] | None, ...] = ()  # for each grid, the words that a text puzzle gave it
    notice: Notice | None = None  # why there is no grid
    failed: bool = False


@dataclass(frozen=True)
class Place:
    """A straight run of cells."""

    start: Cell
    direction: str
    length: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        (row, column), (down, across) = self.start, DIRECTIONS[self.direction]
        return tuple((row + down * i, column + across * i) for i in range(self.length))

    @property
    def end(self) -> Cell:
        (row, column), (down, across) = self.start, DIRECTIONS[self.direction]
        return row + down * (self.length - 1), column + across * (self.length - 1)


@dataclass(frozen=True)
class Suggestion(Place):
    """Where the grid spells something close to a word that it does not hold."""

    text: str


@dataclass(frozen=True)
class Word:
    word: str
    place: Place | None = None
    confidence: float | None = None
    others: tuple[Place, ...] = ()
    suggestion: Suggestion | None = None
    box: Box | None = None  # round the entry, where the list is printed on the same page
    discovered: bool = False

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


@dataclass(frozen=True)
class Puzzle:
    grid: tuple[str, ...]
    centres: tuple[tuple[Point | None, ...], ...] | None
    unsure: tuple[Cell, ...]
    words: tuple[Word, ...]
    leftover: str


@dataclass(frozen=True)
class PageResult:
    source: str
    page: int
    status: Status
    message: str | None = None
    output: str | None = None
    width: float | None = None
    height: float | None = None
    unit: str | None = None
    puzzles: tuple[Puzzle, ...] = ()
