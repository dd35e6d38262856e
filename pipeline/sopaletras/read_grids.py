"""Find and read a page's grids: the grid stage proposes lattices, and the OCR stage judges them."""

from dataclasses import dataclass

import cv2
import numpy as np

from sopaletras.grid.ink import View
from sopaletras.grid.lattices import VIEWS, Candidate, find_lattices
from sopaletras.model import Grid, Notice, Page
from sopaletras.ocr import layer
from sopaletras.ocr.engines import Reader
from sopaletras.ocr.survey import SMALL_LETTER, Survey, cut_sides, illegible, survey
from sopaletras.pages.limits import MAX_PICTURED_SIDE

MAX_EXTENSIONS = 8
BLANK_RANGE = 12  # grey levels; a page that spans fewer holds nothing
MIN_COMPANION_SHARE = 0.15  # of the largest grid's cells: a smaller grid beside it must read cleanly
MIN_ILLEGIBLE_CELLS = 36


@dataclass(frozen=True)
class Found:
    survey: Survey
    view: View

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


def find_grids(grey: np.ndarray, region: tuple[int, int, int, int] | None = None) -> tuple[list[Found], Notice | None]:
    """The page's legible grids in reading order, or why there is none. `region` is left, top, right, bottom."""
    best: list[Found] = []
    if int(grey.max()) - int(grey.min()) < BLANK_RANGE:
        return [], Notice("no_puzzle")
    for view in VIEWS:
        for candidate in find_lattices(grey, view, region):
            judged = _survey_whole(grey, candidate)
            if judged and judged.is_puzzle():
                found = Found(judged, view)
                rivals = [other for other in best if found.overlaps(other)]
                if found.merit > sum(other.merit for other in rivals) or not rivals:
                    best = [other for other in best if not found.overlaps(other)] + [found]
        best = _without_scraps(best)
        if best and all(found.survey.clean for found in best):
            break
    if any(max(found.survey.cells[found.survey.box].shape) > MAX_PICTURED_SIDE for found in best):
        return [], Notice("too_many_cells", {"limit": MAX_PICTURED_SIDE})
    legible = [found for found in best if found.survey.legible]
    if legible:
        return _in_reading_order(legible), None
    large = [found for found in best if found.survey.cells.sum() >= MIN_ILLEGIBLE_CELLS]
    return [], illegible(large[0].survey) if large else Notice("no_puzzle")


def _survey_whole(grey: np.ndarray, candidate: Candidate) -> Survey | None:
    """A line of letters joined by a pen stops the lattice's growth; the reader sees past it."""
    judged = survey(grey, candidate.lattice)
    for _ in range(MAX_EXTENSIONS):
        if not (judged and judged.beyond.any() and judged.legible and judged.lattice.glyph[0] < 0.8):
            break
        candidate.extend(judged.beyond)
        judged = survey(grey, candidate.lattice)
    return judged


def _without_scraps(grids: list[Found]) -> list[Found]:
    largest = max((found.survey.sure for found in grids), default=0)
    return [found for found in grids if found.survey.clean or found.survey.sure >= MIN_COMPANION_SHARE * largest]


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
    if found.sure < 0.85 * cells.sum():
        notices.append(Notice("small_print" if height < SMALL_LETTER else "hard_to_read"))
    box = found.box
    return Grid(found.rows(letters), centres[box].round(1), probabilities[box], letters.alphabet, tuple(notices))
