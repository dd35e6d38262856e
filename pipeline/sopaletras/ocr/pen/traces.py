"""Run the pen network over a grid."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.ocr.pen.ink import grid_ink
from sopaletras.ocr.pen.pictures import grid_picture
from sopaletras.runtime.networks import PEN, sigmoid
from sopaletras.values import NO_CELL, LetterGrid, Page

BAND_ROWS = 40  # of a large grid, read at a time to keep memory low
OVERLAP = 5  # rows, as far as the network looks
GREY_LEVELS = 3  # between a pixel's channels, that rounding may leave in a grey scan
COLOURED_SHARE = 0.001  # of the pixels
SAMPLE_STEP = 8  # pixels


def with_pen(
    page: Page, grids: Sequence[LetterGrid], *, keeps_ink: bool
) -> list[LetterGrid]:
    """The grids with their traces, as values.pen describes them."""
    colour = page.rgb()
    sample = colour[::SAMPLE_STEP, ::SAMPLE_STEP]
    is_grey = bool((np.ptp(sample, axis=2) > GREY_LEVELS).mean() < COLOURED_SHARE)
    grids = [replace(grid, is_grey=is_grey) for grid in grids]
    return [_with_traces(page, colour, grid, keeps_ink=keeps_ink) for grid in grids]


def _with_traces(
    page: Page, colour: np.ndarray, grid: LetterGrid, *, keeps_ink: bool
) -> LetterGrid:
    assert grid.centres is not None
    centres = grid.centres * colour.shape[1] / page.width - 0.5
    bands = []
    for first in range(0, len(centres), BAND_ROWS):
        top = max(first - OVERLAP, 0)
        ink = grid_picture(colour, centres[top : first + BAND_ROWS + OVERLAP])
        logits = PEN.run(ink=np.ascontiguousarray(ink[None], np.float32))[0][0]
        bands.append(logits.transpose(1, 2, 0)[first - top :][:BAND_ROWS])
        if keeps_ink and not first:
            grid = replace(grid, ink=grid_ink(ink))
    is_cell = grid.cells() != NO_CELL
    traces = sigmoid(np.concatenate(bands)) * is_cell[..., None]
    return replace(grid, pen=traces.astype(np.float16))
