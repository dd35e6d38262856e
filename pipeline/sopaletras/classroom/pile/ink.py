"""Tell a second scan of one sheet from another pupil's.

No two hands draw a mark alike.
"""

import cv2
import numpy as np

from sopaletras.classroom.pile.copies import Copy
from sopaletras.ocr.pen.ink import LETTER_LEVEL, decoded
from sopaletras.ocr.pen.pictures import CELL, MARGIN
from sopaletras.values import NO_CELL

MIN_MARKED_CELLS = 3
SEEN = 0.5  # the probability of a trace, from which its cell is marked
# Pixels: so wide that the print sets two pictures over each other, and not the pen.
ALIGNING_WINDOW = 3 * CELL
SOFTENING = 0.7  # pixels: a Gaussian's sigma
SLIP = 0.3  # pixels, by which two scans may still misplace the same ink
GRAIN = 0.04  # of a letter's ink: so much may differ between two scans, anywhere
FADING = 1.2  # times darker that one scan may show the same ink


def unshared_ink(first: Copy, second: Copy) -> float:
    """The ink that only one has, in pixels of a letter's ink for each marked cell.

    It is infinite where there are no marks to compare.
    """
    pair = (first, second)
    have_ink = all(copy.as_read.ink for copy in pair)
    if not have_ink or first.letters.shape != second.letters.shape:
        return np.inf
    one, other = map(_ink, pair)
    marked = np.logical_or(*map(_marked_cells, pair))
    if one.shape != other.shape or marked.sum() < MIN_MARKED_CELLS:
        return np.inf
    one, other = (
        cv2.GaussianBlur(own, (0, 0), SOFTENING) for own in (one, _aligned(other, one))
    )
    other *= one.sum() / max(other.sum(), 1)
    unshared = _beyond(one, other) + _beyond(other, one)
    near = cv2.dilate(
        np.pad(marked, MARGIN).astype(np.uint8), np.ones((3, 3), np.uint8)
    )
    is_near = near.repeat(CELL, 0).repeat(CELL, 1)[: len(one)] > 0
    return float(unshared[is_near].sum() / marked.sum())


def _aligned(ink: np.ndarray, model: np.ndarray) -> np.ndarray:
    """Bent a little onto the model, since no two readings place the cells alike."""
    still = np.zeros((*ink.shape, 2), np.float32)
    levels = model * LETTER_LEVEL, ink * LETTER_LEVEL
    flow = cv2.calcOpticalFlowFarneback(
        *levels, still, 0.5, 1, ALIGNING_WINDOW, 3, 5, 1.1, 0
    )
    rows, columns = np.indices(ink.shape, np.float32)
    return cv2.remap(ink, columns + flow[..., 0], rows + flow[..., 1], cv2.INTER_LINEAR)


def _ink(copy: Copy) -> np.ndarray:
    """The picture of its settled grid alone, in a letter's ink."""
    whole, centres = copy.as_read.centres, copy.grid.centres
    assert whole is not None and centres is not None
    top, left = np.argwhere((whole == centres[0, 0]).all(2))[0] * CELL
    height, width = (np.array(centres.shape[:2]) + 2 * MARGIN) * CELL
    levels = decoded(copy.as_read.ink)[top : top + height, left : left + width]
    return levels / LETTER_LEVEL


def _marked_cells(copy: Copy) -> np.ndarray:
    assert copy.grid.pen is not None
    return (copy.grid.pen.max(2) > SEEN) & (copy.grid.cells() != NO_CELL)


def _beyond(ink: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The ink of the one that the other has nothing to match, nearby."""
    nearby = other + SLIP * (cv2.dilate(other, np.ones((3, 3), np.uint8)) - other)
    return np.maximum(ink - FADING * nearby - GRAIN, 0)
