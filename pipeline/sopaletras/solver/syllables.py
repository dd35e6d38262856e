"""Mend a doubtful cell of several letters from the word that runs through it.

The search weighs single letters by their probabilities, but takes a cell's length as it was read.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from sopaletras.model import DIRECTIONS, NO_CELL, UNREADABLE, Grid
from sopaletras.model.letters import fold_cell
from sopaletras.solver.board import UNSURE, Board, Rules
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.walk import CONFIDENT

MAX_TOKEN = 4  # letters
MIN_SUPPORT = (2, 4)  # other cells of the word, and the letters in them
MAX_DOUBTS, MAX_WORDS = 150, 60


def with_mended_cells(grid: Grid, rules: Rules, texts: Sequence[str]) -> Grid:
    """Only where a missing word fits in one way alone. The cell stays an unsure one."""
    if not grid.tokens or grid.probabilities is None or rules.neighbours != "straight":
        return grid
    evidence, cells, probabilities = Evidence(Board(grid, rules)), grid.cells(), grid.probabilities.copy()
    bare, sureness = np.vectorize(fold_cell, otypes=[object])(cells), probabilities.max(2)
    doubtful = sorted(map(tuple, np.argwhere((sureness < CONFIDENT) & (cells != NO_CELL))), key=sureness.__getitem__)
    for key in (evidence.board.key(text) for text in texts[:MAX_WORDS] if evidence.likely(text) is None):
        fits = {
            (cell, piece) for cell in doubtful[:MAX_DOUBTS] for piece in _pieces(bare, cell, key)
            if piece[0] in grid.alphabet and _is_like(piece, bare[cell])
        }  # fmt: skip
        if len(fits) == 1:
            ((cell, piece),) = fits
            cells[cell], probabilities[cell] = piece, 0
            probabilities[cell][grid.alphabet.index(piece[0])] = UNSURE**2
            doubtful.remove(cell)
    return replace(grid, probabilities=probabilities).with_cells(cells)


def _pieces(cells: np.ndarray, cell: tuple[int, ...], key: str) -> Iterator[str]:
    """What the cell would have to hold, for the word to run through it."""
    for step in DIRECTIONS.values():
        before, after = (_ray(cells, cell, sign * step[0], sign * step[1]) for sign in (-1, 1))
        heads = [(n, head) for n in range(len(before) + 1) if key.startswith(head := "".join(before[:n][::-1]))]
        tails = [(n, tail) for n in range(len(after) + 1) if key.endswith(tail := "".join(after[:n]))]
        for (first, head), (last, tail) in product(heads, tails):
            known = len(head) + len(tail)
            if first + last >= MIN_SUPPORT[0] and known >= MIN_SUPPORT[1] and 0 < len(key) - known <= MAX_TOKEN:
                yield key[len(head) : len(key) - len(tail)]


def _ray(cells: np.ndarray, start: tuple[int, ...], down: int, across: int) -> list[str]:
    places = ((start[0] + down * n, start[1] + across * n) for n in range(1, max(cells.shape)))
    return [cells[row, column] for row, column in places if 0 <= row < len(cells) and 0 <= column < cells.shape[1]]


def _is_like(piece: str, read: str) -> bool:
    """At most one letter is new. A pair may also have been read as any one letter: IJ as U."""
    is_close = abs(len(piece) - len(read)) <= 1 and sum(letter not in read for letter in piece) <= 1
    return read == UNREADABLE or is_close or (len(piece), len(read)) == (2, 1)
