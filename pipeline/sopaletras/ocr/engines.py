"""The two readers, behind one protocol."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import cv2
import numpy as np

from sopaletras.ink.mask import darkness
from sopaletras.model import WILDCARD, LatticeReading, Letters, Spelling
from sopaletras.model.letters import capitals, fold
from sopaletras.networks import LINES, TEMPLATES
from sopaletras.ocr import templates
from sopaletras.ocr.cells import reread
from sopaletras.ocr.crops import CROP_SIDE, GLYPH_SIDE, CellCutter
from sopaletras.ocr.lines import read_lines
from sopaletras.ocr.rereading import log_sureness, merit, other_readings
from sopaletras.ocr.spelling import SEVERAL, SURE

AS_LETTERS = str.maketrans("0125(", "OIZSC")  # a cell of several letters holds no numbering
TOKEN_CROP = (0.96, 1.7)  # round a cell of several letters: its width in cells, and its height in letters


class Reader(Protocol):
    """The built-in network settles where the cells are and which way is up; a reader says what they hold."""

    @property
    def line_height(self) -> int:
        """Of the strips that it reads, in pixels."""

    def read_cells(self, reading: LatticeReading, cells: np.ndarray) -> Letters: ...

    def read_lines(self, pictures: Sequence[np.ndarray], script: str | None) -> list[Spelling]:
        """Positions run from 0 to 1 across each picture."""

    def reread_lines(
        self, pictures: Sequence[np.ndarray], spellings: Sequence[Spelling], script: str | None
    ) -> list[list[Spelling]]:
        """For each line, what else it may say, where it is doubtful."""


class BuiltinReader:
    @property
    def line_height(self) -> int:
        return LINES.manifest["height"]

    def read_cells(self, reading: LatticeReading, cells: np.ndarray) -> Letters:
        letters = reread(reading, cells)
        if templates.may_help(letters, reading.lattice.letter_size[1]):
            logs, looks = templates.log_likelihoods(reading, cells, letters.kind == "lower")
            if templates.suits(letters, logs):
                letters = replace(templates.blend(letters, logs, TEMPLATES.manifest["weights"]), looks=looks)
        probabilities, printed = letters.probabilities[:, :-1].copy(), letters.printed.copy()
        several = np.zeros_like(cells)
        is_several = printed == SEVERAL
        # Where some cells hold several letters, so may any that the network could not read as one.
        least = 1 - (1 - SURE) ** 2 if is_several.mean() > 1 - SURE else SURE / 2
        several[cells] = is_several | ((probabilities.max(1) < least) & (is_several.sum() > 1))
        for at, spelling in zip(np.flatnonzero(several[cells]), self._read_tokens(reading, several), strict=True):
            token = capitals("".join(filter(str.isalpha, spelling.text.translate(AS_LETTERS))))
            printed[at] = token or (WILDCARD if is_several[at] else printed[at])
            if token and fold(token)[0] in letters.alphabet:
                probabilities[at] = 0
                probabilities[at, letters.alphabet.index(fold(token)[0])] = _token_sureness(
                    spelling, is_several[at] and len(token) == 1
                )
        return replace(letters, alphabet=letters.alphabet[:-1], probabilities=probabilities, printed=printed)

    def _read_tokens(self, reading: LatticeReading, where: np.ndarray) -> list[Spelling]:
        if not where.any():
            return []
        lattice, rows = reading.lattice, self.line_height
        span = np.array(
            [min(TOKEN_CROP[0], 5 * lattice.glyph[0]), min(TOKEN_CROP[1] * lattice.glyph[1], TOKEN_CROP[0])]
        )
        wide = replace(lattice, glyph=tuple(span * GLYPH_SIDE / CROP_SIDE), offsets=lattice.offsets * (0, 1))
        size = (
            np.round(span * lattice.pitch * rows / (TOKEN_CROP[1] * lattice.letter_size[1]))
            .astype(int)
            .clip(1, (8 * rows, rows))
        )
        squares = _wide_ink(CellCutter(reading.grey, lattice).squares(wide, where, 2 * CROP_SIDE))
        strips = [_as_strip(cv2.resize(ink.clip(0, 1), size, interpolation=cv2.INTER_AREA), rows) for ink in squares]
        first = read_lines(strips, reading.letters.script)
        others = other_readings(strips, first, reading.letters.script)
        return [max([own, *more], key=merit) for own, more in zip(first, others, strict=True)]

    def read_lines(self, pictures: Sequence[np.ndarray], script: str | None) -> list[Spelling]:
        return read_lines(pictures, script)

    def reread_lines(
        self, pictures: Sequence[np.ndarray], spellings: Sequence[Spelling], script: str | None
    ) -> list[list[Spelling]]:
        return other_readings(pictures, spellings, script)


def _token_sureness(spelling: Spelling, is_disputed: bool) -> float:
    """The readers dispute a cell where one saw several letters, and the other reads one."""
    return SURE / 2 if is_disputed else max(math.exp(log_sureness(spelling)), SURE / 2)


def _wide_ink(squares: np.ndarray) -> np.ndarray:
    """Such cells are mostly paper, which tells the ink's shade afresh. Their rules are wiped, or read as I."""
    low, middle, high = np.percentile(squares, (1, 50, 99), axis=(1, 2))
    is_light = bool(np.median(high + low - 2 * middle) > 0)
    dark = np.stack([darkness(square, len(square) // 3 | 1, is_light) for square in squares])  # a shadow may cross it
    ink = (dark / (np.percentile(dark, 99, axis=(1, 2), keepdims=True) + 1)).clip(0, 1)
    return np.asarray((ink - np.percentile(ink, 15, axis=1, keepdims=True)) * 1.2 - 0.2, np.float32)


def _as_strip(ink: np.ndarray, rows: int) -> np.ndarray:
    """With the margins of a line of print: after a longer gap, the line reader takes a first letter for a bullet."""
    inked = np.flatnonzero(ink.max(0) > 0.5)
    ink = ink[:, max(inked[0] - 1, 0) : inked[-1] + 2] if len(inked) else ink
    margins = (((rows - len(ink)) // 2, (rows - len(ink) + 1) // 2), (rows // 4,) * 2)
    return (255 - 255 * np.pad(ink, margins)).astype(np.uint8)


def open_reader(engine: str, alphabet: str) -> Reader:
    if engine == "builtin":
        return BuiltinReader()
    from sopaletras.ocr.tesseract import TesseractReader

    return TesseractReader(alphabet)
