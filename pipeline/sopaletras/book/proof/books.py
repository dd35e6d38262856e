"""The faults that only a whole book shows: a puzzle printed twice, one with no solution, and a wrong solution."""

import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sopaletras.book.proof.captions import names
from sopaletras.book.proof.findings import KINDS, Proofreader
from sopaletras.book.proof.rude_words import gravity
from sopaletras.book.proof.solutions import Comparison
from sopaletras.book.repeats import SAME_GRID, GridIndex, Seen
from sopaletras.inputs.vocabulary import language_of
from sopaletras.model import Finding, PageResult, Place, Puzzle, Solution
from sopaletras.model.letters import fold

SAME_PUZZLE = 0.95  # the share of equal cells

Where = tuple[str, int]  # a source and a page


class _Book:
    """What is remembered of all the pages. It is small beside the pages themselves."""

    def __init__(self, reader: Proofreader) -> None:
        self._reader, self._index = reader, GridIndex()
        self._puzzle_pages = list[Where]()
        self._titles = list[tuple[str | None, str]]()  # of each puzzle, with its page's printed number
        self._solutions = defaultdict[Where, list[tuple[Where, Solution]]](list)
        self._slots = Counter[Where]()  # how many solutions each page has
        self._languages = Counter[str]()

    def add(self, result: PageResult) -> list[Finding]:
        """Gives the page's puzzles that repeat an earlier one."""
        here, findings = (result.source, result.page), []
        for at, puzzle in enumerate(result.puzzles, 1):
            for seen in self._index.find(puzzle.grid, SAME_PUZZLE)[:1]:
                findings.append(self._reader.finding("repeated_puzzle", at, other=seen.page, source=seen.source))
        for puzzle in result.puzzles:
            self._index.add(puzzle.grid, Seen(*here, 1))
            self._titles.append((puzzle.title, _printed_number(result)))
            self._languages[language_of(fold(word.word) for word in puzzle.words)] += len(puzzle.words)
        if any(puzzle.words for puzzle in result.puzzles):
            self._puzzle_pages.append(here)
        for solution in result.solutions:
            self._slots[here] += 1
            for page in dict.fromkeys(solution.pages):
                self._solutions[str(solution.source), page].append((here, solution))
        return findings

    @property
    def language(self) -> str:
        return max(self._languages, key=self._languages.__getitem__, default="en")

    def missing_solution(self, here: Where) -> list[Finding]:
        """Where a page of solutions came out short of the usual count, we may have failed to read the missing one."""
        pages, slots = self._puzzle_pages, self._slots
        if here in self._solutions or here not in pages or 2 * len(self._solutions) < len(pages):
            return []
        usual, last, at = Counter(slots.values()).most_common(1)[0][0], list(slots)[-1], pages.index(here)
        near = [self._solutions.get(other) for other in pages[max(at - 1, 0) : at + 2] if other != here]
        are_full = all(own and (slots[own[-1][0]] >= usual or own[-1][0] == last) for own in near)
        if slots.total() >= len(pages) or are_full:
            return [self._reader.finding("no_solution", 1)]
        return [self._reader.finding("doubt", 1, key="doubt_solution")]

    def wrong_solutions(self, result: PageResult, puzzle: Puzzle, at: int) -> Iterator[Finding]:
        """Of several solutions with this grid, the one that has its caption is its own."""
        folio, options = _printed_number(result), []
        for (_, page), solution in self._solutions.get((result.source, result.page), ()):
            if solution.grid and (comparison := Comparison.of(puzzle, solution)).agreement >= SAME_GRID:
                options.append((names(solution.caption, puzzle.title, folio), page, solution.caption, comparison))
        if not options:
            return
        is_named, page, caption, comparison = max(options, key=lambda option: option[0])
        if not is_named and puzzle.title and any(names(caption, *other) for other in self._titles):
            # In a swap, no other solution has that caption. If one has, we may have misread this one.
            rivals = {id(own) for found in self._solutions.values() for _, own in found if own.caption == caption}
            kind, key = ("doubt", "doubt_caption") if len(rivals) > 1 else ("wrong_solution", "wrong_caption")
            yield self._reader.finding(kind, at, key=key, other=page, caption=caption or "")
        yield from comparison.findings(self._reader, at, page)


def _printed_number(result: PageResult) -> str:
    return result.folio or str(result.page)


def proofread(results: Iterable[PageResult], reader: Proofreader) -> Iterator[PageResult]:
    """The results with their findings, once the last is in. Until then they wait on disk, so memory stays flat."""
    book, count = _Book(reader), 0
    with tempfile.TemporaryFile() as waiting:
        for result in results:
            pickle.dump((result, reader.page(result) + book.add(result)), waiting)
            count += 1
        waiting.seek(0)
        for _ in range(count):
            result, findings = pickle.load(waiting)
            findings += book.missing_solution((result.source, result.page))
            for at, puzzle in enumerate(result.puzzles, 1):
                findings += book.wrong_solutions(result, puzzle, at)
            described = (_described(finding, result, book.language) for finding in findings)
            yield replace(result, findings=tuple(sorted(described, key=lambda own: (KINDS.index(own.kind), own._rank))))


def _described(finding: Finding, result: PageResult, language: str) -> Finding:
    title = result.puzzles[finding.puzzle - 1].title if result.puzzles else None
    direction = Place.through(finding.cells[:2]).direction if len(finding.cells) > 1 else None
    rank = gravity(finding.word or "", language) if finding.kind == "rude" else 0
    return replace(finding, title=title, direction=direction, _rank=rank)
