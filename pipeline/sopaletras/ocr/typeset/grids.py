"""Find the grids of a born-digital page from where its own text stands.

Anything unusual is left to the pixels.
"""

import string
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sopaletras.ocr.typeset.sparse_grids import EMPTY, lone_letters, sparse_tables
from sopaletras.values import NO_CELL, Lattice, LetterGrid, Page, TextLayer
from sopaletras.values.letters import capital, fold

MIN_SIDE = 6  # cells
MIN_LETTERS = 10  # distinct ones
SLACK = 0.06  # in cells, from a character to its place on the lattice
MIN_PITCH = 1.15  # in the mean width of the characters: closer ones are a word
MAX_ASPECT = 2.2  # of a cell, either way
MIN_EMPTY = 0.25  # of the cells of a grid that prints no filler
FILLER = "·.•-"  # that a solution may print in place of its filler letters
LETTERS = string.ascii_uppercase + "Ñ"


@dataclass(frozen=True)
class TypesetGrid:
    # M x N: the number of each cell's character in the text layer, or EMPTY.
    members: np.ndarray
    grid: LetterGrid
    lattice: Lattice


def rows_of(layer: TextLayer, members: np.ndarray) -> list[np.ndarray]:
    """These characters, parted by their baselines, each row from the left."""
    assert layer.bodies is not None
    left, top, _, bottom = layer.bodies[members].T
    order = np.argsort(top + bottom, kind="stable")
    breaks = np.diff((top + bottom)[order] / 2) > 0.25 * (bottom - top)[order][:-1]
    rows = np.split(order, np.flatnonzero(breaks) + 1)
    return [members[own[np.argsort(left[own], kind="stable")]] for own in rows]


def find_typeset_grids(page: Page, layer: TextLayer) -> list[TypesetGrid]:
    """The even tables of Latin letters that look like puzzles, in reading order."""
    assert layer.bodies is not None
    middles = (layer.bodies[:, :2] + layer.bodies[:, 2:]) / 2
    allowed = set(LETTERS)
    are_fit = [own in FILLER or fold(own) in allowed for own in layer.characters]
    fitting = np.flatnonzero(are_fit)
    stacks = list[list[np.ndarray]]()
    for run in (
        run for row in rows_of(layer, fitting) for run in _even_runs(row, layer.bodies)
    ):
        stack = next((own for own in stacks if _goes_under(own, run, middles)), None)
        if stack is None:
            stacks.append([run])
        else:
            stack.append(run)
    tall = (np.array(stack) for stack in stacks if len(stack) >= MIN_SIDE)
    tables = [(members, middles[members]) for members in tall]
    grids = (
        _as_grid(page, layer, *table)
        for table in tables or _sparse_tables(layer, fitting, middles)
    )
    return [own for own in grids if _looks_like_a_puzzle(own.grid)]


def _sparse_tables(
    layer: TextLayer, fitting: np.ndarray, middles: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Only where there are several: one alone may be a shaped puzzle, or a list."""
    assert layer.bodies is not None
    printed = np.flatnonzero([not own.isspace() for own in layer.characters])
    lone = lone_letters(rows_of(layer, printed), layer.bodies)
    tables = list(sparse_tables(lone[np.isin(lone, fitting)], middles))
    are_sparse = all(
        min(own.shape) >= MIN_SIDE and (own == EMPTY).mean() > MIN_EMPTY
        for own, _ in tables
    )
    return _in_reading_order(tables) if len(tables) > 1 and are_sparse else []


def _in_reading_order(
    tables: list[tuple[np.ndarray, np.ndarray]],
) -> list[tuple[np.ndarray, np.ndarray]]:
    def place(places: np.ndarray) -> tuple[int, float]:
        return sum(other[-1, -1, 1] < places[0, 0, 1] for _, other in tables), places[
            0, 0, 0
        ]

    return sorted(tables, key=lambda table: place(table[1]))


def _even_runs(row: np.ndarray, bodies: np.ndarray) -> Iterator[np.ndarray]:
    steps, start = np.diff(bodies[row, 0] + bodies[row, 2]) / 2, 0
    while start < len(steps):
        is_even = np.abs(steps[start:] - steps[start]) < SLACK * steps[start]
        count = len(is_even) if is_even.all() else int(is_even.argmin())
        run = row[start : start + count + 1]
        if (
            len(run) >= MIN_SIDE
            and steps[start] > MIN_PITCH * (bodies[run, 2] - bodies[run, 0]).mean()
        ):
            yield run
            start += 1
        start += max(count, 1)


def _goes_under(stack: list[np.ndarray], run: np.ndarray, middles: np.ndarray) -> bool:
    if len(run) != len(stack[-1]):
        return False
    pitch = middles[run[1], 0] - middles[run[0], 0]
    across, down = (middles[run] - middles[stack[-1]]).T
    # By a whole row, since an accent makes one letter's box taller.
    first_steps = (middles[stack[1]] - middles[stack[0]])[:, 1] if stack[1:] else down
    usual = np.median(first_steps)
    is_square = 1 / MAX_ASPECT < usual / pitch < MAX_ASPECT
    return bool(is_square and np.abs([across, down - usual]).max() < SLACK * pitch)


def _as_grid(
    page: Page, layer: TextLayer, members: np.ndarray, middles: np.ndarray
) -> TypesetGrid:
    """`members` and `middles` are those of its cells."""
    assert layer.inks is not None
    characters = [
        [FILLER[0] if at == EMPTY else layer.characters[at] for at in row]
        for row in members.tolist()
    ]
    rows = tuple(
        "".join(NO_CELL if own in FILLER else capital(own) for own in row)
        for row in characters
    )
    keys = np.array([[fold(letter) for letter in row] for row in rows])
    is_letter = keys != ""
    measured = is_letter if is_letter.any() else ~is_letter
    own = members[measured]
    centres = middles + np.median(layer.centres[own] - middles[measured], axis=0)
    probabilities = (keys[..., None] == np.array(list(LETTERS))).astype(np.float16)

    extents = layer.inks[own, 2:] - layer.inks[own, :2]
    glyph = np.percentile(extents, 75, axis=0) + page.scale
    pixels, nowhere = centres / page.scale - 0.5, np.zeros_like(is_letter)
    sizes = glyph / (centres[1, 1] - centres[0, 0])
    offsets, seen = np.zeros_like(pixels), is_letter * 1.0
    lattice = Lattice(pixels, offsets, seen, ~nowhere, nowhere, nowhere, tuple(sizes))
    return TypesetGrid(
        members, LetterGrid(rows, centres.round(1), probabilities, LETTERS), lattice
    )


def _looks_like_a_puzzle(grid: LetterGrid) -> bool:
    """It is no chart of the alphabet, and no sudoku, whose rows repeat nothing."""
    letters = "".join(grid.rows).replace(NO_CELL, "")
    in_order = sum(ord(second) - ord(first) == 1 for first, second in pairwise(letters))
    has_repeats = any(max(Counter(row).values()) > 1 for row in grid.rows)
    return (
        len(set(letters)) >= MIN_LETTERS and 3 * in_order < len(letters) and has_repeats
    )
