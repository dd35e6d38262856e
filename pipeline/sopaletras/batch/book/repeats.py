"""Tell a grid that was seen before: a solution, or a puzzle that is printed twice."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

import numpy as np

from sopaletras.values import NO_CELL, UNREADABLE
from sopaletras.values.letters import fold_cell

# The share of equal cells, which pen marks lower; chance gives under 0.1.
SAME_GRID = 0.7
GAINED_LINES = 2
MAX_CELLS = 2500  # of a grid that is remembered
MIN_LETTERS = 6  # distinct ones: grids of fewer agree by chance


@dataclass(frozen=True)
class Seen:
    source: str
    page: int
    area: float  # as a share of its page
    sheet: int | None = None


class GridIndex:
    def __init__(self) -> None:
        self._by_shape: defaultdict[tuple[int, ...], list[tuple[np.ndarray, Seen]]] = (
            defaultdict(list)
        )

    def add(self, rows: tuple[str, ...], seen: Seen) -> None:
        if (cells := _cells(rows)) is not None:
            self._by_shape[cells.shape].append((cells, seen))

    def find(self, rows: tuple[str, ...], least: float = SAME_GRID) -> list[Seen]:
        """Earlier grids like it, the first first.

        It may have gained a border line or, as an answer with no filler does, be only a
        part of one.
        """
        if (cells := _cells(rows)) is None:
            return []
        letters, found = np.argwhere(cells), []
        for shape, earlier in self._by_shape.items():
            spare = np.subtract(shape, cells.shape)
            if spare.min() < -GAINED_LINES or (
                spare.max() > GAINED_LINES and cells.all()
            ):
                continue
            margins = [(0, 0), *[(GAINED_LINES,) * 2] * 2]
            stack = np.pad(np.stack([each for each, _ in earlier]), margins)
            corners = product(
                *(range(GAINED_LINES + 2 + max(lines, 0)) for lines in spare)
            )
            last_cell = np.subtract(stack.shape[1:], 1)
            places = ((letters + corner).clip(max=last_cell).T for corner in corners)
            shares = np.max(
                [
                    (stack[:, rows, columns] == cells[cells > 0]).mean(1)
                    for rows, columns in places
                ],
                0,
            )
            scored = zip(earlier, shares, strict=True)
            found += [seen for (_, seen), share in scored if share >= least]
        return found


def _cells(rows: tuple[str, ...]) -> np.ndarray | None:
    """Code points, with 0 where there is no letter."""
    if len(rows) * len(rows[0]) > MAX_CELLS or len(set("".join(rows))) < MIN_LETTERS:
        return None
    signs, no_letters = set("".join(rows)), NO_CELL + UNREADABLE
    points = {own: ord(fold_cell(own)[0]) * (own not in no_letters) for own in signs}
    return np.array([[points[own] for own in row] for row in rows], np.int32)
