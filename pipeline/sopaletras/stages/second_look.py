"""Before any verdict, read again the print and the cells that the solver disputes.

What comes back is only a better reading. The solver then makes its usual choice.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from sopaletras.detection.grid.judge.scoring import Candidate
from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.ocr.cells import read_closely
from sopaletras.report.doubts import OF_CELLS
from sopaletras.stages.disputes import Dispute, dispute_of, disputed_cells
from sopaletras.stages.lines import LineReader
from sopaletras.stages.other_lines import better_lines
from sopaletras.values import LetterGrid, Page
from sopaletras.values.options import ReadOptions

# Of a close look at a cell, that the wanted letter must win. With less, it is misprinted.
BORNE_OUT = 0.15


def looked_again(
    sheet: SeenSheet,
    page: Page,
    options: ReadOptions,
    reader: LineReader | None,
    finish: Callable[[SeenSheet], SeenSheet] = lambda sheet: sheet,
) -> SeenSheet:
    """`reader` read its lines. `finish` adds what the solver should know of a reading."""
    first = finish(sheet)
    if options.ocr == "tesseract":  # it is too slow
        return first
    # A blurred grid may spell anything, so it can dispute nothing.
    notices = (notice.key for grid in sheet.grids for notice in grid.notices)
    is_clear = set(notices).isdisjoint(OF_CELLS)
    asks = reader and is_clear and options.asks_solver
    dispute = dispute_of(first, page) if asks else Dispute()
    lines = better_lines(sheet, reader, dispute) if reader else sheet.lines
    grids = sheet.grids
    # A caller's own OCR has the last word on the cells, and so has a PDF's own text.
    has_own_text = page.layer and not page.layer.scanned
    if is_clear and not callable(options.ocr) and not has_own_text:
        sought = [*options.sought, *(entry.text for entry in dispute.lacking)]
        grids = [_checked(own, sought, sheet.candidates, page) for own in grids]
    is_same = lines is sheet.lines and [*map(id, grids)] == [*map(id, sheet.grids)]
    return first if is_same else finish(replace(sheet, grids=grids, lines=lines))


def _checked(
    grid: LetterGrid, sought: Sequence[str], found: Sequence[Candidate], page: Page
) -> LetterGrid:
    """A cell keeps its first reading unless a close look bears the word out."""
    for (row, column), letter in disputed_cells(grid, sought).items():
        assert grid.centres is not None and grid.probabilities is not None
        cell = (row - 1, column - 1)
        first = dict(zip(grid.alphabet, grid.probabilities[cell], strict=True))
        shares = _close_look(grid.centres[cell], found, page)
        if shares.get(letter, 0) > max(BORNE_OUT, first.get(letter, 1)):
            grid = _with_shares(grid, cell, np.array([shares[own] for own in first]))
    return grid


def _close_look(
    centre: np.ndarray, found: Sequence[Candidate], page: Page
) -> dict[str, float]:
    for candidate in found:
        places = page.to_units(candidate.reading.lattice.centres).round(1)
        if (where := (places == centre).all(2)).any():
            return read_closely(candidate.reading, candidate.cells, where)
    return {}


def _with_shares(
    grid: LetterGrid, cell: tuple[int, int], shares: np.ndarray
) -> LetterGrid:
    assert grid.probabilities is not None
    probabilities, texts = grid.probabilities.copy(), grid.cells()
    if shares.argmax() != probabilities[cell].argmax():
        texts[cell] = grid.alphabet[shares.argmax()]
    probabilities[cell] = shares
    return replace(grid, probabilities=probabilities).with_cells(texts)
