"""Make a word search, with the true place of every word."""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator

from sopaletras.letters import fold
from sopaletras.model import DIRECTIONS, NO_CELL, Place
from sopaletras.pages.vocabulary import load_vocabularies

COMMON_WORDS = 6000
ATTEMPTS = 60  # at placing one word


@dataclass(frozen=True)
class Truth:
    rows: tuple[str, ...]
    words: dict[str, Place]


@cache
def common_words(lang: str) -> tuple[str, ...]:
    return tuple(word.upper() for word in list(load_vocabularies(lang)[0])[400:COMMON_WORDS] if len(word) > 3)


def outline(name: str, rows: int, columns: int) -> np.ndarray:
    """Which cells a grid of this shape has."""
    y, x = np.meshgrid(np.linspace(1, -1, rows), np.linspace(-1, 1, columns), indexing="ij")
    shapes = {
        "rectangle": np.ones_like(x, bool),
        "circle": x**2 + y**2 <= 1.12,
        "heart": ((1.1 * x) ** 2 + (1.08 * y + 0.13) ** 2 - 1) ** 3 <= (1.1 * x) ** 2 * (1.08 * y + 0.13) ** 3,
        "diamond": np.abs(x) + np.abs(y) <= 1.15,
        "hole": (np.abs(x) > 0.3) | (np.abs(y) > 0.3),
    }
    return shapes[name]


def make_puzzle(
    rng: Generator,
    size: tuple[int, int] = (12, 12),
    words: Sequence[str] | int = 12,
    lang: str = "en",
    shape: str = "rectangle",
    filler: str | None = None,
) -> Truth:
    """`words` is the words, or how many to pick. With no `filler`, half the puzzles use the words' own letters."""
    cells = np.where(outline(shape, *size), "", NO_CELL)
    wanted = words if isinstance(words, int) else len(words)
    if isinstance(words, int):
        words = [str(word) for word in rng.choice(common_words(lang), min(8 * words, 4000), replace=False)]
    placed: dict[str, Place] = {}
    for word in words:
        if len(placed) < wanted and fold(word) not in map(fold, placed) and (place := _hide(cells, fold(word), rng)):
            placed[word] = place
    filler = filler or string.ascii_uppercase + (fold("".join(common_words(lang)[:40])) if rng.random() < 0.5 else "")
    cells[cells == ""] = rng.choice(list(filler), int((cells == "").sum()))
    return Truth(tuple("".join(row) for row in cells), placed)


def _hide(cells: np.ndarray, key: str, rng: Generator) -> Place | None:
    for _ in range(ATTEMPTS):
        start = (int(rng.integers(cells.shape[0])) + 1, int(rng.integers(cells.shape[1])) + 1)
        place = Place(start, str(rng.choice(list(DIRECTIONS))), len(key))
        if 1 <= place.end[0] <= cells.shape[0] and 1 <= place.end[1] <= cells.shape[1]:
            at = tuple(np.array(place.cells).T - 1)
            if all(old in ("", new) for old, new in zip(cells[at], key, strict=True)):
                cells[at] = list(key)
                return place
    return None
