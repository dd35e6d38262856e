"""Letters to draw. Those of a mark are outlines, so a PDF needs no font for them."""

from functools import cache

import cv2
import numpy as np

SIZE = 96  # pixels that the letter is traced at
WEIGHT = 600  # of the type, as CSS counts it


def letter_ink(letter: str) -> np.ndarray:
    """White on black, with its baseline three quarters of the way down."""
    ink = np.zeros((2 * SIZE, (len(letter) + 1) * SIZE), np.uint8)
    start, face = (SIZE // 4, 3 * SIZE // 2), cv2.FontFace("sans")
    cv2.putText(ink, letter, start, (255,), face, SIZE, WEIGHT)
    return ink


@cache
def letter_outline(letter: str) -> np.ndarray:
    """Round (0, 0), and 1 high.

    Each contour starts and ends at the first point, so holes stay holes.
    """
    ink = letter_ink(letter) // 128
    traced, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    contours = [each[:, 0] for each in traced] or [np.zeros((1, 2))]
    points = np.concatenate(
        [np.vstack([contour, contour[:1], contours[0][:1]]) for contour in contours]
    )
    return (points - (points.min(0) + points.max(0)) / 2) / max(np.ptp(points[:, 1]), 1)
