"""Find and read a page's grids: the grid stage proposes lattices, and the OCR stage judges them."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from sopaletras.grid.channels import Channels
from sopaletras.grid.ink import View
from sopaletras.grid.lattices import VIEWS, Candidate, find_lattices
from sopaletras.model import Grid, Lattice, Notice, Page
from sopaletras.ocr import layer
from sopaletras.ocr.engines import Reader
from sopaletras.ocr.survey import LARGE_GRID, SMALL_LETTER, Survey, cut_sides, illegible, probe, survey
from sopaletras.pages.limits import MAX_PICTURED_SIDE

MAX_EXTENSIONS = 8
BLANK_RANGE = 12  # grey levels; a page that spans fewer holds nothing
MIN_TIGHT_COMPANION = 10  # cells a side
MIN_COMPANION_SHARE = 0.25  # of the largest grid's cells: a smaller grid beside it must read cleanly
COMPANION_SPACING = 1.7  # the grids of a page are set alike: letters so much closer are a spaced-out list
WELL_READ = 0.85  # the share of cells that are sure
MIN_ILLEGIBLE_CELLS = 36
ROOMY_STEP = 1.35  # in letter sizes
MIN_PIECE_CELLS = 12
PIECE_SIZE_RATIO = 1.5
PIECE_REACH = 1.5  # cells


@dataclass(frozen=True)
class Found:
    survey: Survey
    view: View
    confirmed: bool = False  # another view found the same cells

    @property
    def well_read(self) -> bool:
        return bool(self.survey.sure >= max(WELL_READ * self.survey.cells.sum(), MIN_ILLEGIBLE_CELLS))

    @property
    def is_large(self) -> bool:
        """Large, and whole."""
        return self.survey.sure >= LARGE_GRID and bool(self.survey.cells[self.survey.box].all())

    @property
    def well_seen(self) -> bool:
        """In the wrong shade, the gaps in letters make a lattice too, but a patchy one."""
        return bool(self.survey.lattice.seen[self.survey.cells].mean() >= WELL_READ)

    @cached_property
    def is_roomy(self) -> bool:
        lattice = self.survey.lattice
        return self.well_read and bool(lattice.pitch().min() > ROOMY_STEP * max(lattice.letter_size()))

    @property
    def outline(self) -> np.ndarray:
        """The convex hull of the cells' centres."""
        return cv2.convexHull(self.survey.lattice.centres[self.survey.cells].astype(np.float32))

    @property
    def merit(self) -> float:
        """Cells read for sure, less a price for those that are not, and for holes."""
        found = self.survey
        return found.sure - 0.25 * (int(found.cells.sum()) - found.sure) - 0.1 * int((~found.cells[found.box]).sum())

    def overlaps(self, other: "Found") -> bool:
        return cv2.intersectConvexConvex(self.outline, other.outline)[0] > 0

    def holds(self, lattice: Lattice) -> bool:
        """Whether the lattice is a part of this one that is not worth reading again."""
        middle = lattice.centres[lattice.seen].mean(0).tolist()
        return (self.survey.clean or self.survey.sure >= LARGE_GRID) and cv2.pointPolygonTest(
            self.outline, middle, False
        ) > 0

    def garbles(self, piece: "Found") -> bool:
        """Whether this is only a poor reading of what another view showed to be no puzzle."""
        is_poor = self.survey.sure < WELL_READ * self.survey.cells.sum()
        return bool(is_poor and piece.survey.sure >= self.survey.sure and self.overlaps(piece))

    def goes_on_into(self, piece: "Found") -> bool:
        """Whether like letters stand in rank just outside, so that this may be only part of the grid."""
        ours, theirs = self.survey.lattice, piece.survey.lattice
        if abs(np.log(ours.letter_size()[1] / theirs.letter_size()[1])) > np.log(PIECE_SIZE_RATIO):
            return False
        outline, pitch = self.outline, ours.pitch().min()
        centres = theirs.centres[piece.survey.cells].tolist()
        away = np.array([-cv2.pointPolygonTest(outline, centre, True) for centre in centres]) / pitch
        return bool(away.min() < PIECE_REACH and (away > 0.4).sum() >= MIN_PIECE_CELLS / 2)


