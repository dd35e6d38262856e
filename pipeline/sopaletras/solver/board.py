"""A grid in the form that searches need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from sopaletras.solver.conventions import (
    LIGATURES,
    as_printed,
    with_digits_as_letters,
    with_ligatures,
)
from sopaletras.values import (
    DIRECTIONS,
    NO_CELL,
    UNREADABLE,
    WILDCARD,
    LetterGrid,
    Place,
)
from sopaletras.values.letters import fold, fold_cell

NAMES = tuple(DIRECTIONS)
# Codes: no cell; an unreadable one; a wildcard; a letter that the grid lacks.
WALL, UNKNOWN, WILD, ABSENT = range(4)
UNSURE = 0.9  # a cell less sure is listed, to be checked
# Added to each letter's count, so that a small grid's frequencies stay near even.
PRIOR_COUNT = 3
BYTE_TOKENS = 250  # whose codes fit in a byte, beside the special ones
VOWELS = frozenset("AEIOUΑΕΗΙΟΥΩАЕИОУЫЭЮЯ")


@dataclass(frozen=True)
class Rules:
    """What holds for a whole puzzle."""

    # Where a word's next letter may be.
    neighbours: Literal["straight", "sides", "touching"] = "straight"
    spelt_out: bool = False  # Ä is AE, and not A, in a grid with no Ä
    wild: str = ""  # what else is a missing vowel: a blank, or a ring that reads as O


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Board:
    """The cells as one flat array of codes, with a wall all round to end each run."""

    def __init__(self, grid: LetterGrid, rules: Rules = Rules()) -> None:
        self.rules, self.shape = rules, (len(grid.rows), len(grid.rows[0]))
        self.grid = grid = _with_wildcards(grid, rules.wild) if rules.wild else grid
        points = code_points("".join(grid.rows))
        characters = [chr(point) for point in np.flatnonzero(np.bincount(points))]
        several = {
            (r, c): token
            for r, row in enumerate(grid.tokens or ())
            for c, token in enumerate(row)
            if token[1:]
        }
        no_letters = {NO_CELL, UNREADABLE, WILDCARD}
        self.printed = set(characters).union(*several.values()) - no_letters
        self.printed |= set(map(fold_cell, self.printed))
        folded = map(fold_cell, (*self.printed, *several.values()))
        self.tokens = sorted({*folded, *grid.alphabet} - {WILDCARD})
        self.code_of = {
            token: code for code, token in enumerate(self.tokens, ABSENT + 1)
        }
        self.code_of |= {NO_CELL: WALL, UNREADABLE: UNKNOWN, WILDCARD: WILD}
        kind = np.uint8 if len(self.tokens) < BYTE_TOKENS else np.uint32
        table = np.zeros(ord(characters[-1]) + 1, kind)
        table[[ord(character) for character in characters]] = [
            self.code_of[fold_cell(c)] for c in characters
        ]
        codes = table[points].reshape(self.shape)
        for cell, token in several.items():
            codes[cell] = self.code_of[fold_cell(token)]
        self.codes = np.pad(codes, 1).ravel()
        self.stride = self.shape[1] + 2
        self.steps = np.array(
            [down * self.stride + across for down, across in DIRECTIONS.values()]
        )
        self.several = [token for token in self.tokens if len(token) > 1]
        has_only_letters = not self.several and WILDCARD not in characters
        self.is_plain = rules.neighbours == "straight" and has_only_letters
        self.holds_digits = all(letter.isdigit() for letter in self.printed)
        self._has_unreadable_cells = UNREADABLE in characters
        self._has_ligatures = not self.printed.isdisjoint(LIGATURES.values())

    def spelling(self, word: str) -> str:
        """The letters to look for, with their accents."""
        letters = (
            fold(word)
            if word.isascii()
            else as_printed(word, self.printed, spelt_out=self.rules.spelt_out)
        )
        variants = (
            list(with_ligatures(letters, self.printed)) if self._has_ligatures else []
        )
        if self.grid.probabilities is not None and not word.isalpha():
            variants += with_digits_as_letters(word, letters)
        spelt = next((each for each in variants if self.spells(fold(each))), None)
        return letters if spelt is None or self.spells(fold(letters)) else spelt

    def key(self, word: str) -> str:
        return fold(self.spelling(word))

    def spaced_key(self, entry: str) -> str | None:
        """Where the grid spells its words with an empty cell between them."""
        if " " not in entry or not self._has_unreadable_cells:
            return None
        key = UNREADABLE.join(map(self.key, entry.split()))
        return key if self.is_plain and self.spells(key) else None

    def encode(self, text: str) -> np.ndarray:
        points = code_points(text)
        table = np.full(int(points.max(initial=0)) + 1, ABSENT, self.codes.dtype)
        for token, code in self.code_of.items():
            if len(token) == 1 and ord(token) < len(table):
                table[ord(token)] = code
        return table[points]

    def as_line(self, key: str) -> str:
        """The key as `lines` would hold it."""
        return "".join([chr(self.code_of.get(letter, ABSENT)) for letter in key])

    @cached_property
    def lines(self) -> list[str]:
        """For each forward direction, all its lines as one string of codes."""
        padded = [
            np.pad(self.codes, (0, -len(self.codes) % step)).reshape(-1, step)
            for step in self.steps[:4]
        ]
        packed = (codes.T.astype("<u4").tobytes() for codes in padded)
        return [own.decode("utf-32-le", "surrogatepass") for own in packed]

    @cached_property
    def rays(self) -> list[str]:
        """Every straight line of letters, both ways."""
        letters = dict.fromkeys(range(ABSENT + 1), " ")
        letters |= {code: own for own, code in self.code_of.items() if code > ABSENT}
        forward = " ".join(self.lines).translate(letters)
        return f"{forward} {forward[::-1]}".split()

    def spells(self, key: str) -> bool:
        """Whether a straight run of single letters does."""
        forward = self.as_line(key)
        return any(forward in line or forward[::-1] in line for line in self.lines)

    def place(self, start: int, direction: int, length: int) -> Place:
        return Place(divmod(start, self.stride), NAMES[direction], length)

    def place_through(self, indices: Sequence[int]) -> Place:
        return Place.through([divmod(index, self.stride) for index in indices])

    def indices(self, place: Place) -> Sequence[int]:
        if place.bent:
            return [row * self.stride + column for row, column in place.path]
        down, across = DIRECTIONS[place.direction]
        start = place.start[0] * self.stride + place.start[1]
        step = down * self.stride + across
        return range(start, start + step * place.length, step)

    def cell_text(self, index: int) -> str:
        row, column = divmod(index, self.stride)
        return (self.grid.tokens or self.grid.rows)[row - 1][column - 1]

    def text(self, place: Place) -> str:
        return "".join(map(self.cell_text, self.indices(place)))

    def placements(self, length: int, neighbours: str | None = None) -> float:
        """About how many ways a word of so many cells fits the grid's box."""
        (rows, columns), neighbours = self.shape, neighbours or self.rules.neighbours
        down, across = max(rows - length + 1, 0), max(columns - length + 1, 0)
        straight = max(2 * (rows * across + columns * down) + 4 * down * across, 1)
        if neighbours == "straight":
            return straight
        pairs = 2 * (rows * (columns - 1) + columns * (rows - 1)) + 4 * (rows - 1) * (
            columns - 1
        ) * (neighbours == "touching")
        branching = max(pairs / (rows * columns) - 1, 1)
        return max(pairs * branching ** min(length - 2, 100), straight)

    @cached_property
    def _read(self) -> np.ndarray:
        """len(codes) x number of codes: what was read, which may come short of 1."""
        table: np.ndarray = np.zeros(
            (self.shape[0] + 2, self.stride, ABSENT + 1 + len(self.tokens)), np.float32
        )
        if self.grid.probabilities is not None:
            table[1:-1, 1:-1, self.encode(self.grid.alphabet)] = self.grid.probabilities
        table = table.reshape(len(self.codes), -1)
        given = (self.codes > UNKNOWN) & (self.grid.probabilities is None)
        given |= (self.codes == WILD) & bool(self.rules.wild)
        several = np.isin(self.codes, [self.code_of[token] for token in self.several])
        # Of several letters, it is kept under the first.
        sureness = np.where(given, 1, table.max(1))
        table[given | several | (self.codes == WALL)] = 0
        table[given | several, self.codes[given | several]] = sureness[given | several]
        return table

    @cached_property
    def frequencies(self) -> np.ndarray:
        """Of each code, as a filler letter."""
        is_typed = self.grid.probabilities is None
        counts = (
            np.bincount(self.codes, minlength=ABSENT + 1 + len(self.tokens))
            if is_typed
            else self._read.sum(0)
        )
        counts[:WILD] = 0
        kinds = 10 if self.holds_digits else 26
        return (counts + PRIOR_COUNT) / (counts.sum(dtype=float) + PRIOR_COUNT * kinds)

    def rarity(self, key: str) -> float:
        """Minus the log of how often filler would spell this in one given place."""
        return sum([self._rarities[self.code_of.get(letter, ABSENT)] for letter in key])

    @cached_property
    def _rarities(self) -> list[float]:
        return (-np.log(self.frequencies)).tolist()

    def surprise(self, key: str) -> float:
        """Minus the log of how often filler would spell this somewhere in the grid."""
        return self.rarity(key) - math.log(self.placements(len(key)))

    def probability(self, code: int) -> np.ndarray:
        """That each cell holds this code.

        What could not be read is spread as filler would be.
        """
        if self.grid.probabilities is None:
            return (self.codes == code) + (self.codes == UNKNOWN) * self.frequencies[
                code
            ]
        return self._read[:, code] + self._unread * self.frequencies[code]

    @cached_property
    def _unread(self) -> np.ndarray:
        return np.maximum(1 - self._read.sum(1), 0) * (self.codes != WALL)

    @cached_property
    def sureness(self) -> np.ndarray:
        """The probability of each cell's own letter."""
        if self.grid.probabilities is None:
            return np.asarray(self.codes != UNKNOWN, np.float32)
        own = self._read[np.arange(len(self.codes)), self.codes]
        return np.where(self.codes == WALL, 1, np.where(self.codes == UNKNOWN, 0, own))

    @cached_property
    def lacks_vowels(self) -> bool:
        """Then its wildcards stand for vowels alone.

        One in fifty may be a misreading.
        """
        of_vowels = [self.code_of[vowel] for vowel in VOWELS if vowel in self.code_of]
        vowels = np.isin(self.codes, of_vowels)
        letters = np.count_nonzero(self.codes > ABSENT)
        are_scarce = 50 * vowels.sum() <= letters and letters > len(VOWELS)
        return bool(are_scarce and WILD in self.codes)


def _with_wildcards(grid: LetterGrid, wild: str) -> LetterGrid:
    cells = grid.cells()
    cells[(cells == wild) | ((cells == UNREADABLE) & (wild == NO_CELL))] = WILDCARD
    return grid.with_cells(cells)
