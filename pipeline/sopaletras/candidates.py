"""Look for a page's grids: `grid` proposes lattices, `ocr` reads them and `judge` scores them, view after view."""

from collections.abc import Iterator

import cv2
import numpy as np

from sopaletras.grid.channels import Channels
from sopaletras.grid.lattices import Finder, Proposal
from sopaletras.grid.views import View, views_for
from sopaletras.judge.scoring import WELL_READ, Candidate, best_apart, in_reading_order, judge
from sopaletras.model import Page
from sopaletras.model.pixels import turned, undoing
from sopaletras.ocr.cells import holds_letters, read_lattice

BLANK_RANGE = 12  # grey levels; a page that spans fewer holds nothing
SETTLED_ODDS = 2.5  # log odds, of being a puzzle and of being whole, from which no other view is tried
CELL_BUDGET = 20_000  # cells read, after which no further view is begun; far fewer once the grids are legible
MAX_EXTENSIONS = 6
PATCHY = 0.5  # blocks of four letters, for each letter

Region = tuple[int, int, int, int]  # left, top, right, bottom


def find_candidates(page: Page, region: Region | None = None, script: str | None = None) -> list[Candidate]:
    """The page's word searches in reading order or, if none looks like one, the table of letters that comes closest."""
    if int(page.grey.max()) - int(page.grey.min()) < BLANK_RANGE:
        return []
    channels, found, spent = Channels(page), list[Candidate](), 0
    views = views_for(page.grey)
    while views:
        puzzles = [each for each in best_apart(found) if each.odds > 0]
        is_patchy = any(map(_is_patchy, puzzles))
        sparse = [view for view in views if view.glyphs == "sparse" and is_patchy]
        views.remove(view := [*sparse, *views][0])
        is_legible = puzzles and all(each.sureness.mean() > WELL_READ for each in puzzles)
        is_settled = puzzles and not sparse and all(_is_settled(each, found) for each in puzzles)
        if is_settled or spent > CELL_BUDGET / (6 if is_legible else 1):
            break
        if any(_is_well_read(each) and each.reading.lattice.light != view.light for each in puzzles):
            continue
        grey = channels.get(view.channel)
        if grey is page.grey and view.channel != "grey" and not view.light:
            continue  # a page with no colour looks the same in every channel
        for candidate in _candidates(grey, view, region, script):
            found.append(candidate)
            spent += candidate.cells.size
    best = best_apart(found)
    return in_reading_order([each for each in best if each.odds > 0] or best[:1])


def _is_well_read(candidate: Candidate) -> bool:
    is_known = candidate.reading.letters.script != "foreign"
    return bool(is_known and candidate.sureness.mean() > WELL_READ and candidate.score > SETTLED_ODDS)


def _is_patchy(candidate: Candidate) -> bool:
    """Its letters stand in strings, as those of answers with no filler do, so more may lie beyond a gap."""
    cells = candidate.cells
    return bool((cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).sum() < PATCHY * cells.sum())


def _is_settled(candidate: Candidate, found: list[Candidate]) -> bool:
    """Whole and well read, or found just so by several views."""
    peers = sum(other.cells.sum() == candidate.cells.sum() and other.overlaps(candidate) for other in found)
    return (candidate.whole > SETTLED_ODDS and (peers > 2 or _is_well_read(candidate))) or (
        peers > 4 and _is_well_read(candidate)
    )


def _candidates(grey: np.ndarray, view: View, region: Region | None, script: str | None) -> Iterator[Candidate]:
    finder, whole = Finder(grey, view, region), list[Candidate]()
    for proposal in finder:
        middle = proposal.lattice.centres[proposal.lattice.seen].mean(0).tolist()
        if any(cv2.pointPolygonTest(each.hull, middle, False) > 0 for each in whole):
            continue
        if candidate := _read_whole(grey, proposal, script):
            yield candidate
            if candidate.whole > 0 and candidate.score > 0:
                whole.append(candidate)
                # The grids of a page are set alike, so beside a roomy one, close letters are only its list.
                finder.roomy_only |= _is_well_read(candidate) and max(candidate.reading.lattice.glyph) < 0.7


def _read_whole(grey: np.ndarray, proposal: Proposal, script: str | None) -> Candidate | None:
    """A line of letters that a pen has joined stops a lattice's growth. The reader sees past it."""
    if proposal.unfinished:
        if not holds_letters(grey, proposal.lattice):
            return None
        proposal.extend(np.zeros_like(proposal.lattice.seen))
    candidate = None
    for _ in range(MAX_EXTENSIONS):
        reading = read_lattice(grey, proposal.lattice, script)
        if not (reading and (latest := judge(reading))) or (candidate and latest.merit < candidate.merit):
            break
        candidate, beyond = latest, latest.cells & (latest.belonging > 0)
        beyond[1:-1, 1:-1] = False
        if not beyond.any() or candidate.whole > SETTLED_ODDS or candidate.score < 0:
            break
        proposal.extend(turned(beyond, undoing(reading.turn)))
    return candidate
