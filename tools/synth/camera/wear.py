"""What handling and scanning leave on a sheet, none of which is a pupil's mark.

Pictures are float32 in 0..255, in RGB. A line is a point, in pixels, and an angle.
"""

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth.camera import damage


def _distances(picture: np.ndarray, point: np.ndarray, angle: float) -> np.ndarray:
    """Height x width x 1: how far each pixel lies from a line, with the sign of its
    side.
    """
    y, x = np.indices(picture.shape[:2], np.float32)
    return np.float32((x - point[0]) * np.sin(angle) - (y - point[1]) * np.cos(angle))[
        ..., None
    ]


def streak(
    picture: np.ndarray, rng: Generator, point: np.ndarray, angle: float
) -> np.ndarray:
    """The line that dirt on a feeder's glass draws along the whole scan.

    Dirt under one colour's sensor draws a coloured one.
    """
    width = rng.uniform(0.5, rng.choice((1.8, 3.5)))  # pixels
    profile = np.exp(-((_distances(picture, point, angle) / width) ** 2))
    hue = np.float32(rng.uniform(0.2, 1, 3)) if rng.random() < 0.3 else 1
    return picture * (1 - rng.uniform(0.25, 1) * hue * profile)


def crease(
    picture: np.ndarray, rng: Generator, point: np.ndarray, angle: float, cell: float
) -> np.ndarray:
    """A fold that was opened again: a dark line, with shade on one side and light on
    the other.
    """
    across = _distances(picture, point, angle)
    line = rng.uniform(0.1, 0.5) * np.exp(-((across / rng.uniform(0.6, 2.2)) ** 2))
    slope = rng.uniform(0, 0.2) * np.exp(-np.abs(across) / (cell * rng.uniform(0.2, 3)))
    return picture * (1 - line) * (1 - slope * np.where(across > 0, 1, -0.3))


def shadow_bar(
    picture: np.ndarray, rng: Generator, point: np.ndarray, angle: float, cell: float
) -> np.ndarray:
    """The sharp, bluish shadow of a pencil or a window's frame, or the sunlight between
    two shadows.
    """
    beyond = np.abs(_distances(picture, point, angle)) - cell * rng.uniform(0.2, 1.5)
    shade = np.clip(0.5 - beyond / rng.uniform(1, 8), 0, 1)
    depth = rng.uniform(0.15, 0.6) * np.float32([1, 1, rng.uniform(0.6, 1)])
    return picture * (1 - depth * (shade if rng.random() < 0.7 else 1 - shade))


def thumb(
    picture: np.ndarray, rng: Generator, tip: np.ndarray, angle: float, width: float
) -> np.ndarray:
    """It holds the sheet, and points along `angle` to its tip."""
    middle = tip - 2 * width * np.array([np.cos(angle), np.sin(angle)])
    outline = (middle.tolist(), (4 * width, width), np.degrees(angle))
    skin = np.array([235, 175, 145]) * rng.uniform(0.35, 1)
    return cv2.ellipse(picture.copy(), outline, skin.tolist(), -1, cv2.LINE_AA)


def crumpled(picture: np.ndarray, rng: Generator, cell: float) -> np.ndarray:
    """Paper that was screwed up and smoothed out: facets, each in a light
    of its own.
    """
    light = np.zeros(picture.shape[:2], np.float32)
    for _ in range(40):
        corners = rng.uniform(0, picture.shape[1::-1]) + rng.normal(
            0, 1.5 * cell, (3, 2)
        )
        cv2.fillPoly(light, [corners.astype(np.int32)], rng.random())
    return picture * (
        1 - rng.uniform(0.05, 0.22) * damage.blur(light, rng.uniform(0.5, 3))[..., None]
    )


def blot(
    picture: np.ndarray, rng: Generator, point: np.ndarray, letter: float, tone: float
) -> np.ndarray:
    """It hides one letter under a grey of this `tone`."""
    outline = (
        point.tolist(),
        (letter * rng.uniform(1.4, 1.7, 2)).tolist(),
        rng.uniform(0, 180),
    )
    return cv2.ellipse(picture.copy(), outline, (float(tone),) * 3, -1, cv2.LINE_AA)
