"""The blots of ink that may be letters, and their neighbours."""

from dataclasses import dataclass

import cv2
import numpy as np

SMALLEST_GLYPH = 5  # pixels, on its longer side
LARGEST_GLYPH = 0.24  # of the page's longer side
MAX_GLYPHS = 60_000  # the largest are kept: 200 x 200 cells and their list fit
NEIGHBOURS = 12  # glyphs that count as near one
SIZE_RATIO = 1.7  # between two letters of one font and size
GHOST_SHARE = 0.5  # of the darkness of the glyphs nearby
LEAST_AREA = 1e-6  # square pixels, to divide by


@dataclass(frozen=True)
class Glyphs:
    labels: np.ndarray  # the picture, with each glyph's pixels set to its id
    count: int  # of labels, the paper's and the dropped blots' too
    ids: np.ndarray  # N
    boxes: np.ndarray  # N x 4: left, top, width, height
    areas: np.ndarray  # N, in pixels
    centres: np.ndarray  # N x 2
    sizes: np.ndarray  # N: the longer side

    def __len__(self) -> int:
        return len(self.ids)

    def only(self, kept: np.ndarray) -> "Glyphs":
        each = (self.ids, self.boxes, self.areas, self.centres, self.sizes)
        return Glyphs(self.labels, self.count, *(own[kept] for own in each))

    def pixels(self, index: int) -> np.ndarray:
        left, top, width, height = self.boxes[index]
        rows, columns = np.nonzero(
            self.labels[top : top + height, left : left + width] == self.ids[index]
        )
        return np.stack([columns + left, rows + top], 1)

    def strengths(self, ink: np.ndarray, darkness: np.ndarray) -> np.ndarray:
        """Each glyph's mean darkness."""
        inked = np.flatnonzero(ink > 0)  # far quicker on booleans
        sums = np.bincount(self.labels.ravel()[inked], darkness.ravel()[inked])
        return np.asarray(sums[self.ids] / self.areas)

    def at_edge(self) -> np.ndarray:
        far_corners = self.boxes[:, :2] + self.boxes[:, 2:]
        at_far_edge = (far_corners == self.labels.shape[::-1]).any(1)
        return np.asarray((self.boxes[:, :2] == 0).any(1) | at_far_edge)


def find_glyphs(
    ink: np.ndarray, smallest: int = SMALLEST_GLYPH, largest: float = LARGEST_GLYPH
) -> Glyphs:
    # There are no more blots than runs, and labels of 16 bits take half the time.
    runs = np.count_nonzero(ink[:, 1:] > ink[:, :-1]) + len(ink)
    depth = cv2.CV_16U if runs < np.iinfo(np.uint16).max else cv2.CV_32S
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        ink, connectivity=8, ltype=depth
    )
    sizes = stats[:, 2:4].max(1)
    ids = np.flatnonzero((sizes >= smallest) & (sizes <= largest * max(ink.shape)))
    ids = ids[ids > 0]
    if len(ids) > MAX_GLYPHS:
        ids = np.sort(ids[np.argsort(-sizes[ids], kind="stable")[:MAX_GLYPHS]])
    boxes = stats[ids, :4]
    centres = boxes[:, :2] + (boxes[:, 2:] - 1) / 2
    areas, own_sizes = stats[ids, 4], sizes[ids].astype(float)
    return Glyphs(labels, count, ids, boxes, areas, centres, own_sizes)


def without_ghosts(glyphs: Glyphs, ink: np.ndarray, darkness: np.ndarray) -> Glyphs:
    """Drop the glyphs that are far paler than their like: print on the back."""
    if len(glyphs) < 2:
        return glyphs
    strengths = glyphs.strengths(ink, darkness)
    near = Neighbours(glyphs.centres).nearest(glyphs.centres, NEIGHBOURS * 3 // 4)
    is_rival = glyphs.sizes[near] > glyphs.sizes[:, None] / SIZE_RATIO
    rivals = np.sort(np.where(is_rival, strengths[near], 0), axis=1)
    return glyphs.only(strengths > GHOST_SHARE * rivals[:, -2])


class Neighbours:
    """Nearest-neighbour search over points."""

    def __init__(self, points: np.ndarray) -> None:
        self._points = np.ascontiguousarray(points, np.float32)
        # A single k-d tree, which is exact.
        self._index = cv2.flann.Index(self._points, {"algorithm": 4})

    def nearest(self, queries: np.ndarray, count: int) -> np.ndarray:
        """Queries x count indices, nearest first, or all if there are fewer."""
        count = min(count, len(self._points))
        found, _ = self._index.knnSearch(
            np.ascontiguousarray(queries, np.float32), count, params={"checks": -1}
        )
        return np.asarray(found)


def in_steps(vectors: np.ndarray, across: np.ndarray, down: np.ndarray) -> np.ndarray:
    """Express (x, y) vectors as so many steps across and so many down."""
    area = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    area = np.where(np.abs(area) < LEAST_AREA, LEAST_AREA, area)
    x, y = vectors[..., 0], vectors[..., 1]
    columns = x * down[..., 1] - y * down[..., 0]
    rows = y * across[..., 0] - x * across[..., 1]
    return np.stack([columns, rows], -1) / area[..., None]
