"""A picture that a browser has decoded, where there is no Pillow."""

import cv2
import numpy as np

from sopaletras.inputs.source import Source
from sopaletras.values import Page


def page_count(source: Source) -> int:
    return 1


def load_page(source: Source, number: int, *, in_colour: bool = False) -> Page:
    assert source.decoded
    pixels, width, height = source.decoded
    return Page(number, cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), width, height)


def colour_pixels(source: Source, number: int) -> np.ndarray:
    assert source.decoded
    return source.decoded.pixels
