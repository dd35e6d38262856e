"""A worksheet to print: a name line, a title, an instruction, the grid and its list.

Lengths are in points.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import BinaryIO

from sopaletras.press.typesetter import BLACK, DARK, MIN_TYPE, Typesetter, type_size
from sopaletras.values import NO_CELL, Puzzle, SopaError, text

BULLET = "• "  # so that two entries, one under the other, are not taken for one
MARGIN = 0.075  # of the paper's width
USUAL_WIDTH = 595  # of the paper, for which these sizes of type are meant
TITLE_SIZE, LABEL_SIZE, NOTE_SIZE = 24, 12, 8
LIST_SIZES = (18, 16, 14, 13, 12, 11, 10, 9, 8, 7)
LEADING = 1.6  # in the type's size, from one entry to the next
COLUMN_GAP = 2.5  # in the type's size
MAX_COLUMNS = 5  # of a list, unless it is in the smallest type
MAX_CELL, MIN_CELL = 64, 8
LETTER_SIZES = (0.6, 0.74)  # in cells: the usual, and the most
LIST_TO_LETTER = 0.85  # the most that the list's type is, of the grid's
LIST_SHARE = 0.5  # of the room under the instruction, at most
FRAME_ROOM = 0.2  # in cells, between the outer ones and the frame


@dataclass(frozen=True)
class Worksheet:
    puzzle: Puzzle  # with its title and, if it is one pupil's, the name
    lang: str
    instruction: str
    listed: Sequence[str]  # the words, or their clues
    doubt: str = ""  # what was not read for sure
    label: str = ""  # the pupil's name, or what is printed in its place
    remarks: Sequence[str] = ()  # for the teacher, and not printed


@dataclass(frozen=True)
class _Listing:
    """The list, cut into columns of lines."""

    columns: list[list[str]]
    size: float
    column_width: float

    @property
    def height(self) -> float:
        return LEADING * self.size * max(map(len, self.columns), default=0)


class WorksheetWriter:
    def __init__(self, file: BinaryIO, paper: tuple[float, float], title: str) -> None:
        self._type = Typesetter(file, paper, title)
        self._paper, self._scale = paper, min(paper[0] / USUAL_WIDTH, 1)
        self._margin = MARGIN * paper[0]
        self._width = paper[0] - 2 * self._margin

    def add(self, sheet: Worksheet) -> None:
        """On a page of its own, with a bookmark."""
        puzzle, canvas = sheet.puzzle, self._type.canvas
        top = self._head(sheet)
        foot = self._foot(sheet.doubt)
        listing, cell = self._proportions(sheet, top - foot)
        bottom = self._grid(puzzle, top, cell)
        self._list(listing, bottom - listing.size)
        canvas.bookmarkPage(key := str(canvas.getPageNumber()))
        canvas.addOutlineEntry(puzzle.name or puzzle.title or key, key)
        canvas.showPage()

    def legible_shape(self, sheet: Worksheet) -> tuple[int, int]:
        """The most rows and columns that print in MIN_TYPE over this sheet's list."""
        height = self._listing(sheet.listed, LIST_SIZES[-1]).height + LIST_SIZES[-1]
        room = self._head(sheet) - self._foot(sheet.doubt) - height
        cell = MIN_TYPE / LETTER_SIZES[1]
        rows, columns = (own / cell - 2 * FRAME_ROOM for own in (room, self._width))
        return int(rows), int(columns)

    def letter_size(self, sheet: Worksheet) -> float:
        """Refuses a sheet that does not fit the paper."""
        room = self._head(sheet) - self._foot(sheet.doubt)
        return type_size(LETTER_SIZES, self._proportions(sheet, room)[1])

    def close(self, keywords: str) -> None:
        self._type.canvas.setKeywords(keywords)
        self._type.canvas.save()

    def _head(self, sheet: Worksheet) -> float:
        """Gives the level under it."""
        type_, middle = self._type, self._paper[0] / 2
        size, title = LABEL_SIZE * self._scale, sheet.puzzle.title or ""
        level = self._paper[1] - self._margin - size
        label = f"{text('sheet_name', sheet.lang)}: {sheet.label or '_' * 36}"
        fitting = min(size, size * self._width / type_.width(label, size))
        type_.write((self._margin, level), label, fitting)
        title_size = min(
            TITLE_SIZE * self._scale, self._width / max(type_.width(title, 1), 1)
        )
        level -= 1.9 * TITLE_SIZE * self._scale
        type_.write((middle, level), title, title_size, align=0.5)
        level -= 0.6 * size
        for line in type_.wrapped(sheet.instruction, size, self._width):
            level -= LEADING * size
            type_.write((middle, level), line, size, align=0.5)
        return level - 1.5 * size

    def _foot(self, doubt: str) -> float:
        """Gives the level over it."""
        lines = self._type.wrapped(doubt, NOTE_SIZE, self._width)
        for at, line in enumerate(reversed(lines)):
            start = (self._margin, self._margin + 1.3 * NOTE_SIZE * at)
            self._type.write(start, line, NOTE_SIZE, DARK)
        return self._margin + 1.3 * NOTE_SIZE * len(lines)

    def _proportions(self, sheet: Worksheet, room: float) -> tuple[_Listing, float]:
        """The list in the largest type that suits the grid, and a cell's side."""
        rows = len(sheet.puzzle.grid) + 2 * FRAME_ROOM
        columns = len(sheet.puzzle.grid[0]) + 2 * FRAME_ROOM
        for size in LIST_SIZES:
            listing = self._listing(sheet.listed, size)
            cell = min(
                self._width / columns, (room - listing.height - size) / rows, MAX_CELL
            )
            is_small = size <= LIST_TO_LETTER * LETTER_SIZES[0] * cell
            if is_small and listing.height <= LIST_SHARE * room:
                break
        if cell < MIN_CELL:
            raise SopaError("sheet_overfull")
        return listing, cell

    def _listing(self, entries: Sequence[str], size: float) -> _Listing:
        """As many columns as fit.

        An entry that is wider than the page goes on, indented, on more lines.
        """
        indent = "     "
        line_width = self._width - self._type.width(indent, size)
        wrapped = [self._type.wrapped(entry, size, line_width) for entry in entries]
        lines = [
            indent * bool(at) + line for own in wrapped for at, line in enumerate(own)
        ]
        gap = COLUMN_GAP * size
        widest = max((self._type.width(line, size) for line in lines), default=0)
        count = max(int((self._width + gap) // (widest + gap)), 1)
        count = count if size == LIST_SIZES[-1] else min(count, MAX_COLUMNS)
        rows = max(math.ceil(len(lines) / count), min(len(lines), 2), 1)
        parted = [lines[at : at + rows] for at in range(0, len(lines), rows)]
        return _Listing(parted, size, widest + gap)

    def _grid(self, puzzle: Puzzle, top: float, cell: float) -> float:
        """Gives the level under it."""
        rows, columns = len(puzzle.grid), len(puzzle.grid[0])
        width, height = (cell * (count + 2 * FRAME_ROOM) for count in (columns, rows))
        left = (self._paper[0] - width) / 2

        def centre(row: int, column: int) -> tuple[float, float]:
            return left + cell * (column - 0.5 + FRAME_ROOM), top - cell * (
                row - 0.5 + FRAME_ROOM
            )

        self._type.stroke_with(BLACK, 1.2)
        self._type.canvas.roundRect(left, top - height, width, height, cell / 4)
        self._type.letters(
            (
                token,
                centre(row, column),
                type_size(LETTER_SIZES, cell) / len(token) ** 0.6,
            )
            for row, tokens in enumerate(puzzle.tokens or puzzle.grid, 1)
            for column, token in enumerate(tokens, 1)
            if token != NO_CELL
        )
        self._type.unsure_cells((centre(*own) for own in puzzle.unsure), cell)
        return top - height

    def _list(self, listing: _Listing, top: float) -> None:
        width = len(listing.columns) * listing.column_width - COLUMN_GAP * listing.size
        left = (self._paper[0] - width) / 2
        for row, lines in enumerate(zip_longest(*listing.columns), 1):
            for column, line in enumerate(lines):
                if line:
                    drop = row * LEADING * listing.size
                    start = (left + column * listing.column_width, top - drop)
                    self._type.write(start, line, listing.size)
