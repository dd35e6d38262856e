"""Cut cells out of a page as the small, upright squares that the network is trained on."""

import cv2
import numpy as np

CROP_SIDE = 32  # pixels
GLYPH_SIDE = 17  # pixels that the page's typical glyph spans in a crop, on both axes
TYPICAL_PERCENTILE = 75  # of the glyphs' extents: above the I's, below the W's
PAPER_PERCENTILE = 85  # of a crop's grey levels
INK_PERCENTILE = 3
FAINTEST_INK = 0.4  # of the page's usual contrast; fainter marks are not stretched to black
CROPS_PER_REMAP = 512  # cv2.remap refuses a map with a side of 32,767


def cut(
    grey: np.ndarray, centres: np.ndarray, across: np.ndarray, down: np.ndarray, side: int = CROP_SIDE
) -> np.ndarray:
    """N x side x side grey crops. `across` and `down` span each cell's typical glyph, as (x, y)."""
    ticks = ((np.arange(side) - (side - 1) / 2) * CROP_SIDE / (GLYPH_SIDE * side)).astype(np.float32)
    crops = np.empty((len(centres), side, side), np.uint8)
    for first in range(0, len(centres), CROPS_PER_REMAP):
        part = slice(first, first + CROPS_PER_REMAP)
        at, u, v = (a[part].astype(np.float32)[:, :, None, None] for a in (centres, across, down))
        x, y = ((at[:, k] + u[:, k] * ticks + v[:, k] * ticks[:, None]).reshape(-1, side) for k in (0, 1))
        crops[part] = cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).reshape(-1, side, side)
    return crops


def paper_and_contrast(crops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each crop's paper level, and how much darker its ink is."""
    levels = np.sort(crops.reshape(len(crops), -1), axis=1, kind="stable")
    paper, ink = (
        levels[:, levels.shape[1] * share // 100].astype(np.float32) for share in (PAPER_PERCENTILE, INK_PERCENTILE)
    )
    return paper, paper - ink


def as_ink(crops: np.ndarray, usual_contrast: float) -> np.ndarray:
    """Grey crops as ink: about 0 on paper and 1 on a stroke, whatever the light."""
    paper, contrast = paper_and_contrast(crops)
    scale = np.maximum(contrast, max(FAINTEST_INK * usual_contrast, 1.0))
    return np.clip((paper[:, None, None] - crops) / scale[:, None, None], -0.5, 1.5).astype(np.float32)


def turned(array: np.ndarray, turn: int, axes: tuple[int, int] = (0, 1)) -> np.ndarray:
    """Apply one of the eight turns: a mirror where `turn` is 4 or more, then quarter turns."""
    return np.rot90(np.flip(array, axes[1]) if turn >= 4 else array, turn % 4, axes)
