"""The two readers, behind one protocol."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from sopaletras.ocr import templates
from sopaletras.ocr.cells import reread
from sopaletras.ocr.lines import read_lines
from sopaletras.ocr.tokens import with_tokens
from sopaletras.runtime.networks import LINES, TEMPLATES
from sopaletras.values import LatticeReading, Letters, Transcript
from sopaletras.values.options import Ocr


class Reader(Protocol):
    """It says what the cells hold, once the built-in network has found them."""

    @property
    def line_height(self) -> int:
        """Of the strips that it reads, in pixels."""

    def read_cells(self, reading: LatticeReading, cells: np.ndarray) -> Letters: ...

    def read_lines(
        self, pictures: Sequence[np.ndarray], script: str | None
    ) -> list[Transcript]:
        """Positions run from 0 to 1 across each picture."""


class BuiltinReader:
    @property
    def line_height(self) -> int:
        return LINES.manifest["height"]

    def read_cells(self, reading: LatticeReading, cells: np.ndarray) -> Letters:
        letters = reread(reading, cells)
        if templates.may_help(letters, reading.lattice.letter_size[1]):
            logs, looks = templates.log_likelihoods(
                reading, cells, is_lower=letters.kind == "lower"
            )
            if templates.suits(letters, logs):
                blended = templates.blend(letters, logs, TEMPLATES.manifest["weights"])
                letters = replace(blended, looks=looks)
        return with_tokens(letters, reading, cells)

    def read_lines(
        self, pictures: Sequence[np.ndarray], script: str | None
    ) -> list[Transcript]:
        return read_lines(pictures, script)


def open_reader(engine: str | Ocr, alphabet: str) -> Reader:
    """A caller's function has the last word on the cells, after the built-in reader."""
    if engine != "tesseract":
        return BuiltinReader()
    from sopaletras.ocr.tesseract import TesseractReader

    return TesseractReader(alphabet)
