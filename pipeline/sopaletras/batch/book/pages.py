"""From a document's readings to its results, in order.

A list may be on a neighbouring sheet, or go on there.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from sopaletras.batch.book.repeats import GridIndex
from sopaletras.batch.book.solutions import is_key_page, remember, without_solutions
from sopaletras.solver.entries.overleaf import continued, may_go_on, shows_more
from sopaletras.solver.entries.printed import WordList
from sopaletras.stages.joining import joined
from sopaletras.stages.solving import borrowed_list, find_puzzles, solve_page
from sopaletras.values import PageResult, Reading, Solution, text
from sopaletras.values.options import SolveOptions

Documents = Iterable[tuple[str, Iterable[Reading]]]  # each one's name, and its pages
Solver = Callable[[Documents, SolveOptions], Iterator[Iterator[PageResult]]]


class OpenSheet:
    """A sheet whose lists may still change."""

    def __init__(
        self,
        source: str,
        reading: Reading,
        number: int | None,
        options: SolveOptions,
        earlier: GridIndex | None,
    ) -> None:
        """`number` is its place on a page of several.

        With no index of the `earlier` grids, none is a solution.
        """
        self.source = source
        self.reading = reading
        self.number = number
        self._options = options
        is_key = earlier is not None and is_key_page(reading, earlier)
        self.puzzles = find_puzzles(
            reading, replace(options, words=()) if is_key else options
        )
        self._solutions: tuple[Solution, ...] = ()
        if earlier:
            self.puzzles, self._solutions = without_solutions(
                source, reading, self.puzzles, earlier
            )
            remember(source, reading, number, self.puzzles, earlier)
        used = {
            id(line) for _, words in self.puzzles if words.held for line in words.lines
        }
        self._spare = [line for line in reading.lines if id(line) not in used]

    @property
    def _reads_lists(self) -> bool:
        return self._options.words is None and self._options.list_lines is None

    @property
    def needs_next(self) -> bool:
        """Whether the next sheet may hold one of its lists, or the rest of one."""
        return self._reads_lists and any(
            not words.held or may_go_on(grid, words) for grid, words in self.puzzles
        )

    def borrow(self, lender: "OpenSheet", *, is_later: bool) -> None:
        """Take a list that it lacks or, from a later sheet, the rest of one."""
        for at, (grid, words) in enumerate(self.puzzles if self._reads_lists else ()):
            if not words.held:
                borrowed = self._list_on(lender, at)
            elif (
                is_later
                and may_go_on(grid, words)
                and shows_more(grid, words, lender._spare)
            ):
                borrowed = continued(words, self._list_on(lender, at))
            else:
                continue
            if borrowed.entries:
                self.puzzles[at] = (grid, borrowed)
                used = set(map(id, borrowed.lines))
                lender._spare = [line for line in lender._spare if id(line) not in used]

    def _list_on(self, lender: "OpenSheet", at: int) -> WordList:
        others = [grid for other, (grid, _) in enumerate(self.puzzles) if other != at]
        size = (
            self.reading.size if lender.reading.number == self.reading.number else None
        )
        return borrowed_list(
            self.puzzles[at][0], others, lender._spare, self._options, size
        )

    def result(self) -> PageResult:
        result = replace(
            solve_page(self.source, self.reading, self.puzzles, self._options),
            solutions=self._solutions,
        )
        is_key = self._solutions and not self.puzzles
        return (
            replace(
                result, message=text("solution_page", self._options.lang), warnings=()
            )
            if is_key
            else result
        )


class OpenPage:
    """A page's sheets, once they have lent each other their lists."""

    def __init__(
        self,
        source: str,
        reading: Reading,
        options: SolveOptions,
        earlier: GridIndex | None,
    ) -> None:
        self.number, self._options = reading.number, options
        parts = [part for part in reading.parts if not part.is_strip]
        self.sheets = [
            OpenSheet(
                source, part, number if len(parts) > 1 else None, options, earlier
            )
            for number, part in enumerate(parts, 1)
        ]
        strips = [
            OpenSheet(source, part, None, options, None)
            for part in reading.parts
            if part.is_strip
        ]
        for at, sheet in enumerate(self.sheets):
            facing_first = sorted(range(len(parts)), key=(at ^ 1).__ne__)
            for other in (other for other in facing_first if other != at):
                sheet.borrow(self.sheets[other], is_later=other == at + 1)
            for strip in strips:
                sheet.borrow(strip, is_later=False)

    def borrow(self, lender: "OpenPage | None") -> None:
        """Only sheets that follow one another across the two pages lend lists."""
        if lender and lender.number == self.number + 1:
            self.sheets[-1].borrow(lender.sheets[0], is_later=True)
        elif lender and lender.number == self.number - 1:
            self.sheets[0].borrow(lender.sheets[-1], is_later=False)

    def result(self, of_sheets: Sequence[PageResult] | None = None) -> PageResult:
        return joined(
            of_sheets or [sheet.result() for sheet in self.sheets], self._options
        )


def listed_pages(
    source: str,
    readings: Iterable[Reading],
    options: SolveOptions,
    earlier: GridIndex | None,
) -> Iterator[OpenPage]:
    """Each page, once its neighbours have had their say.

    The next one is asked first, then the one before.
    """
    before = waiting = None
    for reading in readings:
        page = OpenPage(source, reading, options, earlier)
        if waiting:
            waiting.borrow(page)
            waiting.borrow(before)
            yield waiting
        before, waiting = waiting or before, page
        if not page.sheets[-1].needs_next:
            page.borrow(before)
            yield page
            before, waiting = page, None
    if waiting:
        waiting.borrow(before)
        yield waiting


def solve_pages(
    source: str,
    readings: Iterable[Reading],
    options: SolveOptions,
    earlier: GridIndex | None = None,
) -> Iterator[PageResult]:
    """`earlier` holds the grids of the run so far."""
    return (
        page.result()
        for page in listed_pages(source, readings, options, earlier or GridIndex())
    )


def solve_documents(
    documents: Documents, options: SolveOptions
) -> Iterator[Iterator[PageResult]]:
    earlier = GridIndex()
    return (solve_pages(*document, options, earlier) for document in documents)
