"""Grow a patch of cells from a seed, each predicted by its neighbours' steps."""

from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from sopaletras.detection.grid.seeds import LEAP, MIN_NEIGHBOURS, Seed
from sopaletras.detection.grid.surface import Surface, fit_surface
from sopaletras.detection.ink.glyphs import SIZE_RATIO, Glyphs, Neighbours, in_steps

# A cell with no glyph; one with none, where the reader saw a letter all the same.
EMPTY, VOUCHED = -1, -2
# In steps, from a glyph to its predicted place. Two glyphs so near make a word.
SLACK = 0.33
IN_CELL = 0.5  # in steps, from its middle
SAME_LETTER = 0.5  # in glyph sizes: blots this near are pieces of one broken letter
PIECE_GAP = 0.35  # in glyph sizes
THIN_REACH = 8  # cells that a stem, one cell wide, is followed for
CANDIDATES = 5
MAX_SIDE = 204  # cells; growth stops just past the largest grid that is read
FOLLOWED_LINES = 9
TRIAL_CELLS = 40  # a patch must prove regular at this size before it grows on
MAX_SCATTER = 0.11  # in steps: the median distance of glyphs from the fitted map
SHEARS = ((1, 0, 0, 1), (1, 1, 0, 1), (1, -1, 0, 1), (1, 0, 1, 1), (1, 0, -1, 1))
STEP_CHANGES = (0.62, 0.9, 1.35)  # of the step so far, that the next line may stand at
FULL = 0.85  # the share of its bounding box that a rectangular grid's glyphs fill


@dataclass(frozen=True)
class Match:
    glyphs: np.ndarray  # the glyph that fits each cell, or EMPTY
    crowded: np.ndarray


