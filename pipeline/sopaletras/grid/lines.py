"""Chain the glyphs outside the grids into lines of print: dark on paper, or light on a panel."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from sopaletras.grid.glyphs import Glyphs, Neighbours, find_glyphs
from sopaletras.grid.ink import View, find_ink

STROKE = 31  # pixels
HEIGHT_RANGE = (6, 150)  # pixels, of a letter
MAX_WORD_ASPECT = 14  # of one blot: blur joins a word's letters
MIN_WORD_FILL = 0.22  # of such a blot's box
MAX_GAP = 1.3  # in letter heights, within a line
MAX_PUNCTUATED_GAP = 2.8
MAX_MARK_HEIGHT = 0.45  # in letter heights
MIN_OVERLAP = 0.55  # of the shorter glyph's height
MAX_HEIGHT_RATIO = 2.1
MAX_STRENGTH_RATIO = 1.8  # of two glyphs' darkness: a line must not run on into the grain of the table
NEIGHBOURS = 12
MIN_LINE_ASPECT = 1.15
MIN_BLOT_ASPECT = 2  # of a line that is one blot
MIN_DARKNESS = 34  # of 255
MIN_RELIEF = 2.7  # the ink's darkness, over that of the paper round it
MIN_UPRIGHT_STROKES = 0.33  # edges met along a line, against those met across it; streaks and rules have few
MIN_UPRIGHT_STROKES_OF_BLOT = 0.5
MAX_SLOPE = 0.3
MIN_CURVED_GLYPHS = 14
DESCENDER = 0.15  # in glyph heights: a foot this far from the baseline does not shape it
RULE_LENGTH = 0.05  # of the sheet's longer side
RULE_THICKNESS = 7  # pixels
MIN_FRAMED = 3  # glyphs inside a blot, which make it a box round an entry
FRAMED_HEIGHT = 0.25  # of that blot's
TANGLE = 2.2  # a line's height, in that of its usual glyph
ICON_HEIGHT = 1.7  # in that of the usual glyph; a letter with a tail is shorter
SPECK_HEIGHT = 0.5  # likewise
MAX_SPECKS = 0.3  # of a line's glyphs
ECHO_OVERLAP = 0.75  # of the shorter line's area
GROUND_SHRINK = 4
GROUND_WINDOW = 11  # pixels, at that scale
MIN_STANDOUT = 25  # grey levels from the ground
MIN_STANDING = 40  # pixels at that scale; fewer hold no list


@dataclass(frozen=True)
class Line:
    boxes: np.ndarray  # N x 4: left, top, width, height
    light: bool

    @cached_property
    def area(self) -> tuple[slice, slice]:
        """With a margin above and below."""
        (left, top), (right, bottom) = self.boxes[:, :2].min(0), (self.boxes[:, :2] + self.boxes[:, 2:]).max(0)
        margin = self.boxes[:, 3].max() // 3
        return slice(max(top - margin, 0), bottom + margin), slice(left, right)

    @cached_property
    def course(self) -> Polynomial:
        """How far the baseline has dropped at each x, since the line's start. A long line follows the page's curl."""
        left, top, width, height = self.boxes.T.astype(float)
        x, feet = left + width / 2, top + height
        course = Polynomial([0, _slope(self.boxes.astype(float))])
        if len(x) >= MIN_CURVED_GLYPHS and np.ptp(x) > MIN_CURVED_GLYPHS * np.median(height):
            weights = np.ones(len(x))
            for _ in range(4):
                course = Polynomial.fit(x, feet, 2, w=weights)
                weights = 1 / (1 + ((feet - course(x)) / (DESCENDER * np.median(height))) ** 2)
        return course - course(left.min())

    @property
    def is_tangle(self) -> bool:
        left, top, width, height = self.boxes.T
        top = top - self.course(left + width / 2)
        letters = width > 0.25 * height  # bars and brackets are taller than the print
        span = np.ptp([top[letters], (top + height)[letters]]) if letters.any() else 0
        return bool(span > TANGLE * np.median(height) + 4)


def find_lines(grey: np.ndarray, outlines: list[np.ndarray], smoothing: float) -> list[Line]:
    """`outlines` hold the points of each grid, whose letters are left out."""
    outside = np.ones(grey.shape, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(outside, cv2.convexHull(outline.reshape(-1, 2).astype(np.int32)), 0)
    lights = (False, True) if _has_light_print(grey, outside) else (False,)
    views = [View(0, STROKE, smoothing, light) for light in lights]
    return _without_echoes([line for view in views for line in _lines_in(grey, outside, view)])


def _without_echoes(lines: list[Line]) -> list[Line]:
    """A line that lies within a longer one is a piece of it, or the gaps between its letters."""
    corners = np.array([(x.start, y.start, x.stop, y.stop) for y, x in (line.area for line in lines)]).reshape(-1, 4)
    low, high = corners[:, :2], corners[:, 2:]
    width, height = (high - low).T

    def is_echo(at: int) -> bool:
        shared = np.maximum(np.minimum(high, high[at]) - np.maximum(low, low[at]), 0).prod(1)
        hosts = (width > width[at]) & (height < MAX_HEIGHT_RATIO * height[at])
        return bool((hosts & (shared > ECHO_OVERLAP * width[at] * height[at])).any())

    return [line for at, line in enumerate(lines) if not is_echo(at)]


def _has_light_print(grey: np.ndarray, outside: np.ndarray) -> bool:
    """A quick test, which spares most pages a second search."""
    every = np.s_[::GROUND_SHRINK, ::GROUND_SHRINK]
    small = np.ascontiguousarray(grey[every])
    standing = cv2.subtract(small, cv2.medianBlur(small, GROUND_WINDOW)) > MIN_STANDOUT
    return bool((standing & (outside[every] > 0)).sum() >= MIN_STANDING)


def _lines_in(grey: np.ndarray, outside: np.ndarray, view: View) -> list[Line]:
    ink, dark = find_ink(grey, view)
    unruled = _without_rules(ink)
    glyphs = find_glyphs(unruled, smallest=3)
    if not len(glyphs):
        return []
    strengths = glyphs.strengths(ink, dark)
    x, y = glyphs.centres.astype(int).T
    width, height = glyphs.boxes[:, 2:].T
    is_slanted_rule = (width > 3 * height) & (glyphs.areas < MIN_WORD_FILL * width * height)
    usable = (strengths > MIN_DARKNESS) & ~is_slanted_rule
    usable &= (height >= HEIGHT_RANGE[0]) & (height <= HEIGHT_RANGE[1]) & (width < MAX_WORD_ASPECT * height)
    chains = _chain(glyphs, strengths, _without_frames(glyphs, np.flatnonzero(usable & (outside[y, x] > 0))))
    chains = [part for chain in chains for part in _without_specks(glyphs, strengths, chain)]
    lines = []
    for chain in chains:
        parts = [chain]
        if len(chain) > 3 and Line(glyphs.boxes[chain], view.light).is_tangle:  # icons may join one line to the next
            parts = _chain(glyphs, strengths, chain[height[chain] <= ICON_HEIGHT * np.median(height[chain])])
        lines += [Line(glyphs.boxes[part], view.light) for part in parts]
    lines = [line for line in lines if _has_upright_strokes(line, unruled, dark)]
    lines = [line for line in lines if _is_print(line, ink, dark) and _is_light(grey[line.area]) == view.light]
    return [line for line in lines if not line.is_tangle]


def _without_rules(ink: np.ndarray) -> np.ndarray:
    """Underlines and a table's rules join the letters that touch them into one blot."""
    length = round(RULE_LENGTH * max(ink.shape)) | 1
    kept = ink
    for along, across in (((1, length), (RULE_THICKNESS, 1)), ((length, 1), (1, RULE_THICKNESS))):
        runs = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(along, np.uint8))
        kept = cv2.subtract(kept, cv2.morphologyEx(runs, cv2.MORPH_TOPHAT, np.ones(across, np.uint8)))
    return kept


