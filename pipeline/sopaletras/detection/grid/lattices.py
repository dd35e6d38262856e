"""Find the lattices that one view of a page shows."""

from collections.abc import Iterator

import numpy as np

from sopaletras.detection.grid.growth import EMPTY, FULL, SLACK, VOUCHED, Patch
from sopaletras.detection.grid.prose import PROSE_CELLS, Prose
from sopaletras.detection.grid.seeds import find_seeds, find_sparse_seeds
from sopaletras.detection.grid.surface import Surface
from sopaletras.detection.grid.views import View, view_glyphs
from sopaletras.detection.ink.glyphs import SIZE_RATIO, Neighbours, in_steps
from sopaletras.values import Lattice

MIN_GLYPHS = 12
PROBE_CELLS = 700  # a patch grows past this only once the reader has seen letters in it
SEED_EFFORT = 150  # in cells
# Cells grown in one view; it bounds the time that prose and halftones take.
MAX_EFFORT = 7000
MAP_REACH = 1.3  # cells
MEASURED_GLYPHS = 100
# Of the glyphs' extents; Spanish in lower case has too few tall letters for the first.
TYPICAL_PERCENTILES = (75, 88)
MAX_ASPECT = 2.4  # of the typical glyph, either way
TINY_GLYPH = 8.5  # pixels of a view
BOXED_GLYPH = 0.68  # in cells


class Proposal:
    """A lattice, and the means to grow it where its spare ring holds letters."""

    def __init__(
        self,
        patch: Patch,
        view: View,
        scale: np.ndarray,
        region: tuple[int, int, int, int],
    ) -> None:
        self._patch, self._view, self._scale, self._region = patch, view, scale, region
        self.unfinished = bool(patch.known.sum() >= PROBE_CELLS)
        self.lattice = self._lattice()

    @property
    def needs_closer_look(self) -> bool:
        """Whether many letters are specks in this view, and not in the picture."""
        is_tiny = self.lattice.letter_size.max() * self._scale.max() < TINY_GLYPH
        are_many = self.lattice.seen.sum() > MEASURED_GLYPHS
        return bool(is_tiny and are_many and self._scale.max() < 1 / SIZE_RATIO)

    @property
    def longest_line(self) -> int:
        return self._patch.longest_line()

    def extend(self, letters: np.ndarray) -> None:
        """Grow on, from these cells too."""
        patch, self.unfinished = self._patch, False
        patch.cells[letters & (patch.cells == EMPTY)] = VOUCHED
        patch.reframe()
        patch.grow()
        self.lattice = self._lattice()

    def _lattice(self) -> Lattice:
        patch = self._patch
        patch.square_up()
        patch.face_up()
        surface, known = patch.surface(MAP_REACH), patch.known
        offsets = np.zeros_like(surface.centres)
        pieces = patch.pieces(surface)
        boxes = patch.glyphs.boxes[pieces]
        middles = (
            boxes[..., :2].min(1) + (boxes[..., :2] + boxes[..., 2:] - 1).max(1)
        ) / 2
        offsets[known] = middles - surface.centres[known]
        crowded = patch.match(surface, np.ones_like(known)).crowded.reshape(known.shape)
        centres = (surface.centres + 0.5) / self._scale - 0.5 + self._region[:2]
        is_inside = (centres >= self._region[:2]) & (centres < self._region[2:])
        is_boxed, boxed = self._view.glyphs == "boxes", (BOXED_GLYPH, BOXED_GLYPH)
        return Lattice(
            centres=centres,
            in_frame=is_inside.all(2),
            offsets=_fill_offsets(offsets, known) / self._scale,
            sizes=np.where(known, patch.glyphs.sizes[patch.cells] / surface.sizes, 0),
            crowded=crowded,
            clipped=_clipped(patch, surface),
            glyph=boxed if is_boxed else _typical_glyph(patch, surface, pieces),
            light=self._view.light,
            from_boxes=is_boxed,
        )


