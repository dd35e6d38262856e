"""From a pictured page to its reading: the stages that need pixels, in order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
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
from sopaletras.ocr.lines import legibility
from sopaletras.runtime.networks import reading_version
from sopaletras.text.flattening import FlatPage, flatten_by_lattice, flatten_by_text
from sopaletras.text.strips import cell_corners, find_strips
from sopaletras.text.styles import along_ink, as_line

REGION_MARGIN = 0.01  # of the region's longer side: a box drawn by hand may graze the letters
UPRIGHT_LEGIBILITY = 4.0  # sure characters in a line, on average, from which a page is taken to be the right way up


def read_picture(page: Page, options: ReadOptions, in_book: bool, debug: Path | None = None) -> Reading:
    reader = open_reader(options.ocr, options.alphabet)
    script = None if options.alphabet == "latin" else options.alphabet
    found = find_candidates(page, _region(page, options), script)
    refusals = [_refusal(candidate, options) for candidate in found]
    candidates = [candidate for candidate, refusal in zip(found, refusals, strict=True) if not refusal]
    grids = [read_grid(page, candidate, reader) for candidate in candidates]
    lines = list[TextLine]()
    if options.lists and grids:
        grids, lines = read_round_grids(page, candidates, grids, reader)
    elif options.lists and in_book:
        lines = _read_without_grid(page, reader)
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


def read_round_grids(
    page: Page, candidates: Sequence[Candidate], grids: Sequence[Grid], reader: Reader
) -> tuple[list[Grid], list[TextLine]]:
    """The grids with their places on the flattened page, and the lines outside them."""
    largest = max(candidates, key=lambda each: each.merit)
    flat = flatten_by_lattice(page.grey, largest.reading.lattice, largest.cells, page.pixel_shape)
    corners = [cell_corners(each.reading.lattice, each.cells) for each in candidates]
    placed = [replace(grid, flat=flat.bounds_of(own)) for grid, own in zip(grids, corners, strict=True)]
    return placed, read_print(page, flat, corners, reader, largest.reading.letters.script)


def _read_without_grid(page: Page, reader: Reader) -> list[TextLine]:
    """Nothing says which end is up, so the other way is read too unless the first reads well."""
    ways = []
    for flat in flatten_by_text(page.grey):
        ways.append(lines := read_print(page, flat, [], reader, None))
        if _legibility(lines) > UPRIGHT_LEGIBILITY * len(lines):
            break
    return max(ways, key=_legibility, default=[])


def _legibility(lines: Sequence[TextLine]) -> float:
    return sum(legibility(line.transcript) for line in lines)


def read_print(
    page: Page, flat: FlatPage, grids: Sequence[np.ndarray], reader: Reader, script: str | None
) -> list[TextLine]:
    """The lines outside the cells of `grids`. One that is turned a quarter is kept the way that it reads better."""
    lines = find_strips(flat, grids, reader.line_height)
    read = iter(reader.read_lines([strip.picture for ways in lines for strip in ways], script))
    options = [list(zip(ways, islice(read, len(ways)), strict=True)) for ways in lines]
    chosen = [max(ways, key=lambda way: legibility(way[1])) for ways in options]
    strips = [strip for strip, _ in chosen]
    transcripts = [along_ink(strip, transcript) for strip, transcript in chosen]
    if page.layer:
        transcripts = layer.correct_lines(transcripts, [page.to_units(strip.box) for strip in strips], page.layer)
    return [as_line(page, strip, transcript) for strip, transcript in zip(strips, transcripts, strict=True)]
