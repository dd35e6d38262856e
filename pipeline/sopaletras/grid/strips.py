"""Chain the glyphs outside the grids into lines, and cut each line out straight."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.grid.glyphs import Glyphs, Neighbours, find_glyphs
from sopaletras.grid.ink import View, find_ink
from sopaletras.grid.sheet import Sheet
from sopaletras.model import Strip

STROKE = 31  # pixels
INK_SHARE = 0.45
HEIGHT_RANGE = (6, 150)  # pixels, of a letter
MAX_WORD_ASPECT = 14  # of one blot: blur joins a word's letters
MAX_GAP = 1.3  # in letter heights, within a line
MIN_OVERLAP = 0.55  # of the shorter glyph's height
MAX_HEIGHT_RATIO = 2.1
NEIGHBOURS = 12
MIN_LINE_ASPECT = 1.15
MIN_BLOT_ASPECT = 2  # of a line that is one blot
MIN_DARKNESS = 42  # of 255
MIN_RELIEF = 3.2  # the ink's darkness, over that of the paper round it
MAX_SLOPE = 0.3
STRIP_HEIGHT = 48  # pixels
MARGINS = (0.45, 0.3)  # in line heights, at each end, and above and below
LONG_LINE = 22  # in line heights; longer lines are read last
MAX_LIST_LINES = 15  # long ones; a page with no grid and more than these is prose
READING_BUDGET = 800  # in line heights of print, a page: it bounds the time that a newspaper takes
PEER_LINES = 3
MIN_VISIBLE = 0.4  # of a line's height, where the picture's edge slices it
EDGE_MARGIN = 1.5  # pixels of the page


def find_strips(sheet: Sheet, grids: Sequence[np.ndarray], view: View) -> list[Strip]:
    """`grids` are the corners of every cell, in pixels of the page: cells x 4 x 2 for each grid."""
    outlines = [sheet.on_sheet(corners) for corners in grids]
    smoothing = view.smoothing * max(sheet.grey.shape) / view.long_side
    ink, dark = find_ink(sheet.grey, View(0, STROKE, smoothing, view.light, share=INK_SHARE))
    glyphs = find_glyphs(ink, smallest=3)
    covered = np.zeros(ink.shape, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(covered, cv2.convexHull(outline.reshape(-1, 2).astype(np.int32)), 1)
    x, y = glyphs.centres.astype(int).T
    width, height = glyphs.boxes[:, 2:].T
    usable = (height >= HEIGHT_RANGE[0]) & (height <= HEIGHT_RANGE[1]) & (width < MAX_WORD_ASPECT * height)
    lines = _chain(glyphs, np.flatnonzero(usable & (covered[y, x] == 0)))
    lines = [line for line in lines if _is_print(glyphs.boxes[line], ink, dark)]
    cuts = [(line, _cut(sheet, glyphs, line, view.light)) for line in _within_budget(glyphs, lines, outlines)]
    whole = [strip for _, strip in cuts if strip and not strip.clipped]
    strips = [
        _cut(sheet, glyphs, line, view.light, _height_near(strip, whole)) if strip.clipped else strip
        for line, strip in cuts
        if strip
    ]
    return sorted(filter(None, strips), key=lambda strip: strip.flat[1::-1])


def _height_near(strip: Strip, others: list[Strip]) -> float:
    """The usual height of the lines round this one."""
    nearest = sorted(others, key=lambda other: math.dist(other.flat[::3], strip.flat[::3]))[:PEER_LINES]
    return float(np.median([other.flat[3] - other.flat[1] for other in nearest])) if nearest else 0.0


def _chain(glyphs: Glyphs, chosen: np.ndarray) -> list[np.ndarray]:
    if not len(chosen):
        return []
    left, top, width, height = glyphs.boxes[chosen].T
    right, bottom, middle = left + width, top + height, top + height / 2
    # Stretched in height, so that the nearest glyphs are those on the same line.
    near = Neighbours(np.stack([left, 2 * middle], 1)).nearest(np.stack([right, 2 * middle], 1), NEIGHBOURS)
    own = np.arange(len(chosen))[:, None]
    taller, shorter = np.maximum(height[own], height[near]), np.minimum(height[own], height[near])
    overlap = np.minimum(bottom[own], bottom[near]) - np.maximum(top[own], top[near])
    gap = np.maximum(left[near] - right[own], left[own] - right[near])
    linked = (overlap > MIN_OVERLAP * shorter) & (taller < MAX_HEIGHT_RATIO * shorter) & (gap < MAX_GAP * taller)
    first, second = np.broadcast_to(own, near.shape)[linked], near[linked]
    groups = np.arange(len(chosen))
    while (groups[first] != groups[second]).any():
        lowest = np.minimum(groups[first], groups[second])
        np.minimum.at(groups, groups[first], lowest)
        np.minimum.at(groups, groups[second], lowest)
        while (groups != groups[groups]).any():
            groups = groups[groups]
    order = np.argsort(groups, kind="stable")
    return np.split(chosen[order], np.flatnonzero(np.diff(groups[order])) + 1)


def _is_print(boxes: np.ndarray, ink: np.ndarray, dark: np.ndarray) -> bool:
    """Print stands out from plain paper. Wood grain, cloth and photographs shade into their ground."""
    (left, top), (right, bottom) = boxes[:, :2].min(0), (boxes[:, :2] + boxes[:, 2:]).max(0)
    height = boxes[:, 3].max()
    if right - left < (MIN_LINE_ASPECT if len(boxes) > 1 else MIN_BLOT_ASPECT) * height:
        return False
    area = np.s_[max(top - height // 3, 0) : bottom + height // 3, left:right]
    levels, inked = dark[area], ink[area] > 0
    return bool(not inked.all() and levels[inked].mean() > max(MIN_DARKNESS, MIN_RELIEF * np.median(levels[~inked])))


def _within_budget(glyphs: Glyphs, lines: list[np.ndarray], outlines: list[np.ndarray]) -> list[np.ndarray]:
    """Short lines near a grid first."""
    boxes = [(outline.min((0, 1)), outline.max((0, 1))) for outline in outlines]
    ranked = []
    for line in lines:
        left, _, width, height = glyphs.boxes[line].T
        length = ((left + width).max() - left.min()) / height.max()
        centre = glyphs.centres[line].mean(0)
        away = min((np.linalg.norm(centre - np.clip(centre, low, high)) for low, high in boxes), default=0.0)
        is_speck = height.max() < 1.5 * HEIGHT_RANGE[0] and len(line) < 4
        ranked.append(((away + 50) * (1 + (length > LONG_LINE) + 4 * is_speck), length + 2, line))
    is_prose = not outlines and sum(cost > LONG_LINE for _, cost, _ in ranked) > MAX_LIST_LINES
    ranked = [item for item in ranked if item[1] <= LONG_LINE or not is_prose]
    ranked.sort(key=lambda item: item[0])
    spent = np.cumsum([cost for _, cost, _ in ranked])
    return [line for (_, _, line), total in zip(ranked, spent, strict=True) if total <= READING_BUDGET]


def _slope(boxes: np.ndarray) -> float:
    """The median slope between the feet of distant glyphs, which descenders do not sway."""
    x, feet = boxes[:, 0] + boxes[:, 2] / 2, boxes[:, 1] + boxes[:, 3]
    run, rise = x[:, None] - x, feet[:, None] - feet
    distant = run > 1.5 * boxes[:, 3].max()
    if distant.sum() < 3:
        return 0.0
    tops = boxes[:, 1, None] - boxes[:, 1]
    slopes = [float(np.median(change[distant] / run[distant])) for change in (rise, tops)]
    return float(np.clip(slopes[0] if len(boxes) > 12 else np.median([0, *slopes]), -MAX_SLOPE, MAX_SLOPE))


def _cut(sheet: Sheet, glyphs: Glyphs, line: np.ndarray, light: bool, full_height: float = 0) -> Strip | None:
    """A line that the picture's edge slices is given back its `full_height`, so that its letters keep their shape."""
    boxes = glyphs.boxes[line].astype(float)
    slope = _slope(boxes)
    left, right = boxes[:, 0].min(), (boxes[:, 0] + boxes[:, 2]).max()
    lift = slope * (boxes[:, 0] + boxes[:, 2] / 2 - left)
    letters = boxes[:, 2] > 0.25 * boxes[:, 3]  # bars and brackets are taller than the print
    letters = letters if letters.any() else ~letters
    tops, feet = (boxes[:, 1] - lift)[letters], (boxes[:, 1] + boxes[:, 3] - lift)[letters]
    top, bottom = tops.min(), feet.max()
    height, length = bottom - top, right - left
    if height > 2.2 * np.median(boxes[:, 3]) + 4:  # a tangle of clip art
        return None

    drop = slope * length
    box = sheet.on_page(np.array([(left, top), (right, top + drop), (right, bottom + drop), (left, bottom)]) - 0.5)
    outside = np.maximum(EDGE_MARGIN - box, box + EDGE_MARGIN + 1 - sheet.page_size).max(1)
    if outside.min() > height / 2 or height < MIN_VISIBLE * full_height:  # in the smear beyond the edge, or a sliver
        return None
    if height < full_height:
        is_beheaded = outside[:2].max() > outside[2:].max()
        top, height = (bottom - full_height if is_beheaded else top), full_height

    scale = (1 + 2 * MARGINS[1]) * height / STRIP_HEIGHT
    start = left - MARGINS[0] * height
    origin_y = top - MARGINS[1] * height + slope * (start - left)
    to_sheet = np.array([[scale, 0, start - 0.5], [slope * scale, scale, origin_y - 0.5]])
    width = round((length + 2 * MARGINS[0] * height) / scale)
    fine = 2 if scale > 1.5 else 1
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
    size = (width * fine, STRIP_HEIGHT * fine)
    picture = cv2.warpAffine(sheet.grey, to_sheet / [fine, fine, 1], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    picture = cv2.resize(255 - picture if light else picture, (width, STRIP_HEIGHT), interpolation=cv2.INTER_AREA)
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


def _stroke_width(picture: np.ndarray) -> float:
    ink = 1 - picture[STRIP_HEIGHT // 6 : -STRIP_HEIGHT // 6] / np.float32(255)
    ink = np.clip(2 * ink - 0.5, 0, 1)
    down, across = np.gradient(ink)
    return float(2 * ink.sum() / max(np.hypot(down, across).sum(), 1))
