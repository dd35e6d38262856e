"""The one camera: it photographs or scans a sheet, and keeps its places true."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth.camera import damage

DISTANCE = 1.6  # of the camera, in the sheet's longer sides
TABLE = (150, 105, 70)
LOSSLESS = 100  # as a JPEG's quality
WHOLE_SCALE = 0.9  # below it, a sheet is shrunk before it is turned


@dataclass(frozen=True)
class Sheet:
    pixels: np.ndarray  # RGB, or grey
    centres: np.ndarray  # any x 2: of the cells, or whatever places matter


@dataclass(frozen=True)
class Shot:
    """Lengths are in letter heights, angles in degrees, and strengths from 0 to 1."""

    letter: float = 24  # pixels, in the photo
    # Of the photo. By default it holds the sheet, and this share more.
    size: tuple[int, int] | None = None
    margin: float = 0.1
    aim: tuple[float, float] | None = None  # in shares of the sheet: the photo's middle
    ground: tuple[float, float, float] = TABLE
    turn: float = 0
    tilt: float = 0
    curl: float = 0
    gutter: float = 0
    slip: float = 1  # what a feeder's slip does to the height of a band of the sheet
    stretch: float = 1  # of the width, so that each font stands for narrower ones
    wobble: float = 0  # of the print, as if by hand
    mirror: bool = False

    contrast: float = 1
    light: float = 0.92
    falloff: float = 0.15  # of the light, from one side to the other
    shadow: float = 0
    glare: float = 0
    show_through: float = 0
    pattern: float = 0
    screen: float = 0

    blur: float = 0.02
    defocus: float = 0  # the radius of the lens's disc
    shake: float = 0
    mottle: float = 0
    sharpen: float = 0
    noise: float = 3  # grey levels
    is_grey: bool = False
    copier: str = ""  # one bit a pixel: "dither" or "threshold"
    resized: float = 1  # afterwards, by dropping or repeating pixels, or smoothly
    quality: int = 88


def photograph(sheet: Sheet, sheet_letter: float, shot: Shot, rng: Generator) -> Sheet:
    scale = shot.letter / sheet_letter
    if scale < WHOLE_SCALE or shot.stretch != 1:
        first = min(scale, 1)
        sheet = _resized(sheet, first * shot.stretch, first, cv2.INTER_AREA)
        sheet_letter, scale = first * sheet_letter, scale / first
    pixels = _printed(sheet.pixels.astype(np.float32), sheet_letter, shot, rng)
    pixels, centres = _bend(pixels, sheet.centres, shot)
    if shot.slip != 1:
        pixels, centres = _slipped(pixels, centres, shot.slip, rng)
    if shot.size or shot.margin or shot.turn or shot.tilt or scale != 1:
        pixels, centres = _project(pixels, centres, scale, shot, rng)
    photo = Sheet(_sensed(_lit(pixels, shot, rng), shot, rng), centres)
    if shot.resized != 1:
        is_smooth = shot.resized > 1 and rng.random() < 0.7
        method = cv2.INTER_CUBIC if is_smooth else cv2.INTER_NEAREST_EXACT
        photo = _resized(photo, shot.resized, shot.resized, method)
    pixels, centres = photo.pixels, photo.centres
    if shot.quality < LOSSLESS:
        pixels = damage.jpeg(pixels, shot.quality)
    if shot.mirror:
        pixels, centres = pixels[:, ::-1], centres * (-1, 1) + (pixels.shape[1], 0)
    return Sheet(damage.to_bytes(pixels), centres)


def window(sheet: Sheet, low: np.ndarray, high: np.ndarray) -> Sheet:
    """The part between two corners, as far as the sheet goes."""
    size = np.array(sheet.pixels.shape[1::-1])
    left, top = low = np.clip(low, 0, size - 2).astype(int)
    right, bottom = np.clip(high, low + 2, size).astype(int)
    return Sheet(sheet.pixels[top:bottom, left:right], sheet.centres - low)


def _resized(sheet: Sheet, across: float, down: float, method: int) -> Sheet:
    old = np.array(sheet.pixels.shape[1::-1])
    size = np.maximum(old * (across, down), 2).round().astype(int)
    pixels = cv2.resize(sheet.pixels, size.tolist(), interpolation=method)
    return Sheet(pixels, sheet.centres * size / old)


def _printed(
    pixels: np.ndarray, letter: float, shot: Shot, rng: Generator
) -> np.ndarray:
    if shot.wobble:
        pixels = damage.wobble(pixels, rng, shot.wobble * letter, letter / 2.5)
    if shot.show_through:
        pixels = damage.show_through(pixels, rng, shot.show_through, 0.06 * letter)
    if shot.pattern:
        pixels = damage.pattern(pixels, rng, shot.pattern, 0.9 * letter)
    return pixels if shot.contrast == 1 else 255 - shot.contrast * (255 - pixels)


def _lit(pixels: np.ndarray, shot: Shot, rng: Generator) -> np.ndarray:
    pixels = pixels * shot.light
    if shot.falloff:
        pixels = damage.shadow(pixels, rng, shot.falloff, max(pixels.shape))
    if shot.shadow:
        pixels = damage.shadow(pixels, rng, shot.shadow, 0.3 * shot.letter)
    if shot.glare:
        pixels = damage.glare(pixels, rng, shot.glare, 5 * shot.letter)
    if shot.screen:
        pixels = damage.moire(pixels, rng, shot.screen, 3.1)
        pixels = damage.moire(pixels, rng, shot.screen / 2, 0.8 * shot.letter)
    return pixels


def _sensed(pixels: np.ndarray, shot: Shot, rng: Generator) -> np.ndarray:
    if pixels.ndim == 3 and (shot.is_grey or shot.copier):
        pixels = cv2.cvtColor(np.float32(pixels), cv2.COLOR_RGB2GRAY)
    if shot.defocus:
        pixels = damage.defocus(pixels, shot.defocus * shot.letter)
    if shot.shake:
        pixels = damage.shake(pixels, rng, shot.shake * shot.letter)
    pixels = damage.blur(pixels, shot.blur * shot.letter)
    if shot.mottle:
        pixels = damage.mottle(
            pixels, rng, shot.mottle, shot.letter * rng.uniform(0.07, 0.16)
        )
    if shot.sharpen:
        pixels = pixels + shot.sharpen * (
            pixels - damage.blur(pixels, rng.uniform(0.8, 2.5))
        )
    if shot.noise:
        pixels = damage.noise(pixels, rng, shot.noise)
    if shot.copier == "threshold":
        return np.float32(255) * (pixels > np.mean(np.percentile(pixels, (1, 80, 80))))
    return damage.dither(pixels, rng) if shot.copier else pixels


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
    shaded = pixels * damage.like(1 - 0.5 * dip[None], pixels)
    bent = cv2.remap(shaded, *maps, cv2.INTER_LINEAR, borderValue=shot.ground)
    at = centres[..., 0].astype(int).clip(0, width - 1)
    y = (
        (centres[..., 1] - height / 2) * squeeze[at]
        + height / 2
        + bow[at]
        - bow.max() / 2
    )
    return bent, np.stack([np.interp(centres[..., 0], x, moved - moved[0]), y], -1)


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
    size = np.array(shot.size or (1 + shot.margin) * np.ptp(seen, axis=0)).astype(int)
    middle = (seen.min(0) + seen.max(0)) / 2
    if shot.aim:
        middle = seen[0] + np.array(shot.aim) @ (seen[[1, 3]] - seen[0])
    matrix = cv2.getPerspectiveTransform(corners, np.float32(seen - middle + size / 2))
    grain = cv2.resize(
        rng.random((size[1] // 5 + 1, size[0] // 90 + 2), np.float32), size.tolist()
    )
    ground = np.float32(shot.ground if pixels.ndim == 3 else shot.ground[1])
    table = damage.like(0.8 + 0.3 * grain, pixels) * ground
    photo = cv2.warpPerspective(
        pixels, matrix, size.tolist(), table, borderMode=cv2.BORDER_TRANSPARENT
    )
    return photo, cv2.perspectiveTransform(centres.reshape(-1, 1, 2), matrix).reshape(
        centres.shape
    )