class Patch:
    """Cells that hold glyphs, always with one empty ring round them."""

    def __init__(
        self, glyphs: Glyphs, index: Neighbours, seed: Seed, *, sparse: bool = False
    ) -> None:
        self.glyphs, self._index, self._leap = glyphs, index, LEAP if sparse else 1
        self.cells = np.full((2 * LEAP + 1,) * 2, EMPTY)
        self.cells[LEAP + seed.places[:, 1], LEAP + seed.places[:, 0]] = seed.glyphs
        self.reframe()

    @property
    def known(self) -> np.ndarray:
        return self.cells >= 0

    def _holds(self, glyphs: np.ndarray) -> np.ndarray:
        # The two marks of a cell with no glyph index its end.
        held = np.zeros(len(self.glyphs) - VOUCHED, bool)
        held[self.cells] = True
        return np.asarray(held[glyphs])

    def surface(self, reach: float = 1) -> Surface:
        at = np.maximum(self.cells, 0)
        centres, sizes = self.glyphs.centres[at], self.glyphs.sizes[at]
        return fit_surface(centres, sizes, self.known, reach * self._leap)

    def scatter(self) -> float:
        surface, known = self.surface(), self.known
        misses = self.glyphs.centres[self.cells[known]] - surface.centres[known]
        steps = in_steps(misses, surface.across[known], surface.down[known])
        return float(np.median(np.abs(steps).max(1)))

    def match(self, surface: Surface, where: np.ndarray) -> Match:
        fields = (surface.centres, surface.across, surface.down)
        centres, across, down = (field[where][:, None] for field in fields)
        near = self._index.nearest(centres[:, 0], CANDIDATES)
        vectors = self.glyphs.centres[near] - centres
        steps = in_steps(vectors, across, down)
        ratios = self.glyphs.sizes[near] / surface.sizes[where][:, None]
        misses = np.where(
            np.abs(np.log(ratios)) < np.log(SIZE_RATIO), np.abs(steps).max(2), np.inf
        )
        each, best = np.arange(len(near)), misses.argmin(1)
        gaps = np.linalg.norm(vectors - vectors[each, best, None], axis=2)
        apart = gaps > SAME_LETTER * surface.sizes[where][:, None]
        close = np.abs(steps - steps[each, best, None]).max(2) < 2 * SLACK
        close |= misses < IN_CELL
        # A rule or a pen's stroke is a hairline, and a word's letters are not.
        solid = (
            self.glyphs.areas[near] > 0.3 * self.glyphs.areas[near[each, best], None]
        )
        crowded = (
            apart & close & solid & ~self._holds(near) & np.isfinite(misses)
        ).any(1) & (misses[each, best] < 2 * SLACK)
        is_taken = (misses[each, best] < SLACK) & ~crowded
        return Match(np.where(is_taken, near[each, best], EMPTY), crowded)

    def pieces(self, surface: Surface) -> np.ndarray:
        """For each known cell, its glyph and that one's loose pieces, with repeats."""
        known, glyphs = self.known, self.glyphs
        own, sizes = self.cells[known], surface.sizes[known][:, None]
        near = self._index.nearest(surface.centres[known], CANDIDATES)
        low, high = glyphs.boxes[:, :2], glyphs.boxes[:, :2] + glyphs.boxes[:, 2:] - 1
        gaps = np.maximum(low[near] - high[own, None], low[own, None] - high[near]).max(
            2
        )
        spans = np.maximum(high[near], high[own, None]) - np.minimum(
            low[near], low[own, None]
        )
        offsets = glyphs.centres[near] - surface.centres[known][:, None]
        across, down = surface.across[known][:, None], surface.down[known][:, None]
        steps = in_steps(offsets, across, down)
        is_near = (gaps < PIECE_GAP * sizes) & (np.abs(steps).max(2) < SLACK)
        is_piece = is_near & (spans.max(2) < SIZE_RATIO * sizes)
        return np.column_stack([own, np.where(is_piece, near, own[:, None])])

    def longest_line(self) -> int:
        """About how many cells its longest side has, by following a few lines."""
        surface, known = self.surface(), np.argwhere(self.known)
        starts = tuple(
            known[np.linspace(0, len(known) - 1, FOLLOWED_LINES).astype(int)].T
        )
        lengths = []
        for steps in (surface.across[starts], surface.down[starts]):
            centres = surface.centres[starts]
            lengths.append(
                1 + self._followed(centres, steps) + self._followed(centres, -steps)
            )
        return int(np.median(lengths, axis=1).max())

    def _followed(self, centres: np.ndarray, steps: np.ndarray) -> np.ndarray:
        """From each centre, how many cells on the last glyph stands."""
        reach = np.zeros(len(centres), int)
        for count in range(1, MAX_SIDE + 1):
            predicted = centres + steps
            misses = (
                self.glyphs.centres[self._index.nearest(predicted, 1)[:, 0]] - predicted
            )
            is_hit = (
                np.linalg.norm(misses, axis=1) < SLACK * np.linalg.norm(steps, axis=1)
            ) & (count - reach <= LEAP)
            centres = predicted + misses * is_hit[:, None] / 2
            steps = steps + misses * is_hit[:, None] / 10
            reach[is_hit] = count
            if (count - reach > LEAP).all():
                break
        return reach

    def claimed(self) -> np.ndarray:
        """The glyphs that need not seed another patch."""
        return self.pieces(self.surface()).ravel()

    def grow(self, most: float = np.inf) -> bool:
        """False where the patch turns out not to be regular.

        Thin parts come last, since chance makes them too.
        """
        proven, thin_steps = self.known.sum() > TRIAL_CELLS, 0
        while max(self.cells.shape) <= MAX_SIDE and self.known.sum() < most:
            if not (self._step(support=2) or (proven and self._change_step())):
                thin_steps += 1
                is_astray = thin_steps > THIN_REACH or self.scatter() > MAX_SCATTER
                if is_astray or not self._step(support=1):
                    break
            if not proven and self.known.sum() >= TRIAL_CELLS:
                if self.scatter() > MAX_SCATTER:
                    return False
                proven = True
        return self.scatter() <= MAX_SCATTER

    def _step(self, support: int) -> bool:
        """Take the glyphs of the empty cells that have so many neighbours."""
        if self._leap > 1:
            self.cells = np.pad(self.cells, self._leap - 1, constant_values=EMPTY)
        taken, window = self.cells != EMPTY, (2 * self._leap + 1,) * 2
        near = cv2.boxFilter(
            taken.view(np.uint8),
            -1,
            window,
            normalize=False,
            borderType=cv2.BORDER_CONSTANT,
        )
        frontier = (near >= support) & ~taken
        found = self.match(self.surface(), frontier).glyphs
        fresh = np.zeros(len(found), bool)
        fresh[np.unique(found, return_index=True)[1]] = True
        fresh &= (found >= 0) & ~self._holds(found)
        self.cells[frontier] = np.where(fresh, found, EMPTY)
        self.reframe()
        return bool(fresh.any())

    def _change_step(self) -> bool:
        """Take a whole line that comes early or late.

        The step shrinks toward a gutter, and changes at once where a feeder slips.
        """
        surface = self.surface()
        sides = product(STEP_CHANGES, ("down", "across"), (-1, 1))
        return any(self._take_line(surface, *side) for side in sides)

    def _take_line(
        self, surface: Surface, change: float, way: str, outward: int
    ) -> bool:
        axis = ("down", "across").index(way)
        index = np.indices(self.cells.shape)[axis]
        last, before = (np.roll(self.cells, back * outward, axis) for back in (1, 2))
        line = (self.cells == EMPTY) & (last >= 0) & (before >= 0)
        line &= index == np.bincount(index[line], minlength=1).argmax()
        if line.sum() < MIN_NEIGHBOURS:
            return False
        step = change * getattr(surface, way)
        # From the last line's own glyphs, which a smooth map misses at a kink.
        centres = self.glyphs.centres[np.maximum(last, 0)] + outward * step
        found = self.match(
            replace(surface, centres=centres, **{way: step}), line
        ).glyphs
        found[self._holds(found)] = EMPTY
        taken = found[found >= 0]
        if len(set(taken)) < len(taken) or len(taken) <= FULL * len(found):
            return False
        self.cells[line] = found
        self.reframe()
        return True

    def reframe(self) -> None:
        self._lay_out(np.argwhere(self.cells != EMPTY))

    def _lay_out(self, places: np.ndarray) -> None:
        places = places - places.min(0) + 1
        cells = np.full(places.max(0) + 2, EMPTY)
        cells[places[:, 0], places[:, 1]] = self.cells[self.cells != EMPTY]
        self.cells = cells

    def square_up(self) -> None:
        """In strong perspective a seed may take a diagonal for an axis. Undo that."""
        places = np.argwhere(self.cells != EMPTY)
        sheared = [places @ np.reshape(shear, (2, 2)) for shear in SHEARS]
        fills = [
            len(places) / np.prod(np.ptp(option, axis=0) + 1) for option in sheared
        ]
        if max(fills) > min(FULL, 1.35 * fills[0]):
            self._lay_out(sheared[int(np.argmax(fills))])

    def face_up(self) -> None:
        """Let columns run as nearly rightward as they can, and rows downward."""
        surface = self.surface()
        across, down = (
            field[self.known].mean(0) for field in (surface.across, surface.down)
        )
        if abs(across[0]) / np.hypot(*across) < abs(down[0]) / np.hypot(*down):
            self.cells, across, down = self.cells.T, down, across
        self.cells = self.cells[
            :: 1 if down[1] > 0 else -1, :: 1 if across[0] > 0 else -1
        ].copy()
