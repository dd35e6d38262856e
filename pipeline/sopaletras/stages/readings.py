"""A page's sheets become its reading, which holds no picture of the page."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.ocr.pen.ink import page_ink
from sopaletras.ocr.pen.traces import with_pen
from sopaletras.runtime.networks import reading_version
from sopaletras.stages.name_line import cut_name_line, name_place
from sopaletras.values import Box, Page, Reading
from sopaletras.values.options import ReadOptions


def as_reading(
    page: Page, sheets: Sequence[SeenSheet], options: ReadOptions
) -> Reading:
    """The pen is read here, if it was asked for."""
    whole = Reading(
        page.number, page.width, page.height, page.unit, models=reading_version()
    )
    if sum(not sheet.outline.is_strip for sheet in sheets) == 1:
        whole = replace(whole, label=page.label)
    if len(sheets) == 1:
        return _of_sheet(whole, sheets[0], page, options)
    return replace(
        whole, sheets=tuple(_of_sheet(whole, each, page, options) for each in sheets)
    )


def _of_sheet(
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
    box, ink = _as_box(corners, page), page_ink(page.grey)
    return replace(reading, name_line=name_line, name_box=box, ink=ink)


def _as_box(corners: np.ndarray, page: Page) -> Box:
    return tuple((x, y) for x, y in page.to_units(corners).round(1).tolist())
