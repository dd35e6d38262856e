"""What clients send: a corrected grid, page records, and a job's settings."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import asdict

from sopaletras.batch.drawing import Marker
from sopaletras.classroom.grading.marker import GradeMarker
from sopaletras.inputs.limits import MAX_PAGES, MAX_PICTURED_SIDE
from sopaletras.overlay.marks import WHOLE, ShownPuzzle, ShownWord
from sopaletras.values import (
    NO_CELL,
    UNREADABLE,
    LetterGrid,
    PageResult,
    Puzzle,
    SopaError,
    Word,
)
from sopaletras.values.letters import capitals, fold_cell
from sopaletras.values.options import DrawOptions, picked
from sopaletras.values.page_result import MAX_COORDINATE
from sopaletras.values.pen import as_array
from sopaletras.values.records import check_shape

MAX_WORDS = 5_000
MAX_PUZZLES = 64  # of a page
MAX_LETTERS = 100  # of a pictured grid's alphabet
MAX_TOKEN = 8  # characters
MAX_TEXT = 1_000  # characters of a word

Shape = TypeVar("Shape")
Records = list[dict[str, Any]]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Index = Annotated[int, Meta(ge=1, le=MAX_PICTURED_SIDE)]
PageNumber = Annotated[int, Meta(ge=1, le=MAX_PAGES)]
Row = Annotated[str, Meta(min_length=1, max_length=MAX_PICTURED_SIDE)]
Rows = Annotated[list[Row], Meta(min_length=1, max_length=MAX_PICTURED_SIDE)]
Letter = Annotated[str, Meta(pattern=r"^([^\W_]|\*)\Z")]
Token = Annotated[str, Meta(min_length=1, max_length=MAX_TOKEN)]
Share = Annotated[float, Meta(ge=0, le=1)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Typed = Annotated[str, Meta(max_length=100_000)]  # as it was typed or pasted


def parsed(content: object, shape: type[Shape]) -> Shape:
    """From JSON, or from what it decodes to."""
    try:
        if isinstance(content, bytes | str):
            return msgspec.json.decode(content, type=shape)
        return msgspec.convert(content, shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SopaError("bad_request", cause=str(error)) from None


def _check_letters(grid: list[str]) -> None:
    for letter in set("".join(grid)) - set(".?*"):
        if unicodedata.category(letter)[0] not in "LNM":
            raise ValueError(f"{letter!r} cannot be in a grid")


class Placing(Struct):
    """A grid as corrected, and the words to place in it."""

    grid: Rows
    centres: list[list[tuple[Coordinate, Coordinate] | None]] | None = None
    unsure: list[tuple[Index, Index]] = []
    tokens: list[list[Token]] | None = None
    words: Annotated[list[Text], Meta(max_length=MAX_WORDS)] = []
    # Gapped words and the like, which are listed if the grid now answers them.
    clues: Annotated[list[Text], Meta(max_length=MAX_WORDS)] = []
    discover: bool = False
    add: Typed = ""  # more words
    # Each doubtful cell's letters, with probabilities.
    doubts: list[tuple[Index, Index, dict[Letter, Share]]] = []
    paths: Literal["auto", "straight", "bent"] = "auto"
    pen: list[tuple[Index, Index, tuple[Share, ...]]] | None = None

    def __post_init__(self) -> None:
        _check_letters(self.grid)
        check_shape(self.grid, self.centres, self.tokens)

    def _letters(self) -> LetterGrid:
        both_rows = zip(self.tokens or self.grid, self.grid, strict=True)
        pairs = (zip(*pair, strict=True) for pair in both_rows)
        tokens = [
            [own if own[0] == letter else letter for own, letter in row]
            for row in pairs
        ]
        grid = LetterGrid.of([list(map(capitals, row)) for row in tokens])
        if self.centres is not None:
            points = [[point or (0, 0) for point in row] for row in self.centres]
            grid = replace(grid, centres=np.array(points, float))
        if self.pen is None:
            return grid
        shape = (len(grid.rows), len(grid.rows[0]))
        return replace(grid, pen=as_array(tuple(self.pen), shape))

    def read(self) -> LetterGrid:
        """With the reader's doubts, so an added word is placed as a typed one is."""
        grid = self._letters()
        if not self.doubts:
            return grid
        cells = np.array(
            [[fold_cell(letter)[0] for letter in row] for row in grid.rows]
        )
        doubted = (letter for *_, shares in self.doubts for letter in shares)
        alphabet = sorted({*cells.flat, *doubted} - {NO_CELL, UNREADABLE})
        probabilities = (
            cells[..., None] == np.array(alphabet[:MAX_LETTERS], "U1")
        ).astype(np.float32)
        for row, column, shares in self.doubts:
            if row <= len(cells) and column <= cells.shape[1]:
                probabilities[row - 1, column - 1] = [
                    shares.get(letter, 0) for letter in alphabet[:MAX_LETTERS]
                ]
        return replace(
            grid, probabilities=probabilities, alphabet="".join(alphabet[:MAX_LETTERS])
        )