def find_grids(page: Page, region: tuple[int, int, int, int] | None = None) -> tuple[list[Found], Notice | None]:
    """The page's legible grids in reading order, or why there is none. `region` is left, top, right, bottom."""
    best: list[Found] = []
    if int(page.grey.max()) - int(page.grey.min()) < BLANK_RANGE:
        return [], Notice("no_puzzle")
    channels = Channels(page)
    pieces: list[Found] = []  # letters in rank that make no puzzle by themselves

    def has_roomy_grid() -> bool:
        """The grids of a page are set alike, so beside such a one, close letters are only its list."""
        return any(found.is_roomy for found in best)

    for view in VIEWS:
        if any(found.well_read and found.well_seen and found.view.light != view.light for found in best):
            continue
        if any(found.is_large and found.view.long_side == view.long_side for found in best):
            continue  # only another scale can do better
        grey = channels.get(view.channel)
        if grey is page.grey and view.channel != "grey" and not view.light:
            continue  # a page with no colour looks the same in every channel
        for candidate in find_lattices(grey, view, region, has_roomy_grid):
            if any(found.view == view and found.holds(candidate.lattice) for found in best):
                continue
            judged = _survey_whole(grey, candidate)
            if judged and judged.is_puzzle():
                best = _merged(best, Found(judged, view))
            elif judged and judged.legible and judged.sure >= MIN_PIECE_CELLS and not judged.lattice.is_tight():
                pieces.append(Found(judged, view))
        best = _without_scraps(best)
        if any(found.goes_on_into(piece) for found in best for piece in pieces):
            continue
        if best and all(found.survey.clean or (found.confirmed and found.well_read) for found in best):
            break
    best = [found for found in best if not any(found.garbles(piece) for piece in pieces)]
    if any(max(found.survey.cells[found.survey.box].shape) > MAX_PICTURED_SIDE for found in best):
        return [], Notice("too_many_cells", {"limit": MAX_PICTURED_SIDE})
    legible = [found for found in best if found.survey.legible]
    if legible:
        return _in_reading_order(legible), None
    large = [found for found in best if found.survey.cells.sum() >= MIN_ILLEGIBLE_CELLS and not found.view.boxes]
    return [], illegible(large[0].survey) if large else Notice("no_puzzle")


def _survey_whole(grey: np.ndarray, candidate: Candidate) -> Survey | None:
    """A line of letters joined by a pen stops the lattice's growth; the reader sees past it."""
    if candidate.unfinished:
        if not probe(grey, candidate.lattice):
            return None
        candidate.extend(np.zeros_like(candidate.lattice.seen))
    judged = survey(grey, candidate.lattice)
    for _ in range(MAX_EXTENSIONS):
        if not (judged and judged.beyond.any() and judged.legible and judged.lattice.glyph[0] < 0.8):
            break
        candidate.extend(judged.beyond)
        judged = survey(grey, candidate.lattice)
    return judged


def _merged(best: list[Found], found: Found) -> list[Found]:
    """The grids with `found` in place of those that it overlaps, if it is better than they are together."""
    rivals = [other for other in best if found.overlaps(other)]
    others = [other for other in best if not found.overlaps(other)]
    if not rivals:
        return [*others, found]
    winners = [found] if found.merit > sum(other.merit for other in rivals) else rivals
    ours, theirs = (each.survey.cells[each.survey.box] for each in (found, rivals[0]))
    if found.view.long_side != rivals[0].view.long_side and len(rivals) == 1 and np.array_equal(ours, theirs):
        winners = [replace(winners[0], confirmed=True)]
    return others + winners


def _without_scraps(grids: list[Found]) -> list[Found]:
    """Beside a real grid, a block of typewritten entries or a few stray letters is no second puzzle."""
    if len(grids) < 2:
        return grids
    if any(found.well_read and not found.survey.lattice.is_tight() for found in grids):
        grids = [found for found in grids if not found.survey.lattice.is_tight() or _is_whole(found)]
    largest = max((found.survey for found in grids), key=lambda each: each.sure)
    tightest = COMPANION_SPACING * largest.lattice.glyph[0]
    grids = [found for found in grids if found.survey.lattice.glyph[0] < tightest or found.survey.clean]
    return [found for found in grids if found.survey.clean or found.survey.sure >= MIN_COMPANION_SHARE * largest.sure]


def _is_whole(found: Found) -> bool:
    return found.survey.clean and min(found.survey.cells[found.survey.box].shape) >= MIN_TIGHT_COMPANION


def _in_reading_order(grids: list[Found]) -> list[Found]:
    """Rows of grids from the top, each from the left, as the page is held to read it."""
    across, down = (step.mean((0, 1)) for step in grids[0].survey.lattice.steps())
    upright = np.linalg.inv(np.stack([across, down], 1))
    spans = [found.outline[:, 0] @ upright.T for found in grids]
    waiting, ordered = sorted(range(len(grids)), key=lambda at: spans[at][:, 1].min()), []
    while waiting:
        first = spans[waiting[0]][:, 1]
        level = [at for at in waiting if spans[at][:, 1].min() <= first.max()]
        ordered += sorted(level, key=lambda at: spans[at][:, 0].min())
        waiting = [at for at in waiting if at not in level]
    return [grids[at] for at in ordered]


def read_grid(page: Page, found: Survey, reader: Reader) -> Grid:
    lattice, cells = found.lattice, found.cells
    centres = page.to_units(lattice.centres)
    height = lattice.letter_size()[1]
    letters = reader.read_cells(found.look, lambda side: found.cutter.ink(lattice, cells, side))
    if page.layer:
        letters = layer.correct_cells(letters, centres[cells], height * page.scale, page.layer)
    probabilities = np.zeros((*cells.shape, len(letters.alphabet)), np.float16)
    probabilities[cells] = letters.probabilities
    notices = [Notice(f"cut_off_{side}") for side in cut_sides(found, (page.grey.shape[1], page.grey.shape[0]))]
    if found.sure < WELL_READ * cells.sum():
        notices.append(Notice("small_print" if height < SMALL_LETTER else "hard_to_read"))
    box = found.box
    return Grid(found.rows(letters), centres[box].round(1), probabilities[box], letters.alphabet, tuple(notices))
