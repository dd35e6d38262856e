"""One sheet of a picture: the letters of its grids, and then the lines round them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sopaletras.grid.candidates import TooManyCellsError, find_candidates, is_sound
from sopaletras.grid.channels import Channels
from sopaletras.grid.judge.grids import (
    as_grid,
    illegible,
    is_faint,
    letter_contrast,
    with_fringe,
)
from sopaletras.grid.judge.scoring import Candidate, best_apart, in_reading_order
from sopaletras.inputs.limits import MAX_PICTURED_SIDE
from sopaletras.ocr.engines import Reader
from sopaletras.ocr.lines import legibility
from sopaletras.sheets.copies import pages_of_copy
from sopaletras.sheets.outlines import Outline, crosses, main_grids, middle_of
from sopaletras.sheets.seen import SeenSheet
from sopaletras.stages.second_look import read_lines_twice
from sopaletras.text.flattening import FlatPage, flatten_by_lattice, flatten_by_text
from sopaletras.text.strips import cell_corners, find_lines
from sopaletras.text.styles import along_ink, as_line
from sopaletras.typeset import corrections
from sopaletras.values import Grid, Notice, Page, TextLine
from sopaletras.values.options import ReadOptions

TOO_MANY_CELLS = Notice("too_many_cells", {"limit": MAX_PICTURED_SIDE})
SMALL_LETTER = 0.0055  # of the whole picture's longer side
# Sure characters in a line, on average, from which a page is taken to be the right way
# up.
UPRIGHT_LEGIBILITY = 4.0


@dataclass(frozen=True)
class SheetReader:
    page: Page
    options: ReadOptions
    in_book: bool  # so a sheet with no grid may hold a neighbour's list
    reader: Reader

    @property
    def script(self) -> str | None:
        """None where it is to be told from the letters."""
        return None if self.options.alphabet == "latin" else self.options.alphabet

    def read_whole(self, outline: Outline, found: Sequence[Candidate]) -> SeenSheet:
        """A picture of one sheet, with the grids that were `found` in it."""
        sheet, candidates = self._with_grids(outline, found)
        if self.options.lists and sheet.grids:
            return read_round_grids(self.page, sheet, candidates, self.reader)
        if self.options.lists and self.in_book:
            return self._with_lines_alone(sheet, flatten_by_text(self.page.grey))
        return sheet

    def read_part(self, outline: Outline, found: Sequence[Candidate]) -> SeenSheet:
        """One of several sheets. `found` are the grids of the whole picture."""
        own = [] if outline.is_strip else self._candidates_in(outline, found)
        sheet, candidates = self._with_grids(outline, own)
        if not self.options.lists:
            return sheet
        if sheet.grids:
            return read_round_grids(
                self.page, sheet, candidates, self.reader, outline.corners
            )
        if grids := main_grids(found):  # the facing page says which way is up
            flats = [_flatten(self.page, grids[0], outline.corners)]
        else:
            flats = flatten_by_text(self.page.grey, outline.corners)
        return self._with_lines_alone(sheet, flats)

    def pages_of(self, sheet: SeenSheet, found: Sequence[Candidate]) -> list[SeenSheet]:
        """The pages that it may be a copy of.

        One whose grid was missed, or read badly, is read again alone.
        """
        pages = pages_of_copy(sheet, is_pile=self.options.pile)
        if len(pages) == 1 or not main_grids(found):
            return list(pages)
        return [
            page
            if _are_sound(_within(page.outline, found))
            else self.read_part(page.outline, found)
            for page in pages
        ]

    def _candidates_in(
        self, outline: Outline, found: Sequence[Candidate]
    ) -> list[Candidate]:
        """The search of a whole picture stops at its first sound grid, and may have
        missed this one's.
        """
        own = _within(outline, found)
        if _are_sound(own) or self.options.region:
            return own
        left, top = np.maximum(outline.corners.min(0), 0).astype(int).tolist()
        right, bottom = outline.corners.max(0).astype(int).tolist()
        try:
            more = _within(
                outline,
                find_candidates(self.page, (left, top, right, bottom), self.script),
            )
        except TooManyCellsError:
            return own
        best = best_apart([*own, *more])
        return in_reading_order([each for each in best if each.odds > 0] or best[:1])

    def _with_grids(
        self, outline: Outline, found: Sequence[Candidate]
    ) -> tuple[SeenSheet, list[Candidate]]:
        """The sheet with its legible grids, and the candidates that they were read
        from.
        """
        sheet, legible = SeenSheet(outline), []
        for candidate in found:
            refusal = self._refusal(candidate)
            if not refusal:
                legible.append(candidate)
            elif candidate.score > 0 and not sheet.notice:
                sheet = replace(
                    sheet, notice=refusal, contrast=letter_contrast(candidate)
                )
        grids = [read_grid(self.page, candidate, self.reader) for candidate in legible]
        return replace(sheet, grids=grids), legible

    def _refusal(self, candidate: Candidate) -> Notice | None:
        if (
            max(candidate.cells.any(0).sum(), candidate.cells.any(1).sum())
            > MAX_PICTURED_SIDE
        ):
            return TOO_MANY_CELLS
        script = candidate.reading.letters.script
        is_other = self.options.ocr == "tesseract" and script != self.options.alphabet
        return illegible(candidate) or (
            Notice("other_alphabet", {"alphabet": script}) if is_other else None
        )

    def _with_lines_alone(
        self, sheet: SeenSheet, flats: Sequence[FlatPage]
    ) -> SeenSheet:
        """`flats` are the ways up that it may be.

        The next is read only if the last reads badly.
        """
        ways = []
        for flat in flats:
            lines = read_print(self.page, flat, [], self.reader, None)
            ways.append(replace(sheet, lines=lines, flat=flat))
            if _legibility(ways[-1]) > UPRIGHT_LEGIBILITY * len(lines):
                break
        return max(ways, key=_legibility, default=sheet)


def _within(outline: Outline, found: Sequence[Candidate]) -> list[Candidate]:
    """Those of one sheet. A lattice that grew across a fold is neither page's."""
    inside = [each for each in found if outline.holds(middle_of(each))]
    return [
        each for each in inside if not (outline.fold and crosses(outline.fold, each))
    ]


