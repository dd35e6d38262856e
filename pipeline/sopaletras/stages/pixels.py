"""From a pictured page to its reading: the stages that need pixels, in order."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from sopaletras.grid.candidates import Region, find_candidates
from sopaletras.grid.judge.grids import as_grid, illegible, with_fringe
from sopaletras.grid.judge.scoring import Candidate
from sopaletras.inputs.limits import MAX_PICTURED_SIDE
from sopaletras.model import Grid, Notice, Page, Reading, SopaError, TextLine
from sopaletras.model.options import ReadOptions
from sopaletras.ocr import layer
from sopaletras.ocr.engines import Reader, open_reader
from sopaletras.runtime.networks import reading_version
from sopaletras.stages.text_lines import read_strips
from sopaletras.text.flattening import FlatPage, flatten_by_lattice, flatten_by_text
from sopaletras.text.strips import cell_corners, find_strips

REGION_MARGIN = 0.01  # of the region's longer side: a box drawn by hand may graze the letters


def read_picture(page: Page, options: ReadOptions, in_book: bool, debug: Path | None = None) -> Reading:
    reader = open_reader(options.ocr, options.alphabet)
    found = find_candidates(page, _region(page, options), None if options.alphabet == "latin" else options.alphabet)
    refusals = [_refusal(candidate, options) for candidate in found]
    candidates = [candidate for candidate, refusal in zip(found, refusals, strict=True) if not refusal]
    grids, lines = [read_grid(page, candidate, reader) for candidate in candidates], list[TextLine]()
    if options.lists and (grids or in_book):
        grids, lines = read_print(page, candidates, grids, reader)
    if debug:
        from sopaletras.stages.debug import save_stages

        save_stages(debug, page, found, lines)
    notice = next((refusal for refusal, each in zip(refusals, found, strict=True) if refusal and each.score > 0), None)
    size = (page.width, page.height, page.unit)
    return Reading(page.number, *size, tuple(grids), tuple(lines), notice=notice, models=reading_version())


def _refusal(candidate: Candidate, options: ReadOptions) -> Notice | None:
    if max(candidate.cells.any(0).sum(), candidate.cells.any(1).sum()) > MAX_PICTURED_SIDE:
        return Notice("too_many_cells", {"limit": MAX_PICTURED_SIDE})
    script = candidate.reading.letters.script
    is_other = options.ocr == "tesseract" and script != options.alphabet
    return illegible(candidate) or (Notice("other_alphabet", {"alphabet": script}) if is_other else None)


def _region(page: Page, options: ReadOptions) -> Region | None:
    if options.region is None:
        return None
    x, y, width, height = np.array(options.region) / page.scale
    margin = REGION_MARGIN * max(width, height)
    corners = [x - margin, y - margin, x + width + margin, y + height + margin]
    left, top, right, bottom = np.clip(corners, 0, page.grey.shape[::-1] * 2).astype(int).tolist()
    if right - left < 2 or bottom - top < 2:
        raise SopaError("region_outside", width=round(page.width), height=round(page.height))
    return left, top, right, bottom


def read_grid(page: Page, candidate: Candidate, reader: Reader) -> Grid:
    lattice, cells = candidate.reading.lattice, with_fringe(candidate)
    letters = reader.read_cells(candidate.reading, cells)
    if page.layer:
        letters = layer.correct_cells(
            letters, page.to_units(lattice.centres[cells]), lattice.letter_size[1] * page.scale, page.layer
        )
    return as_grid(page, candidate, cells, letters)


def read_print(
    page: Page, candidates: list[Candidate], grids: list[Grid], reader: Reader
) -> tuple[list[Grid], list[TextLine]]:
    """The lines outside the grids, and the grids with their places among them."""
    if not candidates:  # nothing says which end is up, so both are read
        ways = [
            read_strips(page, find_strips(flat, [], reader.line_height), reader, None, [])
            for flat in flatten_by_text(page.grey)
        ]
        return [], max(
            ways, key=lambda lines: sum(sum(np.power(line.spelling.confidences, 8)) for line in lines), default=[]
        )
    largest = max(candidates, key=lambda each: each.merit)
    flat = flatten_by_lattice(page.grey, largest.reading.lattice, largest.cells, page.pixel_shape)
    corners = [cell_corners(each.reading.lattice, each.cells) for each in candidates]
    lines = read_strips(
        page, find_strips(flat, corners, reader.line_height), reader, largest.reading.letters.script, grids
    )
    return [_placed(grid, flat, own) for grid, own in zip(grids, corners, strict=True)], lines


def _placed(grid: Grid, flat: FlatPage, corners: np.ndarray) -> Grid:
    points = flat.on_flat(corners).reshape(-1, 2).round(1)
    (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()
    return replace(grid, flat=(left, top, right, bottom))
