"""What the pen stage tells of a grid.

It is an array of M x N x len(TRACES) probabilities. The first is that a cell is marked
on its own, by a ring or a filling. The others are that one stroke or loop takes in the
cell and its neighbour at that step.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sopaletras.values.results import Cell, PenCells

TRACES = ((0, 0), (0, 1), (1, 0), (1, 1), (1, -1))  # steps in rows and columns
ALONE = 0
FAINTEST = 0.03  # the probability of a trace that is worth storing

Trace = tuple[int, int, int]  # an index into that array


def cell_traces(cells: Sequence[Cell]) -> list[Trace]:
    """Those that a ring round each of these cells leaves. The cells count from 1."""
    return [(row - 1, column - 1, ALONE) for row, column in cells]


def link_traces(cells: Sequence[Cell]) -> list[Trace]:
    """Those that one stroke along these cells leaves."""
    traces = []
    for pair in pairwise(cells):
        (row, column), (next_row, next_column) = sorted(pair)
        traces.append(
            (row - 1, column - 1, TRACES.index((next_row - row, next_column - column)))
        )
    return traces


def as_cells(pen: np.ndarray) -> PenCells:
    """The array as results hold it."""
    shown = np.argwhere(pen.max(2) > FAINTEST).tolist()
    rounded = pen.astype(float).round(2)
    return tuple((r + 1, c + 1, tuple(rounded[r, c].tolist())) for r, c in shown)


def as_array(cells: PenCells, shape: tuple[int, int]) -> np.ndarray:
    """The array again. What does not fit its shape is left out."""
    pen = np.zeros((*shape, len(TRACES)), np.float32)
    for row, column, traces in cells:
        is_inside = 0 < row <= shape[0] and 0 < column <= shape[1]
        if is_inside and len(traces) == len(TRACES):
            pen[row - 1, column - 1] = traces
    return pen
