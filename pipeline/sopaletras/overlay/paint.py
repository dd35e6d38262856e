"""Paint marks on an array of pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.overlay.colours import WHITE, Colour, deep, pale
from sopaletras.overlay.marks import BLACK, DASH, Mark

SUBPIXEL_BITS = 4
DARK_GROUND = 90  # grey level, under which a black line would not show
MIN_CONTRAST = 90  # grey levels: fainter print is not made fully black
SAMPLES = 4000  # pixels under a mark, that tell its paper and its ink
SMOOTH_HEIGHT = 240  # pixels that a letter is filled at, before it is made smaller

Area = tuple[slice, slice]


def painted(pixels: np.ndarray, marks: Sequence[Mark]) -> np.ndarray:
    """The same pixels or, where there is a legend, a longer copy of them."""
    feet = [round(mark.outline[:, 1].max()) for mark in marks if mark.is_print]
    if more := max(feet, default=len(pixels)) - len(pixels):
        pixels = np.pad(pixels, ((0, more), (0, 0), (0, 0)), constant_values=255)
    paint(pixels, marks)
    return pixels


def paint(
    pixels: np.ndarray,
    marks: Sequence[Mark],
    scale: float = 1,
    corner: np.ndarray | int = 0,
) -> None:
    """`scale` is pixels to a unit. `corner` is where these lie among the page's."""
    for mark in (own for own in marks if own.is_print):
        _fill(pixels, [own * scale - corner for own in mark.contours], mark.colour)
    lines = [(own, own.outline * scale - 0.5 - corner) for own in marks]
    lines = [(mark, outline) for mark, outline in lines if not mark.is_print]
    tinted = [(own.colour, outline) for own, outline in lines if own.filled]
    unmarked = pixels.copy() if tinted else pixels
    # The shortest last, so that none is hidden.
    for colour, outline in sorted(
        tinted, key=lambda own: -np.ptp(own[1], axis=0).max()
    ):
        _tint(pixels, unmarked, outline, colour)
    on_dark = _is_dark(unmarked, [outline for _, outline in lines])
    for mark, outline in lines:
        if mark.solid:
            _fill(pixels, [own * scale - corner for own in mark.contours], mark.colour)
            continue
        width = max(round(mark.line_width * scale), 1)
        colour = WHITE if on_dark and mark.colour == BLACK else mark.colour
        colour = deep(colour) if mark.filled and not on_dark else colour
        pieces = _dashes(outline, DASH * width) if mark.dashed else [outline]
        style = (colour, width, cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.polylines(pixels, list(map(_fixed, pieces)), not mark.dashed, *style)


def _is_dark(pixels: np.ndarray, outlines: list[np.ndarray]) -> bool:
    points = np.concatenate([np.zeros((1, 2)), *outlines])
    x, y = points.clip(0, np.subtract(pixels.shape[1::-1], 1)).astype(int).T
    return bool(np.median(pixels[y, x] @ (0.3, 0.59, 0.11)) < DARK_GROUND)


def _fixed(points: np.ndarray) -> np.ndarray:
    return np.round(points * 2**SUBPIXEL_BITS).astype(np.int32)


def _area_of(points: np.ndarray) -> tuple[Area, np.ndarray]:
    """The pixels round these points, and their corner."""
    left, top = corner = np.maximum(points.min(0), 0).astype(int)
    right, bottom = np.maximum(points.max(0) + 2, 0).astype(int)
    return np.s_[top:bottom, left:right], corner


def _fill(pixels: np.ndarray, contours: list[np.ndarray], colour: Colour) -> None:
    area, corner = _area_of(np.concatenate(contours))
    height, width, _ = pixels[area].shape
    if not height * width:
        return
    fineness = min(max(SMOOTH_HEIGHT // height, 1), 8)
    mask = np.zeros((height * fineness, width * fineness), np.uint8)
    polygons = [_fixed((own - corner) * fineness - 0.5) for own in contours]
    cv2.fillPoly(mask, polygons, 255, shift=SUBPIXEL_BITS)
    if fineness == 1:
        pixels[area][mask > 0] = colour
        return
    cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA) / 255
    pixels[area] = pixels[area] + cover[..., None] * (np.array(colour) - pixels[area])


def _tint(
    pixels: np.ndarray, unmarked: np.ndarray, outline: np.ndarray, colour: Colour
) -> None:
    """The colour takes the paper's place, so it is the same on any paper.

    It is pale under dark letters, and deep under light ones. Where marks cross, one
    shows, and the letters are no dimmer.
    """
    area, corner = _area_of(outline)
    mask = np.zeros(pixels[area].shape[:2], np.uint8)
    if not mask.size:
        return
    cv2.fillPoly(mask, [_fixed(outline - corner)], 1, shift=SUBPIXEL_BITS)
    step = int(np.sqrt(cv2.contourArea(outline.astype(np.float32)) / SAMPLES)) + 1
    under = unmarked[area][::step, ::step][mask[::step, ::step] > 0]
    if not len(under):
        return
    channel = under.std(0).argmax()
    darkest, paper, lightest = np.percentile(under[:, channel], (2, 50, 98))
    if lightest - paper > max(paper - darkest, MIN_CONTRAST / 3):
        levels = (paper - 255, paper, max(lightest, paper + MIN_CONTRAST))
        colours = (BLACK, deep(colour), WHITE)
    else:
        levels = (min(darkest, paper - MIN_CONTRAST), paper, paper + 255)
        colours = (BLACK, pale(colour), WHITE)
    table = [np.interp(range(256), levels, own) for own in zip(*colours, strict=True)]
    grey = cv2.cvtColor(unmarked[area][..., channel], cv2.COLOR_GRAY2RGB)
    cv2.copyTo(cv2.LUT(grey, np.dstack(table).astype(np.uint8)), mask, pixels[area])


def _dashes(outline: np.ndarray, length: float) -> list[np.ndarray]:
    loop = np.vstack([outline, outline[:1]])
    travelled = np.concatenate(
        [[0], np.cumsum(np.linalg.norm(np.diff(loop, axis=0), axis=1))]
    )
    stops = np.arange(0, travelled[-1], 2 * length)[:, None] + np.linspace(0, length, 4)
    return list(
        np.stack([np.interp(stops, travelled, loop[:, axis]) for axis in (0, 1)], 2)
    )
