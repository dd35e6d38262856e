"""From a pictured page to its reading: the stages that need pixels, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sopaletras.grid.candidates import Region, TooManyCellsError, find_candidates
from sopaletras.grid.judge.grids import as_grid, illegible, with_fringe
from sopaletras.grid.judge.scoring import Candidate
from sopaletras.inputs.limits import MAX_PICTURED_SIDE
from sopaletras.model import Grid, Notice, Page, Reading, SopaError, TextLine
from sopaletras.model.options import ReadOptions
from sopaletras.ocr import layer
from sopaletras.ocr.engines import Reader, open_reader
from sopaletras.ocr.lines import legibility
from sopaletras.pen.reading import with_pen
from sopaletras.runtime.networks import reading_version
from sopaletras.stages.second_look import read_lines_twice
from sopaletras.stages.typeset import TypesetPage
from sopaletras.text.flattening import FlatPage, flatten_by_lattice, flatten_by_text
from sopaletras.text.name_line import cut_name_line
from sopaletras.text.strips import cell_corners, find_lines
from sopaletras.text.styles import along_ink, as_line

REGION_MARGIN = 0.01  # of the region's longer side: a box drawn by hand may graze the letters
TOO_MANY_CELLS = Notice("too_many_cells", {"limit": MAX_PICTURED_SIDE})
UPRIGHT_LEGIBILITY = 4.0  # sure characters in a line, on average, from which a page is taken to be the right way up


@dataclass(frozen=True)
class _Seen:
    grids: list[Grid]
    lines: list[TextLine]
    flat: FlatPage | None = None
    notice: Notice | None = None


def read_picture(page: Page, options: ReadOptions, in_book: bool, debug: Path | None = None) -> Reading:
    reader = open_reader(options.ocr, options.alphabet)
    is_usual = options.ocr == "builtin" and options.alphabet == "latin" and options.region is None and not debug
    seen = (is_usual and _from_own_text(page, options, in_book, reader)) or _from_pixels(
        page, options, in_book, reader, debug
    )
    has_pen = options.pen and bool(seen.grids)
    return Reading(
        number=page.number,
        width=page.width,
        height=page.height,
        unit=page.unit,
        grids=tuple(with_pen(page, seen.grids) if has_pen else seen.grids),
        lines=tuple(seen.lines),
        notice=seen.notice,
        models=reading_version(),
        label=page.label,
        name_line=cut_name_line(seen.flat, seen.lines) if has_pen and seen.flat else b"",
    )


def _from_own_text(page: Page, options: ReadOptions, in_book: bool, reader: Reader) -> _Seen | None:
    if page.layer is None or page.layer.bodies is None:
        return None
    typeset = TypesetPage(page, page.layer)
    grids = typeset.grids()
    if grids is None:
        return None
    lines = typeset.lines(reader) if options.lists and (grids or in_book) else []
    if lines is None and not grids:
        return None
    return _Seen(
        grids,
        read_print(page, typeset.flat, typeset.corners, reader, "latin") if lines is None else lines,
        typeset.flat,
    )


def _from_pixels(page: Page, options: ReadOptions, in_book: bool, reader: Reader, debug: Path | None) -> _Seen:
    script = None if options.alphabet == "latin" else options.alphabet
    try:
        found = find_candidates(page, _region(page, options), script)
    except TooManyCellsError:
        return _Seen([], [], notice=TOO_MANY_CELLS)
    refusals = [_refusal(candidate, options) for candidate in found]
    candidates = [candidate for candidate, refusal in zip(found, refusals, strict=True) if not refusal]
    seen = _Seen([read_grid(page, candidate, reader) for candidate in candidates], [])
    if options.lists and seen.grids:
        seen = _Seen(*read_round_grids(page, candidates, seen.grids, reader))
    elif options.lists and in_book:
        seen = _Seen([], _read_without_grid(page, reader))
    if debug:
        from sopaletras.stages.debug import save_stages

        save_stages(debug, page, found, seen.lines)
    notices = (refusal for refusal, each in zip(refusals, found, strict=True) if refusal and each.score > 0)
    return replace(seen, notice=next(notices, None))


def _refusal(candidate: Candidate, options: ReadOptions) -> Notice | None:
    if max(candidate.cells.any(0).sum(), candidate.cells.any(1).sum()) > MAX_PICTURED_SIDE:
        return TOO_MANY_CELLS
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
) -> tuple[list[Grid], list[TextLine], FlatPage]:
    """The grids with their places on the flattened page, the lines outside them, and that page."""
    largest = max(candidates, key=lambda each: each.merit)
    flat = flatten_by_lattice(page.grey, largest.reading.lattice, largest.cells, page.pixel_shape)
    corners = [cell_corners(each.reading.lattice, each.cells) for each in candidates]
    placed = [replace(grid, flat=flat.bounds_of(own)) for grid, own in zip(grids, corners, strict=True)]
    # A typewritten list may pass for a small grid, so it is read both ways, and its words settle which it is.
    sure = [own for own, each in zip(corners, candidates, strict=True) if each is largest or not each.is_like_a_list]
    return placed, read_print(page, flat, sure, reader, largest.reading.letters.script), flat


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
    """The lines outside the cells of `grids`."""
    read = read_lines_twice(flat, find_lines(flat, grids), reader, script)
    strips = [strip for strip, _ in read]
    transcripts = [along_ink(strip, transcript) for strip, transcript in read]
    if page.layer:
        transcripts = layer.correct_lines(transcripts, [page.to_units(strip.box) for strip in strips], page.layer)
    return [as_line(page, strip, transcript) for strip, transcript in zip(strips, transcripts, strict=True)]
