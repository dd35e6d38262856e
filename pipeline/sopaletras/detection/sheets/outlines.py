"""Where each sheet lies in its picture, by the light and by how its grids lie."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from sopaletras.detection.grid.judge.scoring import Candidate
from sopaletras.detection.sheets.seams import (
    PAPER_LIGHT,
    SHALLOWEST,
    Seam,
    Valley,
    at_its_darkest,
    blankest,
    printed_share,
    slopes_gently,
    valleys,
)
from sopaletras.detection.sheets.sketch import Sketch

# Of the largest grid's: a smaller one may be a logo, and parts nothing.
MAIN_AREA = 0.15
MAX_GRIDS = 12  # that are compared
FOLD_REACH = 0.7  # in the grid's heights, from its middle: the fold must run this far
FOLD_SHARE = 0.8  # of that stretch, that must lie in shadow
GAP_SHARE = 0.93  # of the stretch with paper on both sides, that must show the desk
MAX_PRINTED = 0.03  # the share of a seam that may cross print
DARKEST_PAPER = 60  # grey levels: on darker paper, grain passes for shadow
JOINED_GRIDS = 1.5  # width over height, from which a grid across a fold may be two
JOINED_DEPTH = 0.3  # the share of the light that such a fold must lose
ASKEW = 2.5  # degrees, between two grids that are not on one sheet
STRIP_WIDTH = 0.7  # of a page's width: less is a strip of the facing page
PAGE_WIDTH = 1.6  # at most, in the distance from the fold to the far side of its grid
EDGE_ROOM = 1.3  # cells
HALVING_REACH = 0.12  # of the picture's length: how far off its middle it may be halved
MIN_SAMPLES = 3  # of a seam, beside the grid


@dataclass(frozen=True)
class Outline:
    """The part of a picture that one sheet has to itself."""

    corners: np.ndarray  # N x 2, convex, in pixels of the picture
    fold: Seam | None = None
    is_strip: bool = False  # only the edge of a facing page

    @staticmethod
    def whole(shape: tuple[int, ...]) -> "Outline":
        """Of a picture with so many rows and columns."""
        return Outline(np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)]) * shape[::-1])

    def holds(self, point: np.ndarray) -> bool:
        polygon = self.corners.astype(np.float32)
        return cv2.pointPolygonTest(polygon, point.tolist(), False) >= 0

    def cut(self, seam: Seam, kept: np.ndarray) -> "Outline":
        """What lies on the same side of the seam as the point that is `kept`."""
        heights = seam.offsets(self.corners) * np.sign(seam.offsets(kept))
        corners = []
        for at, (corner, height) in enumerate(zip(self.corners, heights, strict=True)):
            last, last_height = self.corners[at - 1], heights[at - 1]
            if height * last_height < 0:
                corners.append(
                    last + (corner - last) * last_height / (last_height - height)
                )
            if height >= 0:
                corners.append(corner)
        fold = seam if seam.is_fold else self.fold
        return replace(self, corners=np.array(corners), fold=fold)

    def halves(self, seam: Seam) -> list["Outline"]:
        return [self.cut(seam, seam.point + side * seam.across) for side in (-1, 1)]


def middle_of(grid: Candidate) -> np.ndarray:
    return grid.hull[:, 0].mean(0)


def upright_axes(grid: Candidate) -> np.ndarray:
    """2 x 2: the unit vectors along its rows, and down its columns."""
    steps = np.array([step[grid.cells].mean(0) for step in grid.reading.lattice.steps])
    return steps / np.linalg.norm(steps, axis=1, keepdims=True)


def main_grids(found: Sequence[Candidate]) -> list[Candidate]:
    """Those that are surely puzzles, the largest first."""
    puzzles = [each for each in found if each.odds > 0]
    puzzles.sort(key=lambda each: -cv2.contourArea(each.hull))
    least = MAIN_AREA * cv2.contourArea(puzzles[0].hull) if puzzles else 0
    large = [each for each in puzzles[1:] if cv2.contourArea(each.hull) >= least]
    return [*puzzles[:1], *(each for each in large if not each.is_like_a_list)][
        :MAX_GRIDS
    ]


def find_outlines(sketch: Sketch, grids: Sequence[Candidate]) -> list[Outline]:
    """One for each sheet that the paper shows. `grids` are the picture's main ones."""
    whole = Outline.whole(sketch.shape)
    if not grids:
        return [whole]
    if fold := _fold(sketch, grids):
        return _pages(sketch, fold, grids)
    return _loose_sheets(sketch, whole, grids)


