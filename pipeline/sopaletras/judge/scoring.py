"""Score each lattice that was read, and keep the best account of each part of the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sopaletras.judge.features import lattice_features
from sopaletras.model import LatticeReading
from sopaletras.networks import GRIDS, sigmoid

RECTANGLE_ODDS = 7.0  # log odds for a full rectangle, against any one other outline
MIN_CELLS = 12
WHOLE_WEIGHT = 0.15  # what being whole adds to a candidate's merit, as a share


@dataclass(frozen=True, eq=False)
class Candidate:
    """A lattice, read and scored. The scores are log odds."""

    reading: LatticeReading
    belonging: np.ndarray  # M x N: that each cell is part of the table of characters that stands here
    score: float  # that the table is a word search
    whole: float  # that the lattice covers all of it

    @cached_property
    def cells(self) -> np.ndarray:
        return choose_cells(self.belonging)

    @cached_property
    def sureness(self) -> np.ndarray:
        """Of each of those cells' letter."""
        return self.reading.letters.probabilities.max(1)[self.cells.ravel()]

    @cached_property
    def merit(self) -> float:
        """About how many cells it has right."""
        right = sigmoid(self.belonging[self.cells]) @ (1 + 2 * self.sureness) / 3
        return float(right * (1 + WHOLE_WEIGHT * sigmoid(self.whole)))

    @cached_property
    def hull(self) -> np.ndarray:
        return cv2.convexHull(self.reading.lattice.centres[self.cells].astype(np.float32))

    def overlaps(self, other: "Candidate") -> bool:
        return cv2.intersectConvexConvex(self.hull, other.hull)[0] > 0


def judge(reading: LatticeReading) -> Candidate | None:
    """None where too few of its cells belong together."""
    belonging, totals = GRIDS.run(features=lattice_features(reading)[None])
    candidate = Candidate(reading, belonging[0], *totals[0].tolist())
    cells = candidate.cells
    return candidate if cells.sum() >= MIN_CELLS and min(cells.any(0).sum(), cells.any(1).sum()) > 2 else None


def choose_cells(belonging: np.ndarray) -> np.ndarray:
    """The likeliest outline: the best rectangle, or else each cell by its own odds."""
    sums = np.pad(belonging.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    best, box = 0.0, tuple[slice, ...](np.s_[:0, :0])
    for top in range(len(belonging)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        if gains.max() > best:
            below, right = np.unravel_index(gains.argmax(), gains.shape)
            best, box = gains.max(), np.s_[top : top + below + 1, bands[below, : right + 1].argmin() : right]
    cells = belonging > 0
    if best + RECTANGLE_ODDS >= belonging[cells].sum():
        cells[:] = False
        cells[box] = True
    return cells


def best_apart(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best reading of each place speaks for it, so a sudoku is not rescued by a view that garbles it."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda each: -each.merit):
        if not any(map(candidate.overlaps, kept)):
            kept.append(candidate)
    return kept


def in_reading_order(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Rows of grids from the top, each from the left, as the page is held to read it."""
    if not candidates:
        return []
    upright = np.linalg.inv(np.stack([step.mean((0, 1)) for step in candidates[0].reading.lattice.steps], 1))
    spans = [candidate.hull[:, 0] @ upright.T for candidate in candidates]
    waiting, ordered = sorted(range(len(spans)), key=lambda at: spans[at][:, 1].min()), []
    while waiting:
        level = [at for at in waiting if spans[at][:, 1].min() <= spans[waiting[0]][:, 1].max()]
        ordered += sorted(level, key=lambda at: spans[at][:, 0].min())
        waiting = [at for at in waiting if at not in level]
    return [candidates[at] for at in ordered]
