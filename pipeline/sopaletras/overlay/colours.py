"""Colours that tell crossing words apart, for colour-blind readers too."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sopaletras.model import Word

Colour = tuple[int, int, int]

# Okabe and Ito's palette for colour-blind readers, without its black.
PALETTE: tuple[Colour, ...] = (
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (86, 180, 233),
    (213, 94, 0),
    (240, 228, 66),
)
# Rough views of RGB: with all cones, without the green ones, without the red ones, without the blue ones.
_VISIONS = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[0.29, 0.71, 0], [0.29, 0.71, 0], [0, 0, 1]],
        [[0.11, 0.89, 0], [0.11, 0.89, 0], [0, 0, 1]],
        [[1, 0, 0], [0, 0.85, 0.15], [0, 0.85, 0.15]],
    ]
)
_SEEN = np.einsum("vij,cj->vci", _VISIONS, np.array(PALETTE))
DISTANCES = np.linalg.norm(_SEEN[:, :, None] - _SEEN[:, None], axis=3).min(0)  # for the eye that sees it least
FAR_ENOUGH = 90  # in RGB levels


def choose_colours(words: Sequence[Word]) -> list[Colour]:
    cells = [word.cells or (word.suggestion.cells if word.suggestion else ()) for word in words]
    at_cell = defaultdict(list)
    for at, run in enumerate(cells):
        for cell in run:
            at_cell[cell].append(at)
    crossing = [{other for cell in run for other in at_cell[cell]} - {at} for at, run in enumerate(cells)]
    chosen: dict[int, int] = {}
    uses = np.zeros(len(PALETTE))
    for at in sorted(range(len(words)), key=lambda at: -len(crossing[at])):
        taken = [chosen[other] for other in crossing[at] if other in chosen]
        clearance = DISTANCES[:, taken].min(1, initial=FAR_ENOUGH)
        chosen[at] = int(np.lexsort((uses, -clearance))[0])
        uses[chosen[at]] += 1
    return [PALETTE[chosen[at]] for at in range(len(words))]
