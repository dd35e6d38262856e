"""Tell the grids that show an earlier puzzle's answers from new puzzles."""

from itertools import compress

import numpy as np

from sopaletras.batch.book.repeats import GridIndex, Seen
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.borders import settle_outline
from sopaletras.solver.entries.captions import caption_of, speaks_of_solutions
from sopaletras.solver.entries.printed import WordList
from sopaletras.values import LetterGrid, Reading, Solution
from sopaletras.values.pen import as_cells

# Of its puzzle's: a grid that is printed again smaller is a solution.
SOLUTION_AREA = 0.6

# The probability that a solution's letter needs to be held against the book.
BEYOND_DOUBT = 0.995

Puzzles = list[tuple[LetterGrid, WordList]]


def remember(
    source: str, reading: Reading, sheet: int | None, puzzles: Puzzles, index: GridIndex
) -> None:
    for grid, _ in puzzles:
        index.add(
            _core(grid).rows, Seen(source, reading.number, _area(grid, reading), sheet)
        )


def _core(grid: LetterGrid) -> LetterGrid:
    return settle_outline(grid, Rules(), ())


def _area(grid: LetterGrid, reading: Reading) -> float:
    """As a share of the page."""
    size = (reading.width or 1) * (reading.height or 1)
    if grid.centres is None:
        return 1
    return float(np.ptp(grid.centres, axis=(0, 1)).prod()) / size


def is_key_page(reading: Reading, earlier: GridIndex) -> bool:
    """Whether it has only solutions, so that no list need be looked for."""
    is_said = bool(reading.unit and reading.grids) and speaks_of_solutions(
        reading.lines
    )
    return is_said and all(earlier.find(_core(grid).rows) for grid in reading.grids)


def without_solutions(
    source: str, reading: Reading, puzzles: Puzzles, earlier: GridIndex
) -> tuple[Puzzles, tuple[Solution, ...]]:
    """The new puzzles, and the solutions: grids that were seen before.

    The page must call them solutions, print them small, or give them no list. A lone
    grid in another file needs the page's word, since it may be a second photo.
    """
    matches = [
        earlier.find(_core(grid).rows) if reading.unit else [] for grid, _ in puzzles
    ]
    is_said = any(matches) and speaks_of_solutions(reading.lines)
    verdicts = []
    for (grid, words), seen in zip(puzzles, matches, strict=True):
        is_small = bool(seen) and _area(grid, reading) < SOLUTION_AREA * seen[0].area
        is_near = bool(seen) and (len(puzzles) > 1 or seen[0].source == source)
        verdicts.append(
            bool(seen) and (is_said or (is_near and (is_small or not words.entries)))
        )
    # Among solutions, a grid with no list is one too, though its puzzle was not read.
    if any(verdicts) and reading.lines:
        judged = zip(verdicts, puzzles, strict=True)
        verdicts = [own or not words.held for own, (_, words) in judged]
    solved = compress(zip(puzzles, matches, strict=True), verdicts)
    solutions = tuple(
        _solution(_core(grid), reading, seen) for (grid, _), seen in solved
    )
    return [
        puzzle for puzzle, own in zip(puzzles, verdicts, strict=True) if not own
    ], solutions


def _solution(grid: LetterGrid, reading: Reading, seen: list[Seen]) -> Solution:
    source, board = seen[0].source if seen else None, Board(grid)
    unsure = np.flatnonzero(board.sureness < BEYOND_DOUBT).tolist()
    own = [each for each in seen if each.source == source]
    sheets = tuple(each.sheet or 0 for each in own)
    return Solution(
        source=source,
        pages=tuple(each.page for each in own),
        sheets=sheets if any(sheets) else (),
        caption=caption_of(grid, reading.lines),
        grid=grid.rows,
        unsure=tuple(divmod(index, board.stride) for index in unsure),
        pen=None if grid.pen is None else as_cells(grid.pen),
    )
