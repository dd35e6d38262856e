"""Find the lattices that one view of a page shows."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from sopaletras.grid.glyphs import Neighbours, find_glyphs, in_steps, without_ghosts
from sopaletras.grid.growth import EMPTY, FULL, VOUCHED, Patch
from sopaletras.grid.ink import View, find_ink, resized
from sopaletras.grid.seeds import find_seeds
from sopaletras.grid.surface import Surface
from sopaletras.model import Lattice

VIEWS = (
    View(1500, 31),
    View(1500, 31, light=True),
    View(1500, 31, channel="brightest"),  # a solver's pen and highlighter, coloured tiles
    View(750, 25, smoothing=1.1),  # grain, halftones, broken or very large letters
    View(1500, 31, channel="darkest"),  # yellow and pastel letters
    View(1500, 11, share=0.62),  # tiles, patterned paper, blur that joins letters
    View(3000, 17),  # tiny print
    View(1500, 11, light=True, channel="darkest"),  # white letters on coloured tiles
    View(750, 25, smoothing=1.1, light=True),
    View(1500, 15, boxes=True, share=0.35),  # letters that touch their rules
    View(400, 25, smoothing=0.8),
)
MAX_ENLARGEMENT = 2.5
MIN_GLYPHS = 12
MIN_SIDE = 3  # cells
PROBE_CELLS = 700  # a patch grows past this only once the reader has seen letters in it
SEED_EFFORT = 150  # in cells
MAX_EFFORT = 7000  # cells grown in one view; it bounds the time that prose and halftones take
TEXT_GLYPH = 0.88  # in cells: a ragged patch of glyphs this large is running text
MAP_REACH = 1.3  # cells
MEASURED_GLYPHS = 100
TYPICAL_PERCENTILE = 75  # of the glyphs' extents, as in the reader's training
TALL_PERCENTILE = 88  # Spanish in lower case has too few tall letters for the typical one to reach them
TALL_SHARE = 0.92
ASPECT_RANGE = (0.42, 2.4)  # of the typical glyph, in pixels
BOXED_GLYPH = 0.68  # in cells
STUMP_SIZES = (0.35, 1.5)  # of a letter that the picture's edge has cut, in glyph sizes
EDGE_REACH = 0.6  # in steps: ink at the picture's edge belongs to a cell this near


class Candidate:
    """A lattice, and the means to grow it further where the reader finds letters in its spare ring."""

    def __init__(self, patch: Patch, view: View, scale: np.ndarray, region: tuple[int, int, int, int]) -> None:
        self._patch, self._view, self._scale, self._region = patch, view, scale, region
        self.unfinished = bool(patch.known.sum() >= PROBE_CELLS)
        self.lattice = self._lattice()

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
        middles = (boxes[..., :2].min(1) + (boxes[..., :2] + boxes[..., 2:] - 1).max(1)) / 2
        offsets[known] = middles - surface.centres[known]
        crowded = patch.match(surface, np.ones_like(known)).crowded.reshape(known.shape)
        centres = (surface.centres + 0.5) / self._scale - 0.5 + self._region[:2]
        return Lattice(
            centres=centres,
            in_frame=((centres >= self._region[:2]) & (centres < self._region[2:])).all(2),
            offsets=_fill_offsets(offsets, known) / self._scale,
            seen=known,
            crowded=crowded,
            clipped=_clipped(patch, surface),
            glyph=(BOXED_GLYPH, BOXED_GLYPH) if self._view.boxes else _typical_glyph(patch, surface, pieces),
            light=self._view.light,
            from_boxes=self._view.boxes,
        )


def view_ink(grey: np.ndarray, view: View) -> tuple[np.ndarray, np.ndarray]:
    return find_ink(resized(grey, min(view.long_side / max(grey.shape), MAX_ENLARGEMENT)), view)


def find_lattices(
    grey: np.ndarray, view: View, region: tuple[int, int, int, int] | None = None, roomy_only: Callable[[], bool] = bool
) -> Iterator[Candidate]:
    """`region` is left, top, right and bottom. `roomy_only` is asked before each seed that may be running text."""
    region = region or (0, 0, grey.shape[1], grey.shape[0])
    grey = grey[region[1] : region[3], region[0] : region[2]]
    ink, darkness = view_ink(grey, view)
    if view.boxes:
        glyphs = find_glyphs(cv2.erode(~ink, np.ones((2, 2), np.uint8)))
    else:
        glyphs = without_ghosts(find_glyphs(ink), ink, darkness)
    if len(glyphs) < MIN_GLYPHS:
        return
    index = Neighbours(glyphs.centres)
    tried = np.zeros(len(glyphs), bool)
    effort = 0
    for seed in find_seeds(glyphs, index):
        if tried[seed.glyph] or (seed.is_tight and roomy_only()):
            continue
        patch = Patch(glyphs, index, seed)
        if patch.grow(PROBE_CELLS) and patch.known.sum() >= MIN_GLYPHS and min(patch.cells.shape) >= MIN_SIDE + 2:
            candidate = Candidate(patch, view, np.divide(ink.shape[::-1], grey.shape[::-1]), region)
            if (
                view.boxes
                or max(candidate.lattice.glyph) < TEXT_GLYPH
                or candidate.lattice.seen[1:-1, 1:-1].mean() > FULL
            ):
                yield candidate
        tried[patch.claimed()] = True
        effort += SEED_EFFORT + int(patch.known.sum())
        if effort > MAX_EFFORT:
            return


def _fill_offsets(offsets: np.ndarray, known: np.ndarray) -> np.ndarray:
    """A cell with no glyph shares the offset of its row and its column: hand-made tables are uneven."""
    shared = sum(offsets.sum(axis, keepdims=True) / (known.sum(axis, keepdims=True)[..., None] + 1) for axis in (0, 1))
    return np.where(known[..., None], offsets, shared)


def _typical_glyph(patch: Patch, surface: Surface, pieces: np.ndarray) -> tuple[float, float]:
    chosen = np.linspace(0, len(pieces) - 1, min(len(pieces), MEASURED_GLYPHS)).astype(int)
    across, down = surface.across[patch.known][chosen], surface.down[patch.known][chosen]
    pixels = [np.concatenate([patch.glyphs.pixels(piece) for piece in set(parts)]) for parts in pieces[chosen].tolist()]
    counts = np.array([len(part) for part in pixels])
    steps = in_steps(np.concatenate(pixels), np.repeat(across, counts, 0), np.repeat(down, counts, 0))
    starts = np.cumsum(counts) - counts
    pitch = np.array([np.median(np.linalg.norm(step, axis=1)) for step in (across, down)])
    extents = np.maximum.reduceat(steps, starts) - np.minimum.reduceat(steps, starts)
    typical, tall = np.percentile(extents, (TYPICAL_PERCENTILE, TALL_PERCENTILE), axis=0)
    width, height = np.maximum(typical, TALL_SHARE * tall) * pitch + 1
    width, height = max(width, ASPECT_RANGE[0] * height), max(height, width / ASPECT_RANGE[1])
    return float(width / pitch[0]), float(height / pitch[1])


def _clipped(patch: Patch, surface: Surface) -> np.ndarray:
    ratios = patch.glyphs.sizes / np.median(surface.sizes[patch.known])
    at_edge = patch.glyphs.at_edge() & (ratios > STUMP_SIZES[0]) & (ratios < STUMP_SIZES[1])
    if not at_edge.any():
        return np.zeros(patch.cells.shape, bool)
    stumps = patch.glyphs.centres[at_edge]
    nearest = stumps[Neighbours(stumps).nearest(surface.centres.reshape(-1, 2), 1)[:, 0]]
    steps = in_steps(nearest.reshape(surface.centres.shape) - surface.centres, surface.across, surface.down)
    return np.asarray(np.abs(steps).max(2) < EDGE_REACH)
