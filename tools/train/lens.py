"""From clean ink to what a press, a lens and a sensor make of it."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth import damage
from tools.train.faces import CAP_HEIGHT, Face

ALIASED_SHARE = 0.08  # of the pictures with small letters
HOLLOW_SHARE = 0.04  # of the pictures; twice that of those in bold


def change_weight(ink: np.ndarray, face: Face, rng: Generator) -> np.ndarray:
    draw, style = rng.random(), face.font.style
    if draw < 0.1 and style < "7":
        return cv2.dilate(ink, np.ones((2, 2), np.uint8))
    if 0.1 < draw < 0.24 and style >= "4":  # down to a hairline
        return cv2.addWeighted(
            ink, 0.25, cv2.erode(ink, np.ones((2, 2), np.uint8)), 0.75, 0
        )
    if draw > 1 - HOLLOW_SHARE * (2 if style >= "7" else 1):
        return _hollow(ink, rng)
    return ink


def _hollow(ink: np.ndarray, rng: Generator) -> np.ndarray:
    """Outline letters, which may have a pale filling and a shadow."""
    body = cv2.dilate(ink, np.ones((rng.integers(1, 4),) * 2, np.uint8))
    line = int(rng.integers(2, 5))
    whole = cv2.dilate(body, np.ones((line, line), np.uint8))
    if rng.random() < 0.25:
        whole = np.maximum(whole, np.roll(whole, rng.integers(1, 3), (0, 1)))
    emptiness = min(rng.uniform(0.6, 1.4), 1)
    inside = cv2.erode(body, np.ones((2, 2), np.uint8)) if line == 2 else body
    return cv2.addWeighted(whole, 1, inside, -emptiness, 0)


def photograph(
    page: np.ndarray, rng: Generator, ruinous: float, tiny_share: float = 0.22
) -> tuple[np.ndarray, np.ndarray, float]:
    """The picture, its scale on each axis, and the blur's sigma.

    A `ruinous` share of pictures is hard to read. Of those, `tiny_share` are tiny, and
    the rest badly blurred.
    """
    if rng.random() < 0.15:
        page = damage.show_through(
            page, rng, rng.uniform(0.05, 0.3), rng.uniform(0.5, 2)
        )
    ruin = rng.random() / ruinous
    is_tiny, is_soft = ruin < tiny_share, tiny_share <= ruin < 1
    letter = (
        rng.uniform(4.2, 8)
        if is_tiny
        else np.exp(rng.uniform(np.log(9 if is_soft else 7.5), np.log(26)))
    )
    size = np.maximum(np.array(page.shape[::-1]) * letter / CAP_HEIGHT, 2).astype(int)
    scale = size / page.shape[::-1]
    if ruin >= 1 and letter < 14 and rng.random() < ALIASED_SHARE:
        return _aliased(page, size, rng), scale, 0
    page = cv2.resize(page, size, interpolation=cv2.INTER_AREA)
    # On a tint, through a copier.
    if rng.random() < 0.06 and letter > 14 and not is_soft:
        page = damage.dither(page * rng.uniform(0.65, 0.95), rng)
        page = damage.blur(page, rng.uniform(0, 0.9))
    page, spread = _blur(page, letter, is_soft, rng)
    contrast = rng.uniform(0.25, 1)
    page = (page * contrast + 255 * (1 - contrast)) * rng.uniform(0.5, 1)
    if rng.random() < 0.15:
        page = damage.shadow(
            page,
            rng,
            rng.uniform(0.2, 0.6) * (0.3 if is_soft else 1),
            letter * rng.uniform(0.1, 4),
        )
    if rng.random() < 0.05:
        page = damage.glare(
            page, rng, rng.uniform(0.3, 0.75), letter * rng.uniform(1, 4)
        )
    if rng.random() < 0.06 and ruin >= 1:
        page = damage.moire(
            page, rng, contrast * rng.uniform(0.1, 0.3), rng.uniform(2.2, 9)
        )
    if rng.random() < 0.2:  # a phone's sharpening
        page = page + rng.uniform(0.5, 1.5) * (
            page - damage.blur(page, rng.uniform(0.8, 2.5))
        )
    if rng.random() < 0.5:
        page = damage.noise(
            page,
            rng,
            contrast * letter * (0.6 if ruin < 1 else 1.5) * rng.random() ** 2.5,
        )
    if rng.random() < (0.8 if is_soft else 0.25):
        page = damage.mottle(
            page,
            rng,
            rng.uniform(0.02, 0.17 if is_soft else 0.1),
            letter * rng.uniform(0.05, 0.16),
        )
    if rng.random() < 0.4:
        page = damage.jpeg(
            page, int(rng.integers(25 if letter > 12 and not is_soft else 65, 95))
        )
    if is_tiny and rng.random() < 0.5:  # a small picture, shown large
        method = (cv2.INTER_NEAREST, cv2.INTER_LINEAR, cv2.INTER_CUBIC)[rng.integers(3)]
        page, scale, spread = (
            cv2.resize(page, size * 3, interpolation=method),
            scale * 3,
            3 * spread + 1,
        )
    return damage.to_bytes(page), scale, spread


def _aliased(page: np.ndarray, size: np.ndarray, rng: Generator) -> np.ndarray:
    """A screenshot that was shrunk by dropping rows and columns, and whole strokes with
    them.
    """
    screen = cv2.resize(
        page, (size * rng.uniform(1.1, 1.7)).astype(int), interpolation=cv2.INTER_AREA
    )
    # Hinting makes strokes crisp.
    screen = 255 * np.clip((screen / 255 - 0.5) * rng.uniform(1, 2) + 0.5, 0, 1)
    return damage.to_bytes(
        cv2.resize(screen, size, interpolation=cv2.INTER_NEAREST_EXACT)
    )


def _blur(
    page: np.ndarray, letter: float, is_soft: bool, rng: Generator
) -> tuple[np.ndarray, float]:
    draw = rng.random()
    sigma = letter * (rng.uniform(0.07, 0.19) if is_soft else rng.uniform(0.01, 0.08))
    if draw < 0.14:
        return damage.shake(damage.blur(page, 0.4 * sigma), rng, 3 * sigma), sigma
    if is_soft and draw < 0.6:
        return damage.defocus(damage.blur(page, 0.5 * sigma), 1.7 * sigma), sigma
    if is_soft or draw < 0.55:
        return damage.blur(page, sigma), sigma
    if draw < 0.64 and letter > 13:  # a one-bit scan
        return np.float32(255) * (
            damage.noise(page, rng, rng.uniform(0, 25)) > rng.uniform(150, 210)
        ), 0
    return page, 0
