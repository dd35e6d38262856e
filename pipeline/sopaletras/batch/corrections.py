"""Text puzzles that `sopa read` writes and a user corrects."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from sopaletras.batch.inputs import Document
from sopaletras.model import Grid, Notice, Reading, SopaError
from sopaletras.pages.source import from_path
from sopaletras.read import read_text
from sopaletras.report.messages import say

MIN_AGREEMENT = 0.5  # of the cells, for one corrected file to be matched with one grid among several


def text_name(document: Document, page: int, puzzle: int) -> Path:
    """`puzzle` counts from 0."""
    page_part = f".p{page:03}" if document.page_count > 1 else ""
    return document.name.with_name(f"{document.name.name}{page_part}.read{f'-{puzzle + 1}' if puzzle else ''}.txt")


def correct(reading: Reading, document: Document, corrections: Path, lang: str) -> Reading:
    """`corrections` is one text puzzle, or a folder of them."""
    grids = list(reading.grids)
    written: list[tuple[str, ...] | None] = list(reading.written or [None] * len(grids))
    is_folder = corrections.is_dir()
    paths = (
        [corrections / text_name(document, reading.number, at) for at in range(len(grids))]
        if is_folder
        else [corrections]
    )
    for at, path in enumerate(paths if grids else ()):
        if is_folder and not path.exists():
            continue
        try:
            fixed = read_text(from_path(path))
        except SopaError as error:
            return _failed(reading, "in_file", path=str(path), cause=say(error.notice, lang))
        rows = fixed.grids[0].rows
        agreements = [_agreement(rows, grid) for grid in grids]
        target = at if is_folder else int(np.argmax(agreements))
        if not is_folder and document.page_count > 1 and agreements[target] < MIN_AGREEMENT:
            continue  # it is for another page
        if agreements[target] < 0:
            shapes = ", ".join(f"{len(grid.rows)} x {len(grid.rows[0])}" for grid in grids)
            return _failed(reading, "wrong_grid", path=str(path), rows=len(rows), columns=len(rows[0]), shapes=shapes)
        if rows != grids[target].rows or not is_folder:  # the user has checked these letters
            grids[target] = Grid(rows, grids[target].centres)
        written[target] = fixed.written[0]
    return replace(reading, grids=tuple(grids), written=tuple(written))


def _agreement(rows: tuple[str, ...], grid: Grid) -> float:
    """The share of equal cells, or -1 where the shapes differ."""
    if (len(rows), len(rows[0])) != (len(grid.rows), len(grid.rows[0])):
        return -1
    return float(np.mean([a == b for a, b in zip("".join(rows), "".join(grid.rows), strict=True)]))


def _failed(reading: Reading, key: str, **values: str | int) -> Reading:
    return replace(reading, grids=(), written=(), notice=Notice(key, values), failed=True)
