"""A grid as the pen network sees it: upright, square, and with no paper colour."""

import cv2
import numpy as np

from sopaletras.values.pictures import halved, squared_up, with_margin

CELL = 16  # pixels
MARGIN = 1  # cells round the grid, where loops overshoot
# The page is sampled so many times as finely, so that a thin line is not stepped over.
FINENESS = 2
MAX_STEP = 1.5  # pixels of the page between two samples; a finer page is shrunk first
LEAST_CONTRAST = 25.0  # levels
MAX_INK = 2.0  # in the letters' contrast
HALVED_SIDE = 4  # pixels: a smaller picture is not halved


def grid_picture(colour: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """3 x height x width, about 0 on paper.

    `centres` are M x N x 2, in pixels of `colour`.
    """
    points = with_margin(centres, MARGIN + 1).astype(np.float32)
    colour, points = _cropped(colour, points)
    fine = squared_up(colour, points, (CELL * FINENESS,) * 2)
    picture = cv2.resize(
        fine, None, fx=1 / FINENESS, fy=1 / FINENESS, interpolation=cv2.INTER_AREA
    )
    return _as_ink(picture).transpose(2, 0, 1)


def _cropped(colour: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The part that the points cover, no finer than needed, and the points on it."""
    size = np.array(colour.shape[1::-1])
    low = np.clip(points.min((0, 1)), 0, size - 2).astype(int)
    high = np.clip(points.max((0, 1)), low + 2, size).astype(int)
    part = colour[low[1] : high[1], low[0] : high[0]]
    points = points - low.astype(np.float32)
    pitch = np.median(np.linalg.norm(np.diff(points, axis=0), axis=2))
    while pitch > MAX_STEP * CELL * FINENESS and min(part.shape[:2]) >= HALVED_SIDE:
        part = halved(part)
        points, pitch = points / 2 - 0.25, pitch / 2
    return part, points


def _as_ink(picture: np.ndarray) -> np.ndarray:
    inset = MARGIN * CELL
    sample = picture[inset:-inset:3, inset:-inset:3].reshape(-1, 3).astype(np.float32)
    paper = np.median(sample, axis=0)
    contrast = max(np.percentile(np.abs((sample - paper).mean(1)), 99), LEAST_CONTRAST)
    return np.clip((paper - picture) / np.float32(contrast), -MAX_INK, MAX_INK)
