"""Look for a page's grids: lattices are proposed, read and judged, view after view."""

from dataclasses import replace

import cv2
import numpy as np

from sopaletras.detection.grid.channels import Channels
from sopaletras.detection.grid.interleaving import interleaved
from sopaletras.detection.grid.judge.grids import is_faint
from sopaletras.detection.grid.judge.scoring import (
    WELL_READ,
    Candidate,
    best_apart,
    in_reading_order,
    judge,
)
from sopaletras.detection.grid.lattices import PROBE_CELLS, Finder, Proposal
from sopaletras.detection.grid.prose import Prose
from sopaletras.detection.grid.views import View, views_for
from sopaletras.inputs.limits import MAX_PICTURED_SIDE, TooManyCellsError
from sopaletras.values import SEVERAL
from sopaletras.values.pixels import Probe, turned, undoing

BLANK_RANGE = 12  # grey levels; a page that spans fewer holds nothing
# Log odds, of being a puzzle and of being whole, from which no other view is tried.
SETTLED_ODDS = 2.5
# Cells read, after which the search ends; far fewer once the grids are legible.
CELL_BUDGET = 20_000
MAX_EXTENSIONS = 6
# Of the page: beside so small a grid, the puzzle itself may be yet to find.
LOGO_AREA = 0.02
LOGO_CELLS = 120  # a grid with more is no logo, however small
MOSTLY = 0.5  # of a grid's cells
PATCHY = 0.5  # blocks of four letters, for each letter
ROOMY_GLYPH = 0.7  # of its cell
MANY_VIEWS = 4  # that agree

Region = tuple[int, int, int, int]  # left, top, right, bottom


def find_candidates(
    channels: Channels, probe: Probe, region: Region | None = None
) -> list[Candidate]:
    """The word searches in reading order or, failing any, the likeliest table."""
    page = channels.page
    if all(np.ptp(channels.get(name)) < BLANK_RANGE for name in ("grey", "hue")):
        return []
    views, search = views_for(page.grey), _Search(region, probe)
    logo_area = 0 if region else LOGO_AREA * page.grey.size
    while views:
        puzzles = [each for each in best_apart(search.found) if each.odds > 0]
        wanted = [view for view in views if view.glyphs in map(_better_glyphs, puzzles)]
        if any(is_faint(each, page) for each in puzzles):
            wanted += [view for view in views if view.channel == "hue"]
        are_settled = all(_is_settled(each, search.found) for each in puzzles)
        if are_settled and not wanted and _are_no_logos(puzzles, logo_area):
            break
        if search.cells_read > _budget(puzzles):
            break
        view = [*wanted, *views][0]
        views.remove(view)
        clear = filter(_is_well_read, puzzles)
        of_other_shade = [
            own for own in clear if own.reading.lattice.light != view.light
        ]
        if _are_no_logos(of_other_shade, logo_area):
            continue
        grey = channels.get(view.channel)
        is_colourless = grey is page.grey and view.channel != "grey"
        if view.light or not is_colourless:
            search.look(grey, view)
    best = best_apart(search.found)
    return in_reading_order([each for each in best if each.odds > 0] or best[:1])


def _are_no_logos(puzzles: list[Candidate], logo_area: float) -> bool:
    """Whether they are large enough to be the page's own puzzles.

    The area is in square pixels.
    """
    area = sum(cv2.contourArea(each.hull) for each in puzzles)
    return area > logo_area or any(
        each.cells.sum() > LOGO_CELLS and _is_well_read(each) for each in puzzles
    )


def _budget(puzzles: list[Candidate]) -> float:
    """The cells that are worth reading in all: fewer, once the grids are good."""
    are_good = all(each.legibility > WELL_READ and each.whole > 0 for each in puzzles)
    return CELL_BUDGET / 4 if puzzles and are_good else CELL_BUDGET


def is_sound(candidate: Candidate) -> bool:
    """Whether it is whole and well read, so that no other view is worth trying."""
    return candidate.whole > SETTLED_ODDS and _is_well_read(candidate)


def _is_well_read(candidate: Candidate) -> bool:
    is_known = candidate.reading.letters.script != "foreign"
    return bool(
        is_known and candidate.legibility > WELL_READ and candidate.score > SETTLED_ODDS
    )


