"""One page, from its reading to its result.

It needs no pixels, so a correction needs no new reading.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from sopaletras.overlay.cell_map import CellMap
from sopaletras.report.doubts import as_message
from sopaletras.solver.board import Board
from sopaletras.solver.borders import are_puzzles, run_off_edges, settle_outline
from sopaletras.solver.discover import discover
from sopaletras.solver.entries.captions import folio_of, number_of
from sopaletras.solver.entries.hints import lines_of
from sopaletras.solver.entries.printed import Size, WordList, read_list
from sopaletras.solver.entries.titles import title_text
from sopaletras.solver.entries.typed import typed_list
from sopaletras.solver.evidence import MAX_WALKED_CELLS, Evidence
from sopaletras.solver.marking import with_marks
from sopaletras.solver.placing import place_words
from sopaletras.solver.puzzle import as_puzzle
from sopaletras.solver.riddles.answering import answer_page
from sopaletras.solver.riddles.results import clue_notices, with_clues
from sopaletras.solver.riddles.typed import answer_typed
from sopaletras.values import (
    Frame,
    LetterGrid,
    Notice,
    PageResult,
    Puzzle,
    Reading,
    Status,
    TextLine,
    Word,
)
from sopaletras.values.letters import fold
from sopaletras.values.options import SolveOptions

ILLEGIBLE = "???"  # stands for an entry that was seen, and could not be read
SURELY_BENDING = 4  # bent words; with fewer, the page is one to check


def find_puzzles(
    reading: Reading, options: SolveOptions
) -> list[tuple[LetterGrid, WordList]]:
    """The grids that are puzzles, by their looks and words, each with its list.

    They come in the order of their printed numbers, where each has one.
    """
    if not reading.written:
        tables = tuple(grid for grid in reading.grids if not _is_a_list(grid, reading))
        reading = replace(reading, grids=tables)
    lists = _own_lists(reading, options)
    verdicts = are_puzzles(
        reading.grids, [(own.rules, _printed_words(own)) for own in lists]
    )
    if not all(verdicts):  # a logo is no rival for the list
        reading = replace(reading, grids=tuple(compress(reading.grids, verdicts)))
        lists = (
            list(compress(lists, verdicts))
            if reading.written
            else _own_lists(reading, options)
        )
    puzzles = list(zip(reading.grids, lists, strict=True))
    several = puzzles if len(puzzles) > 1 else []
    numbers = [number_of(grid, reading.lines, words.lines) for grid, words in several]
    if None in numbers or len(set(numbers)) < len(puzzles):
        return puzzles
    return [puzzles[at] for at in np.argsort(np.array(numbers))]


def _printed_words(words: WordList) -> list[str]:
    """Words that were guessed from a title are the grid's own, and no evidence."""
    return [entry.text for entry in words.entries if words.held or not entry.clue]


def _is_a_list(grid: LetterGrid, reading: Reading) -> bool:
    """Whether its rows were read as lines too, and another grid holds most of them.

    Typewritten lists look so.
    """
    flat = grid.flat
    inside = [own for own in reading.lines if flat and flat.contains(*own.flat.middle)]
    rows = [line.text for line in inside if len(line.text) > 2]
    for other in (other for other in reading.grids if other is not grid and rows):
        evidence = Evidence(Board(other))
        if 2 * sum(evidence.exact(row) is not None for row in rows) > len(grid.rows):
            return True
    return False


def _own_lists(reading: Reading, options: SolveOptions) -> list[WordList]:
    return [_own_list(reading, at, options) for at in range(len(reading.grids))]


