"""A grid and its entries become a solved puzzle."""

from collections.abc import Sequence

import numpy as np

from sopaletras.solver.board import UNSURE, Board, code_points
from sopaletras.solver.likelihoods import CONFIDENT, UNFORESEEN
from sopaletras.solver.placing import Placing
from sopaletras.values import NO_CELL, UNREADABLE, WILDCARD, Puzzle, Word
from sopaletras.values.letters import fold, fold_cell

MAX_DOUBTS = 2500  # cells


def as_puzzle(placing: Placing, discovered: Sequence[Word] = ()) -> Puzzle:
    """The grid with its unsure cells mended from the words that cross them, and the
    `discovered` words that are new.
    """
    board, words, grid = placing.board, placing.words, placing.board.grid
    words = words + [find for find in discovered if not _repeats(find, words)]
    cells = np.pad(
        code_points("".join(grid.rows)).reshape(board.shape),
        1,
        constant_values=ord(NO_CELL),
    ).ravel()
    unsure, filled, mended = board.sureness < UNSURE, [], {}
    for cell, letter in sorted(placing.letters.items()):
        if cells[cell] == ord(WILDCARD):
            filled.append((*divmod(cell, board.stride), letter))
        elif fold_cell(board.cell_text(cell)) != letter:
            cells[cell], unsure[cell], mended[divmod(cell, board.stride)] = (
                ord(letter[0]),
                True,
                letter,
            )
    spare = cells != ord(NO_CELL)
    spare[
        [cell for word in words if word.place for cell in board.indices(word.place)]
    ] = False
    rows = tuple(
        row.tobytes().decode("utf-32-le")
        for row in cells.reshape(-1, board.stride)[1:-1, 1:-1]
    )
    leftover, tokens, centres = cells[spare].tobytes().decode("utf-32-le"), None, None
    if grid.tokens:
        tokens = tuple(
            tuple(
                mended.get((row, column), token) for column, token in enumerate(own, 1)
            )
            for row, own in enumerate(grid.tokens, 1)
        )
        leftover = "".join(map(board.cell_text, np.flatnonzero(spare).tolist()))
    if grid.centres is not None:
        centres = tuple(
            tuple(
                None if letter == NO_CELL else (x, y)
                for letter, (x, y) in zip(row, points, strict=True)
            )
            for row, points in zip(rows, grid.centres.tolist(), strict=True)
        )
    doubts = tuple(
        divmod(cell, board.stride)
        for cell in np.flatnonzero(unsure | (cells == ord(UNREADABLE))).tolist()
    )
    return Puzzle(
        rows,
        centres,
        doubts,
        tuple(words),
        leftover,
        tokens,
        tuple(filled),
        None,
        _doubts(board),
    )


def _doubts(board: Board) -> tuple[tuple[int, int, dict[str, float]], ...]:
    shares, alphabet, doubts = board.grid.probabilities, board.grid.alphabet, []
    for index in (
        np.flatnonzero(board.sureness < CONFIDENT)[:MAX_DOUBTS].tolist()
        if shares is not None
        else ()
    ):
        row, column = divmod(index, board.stride)
        own = zip(
            alphabet,
            shares[row - 1, column - 1].tolist() if shares is not None else (),
            strict=True,
        )
        doubts.append(
            (
                row,
                column,
                {
                    letter: round(share, 4)
                    for letter, share in own
                    if share > UNFORESEEN / 2
                },
            )
        )
    return tuple(doubts)


def _repeats(find: Word, listed: Sequence[Word]) -> bool:
    return any(
        fold(word.word) == fold(find.word) or len(set(word.cells) & set(find.cells)) > 1
        for word in listed
    )
