"""The strings that a grid may spell, as a trie that is never built.

A node is the set of cells at which some path that spells its letters ends, held as the
bits of one integer. So a step from a node to its child is a shift and a mask.
"""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_

import numpy as np

from sopaletras.solver.walk import Walker

# A doubtful cell that fits a letter worse than this, against filler, does not spell it.
LEAST_GAIN = math.log(0.05)
EVERY_CELL = -1  # as bits
MAX_LETTERS = 60


class _Onward(dict[str, bool]):
    """A node's children, worked out as they are asked for."""

    def __init__(self, key: str, begins: Callable[[str], bool]) -> None:
        self._key, self._begins = key, begins

    def __missing__(self, letters: str) -> bool:
        self[letters] = self._begins(self._key + letters)
        return self[letters]


class GridStrings:
    """A quick test that errs toward yes: a bent path may use a cell twice here.

    The walker has the last word.
    """

    def __init__(self, walker: Walker) -> None:
        self._likelihoods, self._several = walker.likelihoods, walker.board.several
        self._masks: dict[str, int] = {}
        self._ends: dict[str, int] = {}
        self._openings: dict[str, int] = {}
        self._onward: dict[str, _Onward] = {}
        cells = np.arange(len(walker.board.codes))
        # Every line of every direction, end to end.
        if walker.board.rules.neighbours == "straight":
            lines = [
                np.argsort(cells % abs(step), kind="stable")[:: np.sign(step)]
                for step in walker.steps
            ]
            self._order, self._shifts = np.concatenate(lines), [1]
        else:
            self._order, self._shifts = cells, walker.steps.tolist()

    def onward(self, key: str) -> Mapping[str, bool]:
        """For any letters, whether some string begins with this key and then those."""
        if key not in self._onward:
            self._onward[key] = _Onward(key, self._begins)
        return self._onward[key]

    def _begins(self, key: str) -> bool:
        """The key may stop in the middle of a cell."""
        if len(key) > MAX_LETTERS:
            return False
        cuts = range(1, min(self._likelihoods.widest, len(key) + 1))
        return self.holds(key) or any(
            self._following(key[:-cut]) & self._opening_with(key[-cut:]) for cut in cuts
        )

    def _opening_with(self, letters: str) -> int:
        """The cells that hold these letters, and more after them."""
        if letters not in self._openings:
            begun = (token for token in self._several if token.startswith(letters))
            masks = (self._mask(token) for token in begun if token != letters)
            self._openings[letters] = reduce(or_, masks, 0)
        return self._openings[letters]

    def holds(self, key: str) -> bool:
        return bool(key) and self._ends_of(key) != 0

    def _ends_of(self, key: str) -> int:
        if key not in self._ends:
            ends = 0
            for width in range(1, min(self._likelihoods.widest, len(key)) + 1):
                if following := self._following(key[:-width]):
                    ends |= following & self._mask(key[-width:])
            self._ends[key] = ends
        return self._ends[key]

    def _following(self, key: str) -> int:
        """The cells that may come next after these letters."""
        if not key:
            return EVERY_CELL
        ends, following = self._ends_of(key), 0
        for shift in self._shifts:
            following |= ends << shift if shift > 0 else ends >> -shift
        return following

    def _mask(self, text: str) -> int:
        if text not in self._masks:
            gains, exact = self._likelihoods.of_text(text)
            bits = np.packbits(
                (exact | (gains > LEAST_GAIN))[self._order], bitorder="little"
            )
            self._masks[text] = int.from_bytes(bits.tobytes(), "little")
        return self._masks[text]
