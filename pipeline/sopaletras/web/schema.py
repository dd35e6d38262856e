"""The API's JSON, for checking what clients send back and for the OpenAPI document."""

from dataclasses import replace
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, Field, model_validator

from sopaletras import model
from sopaletras.inputs.limits import MAX_PAGES, MAX_PICTURED_SIDE
from sopaletras.model.letters import capitals, fold_cell
from sopaletras.overlay.marks import WHOLE, ShownWord

MAX_WORDS = 5_000
MAX_LETTERS = 100  # of a pictured grid's alphabet
MAX_TOKEN = 8  # characters
MAX_COORDINATE = 1e6

Direction = Literal["right", "left", "up", "down", "up-left", "up-right", "down-left", "down-right"]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Point = tuple[Coordinate, Coordinate]
Index = Annotated[int, Field(ge=1, le=MAX_PICTURED_SIDE)]
Cell = tuple[Index, Index]
Row = Annotated[str, Field(min_length=1, max_length=MAX_PICTURED_SIDE, pattern=r"^[\p{L}\p{N}\p{M}.?*]+$")]
Letter = Annotated[str, Field(pattern=r"^[\p{L}\p{N}*]$")]
Share = Annotated[float, Field(ge=0, le=1)]
Text = Annotated[str, Field(max_length=1_000)]


class Place(BaseModel):
    start: Cell
    end: Cell
    direction: Direction
    cells: list[Cell] = Field(min_length=1, max_length=MAX_PICTURED_SIDE)
    bent: bool = False

    def value(self) -> model.Place:
        return model.Place(self.start, self.direction, len(self.cells), path=tuple(self.cells) * self.bent)


class Suggestion(Place):
    text: Text
    confidence: float | None = None


class Word(BaseModel):
    word: Text
    found: bool
    start: Cell | None = None
    end: Cell | None = None
    direction: Direction | None = None
    cells: list[Cell] = Field([], max_length=MAX_PICTURED_SIDE)
    confidence: float | None = None
    others: list[Place] = []
    suggestion: Suggestion | None = None
    box: tuple[Point, Point, Point, Point] | None = None
    discovered: bool = False
    note: Text | None = None
    bent: bool = False
    repeats: int = 0
    colour: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")] | None = None
    shown: int = Field(WHOLE, ge=0, le=WHOLE)

    def value(self) -> model.Word:
        place = guess = colour = None
        if self.found and self.start and self.direction and self.cells:
            place = model.Place(self.start, self.direction, len(self.cells), path=tuple(self.cells) * self.bent)
        if self.suggestion:
            guess = model.Suggestion.at(self.suggestion.value(), self.suggestion.text, self.suggestion.confidence)
        if self.colour:
            red, green, blue = bytes.fromhex(self.colour[1:])
            colour = (red, green, blue)
        others, marked = (
            tuple(other.value() for other in self.others),
            (self.box, self.discovered, self.note, self.repeats),
        )
        return ShownWord(self.word, place, self.confidence, others, guess, *marked, colour, self.shown)


class Lettered(BaseModel):
    grid: list[Row] = Field(min_length=1, max_length=MAX_PICTURED_SIDE)
    centres: list[list[Point | None]] | None = None
    unsure: list[Cell] = []
    tokens: list[list[Annotated[str, Field(min_length=1, max_length=MAX_TOKEN)]]] | None = None

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        widths = [len(row) for row in self.grid]
        if len(set(widths)) > 1 or any(
            rows is not None and list(map(len, rows)) != widths for rows in (self.centres, self.tokens)
        ):
            raise ValueError("every row of grid, centres and tokens must have the same length")
        for letters, points in zip(self.grid, self.centres or [], strict=False):
            if any(point is None and letter != model.NO_CELL for letter, point in zip(letters, points, strict=True)):
                raise ValueError("only a '.' cell may have no centre")
        return self

    def letters(self) -> model.Grid:
        centres = (
            None if self.centres is None else np.array([[p or (0, 0) for p in row] for row in self.centres], float)
        )
        pairs = (zip(*pair, strict=True) for pair in zip(self.tokens or self.grid, self.grid, strict=True))
        cells = [[capitals(token if token[0] == letter else letter) for token, letter in row] for row in pairs]
        return replace(model.Grid.of(cells), centres=centres)


