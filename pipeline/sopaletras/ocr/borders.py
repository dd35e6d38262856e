"""Lines that stand round a grid like more cells: A, B, C or 1, 2, 3, tick boxes, a dashed frame, show-through."""

from collections import Counter

import numpy as np

from sopaletras.model import NO_CELL
from sopaletras.ocr.lookalikes import is_run
from sopaletras.ocr.network import SURE, Look
from sopaletras.ocr.spelling import spell

MIN_LINE = 5  # cells
MIN_MONOTONE_LINE = 7  # cells; chance repeats one letter along a shorter line too often
MOSTLY = 0.75  # of a line
CROWDED = 0.3  # of a line
MIDDLE = slice(9, 23)  # of a crop, clear of any rules
PALE = 0.8  # ink; a crop stays under 1 only if it is far fainter than the page's letters
ODD = 0.9  # the chance of being an upright letter
MIN_ODD_SHARE = 0.2  # of a line; faint print that is not mirrored reads better
MAX_DASH_SURE = 0.25  # the share of a line that is read for sure, against that of the whole border

_Line = tuple[int | slice, int | slice]


def without_false_borders(cells: np.ndarray, look: Look, crowded: np.ndarray) -> np.ndarray:
    cells = _without_show_through(cells, look)
    rows, columns = np.nonzero(cells)
    border = cells.copy()
    border[rows.min() + 1 : rows.max(), columns.min() + 1 : columns.max()] = False
    letters = spell(look.of(border.ravel()))
    text, sure = np.full(cells.shape, NO_CELL), np.zeros(cells.shape, bool)
    text[border], sure[border] = letters.printed, letters.probabilities.max(1) > SURE
    kept = cells.copy()
    for line in _outer_lines(cells):
        written = "".join(text[line]).replace(NO_CELL, "")
        is_unread = sure[line].sum() < MAX_DASH_SURE * len(written) * sure[border].mean()
        if _is_numbering(written) or _is_pattern(written, is_unread, int(crowded[line].sum())):
            kept[line] = False
    return kept if kept.any() else cells


def _outer_lines(cells: np.ndarray) -> list[_Line]:
    rows, columns = np.nonzero(cells)
    return [np.s_[rows.min(), :], np.s_[rows.max(), :], np.s_[:, columns.min()], np.s_[:, columns.max()]]


def _without_show_through(cells: np.ndarray, look: Look) -> np.ndarray:
    """In a book, the grid on the back of the page may carry on from this one, pale and mirrored."""
    pale = np.percentile(look.ink[:, MIDDLE, MIDDLE], 95, axis=(1, 2)) < PALE
    odd = (look.turns[:, 0] < ODD) | (look.shapes.max(1) < ODD) | (look.letterness < ODD)
    pale, odd, kept = pale.reshape(cells.shape), odd.reshape(cells.shape), cells.copy()

    def is_ghost(line: _Line) -> bool:
        own = kept[line]
        return bool(own.sum() >= MIN_LINE and pale[line][own].mean() > MOSTLY and odd[line][own].mean() > MIN_ODD_SHARE)

    while kept.any() and (ghosts := list(filter(is_ghost, _outer_lines(kept)))):
        kept[ghosts[0]] = False
    return kept if kept.any() else cells


def _is_numbering(written: str) -> bool:
    return is_run(written[:9]) and ("ABCDE" in written[:6] or "2345" in written[:6])


def _is_pattern(written: str, is_unread: bool, crowded: int) -> bool:
    if len(written) < MIN_LINE:
        return False
    most = MOSTLY * len(written)
    counts = sorted(Counter(written).values(), reverse=True)
    is_ticks = sum(map(written.count, "OD0")) > most
    is_monotone = len(written) >= MIN_MONOTONE_LINE and counts[0] > most
    return is_ticks or is_monotone or (is_unread and (sum(counts[:3]) > most or crowded > CROWDED * len(written)))
