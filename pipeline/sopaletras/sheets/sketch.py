"""A small copy of a picture, on which the light on its paper can be measured."""

from functools import cached_property

import cv2
import numpy as np

LONG_SIDE = 640  # pixels, at most
PRINT_WIDTH = 7  # pixels of the sketch: anything narrower is print, and not shade
DARKEST_PRINT = 99.9  # the percentile of the pixels


class Sketch:
    """Its methods take points in pixels of the picture, and give 0 beyond its edges."""

    def __init__(self, grey: np.ndarray) -> None:
        self.step = -(-max(grey.shape) // LONG_SIDE)  # pixels of the picture, for one here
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
        small = self._grey[:: self.step, :: self.step]
        return round(float(np.percentile(1 - (small + 1.0) / (self._paper + 1.0), DARKEST_PRINT)), 3)

    def paper_at(self, points: np.ndarray) -> np.ndarray:
        """The grey levels there, with the print closed out."""
        return _sampled(self._paper, points / self.step)

    def levels_at(self, points: np.ndarray) -> np.ndarray:
        """The picture's own grey levels there."""
        return _sampled(self._grey, points)


def _sampled(picture: np.ndarray, points: np.ndarray) -> np.ndarray:
    places = np.atleast_2d(points).astype(np.float32)
    places = places if places.ndim == 3 else places[None]
    levels = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_NEAREST)
    return levels.reshape(points.shape[:-1]).astype(np.float32)
