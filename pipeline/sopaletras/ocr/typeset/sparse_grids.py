"""The grids with no filler on a born-digital page: lone letters that keep step."""

from collections.abc import Iterator, Sequence

import numpy as np

EMPTY = -1  # in place of a character's number
# In heights of the type: a letter with so much room on each side is in no word.
LONE_GAP = 0.2
MIN_LETTERS, MAX_LETTERS = 20, 3000  # of one grid, and of a page
SLACK = 0.06  # in cells
REACH = 6  # cells, from a letter to the next of its grid
MAX_EMPTY_LINES = 2  # side by side; more part two grids that happen to keep step


def lone_letters(rows: Sequence[np.ndarray], bodies: np.ndarray) -> np.ndarray:
    """`rows` hold the numbers of the printed characters, each from the left."""
    lone = [np.zeros(0, int)]
    for row in rows:
        left, top, right, bottom = bodies[row].T
        has_gap = left[1:] - right[:-1] > LONE_GAP * (bottom - top)[1:]
        is_apart = np.pad(has_gap, 1, constant_values=True)
        lone.append(row[is_apart[1:] & is_apart[:-1]])
    return np.concatenate(lone)


def sparse_tables(
    letters: np.ndarray, middles: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each grid, M x N: each cell's character's number, and its middle."""
    if not MIN_LETTERS <= len(letters) <= MAX_LETTERS:
        return
    points = middles[letters]
    pitch = np.array([_pitch(points, 0), _pitch(points, 1)])
    waiting = np.full(len(points), pitch.all())
    while waiting.any():
        own = _in_step(points / pitch, waiting)
        waiting &= ~own
        origin = points[own].min(0)
        columns, rows = np.round((points[own] - origin) / pitch).astype(int).T
        strides = (np.diff(np.unique(own), prepend=0) for own in (rows, columns))
        widest_gap = max(own.max() for own in strides) - 1
        if own.sum() >= MIN_LETTERS and widest_gap <= MAX_EMPTY_LINES:
            members = np.full((rows.max() + 1, columns.max() + 1), EMPTY)
            members[rows, columns] = letters[own]
            indices = np.moveaxis(np.indices(members.shape)[::-1], 0, 2)
            yield members, origin + indices * pitch


def _pitch(points: np.ndarray, axis: int) -> float:
    """The usual step from a letter to the next of its row or column, or 0.

    Most letters have one in the next cell.
    """
    along, across = points[:, axis], points[:, 1 - axis].round()
    order = np.lexsort((along, across))
    steps = np.diff(along[order])[np.diff(across[order]) == 0]
    return float(np.percentile(steps, 25)) if len(steps) else 0


def _in_step(points: np.ndarray, waiting: np.ndarray) -> np.ndarray:
    """The waiting points, in cells, that whole steps lead to from the first."""
    own, frontier = np.zeros_like(waiting), [int(waiting.argmax())]
    own[frontier] = True
    while frontier:
        steps = np.abs(points - points[frontier.pop()])
        is_in_step = np.abs(steps - steps.round()).max(1) < SLACK
        is_next = waiting & ~own & (steps.max(1) < REACH) & is_in_step
        own |= is_next
        frontier += np.flatnonzero(is_next).tolist()
    return own
