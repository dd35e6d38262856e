"""What print, light and lenses do to a picture.

Pictures are float32 in 0..255, grey or RGB.
"""

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image


def like(field: np.ndarray, picture: np.ndarray) -> np.ndarray:
    return field[..., None] if picture.ndim == 3 else field


def to_bytes(picture: np.ndarray) -> np.ndarray:
    return np.clip(picture, 0, 255).astype(np.uint8)


def clouds(shape: tuple[int, ...], rng: Generator, size: float) -> np.ndarray:
    """Smooth noise in about 0..1, with features `size` pixels wide."""
    coarse = rng.random(
        (int(shape[0] / size) + 2, int(shape[1] / size) + 2), np.float32
    )
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def blur(picture: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.2 else picture


def defocus(picture: np.ndarray, radius: float) -> np.ndarray:
    """A lens that is out of focus spreads each point over a disc."""
    ticks = np.arange(-int(radius) - 1, int(radius) + 2)
    disc = np.clip(radius + 0.5 - np.hypot(ticks, ticks[:, None]), 0, 1).astype(
        np.float32
    )
    return cv2.filter2D(picture, -1, disc / disc.sum())


def shake(picture: np.ndarray, rng: Generator, length: float) -> np.ndarray:
    reach = int(length / 2) + 1
    angle = rng.uniform(0, np.pi)
    x, y = round(np.cos(angle) * length / 2), round(np.sin(angle) * length / 2)
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    cv2.line(kernel, (reach - x, reach - y), (reach + x, reach + y), 1)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def shadow(
    picture: np.ndarray, rng: Generator, depth: float, softness: float
) -> np.ndarray:
    """Darken one side of a random line by `depth`, over an edge `softness`
    pixels wide.
    """
    height, width = picture.shape[:2]
    angle = rng.uniform(0, 2 * np.pi)
    x = (np.arange(width) - width * rng.uniform(0.3, 0.7)) * np.cos(angle)
    y = (np.arange(height) - height * rng.uniform(0.3, 0.7)) * np.sin(angle)
    side = np.clip(
        (x.astype(np.float32) + y.astype(np.float32)[:, None]) / softness + 0.5, 0, 1
    )
    return picture * like(1 - depth * side, picture)


def glare(
    picture: np.ndarray, rng: Generator, strength: float, radius: float
) -> np.ndarray:
    height, width = picture.shape[:2]
    x, y = (
        np.exp(-(((np.arange(n) - n * rng.uniform(0.3, 0.7)) / radius) ** 2))
        for n in (width, height)
    )
    return picture + (255 - picture) * like(
        strength * np.outer(y, x).astype(np.float32), picture
    )


def noise(picture: np.ndarray, rng: Generator, sigma: float) -> np.ndarray:
    return picture + like(
        sigma * rng.standard_normal(picture.shape[:2], np.float32), picture
    )


def mottle(
    picture: np.ndarray, rng: Generator, depth: float, sigma: float
) -> np.ndarray:
    """What a phone's denoising leaves in dim light: blotches as wide as a stroke,
    stronger on the ink.

    `depth` is their spread, as a share of the picture's contrast.
    """
    paper, ink = np.percentile(picture[::2, ::2], (80, 2))
    blotches = blur(rng.standard_normal(picture.shape[:2], np.float32), sigma)
    weight = 1 + rng.uniform(0, 1) * np.clip(
        (paper - picture) / max(paper - ink, 1), 0, 1
    )
    return (
        picture
        + depth * (paper - ink) * weight * like(blotches / blotches.std(), picture)
    ).astype(np.float32)


def moire(
    picture: np.ndarray, rng: Generator, depth: float, period: float
) -> np.ndarray:
    """The stripes of a photographed screen."""
    angle = rng.uniform(0, np.pi)
    x = np.arange(picture.shape[1], dtype=np.float32) * np.float32(np.cos(angle))
    y = np.arange(picture.shape[0], dtype=np.float32) * np.float32(np.sin(angle))
    return picture * like(
        1 - depth * (0.5 + 0.5 * np.sin((x + y[:, None]) * (2 * np.pi / period))),
        picture,
    )


def dither(grey: np.ndarray, rng: Generator) -> np.ndarray:
    """One bit a pixel, as a copier makes it: tints become scattered dots, or a screen
    of them.
    """
    if rng.random() < 0.5:
        return np.asarray(
            Image.fromarray(to_bytes(grey)).convert("1").convert("L"), np.float32
        )
    period = rng.uniform(3, 6)
    y, x = np.indices(grey.shape, np.float32) * np.float32(
        2 * np.pi / period / np.sqrt(2)
    )
    screen = 128 + 58 * (np.cos(x + y) + np.cos(x - y))
    return np.float32(255) * (noise(grey, rng, 8) > screen)


def show_through(
    picture: np.ndarray, rng: Generator, depth: float, sigma: float
) -> np.ndarray:
    back = np.roll(picture[:, ::-1], rng.integers(5, 40, 2), (0, 1))
    return picture * (1 - depth * (1 - blur(back, sigma) / 255))


def jpeg(picture: np.ndarray, quality: int) -> np.ndarray:
    _, data = cv2.imencode(
        ".jpg", to_bytes(picture), [cv2.IMWRITE_JPEG_QUALITY, int(quality)]
    )
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED), np.float32)


def pattern(
    picture: np.ndarray, rng: Generator, depth: float, size: float
) -> np.ndarray:
    """Coloured blotches behind the print."""
    hue = np.float32((0.6, 1, 1.2) if picture.ndim == 3 else 1)
    return picture * (
        1 - depth * hue * like(clouds(picture.shape, rng, size) > 0.6, picture)
    )


def wobble(
    picture: np.ndarray, rng: Generator, reach: float, size: float
) -> np.ndarray:
    """Each point drifts by about `reach` pixels, with those within `size` of it."""
    y, x = np.indices(picture.shape[:2], np.float32)
    x, y = (
        own + 3.5 * reach * (clouds(picture.shape, rng, size) - 0.5) for own in (x, y)
    )
    return cv2.remap(
        picture,
        np.float32(x),
        np.float32(y),
        cv2.INTER_LINEAR,
        None,
        cv2.BORDER_REPLICATE,
    )
