"""A new puzzle from a list of words: each is there exactly once."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from sopaletras.classroom.options import GRID_SIDES
from sopaletras.classroom.setter.filling import fill, filler_letters, harmless
from sopaletras.classroom.setter.hiding import Shape, hide
from sopaletras.classroom.setter.levels import Level
from sopaletras.solver.board import code_points
from sopaletras.solver.conventions import STRESSES, as_printed
from sopaletras.values import Entry, Place, Puzzle, SopaError, Word
from sopaletras.values.letters import capitals, fold

USUAL_SIDE = 8  # cells: the least that we choose ourselves
MAX_WORDS = 150
MIN_LETTERS = 2  # of a word
ATTEMPTS = 40  # at one size
PATIENCE = 8  # attempts, after which the words are packed as tightly as they will go
PACKING = 6.0  # log odds for a crossing, then
# The share of equal cells from which two pupils' grids are too alike.
LIKE_ANOTHER = 0.45
MAX_MOVES = 12  # rounds of hiding again the words that spell something together


def spellings(words: Sequence[str]) -> list[str]:
    """The letters that a grid has for each.

    Spanish and Greek puzzles print no stresses, unless two words differ only so. Any
    other accent makes another letter, and then they all stay.
    """
    letters = set(re.sub("GÜ(?=[EIÉÍ])", "", capitals(" ".join(words))))
    accented = {own for own in letters if fold(own) not in ("", own)}
    choices = [letters - {"ẞ"}, letters | {"Ü"}]
    if accented <= set(STRESSES):
        choices.insert(0, letters - accented - {"ẞ"})
    spelt = (
        [as_printed(word, printed, spelt_out=False) for word in words]
        for printed in choices
    )
    return max(spelt, key=lambda keys: len(set(keys)))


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
                longest = GRID_SIDES[1]
                shown = entry.text[: 2 * longest]
                raise SopaError(
                    "word_unfit", word=shown, least=MIN_LETTERS, most=longest
                )

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        """By their letters. Of those that a grid spells alike, the first."""
        entries = dict[str, Entry]()
        keys = spellings([entry.text for entry in self.entries])
        for key, entry in zip(keys, self.entries, strict=True):
            entries.setdefault(key, entry)
        return entries

    @property
    def hidden(self) -> list[Entry]:
        return list(self._entries.values())

    def shape_for(
        self, wanted: Shape | None, legible: Shape, seed: Sequence[int]
    ) -> Shape:
        """One that the words fit in. Unless it is `wanted`, it follows the words.

        It is within what prints as `legible`, if they fit in that.
        """
        if wanted and self.puzzles(1, wanted, seed):
            return wanted
        first = max(wanted) if wanted else self._roomy_side()
        sides = range(max(first, *map(len, self._entries)), GRID_SIDES[1] + 1)
        shapes = [(side, side) for side in sides if (side, side) != wanted]
        if not wanted and sides.start > min(legible):
            rows, columns = (min(own, GRID_SIDES[1]) for own in legible)
            wide = max(math.ceil(sides.start**2 / max(rows, 1)), sides.start)
            shapes.insert(0, (min(rows, sides.start), min(columns, wide)))
        for shape in (own for own in shapes if min(own) >= GRID_SIDES[0]):
            if self.puzzles(1, shape, seed):
                if wanted:
                    size, enough = ("{}x{}".format(*own) for own in (wanted, shape))
                    raise SopaError("words_do_not_fit", size=size, enough=enough)
                return shape
        raise SopaError("words_never_fit", most=f"{GRID_SIDES[1]}x{GRID_SIDES[1]}")

    def _roomy_side(self) -> int:
        letters = sum(map(len, self._entries))
        side = math.ceil(math.sqrt(letters / self.level.density))
        return min(max(side, USUAL_SIDE), GRID_SIDES[1])

    def puzzles(
        self, count: int, shape: Shape, seed: Sequence[int]
    ) -> list[Puzzle] | None:
        """So many unlike grids, if the words fit in as many."""
        rng, puzzles = np.random.default_rng([*seed, *shape]), list[Puzzle]()
        earlier = np.zeros((count, shape[0] * shape[1]), np.uint32)
        while len(puzzles) < count:
            if not (puzzle := self._one(shape, earlier[: len(puzzles)], rng)):
                return None
            earlier[len(puzzles)] = code_points("".join(puzzle.grid))
            puzzles.append(puzzle)
        return puzzles

    def _one(self, shape: Shape, earlier: np.ndarray, rng: Generator) -> Puzzle | None:
        filler = filler_letters(list(self._entries), self.level.likeness, self.lang)
        for attempt in range(ATTEMPTS):
            placed = self._placed(shape, rng, PACKING * (attempt >= PATIENCE))
            rows = placed and fill(shape, placed, filler, self.rude, rng)
            if placed and rows and not _is_like_any(rows, earlier):
                entries = self._entries.items()
                words = (_word(entry, placed[key], shape) for key, entry in entries)
                return Puzzle(rows, None, (), tuple(words), "")
        return None

    def _placed(
        self, shape: Shape, rng: Generator, packing: float
    ) -> dict[str, np.ndarray] | None:
        keys, kept = list(self._entries), dict[str, np.ndarray]()
        for _ in range(MAX_MOVES):
            if not (placed := hide(keys, kept, shape, self.level, rng, packing)):
                break
            kept = harmless(placed, shape, self.rude)
            if len(kept) == len(keys):
                return kept
        return None


def _is_like_any(rows: tuple[str, ...], earlier: np.ndarray) -> bool:
    equal = earlier == code_points("".join(rows))
    return bool((equal.mean(1) > LIKE_ANOTHER).any())


def _word(entry: Entry, run: np.ndarray, shape: Shape) -> Word:
    cells = [(index // shape[1] + 1, index % shape[1] + 1) for index in run.tolist()]
    return Word(entry.text, Place.through(cells), 1.0, note=entry.note)