def _without_specks(glyphs: Glyphs, strengths: np.ndarray, chain: np.ndarray) -> list[np.ndarray]:
    """On speckled paper a line runs on through ever smaller blots."""
    heights = glyphs.boxes[chain, 3]
    specks = heights < SPECK_HEIGHT * np.average(heights, weights=glyphs.areas[chain])
    return _chain(glyphs, strengths, chain[~specks]) if specks.mean() > MAX_SPECKS else [chain]


def _without_frames(glyphs: Glyphs, chosen: np.ndarray) -> np.ndarray:
    if not len(chosen):
        return chosen
    centres, boxes = glyphs.centres[chosen], glyphs.boxes[chosen]
    near = Neighbours(centres).nearest(centres, NEIGHBOURS)
    low, high = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    inside = ((low[near] > low[:, None] + 1) & (high[near] < high[:, None] - 1)).all(2)
    return np.asarray(chosen[(inside & (boxes[near, 3] > FRAMED_HEIGHT * boxes[:, 3:])).sum(1) < MIN_FRAMED])


def _chain(glyphs: Glyphs, strengths: np.ndarray, chosen: np.ndarray) -> list[np.ndarray]:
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
    linked = (overlap > MIN_OVERLAP * shorter) & (taller < MAX_HEIGHT_RATIO * shorter)
    wide = linked & (gap >= MAX_GAP * taller) & (gap < MAX_PUNCTUATED_GAP * shorter) & (left[near] > left[own])
    linked &= gap < MAX_GAP * taller
    for at, rank in np.argwhere(wide & ~(linked & (left[near] > left[own])).any(1, keepdims=True)):
        # A hyphen or a full stop is too small to be in the chain, but it bridges the gap: T-SHIRT, ST. PATRICK.
        between = glyphs.labels[top[at] : bottom[at] + 1, right[at] : left[near[at, rank]]]
        between = np.isin(between, glyphs.ids[strengths > strengths[chosen[at]] / MAX_STRENGTH_RATIO], kind="table")
        linked[at, rank] = 0 < between.any(1).mean() < MAX_MARK_HEIGHT
    linked &= np.abs(np.log(strengths[chosen[own]] / strengths[chosen[near]])) < np.log(MAX_STRENGTH_RATIO)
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


