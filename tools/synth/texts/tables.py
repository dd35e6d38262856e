"""Tables of characters that are no word search. A black square is `#`."""

import string

import numpy as np
from numpy.random import Generator

from sopaletras.values.letters import fold
from tools.synth.texts.words import common_words, pick, shuffled, weighted

Rows = list[list[str]]


def lookalike(rng: Generator, lang: str) -> Rows:
    odds = {_sudoku: 2, _crossword: 5, _calendar: 1, _keyboard: 1, _chart: 2}
    return weighted(rng, odds)(rng, lang)


def _sudoku(rng: Generator, _: str) -> Rows:
    side, given = pick(rng, (9, 9, 9, 6)), pick(rng, (0.5, 1))
    signs = shuffled(rng, pick(rng, ("123456789",) * 4 + ("ABCDEFGHI",))[:side])
    columns, tall = shuffled(rng, range(side)), side // 3
    starts = (3 * (row % tall) + row // tall for row in shuffled(rng, range(side)))
    return [
        [signs[(start + column) % side] * (rng.random() < given) for column in columns]
        for start in starts
    ]


def _crossword(rng: Generator, lang: str) -> Rows:
    side = int(rng.integers(7, 16))
    black = rng.random((side, side)) < rng.uniform(0.015, 0.14)
    black |= black[::-1, ::-1] if rng.random() < 0.8 else rng.random(black.shape) < 0.12
    letters = list(fold("".join(shuffled(rng, common_words(lang)))))[: side**2]
    filling = np.reshape(letters, black.shape) if rng.random() < 0.85 else ""
    return np.where(black, "#", filling).tolist()


def _calendar(rng: Generator, lang: str) -> Rows:
    weeks = np.arange(35).reshape(5, 7) + rng.integers(-5, 2)
    days = np.where((weeks > 0) & (weeks < 32), weeks.astype(str), "")
    return [list("LMXJVSD" if lang == "es" else "SMTWTFS"), *days.tolist()]


def _keyboard(*_: object) -> Rows:
    return list(map(list, ("1234567890", "QWERTYUIOP", "ASDFGHJKLÑ", "ZXCVBNM,;-")))


def _chart(rng: Generator, _: str) -> Rows:
    """The alphabet, or tick boxes."""
    signs = pick(rng, (string.ascii_uppercase + string.digits, pick(rng, "O□●X") * 36))
    side = int(rng.integers(4, 8))
    starts = range(0, min(len(signs), side * 6) - side + 1, side)
    return [list(signs[first : first + side]) for first in starts]
