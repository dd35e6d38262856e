"""The part of a page that belongs to a boxed grid, where another stands beside it."""

from collections.abc import Callable, Iterator

import numpy as np

from sopaletras.detection.grid.candidates import Region
from sopaletras.detection.grid.judge.scoring import Candidate
from sopaletras.detection.sheets.outlines import (
    Outline,
    main_grids,
    middle_of,
    upright_axes,
)
from sopaletras.detection.sheets.seams import Seam
from sopaletras.values import Page

NARROWEST = 0.3  # of the box's side: a margin that is narrower holds no puzzle
LEAST_CELLS = 0.3  # of the boxed grid's: a smaller neighbour may be its list

Search = Callable[[Region], list[Candidate]]


def own_part(page: Page, region: Region, boxed: Candidate, search: Search) -> Outline:
    """It ends halfway to each grid beside it, which keeps its own list and title."""
    outline, (across, down) = Outline.whole(page.grey.shape), upright_axes(boxed)
    own = boxed.hull[:, 0] @ across
    for other in _neighbours(page, region, search):
        theirs = other.hull[:, 0] @ across
        gap = sorted([min(own.max(), theirs.max()), max(own.min(), theirs.min())])
        is_beside = theirs.min() > own.max() or theirs.max() < own.min()
        if is_beside and other.cells.sum() > LEAST_CELLS * boxed.cells.sum():
            middle = middle_of(boxed)
            outline = outline.cut(
                Seam(middle + (np.mean(gap) - middle @ across) * across, down), middle
            )
    return outline


def _neighbours(page: Page, region: Region, search: Search) -> Iterator[Candidate]:
    (left, top, right, bottom), (height, width) = region, page.grey.shape
    least = NARROWEST * min(right - left, bottom - top)
    margins = [
        (0, top, left, bottom),
        (right, top, width, bottom),
        (left, 0, right, top),
        (left, bottom, right, height),
    ]
    for margin in margins:
        if min(margin[2] - margin[0], margin[3] - margin[1]) >= least:
            grids = main_grids(search(margin))
            yield from (grid for grid in grids if not grid.is_like_a_list)
