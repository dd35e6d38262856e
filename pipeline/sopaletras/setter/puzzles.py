"""A new puzzle from a list of words: each is there exactly once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from sopaletras.setter.filling import fill, filler_letters
from sopaletras.setter.hiding import Shape, hide
from sopaletras.setter.levels import Level
from sopaletras.solver.conventions import as_printed
from sopaletras.values import Entry, Place, Puzzle, SopaError, Word
from sopaletras.values.options import GRID_SIDES

USUAL_SIDE = 8  # cells: the least that we choose ourselves
MAX_WORDS = 150
MIN_LETTERS = 2  # of a word
ATTEMPTS = 40  # at one size
PATIENCE = 8  # attempts, after which the words are packed as tightly as they will go
PACKING = 6.0  # log odds for a crossing, then
# The share of equal cells from which two pupils' grids are too alike.
LIKE_ANOTHER = 0.45
KEPT_LETTERS = "Ñ"  # other accents are not printed in the grid


def spelt(word: str) -> str:
    """The letters that a grid has for it."""
    return as_printed(word, KEPT_LETTERS, spelt_out=False)


@dataclass(frozen=True)
class Setter:
    """It sets any number of grids for one list."""

    entries: Sequence[Entry]
    level: Level
    lang: str
    rude: Sequence[str]

    def __post_init__(self) -> None:
        if not self.entries:
            raise SopaError("no_typed_words")
        if len(self._entries) > MAX_WORDS:
            raise SopaError("too_many_words", limit=MAX_WORDS)
        for key, entry in self._entries.items():
            if not MIN_LETTERS <= len(key) <= GRID_SIDES[1]:
                raise SopaError(
                    "word_unfit",
                    word=entry.text[: 2 * GRID_SIDES[1]],
                    least=MIN_LETTERS,
                    most=GRID_SIDES[1],
                )

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        """By their letters. Of those that a grid spells alike, the first."""
        entries = dict[str, Entry]()
        for entry in self.entries:
            entries.setdefault(spelt(entry.text), entry)
        return entries

    def puzzles(
        self, count: int, shape: Shape | None, seed: Sequence[int]
    ) -> list[Puzzle]:
        """So many unlike grids of one size. Without a `shape`, it follows the words."""
        if shape and (puzzles := self._all(count, shape, seed)):
            return puzzles
        first = max(shape) if shape else self._roomy_side()
        for side in range(max(first, *map(len, self._entries)), GRID_SIDES[1] + 1):
            if (side, side) == shape or not (
                puzzles := self._all(count, (side, side), seed)
            ):
                continue
            if shape:
                raise SopaError(
                    "words_do_not_fit",
                    size="{}x{}".format(*shape),
                    enough=f"{side}x{side}",
                )
            return puzzles
        raise SopaError("words_never_fit", most=f"{GRID_SIDES[1]}x{GRID_SIDES[1]}")

    def _roomy_side(self) -> int:
        letters = sum(map(len, self._entries))
        return min(
            max(math.ceil(math.sqrt(letters / self.level.density)), USUAL_SIDE),
            GRID_SIDES[1],
        )

    def _all(
        self, count: int, shape: Shape, seed: Sequence[int]
    ) -> list[Puzzle] | None:
        rng, puzzles = np.random.default_rng([*seed, *shape]), list[Puzzle]()
        while len(puzzles) < count:
            if not (puzzle := self._one(shape, puzzles, rng)):
                return None
            puzzles.append(puzzle)
        return puzzles

    def _one(
        self, shape: Shape, earlier: Sequence[Puzzle], rng: Generator
    ) -> Puzzle | None:
        keys = list(self._entries)
        filler = filler_letters(keys, self.level.likeness, self.lang)
        for attempt in range(ATTEMPTS):
            hidden = hide(keys, shape, self.level, rng, PACKING * (attempt >= PATIENCE))
            rows = hidden and fill(hidden[0], shape, hidden[1], filler, self.rude, rng)
            if hidden and rows and not _is_like_any(rows, earlier):
                words = (
                    _word(entry, hidden[1][key], shape)
                    for key, entry in self._entries.items()
                )
                return Puzzle(rows, None, (), tuple(words), "")
        return None


def _is_like_any(rows: tuple[str, ...], earlier: Sequence[Puzzle]) -> bool:
    letters = "".join(rows)
    equal = (sum(map(str.__eq__, letters, "".join(other.grid))) for other in earlier)
    return any(count > LIKE_ANOTHER * len(letters) for count in equal)


def _word(entry: Entry, run: np.ndarray, shape: Shape) -> Word:
    cells = [(index // shape[1] + 1, index % shape[1] + 1) for index in run.tolist()]
    return Word(entry.text, Place.through(cells), 1.0, note=entry.note)
