"""Grow a patch of cells outward from a seed, each predicted from the steps of its neighbours."""

from dataclasses import dataclass

import cv2
import numpy as np

from sopaletras.grid.glyphs import Glyphs, Neighbours, in_steps
from sopaletras.grid.seeds import RING, SIZE_RATIO, Seed
from sopaletras.grid.surface import Surface, fit_surface

EMPTY, VOUCHED = -1, -2  # a cell with no glyph; one with none, where the reader saw a letter all the same
REACH = 1.0  # cells
SLACK = 0.33  # in steps, between a glyph and its predicted place
CROWDING = 0.66  # in steps: a like glyph this near another makes both part of a word
CROWDING_SIZE = 0.6  # of the grid's glyphs; smaller marks are accents and specks
SAME_LETTER = 0.5  # in glyph sizes: blots this near are pieces of one broken letter
CANDIDATES = 5
MAX_SIDE = 204  # cells; growth stops just past the largest grid that is read
TRIAL_CELLS = 40  # a patch must prove regular at this size before it grows on
MAX_SCATTER = 0.13  # in steps: the median distance of glyphs from the fitted map
SHEARS = ((1, 0, 0, 1), (1, 1, 0, 1), (1, -1, 0, 1), (1, 0, 1, 1), (1, 0, -1, 1))
FULL = 0.85  # the share of its bounding box that a rectangular grid's glyphs fill


@dataclass(frozen=True)
class Match:
    glyphs: np.ndarray  # the glyph that fits each cell, or EMPTY
    crowded: np.ndarray


class Patch:
    """Cells that hold glyphs, always with one empty ring round them."""

    def __init__(self, glyphs: Glyphs, index: Neighbours, seed: Seed) -> None:
        self.glyphs, self._index = glyphs, index
        self.cells = np.full((5, 5), EMPTY)
        self.cells[2, 2] = seed.glyph
        self.cells[2 + RING[:, 1], 2 + RING[:, 0]] = seed.ring

    @property
    def known(self) -> np.ndarray:
        return self.cells >= 0

    def surface(self, reach: float = REACH) -> Surface:
        at = np.maximum(self.cells, 0)
        return fit_surface(self.glyphs.centres[at], self.glyphs.sizes[at], self.known, reach)

    def scatter(self) -> float:
        surface, known = self.surface(2 * REACH), self.known
        misses = self.glyphs.centres[self.cells[known]] - surface.centres[known]
        return float(np.median(np.abs(in_steps(misses, surface.across[known], surface.down[known])).max(1)))

    def match(self, surface: Surface, where: np.ndarray) -> Match:
        centres, across, down = (field[where][:, None] for field in (surface.centres, surface.across, surface.down))
        near = self._index.nearest(centres[:, 0], CANDIDATES)
        vectors = self.glyphs.centres[near] - centres
        steps = in_steps(vectors, across, down)
        ratios = self.glyphs.sizes[near] / surface.sizes[where][:, None]
        misses = np.where(np.abs(np.log(ratios)) < np.log(SIZE_RATIO), np.abs(steps).max(2), np.inf)
        each, best = np.arange(len(near)), misses.argmin(1)
        apart = np.linalg.norm(vectors - vectors[each, best, None], axis=2) > SAME_LETTER * surface.sizes[where][:, None]
        close = np.abs(steps - steps[each, best, None]).max(2) < CROWDING
        # A rule or a pen stroke beside a letter is a hairline; the letters of a word are not.
        solid = self.glyphs.areas[near] > 0.3 * self.glyphs.areas[near[each, best], None]
        crowded = (apart & close & solid & (ratios > CROWDING_SIZE) & (ratios < SIZE_RATIO)).any(1)
        return Match(np.where((misses[each, best] < SLACK) & ~crowded, near[each, best], EMPTY), crowded)

    def grow(self) -> bool:
        """False where the patch turns out not to be regular."""
        proven = False
        while max(self.cells.shape) <= MAX_SIDE:
            taken = self.cells != EMPTY
            frontier = cv2.dilate(taken.view(np.uint8), np.ones((3, 3), np.uint8)).astype(bool) & ~taken
            found = self.match(self.surface(), frontier).glyphs
            _, firsts = np.unique(found, return_index=True)
            fresh = np.zeros(len(found), bool)
            fresh[firsts] = True
            fresh &= (found >= 0) & ~np.isin(found, self.cells)
            if not fresh.any():
                break
            self.cells[frontier] = np.where(fresh, found, EMPTY)
            self.reframe()
            if not proven and self.known.sum() >= TRIAL_CELLS:
                if self.scatter() > MAX_SCATTER:
                    return False
                proven = True
        return self.scatter() <= MAX_SCATTER

    def reframe(self) -> None:
        self._lay_out(np.argwhere(self.cells != EMPTY))

    def _lay_out(self, places: np.ndarray) -> None:
        places = places - places.min(0) + 1
        cells = np.full(places.max(0) + 2, EMPTY)
        cells[places[:, 0], places[:, 1]] = self.cells[self.cells != EMPTY]
        self.cells = cells

    def square_up(self) -> None:
        """Under strong perspective a seed may take a diagonal for an axis: the true axes give a full rectangle."""
        places = np.argwhere(self.cells != EMPTY)
        sheared = [places @ np.reshape(shear, (2, 2)) for shear in SHEARS]
        fills = [len(places) / np.prod(np.ptp(option, axis=0) + 1) for option in sheared]
        if max(fills) > min(FULL, 1.35 * fills[0]):
            self._lay_out(sheared[int(np.argmax(fills))])

    def face_up(self) -> None:
        """Let columns run as nearly rightward as they can, and rows downward."""
        surface = self.surface()
        across, down = (field[self.known].mean(0) for field in (surface.across, surface.down))
        if abs(across[0]) / np.hypot(*across) < abs(down[0]) / np.hypot(*down):
            self.cells, across, down = self.cells.T, down, across
        self.cells = self.cells[:: 1 if down[1] > 0 else -1, :: 1 if across[0] > 0 else -1].copy()
