"""The strings of a grid that may answer a piece of print."""

from functools import cached_property

from sopaletras.inputs.vocabulary import load_vocabularies
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.spelt import (
    Find,
    best_language,
    line_cells,
    spelt_words,
    unlisted_odds,
)
from sopaletras.values.vocabulary import Vocabulary

# Their log, for a word of the language that the grid is not in.
OTHER_LANGUAGE_ODDS = -4.0
COMPOUND_ODDS = -4.0  # their log: a disguise seldom hides two words
# Their log, from which a word hides the shorter ones that lie within it.
INSIDE_ODDS = 2.0


class Candidates:
    """Nothing is worked out until it is needed, since most pages have a plain list."""

    def __init__(self, evidence: Evidence) -> None:
        """`evidence` is of the grid under the usual rules."""
        self.evidence = evidence
        self.board, self.anagrams = evidence.board, evidence.anagrams

    @cached_property
    def _language(self) -> tuple[Vocabulary, list[Find]]:
        return best_language(self.board, load_vocabularies(None))

    @property
    def finds(self) -> list[Find]:
        """In the grid's own language."""
        return self._language[1]

    @cached_property
    def words(self) -> dict[str, tuple[str, float]]:
        """By its letters, each word's text and the log odds that it was hidden."""
        language, finds = self._language
        others = [own for own in load_vocabularies(None) if own is not language]
        foreign = [find for own in others for find in spelt_words(self.board, own)]
        weighed = [(find, find.odds + OTHER_LANGUAGE_ODDS) for find in foreign]
        weighed += [(find, find.odds) for find in finds]
        words = dict[str, tuple[str, float]]()
        for find, odds in weighed:
            odds = self._beside_hosts(find, odds + COMPOUND_ODDS * find.is_compound)
            if find.key not in words or odds > words[find.key][1]:
                words[find.key] = (find.text, odds)
        return words

    @cached_property
    def _hosts(self) -> list[tuple[set[tuple[int, int]], float]]:
        """The cells and log odds of each word that is likely enough to hide others."""
        single = (find for find in self.finds if not find.is_compound)
        likely = (find for find in single if find.odds > INSIDE_ODDS)
        return [(line_cells(self.board, find), find.odds) for find in likely]

    def _beside_hosts(self, find: Find, odds: float) -> float:
        """Half of a longer word is there for that word's sake, however unlikely."""
        cells = line_cells(self.board, find)
        hosts = (host for whole, host in self._hosts if cells < whole)
        likelier = [host for host in hosts if host > odds + INSIDE_ODDS]
        return odds - max(likelier) + INSIDE_ODDS if likelier else odds

    def spells(self, text: str) -> bool:
        """Whether a straight run of the grid does."""
        return self.board.spells(self.board.key(text))

    def is_hidden(self, text: str) -> bool:
        """Whether the grid spells it, and more likely on purpose than by chance."""
        return self.spells(text) and self.weigh(self.board.key(text))[1] > 0

    def weigh(self, key: str) -> tuple[str, float]:
        """The text and the log odds of any string of the grid, known word or not."""
        known = self.words.get(key)
        return known or (key, unlisted_odds(self.board, self._language[0], key))
