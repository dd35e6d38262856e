"""How well each cell of a grid fits a letter, or several, against filler."""

from collections import defaultdict

import numpy as np

from sopaletras.solver.board import ABSENT, VOWELS, WALL, WILD, Board
from sopaletras.solver.conventions import is_needed
from sopaletras.values import UNREADABLE
from sopaletras.values.letters import fold, fold_cell
from sopaletras.values.lookalikes import STRUCK

CONFIDENT = 0.99  # a cell this sure is never overruled
# Of a cell's doubt: what is left to a letter that the reader never thought of.
UNFORESEEN = 0.001
ACCENT_SLIP = 0.01  # the probability that the reader missed an accent
# The probability that a pen's stroke turned a letter into the one with a bar.
STRUCK_SLIP = 0.02
MAX_CELL_LETTERS = 4
# That a misread cell of several letters holds one given text like what was read.
LIKE_READING_ODDS = 20.0

# For each cell: the log of its likelihood ratio, and whether it reads so.
Fit = tuple[np.ndarray, np.ndarray]


class Likelihoods:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._fits: dict[str, Fit] = {}
        self._is_several = np.isin(
            board.codes, [board.code_of[token] for token in board.several]
        )
        self._doubts = 1 - board.sureness
        # Where some cells of a picture hold several letters, a doubtful one may hold
        # more or fewer than were read.
        may_be_misread = bool(board.several) and board.grid.probabilities is not None
        doubtful = np.flatnonzero(
            may_be_misread & (self._doubts > 1 - CONFIDENT)
        ).tolist()
        self._doubtful = defaultdict(list)  # the cells, by what was read in them
        for cell in doubtful:
            self._doubtful[fold_cell(board.cell_text(cell))].append(cell)
        widest = max(map(len, board.several), default=1)
        self.widest = (
            max(widest, min(widest + 1, MAX_CELL_LETTERS)) if doubtful else widest
        )

    def of_word(self, spelling: str, *, only_exact: bool = False) -> Fit:
        """Letters x widths x cells: for a cell that holds its letters from there."""
        key = fold(spelling)
        gains = np.full(
            (len(spelling), self.widest, len(self._doubts)), -np.inf, np.float32
        )
        exact = np.zeros(gains.shape, bool)
        for at, letter in enumerate(spelling):
            gains[at, 0], exact[at, 0] = self.of_text(letter)
            for width in range(2, min(self.widest, len(key) - at) + 1):
                gains[at, width - 1], exact[at, width - 1] = self.of_text(
                    key[at : at + width]
                )
        return np.where(exact, gains, -np.inf) if only_exact else gains, exact

    def of_text(self, text: str) -> Fit:
        """For one letter, with its accent, or for several folded ones."""
        if text not in self._fits:
            ratios, exact = (
                self._of_letter(text) if len(text) == 1 else self._of_token(text)
            )
            most, key = 1 / self._board.frequencies[ABSENT], fold(text)
            for read, cells in self._doubtful.items():
                if (len(text) > 1 or len(read) > 1) and _is_like(key, read):
                    odds = LIKE_READING_ODDS * self._doubts[cells]
                    odds = np.minimum(1 if read == UNREADABLE else odds, most)
                    ratios[cells] = np.where(exact[cells], ratios[cells], odds)
            with np.errstate(divide="ignore"):
                self._fits[text] = np.log(ratios).astype(np.float32), exact
        return self._fits[text]

    def _of_token(self, token: str) -> tuple[np.ndarray, np.ndarray]:
        code = self._board.code_of.get(token, ABSENT)
        exact = self._board.codes == code
        return exact / self._board.frequencies[code], exact

    def _of_letter(self, letter: str) -> tuple[np.ndarray, np.ndarray]:
        board, bare, doubts = self._board, fold(letter), self._doubts
        code = board.code_of.get(bare, ABSENT)
        exact = board.codes == code
        ratios = (board.probability(code) + UNFORESEEN * doubts) / board.frequencies[
            code
        ]
        ratios = np.where(exact | (doubts > 1 - CONFIDENT), ratios, 0)
        if is_needed(letter, board.printed):
            for cell in np.flatnonzero(exact).tolist():
                exact[cell] = board.cell_text(cell) == letter
            slip = 0 if board.grid.probabilities is None else ACCENT_SLIP
            ratios = np.where(exact | (doubts == 1), ratios, ratios * slip)
        if bare in STRUCK and board.grid.probabilities is not None:
            ratios[board.codes == board.code_of.get(STRUCK[bare], -1)] = (
                STRUCK_SLIP / board.frequencies[code]
            )
        wild = board.codes == WILD
        if wild.any() and (bare in VOWELS or bare == "Y" or not board.lacks_vowels):
            ratios[wild] = 1 / board.frequencies[WILD] if board.lacks_vowels else 1
            exact[wild] = True
        ratios[(board.codes == WALL) | self._is_several] = 0
        return ratios, exact


def _is_like(text: str, read: str) -> bool:
    """At most one letter is new.

    A pair may also have been read as any one letter: IJ as U.
    """
    new_letters = sum(letter not in read for letter in text)
    is_close = abs(len(text) - len(read)) <= 1 and new_letters <= min(len(text) - 1, 1)
    return read == UNREADABLE or is_close or (len(text), len(read)) == (2, 1)
