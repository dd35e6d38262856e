"""Part a flat copy of several pages, whose paper shows no seam.

A blank strip may as well lie between two puzzles of one sheet. So it parts the copy
only where each side has something that a sheet has once: a printed number, or a line
for a name.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from sopaletras.detection.sheets.seams import Seam
from sopaletras.detection.sheets.seen import SeenSheet, is_print
from sopaletras.solver.entries.captions import caption_of, folio_of
from sopaletras.stages.name_line import name_labels
from sopaletras.values import Flat

SMALLEST_SHARE = 0.3  # of the copy's width or height, that a page takes
MAX_STRIPS = 3  # that are tried each way, the nearest to the middle first
SAME_ROWS = 0.3  # the share of equal rows, from which two grids are one puzzle
ACROSS, DOWN = 0, 1


def pages_of_copy(sheet: SeenSheet, *, is_pile: bool) -> list[SeenSheet]:
    """Its two or four pages, or else the sheet itself.

    In a pile, each name line is another pupil's. A page that is bound is no copy.
    """
    if sheet.flat is None or sheet.outline.fold:
        return [sheet]
    for halves in _halvings(sheet, ACROSS):
        columns = [_stacked_pages(half, is_pile=is_pile) for half in halves]
        are_whole = all(
            len(own) > 1 or own[0].grids or _folio(own[0]) for own in columns
        )
        if are_whole and (
            max(map(len, columns)) > 1 or _are_pages(halves, is_pile=is_pile)
        ):
            return [page for column in columns for page in column]
    return _stacked_pages(sheet, is_pile=is_pile)


def _stacked_pages(sheet: SeenSheet, *, is_pile: bool) -> list[SeenSheet]:
    """Two pages one above the other, or else the sheet.

    Of four to a sheet, the lower one's number is two on.
    """
    for halves in _halvings(sheet, DOWN):
        has_grids = all(half.grids for half in halves)
        if (has_grids and _are_pages(halves, is_pile=is_pile)) or _folio_step(
            halves
        ) == 2:
            return halves
    return [sheet]


def _are_pages(halves: Sequence[SeenSheet], *, is_pile: bool) -> bool:
    """A handout that is printed twice is one sheet until pupils have had it."""
    step = _folio_step(halves)
    if not all(half.grids for half in halves):
        return step == 1
    first, second = (half.grids[0].rows for half in halves)
    is_handout = (
        SequenceMatcher(None, first, second).ratio() > SAME_ROWS and not is_pile
    )
    return bool(step) or (
        all(name_labels(half.lines) for half in halves) and not is_handout
    )


def _folio(sheet: SeenSheet) -> str:
    """A number that stands right by a grid is the puzzle's."""
    folio = folio_of(sheet.grids, sheet.lines, ())
    captions = (caption_of(grid, sheet.lines) for grid in sheet.grids)
    return folio if folio and folio not in captions else ""


def _folio_step(halves: Sequence[SeenSheet]) -> int | None:
    """How far apart their printed numbers are, if each has one."""
    first, second = map(_folio, halves)
    are_numbers = first.isdecimal() and second.isdecimal()
    return abs(int(second) - int(first)) if are_numbers else None


def _halvings(sheet: SeenSheet, axis: int) -> Iterator[list[SeenSheet]]:
    """The two sides of each blank strip near the middle of the flattened page."""
    assert sheet.flat
    boxes = [grid.flat for grid in sheet.grids if grid.flat]
    boxes += [line.flat for line in sheet.lines if is_print(line)]
    spans = sorted((box[axis], box[axis + 2]) for box in boxes)
    if len(spans) < 2:
        return
    starts, stops = np.array(spans).T
    stops = np.maximum.accumulate(stops)
    bounds = sheet.flat.bounds_of(sheet.outline.corners)
    low = max(bounds[axis], 0)
    high = min(bounds[axis + 2], sheet.flat.grey.shape[1 - axis])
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
        grids = [
            each
            for each in sheet.grids
            if each.flat and (each.flat.middle[axis] < cut) == is_first
        ]
        lines = [
            each for each in sheet.lines if (each.flat.middle[axis] < cut) == is_first
        ]
        outline = sheet.outline.cut(seam, kept)
        sides.append(replace(sheet, outline=outline, grids=grids, lines=lines))
    return [sides[0], replace(sides[1], notice=None)]
