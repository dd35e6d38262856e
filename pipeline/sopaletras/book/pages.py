"""From a document's readings to its results, in order: lists on a neighbouring page, and pages of solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from sopaletras.book.repeats import GridIndex, Seen
from sopaletras.entries.printed import WordList
from sopaletras.entries.titles import speaks_of_solutions
from sopaletras.model import Grid, PageResult, Reading, Solution, text
from sopaletras.model.options import SolveOptions
from sopaletras.solver.board import Rules
from sopaletras.solver.outlines import settle_outline
from sopaletras.stages.solving import borrowed_list, find_puzzles, solve_page

SOLUTION_AREA = 0.6  # of its puzzle's: a grid that is printed again smaller is a solution

Puzzles = list[tuple[Grid, WordList]]


class _OpenPage:
    """A page, while its neighbours may still lend it a list or borrow one."""

    def __init__(self, source: str, reading: Reading, options: SolveOptions, earlier: GridIndex) -> None:
        self.source, self.reading, self._options = source, reading, options
        self.puzzles, self._solutions = _without_solutions(source, reading, find_puzzles(reading, options), earlier)
        for grid, _ in self.puzzles:
            earlier.add(_core(grid), Seen(source, reading.number, _area(grid, reading)))
        used = {id(line) for _, words in self.puzzles if words.held for line in words.lines}
        self.spare = [line for line in reading.lines if id(line) not in used]

    @property
    def needy(self) -> list[int]:
        is_given = self._options.words is not None or self._options.list_lines is not None
        return [] if is_given else [at for at, (_, words) in enumerate(self.puzzles) if not words.held]

    def borrow(self, lender: "_OpenPage | None") -> None:
        for at in self.needy if lender and abs(lender.reading.number - self.reading.number) == 1 else ():
            grid, others = self.puzzles[at][0], [other for k, (other, _) in enumerate(self.puzzles) if k != at]
            if lender and (words := borrowed_list(grid, others, lender.spare, self._options)).entries:
                self.puzzles[at], used = (grid, words), set(map(id, words.lines))
                lender.spare = [line for line in lender.spare if id(line) not in used]

    def result(self) -> PageResult:
        result = replace(solve_page(self.source, self.reading, self.puzzles, self._options), solutions=self._solutions)
        is_key = self._solutions and not self.puzzles
        return replace(result, message=text("solution_page", self._options.lang), warnings=()) if is_key else result


def _core(grid: Grid) -> tuple[str, ...]:
    return settle_outline(grid, Rules(), ()).rows


def _area(grid: Grid, reading: Reading) -> float:
    """As a share of the page."""
    size = (reading.width or 1) * (reading.height or 1)
    return 1 if grid.centres is None else float(np.ptp(grid.centres, axis=(0, 1)).prod()) / size


def _without_solutions(
    source: str, reading: Reading, puzzles: Puzzles, earlier: GridIndex
) -> tuple[Puzzles, tuple[Solution, ...]]:
    """A grid that was seen before is a solution if the page says so, prints it small, or gives it no list.

    A lone grid in another file needs the page's word for it: it may be a second photo of one puzzle.
    """
    matches = [earlier.find(_core(grid)) if reading.unit else [] for grid, _ in puzzles]
    is_said = any(matches) and speaks_of_solutions(reading.lines)

    def is_solution(grid: Grid, words: WordList, seen: list[Seen]) -> bool:
        is_small = bool(seen) and _area(grid, reading) < SOLUTION_AREA * seen[0].area
        is_near = bool(seen) and (len(puzzles) > 1 or seen[0].source == source)
        return bool(seen) and (is_said or (is_near and (is_small or not words.entries)))

    verdicts = [is_solution(*puzzle, seen) for puzzle, seen in zip(puzzles, matches, strict=True)]
    # Among solutions, a grid with no list is one too, though its puzzle was not read.
    verdicts = [
        own or (any(verdicts) and not words.held and bool(reading.lines))
        for own, (_, words) in zip(verdicts, puzzles, strict=True)
    ]
    solutions = (
        Solution(seen[0].source if seen else None, tuple(each.page for each in seen if each.source == seen[0].source))
        for seen in compress(matches, verdicts)
    )
    return [puzzle for puzzle, own in zip(puzzles, verdicts, strict=True) if not own], tuple(solutions)


def solve_pages(
    source: str, readings: Iterable[Reading], options: SolveOptions, earlier: GridIndex | None = None
) -> Iterator[PageResult]:
    """The next page is asked first, then the one before. `earlier` holds the grids of the run so far."""
    earlier = earlier or GridIndex()
    before = waiting = None
    for reading in readings:
        page = _OpenPage(source, reading, options, earlier)
        if waiting:
            waiting.borrow(page)
            waiting.borrow(before)
            yield waiting.result()
        before, waiting = waiting or before, page
        if not page.needy:
            yield page.result()
            before, waiting = page, None
    if waiting:
        waiting.borrow(before)
        yield waiting.result()