def _better_glyphs(candidate: Candidate) -> str | None:
    """The kind of view that suits what this one saw."""
    cells, lattice = candidate.cells, candidate.reading.lattice
    if (
        cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]
    ).sum() < PATCHY * cells.sum():
        return "sparse"  # its letters stand in strings, so more may lie beyond a gap
    if (
        candidate.reading.letters.printed[cells.ravel()] == SEVERAL
    ).mean() > MOSTLY / 2:
        return "joined"
    # They touch their rules.
    return (
        "boxes" if candidate.whole < 0 and lattice.seen[cells].mean() < MOSTLY else None
    )


def _is_settled(candidate: Candidate, found: list[Candidate]) -> bool:
    """Whole and well read, or found just so by several views."""
    size = candidate.cells.sum()
    peers = sum(own.cells.sum() == size and own.overlaps(candidate) for own in found)
    return (
        candidate.whole > SETTLED_ODDS and (peers > 2 or _is_well_read(candidate))
    ) or (peers > MANY_VIEWS and _is_well_read(candidate))


class _Search:
    """The candidates so far, and the work that they took."""

    def __init__(self, region: Region | None, probe: Probe) -> None:
        self.found: list[Candidate] = []
        self.cells_read = 0
        self._region, self._probe, self._prose = region, probe, Prose()
        self._is_close = self._tried_boxes = False

    def look(self, grey: np.ndarray, view: View) -> None:
        view = replace(view, is_close=self._is_close)
        finder = Finder(grey, view, self._region, self._prose)
        whole = list[Candidate]()
        self._tried_boxes |= view.glyphs == "boxes"
        for proposal in finder:
            middle = proposal.lattice.centres[proposal.lattice.seen].mean(0).tolist()
            if any(
                cv2.pointPolygonTest(each.hull, middle, False) > 0 for each in whole
            ):
                continue
            is_tiny = proposal.needs_closer_look and not (self._is_close or whole)
            if is_tiny and self._probe.holds_letters(grey, proposal.lattice):
                self._is_close = True
                return self.look(grey, view)
            if candidate := self._read_whole(grey, proposal):
                self.found.append(candidate)
                if candidate.score > 0 and (
                    denser := interleaved(candidate, self._probe)
                ):
                    self.found.append(denser)
                if candidate.whole > 0 and candidate.score > 0:
                    whole.append(candidate)
                    # Beside a roomy grid, close letters are only its list.
                    is_roomy = max(candidate.reading.lattice.glyph) < ROOMY_GLYPH
                    finder.roomy_only |= is_roomy and _is_well_read(candidate)
            if self.cells_read > CELL_BUDGET or (
                candidate and self._is_slow_going(candidate)
            ):
                break
        return None

    def _read_whole(self, grey: np.ndarray, proposal: Proposal) -> Candidate | None:
        """A line of letters that a pen has joined stops a lattice's growth.

        The reader sees past it.
        """
        if proposal.unfinished:
            if not self._probe.holds_letters(grey, proposal.lattice):
                return None
            if proposal.longest_line > MAX_PICTURED_SIDE:
                if any(_is_well_read(each) and each.whole > 0 for each in self.found):
                    # Beside a grid that is whole, this is only a texture.
                    return None
                raise TooManyCellsError
            proposal.extend(np.zeros_like(proposal.lattice.seen))
        candidate = None
        for _ in range(MAX_EXTENSIONS):
            reading = self._probe.read_all(grey, proposal.lattice)
            self.cells_read += reading.lattice.seen.size if reading else 0
            if not (
                reading
                and (latest := judge(reading, is_boxed=self._region is not None))
            ) or (candidate and latest.merit < candidate.merit):
                break
            candidate, letters = latest, latest.cells & (latest.belonging > 0)
            is_ringed = letters.sum() == letters[1:-1, 1:-1].sum()
            is_judged = candidate.whole > SETTLED_ODDS or candidate.score < 0
            if is_ringed or is_judged or self._is_slow_going(candidate):
                break
            proposal.extend(turned(letters, undoing(reading.turn)))
        return candidate

    def _is_slow_going(self, candidate: Candidate) -> bool:
        """Whether a large grid shows so few letters that its boxes may do better."""
        is_large = candidate.cells.sum() > PROBE_CELLS and _is_well_read(candidate)
        return bool(
            is_large and not self._tried_boxes and _better_glyphs(candidate) == "boxes"
        )
