"""A grid and its entries become a solved puzzle."""

from collections.abc import Iterator, Sequence

import numpy as np

from sopaletras.solver.board import UNSURE, WALL, Board, code_points
from sopaletras.solver.likelihoods import CONFIDENT, UNFORESEEN
from sopaletras.solver.placing import Placing
from sopaletras.values import (
    NO_CELL,
    WILDCARD,
    Cell,
    LetterGrid,
    Point,
    Puzzle,
    Word,
)
from sopaletras.values.letters import fold, fold_cell

MAX_DOUBTS = 2500  # cells


def as_puzzle(placing: Placing, discovered: Sequence[Word] = ()) -> Puzzle:
    """The grid as its words mend it, with them and any new `discovered` ones."""
    board, words = placing.board, placing.words
    words = words + [find for find in discovered if not _repeats(find, words)]
    filled, mended = [], dict[Cell, str]()
    for index, letter in sorted(placing.letters.items()):
        cell, read = divmod(index, board.stride), board.cell_text(index)
        if read == WILDCARD:
            filled.append((*cell, letter))
        elif fold_cell(read) != letter:
            mended[cell] = letter
    grid = board.grid
    if mended:
        cells = grid.cells()
        cells[tuple(np.transpose(list(mended)) - 1)] = list(mended.values())
        grid = LetterGrid.of(cells.tolist())
    doubtful = np.flatnonzero(board.sureness < UNSURE).tolist()
    return Puzzle(
        grid=grid.rows,
        centres=_centres(board.grid),
        unsure=tuple(sorted({*mended, *(divmod(at, board.stride) for at in doubtful)})),
        words=tuple(words),
        leftover=_leftover(board, words),
        tokens=grid.tokens,
        filled=tuple(filled),
        _doubts=tuple(_doubts(board)),
    )


def _centres(grid: LetterGrid) -> tuple[tuple[Point | None, ...], ...] | None:
    if grid.centres is None:
        return None
    rows = map(zip, grid.rows, grid.centres.tolist())
    return tuple(
        tuple(None if own == NO_CELL else (x, y) for own, (x, y) in row) for row in rows
    )


def _leftover(board: Board, words: Sequence[Word]) -> str:
    """The letters that no word uses."""
    is_spare = board.codes != WALL
    is_spare[
        [at for word in words if word.place for at in board.indices(word.place)]
    ] = False
    if board.grid.tokens:
        return "".join(map(board.cell_text, np.flatnonzero(is_spare).tolist()))
    inner = is_spare.reshape(-1, board.stride)[1:-1, 1:-1].ravel()
    return code_points("".join(board.grid.rows))[inner].tobytes().decode("utf-32-le")


def _doubts(board: Board) -> Iterator[tuple[int, int, dict[str, float]]]:
    grid = board.grid
    if grid.probabilities is None:
        return
    for index in np.flatnonzero(board.sureness < CONFIDENT)[:MAX_DOUBTS].tolist():
        row, column = divmod(index, board.stride)
        shares = grid.probabilities[row - 1, column - 1].tolist()
        pairs = zip(grid.alphabet, shares, strict=True)
        likely = {
            own: round(share, 4) for own, share in pairs if share > UNFORESEEN / 2
        }
        yield row, column, likely


def _repeats(find: Word, listed: Sequence[Word]) -> bool:
    return any(
        fold(word.word) == fold(find.word) or len(set(word.cells) & set(find.cells)) > 1
        for word in listed
    )
