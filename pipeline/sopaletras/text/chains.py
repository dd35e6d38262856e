"""Chain the glyphs outside the grids into lines of print: dark on paper, or light on a panel.

It errs toward too many lines. The line reader makes nothing of those that are not print.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import cv2
import numpy as np

from sopaletras.ink.glyphs import NEIGHBOURS, SIZE_RATIO, Glyphs, Neighbours, find_glyphs
from sopaletras.ink.mask import find_ink, percentiles, standing_out

HEIGHT_RANGE = (5, 150)  # pixels, of a letter
MAX_WORD_ASPECT = 24  # of one blot: blur or a stroke joins a word's letters
MAX_GAP = 1.3  # in letter heights, within a line; twice that across a hyphen or a full stop
MIN_OVERLAP = 0.55  # of the shorter glyph's height
MAX_RATIO = 2.1  # between the heights of a line's glyphs, and between their darknesses
MIN_DARKNESS = 30  # of 255
MIN_RELIEF = 2.7  # the ink's darkness, over that of the paper round it
MIN_UPRIGHT_STROKES = 0.38  # edges met along a line, against those met across it; streaks and rules have few
MIN_CURVED_GLYPHS = 14
UNTANGLINGS = 4
RULE_SIZE = (0.05, 7)  # its least length, as a share of the page's longer side, and its most thickness in pixels
RULE_STEP, SKETCH_STEP = 5, 4  # pixels for each one of a smaller copy
WORD_WINDOW = (25, 7)  # in those steps: about the room that a word takes
THIN = 0.25  # a glyph's width over its height, or the reverse: bars, brackets and rules


@dataclass(frozen=True)
class Chain:
    boxes: np.ndarray  # N x 4: left, top, width, height
    light: bool
    darkness: float  # from 0 to 1
    marks: np.ndarray  # the boxes of the page's blots, among which are its accents

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, with a margin above and below."""
        left, top, width, height = self.boxes.T.tolist()
        margin = max(height) // 3
        return (
            min(left),
            max(min(top) - margin, 0),
            max(map(sum, zip(left, width, strict=True))),
            max(map(sum, zip(top, height, strict=True))) + margin,
        )

    @property
    def area(self) -> tuple[slice, slice]:
        left, top, right, bottom = self.bounds
        return slice(top, bottom), slice(left, right)

    @cached_property
    def _curve(self) -> tuple[float, float]:
        """The baseline's slope at the line's start, and its bend. A long line follows the page's curl."""
        left, top, width, height = self.boxes.T.astype(float)
        x, feet = left + width / 2 - left.min(), top + height
        if len(x) < MIN_CURVED_GLYPHS or np.ptp(x) < MIN_CURVED_GLYPHS * height.mean():
            return _slope(x, top, feet), 0.0
        terms, weights = np.vander(x / x.max(), 3), np.ones(len(x))
        for _ in range(4):  # descenders lose their say
            fit = np.linalg.solve((terms.T * weights) @ terms + 1e-9 * np.eye(3), (terms.T * weights) @ feet)
            weights = (1 + ((feet - terms @ fit) / (THIN / 2 * height.mean())) ** 2) ** -2
        return fit[1] / x.max(), fit[0] / x.max() ** 2

    def drop(self, x: np.ndarray) -> np.ndarray:
        """How far the baseline has dropped at each x, since the line's start."""
        along = x - self.bounds[0]
        return (self._curve[0] + self._curve[1] * along) * along

    @cached_property
    def levels(self) -> tuple[np.ndarray, np.ndarray]:
        """The letters' tops and feet, were the line level. A bar that is far taller than the rest is left out."""
        _, _, width, height = self.boxes.T
        tallest = height[width > THIN * height].max(initial=0) or height.max()
        left, top, width, height = self.boxes[height < SIZE_RATIO * tallest].T
        tops = top - self.drop(left + width / 2)
        return tops, tops + height

    def accent_top(self) -> float:
        """The level of the highest accent or dot over the line."""
        tops, feet = self.levels
        left, top, width, height = self.marks.T
        level, room = top - self.drop(left + width / 2), MIN_OVERLAP * middle(feet - tops)
        own = (left > self.bounds[0] - room) & (left < self.bounds[2]) & (level > middle(tops) - room) & (height < room)
        return float(level[own & (level < middle(tops))].min(initial=tops.min()))

    @property
    def is_tangle(self) -> bool:
        """Far taller than its letters, or with some of them clear above others."""
        tops, feet = self.levels
        height = middle(feet - tops)
        letters = feet - tops > MIN_OVERLAP * height
        is_stacked = tops[letters].max() > feet[letters].min()
        return bool(is_stacked or feet.max() - tops.min() > MAX_RATIO * height + HEIGHT_RANGE[0])


