"""Words as evidence on a page's grids: which are puzzles, and where each ends."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from sopaletras.solver.board import Board, Rules
from sopaletras.solver.evidence import LISTED, Evidence
from sopaletras.solver.exact import find_exact
from sopaletras.solver.walk import GaveUpError
from sopaletras.values import NO_CELL, LetterGrid, Notice, Word
from sopaletras.values.reading import SIDES, box_round

# Log odds that looks alone can give either way, so that three words outweigh them.
MAX_LOOK_ODDS = 12.0
# Of the largest grid's cells or area: a smaller one needs words to be a puzzle.
LOGO_SHARE = 0.4
MAX_WITNESSES = 200  # words
NO_FILLER = 0.75  # the most of its box that a grid with no filler fills
ALL_USED = 0.95  # of its letters, that its words then use
MOSTLY_USED = 0.5  # of all that was read as its letters, other print included
# Log odds that a word's beginning or end was hidden at the picture's edge.
RUN_OFF_ODDS = 4.5


def are_puzzles(
    grids: Sequence[LetterGrid], lists: Sequence[tuple[Rules, Sequence[str]]]
) -> list[bool]:
    """Each grid's score by its looks, plus that of the words that it holds."""
    sizes = np.array([_size(grid) for grid in grids]).reshape(-1, 2)
    verdicts = []
    for grid, (rules, own), size in zip(grids, lists, sizes, strict=True):
        score = MAX_LOOK_ODDS if grid.score is None else max(grid.score, -MAX_LOOK_ODDS)
        if grid.score is not None and (size < LOGO_SHARE * sizes.max(0)).any():
            score = min(score, -MAX_LOOK_ODDS / 2)
        if _is_sliced(grid) and any(
            not _is_sliced(other) and 2 * size[0] < _size(other)[0] for other in grids
        ):
            verdicts.append(False)  # a strip of the facing page
            continue
        # Its empty boxes are no crossword's, since the words fill them.
        score += MAX_LOOK_ODDS / 2 * bool(rules.wild)
        witnesses = own[:MAX_WITNESSES]
        found = map(Evidence(Board(grid, rules)).exact, witnesses) if score <= 0 else ()
        verdicts.append(score + sum(max(odds, 0) for odds in found if odds) > 0)
    return verdicts


def _is_sliced(grid: LetterGrid) -> bool:
    return any(notice.code == "grid_cut_off" for notice in grid.notices)


def _size(grid: LetterGrid) -> tuple[float, float]:
    area = 1 if grid.centres is None else np.ptp(grid.centres, axis=(0, 1)).prod()
    return len(grid.rows) * len(grid.rows[0]), float(area)


def settle_outline(grid: LetterGrid, rules: Rules, texts: Sequence[str]) -> LetterGrid:
    """The grid's cells, once its words have had their say."""
    if grid.belonging is None:
        return grid
    return _without_idle_borders(_without_fringe(grid, rules, texts), rules, texts)


def _without_idle_borders(
    grid: LetterGrid, rules: Rules, texts: Sequence[str]
) -> LetterGrid:
    """In a grid with no filler, every letter is some word's.

    An outer line that no word enters is other print.
    """
    cells = grid.cells()
    is_letter = cells != NO_CELL
    if is_letter.mean() > NO_FILLER or not (board := Board(grid, rules)).is_plain:
        return grid
    used = np.zeros_like(is_letter)
    found = find_exact(board, list({board.key(text) for text in texts} - {""}))
    for place in (places[0] for places in found if places):
        used[tuple(np.array(place.cells).T - 1)] = True
    if not used.any() or not all(found):
        return grid
    rows, columns = np.nonzero(used)
    inside = np.zeros_like(used)
    inside[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] = True
    uses_all_inside = used.sum() > ALL_USED * (is_letter & inside).sum()
    # One word in a shaped grid uses all of its own box too.
    uses_most = used.sum() > MOSTLY_USED * is_letter.sum()
    is_ringed = uses_all_inside and uses_most
    return grid.with_cells(np.where(inside, cells, NO_CELL)) if is_ringed else grid


def _without_fringe(grid: LetterGrid, rules: Rules, texts: Sequence[str]) -> LetterGrid:
    """Without the doubtful cells round it, but for the lines that a word needs."""
    assert grid.belonging is not None
    cells = grid.cells()
    if not (fringe := (grid.belonging < 0) & (cells != NO_CELL)).any():
        return grid
    core = grid.with_cells(np.where(fringe, NO_CELL, cells))
    inner, outer = Evidence(Board(core, rules)), Evidence(Board(grid, rules))
    kept = np.zeros_like(fringe)
    for text in texts[:MAX_WITNESSES]:
        with suppress(GaveUpError):
            if inner.exact(text) is None and outer.exact(text) is not None:
                for match in outer.walker.walk(
                    outer.board.spelling(text), only_exact=True
                )[:1]:
                    at = tuple(
                        np.array(outer.board.place_through(match.cells).cells).T - 1
                    )
                    of_word = outer.odds(match) - math.log(1 - LISTED)
                    kept[at] |= of_word + grid.belonging[at].min() > 0
    for _ in range(max(cells.shape)):
        near = np.pad(kept & fringe, 1)
        beside = near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:]
        kept = fringe & (near[1:-1, 1:-1] | beside)
    if not kept.any():
        return core
    return grid.with_cells(np.where(fringe & ~kept, NO_CELL, cells))


def run_off_edges(
    board: Board, words: Sequence[Word], width: float, height: float
) -> list[Notice]:
    """A crop between rows slices no letter, but the missing words run up to it."""
    centres = board.grid.centres
    missing = [board.key(word.word) for word in words if not word.found][:MAX_WITNESSES]
    if centres is None or not missing or min(board.shape) < 2:
        return []
    indices = np.arange(len(board.codes)).reshape(-1, board.stride)[1:-1, 1:-1]
    notices = []
    for turn in range(4):
        border, inner = np.rot90(centres, turn)[:2]
        x, y = (2 * border - inner).mean(0)
        margins = (y, width - x, height - y, x)
        if min(margins) <= 0 and _run_off(board, np.rot90(indices, turn), missing):
            pitch = float(np.linalg.norm(border - inner, axis=1).mean())
            side = SIDES[int(np.argmin(margins))]
            notices.append(Notice(f"cut_off_{side}", box=box_round(border, pitch)))
    return notices


def _run_off(board: Board, cells: np.ndarray, keys: Sequence[str]) -> bool:
    """Whether an end of some key runs inward from the first row of these cells."""
    down, across = cells[1, 0] - cells[0, 0], cells[0, 1] - cells[0, 0]
    inward = down + np.array([-1, 0, 1]) * across
    runs = cells[0][:, None, None] + inward[:, None] * np.arange(len(cells))
    codes = board.codes.take(runs, mode="clip").reshape(-1, len(cells))
    lines = {"".join(map(chr, run)) for run in codes.tolist()}
    stubs = (
        part[-size:]
        for key in keys
        for part in (key, key[::-1])
        for size in range(3, min(len(key), len(cells) + 1))
    )
    return any(
        board.rarity(stub) - math.log(len(lines)) > RUN_OFF_ODDS
        for stub in stubs
        if any(line.startswith(board.as_line(stub)) for line in lines)
    )
