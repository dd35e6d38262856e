"""Text puzzles that `sopa read` writes and a user corrects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sopaletras.batch.documents import READINGS_FOLDER, Document
from sopaletras.batch.read_folders import Origins
from sopaletras.inputs.source import Source, as_file, from_path
from sopaletras.stages.files import read_text
from sopaletras.stages.solving import given_list, solve_grid
from sopaletras.values import NO_CELL, LetterGrid, Reading, SopaError
from sopaletras.values.notices import naming
from sopaletras.values.options import SolveOptions

# Of the cells, for one corrected file to be matched with one grid among several.
MIN_AGREEMENT = 0.5


class Fit(NamedTuple):
    """How a written grid lies on one that was read."""

    agreement: float  # the share of equal cells
    box: tuple[slice, slice]


NO_FIT = Fit(-1, np.s_[:, :])


def text_name(document: Document, page: int, puzzle: int) -> Path:
    """`puzzle` counts from 0."""
    page_part = f".p{page:03}" if document.page_count > 1 else ""
    return document.name.with_name(
        f"{document.name.name}{page_part}.read{f'-{puzzle + 1}' if puzzle else ''}.txt"
    )


class Corrections:
    """One text puzzle, a folder of them, or a matrix."""

    def __init__(
        self, given: Path | Source, documents: Sequence[Document], lang: str
    ) -> None:
        self._given, self._lang = given, lang
        self._is_used = False
        self._folder = self.readings_folder = None
        if isinstance(given, Path) and given.is_dir():
            self._folder, self._origins = given, Origins(given)
            self._origins.check(documents)
            if (given / READINGS_FOLDER).is_dir():
                self.readings_folder = given / READINGS_FOLDER

    def apply(self, reading: Reading, document: Document) -> Reading:
        """A file that does not fit fails its page. Such a matrix is a wrong call."""
        grids = [grid for part in reading.parts for grid in part.grids]
        written: list[tuple[str, ...] | None] = [None] * len(grids)
        may_be_elsewhere = document.page_count > 1 and not self._folder
        try:
            for source in self._texts(document, reading.number, len(grids)):
                with naming(source.name, self._lang):
                    fixed = read_text(source)
                own, words = fixed.grids[0], fixed.written[0]
                fits = [
                    _best_fit(own, grid) if taken is None else NO_FIT
                    for grid, taken in zip(grids, written, strict=True)
                ]
                at = max(range(len(fits)), key=lambda at: fits[at].agreement)
                if may_be_elsewhere and fits[at].agreement < MIN_AGREEMENT:
                    continue
                _check_fit(source, own, grids, at, fits[at])
                grids[at] = _corrected(grids[at], own, fits[at], words or ())
                written[at], self._is_used = words, True
        except SopaError as error:
            if isinstance(self._given, Source):
                raise
            return replace(
                reading,
                grids=(),
                written=(),
                sheets=(),
                notice=error.notice,
                failed=True,
            )
        is_last = may_be_elsewhere and reading.number == document.pages[-1]
        if is_last and isinstance(self._given, Source) and not self._is_used:
            raise SopaError("matrix_fits_no_page")
        pairs = zip(grids, written, strict=True)
        sheets = (
            _with_grids(own, list(islice(pairs, len(own.grids))))
            for own in reading.parts
        )
        return reading.with_parts(list(sheets))

    def _texts(self, document: Document, page: int, grids: int) -> Iterator[Source]:
        """Of a folder, only those of this page that someone has edited."""
        if not self._folder:
            yield from [as_file(self._given)] if grids else []
            return
        for name in (text_name(document, page, at) for at in range(grids)):
            if (self._folder / name).exists() and not self._origins.is_unedited(name):
                yield from_path(self._folder / name)


def _check_fit(
    source: Source, own: LetterGrid, grids: Sequence[LetterGrid], at: int, fit: Fit
) -> None:
    name = source.name
    if fit is NO_FIT or (source.letters and _is_cropped(own, grids[at], fit)):
        rows, columns = own.shape
        shapes = ", ".join("{} x {}".format(*grid.shape) for grid in grids)
        raise SopaError(
            "wrong_grid", path=name, rows=rows, columns=columns, shapes=shapes
        )
    was_read_well = grids[at].probabilities is not None and not grids[at].notices
    if fit.agreement < MIN_AGREEMENT and was_read_well:
        raise SopaError("stale_grid", path=name)


def _is_cropped(own: LetterGrid, read: LetterGrid, fit: Fit) -> bool:
    """Whether a full grid leaves out sure cells. One with no filler may."""
    left_out = read.cells() != NO_CELL if read.belonging is None else read.belonging > 0
    left_out[fit.box] = False
    return bool(left_out.any()) and NO_CELL not in "".join(own.rows)


def _corrected(
    read: LetterGrid, own: LetterGrid, fit: Fit, words: Sequence[str]
) -> LetterGrid:
    """The user's letters, which are sure, in the places of those that were read."""
    if _is_as_written(own, read, words):
        return replace(read, title=own.title)
    centres = None if read.centres is None else read.centres[fit.box]
    pen = None if read.pen is None else read.pen[fit.box]
    cuts = tuple(notice for notice in read.notices if notice.code == "grid_cut_off")
    return replace(own, centres=centres, flat=read.flat, pen=pen, notices=cuts)


def _is_as_written(own: LetterGrid, read: LetterGrid, words: Sequence[str]) -> bool:
    """Whether these are just the letters that `sopa read` writes for that grid."""
    options = SolveOptions()
    puzzle, _ = solve_grid(read, given_list(read, words, options), options)
    return (puzzle.grid, puzzle.tokens) == (own.rows, own.tokens)


def _with_grids(
    sheet: Reading, corrected: Sequence[tuple[LetterGrid, tuple[str, ...] | None]]
) -> Reading:
    kept = sheet.written or [None] * len(corrected)
    versions = zip(corrected, kept, strict=True)
    written = (old if new is None else new for (_, new), old in versions)
    return replace(
        sheet, grids=tuple(grid for grid, _ in corrected), written=tuple(written)
    )


def _best_fit(own: LetterGrid, read: LetterGrid) -> Fit:
    """A reading may hold doubtful cells round the grid that was written."""
    ours, theirs = (np.array([list(row) for row in grid.rows]) for grid in (own, read))
    rows, columns = ours.shape
    spare = np.subtract(theirs.shape, ours.shape)
    if spare.min() < 0 or 2 * ours.size < theirs.size:
        return NO_FIT
    corners = np.ndindex(*spare + 1)
    boxes = [np.s_[top : top + rows, left : left + columns] for top, left in corners]
    fits = (Fit(float(np.mean(ours == theirs[box])), box) for box in boxes)
    best = max(fits, key=lambda fit: fit.agreement)
    return best if best.agreement >= MIN_AGREEMENT or not spare.any() else NO_FIT
