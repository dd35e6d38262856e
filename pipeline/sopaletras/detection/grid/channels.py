"""Other greys of a page, for ink that its luminance hides or mixes with the letters."""

from functools import cached_property

import cv2
import numpy as np

from sopaletras.values import Page

# Levels between a pixel's channels, once the light's own colour is taken out.
VIVID = 50
MIN_VIVID_SHARE = 0.002  # of the pixels
LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32)  # of red, green and blue
SAMPLE_SIDE = 500  # pixels, of the copy that tells the colour of the print
GROUND_WINDOW = 15  # pixels of that copy: print fills less than half of it


class Channels:
    def __init__(self, page: Page) -> None:
        self.page = page

    @cached_property
    def _colour(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Its pixels, and the gains that make its paper grey. None without colour."""
        if self.page.colour is None:
            return None
        pixels = self.page.colour()
        sample = pixels[::5, ::5].reshape(-1, 3).astype(np.float32)
        lightness = sample.sum(1)
        white = sample[lightness >= np.percentile(lightness, 90)].mean(0) + 1
        gains = np.minimum(white.max() / white, 2)
        if (np.ptp(sample * gains, axis=1) > VIVID).mean() < MIN_VIVID_SHARE:
            return None
        if pixels.shape[:2] != self.page.grey.shape:
            pixels = cv2.resize(pixels, self.page.grey.shape[::-1])
        return pixels, gains

    @cached_property
    def _hue(self) -> np.ndarray:
        assert self._colour
        return _with_hue(self._colour[0], self.page.grey)

    def get(self, channel: str) -> np.ndarray:
        """The page's own grey, where it has no colour."""
        if channel == "grey" or self._colour is None:
            return self.page.grey
        if channel == "hue":
            return self._hue
        pixels, gains = self._colour
        red, green, blue = (
            cv2.convertScaleAbs(plane, alpha=float(gain))
            for plane, gain in zip(cv2.split(pixels), gains, strict=True)
        )
        pick = np.maximum if channel == "brightest" else np.minimum
        return pick(pick(red, green), blue)


def _with_hue(pixels: np.ndarray, grey: np.ndarray) -> np.ndarray:
    """The grey, made darker by the colour that most tells the print from its ground."""
    step = max(grey.shape) // SAMPLE_SIDE + 1
    sample = np.ascontiguousarray(pixels[::step, ::step])
    ground = cv2.medianBlur(sample, GROUND_WINDOW)
    marks = (sample.astype(np.float32) - ground).reshape(-1, 3)
    tints = marks - (marks @ LUMINANCE)[:, None]
    axis = np.linalg.eigh(tints.T @ tints)[1][:, -1]
    if ((tints @ axis) ** 3).sum() > 0:
        axis = -axis
    weights = axis + (1 - axis.sum()) * LUMINANCE
    weighted = zip(cv2.split(pixels), weights, strict=True)
    levels = sum(plane * np.float32(weight) for plane, weight in weighted)
    low, high = min(np.min(levels), 0), max(np.max(levels), 255)
    return np.asarray((levels - low) * (255 / (high - low)), np.uint8)
