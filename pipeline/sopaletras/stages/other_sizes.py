"""A page that is still in doubt is read at other sizes, and the best reading is kept."""

from dataclasses import replace
from typing import NamedTuple

from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.stages.disputes import dispute_of
from sopaletras.stages.page import read_sheets
from sopaletras.values import Page
from sopaletras.values.options import ReadOptions
from sopaletras.values.pictures import resized

ZOOMS = (0.75, 1.35)
# A picture of so many pixels gains nothing from growing, and takes the second pair.
LARGE, ZOOMS_OF_LARGE = 4_000_000, (0.75, 0.55)
LEAD = 3.0  # log odds of placed entries, within which two readings are as good


class _Try(NamedTuple):
    page: Page
    sheets: list[SeenSheet]
    entries: int
    placed_odds: float
    is_doubtful: bool


def at_best_size(page: Page, options: ReadOptions) -> tuple[Page, list[SeenSheet]]:
    """The page at the size that reads best, and its sheets."""
    # In a pile the other copies help, and another OCR may be slow.
    may_repeat = options.ocr == "builtin" and options.lists and not options.pile
    if not (may_repeat and options.asks_solver):
        return page, read_sheets(page, options)
    tries = [_tried(page, options)]
    if tries[0].is_doubtful:
        for zoom in ZOOMS if page.grey.size < LARGE else ZOOMS_OF_LARGE:
            tries.append(_tried(replace(page, grey=resized(page.grey, zoom)), options))
    return _best(tries)[:2]


def _best(tries: list[_Try]) -> _Try:
    """The one that places the most. Of equals, a doubt stands unless it is outvoted.

    A reading has no vote if it is sure only for having missed an entry.
    """
    most = max(own.placed_odds for own in tries)
    equals = [own for own in tries if own.placed_odds > most - LEAD]
    sure = [
        own for own in equals if not own.is_doubtful and own.entries >= tries[0].entries
    ]
    if 2 * len(sure) > len(equals):
        return sure[0]
    return max(equals, key=lambda own: own.is_doubtful)


def _tried(page: Page, options: ReadOptions) -> _Try:
    sheets = read_sheets(page, options)
    disputes = [dispute_of(sheet, page) for sheet in sheets]
    entries = sum(own.entries for own in disputes)
    placed_odds = sum(own.placed_odds for own in disputes)
    is_doubtful = any(own.warned or own.is_lost for own in disputes)
    return _Try(page, sheets, entries, placed_odds, is_doubtful)
