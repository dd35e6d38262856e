"""The whole first stage: a picture's grids, and the sheets that they lie on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.detection.grid.candidates import Region, find_candidates, is_sound
from sopaletras.detection.grid.channels import Channels
from sopaletras.detection.grid.judge.grids import is_faint
from sopaletras.detection.grid.judge.scoring import (
    Candidate,
    best_apart,
    in_reading_order,
)
from sopaletras.detection.lines.flattening import FlatPage, flatten_by_lattice
from sopaletras.detection.sheets.boxed import own_part
from sopaletras.detection.sheets.outlines import (
    Outline,
    crosses,
    find_outlines,
    halved,
    main_grids,
    middle_of,
    upright_axes,
)
from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.detection.sheets.sketch import Sketch
from sopaletras.inputs.limits import TooManyCellsError
from sopaletras.values import Page, SopaError
from sopaletras.values.options import ReadOptions
from sopaletras.values.pixels import Probe

# Of the region's longer side: a box drawn by hand may graze the letters.
REGION_MARGIN = 0.01
SMALL_LETTER = 0.0055  # of the whole picture's longer side


class Scene:
    """A picture with its grids found. They say which way is up; no seam cuts one."""

    def __init__(self, page: Page, options: ReadOptions, probe: Probe) -> None:
        self.page = page
        self.sketch = Sketch(page.grey)
        self._channels = Channels(page)
        self._probe = probe
        self._sheet_count = options.sheets
        self._region = _region(page, options)
        self._found = find_candidates(self._channels, probe, self._region)
        self.grids = main_grids(self._found)

    @property
    def upright(self) -> np.ndarray:
        """2 x 2: the unit vectors along a line of print, and down the page."""
        return upright_axes(self.grids[0]) if self.grids else np.eye(2)

    def sheets(self) -> list[SeenSheet]:
        """Each with its outline and the candidates for its grids."""
        outlines = self._outlines()
        if len(outlines) > 1:
            return list(map(self.sheet_in, outlines))
        if self._region and len(self.grids) == 1:
            own = own_part(self.page, self._region, self.grids[0], self._search)
            if not np.array_equal(
                own.corners, Outline.whole(self.sketch.shape).corners
            ):
                return [self.sheet_in(own)]
        return [SeenSheet(outlines[0], self._found, is_alone=True)]

    def sheet_in(self, outline: Outline) -> SeenSheet:
        """One sheet of several.

        The search of a picture stops at its first sound grid, and may miss this one's.
        """
        if outline.is_strip:
            return SeenSheet(outline)
        own = _within(outline, self._found)
        if self._region or self.shows_well(outline):
            return SeenSheet(outline, own)
        left, top = np.maximum(outline.corners.min(0), 0).astype(int).tolist()
        right, bottom = outline.corners.max(0).astype(int).tolist()
        more = _within(outline, self._search((left, top, right, bottom)))
        best = best_apart([*own, *more])
        puzzles = [each for each in best if each.odds > 0]
        return SeenSheet(outline, in_reading_order(puzzles or best[:1]))

    def shows_well(self, outline: Outline) -> bool:
        """Whether the grids of this sheet need no closer search."""
        grids = main_grids(_within(outline, self._found))
        heights = (grid.reading.lattice.letter_size[1] for grid in grids)
        sizes = (height / self.sketch.size.max() for height in heights)
        return bool(grids) and all(map(is_sound, grids)) and min(sizes) > SMALL_LETTER

    def flattened(self, sheet: SeenSheet, grid: Candidate) -> FlatPage:
        """The sheet, deskewed by this grid, in the grey that shows the grid's ink."""
        grey = self._channels.get("hue" if is_faint(grid, self.page) else "grey")
        lattice, pixel = grid.reading.lattice, self.page.pixel_shape
        return flatten_by_lattice(grey, lattice, grid.cells, pixel, sheet.bounds)

    def _outlines(self) -> list[Outline]:
        if self._sheet_count == 1:
            return [Outline.whole(self.sketch.shape)]
        outlines = find_outlines(self.sketch, self.grids)
        if self._sheet_count is None:
            return outlines
        if len(outlines) == 2:
            return [replace(each, is_strip=False) for each in outlines]
        return halved(self.sketch)

    def _search(self, region: Region) -> list[Candidate]:
        try:
            return find_candidates(self._channels, self._probe, region)
        except TooManyCellsError:
            return []


def _within(outline: Outline, found: Sequence[Candidate]) -> list[Candidate]:
    """Those of one sheet. A lattice that grew across a fold is neither page's."""
    inside = [each for each in found if outline.holds(middle_of(each))]
    return [
        each for each in inside if not (outline.fold and crosses(outline.fold, each))
    ]


def _region(page: Page, options: ReadOptions) -> Region | None:
    if options.region is None:
        return None
    x, y, width, height = np.array(options.region) / page.scale
    margin = REGION_MARGIN * max(width, height)
    corners = [x - margin, y - margin, x + width + margin, y + height + margin]
    left, top, right, bottom = (
        np.clip(corners, 0, page.grey.shape[::-1] * 2).astype(int).tolist()
    )
    if right - left < 2 or bottom - top < 2:
        raise SopaError(
            "region_outside", width=round(page.width), height=round(page.height)
        )
    return left, top, right, bottom
