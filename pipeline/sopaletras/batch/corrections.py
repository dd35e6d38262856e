"""Text puzzles that `sopa read` writes and a user corrects."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from sopaletras.batch.inputs import Document
from sopaletras.batch.read_folders import Origins
from sopaletras.inputs.source import from_path
from sopaletras.stages.page import read_text
from sopaletras.stages.solving import given_list, solve_grid
from sopaletras.values import Grid, Notice, Reading, SopaError, say
from sopaletras.values.options import SolveOptions

# Of the cells, for one corrected file to be matched with one grid among several.
MIN_AGREEMENT = 0.5


def text_name(document: Document, page: int, puzzle: int) -> Path:
    """`puzzle` counts from 0."""
    page_part = f".p{page:03}" if document.page_count > 1 else ""
    return document.name.with_name(
        f"{document.name.name}{page_part}.read{f'-{puzzle + 1}' if puzzle else ''}.txt"
    )


def correct(
    reading: Reading, document: Document, corrections: Path, origins: Origins, lang: str
) -> Reading:
    """`corrections` is one text puzzle, or a folder of them."""
    grids = [grid for part in reading.parts for grid in part.grids]
    written: list[tuple[str, ...] | None] = [None] * len(grids)
    is_folder = corrections.is_dir()
    paths = (
        [
            corrections / text_name(document, reading.number, at)
            for at in range(len(grids))
        ]
        if is_folder
        else [corrections]
    )
    for path in paths if grids else ():
        if is_folder and (
            not path.exists() or origins.is_unedited(path.relative_to(corrections))
        ):
            continue
        try:
            fixed = read_text(from_path(path))
        except SopaError as error:
            return _failed(
                reading, "in_file", path=str(path), cause=say(error.notice, lang)
            )
        own = fixed.grids[0]
        fits = [
            _best_fit(own, grid) if words is None else (-1.0, np.s_[:, :])
            for grid, words in zip(grids, written, strict=True)
        ]
        target = max(range(len(fits)), key=lambda at: fits[at][0])
        agreement, box = fits[target]
        if not is_folder and document.page_count > 1 and agreement < MIN_AGREEMENT:
            continue  # it is for another page
        if agreement < 0:
            shapes = ", ".join(
                f"{len(grid.rows)} x {len(grid.rows[0])}" for grid in grids
            )
            return _failed(
                reading,
                "wrong_grid",
                path=str(path),
                rows=len(own.rows),
                columns=len(own.rows[0]),
                shapes=shapes,
            )
        read = grids[target]
        if (
            agreement < MIN_AGREEMENT
            and read.probabilities is not None
            and not read.notices
        ):
            return _failed(reading, "stale_grid", path=str(path))
        # The user has checked these letters.
        if not _is_as_written(own, read, fixed.written[0] or ()):
            centres, pen = (
                None if array is None else array[box]
                for array in (read.centres, read.pen)
            )
            cuts = tuple(
                notice for notice in read.notices if notice.code == "grid_cut_off"
            )
            grids[target] = replace(
                own, centres=centres, flat=read.flat, pen=pen, notices=cuts
            )
        written[target] = fixed.written[0]
    corrected = iter(zip(grids, written, strict=True))
    return reading.with_parts(
        [
            _with_grids(part, list(islice(corrected, len(part.grids))))
            for part in reading.parts
        ]
    )


def _is_as_written(own: Grid, read: Grid, words: Sequence[str]) -> bool:
    """Whether these are the letters that `sopa read` gives, once its words have mended
    them.
    """
    options = SolveOptions()
    puzzle, _ = solve_grid(read, given_list(read, words, options), options)
    return (puzzle.grid, puzzle.tokens) == (own.rows, own.tokens)


def _with_grids(
    sheet: Reading, corrected: Sequence[tuple[Grid, tuple[str, ...] | None]]
) -> Reading:
    kept = sheet.written or [None] * len(corrected)
    written = (
        old if new is None else new
        for (_, new), old in zip(corrected, kept, strict=True)
    )
    return replace(
        sheet, grids=tuple(grid for grid, _ in corrected), written=tuple(written)
    )


def _best_fit(own: Grid, read: Grid) -> tuple[float, tuple[slice, slice]]:
    """The share of equal cells, or -1, and where: a reading may hold doubtful cells
    round the grid that was written.
    """
    ours, theirs = (np.array([list(row) for row in grid.rows]) for grid in (own, read))
    (rows, columns), spare = ours.shape, np.subtract(theirs.shape, ours.shape)
    corners = (
        np.ndindex(*spare + 1)
        if spare.min() >= 0 and 2 * ours.size >= theirs.size
        else ()
    )
    boxes = [np.s_[top : top + rows, left : left + columns] for top, left in corners]
    fits = [(float(np.mean(ours == theirs[box])), box) for box in boxes]
    return max(
        (fit for fit in fits if fit[0] >= MIN_AGREEMENT or not spare.any()),
        key=lambda fit: fit[0],
        default=(-1.0, np.s_[:, :]),
    )


def _failed(reading: Reading, key: str, **values: str | int) -> Reading:
    return replace(
        reading,
        grids=(),
        written=(),
        sheets=(),
        notice=Notice(key, values),
        failed=True,
    )
