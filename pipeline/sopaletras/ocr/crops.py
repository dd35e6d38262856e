"""Cut cells out of a page as the small, upright squares that the network reads."""

from dataclasses import replace

import cv2
import numpy as np

from sopaletras.values import Lattice
from sopaletras.values.pictures import halved

CROP_SIDE = 32  # pixels
GLYPH_SIDE = 17  # pixels that the page's typical glyph spans in a crop, on both axes
PAPER_AND_INK = (85, 3)  # percentiles of a crop's grey levels
# Of the page's usual contrast; fainter marks are not stretched to black.
FAINTEST_INK = 0.4
# How far a crop moves from the smooth map toward its glyph, which may be a mere piece.
OWN_OFFSET = 0.7
ALIASING_SIZE = 27  # pixels: a page with larger letters is shrunk before it is sampled
REMAP_SIDE = 32_000  # pixels; cv2.remap takes no more
HALVED_SIDE = 4  # pixels: a smaller picture is not halved


def cut(
    grey: np.ndarray,
    centres: np.ndarray,
    across: np.ndarray,
    down: np.ndarray,
    side: int = CROP_SIDE,
) -> np.ndarray:
    """N x side x side grey crops.

    `across` and `down` span each cell's typical glyph, as (x, y).
    """
    ticks = (
        (np.arange(side) - (side - 1) / 2) * CROP_SIDE / (GLYPH_SIDE * side)
    ).astype(np.float32)
    crops = np.empty((len(centres), side, side), np.uint8)
    for first in range(0, len(centres), REMAP_SIDE // side):
        part = slice(first, first + REMAP_SIDE // side)
        fields = (centres, across, down)
        at, u, v = (own[part].astype(np.float32)[:, :, None, None] for own in fields)
        maps = (at[:, k] + u[:, k] * ticks + v[:, k] * ticks[:, None] for k in (0, 1))
        x, y = (own.reshape(-1, side) for own in maps)
        crops[part] = cv2.remap(
            grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        ).reshape(-1, side, side)
    return crops


def paper_and_contrast(crops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each crop's paper level, and how much darker its ink is."""
    levels = np.sort(crops.reshape(len(crops), -1), axis=1, kind="stable")
    ranks = (levels.shape[1] * share // 100 for share in PAPER_AND_INK)
    paper, ink = (levels[:, rank].astype(np.float32) for rank in ranks)
    return paper, paper - ink


def as_ink(crops: np.ndarray, usual_contrast: float) -> np.ndarray:
    """Grey crops as ink: about 0 on paper and 1 on a stroke, whatever the light."""
    paper, contrast = paper_and_contrast(crops)
    scale = np.maximum(contrast, max(FAINTEST_INK * usual_contrast, 1.0))
    return np.clip(
        (paper[:, None, None] - crops) / scale[:, None, None], -0.5, 1.5
    ).astype(np.float32)


class CellCutter:
    """Cuts a lattice's cells out of a page."""

    def __init__(self, grey: np.ndarray, lattice: Lattice) -> None:
        reach, points = 2 * lattice.letter_size.max(), lattice.centres.reshape(-1, 2)
        self._origin = np.clip(
            points.min(0) - reach, 0, np.array(grey.shape[::-1]) - 2
        ).astype(int)
        right, bottom = np.maximum(points.max(0) + reach, self._origin + 2).astype(int)
        self._grey = grey[self._origin[1] : bottom, self._origin[0] : right]
        self._scale = 1.0
        while (
            lattice.letter_size.min() * self._scale > ALIASING_SIZE
            and min(self._grey.shape) >= HALVED_SIDE
        ):
            self._grey = halved(self._grey)
            self._scale /= 2

    def squares(
        self, lattice: Lattice, where: np.ndarray, side: int = CROP_SIDE
    ) -> np.ndarray:
        """Grey, and dark on light."""
        across, down = (step[where] * self._scale for step in lattice.steps)
        centres = lattice.centres[where] + OWN_OFFSET * lattice.offsets[where]
        centres = (centres - self._origin + 0.5) * self._scale - 0.5
        width, height = across * lattice.glyph[0], down * lattice.glyph[1]
        squares = cut(self._grey, centres, width, height, side)
        return ~squares if lattice.light else squares

    def recentred(self, lattice: Lattice) -> Lattice:
        """A crop that follows one piece of a hairline letter shows half a W."""
        far = (
            OWN_OFFSET * np.abs(lattice.offsets) > lattice.letter_size.min() / 8
        ).any(2)
        if not far.any():
            return lattice
        middle = slice(CROP_SIDE // 4, -CROP_SIDE // 4)
        ticks = np.linspace(-1, 1, CROP_SIDE)
        tried = (lattice, replace(lattice, offsets=lattice.offsets * 0))
        columns = [
            self.ink(each, far)[:, middle].clip(0).sum(1) + 1e-3 for each in tried
        ]
        own, smooth = (np.abs(each @ ticks) / each.sum(1) for each in columns)
        far[far] = smooth < own
        return replace(lattice, offsets=lattice.offsets * ~far[..., None])

    def ink(
        self, lattice: Lattice, where: np.ndarray, side: int = CROP_SIDE
    ) -> np.ndarray:
        squares = self.squares(lattice, where, side)
        lettered = lattice.seen[where] if lattice.seen[where].any() else slice(None)
        return as_ink(
            squares, float(np.median(paper_and_contrast(squares[lettered])[1]))
        )
