"""The map between a picture and its flat sheet, fitted to the sheet's own grids.

A grid's cells stand in straight rows on paper, so no edge of the paper is needed.
"""

from collections.abc import Sequence

import cv2
import numpy as np

FOCAL_LENGTH = 0.8  # of a phone's camera, in the picture's longer side
MIN_SIDE = 3  # cells: a narrower grid tells no perspective
SMOOTHING = 1.5  # in cells: how far the bend at one cell reaches
MAX_ANCHORS = 250  # cells of a grid
# Far from the grid, perspective is trusted only up to this change of scale.
MAX_STRETCH = 1.6
REACH = 150  # in cells, from the largest grid


class Warp:
    """Perspective, and then a smooth bend. Flat places are in the largest grid's rows."""

    def __init__(self, grids: Sequence[np.ndarray], size: np.ndarray) -> None:
        """Each grid is M x N x 2 centres, in pixels of a picture of this size."""
        largest = max(grids, key=lambda own: np.isfinite(own).sum())
        self._to_picture = _perspective(largest, size)
        self._middle = np.nanmean(largest, (0, 1))
        anchors, bends = [], []
        for cells, centres in map(_anchors, grids):
            places = _mapped(centres, np.linalg.inv(self._to_picture))
            anchors.append(_in_rows(cells, places))
            bends.append(places - anchors[-1])
        self._anchors, self._bends = np.concatenate(anchors), np.concatenate(bends)
        # Smoothing flattens the bend near the grid's border, so it is overstated.
        self._bends = 2 * self._bends - self._bend(self._anchors)

    def to_picture(self, places: np.ndarray) -> np.ndarray:
        return _mapped(places + self._bend(places), self._to_picture)

    def to_flat(self, points: np.ndarray) -> np.ndarray:
        bent = places = _mapped(points, np.linalg.inv(self._to_picture))
        for _ in range(3):
            places = bent - self._bend(places)
        return places

    def bounds(self, outline: np.ndarray) -> np.ndarray:
        """2 x 2: the flat box round as much of this outline as can be trusted."""
        middle = outline.mean(0)
        points = middle + np.linspace(0, 1, 24)[:, None, None] * (outline - middle)
        points = np.vstack([points.reshape(-1, 2), self._middle])
        *slope, level = np.linalg.inv(self._to_picture)[2]
        depths = (points @ slope + level) / (self._middle @ slope + level)
        places = self.to_flat(points[depths > 1 / MAX_STRETCH]).clip(-REACH, REACH)
        return np.array([places.min(0), places.max(0)])

    def _bend(self, places: np.ndarray) -> np.ndarray:
        """Beyond the grids, the paper is taken to bend as it does at their border."""
        places = places.clip(self._anchors.min(0), self._anchors.max(0))
        x, y = (places[..., axis, None] - self._anchors[:, axis] for axis in (0, 1))
        nearness = 1 / (x * x + y * y + SMOOTHING**2)
        weights = nearness * nearness * nearness
        return weights @ self._bends / weights.sum(-1, keepdims=True)


def _anchors(grid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Some cells' columns and rows, and their centres."""
    is_taken = np.isfinite(grid[..., 0])
    step = int(np.ceil(np.sqrt(is_taken.sum() / MAX_ANCHORS)))
    cells = np.argwhere(is_taken)[:, ::-1]
    cells = cells[((cells - cells[0]) % step == 0).all(1)]
    return cells.astype(float), grid[cells[:, 1], cells[:, 0]]


def _in_rows(cells: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The nearest places at which the cells stand level, and evenly apart."""
    steps = cells - cells.mean(0)
    pitch = (steps * places).sum(0) / np.maximum((steps**2).sum(0), 1e-9)
    return places.mean(0) + steps * pitch


def _perspective(grid: np.ndarray, size: np.ndarray) -> np.ndarray:
    """3 x 3, to the picture. A cell is 1 high, and as wide as it is on paper."""
    cells, centres = _anchors(grid)
    cells -= cells.mean(0)
    has_area = np.ptp(cells, axis=0).min() + 1 >= MIN_SIDE
    matrix = cv2.findHomography(cells, centres)[0] if has_area else None
    if matrix is None:
        pitch = max(np.ptp(centres, axis=0).max() / max(np.ptp(cells), 1), 1)
        return np.vstack([np.c_[pitch * np.eye(2), centres.mean(0)], (0, 0, 1)])
    focus = FOCAL_LENGTH * size.max()
    camera = np.vstack([np.c_[focus * np.eye(2), size / 2], (0, 0, 1)])
    across, down, _ = np.linalg.norm(np.linalg.solve(camera, matrix), axis=0)
    return matrix @ np.diag([down / across, 1, 1])


def _mapped(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    lifted = points @ matrix[:, :2].T + matrix[:, 2]
    return lifted[..., :2] / lifted[..., 2:]
