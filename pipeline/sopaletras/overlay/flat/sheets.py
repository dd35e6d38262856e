"""One sheet of a picture, flat, with its result's places moved to it."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from sopaletras.overlay.colours import WHITE
from sopaletras.overlay.flat.paper import CELL, Paper
from sopaletras.overlay.flat.warp import Warp
from sopaletras.overlay.moving import centres_of, moved
from sopaletras.values import Box, PageResult
from sopaletras.values.pictures import halved

LONG_SIDE = (1400, 2200)  # pixels: the least and the most
MIN_CELL = 16  # pixels that a cell keeps, even past that size
MAX_SKETCH = 380  # pixels, of the longer side of the picture in which paper is sought
MESH = 32  # steps along each side, between which the warp is taken to be straight
ROOM = 0.6  # in cells, round a grid's centres and round an entry
MARGIN = 0.035  # of the longer side
ALIASING = 1.25  # a picture is halved while it is this near to twice as fine
SAMPLE_STEP = 4  # pixels
DARKEST_SHARE = 0.5  # per cent of the sheet, that is taken for its darkest print
PALE_PAPER = 200  # a level: on darker paper, that would change its colour too
PALEST_BLACK = 110  # a level: fainter print is darkened no more than this would be


@dataclass(frozen=True)
class Window:
    """A part of the flat sheet, as a picture."""

    bounds: np.ndarray  # 2 x 2, in cells
    scale: float  # pixels for a cell

    @property
    def size(self) -> tuple[int, int]:
        width, height = np.ceil(np.ptp(self.bounds, axis=0) * self.scale).clip(2)
        return int(width), int(height)

    def of(self, places: np.ndarray) -> np.ndarray:
        return (places - self.bounds[0]) * self.scale

    def mesh(self) -> np.ndarray:
        """Places at the middles of its mesh, and one more all round."""
        ticks = (np.arange(-1, MESH + 1) + 0.5) / MESH
        shares = np.stack(np.meshgrid(ticks, ticks), 2)
        return self.bounds[0] + shares * self.size / self.scale

    def sampled(
        self, pixels: np.ndarray, mesh: np.ndarray, way: int = cv2.INTER_LINEAR
    ) -> np.ndarray:
        """`mesh` has the pixels' points for each place of its own."""
        padded = np.rint(np.multiply(self.size, (MESH + 2) / MESH)).astype(int)
        (left, top), (width, height) = (padded - self.size) // 2, self.size
        x, y = (
            cv2.resize(own.astype(np.float32) - 0.5, tuple(padded.tolist()))[
                top : top + height, left : left + width
            ]
            for own in np.moveaxis(mesh, 2, 0)
        )
        return cv2.remap(pixels, x, y, way, borderMode=cv2.BORDER_REPLICATE)


def flattened(
    pixels: np.ndarray, sheet: PageResult, page: PageResult
) -> tuple[np.ndarray, PageResult]:
    """Both results are in pixels. A sheet with no grid lies as the page's others do."""
    size = np.array(pixels.shape[1::-1])
    outline = np.array(sheet.outline or size * [(0, 0), (1, 0), (1, 1), (0, 1)], float)
    warp = Warp(list(map(centres_of, sheet.puzzles or page.puzzles)), size)
    content = _content(sheet, page, warp, outline)
    corners = np.vstack([warp.bounds(outline), *content])
    whole = np.array([corners.min(0), corners.max(0)])
    sketch = Window(whole, min(CELL, MAX_SKETCH / np.ptp(whole, axis=0).max()))
    seen = _seen(outline, warp, sketch)
    fine = _straightened(pixels, warp, replace(sketch, scale=2 * sketch.scale))
    paper = Paper(fine, seen, _covered(content, sketch))

    crop = _crop(paper.printed)
    window = _window(sketch.bounds[0] + crop / sketch.scale, _pitch(warp))
    white = _enlarged(paper.white(), crop, window, "edge")
    inside = _enlarged(paper.sheet.astype(np.uint8), crop, window, "constant")
    flat = cv2.divide(_straightened(pixels, warp, window), white, scale=255)
    result = moved(sheet, lambda own: window.of(warp.to_flat(own)), window.size)
    return _finished(flat, inside), replace(result, outline=None)


