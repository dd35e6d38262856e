"""Make a word search, with the true place of every word."""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sopaletras.values import DIRECTIONS, NO_CELL, LetterGrid, Place
from sopaletras.values.letters import fold
from tools.synth.words import common_words, pick

ATTEMPTS = 80  # at placing one word
STEPS = {
    "straight": (),
    "sides": ((0, 1), (1, 0), (0, -1), (-1, 0)),
    "touching": tuple(DIRECTIONS.values()),
}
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


Step = tuple[int, int]  # rows down, and columns to the right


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
    ways: Sequence[Step] = STEPS["touching"],
) -> Truth:
    """`words` is the words, or how many to pick.

    With no `filler`, half the puzzles use the words' own letters.
    """
    cells = np.where(outline(shape, *size, rng), "", NO_CELL).astype(object)
    wanted = words if isinstance(words, int) else len(words)
    if isinstance(words, int):
        words = [str(word) for word in rng.permutation(common_words(lang))]
    placed: dict[str, Place] = {}
    keys = set()
    for word in words:
        is_wanted = len(placed) < wanted and fold(word) not in keys
        if is_wanted and (place := _hide(cells, spell(word), neighbours, ways, rng)):
            placed[word] = place
            keys.add(fold(word))
    filler = filler or string.ascii_uppercase + (
        fold("".join(common_words(lang)[:40])) if rng.random() < 0.5 else ""
    )
    cells[cells == ""] = rng.choice(list(filler), int((cells == "").sum())).tolist()
    grid = LetterGrid.of(cells.tolist())
    return Truth(grid.rows, placed, grid.tokens)


def _hide(
    cells: np.ndarray,
    tokens: Sequence[str],
    neighbours: str,
    ways: Sequence[Step],
    rng: Generator,
) -> Place | None:
    rows, columns = cells.shape
    for row, column, way in rng.integers(
        (rows, columns, len(DIRECTIONS)), size=(ATTEMPTS, 3)
    ).tolist():
        step, path = ways[way % len(ways)], []
        for token in tokens:
            if (
                not (0 <= row < rows and 0 <= column < columns)
                or cells[row, column] not in ("", token)
                or (row + 1, column + 1) in path
            ):
                break
            path.append((row + 1, column + 1))
            if STEPS[neighbours] and (
                rng.random() < 0.6 or step not in STEPS[neighbours]
            ):
                step = pick(rng, STEPS[neighbours])
            row, column = row + step[0], column + step[1]
        else:
            for (row, column), token in zip(path, tokens, strict=True):
                cells[row - 1, column - 1] = token
            return Place.through(path)
    return None