def _own_list(reading: Reading, at: int, options: SolveOptions) -> WordList:
    grid, others = reading.grids[at], reading.grids[:at] + reading.grids[at + 1 :]
    if options.words is not None:
        return given_list(grid, options.words, options)
    if options.list_lines is not None:
        return borrowed_list(grid, others, options.list_lines, options)
    printed = WordList()
    if reading.size:
        evidence = Evidence(Board(grid))
        plain = _printed_list(evidence, others, reading, options.paths)
        lines = lines_of(grid, others, reading.lines)
        printed = answer_page(evidence, plain, lines, options.meanings)
    if not (reading.written and (words := reading.written[at])):
        return printed
    if list(map(fold, words)) == [
        fold(entry.text) for entry in printed.entries if entry.text
    ]:
        # Nothing was edited, so its doubts stand.
        return replace(printed, held=len(words))
    written = given_list(grid, words, options)
    seen = {fold(entry.text): entry for entry in printed.entries}
    entries = (
        replace(seen.get(fold(own.text), own), text=own.text, sureness=own.sureness)
        for own in written.entries
    )
    return replace(
        written, entries=tuple(entries), lines=printed.lines, held=len(words)
    )


def _printed_list(
    evidence: Evidence, others: Sequence[LetterGrid], reading: Reading, paths: str
) -> WordList:
    known = evidence.board.grid.lists
    asked = (reading.lines, tuple(own.rows for own in others), paths)
    if asked not in known:
        known[asked] = read_list(evidence, others, reading.lines, paths, reading.size)
    return known[asked]


def title_of(
    grid: LetterGrid,
    others: Sequence[LetterGrid],
    reading: Reading,
    paths: str = "auto",
) -> str | None:
    if grid.title is not None or not reading.lines:
        return grid.title or None
    return title_text(
        _printed_list(Evidence(Board(grid)), others, reading, paths).title
    )


def given_list(
    grid: LetterGrid, words: Sequence[str], options: SolveOptions
) -> WordList:
    """From words that were typed."""
    return answer_typed(grid, typed_list(grid, words, options.paths), options.meanings)


def borrowed_list(
    grid: LetterGrid,
    others: Sequence[LetterGrid],
    lines: Sequence[TextLine],
    options: SolveOptions,
    size: Size | None = None,
) -> WordList:
    """From another sheet. `size` is the page's, where both are on one."""
    # A huge text grid holds every short word by chance, and so can tell no list.
    if len(grid.rows) * len(grid.rows[0]) > MAX_WALKED_CELLS:
        return WordList()
    evidence = Evidence(Board(grid))
    plain = read_list(evidence, others, lines, options.paths, size, is_borrowed=True)
    words = answer_page(evidence, plain, lines, options.meanings, is_same_page=False)
    entries = tuple(own if size else replace(own, box=None) for own in words.entries)
    return replace(words, entries=entries) if words.held else WordList()


def solve_grid(
    grid: LetterGrid,
    words: WordList,
    options: SolveOptions,
    size: tuple[float, float] | None = None,
) -> tuple[Puzzle, list[Notice]]:
    answered = [entry for entry in words.entries if entry.text]
    grid = settle_outline(grid, words.rules, [entry.text for entry in answered])
    placing = place_words(Board(grid, words.rules), answered)
    is_complete = all(word.found for word in placing.words)
    of_grid = [
        notice
        for notice in grid.notices
        if not (is_complete and notice.key == "grid_near_fold")
    ]
    notices = [*of_grid, *words.notices, *[Notice("search_gave_up")] * placing.gave_up]
    guesses = [
        word.word
        for word in placing.words
        if word.suggestion and word.suggestion.confidence
    ]
    if guesses and grid.looks is not None:
        notices.append(Notice("guesses", {"words": ", ".join(guesses)}))
    bent = sum(word.bent for word in placing.words) * (options.paths == "auto")
    if 0 < bent < SURELY_BENDING:
        notices.append(Notice("bending_inferred"))
    if size:
        notices += run_off_edges(placing.board, placing.words, *size)
    placing = replace(placing, words=with_clues(placing.words, words.entries))
    known = options.vocabularies
    found = discover(placing.board, known, options.meanings) if known else []
    puzzle = replace(
        as_puzzle(placing, found), asked=words.asked, bending_inferred=bool(bent)
    )
    notices += clue_notices(puzzle)
    unread = (Word(ILLEGIBLE, box=box, clue=ILLEGIBLE) for box in words.illegible)
    puzzle = replace(puzzle, words=(*puzzle.words, *unread))
    if options.marks and placing.board.grid.pen is not None:
        puzzle = with_marks(puzzle, placing.board.grid.pen)
    return puzzle, notices + _mark_notices(puzzle)


