"""The one search: walk a word over the cells' probabilities, under any rule for neighbours.

A pass from the word's end finds the best that each cell could still give. With that to rank them, a pass from its start
need only follow the few best paths, so the time is bounded whatever the grid.
"""

from dataclasses import dataclass

import numpy as np

from sopaletras.model.letters import fold
from sopaletras.solver.board import ABSENT, VOWELS, WALL, WILD, Board
from sopaletras.solver.conventions import is_needed

CONFIDENT = 0.99  # a cell this sure is never overruled
UNFORESEEN = 0.001  # of a cell's doubt: what is left to a letter that the reader never thought of
ACCENT_SLIP = 0.01  # the probability that the reader missed an accent
BEAMS = {"straight": 48, "sides": 1500, "touching": 1500}  # paths followed at once
HOPELESS = 14.0  # log odds below the best path
MAX_STATES = 12_000_000  # letters x directions x cells, for one word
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


class Walker:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._columns: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        self._widths = np.array([1] * (ABSENT + 1) + [len(token) for token in board.tokens])[board.codes]
        self._straight = board.rules.neighbours == "straight"
        steps = board.steps[SIDES] if board.rules.neighbours == "sides" else board.steps
        self._next = np.clip(np.arange(len(board.codes)) + steps[:, None], 0, len(board.codes) - 1)

    def _column(self, letter: str) -> tuple[np.ndarray, np.ndarray]:
        """For each cell, the gain of its being this letter, and whether it reads so."""
        if letter not in self._columns:
            board, bare = self.board, fold(letter)
            code, doubt = board.code_of.get(bare, ABSENT), 1 - board.sureness
            exact = board.codes == code
            ratio = (board.probability(code) + UNFORESEEN * doubt) / board.frequencies[code]
            ratio = np.where(exact | (doubt > 1 - CONFIDENT), ratio, 0)
            if is_needed(letter, board.printed):
                for cell in np.flatnonzero(exact).tolist():
                    exact[cell] = board.cell_text(cell) == letter
                ratio = np.where(
                    exact | (doubt == 1), ratio, ratio * ACCENT_SLIP * (board.grid.probabilities is not None)
                )
            if (wild := board.codes == WILD).any() and (bare in VOWELS or bare == "Y" or not board.lacks_vowels):
                ratio[wild], exact[wild] = 1 / board.frequencies[WILD] if board.lacks_vowels else 1, True
            ratio[(board.codes == WALL) | (self._widths > 1)] = 0
            with np.errstate(divide="ignore"):
                self._columns[letter] = np.log(ratio).astype(np.float32), exact
        return self._columns[letter]

    def _gains(self, spelling: str) -> tuple[np.ndarray, np.ndarray]:
        """Letters x cells: the gain of the word going on from that letter in that cell, and whether it reads so."""
        board, key = self.board, fold(spelling)
        gains, exact = (np.array(part) for part in zip(*map(self._column, spelling), strict=True))
        for token in board.several:
            for at in (at for at in range(len(key)) if key.startswith(token, at)):
                own = board.codes == board.code_of[token]
                gains[at, own], exact[at, own] = -np.log(board.frequencies[board.code_of[token]]), True
        return gains, exact

    def _best_from(self, gains: np.ndarray) -> np.ndarray | None:
        """Letters x headings x cells: the most that the rest of the word could gain, were cells free to be reused."""
        length, count = gains.shape
        cells, headings = np.arange(count), len(self._next) if self._straight else 1
        after = np.full((length + self._widths.max(), headings, count), -np.inf, np.float32)
        after[length], best = 0, np.empty((length, headings, count), np.float32)
        flat_next = self._next + count * np.arange(headings)[:, None]
        for at in reversed(range(length)):
            best[at] = gains[at] + (after[at + self._widths, :, cells].T if self.board.several else after[at + 1])
            onward = best[at].take(flat_next)
            after[at] = onward if self._straight else onward.max(0)
            if not self.board.several and best[at].max() == -np.inf:
                return None
        return best

    def _runs_through(self, exact: np.ndarray) -> bool:
        """Whether some straight run reads as the word. Most texts fail within three letters, at little cost."""
        headings, ends = np.nonzero(np.broadcast_to(exact[0], self._next.shape))
        places = self._widths[ends]
        while len(ends) and places.max() < len(exact):
            ends = self._next[headings, ends]
            fits = exact[places, ends]
            headings, ends, places = headings[fits], ends[fits], places[fits] + self._widths[ends[fits]]
        return bool(len(ends))

    def walk(self, spelling: str, only_exact: bool = False) -> list[Match]:
        """The likeliest places of a word, best first. A path and its reverse count once."""
        board, length, key = self.board, len(spelling), fold(spelling)
        room = (max(board.shape) if self._straight else np.count_nonzero(board.codes)) * self._widths.max()
        if not 0 < length <= room:
            return []
        if length * len(board.codes) * (len(self._next) if self._straight else 1) > MAX_STATES:
            raise GaveUpError
        gains, exact = self._gains(spelling)
        if only_exact and self._straight and not self._runs_through(exact):
            return []
        best = self._best_from(np.where(exact, gains, -np.inf) if only_exact else gains)
        if best is None or best[0].max() == -np.inf:
            return []
        headings, ends = np.nonzero(best[0] > -np.inf)
        paths, places, scores = np.zeros((len(ends), 0), int), np.zeros(len(ends), int), np.zeros(len(ends))
        done: list[list[int]] = []
        beam, cut_short = BEAMS[board.rules.neighbours], False
        while len(ends):
            hopes = scores + best[places, headings, ends]
            kept = np.flatnonzero(hopes > hopes.max() - HOPELESS)
            cut_short |= len(kept) > beam
            kept = kept[np.argsort(-hopes[kept], kind="stable")[:beam]]
            paths, headings, ends, places = (
                np.column_stack([paths[kept], ends[kept]]),
                headings[kept],
                ends[kept],
                places[kept],
            )
            scores, places = scores[kept] + gains[places, ends], places + self._widths[ends]
            done += paths[places == length].tolist()
            going = np.flatnonzero(places < length)
            if self._straight:
                ends = self._next[headings[going], ends[going]]
            else:
                going, ends = np.tile(going, len(self._next)), self._next[:, ends[going]].ravel()
                free = (paths[going] != ends[:, None]).all(1)
                going, ends = going[free], ends[free]
            paths, headings, places, scores = paths[going], headings[going], places[going], scores[going]
        if cut_short and not done:
            raise GaveUpError
        matches = []
        for path in done[: 4 * BEAMS["straight"]]:
            starts = (self._widths[path].cumsum() - self._widths[path]).tolist()
            letters = tuple(key[at:stop] for at, stop in zip(starts, [*starts[1:], length], strict=True))
            matches.append(
                Match(tuple(path), letters, tuple(gains[starts, path].tolist()), bool(exact[starts, path].all()))
            )
        distinct: dict[tuple[int, ...], Match] = {}
        for match in sorted(matches, key=lambda match: (-round(match.score, 3), match.cells)):
            distinct.setdefault(min(match.cells, match.cells[::-1]), match)
        return list(distinct.values())
