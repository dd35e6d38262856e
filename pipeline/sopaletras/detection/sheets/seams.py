"""The straight lines along which paper parts: a fold, a gap, or a blank strip."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from sopaletras.detection.sheets.sketch import Sketch

STATIONS = 40  # along a line, at which the light across it is measured
SLOPES = np.linspace(-0.3, 0.3, 41)  # against the direction that is expected
WALL_REACH = 0.12  # of the picture's longer side: how far off a valley's rims may be
MAX_VALLEYS = 3  # that are examined, the deepest first
SHALLOWEST = 0.06  # the share of the light that a valley must lose
PAPER_LIGHT = 0.55  # of the light on a grid's paper: anything darker is no sheet
STEEPEST_WALL = 0.5  # the share of a fold's depth that it may lose in two steps
PRINT_CONTRAST = 30  # grey levels
PRINT_SAMPLES = 600  # along a line


@dataclass(frozen=True)
class Seam:
    """A line without ends, in pixels of the picture."""

    point: np.ndarray
    along: np.ndarray  # a unit vector
    is_fold: bool = False  # so print may be lost in it

    @property
    def across(self) -> np.ndarray:
        return np.array([self.along[1], -self.along[0]])

    def offsets(self, points: np.ndarray) -> np.ndarray:
        """How far each point lies from it, with the sign of its side."""
        return (points - self.point) @ self.across

    def parts(self, first: np.ndarray, second: np.ndarray) -> bool:
        """Whether the first points all lie on one side, and the second opposite."""
        sides = np.sign([*self.offsets(first), *-self.offsets(second)])
        return bool((sides == sides[0]).all())

    def points(self, distances: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """len(distances) x len(offsets) x 2: so far along it, and so far across."""
        middles = self.point + distances[:, None] * self.along
        return middles[:, None] + offsets[:, None] * self.across


@dataclass(frozen=True)
class Valley:
    """A line that is darker than the paper on both its sides.

    Arrays have a value a station.
    """

    seam: Seam
    distances: np.ndarray  # along the seam
    depths: np.ndarray  # the share of the light that is lost
    rims: np.ndarray  # the grey level of the darker side


def valleys(sketch: Sketch, axis: Seam) -> Iterator[Valley]:
    """The deepest ones that run about as `axis` does."""
    corners = (
        np.array(list(product(*zip((0, 0), sketch.size, strict=True)))) - axis.point
    )
    lengthwise, crosswise = corners @ axis.along, corners @ axis.across
    distances = np.linspace(lengthwise.min(), lengthwise.max(), STATIONS + 2)[1:-1]
    offsets = np.arange(crosswise.min(), crosswise.max(), sketch.step)
    paper = sketch.paper_at(axis.points(distances, offsets))
    rims = _rims(paper, round(WALL_REACH * sketch.size.max() / sketch.step))
    depths = 1 - (paper + 1) / (rims + 1)
    if np.count_nonzero(depths.max(1) > SHALLOWEST) < STATIONS / 4:
        return

    shifts = np.rint(np.outer(SLOPES, distances) / sketch.step).astype(int)
    margin = np.abs(shifts).max()
    padded = np.pad(depths, ((0, 0), (margin, margin)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, len(offsets), axis=1)
    totals = windows[np.arange(STATIONS), margin + shifts].sum(1)  # slopes x offsets
    for _ in range(MAX_VALLEYS):
        slope, at = np.unravel_index(totals.argmax(), totals.shape)
        if totals[slope, at] < SHALLOWEST * STATIONS / 4:
            return
        heading = axis.along + SLOPES[slope] * axis.across
        length = np.linalg.norm(heading)
        seam = Seam(axis.point + offsets[at] * axis.across, heading / length)
        on_line = np.arange(STATIONS), (at + shifts[slope]).clip(0, len(offsets) - 1)
        yield Valley(seam, distances * length, depths[on_line], rims[on_line])
        totals[
            :, np.abs(offsets - offsets[at]) < WALL_REACH * sketch.size.max() / 2
        ] = 0


def _rims(paper: np.ndarray, reach: int) -> np.ndarray:
    """For each place, the lightest paper within reach on its darker side."""
    window = np.ones((1, reach + 1), np.uint8)
    left, right = (cv2.dilate(paper, window, anchor=(at, 0)) for at in (reach, 0))
    return np.minimum(left, right)


def printed_share(sketch: Sketch, seam: Seam, distances: np.ndarray) -> float:
    """How much of the line crosses print, between the first distance and the last."""
    stations = np.linspace(distances[0], distances[-1], PRINT_SAMPLES)
    levels = sketch.levels_at(seam.points(stations, np.zeros(1))).astype(np.uint8)
    ground = cv2.medianBlur(levels, PRINT_SAMPLES // 20 | 1)
    return float((cv2.absdiff(levels, ground) > PRINT_CONTRAST).mean())


def slopes_gently(sketch: Sketch, seam: Seam, distances: np.ndarray) -> bool:
    """Whether the light fades toward the line, as in a fold.

    A printed panel has steep edges.
    """
    offsets = np.arange(0, WALL_REACH * sketch.size.max(), sketch.step)
    for side in (1, -1):
        wall = np.median(
            sketch.paper_at(seam.points(distances, side * offsets)), axis=0
        )
        wall = wall[: wall.argmax() + 1]
        steepest = np.max(wall[2:] - wall[:-2], initial=0)
        if 0 < steepest < STEEPEST_WALL * np.ptp(wall):
            return True
    return False


def at_its_darkest(sketch: Sketch, seam: Seam, distances: np.ndarray) -> Seam:
    """A fold, moved onto the very bottom of its shadow, which the sketch rounds off."""
    stations = np.linspace(distances[0], distances[-1], 2 * STATIONS)
    offsets = np.linspace(-5, 5, 41) * sketch.step
    levels = sketch.levels_at(seam.points(stations, offsets))
    ends = []
    for half in np.split(np.arange(len(stations)), 2):
        profile = np.percentile(levels[half], 70, axis=0)  # print is darker still
        darkest = np.convolve(profile, np.ones(3), "valid").argmin() + 1
        ends.append(
            seam.points(stations[half].mean(keepdims=True), offsets[[darkest]])[0, 0]
        )
    heading = ends[1] - ends[0]
    return Seam(ends[0], heading / np.linalg.norm(heading), is_fold=True)


def blankest(sketch: Sketch, axis: Seam, reach: float, length: float) -> Seam:
    """The line along the widest blank strip, up to `reach` from `axis`."""
    offsets = np.linspace(-reach, reach, 121)
    distances = np.linspace(-length / 2, length / 2, PRINT_SAMPLES)
    points = axis.points(distances, offsets)
    is_print = sketch.paper_at(points) - sketch.levels_at(points) > PRINT_CONTRAST
    shares = cv2.GaussianBlur(is_print.mean(0)[None], (0, 0), 2)[0]
    off_centre = np.abs(offsets) / reach / PRINT_SAMPLES  # it only breaks ties
    offset = offsets[np.argmin(shares + off_centre)]
    return Seam(axis.point + offset * axis.across, axis.along)
