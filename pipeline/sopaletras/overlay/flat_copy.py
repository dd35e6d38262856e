"""A page, or one sheet of it, as a picture with its marks in the pixels."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from sopaletras.overlay.marks import Mark
from sopaletras.overlay.paint import paint
from sopaletras.values import PageResult


def flat_copy(
    pixels: np.ndarray,
    marks: Sequence[Mark],
    result: PageResult,
    *,
    upright: bool = False,
) -> np.ndarray:
    """`upright` turns it by quarters, so that its first grid reads as it should."""
    pixels, marks = own_part(pixels, marks, result)
    paint(pixels, marks, 1)
    return np.rot90(pixels, _quarter_turns(result)) if upright else pixels


def own_part(
    pixels: np.ndarray, marks: Sequence[Mark], result: PageResult
) -> tuple[np.ndarray, list[Mark]]:
    """A copy of the result's sheet, with white for all else, and its marks on that."""
    scale = pixels.shape[1] / (result.width or pixels.shape[1])
    marks = [
        replace(own, outline=own.outline * scale, line_width=own.line_width * scale)
        for own in marks
    ]
    if not result.outline:
        return np.array(pixels), marks
    corners = (np.array(result.outline) * scale).round().astype(np.int32)
    inside = np.zeros(pixels.shape[:2], np.uint8)
    cv2.fillPoly(inside, [corners], 1)
    left, top, width, height = cv2.boundingRect(inside)
    window = np.s_[top : top + max(height, 1), left : left + max(width, 1)]
    part = np.where(inside[window][..., None], pixels[window], np.uint8(255))
    return part, [
        replace(own, outline=own.outline - (left, top))
        for own in marks
        if cv2.pointPolygonTest(corners, own.outline.mean(0).tolist(), False) >= 0
    ]


def _quarter_turns(result: PageResult) -> int:
    """Anticlockwise, after which the rows of its first grid run to the right."""
    rows = [
        [point for point in row if point]
        for puzzle in result.puzzles[:1]
        for row in puzzle.centres or ()
    ]
    row = max(rows, key=len, default=[])
    across, down = np.subtract(row[-1], row[0]) if row else (1, 0)
    return round(np.arctan2(down, across) / (np.pi / 2))
