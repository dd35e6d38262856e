"""What a fold or a thumb may hide: a column of a grid, or the end of a line."""

from dataclasses import replace

import numpy as np

from sopaletras.detection.sheets.seams import Seam
from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.detection.sheets.sketch import Sketch
from sopaletras.detection.sheets.thumbs import under_a_thumb
from sopaletras.values import NO_CELL, LetterGrid, Notice, Page, TextLine
from sopaletras.values.reading import box_round

# In cells, from the last column: one more would be hidden, or squeezed.
IN_FOLD, NEAR_FOLD = 0.8, 2.0
# In heights of a capital, from a line's end to the far side of one more letter.
LETTER_REACH = 1.2
# In heights of a capital, above and below a line: a fold's shade runs on past it.
FOLD_RUN = (-5, 0, 5)
DEEP_SHADE = 0.6  # of the light on the rest of the grid, or of the line
# The same, for a last column: shade that comes on slowly is no printed panel.
DUSK = 0.88
# In letters' reaches, from a line's end back to paper that is in the light.
SHADE_WIDTH = 10
MOST_ROWS = 0.8  # of a grid's


def with_binding(sheet: SeenSheet, page: Page, sketch: Sketch) -> SeenSheet:
    """The sheet, with its grids and lines marked where they run into a fold."""
    fold = sheet.outline.fold
    grids = [_grid_with_binding(grid, page, sketch, fold) for grid in sheet.grids]
    lines = [_line_with_binding(line, page, sketch, fold) for line in sheet.lines]
    return replace(sheet, grids=grids, lines=lines)


def _is_past(fold: Seam, inside: np.ndarray, beyond: np.ndarray) -> np.ndarray:
    return fold.offsets(inside) * fold.offsets(beyond) <= 0


def _grid_with_binding(
    grid: LetterGrid, page: Page, sketch: Sketch, fold: Seam | None
) -> LetterGrid:
    assert grid.centres is not None and grid.belonging is not None
    is_column = ((grid.belonging > 0) & (grid.cells() != NO_CELL)).any(0)
    centres = grid.centres[:, is_column] / page.scale
    if centres.shape[1] < 2:
        return grid
    notices = list(grid.notices)
    for inward in (centres, centres[:, ::-1]):
        last, step = inward[:, 0], inward[:, 0] - inward[:, 1]
        reaches = [
            reach
            for reach in (IN_FOLD, NEAR_FOLD)
            if _sinks(inward, last + reach * step, sketch, fold)
        ]
        if reaches:
            pitch = float(np.linalg.norm(step, axis=1).mean()) * page.scale
            key = "grid_in_fold" if IN_FOLD in reaches else "grid_near_fold"
            notices.append(Notice(key, box=box_round(last * page.scale, pitch)))
    return replace(grid, notices=tuple(notices))


def _sinks(
    inward: np.ndarray, beyond: np.ndarray, sketch: Sketch, fold: Seam | None
) -> bool:
    """Whether most rows run into the fold, or into its shade.

    `inward` are the cells' centres, from that side.
    """
    middle = inward[:, inward.shape[1] // 2]
    if fold:
        return bool(_is_past(fold, middle, beyond).mean() > 1 - MOST_ROWS)
    lit, inner, last, outer = sketch.paper_at(
        np.array([middle, inward[:, 1], inward[:, 0], beyond])
    )
    is_fading = (last < DUSK * lit) & (last < inner) & (inner < lit)
    return bool(
        (is_fading & (outer > 0) & (outer < DEEP_SHADE * lit)).mean() > MOST_ROWS
    )


def _line_with_binding(
    line: TextLine, page: Page, sketch: Sketch, fold: Seam | None
) -> TextLine:
    if line.turn or not line.text:
        return line
    top_left, top_right, bottom_right, bottom_left = np.array(line.box) / page.scale
    ends = np.array([top_left + bottom_left, top_right + bottom_right]) / 2
    heading = (ends[1] - ends[0]) / max(np.linalg.norm(ends[1] - ends[0]), 1)
    step = LETTER_REACH * np.linalg.norm(bottom_left - top_left) * heading
    beyond = ends + [-step, step]
    if fold:
        is_hidden = _is_past(fold, ends[::-1], beyond)
    else:
        rows = np.multiply.outer(FOLD_RUN, bottom_left - top_left)[:, None]
        at_ends, outer = sketch.paper_at(ends + rows), sketch.paper_at(beyond + rows)
        lit = sketch.paper_at(ends - SHADE_WIDTH * np.array([-step, step]) + rows)
        is_hidden = (
            (at_ends < DUSK * lit) & (outer > 0) & (outer < DEEP_SHADE * lit)
        ).all(0)
    start, end = (
        is_hidden | under_a_thumb(ends, bottom_left - top_left, page, sketch)
    ).tolist()
    return replace(line, hidden_ends=(start, end)) if start or end else line
