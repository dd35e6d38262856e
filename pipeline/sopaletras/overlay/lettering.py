"""A letter as an outline, so that pictures and PDFs draw the same one, and a PDF needs
no font.
"""

from functools import cache

import cv2
import numpy as np

SIZE = 96  # pixels that the letter is traced at


@cache
def letter_outline(letter: str) -> np.ndarray:
    """Round (0, 0), and 1 high.

    Each contour starts and ends at the first point, so holes stay holes.
    """
    ink = np.zeros((2 * SIZE, (len(letter) + 1) * SIZE), np.uint8)
    cv2.putText(
        ink, letter, (SIZE // 4, 3 * SIZE // 2), (255,), cv2.FontFace("sans"), SIZE, 600
    )
    contours = [
        each[:, 0]
        for each in cv2.findContours(
            ink // 128, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )[0]
    ] or [np.zeros((1, 2))]
    points = np.concatenate(
        [np.vstack([contour, contour[:1], contours[0][:1]]) for contour in contours]
    )
    return (points - (points.min(0) + points.max(0)) / 2) / max(np.ptp(points[:, 1]), 1)