class Puzzle(Lettered):
    words: list[Word] = Field(max_length=MAX_WORDS)
    leftover: str = ""
    title: Text | None = None
    filled: list[tuple[Index, Index, Annotated[str, Field(max_length=MAX_TOKEN)]]] = []

    @model_validator(mode="after")
    def _words_are_on_cells(self) -> Self:
        places = [place for word in map(Word.value, self.words) for place in (word.place, word.suggestion) if place]
        for row, column in (*(cell for place in places for cell in place.cells), *(each[:2] for each in self.filled)):
            if (
                not (0 < row <= len(self.grid) and 0 < column <= len(self.grid[0]))
                or self.grid[row - 1][column - 1] == model.NO_CELL
            ):
                raise ValueError("a word runs off the grid")
        return self

    def value(self) -> model.Puzzle:
        centres = None if self.centres is None else tuple(map(tuple, self.centres))
        return model.Puzzle(
            tuple(self.grid),
            centres,
            tuple(self.unsure),
            tuple(map(Word.value, self.words)),
            self.leftover,
            self.letters().tokens,
            tuple(self.filled),
            self.title,
        )


class Solution(BaseModel):
    source: str | None
    pages: list[int]


class Frame(BaseModel):
    warning: Text
    box: tuple[Point, Point, Point, Point]


class Page(BaseModel):
    """One page, as `sopa solve --json` prints it."""

    format: Literal[1] = 1
    source: str = ""
    page: int = Field(1, ge=1, le=MAX_PAGES)
    status: model.Status
    message: str | None = None
    output: str | None = None
    width: float | None = Field(None, ge=1, le=MAX_COORDINATE)
    height: float | None = Field(None, ge=1, le=MAX_COORDINATE)
    unit: Literal["px", "pt"] | None = None
    puzzles: list[Puzzle] = Field([], max_length=64)
    warnings: list[Text] = []
    solutions: list[Solution] = []
    frames: list[Frame] = Field([], max_length=MAX_WORDS)

    def value(self) -> model.PageResult:
        puzzles = tuple(puzzle.value() for puzzle in self.puzzles)
        frames = tuple(model.Frame(frame.warning, frame.box) for frame in self.frames)
        return model.PageResult(
            self.source,
            self.page,
            self.status,
            self.message,
            None,
            self.width,
            self.height,
            self.unit,
            puzzles,
            tuple(self.warnings),
            frames,
            tuple(model.Solution(each.source, tuple(each.pages)) for each in self.solutions),
        )


class Placing(Lettered):
    """A grid as corrected, and the words to place in it."""

    words: list[Text] = Field([], max_length=MAX_WORDS)
    discover: bool = False
    add: Annotated[str, Field(max_length=100_000)] = ""  # more words, as they were typed or pasted
    doubts: list[
        tuple[Index, Index, dict[Letter, Share]]
    ] = []  # each doubtful cell's letters, with their probabilities
    paths: Literal["auto", "straight", "bent"] = "auto"

    def read(self) -> model.Grid:
        """With the reader's doubts, so that a word that is added is placed as one that was typed beforehand."""
        grid = self.letters()
        if not self.doubts:
            return grid
        cells = np.array([[fold_cell(letter)[0] for letter in row] for row in grid.rows])
        alphabet = sorted(
            {*cells.flat, *(letter for *_, shares in self.doubts for letter in shares)}
            - {model.NO_CELL, model.UNREADABLE}
        )
        probabilities = (cells[..., None] == np.array(alphabet[:MAX_LETTERS], "U1")).astype(np.float32)
        for row, column, shares in self.doubts:
            if row <= len(cells) and column <= cells.shape[1]:
                probabilities[row - 1, column - 1] = [shares.get(letter, 0) for letter in alphabet[:MAX_LETTERS]]
        return replace(grid, probabilities=probabilities, alphabet="".join(alphabet[:MAX_LETTERS]))
