"""Where a page has running text, which the search for grids can pass over.

Its letters stand nearly as a lattice's do, so it would seed one after another.
"""

import cv2
import numpy as np

from sopaletras.detection.grid.growth import Patch
from sopaletras.detection.ink.glyphs import Glyphs, Neighbours

PROSE_CELLS = 100  # from which a patch shows whether it is running text
# A letter's step in glyph sizes, at the most, and a line's in a letter's, at the least.
LETTER_STEP, LEADING = 1.35, 1.5
MAX_FILL = 0.6  # of the patch's box
MIN_SCATTER = 0.05  # in steps
SAME_WORD = 1.4  # in a letter's steps, from a glyph to the nearest
BRIDGED = 1.5  # in a line's steps: so wide a gap does not end the text


class Prose:
    """The blocks of text that some view has met. Every other view leaves them out."""

    def __init__(self) -> None:
        self._blocks: list[np.ndarray] = []  # each a coarse mask of the whole page

    def covers(self, glyphs: Glyphs) -> np.ndarray:
        is_covered = np.zeros(len(glyphs), bool)
        for block in self._blocks:
            is_covered |= block[_places(glyphs, block)]
        return is_covered

    def takes(self, patch: Patch, index: Neighbours) -> bool:
        """Whether the patch is running text. If so, its whole block is noted."""
        if not (steps := _steps_of_text(patch)):
            return False
        (letter, line), glyphs = steps, patch.glyphs
        nearest = glyphs.centres[index.nearest(glyphs.centres, 2)[:, 1]]
        gaps = np.linalg.norm(nearest - glyphs.centres, axis=1)
        mask = np.zeros(
            np.ceil(np.divide(glyphs.labels.shape, letter)).astype(int), "B"
        )
        rows, columns = _places(glyphs, mask)
        is_in_word = gaps < SAME_WORD * letter
        mask[rows[is_in_word], columns[is_in_word]] = 1
        bridge = np.ones((round(BRIDGED * line / letter) | 1,) * 2, np.uint8)
        closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, bridge)
        blocks = cv2.connectedComponentsWithStats(closed, connectivity=4)[1]
        own = blocks[rows, columns][patch.cells[patch.known]]
        self._blocks.append(np.isin(blocks, own[own > 0]))
        return True


def _places(glyphs: Glyphs, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The row and the column of the mask that each glyph lies in."""
    places = glyphs.centres[:, ::-1] / glyphs.labels.shape * mask.shape
    rows, columns = places.astype(int).T
    return rows, columns


def _steps_of_text(patch: Patch) -> tuple[float, float] | None:
    """In pixels: from letter to letter, and from line to line. None if it is no text.

    A typed grid's letters are as close, but they neither stray nor leave holes.
    """
    known = patch.known
    if known.sum() < PROSE_CELLS or known[1:-1, 1:-1].mean() > MAX_FILL:
        return None
    surface = patch.surface()
    steps = np.linalg.norm([surface.down[known], surface.across[known]], axis=2)
    letter, line = sorted(np.median(steps, axis=1).tolist())
    size = np.median(surface.sizes[known])
    is_close = letter < min(LETTER_STEP * size, line / LEADING)
    return (letter, line) if is_close and patch.scatter() > MIN_SCATTER else None
