"""A class's sheets of one puzzle help each other: what one pupil has covered, the others show."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from sopaletras.book.pages import OpenPage
from sopaletras.entries.printed import WordList
from sopaletras.model import NO_CELL, UNREADABLE, Entry, Grid, Notice
from sopaletras.model.letters import fold, fold_cell
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.outlines import settle_outline

SAME_PUZZLE = 0.55  # the share of the smaller grid's cells that are equal; chance gives under 0.15
MIN_LETTERS = 6  # distinct ones: grids of fewer agree by chance
MIN_PART = 0.25  # of a grid's cells: a smaller piece is not known for that puzzle
MIN_HELD_VOTES = 0.25  # the share of the sheets that must list an entry that the grid holds
MIN_SAME_ENTRIES = 2 / 3  # the share of the agreed entries that a sheet with the same list has
SHARPENING = 3  # the power that the sheets' summed probabilities are raised to, since they bear each other out
BLANK_VOTES = 1000.0  # a sheet that nobody has written on outweighs the class
HOLE_VOTE = 0.4  # a cell that was lost under the ink must not outvote one that was read
GRID_WARNINGS = ("hard_to_read", "small_print")


@dataclass
class _Sheet:
    """One puzzle of one page."""

    page: OpenPage
    number: int
    is_blank: bool

    def __post_init__(self) -> None:
        grid, self.words = self.page.puzzles[self.number]
        self.grid = settle_outline(grid, self.words.rules, [entry.text for entry in self.words.entries])
        self.letters = np.array([[fold_cell(letter) for letter in row] for row in self.grid.rows])

    @property
    def votes(self) -> float:
        return BLANK_VOTES if self.is_blank else 1


def share_readings(pages: Sequence[OpenPage], blanks: Sequence[OpenPage]) -> None:
    """Give each page's puzzles the letters and the entries that the sheets of that puzzle agree on."""
    versions = list[list[_Sheet]]()
    for page in (*blanks, *pages):
        for number in range(len(page.puzzles)):
            sheet = _Sheet(page, number, page in blanks)
            version = next((version for version in versions if _are_one_puzzle(sheet, version[0])), None)
            if version is None:
                versions.append([sheet])
            else:
                version.append(sheet)
    for version in versions:
        if len(version) > 1:
            _share(version)


def _are_one_puzzle(first: _Sheet, second: _Sheet) -> bool:
    return bool(_corner(first, second) or _corner(second, first))


def _corner(part: _Sheet, whole: _Sheet) -> tuple[int, int] | None:
    """Where the one's first cell lies in the other, if it is all or part of it."""
    spare = np.subtract(whole.letters.shape, part.letters.shape)
    is_telling = part.letters.size >= MIN_PART * whole.letters.size and len(set(part.letters.flat)) >= MIN_LETTERS
    if spare.min() < 0 or not is_telling:
        return None
    windows = np.lib.stride_tricks.sliding_window_view(whole.letters, part.letters.shape)
    shares = (windows == part.letters)[:, :, part.letters != NO_CELL].mean(2)
    row, column = np.unravel_index(shares.argmax(), shares.shape)
    return (int(row), int(column)) if shares.max() >= SAME_PUZZLE else None


def _share(version: list[_Sheet]) -> None:
    shapes = defaultdict[tuple[int, ...], float](float)
    for sheet in version:
        shapes[sheet.letters.shape] += sheet.votes
    shape = max(shapes, key=lambda own: (shapes[own], np.prod(own)))
    whole = [sheet for sheet in version if sheet.letters.shape == shape]
    letters = _agreed_letters(whole)
    entries, is_settled = _agreed_entries(version, letters)
    lists = Counter(_keys(sheet.words) for sheet in version)
    for sheet in version:
        is_own = _is_another_list(sheet.words, entries, lists[_keys(sheet.words)])
        words = sheet.words if is_own else _with_entries(sheet.words, entries, is_settled)
        sheet.page.puzzles[sheet.number] = (_with_letters(sheet, whole[0], letters), words)


def _agreed_letters(sheets: Sequence[_Sheet]) -> Grid:
    """Each sheet votes for its own letter, as surely as it read it."""
    if len(sheets) == 1:
        return sheets[0].grid
    votes = [[defaultdict[str, float](float) for _ in row] for row in sheets[0].grid.rows]
    for sheet in sheets:
        board = Board(sheet.grid)
        sureness = board.sureness.reshape(-1, board.stride)[1:-1, 1:-1]
        for (row, column), text in np.ndenumerate(sheet.grid.cells()):
            weight = HOLE_VOTE if text == NO_CELL else sureness[row, column] ** 2
            votes[row][column][text] += sheet.votes * weight
    agreed = Grid.of([[max(cell, key=cell.__getitem__) for cell in row] for row in votes])
    alphabet = "".join(sorted({letter for sheet in sheets for letter in sheet.grid.alphabet}))
    if not alphabet:
        return agreed
    is_read = (agreed.cells() != UNREADABLE)[..., None]
    return replace(agreed, probabilities=_pooled_probabilities(sheets, alphabet) * is_read, alphabet=alphabet)


