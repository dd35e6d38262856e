"""Tell ink from paper, whatever the light."""

from dataclasses import dataclass

import cv2
import numpy as np

FAINTEST_INK = 0.09  # darkness, as a share of the paper's level
NOISE_MARGIN = 2.2  # ink is this many times darker than the paper's grain
LOCAL_SHARE = 0.45  # of the darkest ink nearby; it drops pale rules and show-through
DARKEST_PAPER = 40  # grey levels; keeps the grain of a black ground from counting as ink


@dataclass(frozen=True)
class View:
    """One way of looking at a page. No single one suits both tiny print and coarse, noisy letters."""

    long_side: int  # pixels that the page is scaled to
    stroke: int  # pixels at that scale; anything broader is paper
    smoothing: float = 0.0  # Gaussian sigma, in pixels at that scale
    light: bool = False  # light letters on a dark ground
    boxes: bool = False  # take the spaces between rules for glyphs
    share: float = LOCAL_SHARE
    channel: str = "grey"  # or "brightest", where coloured pens vanish, or "darkest", where pale colours are ink


def resized(grey: np.ndarray, scale: float) -> np.ndarray:
    size = (max(round(grey.shape[1] * scale), 1), max(round(grey.shape[0] * scale), 1))
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:  # halving has a fast path
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    if size == grey.shape[::-1]:
        return grey
    return cv2.resize(grey, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR)


def darkness(grey: np.ndarray, stroke: int, light: bool = False) -> np.ndarray:
    """How far each pixel is from the paper round it, in 0..255."""
    kernel = np.ones((stroke, stroke), np.uint8)
    if light:
        lift = cv2.subtract(grey, cv2.morphologyEx(grey, cv2.MORPH_OPEN, kernel))
        return cv2.divide(lift, np.maximum(grey, 2 * DARKEST_PAPER), scale=255)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, kernel)
    return cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, DARKEST_PAPER), scale=255)


def find_ink(grey: np.ndarray, view: View) -> tuple[np.ndarray, np.ndarray]:
    """A mask of the ink in a page that is already at the view's scale, and each pixel's darkness."""
    if view.smoothing:
        grey = cv2.GaussianBlur(grey, (0, 0), view.smoothing)
    dark = darkness(grey, view.stroke, view.light)
    grain = float(np.percentile(dark[::7, ::7], 40))
    darkest = cv2.dilate(dark, np.ones((view.stroke * 2 // 3 | 1,) * 2, np.uint8))
    local = cv2.convertScaleAbs(darkest, alpha=view.share, beta=grain * (1 - view.share))
    floor = min(max(255 * FAINTEST_INK, NOISE_MARGIN * grain), grain + 255 * FAINTEST_INK * 1.5, 254)
    return cv2.compare(dark, np.maximum(local, int(floor)), cv2.CMP_GT), dark
