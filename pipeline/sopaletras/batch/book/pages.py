"""From a document's readings to its results, in order.

A list may be on a neighbouring sheet, or go on there. So may it be in the photo that
comes before or after its grid's.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product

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
        self.list_of: str | None = None  # the other photo, whose list it holds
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
                if lender.source != self.source:
                    lender.list_of = self.source
                used = set(map(id, borrowed.lines))
                lender._spare = [line for line in lender._spare if id(line) not in used]

    def _list_on(self, lender: "OpenSheet", at: int) -> WordList:
        others = [grid for other, (grid, _) in enumerate(self.puzzles) if other != at]
        pages = {(own.source, own.reading.number) for own in (self, lender)}
        size = self.reading.size if len(pages) == 1 else None
        return borrowed_list(
            self.puzzles[at][0], others, lender._spare, self._options, size
        )

    def result(self) -> PageResult:
        solved = solve_page(self.source, self.reading, self.puzzles, self._options)
        result = replace(solved, solutions=self._solutions)
        if self.list_of:
            message = text("list_page", self._options.lang, path=self.list_of)
            return replace(result, message=message, warnings=(), list_of=self.list_of)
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
        self.source, self.number, self._options = source, reading.number, options
        self._is_photo = reading.unit == "px" and reading.number == 1
        parts = [part for part in reading.parts if not part.is_strip]
        self.sheets = [
            OpenSheet(
                source, part, number if len(parts) > 1 else None, options, earlier
            )
            for number, part in enumerate(parts, 1)
        ]
        narrow = (part for part in reading.parts if part.is_strip)
        strips = [OpenSheet(source, part, None, options, None) for part in narrow]
        for at, sheet in enumerate(self.sheets):
            facing_first = sorted(range(len(parts)), key=(at ^ 1).__ne__)
            for other in (other for other in facing_first if other != at):
                sheet.borrow(self.sheets[other], is_later=other == at + 1)
            for strip in strips:
                sheet.borrow(strip, is_later=False)

    @property
    def may_be_a_list(self) -> bool:
        """Whether it is a photo with print and no puzzle, which another may need."""
        is_taken = any(own.puzzles or own.list_of for own in self.sheets)
        has_print = any(own.reading.lines for own in self.sheets)
        return self._is_photo and has_print and not is_taken

    def borrow(self, lender: "OpenPage | None", *, is_later: bool) -> None:
        """Only sheets that follow one another across the two pages lend lists."""
        if lender and lender.source != self.source:
            if self._is_photo and lender.may_be_a_list:
                for sheet, other in product(self.sheets, lender.sheets):
                    sheet.borrow(other, is_later=is_later)
        elif lender and lender.number == self.number + 1:
            self.sheets[-1].borrow(lender.sheets[0], is_later=True)
        elif lender and lender.number == self.number - 1:
            self.sheets[0].borrow(lender.sheets[-1], is_later=False)

    def result(self, of_sheets: Sequence[PageResult] | None = None) -> PageResult:
        return joined(
            of_sheets or [sheet.result() for sheet in self.sheets], self._options
        )


def _settled(pages: Iterable[OpenPage]) -> Iterator[OpenPage]:
    """Each page, once its neighbours have had their say.

    A book prints a list after its grid, so the next page is asked first. Photos may come
    in either order, and the one before is given up only once it is known to be no list.
    """
    before = waiting = None
    for page in pages:
        if waiting:
            waiting.borrow(page, is_later=True)
            waiting.borrow(before, is_later=False)
            if waiting.source != page.source:
                page.borrow(waiting, is_later=False)
            yield waiting
        before, waiting = waiting or before, page
        if not (page.sheets[-1].needs_next or page.may_be_a_list):
            page.borrow(before, is_later=False)
            yield page
            before, waiting = page, None
    if waiting:
        waiting.borrow(before, is_later=False)
        yield waiting


def listed_pages(
    source: str,
    readings: Iterable[Reading],
    options: SolveOptions,
    earlier: GridIndex | None,
) -> Iterator[OpenPage]:
    return _settled(OpenPage(source, own, options, earlier) for own in readings)


def solve_pages(
    source: str, readings: Iterable[Reading], options: SolveOptions
) -> Iterator[PageResult]:
    pages = listed_pages(source, readings, options, GridIndex())
    return (page.result() for page in pages)


def solve_documents(
    documents: Documents, options: SolveOptions
) -> Iterator[Iterator[PageResult]]:
    earlier, numbers = GridIndex(), deque[int]()

    def pages() -> Iterator[OpenPage]:
        for number, (source, readings) in enumerate(documents):
            for reading in readings:
                numbers.append(number)
                yield OpenPage(source, reading, options, earlier)

    results = (page.result() for page in _settled(pages()))
    return (own for _, own in groupby(results, lambda _: numbers.popleft()))
