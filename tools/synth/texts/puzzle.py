"""A word search of any shape and spelling, with the true place of every word."""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sopaletras.classroom.setter.hiding import EMPTY, Shape, hide, laid_out
from sopaletras.classroom.setter.levels import LEVELS, Level
from sopaletras.values import DIRECTIONS, NO_CELL, LetterGrid, Place
from sopaletras.values.letters import fold
from tools.synth.texts.words import common_words, pick

ANY_WAY = replace(LEVELS["hard"], crossing=0)
TO_AND_FRO = replace(ANY_WAY, directions=("right", "left"))
BENDS = {"sides": ((0, 1), (1, 0), (0, -1), (-1, 0)), "touching": DIRECTIONS.values()}
REWINDINGS = 25  # for each cell, after which a winding path looks random
SPARE_CODE = 0xE000  # from here on, code points stand for cells of several letters
SHAPES = (
    "circle",
    "heart",
    "diamond",
    "hole",
    "corner",
    "apple",
    "tree",
    "cross",
    "butterfly",
    "bowl",
    "blob",
)
_SYLLABLE = re.compile(
    "(?:CH|LL|RR|QU|[BCFGP][LR]|[DT]R|[^AEIOU])?[AEIOU](?:[LMNRSZ](?![AEIOULR]))?|."
)


@dataclass(frozen=True)
class Truth:
    rows: tuple[str, ...]
    words: dict[str, Place]
    tokens: tuple[tuple[str, ...], ...] | None = None


def outline(name: str, rows: int, columns: int, rng: Generator) -> np.ndarray:
    """Which cells a grid of this shape has."""
    y, x = np.meshgrid(
        np.linspace(1, -1, rows), np.linspace(-1, 1, columns), indexing="ij"
    )
    row, column = np.indices((rows, columns))
    if name == "rectangle":
        return np.ones_like(x, bool)
    stem, (tall, wide), angle = (
        column == columns // 2,
        rng.integers(2, 5, 2),
        np.arctan2(y, x),
    )
    cells = {
        "circle": x**2 + y**2 <= 1.12,
        "heart": ((1.1 * x) ** 2 + (1.08 * y + 0.13) ** 2 - 1) ** 3
        <= (1.1 * x) ** 2 * (1.08 * y + 0.13) ** 3,
        "diamond": np.abs(x) + np.abs(y) <= pick(rng, (1.01, 1.15)),
        "hole": (np.abs(x) > 0.3) | (np.abs(y) > 0.3),
        "corner": ((row >= tall) | (column >= wide))[
            :: pick(rng, (1, -1)), :: pick(rng, (1, -1))
        ],
        "apple": (x**2 + ((y + 0.3) / 0.7) ** 2 <= 1.1)
        | stem
        | ((row > 0) & (row < tall) & (x > 0) & (x < 0.7)),
        "tree": ((np.abs(x) <= (1 - y) / 1.6 + 0.01) & (y > -0.62))
        | (np.abs(column - columns // 2) < wide - 1),
        "cross": (np.abs(x) < 0.42) | (np.abs(y) < 0.42),
        "butterfly": (np.abs(y) <= 0.25 + np.abs(x))
        & (np.abs(x) < 1.05 - 0.3 * (y < 0)),
        "bowl": np.abs(x) <= 0.75 + 0.26 * y,
        "blob": np.hypot(x, y)
        <= 0.85 + 0.22 * np.sin(tall * angle + wide) + 0.1 * np.sin(5 * angle),
    }[name]
    return cells[cells.any(1)][:, cells.any(0)]


def syllables(word: str) -> list[str]:
    return _SYLLABLE.findall(fold(word))


def digraphs(word: str) -> list[str]:
    return re.findall("CH|LL|QU|IJ|.", fold(word))


def make_puzzle(
    rng: Generator,
    size: tuple[int, int] = (12, 12),
    words: Sequence[str] | int = 12,
    lang: str = "en",
    shape: str = "rectangle",
    filler: Sequence[str] | None = None,
    spell: Callable[[str], Sequence[str]] = fold,
    neighbours: str = "straight",
    level: Level = ANY_WAY,
) -> Truth:
    """`words` is the words, or how many to pick.

    With no `filler`, half the puzzles use the words' own letters.
    """
    present = outline(shape, *size, rng)
    order, field = np.arange(present.size), present.shape
    if neighbours != "straight":
        # The setter fills one long row, which then winds through the grid.
        order, field = _winding(field, neighbours, rng), (1, present.size)
        level = TO_AND_FRO
    wanted = words if isinstance(words, int) else len(words)
    if isinstance(words, int):
        words = rng.permutation(common_words(lang)).tolist()

    holes = np.flatnonzero(~present.ravel()[order])
    runs, places, codes = {NO_CELL * len(holes): holes}, {}, dict[str, str]()
    for word in words:
        if len(places) == wanted:
            break
        key = "".join(_code(token, codes) for token in spell(word))
        if key not in runs and (grown := hide([key], runs, field, level, rng)):
            runs = grown
            cells = np.transpose(np.unravel_index(order[runs[key]], present.shape)) + 1
            places[word] = Place.through(list(map(tuple, cells.tolist())))

    own_letters = fold("".join(common_words(lang)[:40])) * (rng.random() < 0.5)
    filler = filler or string.ascii_uppercase + own_letters
    tokens = {code: token for token, code in codes.items()}
    texts = np.empty(present.size, object)
    texts[order] = [
        pick(rng, filler) if code == EMPTY else tokens.get(chr(code), chr(code))
        for code in laid_out(runs, field).tolist()
    ]
    grid = LetterGrid.of(texts.reshape(present.shape).tolist())
    return Truth(grid.rows, places, grid.tokens)


def _code(token: str, codes: dict[str, str]) -> str:
    """One character, since the setter takes one for each cell."""
    spare = chr(SPARE_CODE + len(codes))
    return token if len(token) == 1 else codes.setdefault(token, spare)


def _winding(shape: Shape, neighbours: str, rng: Generator) -> np.ndarray:
    """Every cell's index, along a random path from neighbour to neighbour."""
    rows, columns = shape
    path = [(r, c) for r in range(rows) for c in range(columns)[:: (-1) ** r]]
    steps = list(BENDS[neighbours])
    for _ in range(REWINDINGS * len(path)):
        # One end joins a neighbour, and what came before that is walked backwards.
        path = path[:: pick(rng, (1, -1))]
        down, across = pick(rng, steps)
        row, column = path[0][0] + down, path[0][1] + across
        if 0 <= row < rows and 0 <= column < columns:
            at = path.index((row, column))
            path[:at] = path[:at][::-1]
    return np.array(path) @ (columns, 1)
