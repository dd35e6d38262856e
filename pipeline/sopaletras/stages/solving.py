"""One page, from its reading to its result. It needs no pixels, so a correction needs no new reading."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from sopaletras.entries.printed import WordList, read_list
from sopaletras.entries.titles import number_of, title_of
from sopaletras.entries.typed import typed_list
from sopaletras.model import Frame, Grid, Notice, PageResult, Puzzle, Reading, Status, TextLine, say
from sopaletras.model.letters import fold
from sopaletras.model.options import SolveOptions
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import MAX_WALKED_CELLS
from sopaletras.solver.outlines import are_puzzles, run_off_edges, settle_outline
from sopaletras.solver.placing import place_words
from sopaletras.solver.puzzle import as_puzzle


def find_puzzles(reading: Reading, options: SolveOptions) -> list[tuple[Grid, WordList]]:
    """The grids that are word searches, by their looks and their words, each with its list.

    They come in the order of their printed numbers, where each has one.
    """
    lists = [_own_list(reading, at, options) for at in range(len(reading.grids))]
    verdicts = are_puzzles(reading.grids, [(own.rules, [entry.text for entry in own.entries]) for own in lists])
    puzzles = list(compress(zip(reading.grids, lists, strict=True), verdicts))
    numbers = [number_of(grid, reading.lines, words.lines) for grid, words in puzzles if len(puzzles) > 1]
    if None in numbers or len(set(numbers)) < len(puzzles):
        return puzzles
    return [puzzles[at] for at in np.argsort(numbers)]


def _own_list(reading: Reading, at: int, options: SolveOptions) -> WordList:
    grid, others = reading.grids[at], reading.grids[:at] + reading.grids[at + 1 :]
    if options.words is not None:
        return typed_list(grid, options.words, options.paths)
    if options.list_lines is not None:
        return borrowed_list(grid, others, options.list_lines, options)
    printed = WordList()
    if reading.width and reading.height:
        printed = read_list(grid, others, reading.lines, options.paths, (reading.width, reading.height))
    if not (reading.written and (words := reading.written[at])):
        return printed
    written, seen = typed_list(grid, words, options.paths), {fold(entry.text): entry for entry in printed.entries}
    entries = (
        replace(seen[fold(e.text)], text=e.text) if seen and fold(e.text) in seen else e for e in written.entries
    )
    return replace(written, entries=tuple(entries), lines=printed.lines, held=len(words))


def borrowed_list(grid: Grid, others: Sequence[Grid], lines: Sequence[TextLine], options: SolveOptions) -> WordList:
    """From another page. A huge text grid holds every short word by chance, and so can tell no list."""
    is_huge = len(grid.rows) * len(grid.rows[0]) > MAX_WALKED_CELLS
    return WordList() if is_huge else read_list(grid, others, lines, options.paths, None)


def solve_grid(
    grid: Grid, words: WordList, options: SolveOptions, size: tuple[float, float] | None = None
) -> tuple[Puzzle, list[Notice]]:
    texts = [entry.text for entry in words.entries]
    grid = settle_outline(grid, words.rules, texts)
    placing = place_words(Board(grid, words.rules), words.entries)
    notices = [*grid.notices, *words.notices, *[Notice("search_gave_up")] * placing.gave_up]
    if guesses := [
        word.word for word in placing.words if word.suggestion and word.suggestion.confidence and grid.looks is not None
    ]:
        notices.append(Notice("guesses", {"words": ", ".join(guesses)}))
    if size:
        notices += run_off_edges(placing.board, placing.words, *size)
    return as_puzzle(placing, options.vocabularies), notices


def solve_page(
    source: str, reading: Reading, listed: Sequence[tuple[Grid, WordList]], options: SolveOptions
) -> PageResult:
    size = (reading.width, reading.height) if reading.width and reading.height else None
    solved = [solve_grid(grid, words, options, size) for grid, words in listed]
    puzzles, warnings = (
        tuple(
            replace(puzzle, title=title_of(grid, reading.lines, words.lines))
            for (puzzle, _), (grid, words) in zip(solved, listed, strict=True)
        ),
        [notice for _, own in solved for notice in own],
    )
    causes: list[Notice] = []
    if reading.notice and reading.notice.key != "no_puzzle":
        (causes if reading.failed or reading.notice.key == "stray_text" else warnings).append(reading.notice)
    elif not puzzles:
        causes.append(Notice("no_puzzle"))
    if not all(puzzle.words for puzzle in puzzles):
        causes.append(
            Notice("nothing_discovered" if options.vocabularies else "no_words" if size else "no_words_in_text")
        )
    message = " ".join(dict.fromkeys(say(notice, options.lang) for notice in causes + warnings)) or None
    status = "error" if reading.failed else _status(puzzles, options.words is not None)
    codes = tuple(dict.fromkeys(notice.code for notice in warnings))
    frames = tuple(dict.fromkeys(Frame(notice.code, notice.box) for notice in warnings if notice.box))
    return PageResult(
        source,
        reading.number,
        status,
        message,
        None,
        reading.width,
        reading.height,
        reading.unit,
        puzzles,
        codes,
        frames,
    )


def _status(puzzles: Sequence[Puzzle], shared_words: bool) -> Status:
    """`shared_words` were tried in every grid, and count as found if any holds them."""
    words = [word for puzzle in puzzles for word in puzzle.words]
    if not words:
        return "no_words" if puzzles else "no_puzzle"
    found = {word.word for word in words if word.found and shared_words}
    complete = all(word.found or word.word in found for word in words) and all(puzzle.words for puzzle in puzzles)
    return "solved" if complete else "partial"