def _are_sound(candidates: Sequence[Candidate]) -> bool:
    """Whether they need no search of their own sheet, in which their letters would be
    larger.
    """
    grids = main_grids(candidates)
    sizes = (
        grid.reading.lattice.letter_size[1] / max(grid.reading.grey.shape)
        for grid in grids
    )
    return bool(grids) and all(map(is_sound, grids)) and min(sizes) > SMALL_LETTER


def _legibility(sheet: SeenSheet) -> float:
    return sum(legibility(line.transcript) for line in sheet.lines)


def _flatten(page: Page, grid: Candidate, outline: np.ndarray | None) -> FlatPage:
    """Where the grid is faint in the page's grey, the list may be in the same ink."""
    grey = Channels(page).get("hue" if is_faint(grid, page) else "grey")
    return flatten_by_lattice(
        grey, grid.reading.lattice, grid.cells, page.pixel_shape, outline
    )


def read_grid(page: Page, candidate: Candidate, reader: Reader) -> Grid:
    lattice, cells = candidate.reading.lattice, with_fringe(candidate)
    letters = reader.read_cells(candidate.reading, cells)
    if page.layer:
        letters = corrections.correct_cells(
            letters,
            page.to_units(lattice.centres[cells]),
            lattice.letter_size[1] * page.scale,
            page.layer,
        )
    return as_grid(page, candidate, cells, letters)


def read_round_grids(
    page: Page,
    sheet: SeenSheet,
    candidates: Sequence[Candidate],
    reader: Reader,
    outline: np.ndarray | None = None,
) -> SeenSheet:
    """The sheet once it is flattened, with its grids' places there, and the lines
    outside them.
    """
    largest = max(candidates, key=lambda each: each.merit)
    flat = _flatten(page, largest, outline)
    corners = [cell_corners(each.reading.lattice, each.cells) for each in candidates]
    placed = [
        replace(grid, flat=flat.bounds_of(own))
        for grid, own in zip(sheet.grids, corners, strict=True)
    ]
    # A typewritten list may pass for a small grid, so it is read both ways, and its
    # words settle which it is.
    sure = [
        own
        for own, each in zip(corners, candidates, strict=True)
        if each is largest or not each.is_like_a_list
    ]
    lines = read_print(page, flat, sure, reader, largest.reading.letters.script)
    return replace(sheet, grids=placed, lines=lines, flat=flat)


def read_print(
    page: Page,
    flat: FlatPage,
    grids: Sequence[np.ndarray],
    reader: Reader,
    script: str | None,
) -> list[TextLine]:
    """The lines outside the cells of `grids`."""
    read = read_lines_twice(flat, find_lines(flat, grids), reader, script)
    strips = [strip for strip, _ in read]
    transcripts = [along_ink(strip, transcript) for strip, transcript in read]
    if page.layer:
        transcripts = corrections.correct_lines(
            transcripts, [page.to_units(strip.box) for strip in strips], page.layer
        )
    return [
        as_line(page, strip, transcript)
        for strip, transcript in zip(strips, transcripts, strict=True)
    ]
