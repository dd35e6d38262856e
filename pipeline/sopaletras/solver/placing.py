"""Place a list of entries in a grid, by the matching rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.letters import fold, fold_cell
from sopaletras.model import NO_CELL, UNREADABLE, Entry, Grid, Place, Puzzle, Word
from sopaletras.solver.board import UNSURE, Board, code_points
from sopaletras.solver.exact import find_exact
from sopaletras.solver.likely import confidence, find_likely
from sopaletras.solver.near import find_near

MAX_INEXACT_CELLS = 40_000  # only exact matches are sought in a larger grid
INEXACT_BUDGET = 4_000_000  # cells x words; it bounds the time that a huge list of absent words takes


def place_words(board: Board, entries: Sequence[Entry]) -> list[Word]:
    unique: dict[str, Entry] = {}
    for entry in entries:
        unique.setdefault(fold(entry.text), entry)
    unique.pop("", None)
    keys = [board.key(folded) for folded in unique]
    distinct = list(dict.fromkeys(keys))
    places = dict(zip(distinct, find_exact(board, distinct), strict=True))
    _prefer_own_places(board, places)
    words = []
    for key, entry in zip(keys, unique.values(), strict=True):
        if found := places[key]:
            words.append(Word(entry.text, found[0], confidence(board, key, found[0]), tuple(found[1:]), box=entry.box))
        else:
            words.append(Word(entry.text, box=entry.box))
    if np.prod(board.shape) <= MAX_INEXACT_CELLS:
        _place_inexactly(board, keys, words)
    return words


def _prefer_own_places(board: Board, places: dict[str, list[Place]]) -> None:
    """Put first each word's first place that does not lie inside a longer word of the list."""
    repeated = [found for found in places.values() if len(found) > 1]
    if not repeated:
        return
    shortest = min(found[0].length for found in repeated)
    hosts = defaultdict(list)
    for found in places.values():
        for place in found if found and found[0].length > shortest else ():
            run = board.indices(place)
            for cell in run:
                hosts[cell].append(run)

    def is_inside(place: Place) -> bool:
        own = board.indices(place)
        return any(
            len(run) > len(own) and own[-1] in run and (len(own) == 1 or abs(run.step) == abs(own.step))
            for run in hosts.get(own[0], ())
        )

    for found in repeated:
        found.insert(0, found.pop(next((at for at, place in enumerate(found) if not is_inside(place)), 0)))


def _place_inexactly(board: Board, keys: list[str], words: list[Word]) -> None:
    missing = [at for at, word in enumerate(words) if not word.found and len(keys[at]) <= max(board.shape) + 1]
    missing = missing[: INEXACT_BUDGET // int(np.prod(board.shape))]
    settled: dict[int, str] = {}

    def settle(key: str, place: Place) -> None:
        if board.surprise(key) > 0:
            settled.update(zip(board.indices(place), key, strict=True))

    if missing and board.has_doubts:
        for key, word in zip(keys, words, strict=True):
            if word.place:
                settle(key, word.place)
        # The longest first: they are the surest, and may fix a cell for a shorter word.
        for at in sorted(missing, key=lambda at: -len(keys[at])):
            key = keys[at]
            likely = find_likely(board, key, settled)
            if likely:
                words[at] = replace(words[at], place=likely[0], confidence=likely[1])
                settle(key, likely[0])
    for at in missing:
        if not words[at].found:
            words[at] = replace(words[at], suggestion=find_near(board, keys[at]))


def as_puzzle(board: Board, words: Sequence[Word]) -> Puzzle:
    """The grid with its unsure cells mended from the words that cross them."""
    grid: Grid = board.grid
    cells = np.pad(code_points("".join(grid.rows)).reshape(board.shape), 1, constant_values=ord(NO_CELL)).ravel()
    used = np.zeros(len(cells), bool)
    unsure = board.sureness < UNSURE if board.has_doubts else np.zeros(len(cells), bool)
    for word in words:
        if not word.place:
            continue
        run = board.indices(word.place)
        used[run.start : run.stop if run.stop >= 0 else None : run.step] = True
        if board.has_doubts:
            key = board.key(word.word)
            for cell, letter in zip(run, key, strict=True):
                if fold_cell(chr(cells[cell])) != letter:
                    cells[cell], unsure[cell] = ord(letter), True
    inner = cells.reshape(-1, board.stride)[1:-1, 1:-1]
    rows = tuple(row.tobytes().decode("utf-32-le") for row in inner)
    leftover = cells[~used & (cells != ord(NO_CELL))].tobytes().decode("utf-32-le")
    unsure_cells = tuple(
        divmod(cell, board.stride) for cell in np.flatnonzero(unsure | (cells == ord(UNREADABLE))).tolist()
    )
    centres = None
    if grid.centres is not None:
        centres = tuple(
            tuple(None if letter == NO_CELL else (x, y) for letter, (x, y) in zip(row, points, strict=True))
            for row, points in zip(rows, grid.centres.tolist(), strict=True)
        )
    return Puzzle(rows, centres, unsure_cells, tuple(words), leftover)
