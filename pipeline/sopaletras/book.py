"""From a document's readings to its results, in order. A grid with no list takes one from a neighbouring page."""

from collections.abc import Iterable, Iterator

from sopaletras.model import PageResult, Reading
from sopaletras.model.options import SolveOptions
from sopaletras.page import borrowed_list, find_puzzles, solve_page


class _OpenPage:
    """A page, while its neighbours may still lend it a list or borrow one."""

    def __init__(self, reading: Reading, options: SolveOptions) -> None:
        self.reading, self._options = reading, options
        self.puzzles = find_puzzles(reading, options)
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

    def result(self, source: str) -> PageResult:
        return solve_page(source, self.reading, self.puzzles, self._options)


def solve_pages(source: str, readings: Iterable[Reading], options: SolveOptions) -> Iterator[PageResult]:
    """The next page is asked first, then the one before."""
    before = waiting = None
    for reading in readings:
        page = _OpenPage(reading, options)
        if waiting:
            waiting.borrow(page)
            waiting.borrow(before)
            yield waiting.result(source)
        before, waiting = waiting or before, page
        if not page.needy:
            yield page.result(source)
            before, waiting = page, None
    if waiting:
        waiting.borrow(before)
        yield waiting.result(source)
