"""An answer key to print: each grid set afresh, several to a sheet."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from sopaletras.model import NO_CELL, PageResult, Puzzle, text
from sopaletras.model.options import KeyOptions
from sopaletras.overlay.colours import choose_colours
from sopaletras.overlay.marks import DASH, FLAG, CellMap

FONT = Path(__file__).with_name("fonts") / "key.ttf"
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
LAYOUTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2), 9: (3, 3)}  # rows and columns of puzzles
MARGIN, GUTTER = 36.0, 22.0  # points
MAX_CELL = 34.0  # points
LETTER_SIZE = 0.62  # the font's size, in cells
CAP_HEIGHT = 0.73  # of the font's size
TINT = 0.3  # the opacity of a band
GREY = (0.5, 0.5, 0.5)
MAX_CAPTION_LINES = 6


@dataclass(frozen=True)
class _Slot:
    left: float
    top: float  # from the sheet's bottom, as a PDF counts
    width: float
    height: float


class KeyWriter:
    def __init__(self, file: BinaryIO, options: KeyOptions, lang: str) -> None:
        from reportlab.pdfbase import pdfmetrics, ttfonts
        from reportlab.pdfgen.canvas import Canvas

        pdfmetrics.registerFont(ttfonts.TTFont("Key", str(FONT)))
        self._canvas = Canvas(file, PAPERS[options.paper], invariant=True, initialFontName="Key")
        self._canvas.setTitle(text("answers", lang))
        self._options, self._lang, self.count = options, lang, 0

    def add(self, result: PageResult, label: str) -> None:
        """`label` says where the page's puzzles come from."""
        for puzzle in result.puzzles:
            if self.count and not self.count % self._options.per_page:
                self._canvas.showPage()
            self._set(puzzle, label, self._slot(self.count % self._options.per_page))
            self.count += 1

    def close(self) -> None:
        self._canvas.save()

    def _slot(self, at: int) -> _Slot:
        (rows, columns), (width, height) = LAYOUTS[self._options.per_page], PAPERS[self._options.paper]
        across, down = (width - 2 * MARGIN + GUTTER) / columns, (height - 2 * MARGIN + GUTTER) / rows
        return _Slot(
            MARGIN + at % columns * across, height - MARGIN - at // columns * down, across - GUTTER, down - GUTTER
        )

    def _set(self, puzzle: Puzzle, label: str, slot: _Slot) -> None:
        from reportlab.lib.utils import simpleSplit

        canvas, size = self._canvas, min(slot.width / 24, 14)
        captions = [
            (line, colour)
            for whole, colour in self._captions(puzzle)
            for line in simpleSplit(whole, "Key", 0.7 * size, slot.width)
        ]
        captions = captions if len(captions) <= MAX_CAPTION_LINES else [*captions[: MAX_CAPTION_LINES - 1], ("…", GREY)]
        rows, columns, top = len(puzzle.grid), len(puzzle.grid[0]), slot.top - 2 * size
        cell = min(slot.width / (columns + 0.5), (slot.height - size * (2.8 + len(captions))) / (rows + 0.5), MAX_CELL)
        width, height = cell * (columns + 0.5), cell * (rows + 0.5)
        left = slot.left + (slot.width - width) / 2
        span = (left, left + width) if width > 0.7 * slot.width else (slot.left, slot.left + slot.width)
        label = self._fitted(label, 0.75 * size, (span[1] - span[0]) * (0.45 if puzzle.title else 1))
        self._write(
            span[1] - canvas.stringWidth(label, "Key", 0.75 * size),
            slot.top - size,
            label,
            0.75 * size,
            (0.3, 0.3, 0.3),
        )
        room = span[1] - span[0] - canvas.stringWidth(label, "Key", 0.75 * size) - size
        self._write(span[0], slot.top - size, self._fitted(puzzle.title or "", size, room), size)
        canvas.setLineWidth(0.5)
        canvas.setStrokeColorRGB(*GREY)
        canvas.roundRect(left, top - height, width, height, cell / 4)
        centres = tuple(
            tuple((left + cell * (c + 0.75), top - cell * (r + 0.75)) for c in range(columns)) for r in range(rows)
        )
        self._mark(replace(puzzle, centres=centres), cell)
        self._letter(puzzle, np.array(centres), cell)
        for at, (line, colour) in enumerate(captions):
            self._write(span[0], top - height - size * (1.3 + at), line, 0.7 * size, colour)

    def _captions(self, puzzle: Puzzle) -> list[tuple[str, tuple[float, ...]]]:
        red = tuple(np.divide(FLAG, 255)) if self._options.style == "colour" else (0, 0, 0)
        missing = ", ".join(word.word for word in puzzle.words if not word.found)
        numbered = "  ".join(
            f"{at}\u00a0{word.word}" for at, word in enumerate(puzzle.words, 1) if word.found and self._options.numbers
        )
        captions = [
            (missing and text("missing_words", self._lang, words=missing), red),
            ("" if puzzle.words else text("key_no_words", self._lang), red),
            (text("key_unsure", self._lang) * bool(puzzle.unsure), GREY),
            (numbered, (0, 0, 0)),
        ]
        return [caption for caption in captions if caption[0]]

    def _fitted(self, line: str, size: float, room: float) -> str:
        whole = line
        while line and self._canvas.stringWidth(line + "…" * (line != whole), "Key", size) > room:
            line = line[:-1]
        return line + "…" * (line != whole)

    def _write(self, x: float, y: float, line: str, size: float, colour: tuple[float, ...] = (0, 0, 0)) -> None:
        self._canvas.setFillColorRGB(*colour, alpha=1)
        self._canvas.setFont("Key", size)
        self._canvas.drawString(x, y, line)

    def _mark(self, puzzle: Puzzle, cell: float) -> None:
        canvas, cells, is_colour = self._canvas, CellMap(puzzle), self._options.style == "colour"
        canvas.saveState()
        canvas.setLineJoin(1)
        for at, (word, own) in enumerate(zip(puzzle.words, choose_colours(puzzle.words), strict=True), 1):
            if not (place := word.place or word.suggestion):
                continue
            colour, width, path = np.divide(own, 255).tolist() if is_colour else GREY, cell / 30, canvas.beginPath()
            first, *rest = cells.band(place).round(2).tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
            canvas.setFillColorRGB(*colour, alpha=TINT)
            canvas.setStrokeColorRGB(*colour, alpha=0.55 if word.found else 1)
            canvas.setLineWidth(width * (1 if word.found else 2))
            canvas.setDash([] if word.found else [DASH * width] * 2)
            canvas.drawPath(path, 1, int(is_colour and word.found))
            if self._options.numbers and word.found:
                x, y = cells.number_place(place) - (0.17 * cell, 0.1 * cell)
                self._write(
                    x,
                    y,
                    str(at),
                    0.3 * cell,
                    colour if is_colour else (0, 0, 0),
                )
        canvas.setStrokeColorRGB(0, 0, 0, alpha=1)
        canvas.setLineWidth(cell / 30)
        canvas.setDash([cell / 12] * 2)
        for unsure in puzzle.unsure:
            canvas.rect(*cells.within(unsure, np.array([-0.45, 0.45])), 0.9 * cell, 0.9 * cell)
        canvas.restoreState()

    def _letter(self, puzzle: Puzzle, centres: np.ndarray, cell: float) -> None:
        used = {each for word in puzzle.words for each in word.cells}
        filled, pen = {(row, column): letter for row, column, letter in puzzle.filled}, self._canvas.beginText()
        pen.setFillColorRGB(0, 0, 0, alpha=1)
        for row, tokens in enumerate(puzzle.tokens or puzzle.grid, 1):
            for column, token in enumerate(tokens, 1):
                if token != NO_CELL and ((row, column) in used or self._options.style != "answers"):
                    token, size = filled.get((row, column), token), LETTER_SIZE * cell / len(token) ** 0.6
                    x, y = centres[row - 1, column - 1]
                    pen.setFont("Key", size)
                    pen.setTextOrigin(x - self._canvas.stringWidth(token, "Key", size) / 2, y - size * CAP_HEIGHT / 2)
                    pen.textOut(token)
        self._canvas.drawText(pen)
