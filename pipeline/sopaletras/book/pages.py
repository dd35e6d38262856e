"""From a document's readings to its results, in order. A list may be on a neighbouring page, or go on there."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sopaletras.book.repeats import GridIndex
from sopaletras.book.solutions import is_key_page, remember, without_solutions
from sopaletras.entries.overleaf import continued, may_go_on, shows_more
from sopaletras.entries.printed import WordList
from sopaletras.model import PageResult, Reading, Solution, text
from sopaletras.model.options import SolveOptions
from sopaletras.stages.solving import borrowed_list, find_puzzles, solve_page


class OpenPage:
    """A page whose lists may still change."""

    def __init__(self, source: str, reading: Reading, options: SolveOptions, earlier: GridIndex | None) -> None:
        """With no index of the `earlier` grids, none is taken for a solution."""
        self.source, self.reading, self._options = source, reading, options
        is_key = earlier is not None and is_key_page(reading, earlier)
        self.puzzles = find_puzzles(reading, replace(options, words=()) if is_key else options)
        self._solutions: tuple[Solution, ...] = ()
        if earlier:
            self.puzzles, self._solutions = without_solutions(source, reading, self.puzzles, earlier)
            remember(source, reading, self.puzzles, earlier)
        used = {id(line) for _, words in self.puzzles if words.held for line in words.lines}
        self._spare = [line for line in reading.lines if id(line) not in used]

    @property
    def _reads_lists(self) -> bool:
        return self._options.words is None and self._options.list_lines is None

    @property
    def needs_next(self) -> bool:
        """Whether the next page may hold one of its lists, or the rest of one."""
        return self._reads_lists and any(not words.held or may_go_on(grid, words) for grid, words in self.puzzles)

    def borrow(self, lender: "OpenPage | None") -> None:
        distance = lender.reading.number - self.reading.number if lender else 0
        if not lender or abs(distance) != 1 or not self._reads_lists:
            return
        for at, (grid, words) in enumerate(self.puzzles):
            if not words.held:
                borrowed = self._list_on(lender, at)
            elif distance > 0 and may_go_on(grid, words) and shows_more(grid, words, lender._spare):
                borrowed = continued(words, self._list_on(lender, at))
            else:
                continue
            if borrowed.entries:
                self.puzzles[at] = (grid, borrowed)
                used = set(map(id, borrowed.lines))
                lender._spare = [line for line in lender._spare if id(line) not in used]

    def _list_on(self, lender: "OpenPage", at: int) -> WordList:
        others = [grid for other, (grid, _) in enumerate(self.puzzles) if other != at]
        return borrowed_list(self.puzzles[at][0], others, lender._spare, self._options)

    def result(self) -> PageResult:
        result = replace(solve_page(self.source, self.reading, self.puzzles, self._options), solutions=self._solutions)
        is_key = self._solutions and not self.puzzles
        return replace(result, message=text("solution_page", self._options.lang), warnings=()) if is_key else result


def listed_pages(
    source: str, readings: Iterable[Reading], options: SolveOptions, earlier: GridIndex | None
) -> Iterator[OpenPage]:
    """Each page, once its neighbours have had their say. The next one is asked first, then the one before."""
    before = waiting = None
    for reading in readings:
        page = OpenPage(source, reading, options, earlier)
        if waiting:
            waiting.borrow(page)
            waiting.borrow(before)
            yield waiting
        before, waiting = waiting or before, page
        if not page.needs_next:
            yield page
            before, waiting = page, None
    if waiting:
        waiting.borrow(before)
        yield waiting


def solve_pages(
    source: str, readings: Iterable[Reading], options: SolveOptions, earlier: GridIndex | None = None
) -> Iterator[PageResult]:
    """`earlier` holds the grids of the run so far."""
    return (page.result() for page in listed_pages(source, readings, options, earlier or GridIndex()))
