"""The library's grid: what detection found, held for a program to read and draw on."""

from __future__ import annotations

import base64
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from sopaletras.values import NO_CELL, Page, PageResult, SopaError
from sopaletras.values.arrays import Matrix, small_png
from sopaletras.values.options import ReadOptions

if TYPE_CHECKING:
    from sopaletras.detection.grid.judge.scoring import Candidate


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """A word search's grid on its page."""

    warnings: tuple[str, ...]  # the codes of what is doubtful about it
    _page: Page
    _candidate: Candidate
    _is_cell: np.ndarray  # over the candidate's whole lattice
    _digest: str | None  # of its source

    @property
    def page(self) -> int:
        """From 1."""
        return self._page.number

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and its columns."""
        rows, columns = self._is_cell[self._box].shape
        return rows, columns

    @property
    def centres(self) -> np.ndarray:
        """M x N x 2: (x, y) in the source's unit, and NaN where there is no cell."""
        return np.where(self._is_cell[..., None], self._places, np.nan)[self._box]

    @cached_property
    def image(self) -> np.ndarray:
        """The grid in grey, upright and deskewed, with every cell of one size."""
        from sopaletras.values.pictures import squared_up, with_margin

        reading = self._candidate.reading
        centres = with_margin(reading.lattice.centres[self._box], 1)
        cell = np.ceil(reading.lattice.pitch).astype(int).tolist()
        return squared_up(reading.grey, centres, cell)

    @cached_property
    def cells(self) -> np.ndarray:
        """M x N x height x width: each cell's upright crop, dark on white."""
        from sopaletras.ocr.own import cell_crops

        crops = cell_crops(self._candidate.reading, self._is_cell)
        cells = np.full((*self.shape, *crops.shape[1:]), 255, np.uint8)
        cells[self._is_cell[self._box]] = crops
        return cells

    @property
    def _box(self) -> tuple[slice, slice]:
        rows, columns = np.nonzero(self._is_cell)
        return np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]

    @property
    def _places(self) -> np.ndarray:
        """The whole lattice's centres, as a result gives them."""
        return self._page.to_units(self._candidate.reading.lattice.centres).round(1)

    def __repr__(self) -> str:
        return f"Grid(page={self.page}, shape={self.shape}, warnings={self.warnings})"

    def _repr_html_(self) -> str:
        picture = base64.b64encode(small_png(self.image)).decode()
        return f'<p>{escape(repr(self))}</p><img src="data:image/png;base64,{picture}">'


def cells_at(places: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Which of a lattice's places are among these centres."""
    return np.isin(places @ (1, 1j), centres @ (1, 1j))


def read_matrix(grid: Grid, options: ReadOptions) -> Matrix:
    from sopaletras.ocr.engines import open_reader
    from sopaletras.stages.sheet import read_grid, refusal

    candidate = grid._candidate
    if options.alphabet != ReadOptions.alphabet:
        letters = replace(candidate.reading.letters, script=options.alphabet)
        candidate = replace(
            candidate, reading=replace(candidate.reading, letters=letters)
        )
    if cause := refusal(candidate, options):
        raise SopaError(cause.key, **cause.values)
    reader = open_reader(options.ocr, options.alphabet)
    read = read_grid(grid._page, candidate, reader, options.ocr)
    assert read.centres is not None
    texts = np.full(grid._is_cell.shape, NO_CELL, object)
    texts[cells_at(grid._places, read.centres)] = read.cells().ravel()
    return Matrix.of(np.where(grid._is_cell, texts, NO_CELL)[grid._box])


def placed_on(grid: Grid, results: list[PageResult]) -> PageResult:
    """The result of the grid's matrix, with its places on the grid's page."""
    puzzles = [puzzle for result in results for puzzle in result.puzzles]
    if [puzzle.matrix.shape for puzzle in puzzles] != [grid.shape]:
        raise SopaError("other_shape", rows=grid.shape[0], columns=grid.shape[1])
    page, places = grid._page, grid._places[grid._box].tolist()
    centres = tuple(tuple(map(tuple, row)) for row in places)
    return replace(
        results[0],
        page=page.number,
        width=page.width,
        height=page.height,
        unit=page.unit,
        puzzles=(replace(puzzles[0], centres=centres),),
        digest=grid._digest,
    )
