"""A grid in the form that searches need."""

from functools import cached_property

import numpy as np

from sopaletras.letters import fold, fold_cell
from sopaletras.model import DIRECTIONS, NO_CELL, UNREADABLE, Grid, Place

NAMES = tuple(DIRECTIONS)
WALL, UNKNOWN, ABSENT = 0, 1, 2  # codes: no cell; an unreadable cell; a letter that the grid cannot hold
CONFIDENT = 0.99  # a cell this sure is never overruled
UNSURE = 0.9  # a cell less sure is listed, to be checked
PLAUSIBLE = 0.004  # the least probability of a letter that may overrule a cell's best
PRIOR_COUNT = 3  # added to each letter's count, so that a small grid's frequencies stay near even


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Board:
    """The cells as one flat array of codes, walled on every side, so that a run simply ends at a wall."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.shape = (len(grid.rows), len(grid.rows[0]))
        points = code_points("".join(grid.rows))
        characters = [chr(point) for point in np.flatnonzero(np.bincount(points))]
        self.printed = {fold_cell(character) for character in characters} - {NO_CELL, UNREADABLE}
        self.letters = "".join(sorted(self.printed | set(grid.alphabet)))
        self._codes = {letter: code for code, letter in enumerate(self.letters, ABSENT + 1)}
        self._codes |= {NO_CELL: WALL, UNREADABLE: UNKNOWN}
        table = np.zeros(ord(characters[-1]) + 1, np.uint8 if len(self.letters) < 250 else np.uint32)
        table[[ord(character) for character in characters]] = [self._codes[fold_cell(c)] for c in characters]
        self.codes = np.pad(table[points].reshape(self.shape), 1).ravel()
        self.stride = self.shape[1] + 2
        self.steps = np.array([down * self.stride + across for down, across in DIRECTIONS.values()])
        self._rays = np.empty((0, 0), np.int32)

    def key(self, word: str) -> str:
        """The letters to look for. A grid with no Ñ at all prints it as N."""
        key = fold(word)
        key = key if "Ñ" in self.printed else key.replace("Ñ", "N")
        return key if "ẞ" in self.printed else key.replace("ẞ", "SS")

    def encode(self, text: str) -> np.ndarray:
        points = code_points(text)
        table = np.full(int(points.max(initial=0)) + 1, ABSENT, self.codes.dtype)
        for letter in self.letters:
            if ord(letter) < len(table):
                table[ord(letter)] = self._codes[letter]
        return np.asarray(table[points])

    def place(self, start: int, direction: int, length: int) -> Place:
        row, column = divmod(start, self.stride)
        return Place((row, column), NAMES[direction], length)

    def indices(self, place: Place) -> range:
        down, across = DIRECTIONS[place.direction]
        start, step = place.start[0] * self.stride + place.start[1], down * self.stride + across
        return range(start, start + step * place.length, step)

    def text(self, place: Place) -> str:
        return "".join(self.grid.rows[row - 1][column - 1] for row, column in place.cells)

    def placements(self, length: int) -> int:
        """How many ways a word of this length fits the grid's box."""
        rows, columns = self.shape
        down, across = max(rows - length + 1, 0), max(columns - length + 1, 0)
        return max(2 * (rows * across + columns * down) + 4 * down * across, 1)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """Of each code, as a filler letter."""
        counts = np.bincount(self.codes, minlength=ABSENT + 1 + len(self.letters)).astype(float)
        counts[: ABSENT + 1] = 0
        kinds = 10 if all(letter.isdigit() for letter in self.printed) else 26
        return np.asarray((counts + PRIOR_COUNT) / (counts.sum() + PRIOR_COUNT * kinds))

    def surprise(self, key: str) -> float:
        """Minus the log of how often filler would spell this somewhere in the grid."""
        return float(-np.log(self.frequencies[self.encode(key)]).sum() - np.log(self.placements(len(key))))

    @cached_property
    def has_doubts(self) -> bool:
        return self.grid.probabilities is not None or bool((self.codes == UNKNOWN).any())

    @cached_property
    def probabilities(self) -> np.ndarray:
        """len(codes) x number of codes. What could not be read is spread as filler would be."""
        count = len(self.frequencies)
        table: np.ndarray = np.zeros((self.shape[0] + 2, self.stride, count), np.float32)
        if self.grid.probabilities is None:
            table.reshape(-1, count)[np.arange(len(self.codes)), self.codes] = self.codes > ABSENT
        else:
            table[1:-1, 1:-1, self.encode(self.grid.alphabet)] = self.grid.probabilities
        table = table.reshape(-1, count)
        table += np.maximum(1 - table.sum(1, keepdims=True), 0) * self.frequencies.astype(np.float32)
        table[self.codes == WALL] = 0
        return table

    @cached_property
    def sureness(self) -> np.ndarray:
        """The probability of each cell's own letter."""
        if self.grid.probabilities is None:
            return np.asarray(self.codes != UNKNOWN, np.float32)
        own = self.probabilities[np.arange(len(self.codes)), self.codes]
        return np.where(self.codes == WALL, 1, np.where(self.codes == UNKNOWN, 0, own))

    @cached_property
    def lines(self) -> str:
        """Every row, column and diagonal, both ways, parted by spaces."""
        letters = np.array([" ", UNREADABLE, " ", *self.letters])[self.codes]
        forward = " ".join("".join(letters[first::step]) for step in self.steps[:4] for first in range(step))
        return forward + " " + forward[::-1]

    def rays(self, length: int) -> np.ndarray:
        """length x (8 x cells): the index of each step from each cell in each direction; a wall's, past a wall."""
        if len(self._rays) < length:
            cells = np.flatnonzero(self.codes).astype(np.int32)
            steps = np.tile(self.steps.astype(np.int32), len(cells))
            rays = [np.repeat(cells, len(NAMES))]
            while len(rays) < length + 4:
                rays.append(np.where(self.codes[rays[-1]] != WALL, rays[-1] + steps, 0))
            self._rays = np.stack(rays)
        return self._rays[:length]

    def ray_place(self, ray: int, length: int) -> Place:
        return self.place(int(self._rays[0, ray]), ray % len(NAMES), length)
