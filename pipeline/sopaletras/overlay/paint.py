"""Paint marks on an array of pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.overlay.colours import WHITE
from sopaletras.overlay.marks import BLACK, DASH, FILL_OPACITY, Mark

SUBPIXEL_BITS = 4
DARK_GROUND = 90  # grey level, under which tinting would not show
OUTLINE_SHADE = 0.8


def paint(
    pixels: np.ndarray,
    marks: Sequence[Mark],
    scale: float,
    corner: np.ndarray | int = 0,
) -> None:
    """`scale` is pixels to a unit. `corner` is where these lie among the page's."""
    if not marks:
        return
    outlines = [mark.outline * scale - 0.5 - corner for mark in marks]
    x, y = (
        np.clip(np.concatenate(outlines), 0, np.subtract(pixels.shape[1::-1], 1))
        .astype(int)
        .T
    )
    on_dark = np.median(pixels[y, x] @ (0.3, 0.59, 0.11)) < DARK_GROUND
    for mark, outline in zip(marks, outlines, strict=True):
        if mark.filled:
            _tint(pixels, outline, mark, on_dark=on_dark)
    for mark, outline in zip(marks, outlines, strict=True):
        width = max(round(mark.line_width * scale), 1)
        colour = (
            np.array(mark.colour) * (1 if mark.colour == WHITE else OUTLINE_SHADE)
        ).tolist()
        if on_dark:
            colour = [255] * 3 if mark.colour == BLACK else list(mark.colour)
        if mark.solid:
            cv2.fillPoly(pixels, [_fixed(outline)], colour, cv2.LINE_8, SUBPIXEL_BITS)
            continue
        pieces = _dashes(outline, DASH * width) if mark.dashed else [outline]
        cv2.polylines(
            pixels,
            [_fixed(piece) for piece in pieces],
            not mark.dashed,
            colour,
            width,
            cv2.LINE_AA,
            SUBPIXEL_BITS,
        )


def _fixed(points: np.ndarray) -> np.ndarray:
    return np.round(points * 2**SUBPIXEL_BITS).astype(np.int32)


def _tint(
    pixels: np.ndarray, outline: np.ndarray, mark: Mark, *, on_dark: bool
) -> None:
    """Multiply, as a highlighter does, so that dark letters stay dark.

    On a dark ground, lighten instead.
    """
    left, top = np.maximum(outline.min(0), 0).astype(int)
    right, bottom = np.maximum(outline.max(0) + 2, 0).astype(int)
    area = pixels[top:bottom, left:right]
    if not area.size:
        return
    mask = np.zeros(area.shape[:2], np.uint8)
    cv2.fillPoly(mask, [_fixed(outline - (left, top))], 1, shift=SUBPIXEL_BITS)
    colour = np.array(mark.colour) / 255
    taken = FILL_OPACITY * (colour if on_dark else 1 - colour)
    cv2.copyTo(
        cv2.transform(
            area, np.column_stack([np.diag(1 - taken), 255 * taken * on_dark])
        ),
        mask,
        area,
    )


def _dashes(outline: np.ndarray, length: float) -> list[np.ndarray]:
    loop = np.vstack([outline, outline[:1]])
    travelled = np.concatenate(
        [[0], np.cumsum(np.linalg.norm(np.diff(loop, axis=0), axis=1))]
    )
    stops = np.arange(0, travelled[-1], 2 * length)[:, None] + np.linspace(0, length, 4)
    return list(
        np.stack([np.interp(stops, travelled, loop[:, axis]) for axis in (0, 1)], 2)
    )