def halved(sketch: Sketch) -> list[Outline]:
    """The picture in two across its length, where the user says that it has two."""
    along = np.eye(2)[sketch.size.argmin()]
    reach = HALVING_REACH * sketch.size.max()
    seam = blankest(sketch, Seam(sketch.size / 2, along), reach, sketch.size.min())
    return Outline.whole(sketch.shape).halves(seam)


def _fold(sketch: Sketch, grids: Sequence[Candidate]) -> Seam | None:
    """A soft shadow beside the largest grid's columns, that crosses no print."""
    grid = grids[0]
    across, down = upright_axes(grid)
    width, height = np.ptp(grid.hull[:, 0] @ np.array([across, down]).T, axis=0)
    paper = _paper_level(sketch, grid)
    for valley in valleys(sketch, Seam(middle_of(grid), down)):
        is_beside = np.abs(valley.distances) < FOLD_REACH * height
        is_shadow = (valley.depths > SHALLOWEST) & (
            valley.rims > max(PAPER_LIGHT * paper, DARKEST_PAPER)
        )
        if is_beside.sum() < MIN_SAMPLES or is_shadow[is_beside].mean() < FOLD_SHARE:
            continue
        stretch = valley.distances[is_shadow]
        if not slopes_gently(sketch, valley.seam, valley.distances[is_beside]):
            continue
        fold = at_its_darkest(sketch, valley.seam, stretch)
        is_deep = np.median(valley.depths[is_beside]) > JOINED_DEPTH
        may_cross = is_deep and width > JOINED_GRIDS * height
        if any(crosses(fold, each) for each in grids) and not may_cross:
            continue
        stretch = stretch - (fold.point - valley.seam.point) @ fold.along
        if printed_share(sketch, fold, stretch) < MAX_PRINTED:
            return fold
    return None


def crosses(seam: Seam, grid: Candidate) -> bool:
    """Whether two columns or more of the grid lie on each side of it."""
    offsets = seam.offsets(grid.hull[:, 0])
    return bool(min(offsets.max(), -offsets.min()) > grid.reading.lattice.pitch.max())


def _pages(sketch: Sketch, fold: Seam, grids: Sequence[Candidate]) -> list[Outline]:
    """The two sides of a fold, if both are printed.

    A narrow side with no whole grid is only a strip.
    """
    whole = Outline.whole(sketch.shape)
    pages = whole.halves(fold)
    facing = min(pages, key=lambda page: page.holds(middle_of(grids[0])))
    has_grid = any(facing.holds(middle_of(each)) for each in grids)
    if not has_grid and not sketch.shows_print(
        facing.corners, PAPER_LIGHT * _paper_level(sketch, grids[0])
    ):
        return [replace(whole, fold=fold)]
    (own,) = (page for page in pages if page is not facing)
    shapes = (facing.corners, own.corners, grids[0].hull[:, 0])
    widths = [np.abs(fold.offsets(corners)).max() for corners in shapes]
    is_narrow = widths[0] < STRIP_WIDTH * min(widths[1], PAGE_WIDTH * widths[2])
    on_facing = (each for each in grids if facing.holds(middle_of(each)))
    has_whole_grid = not all(_reaches_edge(each, sketch) for each in on_facing)
    return [own, replace(facing, is_strip=is_narrow and not has_whole_grid)]


