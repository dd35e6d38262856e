"""The strings of a grid that may answer a piece of print."""

from functools import cached_property

import numpy as np

from sopaletras.inputs.vocabulary import load_vocabularies
from sopaletras.model import Grid
from sopaletras.model.vocabulary import Vocabulary
from sopaletras.solver.board import Board, code_points
from sopaletras.solver.spelt import Find, best_language, line_cells, rays, spelt_words, unlisted_odds

MAX_CELLS = 2600
OTHER_LANGUAGE_ODDS = -4.0  # their log, for a word of the language that the grid is not in
COMPOUND_ODDS = -4.0  # their log: a disguise seldom hides two words
INSIDE_ODDS = 2.0  # their log, from which a word hides the shorter ones that lie within it


def _weights(text: str) -> np.ndarray:
    """A number for each character, such that texts with other letters seldom have the same sum."""
    return code_points(text).astype(np.int64) ** 3 % 1_000_003


class Candidates:
    """Nothing is worked out until it is needed, since most pages have a plain list."""

    def __init__(self, grid: Grid) -> None:
        self.board = Board(grid)
        self.is_searchable = self.board.is_plain and len(self.board.codes) <= MAX_CELLS

    @cached_property
    def rays(self) -> list[str]:
        return rays(self.board)

    def anagrams(self, letters: str) -> set[str]:
        """The strings that have just these letters."""
        text, size = " ".join(self.rays), len(letters)
        sums = np.concatenate([[0], _weights(text).cumsum()])
        starts = np.flatnonzero(sums[size:] - sums[:-size] == _weights(letters).sum()) if 0 < size < len(sums) else ()
        return {text[at : at + size] for at in starts if sorted(text[at : at + size]) == sorted(letters)}

    @cached_property
    def _language(self) -> tuple[Vocabulary, list[Find]]:
        return best_language(self.board, load_vocabularies(None))

    @property
    def finds(self) -> list[Find]:
        """In the grid's own language."""
        return self._language[1]

    @cached_property
    def words(self) -> dict[str, tuple[str, float]]:
        """By its letters, each word's text, and the log odds that it was hidden on purpose."""
        own, finds = self._language
        foreign = [
            find for other in load_vocabularies(None) if other is not own for find in spelt_words(self.board, other)
        ]
        weighed = [(find, find.odds + OTHER_LANGUAGE_ODDS) for find in foreign] + [(find, find.odds) for find in finds]
        hosts = [
            (line_cells(self.board, find), find.odds)
            for find in finds
            if find.odds > INSIDE_ODDS and not find.is_compound
        ]
        words = dict[str, tuple[str, float]]()
        for find, odds in weighed:
            cells, odds = line_cells(self.board, find), odds + COMPOUND_ODDS * find.is_compound
            # Half of a longer word is there for that word's sake, however unlikely it is by chance.
            likelier = (host for whole, host in hosts if cells < whole and host > odds + INSIDE_ODDS)
            odds = min((odds - host + INSIDE_ODDS for host in likelier), default=odds)
            if find.key not in words or odds > words[find.key][1]:
                words[find.key] = (find.text, odds)
        return words

    def weigh(self, key: str) -> tuple[str, float]:
        """The text and the log odds of any string of the grid, whether it is a known word or not."""
        return self.words.get(key) or (key, unlisted_odds(self.board, self._language[0], key))
