"""The faults that only a whole book shows: repeats, and missing or wrong solutions."""

import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from sopaletras.batch.book.repeats import SAME_GRID, GridIndex, Seen
from sopaletras.inputs.vocabulary import language_of
from sopaletras.press.places import PrintedPage
from sopaletras.press.proof.captions import names
from sopaletras.press.proof.findings import KINDS, Proofreader
from sopaletras.press.proof.rude_words import gravity
from sopaletras.press.proof.solutions import Comparison
from sopaletras.values import Finding, PageResult, Place, Puzzle, Solution
from sopaletras.values.letters import fold

SAME_PUZZLE = 0.95  # the share of equal cells

Where = tuple[str, int, int]  # a source, a page, and a sheet of it or 0


def _where(sheet: PageResult) -> Where:
    return sheet.source, sheet.page, sheet.sheet or 0


class _Book:
    """What is remembered of all the sheets.

    It is small beside the sheets themselves.
    """

    def __init__(self, reader: Proofreader) -> None:
        self._reader, self._index = reader, GridIndex()
        self._printed = dict[Where, PrintedPage]()
        self._puzzle_sheets = list[Where]()
        # Of each puzzle, with its sheet's printed number.
        self._titles = list[tuple[str | None, str]]()
        self._solutions = defaultdict[Where, list[tuple[Where, Solution]]](list)
        self._slots = Counter[Where]()  # how many solutions each sheet has
        self._languages = Counter[str]()

    def add(self, sheet: PageResult) -> list[Finding]:
        """Gives the sheet's puzzles that repeat an earlier one."""
        here, findings = _where(sheet), []
        self._printed[here] = PrintedPage.of(sheet)
        for at, puzzle in enumerate(sheet.puzzles, 1):
            for seen in self._index.find(puzzle.grid, SAME_PUZZLE)[:1]:
                other = self._printed[seen.source, seen.page, seen.sheet or 0]
                finding = self._reader.finding(
                    "repeated_puzzle", at, other=other, source=seen.source
                )
                findings.append(finding)
        for puzzle in sheet.puzzles:
            self._index.add(puzzle.grid, Seen(sheet.source, sheet.page, 1, sheet.sheet))
            self._titles.append((puzzle.title, self._printed[here].number))
            self._languages[language_of(fold(word.word) for word in puzzle.words)] += (
                len(puzzle.words)
            )
        if any(puzzle.words for puzzle in sheet.puzzles):
            self._puzzle_sheets.append(here)
        for solution in sheet.solutions:
            self._slots[here] += 1
            for page, number in dict.fromkeys(
                zip_longest(solution.pages, solution.sheets, fillvalue=0)
            ):
                self._solutions[str(solution.source), page, number].append(
                    (here, solution)
                )
        return findings

    @property
    def language(self) -> str:
        return max(self._languages, key=self._languages.__getitem__, default="en")

    def missing_solution(self, here: Where) -> list[Finding]:
        """Where a sheet of solutions came out short, we may have missed this one."""
        sheets, slots = self._puzzle_sheets, self._slots
        are_few = 2 * len(self._solutions) < len(sheets)
        if here in self._solutions or here not in sheets or are_few:
            return []
        usual = Counter(slots.values()).most_common(1)[0][0]
        last = list(slots)[-1]
        at = sheets.index(here)
        around = sheets[max(at - 1, 0) : at + 2]
        near = [self._solutions.get(other) for other in around if other != here]
        are_full = all(
            own and (slots[own[-1][0]] >= usual or own[-1][0] == last) for own in near
        )
        if slots.total() >= len(sheets) or are_full:
            return [self._reader.finding("no_solution", 1)]
        return [self._reader.finding("doubt", 1, key="doubt_solution")]

    def wrong_solutions(
        self, here: Where, puzzle: Puzzle, at: int
    ) -> Iterator[Finding]:
        """Of several solutions with this grid, its own has its caption."""
        folio, options = self._printed[here].number, []
        for there, solution in self._solutions.get(here, ()):
            comparison = Comparison.of(puzzle, solution) if solution.grid else None
            if comparison and comparison.agreement >= SAME_GRID:
                is_named = names(solution.caption, puzzle.title, folio)
                options.append(
                    (is_named, self._printed[there], solution.caption, comparison)
                )
        if not options:
            return
        is_named, page, caption, comparison = max(options, key=lambda option: option[0])
        titles = self._titles if puzzle.title and not is_named else ()
        if any(names(caption, *other) for other in titles):
            # In a swap, no other solution has that caption, so we may have misread it.
            every = (own for found in self._solutions.values() for _, own in found)
            rivals = {id(own) for own in every if own.caption == caption}
            kind, key = "wrong_solution", "wrong_caption"
            if len(rivals) > 1:
                kind, key = "doubt", "doubt_caption"
            yield self._reader.finding(
                kind, at, key=key, other=page, caption=caption or ""
            )
        yield from comparison.findings(self._reader, at, page)


def proofread(
    results: Iterable[PageResult], reader: Proofreader
) -> Iterator[PageResult]:
    """The results with their findings, once the last is in.

    Until then they wait on disk, so memory stays flat.
    """
    book, count = _Book(reader), 0
    with tempfile.TemporaryFile() as waiting:
        for result in results:
            of_sheets = [reader.page(own) + book.add(own) for own in result.by_sheet()]
            pickle.dump((result, of_sheets), waiting)
            count += 1
        waiting.seek(0)
        for _ in range(count):
            result, early = pickle.load(waiting)
            pairs = zip(result.by_sheet(), early, strict=True)
            findings = [
                each
                for sheet, own in pairs
                for each in _findings(book, result, sheet, own)
            ]
            findings.sort(key=lambda own: (KINDS.index(own.kind), own._rank))
            yield replace(result, findings=tuple(findings))


def _findings(
    book: _Book, page: PageResult, sheet: PageResult, early: list[Finding]
) -> Iterator[Finding]:
    """All those of one sheet, with their puzzles counted through its page."""
    findings = early + book.missing_solution(_where(sheet))
    for at, puzzle in enumerate(sheet.puzzles, 1):
        findings += book.wrong_solutions(_where(sheet), puzzle, at)
    for finding in findings:
        own = sheet.puzzles[finding.puzzle - 1] if sheet.puzzles else None
        numbers = (at for at, other in enumerate(page.puzzles, 1) if other is own)
        start = finding.cells[:2]
        is_rude = finding.kind == "rude"
        yield replace(
            finding,
            puzzle=next(numbers, 1),
            title=own.title if own else None,
            direction=Place.through(start).direction if start[1:] else None,
            sheet=sheet.sheet,
            folio=sheet.folio,
            _first_row=own.grid[0] if own else "",
            _rank=gravity(finding.word or "", book.language) if is_rude else 0,
        )