def _pooled_probabilities(sheets: Sequence[_Sheet], alphabet: str) -> np.ndarray:
    """M x N x len(alphabet)."""
    sums = np.zeros((*sheets[0].letters.shape, len(alphabet)), np.float32)
    for sheet in sheets:
        if sheet.grid.probabilities is not None:
            letters = list(map(alphabet.index, sheet.grid.alphabet))
            sums[..., letters] += sheet.votes * sheet.grid.probabilities.astype(np.float32)
    powers = sums**SHARPENING
    return np.minimum(powers / np.maximum(powers.sum(2, keepdims=True), 1e-9), 0.9999)


def _with_letters(sheet: _Sheet, model: _Sheet, agreed: Grid) -> Grid:
    """The sheet's own places and marks, with the agreed letters. One that has lost rows keeps its own, and says so."""
    corner, grid = _corner(model, sheet), sheet.grid
    if corner is None:
        return replace(grid, notices=(*grid.notices, Notice("other_grid")))
    top, left = corner
    box = np.s_[top : top + len(agreed.rows), left : left + len(agreed.rows[0])]
    return replace(
        agreed,
        centres=None if grid.centres is None else grid.centres[box],
        pen=None if grid.pen is None else grid.pen[box],
        flat=grid.flat,
        notices=tuple(notice for notice in grid.notices if notice.key not in GRID_WARNINGS or agreed is grid),
        belonging=None,
        looks=None,
    )


def _agreed_entries(version: Sequence[_Sheet], letters: Grid) -> tuple[WordList, bool]:
    """The list of this puzzle, and whether some sheet that gave no warning has just that list."""
    listed = [sheet for sheet in version if sheet.words.entries]
    if not listed:
        return WordList(), False
    votes, first_seen = defaultdict[str, float](float), dict[str, Entry]()
    for sheet in sorted(listed, key=_cleanest_first):
        for key, entry in {fold(entry.text): entry for entry in sheet.words.entries}.items():
            votes[key] += sheet.votes
            first_seen.setdefault(key, entry)
    total = sum(sheet.votes for sheet in listed)
    rules = Counter(sheet.words.rules for sheet in listed).most_common(1)[0][0]
    evidence = Evidence(Board(letters, rules))

    # A pen loses entries and garbles them, and seldom makes up a word that the grid holds.
    held = {key for key in votes if votes[key] >= MIN_HELD_VOTES * total and evidence.likely(key) is not None}
    # But it may leave a piece of one, which the sheets then list in the place of the whole.
    pieces = {part for part, whole in permutations(held, 2) if part in whole and votes[part] + votes[whole] <= total}
    kept = [key for key in first_seen if key in held - pieces or 2 * votes[key] > total]
    is_settled = any(not sheet.words.notices and _keys(sheet.words) == set(kept) for sheet in listed)
    return WordList(tuple(first_seen[key] for key in kept), rules), is_settled


def _cleanest_first(sheet: _Sheet) -> tuple[bool, int, int]:
    return not sheet.is_blank, len(sheet.words.notices), -len(sheet.words.entries)


def _keys(words: WordList) -> frozenset[str]:
    return frozenset(fold(entry.text) for entry in words.entries)


def _is_another_list(own: WordList, agreed: WordList, copies: int) -> bool:
    """Some pupils may get other words, or fewer, over the same grid. Fewer on one sheet alone were covered."""
    is_unlike = len(_keys(own) & _keys(agreed)) < MIN_SAME_ENTRIES * len(agreed.entries)
    is_lone_part = copies == 1 and _keys(own) <= _keys(agreed)
    return not agreed.entries or bool(own.held and not own.notices and is_unlike and not is_lone_part)


def _with_entries(own: WordList, agreed: WordList, is_settled: bool) -> WordList:
    boxes = {fold(entry.text): entry.box for entry in own.entries}
    entries = tuple(replace(entry, box=boxes.get(fold(entry.text))) for entry in agreed.entries)
    return replace(own, entries=entries, rules=agreed.rules, notices=() if is_settled else own.notices)
