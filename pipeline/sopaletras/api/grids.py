"""The first two stages, called alone: find the grids, and read one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from sopaletras.api.checking import checked
from sopaletras.api.outputs import Shown
from sopaletras.api.sources import Input, as_source
from sopaletras.batch.book.backs import without_backs
from sopaletras.batch.book.pages import solve_pages
from sopaletras.batch.documents import Document, list_documents
from sopaletras.batch.keywords import DetectKeywords, OcrKeywords
from sopaletras.batch.options import RunOptions, run_options
from sopaletras.inputs.files import check_undamaged, open_page
from sopaletras.stages.grids import Grid, cells_at, read_matrix
from sopaletras.values import PageResult, Reading, SopaError
from sopaletras.values.arrays import Matrix
from sopaletras.values.notices import naming
from sopaletras.values.options import ReadOptions, picked

GRID_WARNINGS = ("grid_cut_off", "hard_to_read", "small_print")


@checked
def detect(source: Input, **options: Unpack[DetectKeywords]) -> Shown[Grid]:
    """Find the grids of a picture or a PDF: those that `solve` does, in its order.

    A file that cannot be opened raises SopaError.
    """
    settings = run_options(options)
    own = as_source(source, settings.password)
    with naming(own.name, settings.solve.lang):
        if own.kind() == "text":
            raise SopaError("needs_picture")
        (document,), _ = list_documents([own], settings.pages, one_folder=False)
        if document.problem:
            raise SopaError(document.problem.key, **document.problem.values)
        return Shown(_grids_of(document, settings))


@checked
def read(grid: Grid, **options: Unpack[OcrKeywords]) -> Matrix:
    """Read a grid cell by cell: an M x N array of its letters, in capitals.

    It has `.` where there is no cell, and `?` where one cannot be read. `ocr` may be a
    function from K x height x width crops to K strings.
    """
    return read_matrix(grid, picked(ReadOptions, options))


def _grids_of(document: Document, options: RunOptions) -> Iterator[Grid]:
    """The printed list is read too: it tells a grid from a logo, and where one ends."""
    from sopaletras.stages.page import read_sheets
    from sopaletras.stages.readings import as_reading

    source, unsettled = document.source, dict[int, list[Grid]]()
    digest = None if source.is_pixels else source.digest
    read = replace(options.read, in_book=document.page_count > 1)

    def reading(number: int) -> Reading:
        page = open_page(source, number)
        sheets = read_sheets(page, read)
        found = dict.fromkeys(own for sheet in sheets for own in sheet.candidates)
        if not found:
            check_undamaged(source, number)
        page = replace(page, colour=None)
        unsettled[number] = [Grid((), page, own, own.cells, digest) for own in found]
        return as_reading(page, sheets, read)

    readings = without_backs(map(reading, document.pages))
    for result in solve_pages(source.name, readings, options.solve):
        yield from _settled(unsettled.pop(result.page), result)


def _settled(grids: Sequence[Grid], result: PageResult) -> Iterator[Grid]:
    """Those that proved to be puzzles or, failing any, those that we cannot read."""
    from sopaletras.detection.grid.judge.grids import illegible

    for sheet in result.by_sheet():
        warnings = tuple(code for code in sheet.warnings if code in GRID_WARNINGS)
        for puzzle in sheet.puzzles:
            centres = np.array(
                [own for row in puzzle.centres or () for own in row if own]
            )
            options = [(cells_at(own._places, centres), own) for own in grids]
            is_cell, grid = max(options, key=lambda option: option[0].sum())
            yield replace(grid, warnings=warnings, _is_cell=is_cell)
    for grid in grids if not (result.puzzles or result.back) else ():
        cause = illegible(grid._candidate)
        if cause and grid._candidate.score > 0:
            yield replace(grid, warnings=(cause.code,))
