"""Fill a grid round its words, so that it spells none twice, and nothing rude."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from sopaletras.classroom.setter.hiding import EMPTY, Shape, laid_out
from sopaletras.solver.board import Board, code_points
from sopaletras.solver.exact import find_exact
from sopaletras.values import NO_CELL, LetterGrid
from sopaletras.values.alphabets import ALPHABETS

MAX_MENDINGS = 25  # rounds of drawing again the filler that spells something
# Distinct letters: filler of fewer keeps spelling the words.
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
    has_enye = lang == "es" and "A" in script.basic
    plain = "0123456789" if own.isdecimal() else script.basic + "Ñ" * has_enye
    plain = "".join(sorted({*plain, *filter(str.isalpha, own)}))
    likeness *= min(len(set(own)) / LEAST_VARIETY, 1) ** 2
    of_plain = np.full(len(plain), (1 - likeness) / len(plain))
    shares = [of_plain, np.full(len(own), likeness / len(own))]
    return code_points(plain + own), np.concatenate(shares)


def as_rows(cells: np.ndarray, shape: Shape) -> tuple[str, ...]:
    return tuple("".join(map(chr, row)) for row in cells.reshape(shape).tolist())


def harmless(
    placed: Mapping[str, np.ndarray], shape: Shape, rude: Sequence[str]
) -> dict[str, np.ndarray]:
    """Without the words that, as they lie, help to spell what they should not."""
    cells = laid_out(placed, shape)
    rows = as_rows(np.where(cells == EMPTY, ord(NO_CELL), cells), shape)
    spoilt = {cell for run in _unwanted(rows, placed, rude) for cell in run}
    return {key: run for key, run in placed.items() if spoilt.isdisjoint(run.tolist())}


def fill(
    shape: Shape,
    placed: Mapping[str, np.ndarray],
    filler: tuple[np.ndarray, np.ndarray],
    rude: Sequence[str],
    rng: Generator,
) -> tuple[str, ...] | None:
    """The whole grid's rows, if some filler spells nothing that it should not."""
    cells = laid_out(placed, shape)
    is_free = cells == EMPTY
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
            redrawn[run] = is_free[run]
    return None


def _unwanted(
    rows: tuple[str, ...], placed: Mapping[str, np.ndarray], rude: Sequence[str]
) -> list[list[int]]:
    """The runs outside the hidden words that spell a listed word or a rude one."""
    board, width = Board(LetterGrid(rows)), len(rows[0])
    hosts = [set(run.tolist()) for run in placed.values()]
    sought = list(dict.fromkeys(map(board.key, (*placed, *rude))))
    places = (place for own in find_exact(board, sought) for place in own)
    paths = (place.cells for place in places)
    runs = ([(row - 1) * width + column - 1 for row, column in own] for own in paths)
    return [run for run in runs if not any(host.issuperset(run) for host in hosts)]
