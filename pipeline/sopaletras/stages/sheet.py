"""One sheet of a picture: the letters of its grids, and then the lines round them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sopaletras.detection.grid.judge.grids import (
    as_grid,
    illegible,
    letter_contrast,
    with_fringe,
)
from sopaletras.detection.grid.judge.scoring import (
    Candidate,
)
from sopaletras.detection.lines.flattening import (
    FlatPage,
    flatten_by_text,
)
from sopaletras.detection.lines.strips import cell_corners
from sopaletras.detection.scene import Scene
from sopaletras.detection.sheets.binding import with_binding
from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.inputs.limits import MAX_PICTURED_SIDE, TooManyCellsError
from sopaletras.ocr.engines import Reader, open_reader
from sopaletras.ocr.lines import legibility
from sopaletras.ocr.own import cell_crops, overruled
from sopaletras.ocr.typeset import corrections
from sopaletras.stages.copies import pages_of_copy
from sopaletras.stages.lines import LineReader
from sopaletras.stages.second_look import looked_again
from sopaletras.values import LetterGrid, Notice, Page, TextLine
from sopaletras.values.options import Ocr, ReadOptions

# Sure characters in a mean line, from which a page is the right way up.
UPRIGHT_LEGIBILITY = 4.0


class SheetReader:
    def __init__(self, scene: Scene, options: ReadOptions) -> None:
        self._scene, self._page, self._options = scene, scene.page, options
        self._reader = open_reader(options.ocr, options.alphabet)
        self._line_readers: dict[FlatPage, LineReader] = {}

    def with_grids(self, sheet: SeenSheet) -> SeenSheet:
        """The sheet with its legible grids, and with why another is not among them."""
        grids = []
        for candidate in sheet.candidates:
            cause = refusal(candidate, self._options)
            if not cause:
                grids.append(
                    read_grid(self._page, candidate, self._reader, self._options.ocr)
                )
            elif candidate.score > 0 and not sheet.notice:
                sheet = replace(
                    sheet, notice=cause, contrast=letter_contrast(candidate)
                )
        if not sheet.is_alone:
            return replace(sheet, grids=grids)
        # Only a pile asks for the contrast of a sheet that has a grid.
        if not sheet.notice and (self._options.pile or not grids):
            sheet = replace(sheet, contrast=self._scene.sketch.contrast)
        return replace(sheet, grids=grids, is_inked=self._scene.sketch.is_inked)

    def with_lines(self, sheet: SeenSheet) -> SeenSheet:
        """The sheet once it is flattened, with the lines outside its grids."""
        may_lend = self._options.in_book or not sheet.is_alone
        if not (self._options.lists and (sheet.grids or may_lend)):
            return sheet
        if sheet.grids:
            return self._with_lines_round_grids(sheet)
        if self._scene.grids and not sheet.is_alone:
            # The facing page says which way is up.
            flats = [self._scene.flattened(sheet, self._scene.grids[0])]
        else:
            flats = flatten_by_text(self._page.grey, sheet.bounds)
        return self._with_lines_alone(sheet, flats)

    def as_pages(self, sheets: Sequence[SeenSheet]) -> list[SeenSheet]:
        """The pages that these are copies of, less a blank one or a strip of desk."""
        if self._options.sheets:
            return list(sheets)
        pages = [page for sheet in sheets for page in self._pages_of(sheet)]
        shown = [page for page in pages if page.grids or page.notice or page.has_print]
        return shown if any(not page.outline.is_strip for page in shown) else pages

    def settled(self, sheet: SeenSheet) -> SeenSheet:
        """With what a fold may hide, and after a second look at what is in dispute."""
        lines = self._line_readers[sheet.flat] if sheet.flat else None
        bound = partial(with_binding, page=self._page, sketch=self._scene.sketch)
        return looked_again(sheet, self._page, self._options, lines, bound)

    def _lines_on(
        self, flat: FlatPage, grids: Sequence[np.ndarray], script: str | None
    ) -> list[TextLine]:
        reader = LineReader(self._page, flat, grids, self._reader, script)
        self._line_readers[flat] = reader
        return reader.read()

    def _pages_of(self, sheet: SeenSheet) -> Iterator[SeenSheet]:
        """One whose grid was missed, or read badly, is read again alone."""
        scene = self._scene
        pages = pages_of_copy(sheet, is_pile=self._options.pile)
        for page in pages:
            if len(pages) == 1 or not scene.grids or scene.shows_well(page.outline):
                yield page
            else:
                yield self.with_lines(self.with_grids(scene.sheet_in(page.outline)))

    def _with_lines_round_grids(self, sheet: SeenSheet) -> SeenSheet:
        legible = [own for own in sheet.candidates if not refusal(own, self._options)]
        largest = max(legible, key=lambda each: each.merit)
        flat = self._scene.flattened(sheet, largest)
        grids, sure = [], []
        for grid, candidate in zip(sheet.grids, legible, strict=True):
            corners = cell_corners(candidate.reading.lattice, candidate.cells)
            grids.append(replace(grid, flat=flat.bounds_of(corners)))
            # A typewritten list may pass for a small grid, so it is read both ways.
            if candidate is largest or not candidate.is_like_a_list:
                sure.append(corners)
        script = largest.reading.letters.script
        lines = self._lines_on(flat, sure, script)
        return replace(sheet, grids=grids, lines=lines, flat=flat)

    def _with_lines_alone(
        self, sheet: SeenSheet, flats: Sequence[FlatPage]
    ) -> SeenSheet:
        """`flats` are the ways up that it may be, tried until one reads well."""
        ways = []
        for flat in flats:
            lines = self._lines_on(flat, [], None)
            ways.append(replace(sheet, lines=lines, flat=flat))
            if _legibility(ways[-1]) > UPRIGHT_LEGIBILITY * len(lines):
                break
        return max(ways, key=_legibility, default=sheet)


def refusal(candidate: Candidate, options: ReadOptions) -> Notice | None:
    """Why this grid cannot be read. A caller's own OCR may read what ours cannot."""
    cells, script = candidate.cells, candidate.reading.letters.script
    if max(cells.any(0).sum(), cells.any(1).sum()) > MAX_PICTURED_SIDE:
        return TooManyCellsError().notice
    cause = None if callable(options.ocr) else illegible(candidate)
    if not cause and options.ocr == "tesseract" and script != options.alphabet:
        return Notice("other_alphabet", {"alphabet": script})
    return cause


def _legibility(sheet: SeenSheet) -> float:
    return sum(legibility(line.transcript) for line in sheet.lines)


def read_grid(
    page: Page, candidate: Candidate, reader: Reader, ocr: str | Ocr
) -> LetterGrid:
    lattice, cells = candidate.reading.lattice, with_fringe(candidate)
    letters = reader.read_cells(candidate.reading, cells)
    if page.layer:
        centres = page.to_units(lattice.centres[cells])
        height = lattice.letter_size[1] * page.scale
        letters = corrections.correct_cells(letters, centres, height, page.layer)
    if callable(ocr):
        crops = cell_crops(candidate.reading, candidate.cells)
        letters = overruled(letters, candidate.cells[cells], crops, ocr)
    return as_grid(page, candidate, cells, letters)
