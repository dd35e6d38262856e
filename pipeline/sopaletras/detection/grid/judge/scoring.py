"""Score each lattice that was read, and keep the best account of each place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sopaletras.detection.grid.judge.features import lattice_features
from sopaletras.runtime.networks import GRIDS, sigmoid
from sopaletras.values import WILDCARD, LatticeReading

RECTANGLE_ODDS = 7.0  # log odds for a full rectangle, against any one other outline
MIN_CELLS = 12
WELL_READ = 0.96  # the cells' mean sureness
WHOLE_WEIGHT = 0.15  # what being whole adds to a candidate's merit, as a share
FIRM_ODDS = 10.0  # log odds, beyond which the judge is taken to be no surer
# The share of its cells that a candidate may lack for each unit of those log odds.
FIRMNESS_WEIGHT = 0.03
BLOCKS = [*"IODØĐ", WILDCARD]  # what a tile reads as
MIN_SIDE = 3  # cells


@dataclass(frozen=True, eq=False)
class Candidate:
    """A lattice, read and scored. The scores are log odds."""

    reading: LatticeReading
    # M x N: that each cell is part of the table of characters that stands here.
    belonging: np.ndarray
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
    def blanks(self) -> np.ndarray:
        """M x N: the cells that are bare paper."""
        return (self.reading.evidence[:, 1] > WELL_READ).reshape(self.belonging.shape)

    @cached_property
    def legibility(self) -> float:
        """Its cells' mean sureness, but for the blanks that stand for vowels."""
        is_blank = self.blanks[self.cells]
        return float(
            self.sureness[~is_blank if is_blank.mean() < 1 / 2 else slice(None)].mean()
        )

    @property
    def odds(self) -> float:
        """That it is a puzzle.

        Prose makes lattices too, but they read badly and have no clear end.
        """
        return self.score + min(self.whole, 0) * bool(self.legibility < WELL_READ)

    @cached_property
    def merit(self) -> float:
        """About how many cells it has right."""
        right = sigmoid(self.belonging[self.cells]) @ (1 + 2 * self.sureness) / 3
        return float(right * (1 + WHOLE_WEIGHT * sigmoid(self.whole)))

    @cached_property
    def standing(self) -> float:
        """Against other accounts of the same place.

        One that gains a row by garbling the rest is judged less firmly.
        """
        # What letters of the wrong shade read as, too.
        is_foreign = self.reading.letters.script == "foreign"
        firmness = min(abs(self.score), FIRM_ODDS) + np.clip(self.whole, 0, FIRM_ODDS)
        bonus = FIRMNESS_WEIGHT * (firmness - is_foreign * FIRM_ODDS)
        return float(np.log(self.merit) + bonus + self.legibility)

    @property
    def is_like_a_list(self) -> bool:
        """Its rows begin together, and end where they will."""
        rows = self.cells[self.cells.any(1)]
        starts, ends = rows.argmax(1), rows[:, ::-1].argmax(1)
        begin_together = (starts == np.median(starts)).mean() > 3 / 4
        return bool(begin_together and (ends == np.median(ends)).mean() < 3 / 4)

    @cached_property
    def hull(self) -> np.ndarray:
        return cv2.convexHull(
            self.reading.lattice.centres[self.cells].astype(np.float32)
        )

    def overlaps(self, other: "Candidate") -> bool:
        return cv2.intersectConvexConvex(self.hull, other.hull)[0] > 0


def judge(reading: LatticeReading, *, is_boxed: bool = False) -> Candidate | None:
    """None where too few of its cells belong together.

    A grid that the user has boxed ends at the box.
    """
    belonging, totals = GRIDS.run(features=lattice_features(reading)[None])
    belonging = _without_false_borders(reading, belonging[0])
    if is_boxed:
        belonging = np.where(reading.lattice.in_frame, belonging, -FIRM_ODDS)
    candidate = Candidate(reading, belonging, *totals[0].tolist())
    cells = candidate.cells
    shorter_side = min(cells.any(0).sum(), cells.any(1).sum())
    if shorter_side < MIN_SIDE or cells.sum() < MIN_CELLS:
        return None
    is_block = np.isin(reading.letters.printed[cells.ravel()], BLOCKS)
    are_blocks = is_block.mean() > 2 / 3 and min(reading.lattice.glyph) > 2 / 3
    if are_blocks and candidate.legibility < WELL_READ:
        # Tiles, or ruled boxes in the wrong shade, which read as bars and rings.
        return None
    return candidate


def _without_false_borders(
    reading: LatticeReading, belonging: np.ndarray
) -> np.ndarray:
    """An outer line of dashes, or of letters that show through, is left out."""
    mirrored, strength = reading.evidence[:, -4:-2].T.reshape(2, *belonging.shape)
    is_wild = (reading.letters.printed == WILDCARD).reshape(belonging.shape)
    for turn in range(4):
        lines = (
            np.rot90(each, turn) for each in (belonging, is_wild, mirrored, strength)
        )
        for odds, *evidence in zip(*lines, strict=True):
            if (own := odds > 0).any():
                wild, backward, ink = (each[own].mean() for each in evidence)
                is_dashed = own.sum() ** 2 > 2 * MIN_CELLS and wild > 3 / 4
                is_from_behind = ink < 3 / 4 and backward > 1 / 10
                if not (is_dashed or is_from_behind):
                    break
                odds[own] = -2 * RECTANGLE_ODDS
    return belonging


def choose_cells(belonging: np.ndarray) -> np.ndarray:
    """The likeliest outline: the best rectangle, or else each cell by its own odds."""
    sums = np.pad(belonging.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    best, box = 0.0, tuple[slice, ...](np.s_[:0, :0])
    for top in range(len(belonging)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        if gains.max() > best:
            below, right = np.unravel_index(gains.argmax(), gains.shape)
            best = gains.max()
            box = np.s_[
                top : top + below + 1, bands[below, : right + 1].argmin() : right
            ]
    cells = belonging > 0
    if best + RECTANGLE_ODDS >= belonging[cells].sum():
        cells[:] = False
        cells[box] = True
    return cells


def best_apart(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best reading of each place, so no view can garble a sudoku into a puzzle."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda each: -each.standing):
        if not any(map(candidate.overlaps, kept)):
            kept.append(candidate)
    return kept


def in_reading_order(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Rows of grids from the top, each from the left, once the page is upright."""
    if not candidates:
        return []
    upright = np.linalg.inv(
        np.stack([step.mean((0, 1)) for step in candidates[0].reading.lattice.steps], 1)
    )
    spans = [candidate.hull[:, 0] @ upright.T for candidate in candidates]
    waiting = sorted(range(len(spans)), key=lambda at: spans[at][:, 1].min())
    ordered = []
    while waiting:
        foot = spans[waiting[0]][:, 1].max()
        level = [at for at in waiting if spans[at][:, 1].min() <= foot]
        ordered += sorted(level, key=lambda at: spans[at][:, 0].min())
        waiting = [at for at in waiting if at not in level]
    return [candidates[at] for at in ordered]
