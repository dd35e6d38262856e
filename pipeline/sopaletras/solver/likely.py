"""Place a word over cells that could not be read for sure, where that beats chance."""

from collections.abc import Mapping

import numpy as np

from sopaletras.model import Place
from sopaletras.solver.board import CONFIDENT, PLAUSIBLE, UNKNOWN, Board

LISTED = 0.9  # the probability, before looking, that a word of the list is in the grid
MIN_ODDS = 25.0  # that the word was put there, against filler having spelt as much of it
MIN_CONFIDENCE = 0.8  # less means that another place fits about as well
MAX_OVERRULED_SHARE = 0.4  # of the word's letters


def _odds(board: Board, indices: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """For runs of cells, length x runs: the likelihood of the word against filler, over the number of places."""
    ratios = board.probabilities[indices, codes[:, None]].astype(float) / board.frequencies[codes, None]
    return np.asarray(np.exp(np.minimum(np.log(ratios + 1e-300).sum(0), 500)) / board.placements(len(codes)))


def confidence(board: Board, key: str, place: Place, rival_odds: float = 0.0) -> float:
    """The probability that the printed letters at this place are the word's."""
    if board.grid.probabilities is None and UNKNOWN not in board.codes[board.indices(place)]:
        return 1.0
    indices, codes = np.array(board.indices(place)), board.encode(key)
    put_here = LISTED * float(_odds(board, indices[:, None], codes)[0])
    otherwise = 1 - LISTED + LISTED * rival_odds
    by_chance = float(board.probabilities[indices, codes].prod())
    return round(min((put_here + otherwise * by_chance) / (put_here + otherwise), 1.0), 4)


def find_likely(board: Board, key: str, settled: Mapping[int, str]) -> tuple[Place, float] | None:
    """The best place and its confidence. `settled` holds the letters that other words have fixed."""
    codes = board.encode(key)
    runs = board.rays(len(key))
    rays = np.arange(runs.shape[1])
    for at, code in enumerate(codes):
        cells = runs[at, rays]
        doubtful = (board.sureness[cells] < CONFIDENT) & (board.probabilities[cells, code] >= PLAUSIBLE)
        rays = rays[(board.codes[cells] == code) | (board.codes[cells] == UNKNOWN) | doubtful]
    if key == key[::-1]:
        rays = rays[rays % 8 < 4]
    free = [
        all(settled.get(cell, letter) == letter for cell, letter in zip(run, key, strict=True))
        for run in runs[:, rays].T.tolist()
    ]
    rays = rays[np.array(free, bool)]
    if not len(rays):
        return None
    odds = _odds(board, runs[:, rays], codes)
    best = int(odds.argmax())
    overruled = int((board.codes[runs[:, rays[best]]] != codes).sum())
    place = board.ray_place(int(rays[best]), len(key))
    sure = confidence(board, key, place, float(odds.sum() - odds[best]))
    if odds[best] < MIN_ODDS or sure < MIN_CONFIDENCE or overruled > MAX_OVERRULED_SHARE * len(key):
        return None
    return place, sure
