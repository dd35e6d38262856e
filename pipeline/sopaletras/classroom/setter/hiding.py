"""Hide words in an empty grid.

Its cells are one flat array of code points, row after row.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from sopaletras.classroom.setter.levels import Level
from sopaletras.solver.board import code_points
from sopaletras.values import DIRECTIONS

EMPTY = 0
VARIETY = 0.7  # log odds against a direction, for each word that runs so already

Shape = tuple[int, int]  # rows and columns


@lru_cache(maxsize=256)
def _runs(
    shape: Shape, length: int, directions: tuple[str, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """Runs x length indices of every straight run, and each one's direction."""
    starts = np.argwhere(np.ones(shape, bool))
    runs, ways = [], []
    for way, name in enumerate(directions):
        cells = starts[:, None] + np.outer(np.arange(length), DIRECTIONS[name])
        inside = cells[((cells[:, -1] >= 0) & (cells[:, -1] < shape)).all(1)]
        runs.append(inside @ (shape[1], 1))
        ways.append(np.full(len(inside), way))
    return np.concatenate(runs), np.concatenate(ways)


def laid_out(placed: Mapping[str, np.ndarray], shape: Shape) -> np.ndarray:
    cells = np.full(shape[0] * shape[1], EMPTY)
    for key, run in placed.items():
        cells[run] = code_points(key)
    return cells


def hide(
    keys: Sequence[str],
    kept: Mapping[str, np.ndarray],
    shape: Shape,
    level: Level,
    rng: Generator,
    packing: float = 0,
) -> dict[str, np.ndarray] | None:
    """Each word's run, with those that are `kept`. None if one found no room.

    `packing` adds to the odds for a crossing, where the words barely fit.
    """
    placed, cells, used = dict(kept), laid_out(kept, shape), Counter[int]()
    for key in sorted((own for own in keys if own not in kept), key=len, reverse=True):
        # Where words run backwards, AMOR is there wherever ROMA is.
        if key[::-1] in placed and "left" in level.directions:
            placed[key] = placed[key[::-1]][::-1]
            continue
        letters = code_points(key)
        runs, ways = _runs(shape, len(key), level.directions)
        under = cells[runs]
        is_shared = under == letters
        lies_along_another = (is_shared[:, 1:] & is_shared[:, :-1]).any(1) & (
            not packing
        )
        has_room = (is_shared | (under == EMPTY)).all(1)
        fits = has_room & ~is_shared.all(1) & ~lies_along_another
        if not fits.any():
            return None
        wear = np.array([used[way] for way in range(len(level.directions))])
        odds = (level.crossing + packing) * is_shared[fits].sum(1) - VARIETY * wear[
            ways[fits]
        ]
        chosen = np.flatnonzero(fits)[np.argmax(odds + rng.gumbel(size=len(odds)))]
        cells[runs[chosen]] = letters
        placed[key] = runs[chosen]
        used[int(ways[chosen])] += 1
    return placed
