"""From a page to its reading: the stages that need pixels, in order."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from sopaletras.model import Grid, Notice, Page, Reading, SopaError, TextLine
from sopaletras.options import ReadOptions
from sopaletras.pages import limits
from sopaletras.pages.source import Source
from sopaletras.pages.text_puzzle import parse_puzzle

REGION_MARGIN = 0.01  # of the region's longer side: a box drawn by hand may graze the letters


def read_page(
    source: Source, number: int, options: ReadOptions, in_book: bool = False, debug: Path | None = None
) -> Reading:
    """Never raises for a bad page. `in_book` says that a page with no grid may hold a neighbour's list."""
    try:
        if source.kind() == "text":
            return read_text(source)
        return _read_picture(source.page(number), options, in_book, debug)
    except SopaError as error:
        return Reading(number, notice=error.notice, failed=True)
    except MemoryError:
        return Reading(number, notice=Notice("no_memory"), failed=True)
    except Exception as error:  # one bad page must not end a book
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Reading(number, notice=Notice("internal_error", {"cause": cause}), failed=True)


def read_text(source: Source) -> Reading:
    try:
        rows, words = parse_puzzle(source.read(limits.MAX_TEXT_BYTES))
    except SopaError:
        if source.named_as_text():
            raise
        raise SopaError("unknown_format") from None
    return Reading(1, grids=(Grid(rows),), written=(words,))


def _read_picture(page: Page, options: ReadOptions, in_book: bool, debug: Path | None) -> Reading:
    # Imported here, so that a text puzzle starts without OpenCV.
    from sopaletras.ocr.engines import open_reader
    from sopaletras.read_grids import find_grids, read_grid

    reader = open_reader(options.ocr, options.alphabet)
    found, notice = find_grids(page, _region(page, options.region))
    if options.alphabet == "latin" and any(each.survey.foreign for each in found):
        found = [each for each in found if not each.survey.foreign]
        notice = None if found else Notice("foreign_alphabet")
    grids = [read_grid(page, each.survey, reader) for each in found]
    lines: list[TextLine] = []
    if options.lists and (grids or in_book):
        from sopaletras.read_lines import read_lines

        lines = read_lines(page, found, reader)
    if debug:
        from sopaletras.debug import save_stages

        save_stages(debug, page, found, grids, lines)
    return Reading(page.number, page.width, page.height, page.unit, tuple(grids), tuple(lines), notice=notice)


def _region(page: Page, region: tuple[float, float, float, float] | None) -> tuple[int, int, int, int] | None:
    """Left, top, right and bottom, in pixels of the page's grey picture."""
    if region is None:
        return None
    x, y, width, height = np.array(region) / page.scale
    margin = REGION_MARGIN * max(width, height)
    corners = [x - margin, y - margin, x + width + margin, y + height + margin]
    left, top, right, bottom = np.clip(corners, 0, page.grey.shape[::-1] * 2).astype(int).tolist()
    if right - left < 2 or bottom - top < 2:
        raise SopaError("region_outside", width=round(page.width), height=round(page.height))
    return left, top, right, bottom


def read_list_picture(source: Source, options: ReadOptions) -> tuple[TextLine, ...]:
    reading = read_page(source, 1, replace(options, region=None, lists=True), in_book=True)
    if reading.failed and reading.notice:
        raise SopaError(reading.notice.key, **reading.notice.values)
    return reading.lines