class Finder:
    """The lattices of one view, the most regular first.

    `region` is left, top, right and bottom.
    """

    def __init__(
        self,
        grey: np.ndarray,
        view: View,
        region: tuple[int, int, int, int] | None = None,
        prose: Prose | None = None,
    ) -> None:
        self._view, self._region = view, region or (0, 0, grey.shape[1], grey.shape[0])
        left, top, right, bottom = self._region
        glyphs = view_glyphs(grey[top:bottom, left:right], view)
        self._prose = prose or Prose()
        self._glyphs = glyphs.only(~self._prose.covers(glyphs))
        self._scale = np.divide(
            self._glyphs.labels.shape[::-1], (right - left, bottom - top)
        )
        # Once set, glyphs as close as running text seed nothing.
        self.roomy_only = False

    def __iter__(self) -> Iterator[Proposal]:
        glyphs, sparse, effort = self._glyphs, self._view.glyphs == "sparse", 0
        if len(glyphs) < MIN_GLYPHS:
            return
        index, tried = Neighbours(glyphs.centres), np.zeros(len(glyphs), bool)
        for seed in (find_sparse_seeds if sparse else find_seeds)(glyphs, index):
            if tried[seed.glyphs[0]] or (seed.is_tight and self.roomy_only):
                continue
            patch = Patch(glyphs, index, seed, sparse=sparse)
            is_regular = patch.grow(PROSE_CELLS)
            if not sparse and self._prose.takes(patch, index):
                tried |= self._prose.covers(glyphs)
                is_regular = False
            elif patch.known.sum() >= PROSE_CELLS:
                is_regular = patch.grow(PROBE_CELLS)
            # Even a heart fills more of its box.
            is_text = seed.is_tight and patch.known[1:-1, 1:-1].mean() < FULL / 2
            if is_regular and patch.known.sum() >= MIN_GLYPHS and not is_text:
                yield Proposal(patch, self._view, self._scale, self._region)
            tried[patch.claimed()] = True
            effort += SEED_EFFORT + int(patch.known.sum())
            if effort > MAX_EFFORT:
                return


def _fill_offsets(offsets: np.ndarray, known: np.ndarray) -> np.ndarray:
    """A cell with no glyph takes its row's and column's, as tables may be uneven."""
    shared = sum(
        offsets.sum(axis, keepdims=True)
        / (known.sum(axis, keepdims=True)[..., None] + 1)
        for axis in (0, 1)
    )
    return np.where(known[..., None], offsets, shared)


def _typical_glyph(
    patch: Patch, surface: Surface, pieces: np.ndarray
) -> tuple[float, float]:
    chosen = np.linspace(0, len(pieces) - 1, min(len(pieces), MEASURED_GLYPHS)).astype(
        int
    )
    across = surface.across[patch.known][chosen]
    down = surface.down[patch.known][chosen]
    of_glyphs = (set(parts) for parts in pieces[chosen].tolist())
    pixels = [np.concatenate(list(map(patch.glyphs.pixels, own))) for own in of_glyphs]
    counts = np.array([len(part) for part in pixels])
    steps = in_steps(
        np.concatenate(pixels), np.repeat(across, counts, 0), np.repeat(down, counts, 0)
    )
    starts = np.cumsum(counts) - counts
    pitch = np.array(
        [np.median(np.linalg.norm(step, axis=1)) for step in (across, down)]
    )
    extents = np.maximum.reduceat(steps, starts) - np.minimum.reduceat(steps, starts)
    typical, tall = np.percentile(extents, TYPICAL_PERCENTILES, axis=0)
    width, height = np.maximum(typical, 0.92 * tall) * pitch + 1
    width, height = max(width, height / MAX_ASPECT), max(height, width / MAX_ASPECT)
    return float(width / pitch[0]), float(height / pitch[1])


def _clipped(patch: Patch, surface: Surface) -> np.ndarray:
    ratios = patch.glyphs.sizes / np.median(surface.sizes[patch.known])
    at_edge = patch.glyphs.at_edge() & (ratios > SIZE_RATIO**-2) & (ratios < SIZE_RATIO)
    if not at_edge.any():
        return np.zeros(patch.cells.shape, bool)
    stumps = patch.glyphs.centres[at_edge]
    nearest = stumps[
        Neighbours(stumps).nearest(surface.centres.reshape(-1, 2), 1)[:, 0]
    ]
    offsets = nearest.reshape(surface.centres.shape) - surface.centres
    steps = in_steps(offsets, surface.across, surface.down)
    return np.asarray(np.abs(steps).max(2) < 2 * SLACK)
