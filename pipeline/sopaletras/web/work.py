"""What the routes do, off the event loop: the command's own pipeline, on bytes."""

import base64
import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from sopaletras.batch.arguments import solve_options
from sopaletras.batch.drawing import PdfDrawing, check_origin, marked_picture
from sopaletras.batch.outputs import default_suffix, format_of
from sopaletras.batch.signatures import NO_JOB, signature
from sopaletras.book.proof.books import proofread
from sopaletras.book.proof.findings import Proofreader, gravest_first
from sopaletras.book.proof.rude_words import rude_words
from sopaletras.entries.printed import WordList
from sopaletras.inputs.files import needs_password, open_colour, page_count
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import split_words
from sopaletras.overlay import raster
from sopaletras.overlay.colours import choose_colours
from sopaletras.overlay.key import KeyWriter
from sopaletras.overlay.key_layout import KeySheet
from sopaletras.report.columns import FINDING_COLUMNS
from sopaletras.report.grades import sheets_of, write_grades
from sopaletras.report.places import key_label
from sopaletras.report.rows import TextRows
from sopaletras.report.table import finding_row
from sopaletras.solver.evidence import choose_rules
from sopaletras.stages.solving import given_list, solve_grid
from sopaletras.values import Entry, PageResult, Puzzle, Sheet, SopaError
from sopaletras.values.options import PAPERS, DrawOptions, KeyOptions
from sopaletras.values.records import to_record
from sopaletras.web.schema import MAX_TEXT, MAX_WORDS, Placing

PREVIEW_SIDE = 2600  # pixels
PREVIEW_QUALITY = 85


def _coloured(puzzle: Puzzle) -> dict[str, Any]:
    """The page draws what the server chose, so that the download has the screen's colours."""
    record = to_record(puzzle)
    for word, colour in zip(record["words"], choose_colours(puzzle.words), strict=True):
        word["colour"] = f"#{bytes(colour).hex()}"
    return record


def for_the_page(result: PageResult) -> dict[str, Any]:
    """With all that the page must send back, so that a correction or a download needs no new reading."""
    puzzles = [_coloured(puzzle) | {"doubts": puzzle._doubts, "pen": puzzle._pen} for puzzle in result.puzzles]
    record = result.to_dict() | {"puzzles": puzzles, "_print": result._print} | _name_line(result)
    if result.sheets:
        record["sheets"] = [to_record(sheet) | _name_line(sheet) for sheet in result.sheets]
    return record


def _name_line(sheet: PageResult | Sheet) -> dict[str, str]:
    return {"_name_line": base64.b64encode(sheet._name_line).decode()}


def place(request: Placing) -> dict[str, Any]:
    options = replace(solve_options(None, request.discover, None, "en", request.paths), marks=request.pen is not None)
    grid, typed = request.read(), split_words(request.add.splitlines())[:MAX_WORDS]
    if any(len(word) > MAX_TEXT for word in typed):
        raise SopaError("word_too_long", limit=MAX_TEXT)
    added = [entry for word in typed for entry in given_list(grid, [word], options).entries]
    entries = (*(Entry(word.strip()) for word in request.words), *added)
    listed = WordList(entries, choose_rules(grid, [entry.text for entry in entries], request.paths))
    puzzle, _ = solve_grid(grid, listed, options)
    still = {cell for cell in request.unsure if cell[0] <= len(puzzle.grid) and cell[1] <= len(puzzle.grid[0])}
    return _coloured(replace(puzzle, unsure=tuple(sorted(still | set(puzzle.unsure)))))


def grades(results: Sequence[PageResult], lang: str) -> bytes:
    file = io.BytesIO()
    write_grades(file, ".csv", sheets_of(results), lang)
    return file.getvalue()


def key(results: Sequence[PageResult], lang: str) -> bytes:
    file = io.BytesIO()
    writer = KeyWriter(file, KeySheet(PAPERS["a4"], KeyOptions().per_page), KeyOptions(), lang)
    for sheet in sheets_of(results):
        writer.add(sheet, key_label(sheet, lang))
    writer.close()
    return file.getvalue()


def report(results: Sequence[PageResult], lang: str) -> bytes:
    file = io.BytesIO()
    table = TextRows(file)
    table.write(*FINDING_COLUMNS)
    for result, finding in gravest_first(proofread(results, Proofreader(rude_words(), lang))):
        table.write(*finding_row(result, finding))
    return file.getvalue()


def _check_pages(source: Source, numbers: Sequence[int]) -> None:
    count = page_count(source)
    if not numbers or max(numbers) > count:
        raise SopaError("no_such_pages", count=count)


def draw(
    source: Source, results: Sequence[PageResult], options: DrawOptions, upright: bool, lang: str
) -> tuple[bytes, str]:
    """The marked file and its suffix. Several pages make a PDF."""
    check_origin(source, results)
    _check_pages(source, [result.page for result in results])
    suffix = f".{options.format}" if options.format else ".pdf" if len(results) > 1 else default_suffix(source).lower()
    file = io.BytesIO()
    if suffix == ".pdf":
        pages, is_grading = {result.page: result for result in results}, options.show == "grades"
        drops_pages = is_grading and len(pages) < page_count(source)
        with closing(PdfDrawing(None if drops_pages else source, options, lang)) as drawing:
            for result in pages.values():
                drawing.add(source, result)
            drawing.add_class_list(results if is_grading else [])
            drawing.save(file, signature(NO_JOB), source.password if needs_password(source) else None)
    else:
        picture = marked_picture(source, results[0], options)
        raster.save(
            raster.turned_upright(picture, results[0]) if upright else picture,
            file,
            format_of(suffix),
            signature(NO_JOB),
        )
    return file.getvalue(), suffix


def preview(source: Source, number: int) -> bytes:
    """The page as a JPEG, since browsers cannot show a PDF's page, a HEIC or a TIFF under our marks."""
    _check_pages(source, [number])
    if source.kind() == "text":
        raise SopaError("unknown_format")
    picture, file = open_colour(source, number), io.BytesIO()
    picture.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    picture.save(file, "JPEG", quality=PREVIEW_QUALITY, icc_profile=picture.info.get("icc_profile"))
    return file.getvalue()
