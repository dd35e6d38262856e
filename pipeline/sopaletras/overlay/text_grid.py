"""A text puzzle as a picture, to put its marks on."""

from dataclasses import replace

import cv2
import numpy as np

from sopaletras.overlay.lettering import SIZE, letter_ink
from sopaletras.values import NO_CELL, PageResult, SopaError

CELL = 44  # pixels
MAX_SIDE = 8000  # pixels
# In sizes of the type: a cell's side, and from its ink's top to a capital's middle.
ROOM, MIDDLE = 1.7, 1.14


def pictured(result: PageResult) -> tuple[np.ndarray, PageResult]:
    """The picture in RGB, and the result with its places on that."""
    if not result.puzzles:
        raise SopaError("no_text_grid")
    puzzle = result.puzzles[0]
    texts = puzzle.tokens or puzzle.grid
    rows, columns = len(texts), len(texts[0])
    cell = max(min(CELL, MAX_SIDE // (max(rows, columns) + 1)), 1)
    tiles = {letter: _tile(letter, cell) for letter in set().union(*texts)}
    grey = np.vstack([np.hstack([tiles[letter] for letter in row]) for row in texts])
    grey = np.pad(grey, (cell // 2, cell - cell // 2), constant_values=255)
    xs = [(column + 1.0) * cell for column in range(columns)]
    centres = tuple(tuple((x, (row + 1.0) * cell) for x in xs) for row in range(rows))
    puzzles = (replace(puzzle, centres=centres),)
    placed = replace(result, width=grey.shape[1], height=len(grey), puzzles=puzzles)
    return np.dstack([grey] * 3), placed


def _tile(letter: str, cell: int) -> np.ndarray:
    reach = round(ROOM * SIZE * len(letter) ** 0.75 / 2)
    ink = np.pad(letter_ink(letter) * (letter != NO_CELL), reach)
    left, _, width, _ = cv2.boundingRect(ink)
    x, y = max(left + width // 2, reach), round(MIDDLE * SIZE) + reach
    square = ink[y - reach : y + reach, x - reach : x + reach]
    return 255 - cv2.resize(square, (cell, cell), interpolation=cv2.INTER_AREA)
