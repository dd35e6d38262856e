"""A grid that a program gives as rows of letters: a list of them, or an array."""

from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.inputs.text_puzzle import format_puzzle
from sopaletras.values import NO_CELL, UNREADABLE, WILDCARD, LetterGrid, SopaError
from sopaletras.values.letters import capitals, clusters, fold


def from_matrix(matrix: object, name: str) -> Source:
    given = matrix.tolist() if isinstance(matrix, np.ndarray) else matrix
    rows = list(map(_cells, given)) if isinstance(given, list | tuple) else []
    if len(set(map(len, rows))) != 1 or not rows[0]:
        raise SopaError("bad_matrix")
    limits.check_text_grid(len(rows), len(rows[0]))
    for row, cells in enumerate(rows, 1):
        if strays := [cells.index(own) for own in set(cells) if not _is_cell(own)]:
            at = min(strays)
            raise SopaError("bad_cell", row=row, column=at + 1, cell=repr(cells[at]))
    texts = [row for row in rows if isinstance(row, str)]
    letters = LetterGrid(tuple(texts)) if texts == rows else LetterGrid.of(rows)
    return Source(name, format_puzzle(rows, []).encode(), letters=letters)


def _cells(row: object) -> Sequence[str]:
    """In capitals. A string's cells are its letters, unless spaces part them."""
    if isinstance(row, str | bytes):
        text = _capitals(row)
        if " " in text:
            return text.split()
        return text if text.isascii() or text.isalpha() else clusters(text)
    if not isinstance(row, list | tuple | np.ndarray):
        raise SopaError("bad_matrix")
    return list(map(_capitals, row))


def _capitals(text: object) -> str:
    text = text.decode(errors="replace") if isinstance(text, bytes) else text
    if not isinstance(text, str):
        raise SopaError("bad_matrix")
    return capitals(normalize("NFC", text.strip()))


def _is_cell(text: str) -> bool:
    is_letters = text[:1].isalnum() and len(fold(text)) >= len(text)
    return is_letters or text in (NO_CELL, UNREADABLE, WILDCARD)
