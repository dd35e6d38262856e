"""The pictures that a page's marks go on: one sheet of it, upright, or flat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from sopaletras.overlay.flat.sheets import flattened
from sopaletras.overlay.moving import Move, centres_of, moved
from sopaletras.values import PageResult
from sopaletras.values.options import DrawOptions

GUTTER = 0.02  # between two pages, in their height
DESK = 225  # its grey level


class Copy(NamedTuple):
    pixels: np.ndarray  # RGB
    result: PageResult  # with its places in those pixels


def copies_of(
    pixels: np.ndarray, result: PageResult, options: DrawOptions
) -> list[Copy]:
    """One, or else a flat one for each of its sheets."""
    size = (pixels.shape[1], len(pixels))
    scale = size[0] / (result.width or size[0])
    page = moved(result, lambda points: points * scale, size)
    if options.flat and page.puzzles:
        sheets = (own for own in page.by_sheet() if not own.back)
        return [Copy(*flattened(pixels, own, page)) for own in sheets]
    copy = _own_part(pixels, page) if page.outline else Copy(np.array(pixels), page)
    return [_upright(copy) if options.upright else copy]


def _own_part(pixels: np.ndarray, sheet: PageResult) -> Copy:
    """With white for all that is not this sheet."""
    inside = np.zeros(pixels.shape[:2], np.uint8)
    cv2.fillPoly(inside, [np.rint(np.array(sheet.outline)).astype(np.int32)], 1)
    left, top, width, height = cv2.boundingRect(inside)
    window = np.s_[top : top + max(height, 1), left : left + max(width, 1)]
    part = np.where(inside[window][..., None], pixels[window], np.uint8(255))
    size = (part.shape[1], len(part))
    own = moved(sheet, lambda points: points - (left, top), size)
    return Copy(part, replace(own, outline=None))


def _upright(copy: Copy) -> Copy:
    """Turned by quarters, until the rows of its first grid run to the right."""
    pixels, result = copy
    steps = [np.diff(centres_of(own), axis=1) for own in result.puzzles[:1]]
    across, down = np.nansum(steps, (0, 1, 2)) if steps else (1, 0)
    for _ in range(round(np.arctan2(down, across) / (np.pi / 2)) % 4):
        pixels, size = np.rot90(pixels), pixels.shape[:2]
        result = moved(result, _anticlockwise(size[1]), size)
    return Copy(np.ascontiguousarray(pixels), result)


def _anticlockwise(width: int) -> Move:
    return lambda points: points[..., ::-1] * (1, -1) + (0, width)


def side_by_side(pages: Sequence[np.ndarray]) -> tuple[np.ndarray, list[int]]:
    """As one picture, and how far from its left each begins."""
    if len(pages) == 1:
        return pages[0], [0]
    height = max(map(len, pages))
    gutter = round(GUTTER * height)
    *lefts, end = np.cumsum([0, *(own.shape[1] + gutter for own in pages)]).tolist()
    whole = np.full((height, end - gutter, 3), DESK, np.uint8)
    for left, page in zip(lefts, pages, strict=True):
        whole[: len(page), left : left + page.shape[1]] = page
    return whole, lefts
