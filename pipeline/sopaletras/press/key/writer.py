"""An answer key to print: each grid set afresh, several to a sheet."""

from dataclasses import replace
from typing import BinaryIO

import numpy as np

from sopaletras.overlay.cell_map import CellMap
from sopaletras.overlay.colours import choose_colours
from sopaletras.overlay.marks import DASH
from sopaletras.press.key.layout import FOLIO_SIZE, HEADING_SIZE, KeySheet, Slot
from sopaletras.press.options import KeyOptions
from sopaletras.press.typesetter import (
    BLACK,
    CAP_HEIGHT,
    DARK,
    GREY,
    MIN_LINE,
    MIN_TYPE,
    RED,
    Ink,
    Typesetter,
    type_size,
)
from sopaletras.values import NO_CELL, PageResult, Puzzle, text

MAX_CELL, MAX_TITLE = 34.0, 14.0  # points
LETTER_SIZES = (0.62, 0.74)  # the font's size, in cells: the usual, and the most
NUMBER_SIZES = (0.3, 0.42)  # the same, of a word's number
TINT = 0.3  # how much of its colour a band is filled with
MAX_CAPTION_LINES = 6


class KeyWriter:
    def __init__(
        self, file: BinaryIO, sheet: KeySheet, options: KeyOptions, lang: str
    ) -> None:
        self._type = Typesetter(
            file, sheet.size, sheet.heading or text("answers", lang)
        )
        self._canvas = self._type.canvas
        self._sheet, self._options, self._lang, self.count = sheet, options, lang, 0
        self._smallest = MIN_TYPE

    def add(self, result: PageResult, label: str) -> bool:
        """`label` says where the page's puzzles come from. One with no words is left out.

        Gives whether their type is large enough for a press.
        """
        self._smallest = MIN_TYPE
        for puzzle in (own for own in result.puzzles if own.words):
            if not self.count % self._sheet.per_page:
                self._begin_sheet(self.count // self._sheet.per_page)
            self._set(puzzle, label, self._sheet.slot(self.count))
            self.count += 1
        return self._smallest >= MIN_TYPE

    def close(self, keywords: str = "") -> None:
        self._canvas.setKeywords(keywords)
        self._canvas.save()

    def _begin_sheet(self, number: int) -> None:
        if number:
            self._canvas.showPage()
        sheet, frame = self._sheet, self._sheet.frame(number)
        middle = frame.left + frame.width / 2
        if sheet.heading:
            heading = self._type.fitted(sheet.heading, HEADING_SIZE, frame.width)
            self._type.write(
                (middle, frame.top - HEADING_SIZE), heading, HEADING_SIZE, align=0.5
            )
        if sheet.first_page:
            foot = (middle, frame.top - frame.height + 1)
            self._type.write(
                foot, str(sheet.first_page + number), FOLIO_SIZE, align=0.5
            )

    def _set(self, puzzle: Puzzle, label: str, slot: Slot) -> None:
        size = min(max(slot.width / 24, MIN_TYPE + 1), MAX_TITLE)
        small = max(0.7 * size, MIN_TYPE)
        captions = self._captions(puzzle, small, slot.width)
        rows = len(puzzle.grid)
        columns = len(puzzle.grid[0])
        top = slot.top - 1.7 * size
        room = slot.height - 1.7 * size - 1.3 * small * (len(captions) + 0.5)
        widest = (slot.width - MIN_LINE) / (columns + 0.3)
        cell = max(min(widest, room / (rows + 0.3), MAX_CELL), 0.01)
        width, height = cell * (columns + 0.3), cell * (rows + 0.3)
        left = slot.left + (slot.width - width) / 2
        start, stop = slot.left, slot.left + slot.width
        if width > 0.7 * slot.width:
            start, stop = left, left + width

        label = self._type.fitted(
            label, small, (stop - start) * (0.45 if puzzle.title else 1)
        )
        self._type.write((stop, slot.top - size), label, small, DARK, align=1)
        room = stop - start - self._type.width(label, small) - size
        title = self._type.fitted(puzzle.title or "", size, room)
        self._type.write((start, slot.top - size), title, size)
        self._type.stroke_with(GREY, MIN_LINE)
        self._canvas.roundRect(left, top - height, width, height, cell / 4)
        xs = [left + cell * (column + 0.65) for column in range(columns)]
        ys = [top - cell * (row + 0.65) for row in range(rows)]
        centres = tuple(tuple((x, y) for x in xs) for y in ys)
        self._mark(replace(puzzle, centres=centres), cell)
        self._letter(puzzle, np.array(centres), cell)
        for at, (line, ink) in enumerate(captions, 1):
            self._type.write(
                (slot.left, top - height - 1.3 * small * at), line, small, ink
            )

    def _captions(
        self, puzzle: Puzzle, size: float, width: float
    ) -> list[tuple[str, Ink]]:
        """The lines under the grid."""
        red: Ink = RED if self._options.style == "colour" else BLACK
        missing = ", ".join(
            word.clue or word.word for word in puzzle.words if not word.found
        )
        found = [(at, word) for at, word in enumerate(puzzle.words, 1) if word.found]
        numbered = "  ".join(
            f"{at}\u00a0{word.word}" for at, word in found if self._options.numbers
        )
        clues = [f"{word.clue}: {word.word}" for _, word in found if word.clue]
        captions: list[tuple[str, Ink]] = [
            (missing and text("missing_words", self._lang, words=missing), red),
            (text("key_unsure", self._lang) * bool(puzzle.unsure), DARK),
            (numbered, BLACK),
            (" · ".join(clues), BLACK),
        ]
        lines = [
            (self._type.fitted(own, size, width), ink)
            for whole, ink in captions
            for own in self._type.wrapped(whole, size, width)
        ]
        most = MAX_CAPTION_LINES * (2 if clues or numbered else 1)
        return lines if len(lines) <= most else [*lines[: most - 1], ("…", DARK)]

    def _size(self, shares: tuple[float, float], cell: float) -> float:
        size = type_size(shares, cell)
        self._smallest = min(self._smallest, size)
        return size

    def _mark(self, puzzle: Puzzle, cell: float) -> None:
        """Every filling lies under every outline, so that none hides another word."""
        cells, is_colour = CellMap(puzzle), self._options.style == "colour"
        numbers = cells.number_places(puzzle.words) if self._options.numbers else {}
        colours = choose_colours(puzzle.words)
        inks = [tuple(np.divide(colour, 255).tolist()) for colour in colours]
        for word, ink in zip(puzzle.words, inks, strict=True):
            if word.place and is_colour:
                self._type.fill_with(tuple(1 - TINT * (1 - level) for level in ink))
                self._canvas.drawPath(self._type.outline(cells.band(word.place)), 0, 1)
        for number, (word, ink) in enumerate(zip(puzzle.words, inks, strict=True), 1):
            if place := word.place or word.suggestion:
                width = cell / 30 * (1 if word.found else 2)
                dash = 0 if word.found else DASH * width / 2
                self._type.stroke_with(ink if is_colour else GREY, width, dash)
                self._canvas.drawPath(self._type.outline(cells.band(place)), 1, 0)
            if word.place and self._options.numbers:
                size, (x, y) = self._size(NUMBER_SIZES, cell), numbers[number]
                foot = (x, y - size * CAP_HEIGHT / 2)
                shade = ink if is_colour else BLACK
                self._type.write(foot, str(number), size, shade, align=0.5)
        self._type.unsure_cells(
            (tuple(cells.within(own, np.zeros(2))) for own in puzzle.unsure), cell
        )

    def _letter(self, puzzle: Puzzle, centres: np.ndarray, cell: float) -> None:
        used = {each for word in puzzle.words for each in word.cells}
        filled = {(row, column): letter for row, column, letter in puzzle.filled}
        self._type.letters(
            (
                filled.get((row, column), token),
                centres[row - 1, column - 1],
                self._size(LETTER_SIZES, cell / len(token) ** 0.6),
            )
            for row, tokens in enumerate(puzzle.tokens or puzzle.grid, 1)
            for column, token in enumerate(tokens, 1)
            if token != NO_CELL
            and ((row, column) in used or self._options.style != "answers")
        )
