"""What the pen stage tells of a grid.

It is an array of M x N x len(TRACES) probabilities. The first is that a cell is marked on its own, by a ring or a
filling. The others are that one stroke or loop takes in the cell and its neighbour at that step.
"""

from collections.abc import Sequence
from itertools import pairwise

from sopaletras.model.results import Cell

TRACES = ((0, 0), (0, 1), (1, 0), (1, 1), (1, -1))  # steps in rows and columns
ALONE = 0

Trace = tuple[int, int, int]  # an index into that array


def cell_traces(cells: Sequence[Cell]) -> list[Trace]:
    """Those that a ring round each of these cells leaves. The cells count from 1."""
    return [(row - 1, column - 1, ALONE) for row, column in cells]


def link_traces(cells: Sequence[Cell]) -> list[Trace]:
    """Those that one stroke along these cells leaves."""
    traces = []
    for pair in pairwise(cells):
        (row, column), (next_row, next_column) = sorted(pair)
        traces.append((row - 1, column - 1, TRACES.index((next_row - row, next_column - column))))
    return traces
