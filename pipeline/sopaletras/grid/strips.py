"""Cut the lines of print outside the grids out straight, as many as there is time to read."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.grid.ink import View
from sopaletras.grid.lines import HEIGHT_RANGE, Line, find_lines
from sopaletras.grid.sheet import Sheet
from sopaletras.model import Strip

STRIP_HEIGHT = 48  # pixels
MAX_STRIP_WIDTH = 32_000  # pixels; cv2.remap takes no more
MARGINS = (0.45, 0.3)  # in line heights, at each end, and above and below
LONG_LINE = 22  # in line heights; longer lines are read last
MAX_LIST_LINES = 15  # long ones; a page with no grid and more than these is prose
READING_BUDGET = 800  # in line heights of print, a page: it bounds the time that a newspaper takes
GRAIN_STEP = 3  # pixels
MIN_GRAIN = 3  # grey levels, between pixels that far apart
COARSE_GRAIN = 9
COARSE_SMOOTHING = 1.2  # pixels
PEER_LINES = 3
MIN_VISIBLE = 0.4  # of a line's height, where the picture's edge slices it
EDGE_MARGIN = 1.5  # pixels of the page


def find_strips(sheet: Sheet, grids: Sequence[np.ndarray], view: View) -> list[Strip]:
    """`grids` are the corners of every cell, in pixels of the page: cells x 4 x 2 for each grid."""
    outlines = [sheet.on_sheet(corners) for corners in grids]
    lines = _within_budget(find_lines(sheet.grey, outlines, _smoothing(sheet.grey, outlines, view)), outlines)
    boxed = np.zeros(sheet.grey.shape, np.int16)
    for line in lines:
        _count_boxes(boxed, line, 1)
    cuts = [(line, _cut(sheet, line, boxed)) for line in lines]
    whole = [strip for _, strip in cuts if strip and not strip.clipped]
    strips = [
        _cut(sheet, line, boxed, _height_near(strip, whole)) if strip.clipped else strip
        for line, strip in cuts
        if strip
    ]
    return sorted(filter(None, strips), key=lambda strip: strip.flat[1::-1])


def _smoothing(grey: np.ndarray, outlines: list[np.ndarray], view: View) -> float:
    """On clean paper, the smoothing that helped to find the grid only runs small print together."""
    paper = grey
    if outlines:  # the table under the page has a grain of its own
        (left, top), (right, bottom) = np.maximum([outlines[0].min((0, 1)), outlines[0].max((0, 1))], 0).astype(int)
        paper = grey[top : bottom + 1, left : right + 1]
    rows = (paper if min(paper.shape) > GRAIN_STEP else grey)[::GRAIN_STEP].astype(np.int16)
    grain = float(np.median(np.abs(rows[:, GRAIN_STEP:] - rows[:, :-GRAIN_STEP])))
    of_view = view.smoothing * max(grey.shape) / view.long_side
    return max(of_view if grain >= MIN_GRAIN else 0, COARSE_SMOOTHING if grain >= COARSE_GRAIN else 0)


def _height_near(strip: Strip, others: list[Strip]) -> float:
    """The usual height of the lines round this one."""
    nearest = sorted(others, key=lambda other: math.dist(other.flat[::3], strip.flat[::3]))[:PEER_LINES]
    return float(np.median([other.flat[3] - other.flat[1] for other in nearest])) if nearest else 0.0


def _within_budget(lines: list[Line], outlines: list[np.ndarray]) -> list[Line]:
    """Short lines near a grid first."""
    boxes = [(outline.min((0, 1)), outline.max((0, 1))) for outline in outlines]
    ranked = []
    for line in lines:
        left, _, width, height = line.boxes.T
        length = ((left + width).max() - left.min()) / height.max()
        centre = (line.boxes[:, :2] + line.boxes[:, 2:] / 2).mean(0)
        away = min((np.linalg.norm(centre - np.clip(centre, low, high)) for low, high in boxes), default=0.0)
        is_speck = height.max() < 1.5 * HEIGHT_RANGE[0] and len(line.boxes) < 4
        ranked.append(((away + 50) * (1 + (length > LONG_LINE) + 4 * is_speck), length + 2, line))
    is_prose = not outlines and sum(cost > LONG_LINE for _, cost, _ in ranked) > MAX_LIST_LINES
    ranked = [item for item in ranked if item[1] <= LONG_LINE or not is_prose]
    ranked.sort(key=lambda item: item[0])
    spent = np.cumsum([cost for _, cost, _ in ranked])
    return [line for (_, _, line), total in zip(ranked, spent, strict=True) if total <= READING_BUDGET]


def _cut(sheet: Sheet, line: Line, boxed: np.ndarray, full_height: float = 0) -> Strip | None:
    """A line that the picture's edge slices is given back its `full_height`, so that its letters keep their shape."""
    boxes = line.boxes.astype(float)
    left, right = boxes[:, 0].min(), (boxes[:, 0] + boxes[:, 2]).max()
    lift = line.course(boxes[:, 0] + boxes[:, 2] / 2)
    letters = boxes[:, 2] > 0.25 * boxes[:, 3]  # bars and brackets are taller than the print
    letters = letters if letters.any() else ~letters
    tops, feet = (boxes[:, 1] - lift)[letters], (boxes[:, 1] + boxes[:, 3] - lift)[letters]
    top, bottom = tops.min(), feet.max()
    height, length = bottom - top, right - left

    drop = line.course(right)
    box = sheet.on_page(np.array([(left, top), (right, top + drop), (right, bottom + drop), (left, bottom)]) - 0.5)
    outside = np.maximum(EDGE_MARGIN - box, box + EDGE_MARGIN + 1 - sheet.page_size).max(1)
    if outside.min() > height / 2 or height < MIN_VISIBLE * full_height:  # in the smear beyond the edge, or a sliver
        return None
    if height < full_height:
        is_beheaded = outside[:2].max() > outside[2:].max()
        top, height = (bottom - full_height if is_beheaded else top), full_height

    scale = (1 + 2 * MARGINS[1]) * height / STRIP_HEIGHT
    width = round((length + 2 * MARGINS[0] * height) / scale)
    fine = 2 if scale > 1.5 else 1
    if width * fine > MAX_STRIP_WIDTH:
        return None
    x = left - MARGINS[0] * height - 0.5 + np.arange(width * fine) * scale / fine
    level = top - MARGINS[1] * height - 0.5 + np.arange(STRIP_HEIGHT * fine)[:, None] * scale / fine
    x, y = (np.ascontiguousarray(each, np.float32) for each in np.broadcast_arrays(x, level + line.course(x)))
    picture = cv2.remap(sheet.grey, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    picture = 255 - picture if line.light else picture
    in_margin = (level < np.median(tops) - 0.5) | (level > np.median(feet) - 0.5)
    _count_boxes(boxed, line, -1)
    trespass = in_margin & (cv2.remap(boxed, x, y, cv2.INTER_NEAREST) > 0)
    _count_boxes(boxed, line, 1)
    if trespass.any():  # the tails of a close line would read as accents
        picture[trespass] = np.percentile(picture, 80)
    picture = cv2.resize(picture, (width, STRIP_HEIGHT), interpolation=cv2.INTER_AREA)
    dark, paper = np.percentile(picture, (2, 80))
    picture = np.clip((picture - dark) * (255 / max(paper - dark, 1)), 0, 255).astype(np.uint8)

    baseline = float(np.median(feet) + drop / 2)
    heights = (feet - tops)[feet - tops > 0.5 * np.median(feet - tops)]
    flat = (float(left), baseline - float(heights.mean()), float(right), baseline)
    return Strip(
        picture,
        box,
        flat,
        MARGINS[0] * height / (width * scale),
        float(_stroke_width(picture) * scale),
        bool(outside.max() > 0),
    )


def _count_boxes(boxed: np.ndarray, line: Line, change: int) -> None:
    """`boxed` holds how many glyphs' boxes cover each pixel."""
    for left, top, width, height in line.boxes.tolist():
        boxed[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1] += change


def _stroke_width(picture: np.ndarray) -> float:
    ink = 1 - picture[STRIP_HEIGHT // 6 : -STRIP_HEIGHT // 6] / np.float32(255)
    ink = np.clip(2 * ink - 0.5, 0, 1)
    down, across = np.gradient(ink)
    return float(2 * ink.sum() / max(np.hypot(down, across).sum(), 1))
