"""Hold a printed solution against its puzzle.

What cannot be made out is a doubt, and never the book's fault.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from sopaletras.press.places import PrintedPage
from sopaletras.press.proof.findings import Proofreader
from sopaletras.press.proof.shifts import shifted_start
from sopaletras.solver.marking import with_marks
from sopaletras.values import (
    NO_CELL,
    UNREADABLE,
    WILDCARD,
    Cell,
    Finding,
    Puzzle,
    Solution,
    Word,
)
from sopaletras.values.letters import fold_cell
from sopaletras.values.pen import as_array

MAX_SHIFT = 2  # rows or columns that a reading may have gained
MAX_WRONG_LETTERS = 3  # more are our misreading
BARE_SHARE = 0.12  # of a puzzle's cells: a solution that lacks so many prints no filler
# Of the words; with fewer, the marks are of a kind that we cannot read.
MIN_MARKED_SHARE = 0.6
NEAR = 2.0  # cells between a word's ends and those of a stray that was meant for it
NO_LETTERS = (NO_CELL, UNREADABLE, WILDCARD)


@dataclass(frozen=True)
class Comparison:
    """A solution's cells, laid over those of its puzzle."""

    puzzle: Puzzle
    ours: np.ndarray
    theirs: np.ndarray
    is_sure: np.ndarray  # false too where a cell lies beyond what was read
    pen: np.ndarray | None

    @staticmethod
    def of(puzzle: Puzzle, solution: Solution) -> "Comparison":
        """Laid where most letters agree, since a reading may differ at its border."""
        ours, theirs = _letters(puzzle.grid), _letters(solution.grid)
        is_sure = np.ones(theirs.shape, bool)
        for row, column in solution.unsure:
            is_sure[row - 1 : row, column - 1 : column] = False
        pen = as_array(solution.pen or (), (len(theirs), theirs.shape[1]))

        spare = np.maximum(np.subtract(ours.shape, theirs.shape), 0) + MAX_SHIFT
        margins = [(side, side) for side in spare.tolist()]
        padded = np.pad(theirs, margins, constant_values=NO_CELL)
        windows = np.lib.stride_tricks.sliding_window_view(padded, ours.shape)
        equal = ((windows == ours) & (ours != NO_CELL)).sum((2, 3))
        top, left = np.unravel_index(equal.argmax(), equal.shape)
        box = np.s_[top : top + len(ours), left : left + ours.shape[1]]
        own_pen = None if solution.pen is None else np.pad(pen, [*margins, (0, 0)])[box]
        return Comparison(
            puzzle, ours, padded[box], np.pad(is_sure, margins)[box], own_pen
        )

    @property
    def agreement(self) -> float:
        are_same = (self.ours == self.theirs)[self._has_letter]
        return float(are_same.mean()) if are_same.size else 0

    @property
    def _has_letter(self) -> np.ndarray:
        return ~np.isin(self.theirs, NO_LETTERS)

    @property
    def _is_bare(self) -> bool:
        return bool((~self._has_letter)[self.ours != NO_CELL].mean() > BARE_SHARE)

    def findings(
        self, reader: Proofreader, at: int, page: PrintedPage
    ) -> Iterator[Finding]:
        """`at` is the puzzle's number on its page, and `page` that of the solution."""
        yield from self._of_letters(reader, at, page)
        if self._is_bare:
            yield from self._of_missing_letters(reader, at, page)
        elif self.pen is not None:
            yield from self._of_marks(
                with_marks(self.puzzle, self.pen), reader, at, page
            )

    def _of_letters(
        self, reader: Proofreader, at: int, page: PrintedPage
    ) -> Iterator[Finding]:
        is_legible = self._has_letter & self.is_sure & ~np.isin(self.ours, NO_LETTERS)
        differs = (self.ours != self.theirs) & is_legible
        cells = [(row, column) for row, column in (np.argwhere(differs) + 1).tolist()]
        cells = [cell for cell in cells if cell not in self.puzzle.unsure]
        if len(cells) > MAX_WRONG_LETTERS:
            yield reader.finding("doubt", at, key="doubt_letters", other=page)
            return
        for row, column in cells:
            through = (own for own in self.puzzle.words if (row, column) in own.cells)
            word = next((own.word for own in through), None)
            letters = {
                "ours": str(self.ours[row - 1, column - 1]),
                "theirs": str(self.theirs[row - 1, column - 1]),
            }
            cell, key = (row, column), "wrong_letter"
            yield reader.finding(
                "wrong_solution", at, word, (cell,), key, other=page, **letters
            )

    def _shown_share(self, word: Word) -> float:
        places = (
            np.array(place.cells).T - 1 for place in (word.place, *word.others) if place
        )
        return max(
            float(self._has_letter[rows, columns].mean()) for rows, columns in places
        )

    def _of_missing_letters(
        self, reader: Proofreader, at: int, page: PrintedPage
    ) -> Iterator[Finding]:
        """With no filler, a word is marked by being there.

        A lone letter that is missing may be our own slip.
        """
        words = [word for word in self.puzzle.words if word.found]
        lacking = [word for word in words if self._shown_share(word) <= 0.5]
        if len(lacking) > (1 - MIN_MARKED_SHARE) * len(words):
            yield reader.finding("doubt", at, key="doubt_letters", other=page)
            return
        for word in lacking:
            was_seen = self.is_sure[tuple(np.array(word.cells).T - 1)].all()
            kind, key = (
                ("wrong_solution", "unmarked") if was_seen else ("doubt", "doubt_mark")
            )
            yield reader.finding(kind, at, word.word, word.cells, key, other=page)

    def _of_marks(
        self, graded: Puzzle, reader: Proofreader, at: int, page: PrintedPage
    ) -> Iterator[Finding]:
        words = [word for word in graded.words if word.found]
        if sum(bool(word.marked) for word in words) < MIN_MARKED_SHARE * len(words):
            yield reader.finding("doubt", at, key="doubt_marks", other=page)
            return
        for word in words:
            fault = partial(
                reader.finding, puzzle=at, word=word.word, cells=word.cells, other=page
            )
            pen = self.pen if word.marked else None
            if pen is not None and (start := shifted_start(word, words, pen)):
                second = "({},{})".format(*start)
                yield fault("wrong_solution", key="marked_elsewhere", second=second)
            if word.marked or _is_inside_another(word, words):
                continue
            strays = (stray.cells for stray in graded.strays or ())
            near = [cells for cells in strays if _is_near(cells, word.cells)]
            if near:
                row, column = min(
                    (near[0][0], near[0][-1]), key=partial(math.dist, word.cells[0])
                )
                yield fault(
                    "wrong_solution", key="marked_elsewhere", second=f"({row},{column})"
                )
            elif word.mark_doubtful:
                yield fault("doubt", key="doubt_mark")
            else:
                yield fault("wrong_solution", key="unmarked")


def _letters(rows: tuple[str, ...]) -> np.ndarray:
    """With N for Ñ, since a scan of small print loses the tilde."""
    return np.array(
        [[fold_cell(letter).replace("Ñ", "N") for letter in row] for row in rows]
    )


def _is_inside_another(word: Word, words: list[Word]) -> bool:
    """That is a finding of its own."""
    return any(other.marked and set(word.cells) <= set(other.cells) for other in words)


def _is_near(first: tuple[Cell, ...], second: tuple[Cell, ...]) -> bool:
    return any(
        max(math.dist(first[0], run[0]), math.dist(first[-1], run[-1])) <= NEAR
        for run in (second, second[::-1])
    )
