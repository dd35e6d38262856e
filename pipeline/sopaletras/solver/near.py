"""Where the grid spells nearly a word: one wrong, missing, extra or swapped letter."""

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
    if (
        not MIN_LENGTH <= length <= min(max(board.shape) + 1, MAX_LENGTH)
        or not board.is_plain
    ):
        return None
    codes = board.encode(key)
    cells = np.arange(len(board.codes))[:, None]
    opening = [
        board.codes.take(cells + at * board.steps, mode="clip") for at in range(3)
    ]
    # Any near miss has one of the word's first three letters among its own first three.
    rays = np.flatnonzero(
        sum(opening[at] == codes[of] for at, of in ((0, 0), (1, 1), (2, 2), (0, 1)))
    )[:MAX_RUNS]
    starts, ways = np.divmod(rays, len(NAMES))
    seen = board.codes.take(
        starts + np.arange(length + 1)[:, None] * board.steps[ways], mode="clip"
    )
    inside = np.logical_and.accumulate(seen != WALL)
    seen *= inside
    same = seen[:length] == codes[:, None]
    head = np.cumprod(same, 0).sum(0)
    wrong = (~same).sum(0)
    unread = (seen[:length] == UNKNOWN).sum(0)
    swapped = (
        (seen[: length - 1] == codes[1:, None])
        & (seen[1:length] == codes[:-1, None])
        & ~same[1:]
    ).any(0)

    def tail(matches: np.ndarray) -> np.ndarray:
        return np.asarray(np.cumprod(matches[::-1], 0).sum(0))

    letter = float(-np.log(board.frequencies[codes]).mean())
    choice = np.log(length)
    whole = inside[length - 1]
    # The rays that fit, their length, and the evidence that the error costs.
    options = (
        (whole & (wrong == 1) & (unread == 1), length, letter - 1),
        (whole & (wrong == 2) & swapped, length, choice),
        (whole & (wrong == 1), length, letter + choice),
        (
            inside[length]
            & (head > 0)
            & (head < length)
            & (head + tail(seen[1:] == codes[:, None]) >= length),
            length + 1,
            choice + 1,
        ),
        (
            head + tail(seen[: length - 1] == codes[1:, None]) >= length - 1,
            length - 1,
            letter + choice,
        ),
        (
            whole & (wrong == 2) & ((length >= TWO_ERRORS_FROM) | (unread > 0)),
            length,
            2 * (letter + choice) - 1,
        ),
    )
    for fits, size, cost in options:
        if fits.any() and board.surprise(key) - cost >= np.log(MIN_ODDS):
            place = board.place(
                int(starts[fits.argmax()]), int(ways[fits.argmax()]), size
            )
            return Suggestion.at(place, board.text(place))
    return None
