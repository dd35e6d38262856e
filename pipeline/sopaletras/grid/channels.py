"""Other greys of a page, for ink that its luminance hides or mixes with the letters."""

from functools import cached_property

import cv2
import numpy as np

from sopaletras.values import Page

# Levels between a pixel's channels, once the light's own colour is taken out.
VIVID = 50
MIN_VIVID_SHARE = 0.002  # of the pixels


class Channels:
    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _planes(self) -> list[np.ndarray]:
        """Red, green and blue, balanced so that the paper is grey; none for a page
        without colour.
        """
        if self._page.colour is None:
            return []
        pixels = self._page.colour()
        sample = pixels[::5, ::5].reshape(-1, 3).astype(np.float32)
        lightness = sample.sum(1)
        white = sample[lightness >= np.percentile(lightness, 90)].mean(0) + 1
        gains = np.minimum(white.max() / white, 2)
        if (np.ptp(sample * gains, axis=1) > VIVID).mean() < MIN_VIVID_SHARE:
            return []
        if pixels.shape[:2] != self._page.grey.shape:
            pixels = cv2.resize(pixels, self._page.grey.shape[::-1])
        return [
            cv2.convertScaleAbs(plane, alpha=float(gain))
            for plane, gain in zip(cv2.split(pixels), gains, strict=True)
        ]

    def get(self, channel: str) -> np.ndarray:
        if channel == "grey" or not self._planes:
            return self._page.grey
        red, green, blue = self._planes
        pick = np.maximum if channel == "brightest" else np.minimum
        return pick(pick(red, green), blue)
