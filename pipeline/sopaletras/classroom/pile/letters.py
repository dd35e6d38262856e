"""The letters that a puzzle's copies agree on. What one hides, the others show."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sopaletras.classroom.pile.copies import Copy, corner_in
from sopaletras.solver.board import Board
from sopaletras.values import NO_CELL, UNREADABLE, LetterGrid, Notice

# The power of the sheets' summed probabilities, since they bear each other out.
SHARPENING = 3
HOLE_VOTE = 0.4  # a cell that was lost under the ink must not outvote one that was read
# For all the copies with another list together: their words may be other ones.
OTHER_LISTS_VOTE = 0.3
GRID_WARNINGS = ("hard_to_read", "small_print")


def agreed_letters(
    own: Sequence[Copy], version: Sequence[Copy]
) -> tuple[LetterGrid, Copy]:
    """The grid of the copies that have one list, and a copy that shows all of it."""
    shapes = defaultdict[tuple[int, ...], float](float)
    for copy in version:
        shapes[copy.letters.shape] += copy.votes
    shape = max(shapes, key=lambda each: (shapes[each], np.prod(each)))
    whole = [copy for copy in version if copy.letters.shape == shape]
    if len(whole) == 1:
        return whole[0].grid, whole[0]
    others = sum(copy.votes for copy in whole if copy not in own)
    votes = {
        copy: copy.votes * (1 if copy in own else OTHER_LISTS_VOTE / others)
        for copy in whole
    }
    return _voted(votes, shape), whole[0]


def _voted(voters: Mapping[Copy, float], shape: tuple[int, ...]) -> LetterGrid:
    """Each copy votes for its own letter, as surely as it read it."""
    rows, columns = range(shape[0]), range(shape[1])
    votes = [[defaultdict[str, float](float) for _ in columns] for _ in rows]
    for copy, weight in voters.items():
        board = Board(copy.grid)
        sureness = board.sureness.reshape(-1, board.stride)[1:-1, 1:-1]
        for (row, column), text in np.ndenumerate(copy.grid.cells()):
            share = HOLE_VOTE if text == NO_CELL else sureness[row, column] ** 2
            votes[row][column][text] += weight * share
    agreed = LetterGrid.of(
        [[max(cell, key=cell.__getitem__) for cell in row] for row in votes]
    )
    alphabet = "".join(
        sorted({letter for copy in voters for letter in copy.grid.alphabet})
    )
    if not alphabet:
        return agreed
    is_read = (agreed.cells() != UNREADABLE)[..., None]
    probabilities = _pooled_probabilities(voters, shape, alphabet) * is_read
    return replace(agreed, probabilities=probabilities, alphabet=alphabet)


def _pooled_probabilities(
    voters: Mapping[Copy, float], shape: tuple[int, ...], alphabet: str
) -> np.ndarray:
    """M x N x len(alphabet)."""
    sums = np.zeros((*shape, len(alphabet)), np.float32)
    for copy, weight in voters.items():
        if copy.grid.probabilities is not None:
            letters = list(map(alphabet.index, copy.grid.alphabet))
            sums[..., letters] += weight * copy.grid.probabilities.astype(np.float32)
    powers = sums**SHARPENING
    return np.minimum(powers / np.maximum(powers.sum(2, keepdims=True), 1e-9), 0.9999)


def with_letters(copy: Copy, agreed: LetterGrid, whole: Copy) -> LetterGrid:
    """The copy's own places and marks, with the agreed letters.

    One that has lost rows keeps its own, and says so.
    """
    corner, grid = corner_in(whole, copy), copy.grid
    if corner is None:
        return replace(grid, notices=(*grid.notices, Notice("other_grid")))
    top, left = corner
    box = np.s_[top : top + len(agreed.rows), left : left + len(agreed.rows[0])]
    return replace(
        agreed,
        centres=None if grid.centres is None else grid.centres[box],
        pen=None if grid.pen is None else grid.pen[box],
        flat=grid.flat,
        notices=tuple(
            notice
            for notice in grid.notices
            if notice.key not in GRID_WARNINGS or agreed is grid
        ),
        belonging=None,
        looks=None,
    )
