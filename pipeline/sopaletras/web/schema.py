"""What clients send: a corrected grid, and page records with what the page has added to them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, Field, TypeAdapter, model_validator

from sopaletras.inputs.limits import MAX_PAGES, MAX_PICTURED_SIDE
from sopaletras.overlay.marks import WHOLE, ShownPuzzle, ShownWord
from sopaletras.values import NO_CELL, UNREADABLE, Grid, PageResult, Puzzle, Word
from sopaletras.values.letters import capitals, fold_cell
from sopaletras.values.page_result import MAX_COORDINATE
from sopaletras.values.pen import as_array
from sopaletras.values.records import check_shape

MAX_WORDS = 5_000
MAX_PUZZLES = 64  # of a page
MAX_LETTERS = 100  # of a pictured grid's alphabet
MAX_TOKEN = 8  # characters
MAX_TEXT = 1_000  # characters of a word

Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Index = Annotated[int, Field(ge=1, le=MAX_PICTURED_SIDE)]
Row = Annotated[str, Field(min_length=1, max_length=MAX_PICTURED_SIDE, pattern=r"^[\p{L}\p{N}\p{M}.?*]+$")]
Letter = Annotated[str, Field(pattern=r"^[\p{L}\p{N}*]$")]
Share = Annotated[float, Field(ge=0, le=1)]


class Placing(BaseModel):
    """A grid as corrected, and the words to place in it."""

    grid: list[Row] = Field(min_length=1, max_length=MAX_PICTURED_SIDE)
    centres: list[list[tuple[Coordinate, Coordinate] | None]] | None = None
    unsure: list[tuple[Index, Index]] = []
    tokens: list[list[Annotated[str, Field(min_length=1, max_length=MAX_TOKEN)]]] | None = None
    words: list[Annotated[str, Field(max_length=MAX_TEXT)]] = Field([], max_length=MAX_WORDS)
    discover: bool = False
    add: Annotated[str, Field(max_length=100_000)] = ""  # more words, as they were typed or pasted
    doubts: list[tuple[Index, Index, dict[Letter, Share]]] = []  # each doubtful cell's letters, with probabilities
    paths: Literal["auto", "straight", "bent"] = "auto"
    pen: list[tuple[Index, Index, tuple[Share, ...]]] | None = None

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        check_shape(self.grid, self.centres, self.tokens)
        return self

    def _letters(self) -> Grid:
        pairs = (zip(*pair, strict=True) for pair in zip(self.tokens or self.grid, self.grid, strict=True))
        grid = Grid.of([[capitals(token if token[0] == letter else letter) for token, letter in row] for row in pairs])
        if self.centres is not None:
            grid = replace(grid, centres=np.array([[point or (0, 0) for point in row] for row in self.centres], float))
        return (
            grid
            if self.pen is None
            else replace(grid, pen=as_array(tuple(self.pen), (len(grid.rows), len(grid.rows[0]))))
        )

    def read(self) -> Grid:
        """With the reader's doubts, so that a word that is added is placed as one that was typed beforehand."""
        grid = self._letters()
        if not self.doubts:
            return grid
        cells = np.array([[fold_cell(letter)[0] for letter in row] for row in grid.rows])
        alphabet = sorted(
            {*cells.flat, *(letter for *_, shares in self.doubts for letter in shares)} - {NO_CELL, UNREADABLE}
        )
        probabilities = (cells[..., None] == np.array(alphabet[:MAX_LETTERS], "U1")).astype(np.float32)
        for row, column, shares in self.doubts:
            if row <= len(cells) and column <= cells.shape[1]:
                probabilities[row - 1, column - 1] = [shares.get(letter, 0) for letter in alphabet[:MAX_LETTERS]]
        return replace(grid, probabilities=probabilities, alphabet="".join(alphabet[:MAX_LETTERS]))


class _WordExtras(BaseModel):
    """What the page adds to a word, and the limits on what it may send."""

    word: str = Field(max_length=MAX_TEXT)
    colour: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")] | None = None
    shown: int = Field(WHOLE, ge=0, le=WHOLE)

    def on(self, word: Word) -> ShownWord:
        red, green, blue = bytes.fromhex((self.colour or "#000000")[1:])
        return ShownWord(**vars(word), colour=(red, green, blue) if self.colour else None, shown=self.shown)


class _Fix(BaseModel):
    cell: tuple[Index, Index]


class _PuzzleExtras(BaseModel):
    grid: list[Row] = Field(min_length=1, max_length=MAX_PICTURED_SIDE)
    words: list[_WordExtras] = Field(max_length=MAX_WORDS)
    title: str | None = Field(None, max_length=MAX_TEXT)
    fixes: list[_Fix] = []

    def on(self, puzzle: Puzzle) -> ShownPuzzle:
        words = tuple(extras.on(word) for extras, word in zip(self.words, puzzle.words, strict=True))
        fixes = tuple(
            own.cell for own in self.fixes if own.cell[0] <= len(self.grid) and own.cell[1] <= len(self.grid[0])
        )
        return replace(ShownPuzzle(**vars(puzzle), fixes=fixes), words=words)


class _PageExtras(BaseModel):
    page: int = Field(1, ge=1, le=MAX_PAGES)
    puzzles: list[_PuzzleExtras] = Field([], max_length=MAX_PUZZLES)


RECORDS = TypeAdapter(list[dict[str, Any]])


def page_result(record: Mapping[str, Any]) -> PageResult:
    extras, result = _PageExtras.model_validate(record), PageResult.from_dict(record)
    return replace(
        result, puzzles=tuple(own.on(puzzle) for own, puzzle in zip(extras.puzzles, result.puzzles, strict=True))
    )
