"""Colours that part neighbouring words, on any paper and for colour-blind eyes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sopaletras.values import Word

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
# Okabe and Ito's palette for colour-blind readers, without its black and its yellow,
# and two dark ones of our own.
PALETTE: tuple[Colour, ...] = (
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (86, 180, 233),
    (213, 94, 0),
    (90, 40, 170),
    (110, 120, 0),
)
# Rough views of RGB: with all cones, and without the green, the red or the blue.
_VISIONS = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[0.29, 0.71, 0], [0.29, 0.71, 0], [0, 0, 1]],
        [[0.11, 0.89, 0], [0.11, 0.89, 0], [0, 0, 1]],
        [[1, 0, 0], [0, 0.85, 0.15], [0, 0.85, 0.15]],
    ]
)
_SEEN = np.einsum("vij,cj->vci", _VISIONS, np.array(PALETTE))
# For the eye that sees it least.
DISTANCES = np.linalg.norm(_SEEN[:, :, None] - _SEEN[:, None], axis=3).min(0)
FAR_ENOUGH = 90  # in RGB levels
RING = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)]  # a cell, and those round it
# What a like colour there costs; each use anywhere costs as touching does.
CROSSING_WEIGHT, TOUCHING_WEIGHT = 12, 4
ALIKE = 45  # in RGB levels: some eye cannot tell closer colours apart
PALE, DEEP = 0.4, 0.62  # how much of a colour is mixed with white, and with black


def pale(colour: Colour) -> Colour:
    red, green, blue = (round(255 - PALE * (255 - level)) for level in colour)
    return red, green, blue


def deep(colour: Colour) -> Colour:
    red, green, blue = (round(DEEP * level) for level in colour)
    return red, green, blue


def are_told_apart(colours: Sequence[Colour]) -> bool:
    """Whether no two of them look alike, to anyone."""
    own = [PALETTE.index(colour) for colour in colours if colour in PALETTE]
    return bool((DISTANCES[np.ix_(own, own)] < ALIKE).sum() == len(own))


def choose_colours(words: Sequence[Word]) -> list[Colour]:
    shown = (word if word.cells else word.suggestion for word in words)
    cells = [own.cells if own else () for own in shown]
    at_cell = defaultdict(set)
    for at, run in enumerate(cells):
        for cell in run:
            at_cell[cell].add(at)
    costs = np.zeros(len(PALETTE))
    likeness, chosen = np.maximum(1 - DISTANCES / FAR_ENOUGH, 0), dict[int, int]()
    for at in sorted(range(len(words)), key=lambda at: -len(cells[at])):
        crossing = {other for cell in cells[at] for other in at_cell[cell]}
        around = ((row + r, column + c) for row, column in cells[at] for r, c in RING)
        near = {other for cell in around for other in at_cell.get(cell, ())}
        clashes = sum(
            (CROSSING_WEIGHT if other in crossing else TOUCHING_WEIGHT)
            * likeness[chosen[other]] ** 2
            for other in near & chosen.keys()
        )
        chosen[at] = int((costs + clashes).argmin())
        costs[chosen[at]] += TOUCHING_WEIGHT
    return [PALETTE[chosen[at]] for at in range(len(words))]
