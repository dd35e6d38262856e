"""Cut out straight as many of the lines outside the grids as there is time to read."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from sopaletras.detection.ink.mask import percentiles
from sopaletras.detection.lines.bands import detect_lines
from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.values import Flat, Lattice, Strip
from sopaletras.values.pixels import Detection
from sopaletras.values.proportions import (
    BASELINE,
    END_MARGIN,
    STRIP_HEIGHT,
    stretch_for,
)

LONG_LINE = 30  # in heights of a capital
# With so many long lines, a page with no grid is prose, and they are not read.
PROSE_LINES = 22
# In heights of a capital, for a page: it bounds the time that a newspaper takes.
READING_BUDGET = 6000
PROSE_BUDGET = 2500  # of that, for long lines: a story that fills half a page
MAX_COLUMNS = 16_000  # pixels, of a strip
# Pixels of the page for one of a strip, from which the page is sampled twice as finely.
ALIASING_STEP = 1.3
EDGE_MARGIN = 1.5  # pixels of the page
# Factors on a line's height and on its pitch.
SECOND_SIZES = ((1.15, 1.15), (1.55, 0.8), (0.92, 0.85), (0.75, 1.25))
LOST_END = 1.1  # characters, that the detector may leave off a line
SLOPE_UNSURE = 3.5  # in heights of a capital: a shorter line's band hardly tells it
SECOND_SLOPES = (-0.75, -0.35, 0.35, 0.75)
# In letter sizes, from a border cell's centre to where other print may begin.
LETTER_REACH = 0.65


def cell_corners(lattice: Lattice, cells: np.ndarray) -> np.ndarray:
    """Cells x 4 x 2.

    Toward the outside a cell ends just past its letter, since a list may stand close.
    """
    padded = np.pad(cells, 1)
    outer = np.minimum(LETTER_REACH * np.array(lattice.glyph), 0.5)
    sides = (
        (padded[1:-1, :-2], 0),
        (padded[1:-1, 2:], 0),
        (padded[:-2, 1:-1], 1),
        (padded[2:, 1:-1], 1),
    )
    left, right, up, down = (
        np.where(beside[cells], 0.55, outer[axis])[:, None] * lattice.steps[axis][cells]
        for beside, axis in sides
    )
    return lattice.centres[cells][:, None] + np.stack(
        [-left - up, right - up, right + down, down - left], 1
    )


def find_lines(page: FlatPage, grids: Sequence[np.ndarray]) -> list[Detection]:
    """From the top. `grids` are the corners of every cell, in pixels of the page."""
    outlines = [page.on_flat(corners) for corners in grids]
    outside = page.own_pixels()
    for outline in outlines:
        for cell in outline.astype(np.int32):
            cv2.fillConvexPoly(outside, cell, 0)
    detected = detect_lines(page.grey, outside, page.grid_letter)
    lines = [line for line in detected if page.shows(line.centre)]
    return sorted(_within_budget(lines, outlines), key=lambda line: line.centre[::-1])


def first_cuts(page: FlatPage, line: Detection, rows: int) -> list[Strip]:
    """Strips of so many `rows`: one, or one each way if the line is turned."""
    turns = (1, -1) if line.is_turned else (0,)
    return [cut_strip(page, line, turn, rows) for turn in turns]


def second_cuts(page: FlatPage, line: Detection, turn: int, rows: int) -> list[Strip]:
    """The line as it may lie, since blur or a stroke misleads the detector."""
    others = [
        replace(line, height=line.height * height, pitch=line.pitch * pitch)
        for height, pitch in SECOND_SIZES
    ]
    more = LOST_END * line.pitch * line.height
    others += [lengthened(line, more, 0), lengthened(line, 0, more)]
    if line.length < SLOPE_UNSURE:
        others += [_sloped(line, slope) for slope in SECOND_SLOPES]
    return [cut_strip(page, other, turn, rows) for other in others]


def lengthened(line: Detection, before: float, after: float) -> Detection:
    """By so many pixels at each end."""
    curve = np.poly1d(line.curve)(np.poly1d([1, -before])).coeffs
    return replace(line, start=line.start - before, stop=line.stop + after, curve=curve)


def _sloped(line: Detection, slope: float) -> Detection:
    half = (line.stop - line.start) / 2
    middle = line.level(np.array(line.start + half))
    return replace(line, curve=np.array([slope, middle - slope * half]))


def _within_budget(
    lines: list[Detection], outlines: list[np.ndarray]
) -> list[Detection]:
    """The nearest to a grid first."""
    lengths = np.array([line.length for line in lines])
    centres = np.array([line.centre for line in lines]).reshape(-1, 2)
    away = np.full(len(lines), np.inf)
    for outline in outlines:
        nearest = np.clip(centres, outline.min((0, 1)), outline.max((0, 1)))
        away = np.minimum(away, np.linalg.norm(centres - nearest, axis=1))
    order = np.argsort(away, kind="stable")
    is_long = lengths[order] > LONG_LINE
    is_prose = not outlines and is_long.sum() > PROSE_LINES
    for_prose = np.cumsum(lengths[order] * is_long)
    order = order[~is_long | (for_prose <= PROSE_BUDGET * (not is_prose))]
    spent = np.cumsum(lengths[order] + 2 * END_MARGIN)
    return [lines[at] for at in order[spent <= READING_BUDGET]]


def _points(
    line: Detection, turn: int, shares: np.ndarray, drops: np.ndarray
) -> np.ndarray:
    """len(drops) x len(shares) x 2 points of the flattened page.

    `shares` run from 0 to 1 along the line as it is read. `drops` are in heights of a
    capital, below its middle.
    """
    along = line.start + (1 - shares if turn < 0 else shares) * (line.stop - line.start)
    across = line.level(along)
    down = (-1 if turn > 0 else 1) * line.height * drops[:, None]
    along, across = along - line.heading.imag * down, across + line.heading.real * down
    return np.stack([across, along] if turn else [along, across], -1) - 0.5


def box_of(page: FlatPage, line: Detection, turn: int) -> np.ndarray:
    """4 x 2, in pixels of the page: from its baseline to the height of a capital."""
    corners = _points(line, turn, np.array([0, 1]), np.array([-0.5, 0.5]))
    return page.on_page(corners.reshape(4, 2)[[0, 1, 3, 2]])


def cut_strip(page: FlatPage, line: Detection, turn: int, rows: int) -> Strip:
    margin = END_MARGIN / (line.length + 2 * END_MARGIN)
    picture = _sampled(page.grey, line, turn, rows, margin)
    darkest, lightest = percentiles(picture, 2, 98)
    ground = percentiles(picture, 20 if line.is_light else 80)[0]
    ink = lightest if line.is_light else darkest
    contrast = max(abs(ground - ink), 1) * (-1 if line.is_light else 1)
    levels = np.clip((np.arange(256) - ink) * 255 / contrast, 0, 255).astype(np.uint8)

    box = box_of(page, line, turn)
    is_clipped = (box < EDGE_MARGIN).any() or (
        box > np.subtract(page.page_size, EDGE_MARGIN + 1)
    ).any()
    x, y = line.centre
    reach = np.array([line.stop - line.start, line.height])[:: -1 if turn else 1] / 2
    left, top, right, bottom = np.round(
        [x - reach[0], y - reach[1], x + reach[0], y + reach[1]], 1
    ).tolist()
    return Strip(
        picture=cv2.LUT(picture, levels),
        box=box,
        flat=Flat(left, top, right, bottom),
        margin=margin,
        clipped=bool(is_clipped),
        ink=ink / 255,
        ground=ground / 255,
        turn=turn,
        probability=line.probability,
    )


def _sampled(
    grey: np.ndarray, line: Detection, turn: int, rows: int, margin: float
) -> np.ndarray:
    step = STRIP_HEIGHT * line.height / rows
    length = (line.length + 2 * END_MARGIN) * line.height
    columns = min(round(length / step * stretch_for(line.pitch)), MAX_COLUMNS)
    fineness = 2 if max(step, length / columns) > ALIASING_STEP else 1
    counts = (columns * fineness, rows * fineness)
    across, down = ((np.arange(count) + 0.5) / count for count in counts)
    shares = (across - margin) / (1 - 2 * margin)
    drops = (down - BASELINE) * STRIP_HEIGHT + 0.5
    points = _points(line, turn, shares, drops).astype(np.float32)
    xs, ys = points[..., 0], points[..., 1]
    picture = cv2.remap(grey, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(picture, (columns, rows), interpolation=cv2.INTER_AREA)
