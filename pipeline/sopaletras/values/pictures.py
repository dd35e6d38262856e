"""What detection and OCR both do to pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

# Grey levels; keeps the grain of a black ground from counting as ink.
DARKEST_PAPER = 40


def halved(picture: np.ndarray) -> np.ndarray:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resized(grey: np.ndarray, scale: float) -> np.ndarray:
    size = (max(round(grey.shape[1] * scale), 1), max(round(grey.shape[0] * scale), 1))
    # Halving has a fast path.
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:
        grey = halved(grey)
    if size == grey.shape[::-1]:
        return grey
    return cv2.resize(
        grey, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    )


def darkness(grey: np.ndarray, stroke: int, *, light: bool = False) -> np.ndarray:
    """How far each pixel is from the paper round it, in 0..255."""
    kernel = np.ones((stroke, stroke), np.uint8)
    if light:
        lift = cv2.subtract(grey, cv2.morphologyEx(grey, cv2.MORPH_OPEN, kernel))
        return cv2.divide(lift, cv2.max(grey, 2 * DARKEST_PAPER), scale=255)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, kernel)
    return cv2.divide(
        cv2.subtract(paper, grey), cv2.max(paper, DARKEST_PAPER), scale=255
    )


def with_margin(centres: np.ndarray, cells: int) -> np.ndarray:
    """M x N x 2 centres, carried on for so many cells all round."""
    return np.pad(
        centres, ((cells, cells), (cells, cells), (0, 0)), "reflect", reflect_type="odd"
    )


def squared_up(
    picture: np.ndarray, centres: np.ndarray, cell: Sequence[int]
) -> np.ndarray:
    """The cells within the outer ring of these, deskewed, each so wide and high."""
    width, height = cell
    points = cv2.resize(centres.astype(np.float32), None, fx=width, fy=height)
    x, y = np.moveaxis(points[height:-height, width:-width], 2, 0)
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
