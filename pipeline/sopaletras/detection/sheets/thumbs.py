"""Whether a thumb that holds the sheet hides the end of a line."""

import math

import numpy as np

from sopaletras.detection.sheets.sketch import Sketch
from sopaletras.values import Page

# In heights of a capital, from a line's end and from its middle: where a thumb lies
# that covers more of it, and where the line's own paper shows.
THUMB_REACH, THUMB_ROWS = np.linspace(0.6, 1.8, 7), np.linspace(-0.4, 0.4, 5)
PAPER_REACH, PAPER_ROWS = np.linspace(1, 5, 9), np.array([-0.65, 0.65])
DARKER = 0.12  # the share of the paper's light that a thumb takes, at least
UNEVEN = 0.2  # the same, by which its own light varies, at most
REDDER = 1.15  # times the paper's ratio of red to green, which a shadow keeps


def under_a_thumb(
    ends: np.ndarray, down: np.ndarray, page: Page, sketch: Sketch
) -> np.ndarray:
    """For each end: whether it meets something plain, dark and warm in colour.

    A label that is printed round the line meets both ends.
    """
    length = max(math.dist(*ends), 1) / max(math.hypot(*down), 1)
    outward = (ends - ends[::-1]) / length

    def points(reaches: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Samples x ends x 2."""
        across = np.multiply.outer(rows, down)[:, None, None]
        return (ends + np.multiply.outer(reaches, outward) + across).reshape(-1, 2, 2)

    beyond = points(THUMB_REACH, THUMB_ROWS)
    beside = points(-np.minimum(PAPER_REACH, length), PAPER_ROWS)
    levels, paper = sketch.levels_at(beyond), np.median(sketch.levels_at(beside), 0)
    is_plain = (levels.min(0) > 0) & (np.ptp(levels, axis=0) < UNEVEN * paper)
    is_covered = is_plain & (levels.max(0) < (1 - DARKER) * paper)
    if is_covered.sum() != 1:
        return np.zeros(2, bool)
    return is_covered & (_redness(beyond, page) > REDDER * _redness(beside, page))


def _redness(points: np.ndarray, page: Page) -> np.ndarray:
    colour = page.rgb()
    places = (points * len(colour) / len(page.grey)).astype(int)
    x, y = np.moveaxis(places.clip(0, np.subtract(colour.shape[1::-1], 1)), 2, 0)
    red, green, _ = np.median(colour[y, x], axis=0).T + 1
    return np.asarray(red / green)
