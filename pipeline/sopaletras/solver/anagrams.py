"""The straight strings of a grid that have a given set of letters, in any order."""

import math
from collections import Counter
from functools import cached_property

import numpy as np

from sopaletras.solver.board import Board, code_points

MAX_CELLS = 2600  # a larger grid holds some anagram of nearly anything


def orders(key: str) -> float:
    """How many ways there are to arrange these letters."""
    repeats = math.prod(map(math.factorial, Counter(key).values()))
    return math.factorial(len(key)) / repeats


def _weights(text: str) -> np.ndarray:
    """A number for each character. Texts with other letters seldom have one sum."""
    return code_points(text).astype(np.int64) ** 3 % 1_000_003


class Anagrams:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.is_searchable = board.is_plain and len(board.codes) <= MAX_CELLS

    @cached_property
    def _text(self) -> str:
        return " ".join(self._board.rays)

    @cached_property
    def _sums(self) -> np.ndarray:
        return np.concatenate([[0], _weights(self._text).cumsum()])

    def of(self, letters: str) -> set[str]:
        size = len(letters)
        if not (self.is_searchable and 0 < size <= max(self._board.shape)):
            return set()
        sums = self._sums[size:] - self._sums[:-size]
        starts = np.flatnonzero(sums == _weights(letters).sum())
        strings = {self._text[at : at + size] for at in starts}
        return {own for own in strings if sorted(own) == sorted(letters)}

    def odds(self, letters: str) -> float:
        """Their log: that the grid holds another order of them on purpose."""
        if not self.of(letters) - {letters, letters[::-1]}:
            return 0
        return max(self._board.surprise(letters) - math.log(orders(letters)), 0)
