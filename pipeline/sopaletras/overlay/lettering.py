"""Letters to draw. Those of a mark are outlines, so a PDF needs no font for them."""

from functools import lru_cache

import cv2
import numpy as np

SIZE = 96  # pixels that the letter is traced at
WEIGHT = 600  # of the type, as CSS counts it
START = (SIZE // 4, 3 * SIZE // 2)  # of its baseline
CAPITAL = 0.75 * SIZE  # the height of one


def letter_ink(letter: str) -> np.ndarray:
    """White on black, with its baseline three quarters of the way down."""
    ink = np.zeros((2 * SIZE, (len(letter) + 1) * SIZE), np.uint8)
    cv2.putText(ink, letter, START, (255,), cv2.FontFace("sans"), SIZE, WEIGHT)
    return ink


@lru_cache(1024)
def text_outline(text: str) -> np.ndarray:
    """Its baseline begins at (0, 0), and a capital is 1 high.

    Each contour starts and ends at the first point, so holes stay holes.
    """
    ink = letter_ink(text) // 128
    traced, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    contours = [each[:, 0] for each in traced] or [np.array([START])]
    points = [np.vstack([own, own[:1], contours[0][:1]]) for own in contours]
    return (np.concatenate(points) - START) / CAPITAL


def letter_outline(letter: str) -> np.ndarray:
    """Round (0, 0), and 1 high."""
    points = text_outline(letter)
    middle = (points.min(0) + points.max(0)) / 2
    return (points - middle) / max(np.ptp(points[:, 1]), 1 / CAPITAL)
