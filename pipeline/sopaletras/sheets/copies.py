"""Part a flat copy of several pages, whose paper shows no seam.

A blank strip may as well lie between two puzzles of one sheet. So it parts the copy only where each
side has something that a sheet has once: a printed number, or a line for a name.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sopaletras.entries.titles import folio_of
from sopaletras.model import Flat
from sopaletras.sheets.seams import Seam
from sopaletras.sheets.seen import SeenSheet, is_print
from sopaletras.text.name_line import name_labels

SMALLEST_SHARE = 0.3  # of the copy's width or height, that a page takes
MAX_STRIPS = 3  # that are tried each way, the nearest to the middle first
ACROSS, DOWN = 0, 1


def pages_of_copy(sheet: SeenSheet) -> list[SeenSheet]:
    """Its two or four pages, or else the sheet itself."""
    if sheet.flat is None:
        return [sheet]
    for halves in _halvings(sheet, ACROSS):
        if quarters := _quarters(halves):
            return quarters
        if _are_pages(halves):
            return halves
    # Pages that lie one above the other are told by a grid each, since a list may end in a number.
    stacked = (halves for halves in _halvings(sheet, DOWN) if all(half.grids for half in halves))
    return next(filter(_are_pages, stacked), [sheet])


def _quarters(halves: Sequence[SeenSheet]) -> list[SeenSheet] | None:
    columns = [next(filter(_are_stacked_pages, _halvings(half, DOWN)), None) for half in halves]
    if not any(columns):
        return None
    pages = (column or [half] for column, half in zip(columns, halves, strict=True))
    return [page for column in pages for page in column]


def _are_stacked_pages(halves: Sequence[SeenSheet]) -> bool:
    """Of four pages to a sheet, the lower one's number is two on, or one if they run downward."""
    has_grids = all(half.grids for half in halves)
    return (has_grids and _are_pages(halves)) or _folio_step(halves) == 2


def _are_pages(halves: Sequence[SeenSheet]) -> bool:
    step = _folio_step(halves)
    if not all(half.grids for half in halves):
        return step == 1
    return bool(step) or all(name_labels(half.lines) for half in halves)


def _folio_step(halves: Sequence[SeenSheet]) -> int | None:
    """How far apart their printed numbers are, if each has one."""
    first, second = (folio_of(half.grids, half.lines, ()) or "" for half in halves)
    return abs(int(second) - int(first)) if first.isdecimal() and second.isdecimal() else None


def _halvings(sheet: SeenSheet, axis: int) -> Iterator[list[SeenSheet]]:
    """The two sides of each blank strip that lies near the middle, on the flattened page."""
    assert sheet.flat
    boxes = [grid.flat for grid in sheet.grids if grid.flat]
    boxes += [line.flat for line in sheet.lines if is_print(line)]
    spans = sorted((box[axis], box[axis + 2]) for box in boxes)
    if len(spans) < 2:
        return
    starts, stops = np.array(spans).T
    stops = np.maximum.accumulate(stops)
    bounds = sheet.flat.bounds_of(sheet.outline.corners)
    low, high = max(bounds[axis], 0), min(bounds[axis + 2], sheet.flat.grey.shape[1 - axis])
    is_blank = starts[1:] > stops[:-1]
    cuts = np.clip((low + high) / 2, stops[:-1], starts[1:])[is_blank]
    off_centre = np.abs(cuts - (low + high) / 2) / (high - low)
    middles = (stops[:-1] + starts[1:])[is_blank] / 2
    for at in np.argsort(off_centre)[:MAX_STRIPS]:
        if off_centre[at] < 0.5 - SMALLEST_SHARE:
            yield _sides(sheet, axis, float(middles[at]), bounds)


def _sides(sheet: SeenSheet, axis: int, cut: float, bounds: Flat) -> list[SeenSheet]:
    assert sheet.flat
    points = np.array([bounds.middle] * 3)
    points[:, axis] = cut
    points[1, 1 - axis] += 1
    points[2, axis] -= 1
    start, onward, before = sheet.flat.on_page(points)
    seam = Seam(start, (onward - start) / np.linalg.norm(onward - start))
    sides = []
    for is_first, kept in ((True, before), (False, 2 * start - before)):
        grids = [each for each in sheet.grids if each.flat and (each.flat.middle[axis] < cut) == is_first]
        lines = [each for each in sheet.lines if (each.flat.middle[axis] < cut) == is_first]
        outline = sheet.outline.cut(seam, kept)
        sides.append(replace(sheet, outline=outline, grids=grids, lines=lines))
    return [sides[0], replace(sides[1], notice=None)]
