"""Cut the lines of print outside the grids out straight, as many as there is time to read."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from sopaletras.ink.mask import percentiles
from sopaletras.model import Lattice, Page, Spelling, Strip, TextLine
from sopaletras.text.chains import Chain, find_chains, middle
from sopaletras.text.flattening import FlatPage

MARGINS = (0.45, 0.3)  # in line heights, at each end, and above and below
MIN_GLYPH_WIDTH = 0.27  # in strip heights; a narrower font is stretched
LONG_LINE = 22  # in line heights; so many longer lines make a page with no grid prose
READING_BUDGET = 8000  # in line heights of print, a page: it bounds the time that a newspaper takes
COARSE_GRAIN = 6  # grey levels between nearby pixels of paper, for which the smoothing is one pixel
MIN_VISIBLE = 0.4  # of a line's height, where the picture's edge slices it
EDGE_MARGIN = 1.5  # pixels of the page


def cell_corners(lattice: Lattice, cells: np.ndarray) -> np.ndarray:
    """Cells x 4 x 2. Toward the outside a cell ends just past its letter, since a list may stand close."""
    padded, own = np.pad(cells, 1), np.minimum(0.65 * np.array(lattice.glyph), 0.5)
    sides = ((padded[1:-1, :-2], 0), (padded[1:-1, 2:], 0), (padded[:-2, 1:-1], 1), (padded[2:, 1:-1], 1))
    left, right, up, down = (
        np.where(beside[cells], 0.55, own[axis])[:, None] * lattice.steps[axis][cells] for beside, axis in sides
    )
    return lattice.centres[cells][:, None] + np.stack([-left - up, right - up, right + down, down - left], 1)


def find_strips(page: FlatPage, grids: Sequence[np.ndarray], height: int) -> list[Strip]:
    """`grids` are the corners of every cell, in pixels of the page. Each strip is `height` pixels high."""
    outlines = [page.on_flat(corners) for corners in grids]
    outside = np.ones(page.grey.shape, np.uint8)
    for cell in (cell for outline in outlines for cell in outline.astype(np.int32)):
        cv2.fillConvexPoly(outside, cell, 0)
    chains = _within_budget(find_chains(page.grey, outside, _smoothing(page.grey, outside)), outlines)
    owners = _owners(page, chains)
    cuts = [(chain, strip) for chain in chains if (strip := _cut(page, chain, height, owners))]
    whole = [strip for _, strip in cuts if not strip.clipped]
    strips = [
        _cut(page, chain, height, owners, _height_near(strip, whole)) if strip.clipped else strip
        for chain, strip in cuts
    ]
    return sorted(filter(None, strips), key=lambda strip: strip.flat[1::-1])


def _owners(page: FlatPage, chains: list[Chain]) -> np.ndarray:
    """A number for each glyph of the lines, on the pixels of its box. A letter inside a frame keeps its own."""
    owners = np.zeros(page.grey.shape, np.uint16)
    boxes = sorted((box for chain in chains for box in chain.boxes.tolist()), key=lambda box: -box[3])
    for number, (left, top, width, tall) in enumerate(boxes[: np.iinfo(owners.dtype).max], 1):
        owners[max(top - 1, 0) : top + tall + 1, max(left - 1, 0) : left + width + 1] = number
    return owners


def _smoothing(grey: np.ndarray, outside: np.ndarray) -> float:
    """On clean paper, smoothing only runs small print together. The table has a grain of its own: judge by the grid."""
    levels, paper = grey[::3, ::3], outside[::3, 3::3] == 0
    changes = cv2.absdiff(levels[:, 1:], levels[:, :-1])
    return min(percentiles(changes[paper] if paper.any() else changes, 35)[0] / COARSE_GRAIN, 1.5) // 0.5 * 0.6


def _height_near(strip: Strip, others: list[Strip]) -> float:
    """The usual height of the lines round this one."""
    nearest = sorted(others, key=lambda other: math.dist(other.flat[::3], strip.flat[::3]))[:3]
    return float(np.median([other.flat[3] - other.flat[1] for other in nearest])) if nearest else 0.0


def _within_budget(chains: list[Chain], outlines: list[np.ndarray]) -> list[Chain]:
    """The nearest to a grid first."""
    bounds = np.array([chain.bounds for chain in chains]).reshape(-1, 2, 2)
    lengths = np.ptp(bounds[..., 0], axis=1) / [chain.boxes[:, 3].max() for chain in chains]
    centres, away = bounds.mean(1), np.full(len(chains), np.inf)
    for outline in outlines:
        nearest = np.clip(centres, outline.min((0, 1)), outline.max((0, 1)))
        away = np.minimum(away, np.linalg.norm(centres - nearest, axis=1))
    order = np.argsort(away, kind="stable")
    if not outlines and (lengths > LONG_LINE).sum() > LONG_LINE:
        order = order[lengths[order] <= LONG_LINE]
    return [chains[at] for at in order[np.cumsum(lengths[order] + 2) <= READING_BUDGET]]


def _cut(page: FlatPage, chain: Chain, rows: int, owners: np.ndarray, full_height: float = 0) -> Strip | None:
    """A line that the picture's edge slices is given back its `full_height`, so that its letters keep their shape."""
    (tops, feet), (left, _, right, _) = chain.levels, chain.bounds
    top, bottom, drop = chain.accent_top(), feet.max(), float(chain.drop(np.array(right)))
    height = bottom - top
    box = page.on_page(np.array([(left, top), (right, top + drop), (right, bottom + drop), (left, bottom)]) - 0.5)
    outside = np.maximum(EDGE_MARGIN - box, box + EDGE_MARGIN + 1 - page.page_size).max(1)
    if outside.min() > height / 2 or height < MIN_VISIBLE * full_height:  # in the smear beyond the edge, or a sliver
        return None
    if height < full_height:
        is_beheaded = outside[:2].max() > outside[2:].max()
        top, height = (bottom - full_height if is_beheaded else top), full_height

    step, length = (1 + 2 * MARGINS[1]) * height / rows, right - left + 2 * MARGINS[0] * height
    columns, fine = round(max(length / step, MIN_GLYPH_WIDTH * rows * (len(chain.boxes) + 2))), 1 + (step > 1.3)
    x = left - MARGINS[0] * height - 0.5 + (np.arange(columns * fine) + 0.5) * length / (columns * fine)
    level = top - MARGINS[1] * height - 0.5 + (np.arange(rows * fine)[:, None] + 0.5) * step / fine
    y = (level + chain.drop(x)).astype(np.float32)
    x = np.repeat(x[None].astype(np.float32), len(y), 0)
    picture = cv2.remap(page.grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    picture = 255 - picture if chain.light else picture
    dark, paper = percentiles(picture, 2, 80)
    owner = np.asarray(cv2.remap(owners, x, y, cv2.INTER_NEAREST), np.uint16)
    is_foreign = np.zeros(int(owner.max()) + 1, bool)  # the tails of a close line would read as accents
    is_foreign[owner[[0, -1]]] = True
    is_foreign[owner[np.abs(level - middle(tops + feet) / 2).argmin()]] = is_foreign[0] = False
    picture[is_foreign[owner] & ((level < middle(tops) - 0.5) | (level > middle(feet) - 0.5))] = paper
    picture = _stretched(cv2.resize(picture, (columns, rows), interpolation=cv2.INTER_AREA), dark, paper)

    baseline, heights = middle(feet) + drop / 2, feet - tops
    flat = (float(left), baseline - float(heights[heights > middle(heights) / 2].mean()), float(right), baseline)
    return Strip(picture, box, flat, MARGINS[0] * height / length, chain.darkness, bool(outside.max() > 0))


def _stretched(picture: np.ndarray, dark: int, paper: int) -> np.ndarray:
    return cv2.LUT(picture, np.clip((np.arange(256) - dark) * 255 / max(paper - dark, 1), 0, 255).astype(np.uint8))


def along_ink(strip: Strip, spelling: Spelling) -> Spelling:
    """With its positions counted along the ink, and not across the strip's picture."""
    positions = np.clip((np.array(spelling.positions) - strip.margin) / (1 - 2 * strip.margin), 0, 1)
    return replace(spelling, positions=tuple(positions.round(4).tolist()))


def as_line(page: Page, strip: Strip, spelling: Spelling) -> TextLine:
    box = tuple((x, y) for x, y in page.to_units(strip.box).round(1).tolist())
    return TextLine(spelling, box, strip.flat, _stroke_widths(strip, spelling), strip.clipped, round(strip.darkness, 3))


def _stroke_widths(strip: Strip, spelling: Spelling) -> tuple[float, ...]:
    """For each character, that of its word, in pixels of the flattened page. It tells bold words from the rest."""
    if not spelling.text:
        return ()
    rows, columns = strip.picture.shape
    ink = np.clip(1.5 - strip.picture[rows // 6 : -rows // 6] / np.float32(127.5), 0, 1)
    area, edges = ink.sum(0), np.hypot(*np.gradient(ink)).sum(0)
    pixel = (strip.flat[2] - strip.flat[0]) / (columns * (1 - 2 * strip.margin))
    places = (strip.margin + np.array(spelling.positions) * (1 - 2 * strip.margin)) * columns
    widths = [0.0] * len(spelling.text)
    for start, stop in (word.span() for word in re.finditer(r"\w+", spelling.text)):
        own = slice(max(int(places[start]) - rows // 8, 0), int(places[stop - 1]) + rows // 8)
        widths[start:stop] = [round(float(2 * pixel * area[own].sum() / max(edges[own].sum(), 1)), 2)] * (stop - start)
    return tuple(widths)
