"""From readings to results: give each grid its words, and place them. No pixels, so it is quick to redo."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sopaletras.letters import fold
from sopaletras.model import Entry, Notice, PageResult, Puzzle, Reading, Status, TextLine, Word
from sopaletras.options import SolveOptions
from sopaletras.report.messages import say
from sopaletras.solver.board import Board
from sopaletras.solver.discover import discover
from sopaletras.solver.placing import as_puzzle, place_words
from sopaletras.wordlist.choosing import choose_lists

MAX_LIST_SEARCH_CELLS = 40_000  # a larger text grid holds every short phrase by chance


@dataclass
class _Sheet:
    """A page, while its neighbours may still lend it a list or borrow one."""

    reading: Reading
    boards: list[Board]
    lists: list[list[Entry]]
    spare: list[TextLine] = field(default_factory=list)
    list_cut_off: bool = False


def solve_pages(source: str, readings: Iterable[Reading], options: SolveOptions) -> Iterator[PageResult]:
    """A grid with no list of its own takes one from the next page, or else from the page before."""
    before = waiting = None
    for reading in readings:
        sheet = _with_own_lists(reading, options)
        if waiting:
            _borrow(waiting, sheet)
            _borrow(waiting, before)
            yield _result(source, waiting, options)
        before, waiting = waiting or before, sheet
        if all(sheet.lists) or not sheet.boards:
            yield _result(source, sheet, options)
            before, waiting = sheet, None
    if waiting:
        _borrow(waiting, before)
        yield _result(source, waiting, options)


def _with_own_lists(reading: Reading, options: SolveOptions) -> _Sheet:
    boards = [Board(grid) for grid in reading.grids]
    if options.words is not None:
        return _Sheet(reading, boards, [_typed(board, options.words) for board in boards])
    sheet = _Sheet(reading, boards, [[] for _ in boards], list(reading.lines))
    if options.list_lines is not None:
        _take_lists(sheet, list(options.list_lines), same_page=False)
        return sheet
    sheet.spare = _take_lists(sheet, sheet.spare, same_page=True)
    for at, words in enumerate(reading.written):
        if words:
            boxes = {fold(entry.text): entry.box for entry in sheet.lists[at]}
            sheet.lists[at] = [
                replace(e, box=boxes.get(fold(e.text))) if boxes else e for e in _typed(boards[at], words)
            ]
    return sheet


def _typed(board: Board, words: Sequence[str]) -> list[Entry]:
    """A lone entry such as "CAT DOG BIRD" is a list written with spaces, where the grid says so."""
    if len(words) == 1 and len(parts := words[0].split()) > 1:
        whole, *placed = place_words(board, [Entry(text) for text in (words[0], *parts)])
        if not whole.found and sum(word.found for word in placed) >= max(2, len(parts) / 2):
            words = parts
    return [Entry(word) for word in words]


def _take_lists(sheet: _Sheet, lines: list[TextLine], same_page: bool) -> list[TextLine]:
    """Give lists to the grids that lack one, and return the lines that are left."""
    needy = [
        at
        for at, board in enumerate(sheet.boards)
        if not sheet.lists[at] and board.codes.size < 2 * MAX_LIST_SEARCH_CELLS
    ]
    if not needy or not lines:
        return lines
    used = set()
    for at, chosen in zip(needy, choose_lists([sheet.boards[at] for at in needy], lines), strict=True):
        sheet.lists[at] = [Entry(each.text, each.phrase.box if same_page else None) for each in chosen]
        sheet.list_cut_off |= any(each.phrase.line.clipped for each in chosen)
        used |= {id(each.phrase.line) for each in chosen}
    return [line for line in lines if id(line) not in used]


def _borrow(sheet: _Sheet, lender: _Sheet | None) -> None:
    if lender and abs(lender.reading.number - sheet.reading.number) == 1:
        lender.spare = _take_lists(sheet, lender.spare, same_page=False)


def solve_grid(board: Board, entries: Sequence[Entry], options: SolveOptions) -> Puzzle:
    words = place_words(board, entries)
    if options.vocabularies:
        words += [find for find in discover(board, options.vocabularies) if not _repeats(find, words)]
    return as_puzzle(board, words)


def _repeats(find: Word, listed: Sequence[Word]) -> bool:
    return any(fold(word.word) == fold(find.word) or len(set(word.cells) & set(find.cells)) > 1 for word in listed)


def status_of(puzzles: Sequence[Puzzle], shared_words: bool) -> Status:
    """`shared_words` were tried in every grid, and count as found if any holds them."""
    words = [word for puzzle in puzzles for word in puzzle.words]
    if not words:
        return "no_words" if puzzles else "no_puzzle"
    found = {word.word for word in words if word.found and shared_words}
    complete = all(word.found or word.word in found for word in words) and all(puzzle.words for puzzle in puzzles)
    return "solved" if complete else "partial"


def _result(source: str, sheet: _Sheet, options: SolveOptions) -> PageResult:
    reading = sheet.reading
    puzzles = tuple(solve_grid(*pair, options) for pair in zip(sheet.boards, sheet.lists, strict=True))
    notices = [notice for grid in reading.grids for notice in grid.notices] + (
        [reading.notice] if reading.notice else []
    )
    if sheet.list_cut_off:
        notices.append(Notice("list_cut_off"))
    if not all(puzzle.words for puzzle in puzzles):
        key = "no_words_in_text" if reading.unit is None else "no_words"
        notices.insert(0, Notice("nothing_discovered" if options.vocabularies else key))
    message = " ".join(dict.fromkeys(say(notice, options.lang) for notice in notices)) or None
    status = "error" if reading.failed else status_of(puzzles, options.words is not None)
    return PageResult(
        source, reading.number, status, message, None, reading.width, reading.height, reading.unit, puzzles
    )
