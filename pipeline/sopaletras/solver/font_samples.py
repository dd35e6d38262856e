"""The page teaches its font: cells that words have settled are labelled samples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.solver.board import Board
from sopaletras.solver.together import Belief
from sopaletras.values import NO_CELL, LetterGrid

LIKENESS_WIDTH = 0.2  # in cosine distance: a sample's say falls by e over this
# Of what the reader said of a cell, against one sample that looks just like it.
OWN_WEIGHT = 0.1


def taught(board: Board, beliefs: Sequence[Belief | None]) -> LetterGrid:
    """A letter that a cell's settled look-alikes underrate is underrated here too."""
    grid = board.grid
    if grid.looks is None or grid.probabilities is None:
        return grid
    read = grid.probabilities.reshape(-1, len(grid.alphabet)).astype(np.float32)
    truth, trust = np.zeros_like(read), np.zeros(len(read), np.float32)
    for belief in filter(None, beliefs):
        for index, letter in zip(belief.match.cells, belief.match.letters, strict=True):
            row, column = divmod(index, board.stride)
            cell = (row - 1) * board.shape[1] + column - 1
            is_known = len(letter) == 1 and letter in grid.alphabet
            if is_known and belief.confidence**4 > trust[cell]:
                truth[cell] = np.arange(len(grid.alphabet)) == grid.alphabet.index(
                    letter
                )
                trust[cell] = belief.confidence**4
    looks = grid.looks.reshape(len(read), -1).astype(np.float32)
    weights = np.exp((looks @ looks.T - 1) / LIKENESS_WIDTH) * trust
    np.fill_diagonal(weights, 0)  # or a wrong word would vouch for itself
    better = read * (weights @ truth + OWN_WEIGHT) / (weights @ read + OWN_WEIGHT)
    better *= read.sum(1, keepdims=True) / np.maximum(
        better.sum(1, keepdims=True), 1e-30
    )
    cells = grid.cells()
    changed = (better.argmax(1) != read.argmax(1)).reshape(cells.shape) & (
        cells != NO_CELL
    )
    cells[changed] = [grid.alphabet[at] for at in better.argmax(1)[changed.ravel()]]
    return replace(
        grid, probabilities=better.reshape(grid.probabilities.shape)
    ).with_cells(cells)
