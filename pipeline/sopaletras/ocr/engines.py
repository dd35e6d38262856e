"""The two readers, behind one protocol."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from sopaletras.model import Spelling
from sopaletras.ocr.network import Look
from sopaletras.ocr.spelling import Letters, spell


class Reader(Protocol):
    """The built-in network settles where the cells are and which way is up; a reader says what they hold."""

    def read_cells(self, look: Look, cut: Callable[[int], np.ndarray]) -> Letters:
        """`cut` gives the cells as ink, in squares of any side."""

    def read_lines(self, pictures: Sequence[np.ndarray]) -> list[Spelling]:
        """Positions run from 0 to 1 across each picture."""


class BuiltinReader:
    def read_cells(self, look: Look, cut: Callable[[int], np.ndarray]) -> Letters:
        return spell(look)

    def read_lines(self, pictures: Sequence[np.ndarray]) -> list[Spelling]:
        from sopaletras.ocr.recogniser import read_line

        return [read_line(picture) for picture in pictures]


def open_reader(engine: str, alphabet: str) -> Reader:
    if engine == "builtin":
        return BuiltinReader()
    from sopaletras.ocr.tesseract import TesseractReader

    return TesseractReader(alphabet)
