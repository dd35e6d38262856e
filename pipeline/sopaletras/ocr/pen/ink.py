"""Coarse pictures of a marked sheet's ink, by which the sheets of a pile are compared.

Each is kept as a grey JPEG, in which 0 is clean paper.
"""

import cv2
import numpy as np

from sopaletras.ocr.pen.pictures import MAX_INK
from sopaletras.values.pictures import darkness, resized

PAGE_SIDE = 400  # pixels, along the longer side of a page's picture
BROADEST_INK = 0.06  # of that side: anything broader is paper or shade
LETTER_LEVEL = 255 / MAX_INK  # that of a letter's ink, in a grid's picture
QUALITY = 85


def grid_ink(picture: np.ndarray) -> bytes:
    """How far each pixel of a squared-up grid is from the paper's colour."""
    return _encoded((np.abs(picture).max(0) * LETTER_LEVEL).astype(np.uint8))


def page_ink(grey: np.ndarray) -> bytes:
    """The whole page, too small to read: how much ink each pixel holds."""
    small = resized(grey, min(2 * PAGE_SIDE / max(grey.shape), 1))
    ink = darkness(small, round(BROADEST_INK * max(small.shape)) | 1)
    return _encoded(resized(ink, 0.5))


def _encoded(ink: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", ink, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def decoded(ink: bytes) -> np.ndarray:
    return np.asarray(
        cv2.imdecode(np.frombuffer(ink, np.uint8), cv2.IMREAD_GRAYSCALE), np.float32
    )
