"""Flatten the page round its grids, so that its lines of print run level."""

from dataclasses import dataclass

import cv2
import numpy as np

from sopaletras.detection.ink.glyphs import Neighbours, find_glyphs
from sopaletras.detection.ink.mask import find_ink
from sopaletras.values import Flat, Lattice
from sopaletras.values.pictures import resized

LONG_SIDE = (1300, 1900)  # pixels: the least and the most
MIN_LETTER = 15  # pixels that the grid's letters should keep, even past that size
MAX_PIXELS = 10_000_000
# Far from the grid, perspective is trusted only up to this change of scale.
MAX_STRETCH = 2.2
# In letter heights: a grid this close to a parallelogram was scanned, not photographed.
FLAT_TOLERANCE = 0.12
MIN_GLYPHS = 6  # that tell a direction
SAME_WAY = 0.6  # radians, of the doubled angle


@dataclass(frozen=True, eq=False)
class FlatPage:
    grey: np.ndarray
    to_page: np.ndarray  # 3 x 3, from these pixels to those of Page.grey
    page_size: tuple[int, int]  # width, height
    # The height of the grid's letters, in these pixels.
    grid_letter: float | None = None
    # N x 2, in pixels of Page.grey, where it is one sheet of several.
    outline: np.ndarray | None = None

    def own_pixels(self) -> np.ndarray:
        """1 for each pixel of this sheet, and 0 for those of another."""
        if self.outline is None:
            return np.ones(self.grey.shape, np.uint8)
        others = np.ones(self.page_size[::-1], np.uint8)
        cv2.fillConvexPoly(others, self.outline.round().astype(np.int32), 0)
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return 1 - cv2.warpPerspective(
            others, self.to_page, self.grey.shape[::-1], flags=flags
        )

    def shows(self, point: tuple[float, float]) -> bool:
        """Whether the picture reaches this point.

        Beyond it, the flattened page is only filled in.
        """
        own = self.on_page(np.array(point))
        return bool(((own > -1) & (own < self.page_size)).all())

    def bounds_of(self, points: np.ndarray) -> Flat:
        """The box round some points of the picture, once they are flattened."""
        flat = self.on_flat(points).reshape(-1, 2).round(1)
        (left, top), (right, bottom) = flat.min(0).tolist(), flat.max(0).tolist()
        return Flat(left, top, right, bottom)

    def on_page(self, points: np.ndarray) -> np.ndarray:
        return _mapped(points, self.to_page)

    def on_flat(self, points: np.ndarray) -> np.ndarray:
        return _mapped(points, np.linalg.inv(self.to_page))


