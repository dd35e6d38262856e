"""Tell ink from paper, whatever the light."""

import cv2
import numpy as np

from sopaletras.values.pictures import darkness

FAINTEST_INK = 0.09  # darkness, as a share of the paper's level
NOISE_MARGIN = 2.2  # ink is this many times darker than the paper's grain
LOCAL_SHARE = 0.45  # of the darkest ink nearby; it drops pale rules and show-through
STROKE = 31  # pixels; anything broader is paper
STANDS_OUT = 30  # grey levels, between print and its ground


def find_ink(
    grey: np.ndarray,
    stroke: int = STROKE,
    smoothing: float = 0,
    share: float = LOCAL_SHARE,
    *,
    light: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """A mask of the ink, and each pixel's darkness.

    `smoothing` is a Gaussian's sigma, in pixels.
    """
    smooth = cv2.GaussianBlur(grey, (0, 0), smoothing) if smoothing else grey
    dark = darkness(smooth, stroke, light=light)
    grain = percentiles(dark[::7, ::7], 40)[0]
    darkest = cv2.dilate(dark, np.ones((stroke * 2 // 3 | 1,) * 2, np.uint8))
    local = cv2.convertScaleAbs(darkest, alpha=share, beta=grain * (1 - share))
    faintest = 255 * FAINTEST_INK
    floor = min(max(faintest, NOISE_MARGIN * grain), grain + faintest * 1.5, 254)
    return cv2.compare(dark, cv2.max(local, int(floor)), cv2.CMP_GT), dark


def standing_out(grey: np.ndarray, step: int) -> tuple[np.ndarray, np.ndarray]:
    """Which of every `step`th pixel are dark print, and which are light print."""
    small = np.ascontiguousarray(grey[::step, ::step])
    window = np.ones((STROKE // 6,) * 2, np.uint8)
    ground = cv2.medianBlur(small, STROKE // 3 | 1)
    darkest = cv2.subtract(ground, cv2.erode(small, window))
    lightest = cv2.subtract(cv2.dilate(small, window), ground)
    is_darker = cv2.subtract(ground, small) > cv2.max(lightest, STANDS_OUT)
    return is_darker, cv2.subtract(small, ground) > cv2.max(darkest, STANDS_OUT)


def percentiles(levels: np.ndarray, *shares: int) -> list[int]:
    """Of bytes, by counting: np.percentile is slow over a thousand small areas."""
    counts = np.bincount(levels.ravel()).cumsum()
    return np.searchsorted(counts, np.array(shares) * counts[-1] / 100).tolist()
