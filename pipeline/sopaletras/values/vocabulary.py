"""A language's words, and how likely each is to be hidden in a puzzle."""

import math
import unicodedata
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

FREQUENCY_POWER = 0.45  # setters pick common words, but far less than running text does
# Of hidden words.
LENGTH_SHARES = {3: 0.02, 4: 0.1, 5: 0.18, 6: 0.19, 7: 0.17, 8: 0.13, 9: 0.09, 10: 0.05}
LONG_SHARE = 0.02  # of each greater length
SHORTEST = min(LENGTH_SHARES)
SIGNS = 27  # the letters A to Z, and a word's end


def bare(text: str) -> str:
    """In the capitals A to Z, as the shipped vocabularies are looked up."""
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").upper().decode()


@dataclass(frozen=True, eq=False)
class Vocabulary:
    frequencies: Mapping[str, float]  # of each word, on any scale, the commonest first
    lang: str | None = None  # None for a user's own
    # Those of its words that are names, inflections, or in no dictionary.
    rare: Set[str] = frozenset()

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest word that each string of bare letters stands for."""
        words = list(self.frequencies)[::-1]
        return dict(
            zip(bare("\n".join(words)).replace("_", "").split("\n"), words, strict=True)
        )

    @cached_property
    def _totals(self) -> np.ndarray:
        lengths = np.fromiter(map(len, self.frequencies), int)
        return np.bincount(
            lengths, np.fromiter(self.frequencies.values(), float) ** FREQUENCY_POWER
        )

    def log_share(self, word: str) -> float:
        """The log of the probability that a hidden word is this one."""
        of_length = self.frequencies[word] ** FREQUENCY_POWER / self._totals[len(word)]
        return math.log(LENGTH_SHARES.get(len(word), LONG_SHARE) * of_length)

    @cached_property
    def _trigrams(self) -> np.ndarray:
        codes = _codes("  ".join(self.spellings))
        triples = (codes[:-2] * SIGNS + codes[1:-1]) * SIGNS + codes[2:]
        counts = np.bincount(triples, minlength=SIGNS**3) + 0.1
        counts = counts.reshape((SIGNS,) * 3)
        return np.log(counts / counts.sum(2, keepdims=True))

    def log_likeness(self, key: str) -> float:
        """The log probability that a word that it lacks has these letters."""
        codes = _codes(f"  {bare(key)} ")
        return float(self._trigrams[codes[:-2], codes[1:-1], codes[2:]].sum())


def _codes(text: str) -> np.ndarray:
    return (np.frombuffer(text.encode(), np.uint8).astype(int) - ord("@")).clip(
        0, SIGNS - 1
    )
