"""Tell a grid that was seen before: a solution, or a puzzle that is printed twice."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from sopaletras.model import NO_CELL, UNREADABLE
from sopaletras.model.letters import fold_cell

SAME_GRID = 0.7  # the share of equal cells, which pen marks lower; chance gives under 0.1
MAX_CELLS = 2500  # of a grid that is remembered
MIN_LETTERS = 6  # distinct ones: grids of fewer agree by chance


@dataclass(frozen=True)
class Seen:
    source: str
    page: int
    area: float  # as a share of its page


class GridIndex:
    def __init__(self) -> None:
        self._by_shape: defaultdict[tuple[int, ...], list[tuple[np.ndarray, Seen]]] = defaultdict(list)

    def add(self, rows: tuple[str, ...], seen: Seen) -> None:
        if (cells := _cells(rows)) is not None:
            self._by_shape[cells.shape].append((cells, seen))

    def find(self, rows: tuple[str, ...], least: float = SAME_GRID) -> list[Seen]:
        """Earlier grids like it, the first first. It may have lost a border line to the marks, or gained one."""
        cells, found = _cells(rows), []
        for shape, earlier in self._by_shape.items() if cells is not None else ():
            spare = np.subtract(shape, cells.shape) if cells is not None else shape
            if cells is None or np.abs(spare).max() > 2:
                continue
            stack = np.pad(np.stack([each for each, _ in earlier]), ((0, 0), (2, 2), (2, 2)))
            corners = [(top, left) for top in _shifts(spare[0]) for left in _shifts(spare[1])]
            shares = np.max(
                [
                    (stack[:, top:, left:][:, : len(cells), : cells.shape[1]] == cells)[:, cells > 0].mean(1)
                    for top, left in corners
                ],
                0,
            )
            found += [seen for (_, seen), share in zip(earlier, shares, strict=True) if share >= least]
        return found


def _shifts(spare: int) -> range:
    return range(2 + min(spare, 0), 3 + max(spare, 0))


def _cells(rows: tuple[str, ...]) -> np.ndarray | None:
    """Code points, with 0 where there is no letter."""
    if len(rows) * len(rows[0]) > MAX_CELLS or len(set("".join(rows))) < MIN_LETTERS:
        return None
    return np.array([[ord(fold_cell(c)[0]) * (c not in NO_CELL + UNREADABLE) for c in row] for row in rows], np.int32)