class Drawing(Struct):
    format: Literal["pdf", "png", "jpg"] | None = None
    style: Literal["colour", "bw"] = "colour"
    show: Literal["answers", "remaining", "grades"] = "answers"
    hint: bool = False
    upright: bool = False
    sheet: int | None = None  # of the one page that is given, alone
    flat: bool = False

    def marker(self, lang: str) -> Marker:
        is_graded = self.show == "grades"
        fields = asdict(self) | {"remaining": self.show == "remaining"}
        options = picked(DrawOptions, fields, only_pages=is_graded)
        return (GradeMarker if is_graded else Marker)(options, lang)

    def chosen(self, results: list[PageResult]) -> list[PageResult]:
        if not self.sheet:
            return results
        sheets = (sheet for page in results[:1] for sheet in page.by_sheet())
        return [sheet for sheet in sheets if sheet.sheet == self.sheet]


class Making(Struct):
    """Worksheets, of typed words or of puzzles that were read.

    With one seed, the key fits the sheets.
    """

    seed: int
    part: Literal["sheets", "key", "remarks", "all"] = "sheets"
    words: Typed = ""
    records: Records = []
    title: Text = ""
    level: Literal["easy", "medium", "hard"] = "medium"
    keep_grid: bool = False
    clues: bool = False
    pupils: Typed = ""
    paper: Literal["a4", "letter"] = "a4"


@dataclass
class _Notes:
    names: dict[str, Text] = field(default_factory=dict)
    answers: list[list[Text]] = field(default_factory=list)


@dataclass
class Grading:
    """A class, as its pages' readings by their numbers."""

    sheets: dict[PageNumber, str]
    name: Text = ""
    words: Typed = ""
    blank: dict[PageNumber, str] = field(default_factory=dict)
    blank_name: Text = ""
    notes: _Notes = field(default_factory=_Notes)  # that the blank's file holds


class _WordExtras(Struct):
    """What the page adds to a word, and the limits on what it may send."""

    word: Text
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")] | None = None
    shown: Annotated[int, Meta(ge=0, le=WHOLE)] = WHOLE
    read: Text | None = None  # its text, before any edit

    def on(self, word: Word) -> ShownWord:
        red, green, blue = bytes.fromhex((self.colour or "#000000")[1:])
        return ShownWord(
            **vars(word),
            colour=(red, green, blue) if self.colour else None,
            shown=self.shown,
            is_corrected=self.read not in (None, self.word) and not word.clue,
        )


class _Fix(Struct):
    cell: tuple[Index, Index]


class _PuzzleExtras(Struct):
    grid: Rows
    words: Annotated[list[_WordExtras], Meta(max_length=MAX_WORDS)]
    title: Text | None = None
    fixes: list[_Fix] = []

    def __post_init__(self) -> None:
        _check_letters(self.grid)

    def on(self, puzzle: Puzzle) -> ShownPuzzle:
        pairs = zip(self.words, puzzle.words, strict=True)
        words = tuple(extras.on(word) for extras, word in pairs)
        cells = (own.cell for own in self.fixes)
        rows, columns = len(self.grid), len(self.grid[0])
        fixes = tuple(cell for cell in cells if cell[0] <= rows and cell[1] <= columns)
        return replace(ShownPuzzle(**vars(puzzle), fixes=fixes), words=words)


class _PageExtras(Struct):
    page: PageNumber = 1
    puzzles: Annotated[list[_PuzzleExtras], Meta(max_length=MAX_PUZZLES)] = []


def page_results(records: object) -> list[PageResult]:
    return list(map(_page_result, parsed(records, Records)))


def _page_result(record: Mapping[str, Any]) -> PageResult:
    extras, result = parsed(record, _PageExtras), PageResult.from_dict(record)
    pairs = zip(extras.puzzles, result.puzzles, strict=True)
    puzzles = (own.on(puzzle) for own, puzzle in pairs)
    return replace(result, puzzles=tuple(puzzles))