def _mapped(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(
        points.reshape(-1, 1, 2).astype(float), matrix
    ).reshape(points.shape)


def flatten_by_lattice(
    grey: np.ndarray,
    lattice: Lattice,
    cells: np.ndarray,
    pixel: tuple[float, float],
    outline: np.ndarray | None = None,
) -> FlatPage:
    """`pixel` is the width and the height of a pixel on paper.

    With an `outline`, only that sheet is flattened.
    """
    on_paper = (step[lattice.seen] * pixel for step in lattice.steps)
    pitch = [np.median(np.linalg.norm(step, axis=-1)) for step in on_paper]
    ideal = np.argwhere(cells)[:, ::-1] * pitch
    real, letter_height = lattice.centres[cells], lattice.letter_size[1]
    return _warp(
        grey, _to_flat(ideal, real, letter_height), real.mean(0), letter_height, outline
    )


def _to_flat(ideal: np.ndarray, real: np.ndarray, letter_height: float) -> np.ndarray:
    """The map that brings the cells' `real` centres nearest to their `ideal` ones."""
    terms = np.column_stack([ideal, np.ones(len(ideal))])
    affine = np.linalg.lstsq(terms, real, rcond=None)[0]
    to_page = np.vstack([affine.T, [0, 0, 1]])
    misses = np.linalg.norm(terms @ affine - real, axis=1)
    if np.percentile(misses, 90) > FLAT_TOLERANCE * letter_height:
        fitted = cv2.findHomography(ideal, real)[0]
        to_page = to_page if fitted is None else fitted
    return np.linalg.inv(to_page)


def flatten_by_text(
    grey: np.ndarray, outline: np.ndarray | None = None
) -> list[FlatPage]:
    """Both ways up: letters' neighbours give the lines' slope, but not their top."""
    glyphs = find_glyphs(
        find_ink(resized(grey, min(LONG_SIDE[0] / max(grey.shape), MAX_STRETCH)))[0]
    )
    if len(glyphs) < MIN_GLYPHS:
        return []
    nearest = Neighbours(glyphs.centres).nearest(glyphs.centres, 3)[:, 1:]
    steps = glyphs.centres[nearest] - glyphs.centres[:, None]
    steps = steps[np.linalg.norm(steps, axis=2) < 1.3 * glyphs.sizes[:, None]]
    doubled = np.exp(2j * np.arctan2(steps[:, 1], steps[:, 0]))
    heading = doubled.sum()
    for _ in range(3):
        heading = doubled[np.abs(np.angle(doubled * np.conj(heading))) < SAME_WAY].sum()
    angle = float(np.degrees(np.angle(heading)) / 2)
    centre = np.array(grey.shape[::-1]) / 2
    rotations = (cv2.getRotationMatrix2D((0, 0), angle + half, 1) for half in (0, 180))
    turns = [np.vstack([own, [0, 0, 1]]) for own in rotations]
    return [_warp(grey, turn, centre, None, outline) for turn in turns]


def _framed_in_paper(grey: np.ndarray) -> np.ndarray:
    """With a pixel of paper all round, so that letters at the edge do not smear."""
    framed = np.pad(grey, 1, mode="edge")
    window = min(max(grey.shape) // 8 | 1, 255)
    for edge in (framed[:1], framed[-1:], framed[:, :1].T, framed[:, -1:].T):
        edge[:] = cv2.medianBlur(np.ascontiguousarray(edge), max(window, 3))
    return framed


def _warp(
    grey: np.ndarray,
    to_flat: np.ndarray,
    anchor: np.ndarray,
    letter_height: float | None,
    outline: np.ndarray | None,
) -> FlatPage:
    corner, extent = _trusted_box(grey, to_flat, anchor, outline)
    for_letters = min(MIN_LETTER / (letter_height or np.inf), 2)
    scale = max(np.clip(extent.max(), *LONG_SIDE) / extent.max(), for_letters)
    scale = min(scale, np.sqrt(MAX_PIXELS / extent.prod()))
    to_pixels = _scaling(scale, -corner * scale) @ to_flat
    # Sampling a much finer picture would alias.
    shrink = 0.5 ** max(int(np.log2(1.25 / scale)), 0)
    from_small = _scaling(1 / shrink, 0.5 / shrink - 0.5)
    size = tuple(np.maximum(np.ceil(extent * scale), 8).astype(int).tolist())
    from_framed = _scaling(1, -1)
    framed = _framed_in_paper(resized(grey, shrink))
    matrix = to_pixels @ from_small @ from_framed
    level = cv2.warpPerspective(framed, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    page_size, letter = grey.shape[1::-1], letter_height and letter_height * scale
    return FlatPage(level, np.linalg.inv(to_pixels), page_size, letter, outline)


def _trusted_box(
    grey: np.ndarray,
    to_flat: np.ndarray,
    anchor: np.ndarray,
    outline: np.ndarray | None,
) -> tuple[np.ndarray, np.ndarray]:
    """The corner and the size, once flat, of all that is not stretched too far."""
    height, width = grey.shape
    ticks = np.linspace(0, 1, 24)
    if outline is None:
        points = np.stack(np.meshgrid(ticks * width, ticks * height), -1).reshape(-1, 2)
        points = np.vstack([points, anchor])
    else:
        middle = outline.mean(0)
        points = (middle + ticks[:, None, None] * (outline - middle)).reshape(-1, 2)
    depth = (points @ to_flat[2, :2] + to_flat[2, 2]) / (
        anchor @ to_flat[2, :2] + to_flat[2, 2]
    )
    is_trusted = depth > 1 / np.sqrt(MAX_STRETCH)
    flat = _mapped(points[is_trusted] if is_trusted.any() else anchor[None], to_flat)
    return flat.min(0), np.maximum(np.ptp(flat, axis=0), 8)


def _scaling(scale: float, shift: float | np.ndarray) -> np.ndarray:
    """3 x 3: scale, and then shift."""
    matrix = np.diag([scale, scale, 1.0])
    matrix[:2, 2] = shift
    return matrix