def _content(
    sheet: PageResult, page: PageResult, warp: Warp, outline: np.ndarray
) -> list[np.ndarray]:
    """A flat box round each grid, entry and frame. None of those is ever cut off."""
    boxes: list[Box | None] = [sheet.name_box, *(own.box for own in sheet.frames)]
    boxes += [word.box for puzzle in page.puzzles for word in puzzle.words]
    polygon = outline.astype(np.float32)
    shapes = [
        np.array(box)
        for box in filter(None, boxes)
        if cv2.pointPolygonTest(polygon, np.mean(box, 0).tolist(), False) >= 0
    ]
    shapes += [centres_of(own).reshape(-1, 2) for own in sheet.puzzles]
    shapes = shapes or [outline.mean(0, keepdims=True)]
    flats = (warp.to_flat(own[np.isfinite(own[:, 0])]) for own in shapes)
    return [np.array([own.min(0) - ROOM, own.max(0) + ROOM]) for own in flats]


def _pitch(warp: Warp) -> float:
    """The picture's pixels for a cell."""
    return math.dist(*warp.to_picture(np.array([(0, 0), (0, 1)])))


def _straightened(pixels: np.ndarray, warp: Warp, window: Window) -> np.ndarray:
    fineness = _pitch(warp) / window.scale
    # Sampling a much finer picture would alias.
    shrink = 0.5 ** max(int(np.log2(ALIASING * fineness)), 0)
    way = cv2.INTER_CUBIC if ALIASING * fineness < 1 else cv2.INTER_LINEAR
    mesh = warp.to_picture(window.mesh()) * shrink
    while shrink < 1:
        pixels, shrink = halved(pixels), 2 * shrink
    return window.sampled(pixels, mesh, way)


def _seen(outline: np.ndarray, warp: Warp, sketch: Window) -> np.ndarray:
    """Where the sketch shows something from within the outline."""
    corner, shrink = outline.min(0), MAX_SKETCH / np.ptp(outline, axis=0).max()
    inside = np.zeros((MAX_SKETCH + 3,) * 2, np.uint8)
    cv2.fillPoly(inside, [((outline - corner) * shrink + 1).astype(np.int32)], 1)
    mesh = (warp.to_picture(sketch.mesh()) - corner) * shrink + 1
    return sketch.sampled(inside, mesh) > 0


def _covered(boxes: list[np.ndarray], sketch: Window) -> np.ndarray:
    mask = np.zeros(sketch.size[::-1], bool)
    for (left, top), (right, bottom) in np.rint(sketch.of(np.array(boxes))).astype(int):
        mask[top:bottom, left:right] = True
    return mask


def _crop(printed: np.ndarray) -> np.ndarray:
    """2 x 2, in pixels of the sketch: round all its print, with a margin."""
    points = np.argwhere(printed)[:, ::-1]
    margin = math.ceil(MARGIN * np.ptp(points, axis=0).max())
    return np.array([points.min(0) - margin, points.max(0) + margin + 1])


def _window(bounds: np.ndarray, pitch: float) -> Window:
    """About as fine as the picture is."""
    least, most = np.divide(LONG_SIDE, np.ptp(bounds, axis=0).max())
    return Window(bounds, max(np.clip(pitch, least, most), MIN_CELL))


def _enlarged(
    sketch: np.ndarray,
    crop: np.ndarray,
    window: Window,
    beyond: Literal["edge", "constant"],
) -> np.ndarray:
    room = math.ceil(MARGIN * max(sketch.shape))
    padding = [(room, room), (room, room), (0, 0)][: sketch.ndim]
    (left, top), (right, bottom) = crop + room
    part = np.pad(sketch, padding, beyond)[top:bottom, left:right]
    return cv2.resize(part, window.size)


def _finished(flat: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    """With bare paper in the place of all else, and its darkest print made black."""
    samples = flat[::SAMPLE_STEP, ::SAMPLE_STEP]
    inside = np.pad(sheet[::SAMPLE_STEP, ::SAMPLE_STEP], 1)
    depths = [cv2.erode(inside, np.ones((side, side), "B")) for side in (3, 9)]
    rim = samples[(depths[0] > depths[1])[1:-1, 1:-1]]
    bare = np.median(rim, 0) if len(rim) else WHITE
    paper = np.full((1, flat.shape[1], 3), bare, np.uint8).repeat(len(flat), 0)
    cv2.copyTo(flat, sheet, paper)
    samples = paper[::SAMPLE_STEP, ::SAMPLE_STEP]
    darkest, usual = np.percentile(samples.min(2), (DARKEST_SHARE, 50))
    black = min(darkest, PALEST_BLACK) if usual > PALE_PAPER else 0
    levels = np.interp(range(256), (black, 255), (0, 255))
    return cv2.LUT(paper, levels.astype(np.uint8))
