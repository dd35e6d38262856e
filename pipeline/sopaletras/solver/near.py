"""Where the grid spells nearly a word: one wrong, missing, extra or swapped letter."""

from collections.abc import Iterator

import numpy as np

from sopaletras.runtime.stopping import stop_if_abandoned
from sopaletras.solver.board import NAMES, UNKNOWN, WALL, Board
from sopaletras.values import Suggestion

MIN_LENGTH, MAX_LENGTH = 4, 40  # letters
MAX_RUNS = 10_000  # that are followed; only a grid of very few letters has more
TWO_ERRORS_FROM = 8  # letters
MIN_ODDS = 4.0  # against filler coming as close


def find_near(board: Board, key: str) -> Suggestion | None:
    stop_if_abandoned()
    length = len(key)
    longest = min(max(board.shape) + 1, MAX_LENGTH)
    if not (MIN_LENGTH <= length <= longest and board.is_plain):
        return None
    codes = board.encode(key)
    starts, ways, seen = _runs_like(board, codes)
    rarity = float(-np.log(board.frequencies[codes]).mean())
    for fits, size, cost in _errors(codes, seen, rarity):
        if fits.any() and board.surprise(key) - cost >= np.log(MIN_ODDS):
            first = fits.argmax()
            place = board.place(int(starts[first]), int(ways[first]), size)
            return Suggestion.at(place, board.text(place))
    return None


def _runs_like(board: Board, codes: np.ndarray) -> tuple[np.ndarray, ...]:
    """The starts and directions of the runs that may be near, and letters x runs codes.

    Any near miss has one of the word's first three letters among its own first three.
    """
    cells = np.arange(len(board.codes))[:, None]
    opening = [
        board.codes.take(cells + at * board.steps, mode="clip") for at in range(3)
    ]
    shared = sum(
        opening[at] == codes[of] for at, of in ((0, 0), (1, 1), (2, 2), (0, 1))
    )
    starts, ways = np.divmod(np.flatnonzero(shared)[:MAX_RUNS], len(NAMES))
    steps = np.arange(len(codes) + 1)[:, None] * board.steps[ways]
    seen = board.codes.take(starts + steps, mode="clip")
    return starts, ways, seen * np.logical_and.accumulate(seen != WALL)


def _errors(
    codes: np.ndarray, seen: np.ndarray, rarity: float
) -> Iterator[tuple[np.ndarray, int, float]]:
    """For each kind of error: the runs that it fits, their length, and its log cost."""
    length, word = len(codes), codes[:, None]
    same, whole = seen[:length] == word, seen[length - 1] != WALL
    head, wrong = np.cumprod(same, 0).sum(0), (~same).sum(0)
    unread = (seen[:length] == UNKNOWN).sum(0)
    choice = np.log(length)
    yield whole & (wrong == 1) & (unread == 1), length, rarity - 1

    swapped = (seen[: length - 1] == word[1:]) & (seen[1:length] == word[:-1])
    yield whole & (wrong == 2) & (swapped & ~same[1:]).any(0), length, choice
    yield whole & (wrong == 1), length, rarity + choice

    is_inner = (seen[length] != WALL) & (head > 0) & (head < length)
    has_extra = is_inner & (head + _tail(seen[1:] == word) >= length)
    yield has_extra, length + 1, choice + 1

    lacks_one = head + _tail(seen[: length - 1] == word[1:]) >= length - 1
    yield lacks_one, length - 1, rarity + choice

    may_have_two = (length >= TWO_ERRORS_FROM) | (unread > 0)
    yield whole & (wrong == 2) & may_have_two, length, 2 * (rarity + choice) - 1


def _tail(matches: np.ndarray) -> np.ndarray:
    """How many of each run's last letters match."""
    return np.cumprod(matches[::-1], 0).sum(0)