def _has_upright_strokes(line: Line, ink: np.ndarray, dark: np.ndarray) -> bool:
    if len(line.boxes) <= 2:  # a blurred word, or a streak of wood, whose ragged edge in the ink says nothing
        return _upright_share(dark[line.area]) > MIN_UPRIGHT_STROKES_OF_BLOT
    # Rules swamp the strokes of the greys, and blur those of the ink, so either will do.
    return any(_upright_share(each[line.area]) > MIN_UPRIGHT_STROKES for each in (ink, dark))


def _upright_share(levels: np.ndarray) -> float:
    margin = len(levels) // 5
    levels = levels[margin : len(levels) - margin].astype(np.int16)
    along, across = (np.abs(np.diff(levels, axis=axis)).sum() for axis in (1, 0))
    return float(along / max(across, 1))


def _is_print(line: Line, ink: np.ndarray, dark: np.ndarray) -> bool:
    """Print stands out from plain paper. Wood grain, cloth and photographs shade into their ground."""
    levels = dark[line.area]
    if levels.shape[1] < (MIN_LINE_ASPECT if len(line.boxes) > 1 else MIN_BLOT_ASPECT) * line.boxes[:, 3].max():
        return False
    inked = ink[line.area] > 0
    if inked.all() or not inked.any():
        return False
    strength, (low, paper, high) = levels[inked].mean(), _percentiles(levels[~inked], (25, 50, 75))
    is_on_panel = strength - paper > max(MIN_DARKNESS, MIN_RELIEF * (high - low))  # even, but darker than the page
    return bool(is_on_panel or strength > max(MIN_DARKNESS, MIN_RELIEF * paper))


def _is_light(shades: np.ndarray) -> bool:
    """The gaps between letters look like ink of the other shade, but they are the colour of the ground."""
    darkest, ground, lightest = _percentiles(shades, (3, 50, 97))
    return bool(lightest - ground > ground - darkest)


def _percentiles(levels: np.ndarray, shares: tuple[int, ...]) -> list[int]:
    """By counting, since np.percentile's overhead tells over a thousand small areas."""
    counts = np.bincount(levels.ravel()).cumsum()
    return np.searchsorted(counts, np.array(shares) * counts[-1] / 100).tolist()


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