def _reaches_edge(grid: Candidate, sketch: Sketch) -> bool:
    """Whether the picture has no room for one more line of its cells."""
    points, room = grid.hull[:, 0], EDGE_ROOM * grid.reading.lattice.pitch.max()
    return bool((points < room).any() or (points > sketch.size - room).any())


def _paper_level(sketch: Sketch, grid: Candidate) -> float:
    return float(np.median(sketch.paper_at(grid.reading.lattice.centres[grid.cells])))


def _loose_sheets(
    sketch: Sketch, whole: Outline, grids: Sequence[Candidate]
) -> list[Outline]:
    """Grids that no seam parts are on one sheet. Neighbours are compared first."""
    middles = [middle_of(each) for each in grids]
    pairs = list(combinations(range(len(grids)), 2))
    pairs.sort(key=lambda pair: np.linalg.norm(middles[pair[0]] - middles[pair[1]]))
    owners = list(range(len(grids)))  # each grid's sheet, named by one of its grids
    seams = list[tuple[Seam, int, int]]()
    for first, second in pairs:
        if owners[first] == owners[second]:
            continue
        hulls = grids[first].hull[:, 0], grids[second].hull[:, 0]
        known = next((seam for seam, *_ in seams if seam.parts(*hulls)), None)
        if seam := _seam_between(sketch, grids[first], grids[second], known):
            seams.append((seam, first, second))
        else:
            owners = [owners[first] if own == owners[second] else own for own in owners]

    outlines = dict.fromkeys(owners, whole)
    for seam, *pair in seams:
        for at in pair if owners[pair[0]] != owners[pair[1]] else ():
            outlines[owners[at]] = outlines[owners[at]].cut(seam, middles[at])
    return list(outlines.values())


def _seam_between(
    sketch: Sketch, first: Candidate, second: Candidate, known: Seam | None
) -> Seam | None:
    """The desk between two grids' sheets, or a blank strip if they lie askew."""
    joining = middle_of(second) - middle_of(first)
    distance = float(np.linalg.norm(joining))
    along = min(upright_axes(first), key=lambda axis: abs(axis @ joining))
    axis = Seam(middle_of(first) + joining / 2, along)
    hulls = first.hull[:, 0], second.hull[:, 0]
    paper = min(_paper_level(sketch, first), _paper_level(sketch, second))
    for valley in valleys(sketch, axis):
        if valley.seam.parts(*hulls) and _is_gap(sketch, valley, paper):
            return valley.seam
    if known or _angle_between(first, second) < ASKEW:
        return known
    seam = blankest(sketch, axis, distance / 4, 2 * distance)
    return seam if seam.parts(*hulls) else None


def _is_gap(sketch: Sketch, valley: Valley, paper: float) -> bool:
    """Whether the desk shows wherever paper lies on both sides.

    A printed bar stops short.
    """
    is_between = valley.rims > (1 - 2 * SHALLOWEST) * paper
    is_deep = valley.depths[is_between] > SHALLOWEST
    if not is_deep.size or is_deep.mean() < GAP_SHARE:
        return False
    return (
        printed_share(sketch, valley.seam, valley.distances[is_between]) < MAX_PRINTED
    )


def _angle_between(first: Candidate, second: Candidate) -> float:
    """In degrees, on the first one's plane, without quarter turns.

    A curl turns rows alone.
    """
    lattice = first.reading.lattice
    ideal = np.argwhere(first.cells)[:, ::-1] * lattice.pitch
    to_plane = cv2.findHomography(lattice.centres[first.cells], ideal)[0]
    if to_plane is None:
        return 0
    steps = upright_axes(second) * second.reading.lattice.pitch[:, None]
    points = middle_of(second) + np.vstack([[0, 0], steps])
    origin, *ends = cv2.perspectiveTransform(points[None], to_plane)[0]
    angles = np.degrees([np.arctan2(*(end - origin)) for end in ends])
    return float(np.abs((angles + 45) % 90 - 45).min())