def middle(values: np.ndarray) -> float:
    """The median of a few values, without np.median's overhead."""
    return sorted(values.tolist())[len(values) // 2]


def _slope(x: np.ndarray, tops: np.ndarray, feet: np.ndarray) -> float:
    """The median slope between distant glyphs, which descenders do not sway."""
    run = x[:, None] - x
    distant = run > MAX_GAP * (feet - tops).max()
    if distant.sum() < 3:
        return 0.0
    slopes = [middle((level[:, None] - level)[distant] / run[distant]) for level in (feet, tops)]
    return min(max(sorted([0, *slopes])[1], -THIN), THIN)


def find_chains(grey: np.ndarray, outside: np.ndarray, smoothing: float) -> list[Chain]:
    """`outside` is 0 on the grids' cells, whose letters are left out."""
    chains = _chains_in(grey, outside, smoothing, light=False)
    if (near := _near_light_print(grey, outside)) is not None:
        chains += _chains_in(grey, near, smoothing, light=True)
    return _without_echoes(chains)


def _without_echoes(chains: list[Chain]) -> list[Chain]:
    """A line that lies mostly within a longer one is a piece of it, or the gaps between its letters."""
    corners = np.array([chain.bounds for chain in chains]).reshape(-1, 4)
    low, high = corners[:, :2], corners[:, 2:]
    (width, height), light = (high - low).T, np.array([chain.light for chain in chains])

    def is_echo(at: int) -> bool:
        shared = np.maximum(np.minimum(high, high[at]) - np.maximum(low, low[at]), 0).prod(1)
        is_counter = (light != light[at]) & (len(chains[at].boxes) < 4) & (width[at] < MAX_RATIO * height[at])
        hosts = (width > width[at]) & (height < MAX_RATIO * height[at] * np.where(is_counter, 1 / THIN, 1))
        return bool((hosts & (shared > (1 - THIN) * width[at] * height[at])).any())

    return [chain for at, chain in enumerate(chains) if not is_echo(at)]


def _near_light_print(grey: np.ndarray, outside: np.ndarray) -> np.ndarray | None:
    """A quick look at a small copy, which spares most pages a second search, and most of the rest of any page."""
    standing = standing_out(grey, SKETCH_STEP)[1] & (outside[::SKETCH_STEP, ::SKETCH_STEP] > 0)
    crowds = cv2.boxFilter(standing.view(np.uint8), -1, WORD_WINDOW, normalize=False) >= HEIGHT_RANGE[0]
    if (standing & crowds).sum() < HEIGHT_RANGE[0] ** 2:
        return None
    near = cv2.dilate(crowds.view(np.uint8), np.ones(WORD_WINDOW[::-1], np.uint8))
    return cv2.min(cv2.resize(near, grey.shape[::-1], interpolation=cv2.INTER_NEAREST), outside)


def _chains_in(grey: np.ndarray, outside: np.ndarray, smoothing: float, light: bool) -> list[Chain]:
    ink, dark = find_ink(grey, smoothing=smoothing, light=light)
    unruled = _without_rules(ink)
    glyphs = find_glyphs(unruled, smallest=3, largest=0.4)
    if not len(glyphs):
        return []
    strengths = glyphs.strengths(unruled, dark)
    x, y = glyphs.centres.astype(int).T
    width, height = glyphs.boxes[:, 2:].T
    is_slanted_rule = (height < THIN * width) & (glyphs.areas < THIN * 0.7 * width * height)
    usable = (strengths > MIN_DARKNESS) & ~is_slanted_rule & (outside[y, x] > 0)
    usable &= (height >= HEIGHT_RANGE[0]) & (height <= HEIGHT_RANGE[1]) & (width < MAX_WORD_ASPECT * height)

    marks = glyphs.boxes[(strengths > MIN_DARKNESS) & (outside[y, x] > 0)]

    def as_chains(groups: list[np.ndarray]) -> list[tuple[np.ndarray, Chain]]:
        """Those that are longer than a single letter."""
        long = [group for group in groups if len(group) > 1 or width[group[0]] > (1 + THIN) * height[group[0]]]
        return [(group, Chain(glyphs.boxes[group], light, middle(strengths[group]) / 255, marks)) for group in long]

    def untangled(group: np.ndarray, chain: Chain) -> list[Chain]:
        """On speckled paper a line runs on through ever smaller blots, and icons may join one line to the next."""
        waiting, done = [(group, chain, UNTANGLINGS)], []  # no recursion: its cycle would keep the page in memory
        while waiting:
            group, chain, tries = waiting.pop(0)
            heights = height[group]
            specks = heights * MAX_RATIO < heights @ glyphs.areas[group] / glyphs.areas[group].sum()
            if not tries or not (specks.mean() > THIN or chain.is_tangle):
                done.append(chain)
                continue
            tall = max((1 + THIN) * middle(np.repeat(heights, width[group])), (1 - THIN) * heights.max())
            short = heights <= min(tall, heights.max() - 1)
            kept = short if chain.is_tangle and (tries % 2 or specks.mean() <= THIN) else ~specks
            waiting += [(*part, tries - 1) for part in as_chains(_link(glyphs, strengths, group[kept]))]
        return done

    linked = as_chains(_link(glyphs, strengths, _without_frames(glyphs, np.flatnonzero(usable))))
    chains = [chain for _, chain in linked]
    kept = _with_their_like(chains, np.array([_is_print(chain, grey, ink, dark) for chain in chains], bool))
    return [each for group, chain in compress(linked, kept) for each in untangled(group, chain)]


def _with_their_like(chains: list[Chain], is_print: np.ndarray) -> np.ndarray:
    """Blur or a shadow's edge can make an entry look like grain, but not when it stands in a column of print."""
    left, top, right, bottom = np.array([chain.bounds for chain in chains]).reshape(-1, 4).T
    height, darkness, kept = bottom - top, np.array([chain.darkness for chain in chains]), is_print.copy()
    waiting = np.flatnonzero(is_print & (right - left > height)).tolist()
    while waiting:
        at = waiting.pop()
        # A smudged entry is far paler than the rest, and can be told from show-through by being flush with them.
        shade = np.where(np.abs(left - left[at]) < THIN * height[at], 1, np.sqrt(darkness / darkness[at]))
        ratios = np.abs(np.log([height / height[at], shade])).max(0)
        astray = np.minimum(np.abs(left - left[at]), np.abs(left + right - left[at] - right[at]) / 2)
        like = (ratios < 2 * THIN) & (astray < height[at]) & (np.abs(top - top[at]) < MAX_RATIO * height[at]) & ~kept
        like[like] = [not chains[other].is_tangle for other in np.flatnonzero(like)]
        kept |= like
        waiting += np.flatnonzero(like & (darkness * 255 > MIN_RELIEF * MIN_DARKNESS)).tolist()
    return kept


def _without_rules(ink: np.ndarray) -> np.ndarray:
    """Underlines and a table's rules join the letters that touch them into one blot."""
    kept = ink
    for axis, across in ((1, np.ones((RULE_SIZE[1], 1), np.uint8)), (0, np.ones((1, RULE_SIZE[1]), np.uint8))):
        if (runs := _long_runs(ink, axis)) is None:
            continue
        rules = cv2.morphologyEx(runs, cv2.MORPH_TOPHAT, across)
        kept = cv2.subtract(kept, rules)
        if axis:  # a stroke through a word must not cut its letters in two
            kept = cv2.max(kept, cv2.min(rules, cv2.morphologyEx(kept, cv2.MORPH_CLOSE, across)))
    return kept


def _long_runs(ink: np.ndarray, axis: int) -> np.ndarray | None:
    """The ink that runs on along the axis for a rule's length, if any. It is sought in a copy squeezed that way."""
    length, squeezed = round(RULE_SIZE[0] * max(ink.shape) / RULE_STEP) | 1, np.ones(2, int)

    def along(size: int) -> np.ndarray:
        return np.ones((1, size) if axis else (size, 1), np.uint8)

    squeezed[1 - axis] = RULE_STEP
    size = tuple(np.maximum(ink.shape[::-1] // squeezed, 1).tolist())
    solid = cv2.resize(cv2.erode(ink, along(RULE_STEP)), size, interpolation=cv2.INTER_NEAREST_EXACT)
    cores = cv2.erode(solid, along(length))
    if not cv2.hasNonZero(cores):
        return None
    runs = cv2.resize(cv2.dilate(cores, along(length + 2)), ink.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return cv2.min(runs, ink)


def _without_frames(glyphs: Glyphs, chosen: np.ndarray) -> np.ndarray:
    """A blot with several glyphs inside it is a box round an entry."""
    if not len(chosen):
        return chosen
    centres, boxes = glyphs.centres[chosen], glyphs.boxes[chosen]
    near = Neighbours(centres).nearest(centres, NEIGHBOURS)
    low, high = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    inside = ((low[near] > low[:, None] + 1) & (high[near] < high[:, None] - 1)).all(2)
    return np.asarray(chosen[(inside & (boxes[near, 3] > THIN * boxes[:, 3:])).sum(1) < 3])


def _link(glyphs: Glyphs, strengths: np.ndarray, chosen: np.ndarray) -> list[np.ndarray]:
    if not len(chosen):
        return []
    left, top, width, height = glyphs.boxes[chosen].T
    right, bottom, level = left + width, top + height, top + height / 2
    # Stretched in height, so that the nearest glyphs are those on the same line.
    near = Neighbours(np.stack([left, 2 * level], 1)).nearest(np.stack([right, 2 * level], 1), NEIGHBOURS)
    own = np.arange(len(chosen))[:, None]
    taller, shorter = np.maximum(height[own], height[near]), np.minimum(height[own], height[near])
    overlap = np.minimum(bottom[own], bottom[near]) - np.maximum(top[own], top[near])
    gap = np.maximum(left[near] - right[own], left[own] - right[near])
    linked = (overlap > MIN_OVERLAP * shorter) & (taller < MAX_RATIO * shorter)
    wide = linked & (gap >= MAX_GAP * taller) & (gap < 2 * MAX_GAP * shorter) & (left[near] > left[own])
    linked &= gap < MAX_GAP * taller
    by_label = np.zeros(glyphs.count)
    by_label[glyphs.ids] = strengths
    for at, rank in np.argwhere(wide & ~(linked & (left[near] > left[own])).any(1, keepdims=True)):
        # A hyphen or a full stop is too small to be in the chain, but it bridges the gap: T-SHIRT, ST. PATRICK.
        between = glyphs.labels[top[at] : bottom[at] + 1, right[at] : left[near[at, rank]]]
        linked[at, rank] = 0 < (by_label[between] > strengths[chosen[at]] / MAX_RATIO).any(1).mean() < 1 - MIN_OVERLAP
    linked &= np.abs(np.log(strengths[chosen[own]] / strengths[chosen[near]])) < np.log(MAX_RATIO)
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


def _is_print(chain: Chain, grey: np.ndarray, ink: np.ndarray, dark: np.ndarray) -> bool:
    """Print stands out from plain paper. Wood grain, cloth and photographs shade into their ground."""
    levels, inked = dark[chain.area], ink[chain.area] > 0
    if inked.all() or levels.shape[1] < MIN_OVERLAP * chain.boxes[:, 3].max():
        return False
    inner = levels[len(levels) // 5 : len(levels) - len(levels) // 5]
    along, across = (cv2.norm(a, b, cv2.NORM_L1) for a, b in ((inner[:, 1:], inner[:, :-1]), (inner[1:], inner[:-1])))
    strength, (low, paper, high) = 255 * chain.darkness, percentiles(levels[~inked], 25, 50, 75)
    is_on_panel = strength - paper > max(MIN_DARKNESS, MIN_RELIEF * (high - low))  # even, but darker than the page
    is_scrap = (
        len(chain.boxes) < 4 and strength < MIN_RELIEF * min(high, MIN_DARKNESS) + MIN_DARKNESS / 2
    )  # it has only its relief to go by
    is_streak = along < MIN_UPRIGHT_STROKES * across and strength < MIN_RELIEF * (high + MIN_DARKNESS / 2)
    if is_scrap or is_streak or not (is_on_panel or strength > MIN_RELIEF * paper):
        return False
    # The gaps between letters look like ink of the other shade, but they are the colour of the ground.
    patch = grey[chain.area]
    unshaded = cv2.addWeighted(patch, 1, np.tile(patch[0] // 2 + patch[-1] // 2, (len(patch), 1)), -1, 128)
    spreads = (percentiles(each, 3, 50, 97) for each in (patch, unshaded)[: 2 - chain.light])
    return any((lightest - ground > ground - darkest) == chain.light for darkest, ground, lightest in spreads)
