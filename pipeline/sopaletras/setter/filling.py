"""Fill a grid round its words, so that it spells none of them a second time, and
nothing rude.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from sopaletras.setter.hiding import EMPTY, Shape
from sopaletras.solver.board import Board, code_points
from sopaletras.solver.exact import find_exact
from sopaletras.values import Grid
from sopaletras.values.alphabets import ALPHABETS

MAX_MENDINGS = 25  # rounds of drawing again the filler that spells something
# Distinct letters: with fewer in the words, filler of them alone keeps spelling the
# words.
LEAST_VARIETY = 8


def filler_letters(
    keys: Sequence[str], likeness: float, lang: str
) -> tuple[np.ndarray, np.ndarray]:
    """The code points that the filler is drawn from, and the probability of each."""
    own = "".join(keys)
    script = max(
        ALPHABETS.values(),
        key=lambda alphabet: sum(map(alphabet.basic.__contains__, own)),
    )
    plain = (
        "0123456789"
        if own.isdecimal()
        else script.basic + "Ñ" * (lang == "es" and "A" in script.basic)
    )
    plain = "".join(sorted({*plain, *filter(str.isalpha, own)}))
    likeness *= min(len(set(own)) / LEAST_VARIETY, 1) ** 2
    shares = [
        np.full(len(plain), (1 - likeness) / len(plain)),
        np.full(len(own), likeness / len(own)),
    ]
    return code_points(plain + own), np.concatenate(shares)


def as_rows(cells: np.ndarray, shape: Shape) -> tuple[str, ...]:
    return tuple("".join(map(chr, row)) for row in cells.reshape(shape).tolist())


def fill(
    cells: np.ndarray,
    shape: Shape,
    placed: Mapping[str, np.ndarray],
    filler: tuple[np.ndarray, np.ndarray],
    rude: Sequence[str],
    rng: Generator,
) -> tuple[str, ...] | None:
    """The whole grid's rows.

    None where the words themselves, as they lie, spell what they should not.
    """
    cells, is_free = cells.copy(), cells == EMPTY
    letters, shares = filler
    redrawn = is_free
    for _ in range(MAX_MENDINGS):
        cells[redrawn] = rng.choice(letters, np.count_nonzero(redrawn), p=shares)
        rows = as_rows(cells, shape)
        faults = _unwanted(rows, placed, rude)
        if not faults:
            return rows
        redrawn = np.zeros_like(is_free)
        for run in faults:
            if not is_free[run].any():
                return None
            redrawn[run] = is_free[run]
    return None


def _unwanted(
    rows: tuple[str, ...], placed: Mapping[str, np.ndarray], rude: Sequence[str]
) -> list[list[int]]:
    """The runs that spell a listed word or a rude one, and lie within no
    hidden word.
    """
    board, width = Board(Grid(rows)), len(rows[0])
    hosts = [set(run.tolist()) for run in placed.values()]
    sought = list(dict.fromkeys(map(board.key, (*placed, *rude))))
    places = (place for own in find_exact(board, sought) for place in own)
    runs = (
        [(row - 1) * width + column - 1 for row, column in place.cells]
        for place in places
    )
    return [run for run in runs if not any(host.issuperset(run) for host in hosts)]
