"""Photograph a sheet, keeping the true place of every cell."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth import damage
from tools.synth.page import Sheet

DISTANCE = 1.6  # of the camera, in the sheet's longer sides
TABLE = (150, 105, 70)


@dataclass(frozen=True)
class Shot:
    """Lengths are in letter heights, angles in degrees, and strengths run
    from 0 to 1.
    """

    letter: float = 24  # pixels, in the photo
    turn: float = 0
    tilt: float = 0
    curl: float = 0
    gutter: float = 0
    slip: float = 1  # what a feeder's slip does to the height of a band of the sheet
    blur: float = 0.02
    defocus: float = 0  # the radius of the lens's disc
    mottle: float = 0
    shake: float = 0
    shadow: float = 0
    glare: float = 0
    show_through: float = 0
    pattern: float = 0
    screen: float = 0
    noise: float = 3  # grey levels
    quality: int = 88
    mirror: bool = False
    # Of the photo; by default, a little larger than the sheet.
    size: tuple[int, int] | None = None


def photograph(sheet: Sheet, sheet_letter: float, shot: Shot, rng: Generator) -> Sheet:
    pixels = sheet.pixels.astype(np.float32)
    if shot.show_through:
        pixels = damage.show_through(
            pixels, rng, shot.show_through, 0.06 * sheet_letter
        )
    if shot.pattern:
        blotches = damage.clouds(pixels.shape, rng, 0.9 * sheet_letter) > 0.6
        pixels *= 1 - shot.pattern * blotches[..., None] * np.float32((0.6, 1, 1.2))
    pixels, centres = _bend(pixels, sheet.centres, shot)
    if shot.slip != 1:
        pixels, centres = _slipped(pixels, centres, shot.slip, rng)
    pixels, centres = _project(pixels, centres, shot.letter / sheet_letter, shot, rng)
    pixels = damage.shadow(pixels * 0.92, rng, 0.15, max(pixels.shape))
    if shot.shadow:
        pixels = damage.shadow(pixels, rng, shot.shadow, 0.3 * shot.letter)
    if shot.glare:
        pixels = damage.glare(pixels, rng, shot.glare, 5 * shot.letter)
    if shot.screen:
        pixels = damage.moire(
            damage.moire(pixels, rng, shot.screen, 3.1),
            rng,
            shot.screen / 2,
            0.8 * shot.letter,
        )
    if shot.defocus:
        pixels = damage.defocus(pixels, shot.defocus * shot.letter)
    if shot.mottle:
        pixels = damage.mottle(pixels, rng, shot.mottle, 0.12 * shot.letter)
    if shot.shake:
        pixels = damage.shake(pixels, rng, shot.shake * shot.letter)
    pixels = damage.jpeg(
        damage.noise(damage.blur(pixels, shot.blur * shot.letter), rng, shot.noise),
        shot.quality,
    )
    if shot.mirror:
        pixels, centres = pixels[:, ::-1], centres * (-1, 1) + (pixels.shape[1], 0)
    return Sheet(damage.to_bytes(pixels), centres)


def _bend(
    pixels: np.ndarray, centres: np.ndarray, shot: Shot
) -> tuple[np.ndarray, np.ndarray]:
    """Curl bows the rows. A gutter squeezes, bows and darkens the left side."""
    if not (shot.curl or shot.gutter):
        return pixels, centres
    height, width = pixels.shape[:2]
    x = np.arange(width, dtype=np.float32)
    dip = shot.gutter * np.exp(-x / (0.16 * width))
    moved = np.cumsum(1 - 0.75 * dip)
    squeeze, bow = (
        1 - 0.14 * dip - 0.1 * shot.curl * (x / width - 0.4) ** 2,
        0.05 * shot.curl * height * np.sin(np.pi * x / width),
    )
    source_x = np.interp(np.arange(int(moved[-1])), moved, x)
    at = source_x.astype(int)
    source_y = (
        np.arange(height)[:, None] - height / 2 - bow[at] + bow.max() / 2
    ) / squeeze[at] + height / 2
    maps = (
        np.broadcast_to(source_x, source_y.shape).astype(np.float32),
        source_y.astype(np.float32),
    )
    bent = cv2.remap(
        pixels * (1 - 0.5 * dip)[:, None], *maps, cv2.INTER_LINEAR, borderValue=TABLE
    )
    at = centres[..., 0].astype(int)
    y = (
        (centres[..., 1] - height / 2) * squeeze[at]
        + height / 2
        + bow[at]
        - bow.max() / 2
    )
    return bent, np.stack([moved[at], y], -1)


def _slipped(
    pixels: np.ndarray, centres: np.ndarray, slip: float, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The paper moves too fast, or too slowly, for a part of the scan."""
    height = len(pixels)
    top, depth = height * rng.uniform((0.25, 0.1), (0.6, 0.3))
    on_paper = np.array([0, top, top + depth, height])
    scanned = on_paper + np.array([0, 0, 1, 1]) * depth * (slip - 1)
    rows = np.interp(np.arange(int(scanned[-1])), scanned, on_paper)
    maps = np.meshgrid(np.arange(pixels.shape[1]), rows)
    slipped = cv2.remap(pixels, *np.float32(maps), cv2.INTER_LINEAR)
    y = np.interp(centres[..., 1], on_paper, scanned)
    return slipped, np.stack([centres[..., 0], y], -1)


def _project(
    pixels: np.ndarray, centres: np.ndarray, scale: float, shot: Shot, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    height, width = pixels.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    heading = rng.uniform(0, 2 * np.pi)
    tilt = cv2.Rodrigues(
        np.radians(shot.tilt) * np.array([np.cos(heading), np.sin(heading), 0])
    )[0]
    turn = cv2.Rodrigues(np.array([0, 0, np.radians(shot.turn)], float))[0]
    space = (
        np.column_stack([corners - (width / 2, height / 2), np.zeros(4)])
        @ (turn @ tilt).T
    )
    seen = scale * space[:, :2] / (1 + space[:, 2:] / (DISTANCE * max(width, height)))
    size = (
        np.array(shot.size) if shot.size else (1.1 * np.ptp(seen, axis=0)).astype(int)
    )
    matrix = cv2.getPerspectiveTransform(
        corners, (seen - (seen.min(0) + seen.max(0)) / 2 + size / 2).astype(np.float32)
    )
    pixels = damage.blur(pixels, 0.4 / scale if scale < 0.9 else 0)
    grain = cv2.resize(
        rng.random((size[1] // 5 + 1, size[0] // 90 + 2), np.float32), size.tolist()
    )
    table = (0.8 + 0.3 * grain)[..., None] * np.float32(TABLE)
    photo = cv2.warpPerspective(
        pixels, matrix, size.tolist(), table, borderMode=cv2.BORDER_TRANSPARENT
    )
    return photo, cv2.perspectiveTransform(centres.reshape(-1, 1, 2), matrix).reshape(
        centres.shape
    )