def _mark_notices(puzzle: Puzzle) -> list[Notice]:
    unsure = (word for word in puzzle.words if word.mark_doubtful)
    doubtful = {word.word: word.place for word in unsure if word.place}
    places = doubtful.values()
    boxes = (CellMap(puzzle).box(own) if puzzle.centres else None for own in places)
    return [
        Notice("mark_doubtful", {"words": ", ".join(doubtful)}, box) for box in boxes
    ]


def solve_page(
    source: str,
    reading: Reading,
    listed: Sequence[tuple[LetterGrid, WordList]],
    options: SolveOptions,
) -> PageResult:
    list_lines = [line for _, words in listed for line in words.lines]
    folio = reading.label or folio_of(reading.grids, reading.lines, list_lines)
    puzzles, warnings = list[Puzzle](), list[Notice]()
    for grid, words in listed:
        puzzle, notices = solve_grid(grid, words, options, reading.size)
        others = [other for other, _ in listed if other is not grid]
        title = title_of(grid, others, reading, options.paths)
        puzzles.append(replace(puzzle, title=title, folio=folio))
        warnings += notices
    causes = _causes(reading, puzzles, options)
    if reading.notice and reading.notice not in causes:
        warnings.append(reading.notice)
    status = status_of(puzzles, shared_words=options.words is not None)
    frames = (Frame(notice.code, notice.box) for notice in warnings if notice.box)
    return PageResult(
        source=source,
        page=reading.number,
        status="error" if reading.failed else status,
        message=as_message(causes + warnings, reading.lines, puzzles, options.lang),
        width=reading.width,
        height=reading.height,
        unit=reading.unit,
        puzzles=tuple(puzzles),
        warnings=tuple(dict.fromkeys(notice.code for notice in warnings)),
        frames=tuple(dict.fromkeys(frames)),
        error=reading.notice.key if reading.failed and reading.notice else None,
        folio=folio,
        outline=reading.outline,
        name_box=reading.name_box if options.marks else None,
        back=reading.notice == Notice("blank_back"),
        _print=tuple(line.box for line in reading.lines if options.marks),
        _name_line=reading.name_line if options.marks else b"",
    )


def _causes(
    reading: Reading, puzzles: Sequence[Puzzle], options: SolveOptions
) -> list[Notice]:
    """Why the page has no puzzle, or a puzzle no words."""
    of_empty_pages = ("no_puzzle", "stray_text", "blank_back")
    if reading.notice and (reading.failed or reading.notice.key in of_empty_pages):
        return [reading.notice]
    if not puzzles:
        return [] if reading.notice else [Notice("no_puzzle")]
    if all(puzzle.words for puzzle in puzzles):
        return []
    if options.vocabularies:
        return [Notice("nothing_discovered")]
    return [Notice("no_words" if reading.unit else "no_words_in_text")]


def status_of(puzzles: Sequence[Puzzle], *, shared_words: bool) -> Status:
    """`shared_words` were tried in every grid, and count as found if any holds them."""
    words = [word for puzzle in puzzles for word in puzzle.words]
    if not words:
        return "no_words" if puzzles else "no_puzzle"
    found = {word.word for word in words if word.found and shared_words}
    complete = all(word.found or word.word in found for word in words) and all(
        puzzle.words for puzzle in puzzles
    )
    return "solved" if complete else "partial"
