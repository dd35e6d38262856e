"""A small copy of a picture, on which the light on its paper can be measured."""

from functools import cached_property

import cv2
import numpy as np

LONG_SIDE = 640  # pixels, at most
PRINT_WIDTH = 7  # pixels of the sketch: anything narrower is print, and not shade
INK = 0.35  # the share of its paper's light that print takes
LEAST_PRINT = 0.003  # of the picture
DARKEST_PRINT = 99.9  # the percentile of the pixels
COARSE_SIDE = 24  # pixels of a copy in which no blur makes a difference
COARSE_MARGIN = 3  # of those pixels: a scan's edges may be dark
INKED = 0.055  # of the light: print takes more, and print on the back takes less


class Sketch:
    """Its methods take points in pixels of the picture, and give 0 beyond its edges."""

    def __init__(self, grey: np.ndarray) -> None:
        # Pixels of the picture, for one here.
        self.step = -(-max(grey.shape) // LONG_SIDE)
        self.shape = grey.shape
        self.size = np.array(grey.shape[::-1])  # width and height
        self._grey = grey

    @cached_property
    def _paper(self) -> np.ndarray:
        small = np.ascontiguousarray(self._grey[:: self.step, :: self.step])
        window = np.ones((PRINT_WIDTH, PRINT_WIDTH), np.uint8)
        return cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, window), (3, 3))

    @property
    def contrast(self) -> float:
        """Of the darkest print, as a share of its paper's light."""
        return round(float(np.percentile(self._ink, DARKEST_PRINT)), 3)

    @property
    def is_inked(self) -> bool:
        """By how much light the print takes from afar, which blur does not lessen."""
        small = self._grey[:: self.step, :: self.step].astype(np.float32)
        coarse = cv2.resize(small, (COARSE_SIDE,) * 2, interpolation=cv2.INTER_AREA)
        inner = slice(COARSE_MARGIN, -COARSE_MARGIN)
        dark, light = np.percentile(coarse[inner, inner], (10, 90))
        return bool(dark < (1 - INKED) * light)

    @cached_property
    def _ink(self) -> np.ndarray:
        return 1 - (self._grey[:: self.step, :: self.step] + 1.0) / (self._paper + 1.0)

    def shows_print(self, corners: np.ndarray, least_light: float) -> bool:
        """Whether this convex part has ink on paper of that grey level or lighter."""
        inside = np.zeros(self._paper.shape, np.uint8)
        cv2.fillConvexPoly(inside, (corners / self.step).astype(np.int32), 1)
        is_ink = (self._ink > INK) & (self._paper > least_light)
        return bool(np.count_nonzero(is_ink & (inside > 0)) > LEAST_PRINT * inside.size)

    def paper_at(self, points: np.ndarray) -> np.ndarray:
        """The grey levels there, with the print closed out."""
        return _sampled(self._paper, points / self.step)

    def levels_at(self, points: np.ndarray) -> np.ndarray:
        """The picture's own grey levels there."""
        return _sampled(self._grey, points)


def _sampled(picture: np.ndarray, points: np.ndarray) -> np.ndarray:
    places = np.atleast_2d(points).astype(np.float32)
    places = places[None] if places.ndim == 2 else places
    levels = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_NEAREST)
    return levels.reshape(points.shape[:-1]).astype(np.float32)
