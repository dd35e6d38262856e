"""The one search: walk a word over the cells' probabilities, straight or bent.

A pass from the word's end finds the best that each cell could still give. So a pass
from its start need only follow the few best paths, and its time is bounded.
"""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from sopaletras.runtime.stopping import stop_if_abandoned
from sopaletras.solver.board import Board
from sopaletras.solver.likelihoods import Likelihoods
from sopaletras.values.letters import fold

BEAMS = {"straight": 48, "sides": 1500, "touching": 1500}  # paths followed at once
HOPELESS = 14.0  # log odds below the best path
MAX_STATES = 12_000_000  # letters x directions x cells, for one word
MAX_MATCHES = 192
SIDES = [0, 1, 4, 5]  # of the directions


class GaveUpError(Exception):
    """The search was cut short, so a word that it did not find may be there."""


@dataclass(frozen=True)
class Match:
    cells: tuple[int, ...]
    letters: tuple[str, ...]  # of the word, for each cell
    gains: tuple[float, ...]  # the log of each cell's likelihood, against filler
    exact: bool  # every cell reads so

    @property
    def score(self) -> float:
        return sum(self.gains)


@dataclass(frozen=True)
class _Paths:
    """The paths that are being followed. Each array has a row a path."""

    cells: np.ndarray  # paths x steps so far
    widths: np.ndarray  # the same: how many letters each of those cells took
    headings: np.ndarray
    scores: np.ndarray
    heads: np.ndarray  # the cell that each comes to next

    @property
    def letters_done(self) -> np.ndarray:
        return self.widths.sum(1)

    def take(self, rows: np.ndarray) -> "_Paths":
        columns = (self.cells, self.widths, self.headings, self.scores, self.heads)
        return _Paths(*(own[rows] for own in columns))


class Walker:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.likelihoods = Likelihoods(board)
        self._straight = board.rules.neighbours == "straight"
        self.steps = (
            board.steps[SIDES] if board.rules.neighbours == "sides" else board.steps
        )
        self._next = np.clip(
            np.arange(len(board.codes)) + self.steps[:, None], 0, len(board.codes) - 1
        )
        self._headings = len(self.steps) if self._straight else 1

    def walk(self, spelling: str, *, only_exact: bool = False) -> list[Match]:
        """The likeliest places of a word, best first.

        A path and its reverse count once.
        """
        stop_if_abandoned()
        board, widest = self.board, self.likelihoods.widest
        room = max(board.shape) if self._straight else np.count_nonzero(board.codes)
        if not 0 < len(spelling) <= room * widest:
            return []
        if len(spelling) * len(board.codes) * self._headings > MAX_STATES:
            raise GaveUpError
        gains, exact = self.likelihoods.of_word(spelling, only_exact=only_exact)
        best = self._best_from(gains)
        if best is None:
            return []
        distinct: dict[tuple[int, ...], Match] = {}
        paths = self._follow(gains, best)
        matches = [_as_match(fold(spelling), *path, gains, exact) for path in paths]
        for match in sorted(
            matches, key=lambda match: (-round(match.score, 3), match.cells)
        ):
            distinct.setdefault(min(match.cells, match.cells[::-1]), match)
        return list(distinct.values())

    def _best_from(self, gains: np.ndarray) -> np.ndarray | None:
        """Letters x widths x headings x cells: the most to be gained from there.

        Cells may be used twice in this bound. None if the word cannot be completed.
        """
        length, widest, count = gains.shape
        after = np.full((length + widest, self._headings, count), -np.inf, np.float32)
        after[length] = 0
        best = np.empty((length, widest, self._headings, count), np.float32)
        flat_next = self._next + count * np.arange(self._headings)[:, None]
        for at in reversed(range(length)):
            best[at] = gains[at, :, None] + after[at + 1 : at + 1 + widest]
            onward = best[at].max(0).take(flat_next)
            after[at] = onward if self._straight else onward.max(0)
            if after[at + 1 : at + widest].max(initial=best[at].max()) == -np.inf:
                return None
        return best if best[0].max() > -np.inf else None

    def _follow(
        self, gains: np.ndarray, best: np.ndarray
    ) -> list[tuple[list[int], list[int]]]:
        """The cells and the widths of the best whole paths."""
        headings, heads = np.nonzero(best[0].max(0) > -np.inf)
        none = np.zeros((len(heads), 0), int)
        paths = _Paths(none, none, headings, np.zeros(len(heads)), heads)
        beam, was_cut_short = BEAMS[self.board.rules.neighbours], False
        done: list[tuple[list[int], list[int]]] = []
        while len(paths.heads):
            stop_if_abandoned()
            to_come = best[paths.letters_done, :, paths.headings, paths.heads]
            hopes = paths.scores[:, None] + to_come
            kept = np.flatnonzero(hopes > hopes.max() - HOPELESS)
            was_cut_short |= len(kept) > beam
            kept = kept[np.argsort(-hopes.ravel()[kept], kind="stable")[:beam]]
            rows, extra_letters = np.divmod(kept, hopes.shape[1])
            paths = _entered(paths.take(rows), extra_letters, gains)
            is_whole = paths.letters_done == len(gains)
            walked, steps = paths.cells[is_whole], paths.widths[is_whole]
            done += zip(walked.tolist(), steps.tolist(), strict=True)
            paths = self._moved_on(paths.take(np.flatnonzero(~is_whole)))
        if was_cut_short and not done:
            raise GaveUpError
        return done[:MAX_MATCHES]

    def _moved_on(self, paths: _Paths) -> _Paths:
        if self._straight:
            return replace(paths, heads=self._next[paths.headings, paths.heads])
        rows = np.tile(np.arange(len(paths.heads)), len(self.steps))
        heads = self._next[:, paths.heads].ravel()
        is_free = (paths.cells[rows] != heads[:, None]).all(1)
        return replace(paths.take(rows[is_free]), heads=heads[is_free])


def _entered(paths: _Paths, extra_letters: np.ndarray, gains: np.ndarray) -> _Paths:
    """With the cell that each has come to, which takes one letter or more."""
    return replace(
        paths,
        cells=np.column_stack([paths.cells, paths.heads]),
        widths=np.column_stack([paths.widths, extra_letters + 1]),
        scores=paths.scores + gains[paths.letters_done, extra_letters, paths.heads],
    )


def _as_match(
    key: str, cells: list[int], widths: list[int], gains: np.ndarray, exact: np.ndarray
) -> Match:
    starts = [0, *accumulate(widths)]
    letters = tuple(key[start:stop] for start, stop in pairwise(starts))
    own = (starts[:-1], [width - 1 for width in widths], cells)
    return Match(
        tuple(cells), letters, tuple(gains[own].tolist()), bool(exact[own].all())
    )
