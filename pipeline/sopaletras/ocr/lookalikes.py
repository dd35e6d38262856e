"""Lattices of characters that are not word searches: prose, sudokus, calendars, keyboards, charts."""

from itertools import pairwise

import numpy as np

from sopaletras.model import NO_CELL, UNREADABLE

MIN_SIDE = 4  # cells
MIN_FILL = 0.3  # of the bounding box
MAX_GAP_SHARE = 0.07  # of the cells: gaps between letters, as between the words of prose or in a crossword
MAX_RUN_SHARE = 0.5  # of neighbouring cells: those that follow each other in the alphabet
MIN_TIGHT_SIDE = 7  # cells
KEYBOARD_RUNS = ("QWERT", "AZERT", "ASDFG", "SDFGH", "ZXCVB", "XCVBN", "UIOP", "HJKL")
MIN_DISTINCT = 4  # characters; fewer make a pattern of dots, rings or bars
MAX_COMMONEST_SHARE = 0.7
MAX_SUDOKU_REPEATS = (0.02, 0.2)  # of the cells, from misreadings; chance gives a large grid of digits 0.6
MIN_BLACK_SQUARES = 4
SYMMETRIC = 0.85  # of the black squares
MIN_TIGHT_FILL = 0.96  # of the cells; typewritten prose has more spaces
FLUSH = 0.85  # the share of rows that start in the first column
MIN_RAGGED_REVERSALS = 3


def is_word_search(rows: tuple[str, ...], is_tight: bool) -> bool:
    cells = np.array([list(row) for row in rows])
    present = cells != NO_CELL
    letters = present & (cells != UNREADABLE)
    if min(cells.shape) < MIN_SIDE or letters.mean() < MIN_FILL or letters.sum() < MIN_SIDE**2 - 1:
        return False
    counts = np.unique(cells[letters], return_counts=True)[1]
    if len(counts) < MIN_DISTINCT or counts.max() > MAX_COMMONEST_SHARE * counts.sum():
        return False
    if is_tight and (not present.all() or letters.mean() < MIN_TIGHT_FILL or min(cells.shape) < MIN_TIGHT_SIDE):
        return False
    if not present.all() and (_gap_share(letters) > MAX_GAP_SHARE or letters.sum() < 2 * MIN_SIDE**2):
        return False
    is_keyboard = len(rows) <= 7 and sum(any(run in row for run in KEYBOARD_RUNS) for row in rows) >= 2
    return not (
        is_keyboard
        or is_run("".join(rows))
        or _is_ragged_list(present)
        or _is_crossword(letters)
        or _is_sudoku(cells, letters)
    )


def is_run(text: str) -> bool:
    """A, B, C or 1, 2, 3: a chart, a calendar, or the labels along a grid's side."""
    pairs = [ord(b) - ord(a) for a, b in pairwise(text) if a.isalnum() and b.isalnum()]
    return len(pairs) >= 3 and pairs.count(1) > max(MAX_RUN_SHARE * len(pairs), 2)


def _is_ragged_list(present: np.ndarray) -> bool:
    """Entries start level and end anywhere. A shape's outline changes course less often."""
    changes = np.sign(np.diff(present.shape[1] - present[:, ::-1].argmax(1)))
    reversals = np.count_nonzero(np.diff(changes[changes != 0]))
    return bool(present[:, 0].mean() > FLUSH and reversals >= max(MIN_RAGGED_REVERSALS, len(present) / 4))


def _gap_share(letters: np.ndarray) -> float:
    inside = letters[:, :-2] & ~letters[:, 1:-1] & letters[:, 2:]
    return float(inside.sum() / letters.sum())


def _is_sudoku(cells: np.ndarray, letters: np.ndarray) -> bool:
    """No character twice in any row or column, which chance does not give a puzzle with so few characters."""
    lines = [
        line[read]
        for lines, mask in ((cells, letters), (cells.T, letters.T))
        for line, read in zip(lines, mask, strict=True)
    ]
    repeats = sum(len(line) - len(set(line)) for line in lines)
    allowed = MAX_SUDOKU_REPEATS[len(cells) >= 8] * letters.sum()
    return repeats <= allowed and len(set(cells[letters])) <= max(*cells.shape, 10) and len(cells) > 4


def _is_crossword(letters: np.ndarray) -> bool:
    """Black squares that stand apart, and look the same upside down."""
    black = ~letters
    apart = black[1:-1, 1:-1] & (letters[1:-1, :-2] & letters[1:-1, 2:] | letters[:-2, 1:-1] & letters[2:, 1:-1])
    return bool(apart.sum() >= MIN_BLACK_SQUARES and (black & black[::-1, ::-1]).sum() >= SYMMETRIC * black.sum())
