"""From a pictured page to its reading: the stages that need pixels, in order."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sopaletras.grid.candidates import Region, TooManyCellsError, find_candidates
from sopaletras.ocr.engines import Reader, open_reader
from sopaletras.pen.ink import page_ink
from sopaletras.pen.traces import with_pen
from sopaletras.runtime.networks import reading_version
from sopaletras.sheets.binding import with_binding
from sopaletras.sheets.boxed import own_part
from sopaletras.sheets.copies import pages_of_copy
from sopaletras.sheets.outlines import (
    Outline,
    find_outlines,
    halved,
    main_grids,
    upright_axes,
)
from sopaletras.sheets.seen import SeenSheet, in_reading_order
from sopaletras.sheets.sketch import Sketch
from sopaletras.stages.sheet import TOO_MANY_CELLS, SheetReader, read_print
from sopaletras.text.name_line import cut_name_line, name_place
from sopaletras.typeset.page import TypesetPage
from sopaletras.values import Box, Page, Reading, SopaError
from sopaletras.values.options import ReadOptions

# Of the region's longer side: a box drawn by hand may graze the letters.
REGION_MARGIN = 0.01


def read_picture(
    page: Page, options: ReadOptions, debug: Path | None = None, *, in_book: bool
) -> Reading:
    reader = open_reader(options.ocr, options.alphabet)
    is_usual = options.ocr == "builtin" and options.alphabet == "latin"
    sheets = None
    if is_usual and options.region is None and not debug:
        sheets = _from_own_text(page, options, reader, in_book=in_book)
    if sheets is None:
        sheets = _from_pixels(SheetReader(page, options, in_book, reader), debug)
    whole = Reading(
        page.number, page.width, page.height, page.unit, models=reading_version()
    )
    if sum(not sheet.outline.is_strip for sheet in sheets) == 1:
        whole = replace(whole, label=page.label)
    if len(sheets) == 1:
        return _as_reading(whole, sheets[0], page, options)
    return replace(
        whole, sheets=tuple(_as_reading(whole, each, page, options) for each in sheets)
    )


def _as_reading(
    whole: Reading, sheet: SeenSheet, page: Page, options: ReadOptions
) -> Reading:
    reading = replace(
        whole,
        grids=tuple(sheet.grids),
        lines=tuple(sheet.lines),
        notice=sheet.notice,
        contrast=sheet.contrast,
        is_inked=sheet.is_inked,
        is_strip=sheet.outline.is_strip,
        outline=_as_box(sheet.outline.corners, page),
    )
    if not (options.pen and sheet.grids):
        return reading
    reading = replace(
        reading, grids=tuple(with_pen(page, sheet.grids, keeps_ink=options.pile))
    )
    if not (options.pile and sheet.flat):
        return reading
    corners = sheet.flat.on_page(
        name_place(sheet.flat, sheet.lines, sheet.flat.bounds_of(sheet.outline.corners))
    )
    name_line = cut_name_line(page.grey, corners)
    return replace(
        reading,
        name_line=name_line,
        name_box=_as_box(corners, page),
        ink=page_ink(page.grey),
    )


def _as_box(corners: np.ndarray, page: Page) -> Box:
    return tuple((x, y) for x, y in page.to_units(corners).round(1).tolist())


def _from_own_text(
    page: Page, options: ReadOptions, reader: Reader, *, in_book: bool
) -> list[SeenSheet] | None:
    if page.layer is None or page.layer.bodies is None:
        return None
    typeset = TypesetPage(page, page.layer)
    grids = typeset.grids()
    if grids is None:
        return None
    lines = typeset.lines(reader) if options.lists and (grids or in_book) else []
    if lines is None and not grids:
        return None
    if lines is None:
        lines = read_print(page, typeset.flat, typeset.corners, reader, "latin")
    whole = SeenSheet(Outline.whole(page.grey.shape), grids, lines, typeset.flat)
    sheets = (
        [whole] if options.sheets == 1 else pages_of_copy(whole, is_pile=options.pile)
    )
    if options.sheets == 2 and len(sheets) != 2:
        return None
    return in_reading_order(sheets, np.eye(2))


def _from_pixels(reader: SheetReader, debug: Path | None) -> list[SeenSheet]:
    """The grids are found first, since they say which way is up, and a seam may cross
    none.
    """
    page, options, sketch = reader.page, reader.options, Sketch(reader.page.grey)
    whole, region = Outline.whole(sketch.shape), _region(page, options)
    try:
        found = find_candidates(page, region, reader.script)
    except TooManyCellsError:
        return [SeenSheet(whole, notice=TOO_MANY_CELLS)]
    grids = main_grids(found)
    outlines = [whole] if options.sheets == 1 else find_outlines(sketch, grids)
    if options.sheets == 2:
        outlines = (
            [replace(each, is_strip=False) for each in outlines]
            if len(outlines) == 2
            else halved(sketch)
        )

    own = (
        own_part(page, region, grids[0], reader.script)
        if region and len(outlines) == len(grids) == 1
        else whole
    )
    if own.corners.tolist() != whole.corners.tolist():
        sheets = [reader.read_part(own, found)]
    elif len(outlines) == 1:
        sheet = reader.read_whole(outlines[0], found)
        # Only a pile asks for the contrast of a sheet that has a grid.
        if not sheet.notice and (options.pile or not sheet.grids):
            sheet = replace(sheet, contrast=sketch.contrast)
        sheets = [replace(sheet, is_inked=sketch.is_inked)]
    else:
        sheets = [reader.read_part(outline, found) for outline in outlines]
    if options.sheets is None:
        sheets = [each for sheet in sheets for each in reader.pages_of(sheet, found)]
        sheets = _printed(sheets)
    if debug:
        from sopaletras.stages.debug import save_stages

        save_stages(debug, page, found, sheets)
    sheets = [with_binding(sheet, page, sketch) for sheet in sheets]
    return in_reading_order(sheets, upright_axes(grids[0]) if grids else np.eye(2))


def _printed(sheets: Sequence[SeenSheet]) -> list[SeenSheet]:
    """Without the parts that show nothing: a blank page, or the desk beyond
    a shadow.
    """
    shown = [
        sheet for sheet in sheets if sheet.grids or sheet.notice or sheet.has_print
    ]
    return shown if any(not sheet.outline.is_strip for sheet in shown) else list(sheets)


def _region(page: Page, options: ReadOptions) -> Region | None:
    if options.region is None:
        return None
    x, y, width, height = np.array(options.region) / page.scale
    margin = REGION_MARGIN * max(width, height)
    corners = [x - margin, y - margin, x + width + margin, y + height + margin]
    left, top, right, bottom = (
        np.clip(corners, 0, page.grey.shape[::-1] * 2).astype(int).tolist()
    )
    if right - left < 2 or bottom - top < 2:
        raise SopaError(
            "region_outside", width=round(page.width), height=round(page.height)
        )
    return left, top, right, bottom
