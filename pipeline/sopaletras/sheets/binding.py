"""What a book's binding may have taken from a page: a column of its grid, or the end of a line."""

from dataclasses import replace

import numpy as np

from sopaletras.model import NO_CELL, Grid, Notice, Page, TextLine
from sopaletras.model.reading import box_round
from sopaletras.sheets.seams import Seam
from sopaletras.sheets.seen import SeenSheet
from sopaletras.sheets.sketch import Sketch

COLUMN_REACH = 1.25  # in cells, from the last column to the far side of one more
LETTER_REACH = 1.2  # in heights of a capital, from a line's end to the far side of one more letter
DEEP_SHADE = 0.55  # of the light on the rest of the grid, or of the line
DUSK = 0.85  # the same, for a last column: shade that comes on slowly is no printed panel


def with_binding(sheet: SeenSheet, page: Page, sketch: Sketch) -> SeenSheet:
    """The sheet, with its grids and lines marked where they run into a fold or its shade."""
    fold = sheet.outline.fold
    grids = [_grid_with_binding(grid, page, sketch, fold) for grid in sheet.grids]
    lines = [_line_with_binding(line, page, sketch, fold) for line in sheet.lines]
    return replace(sheet, grids=grids, lines=lines)


def _is_past(fold: Seam | None, inside: np.ndarray, beyond: np.ndarray) -> np.ndarray:
    if fold is None:
        return np.zeros(len(inside), bool)
    return fold.offsets(inside) * fold.offsets(beyond) <= 0


def _grid_with_binding(grid: Grid, page: Page, sketch: Sketch, fold: Seam | None) -> Grid:
    assert grid.centres is not None and grid.belonging is not None
    is_column = ((grid.belonging > 0) & (grid.cells() != NO_CELL)).any(0)
    centres = grid.centres[:, is_column] / page.scale
    if centres.shape[1] < 2:
        return grid
    paper = np.median(sketch.paper_at(centres))
    notices = list(grid.notices)
    for last, inner in ((centres[:, 0], centres[:, 1]), (centres[:, -1], centres[:, -2])):
        beyond = last + COLUMN_REACH * (last - inner)
        at_last, at_beyond = np.median(sketch.paper_at(np.array([last, beyond])), axis=1) / paper
        sinks = 0 < at_beyond < DEEP_SHADE and at_beyond < at_last * DUSK and at_last < DUSK
        if sinks or _is_past(fold, centres.mean(1), beyond).mean() > 0.5:
            pitch = float(np.linalg.norm(last - inner, axis=1).mean()) * page.scale
            notices.append(Notice("grid_in_fold", box=box_round(last * page.scale, pitch)))
    return replace(grid, notices=tuple(notices))


def _line_with_binding(line: TextLine, page: Page, sketch: Sketch, fold: Seam | None) -> TextLine:
    if line.turn or not line.text:
        return line
    top_left, top_right, bottom_right, bottom_left = np.array(line.box) / page.scale
    ends = np.array([top_left + bottom_left, top_right + bottom_right]) / 2
    heading = (ends[1] - ends[0]) / max(np.linalg.norm(ends[1] - ends[0]), 1)
    step = LETTER_REACH * np.linalg.norm(bottom_left - top_left) * heading
    beyond = ends + [-step, step]
    at_ends, at_beyond = sketch.paper_at(np.array([ends, beyond]))
    sinks = (at_beyond < DEEP_SHADE * at_ends[::-1]) & (at_ends < DUSK * at_ends[::-1]) & (at_beyond > 0)
    start, end = (sinks | _is_past(fold, ends[::-1], beyond)).tolist()
    return replace(line, hidden_ends=(start, end)) if start or end else line
