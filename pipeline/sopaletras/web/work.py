"""What the routes do, off the event loop: the command's own pipeline, on bytes."""

import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from sopaletras.batch.arguments import solve_options
from sopaletras.batch.outputs import PdfDrawing, default_suffix, draw_picture
from sopaletras.book.proof.books import proofread
from sopaletras.book.proof.findings import Proofreader, gravest_first
from sopaletras.book.proof.rude_words import rude_words
from sopaletras.entries.printed import WordList
from sopaletras.entries.typed import typed_list
from sopaletras.inputs.files import open_colour, page_count
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import split_words
from sopaletras.model import Entry, PageResult, Puzzle, SopaError, text
from sopaletras.model.options import DrawOptions, KeyOptions
from sopaletras.model.records import puzzle_record
from sopaletras.overlay.colours import choose_colours
from sopaletras.overlay.key import KeyWriter
from sopaletras.report.table import FindingsTable
from sopaletras.solver.evidence import choose_rules
from sopaletras.stages.solving import solve_grid
from sopaletras.web.schema import MAX_WORDS, Placing

PREVIEW_SIDE = 2600  # pixels
PREVIEW_QUALITY = 85


def _coloured(puzzle: Puzzle) -> dict[str, Any]:
    """The page draws what the server chose, so that the download has the screen's colours."""
    record = puzzle_record(puzzle)
    for word, colour in zip(record["words"], choose_colours(puzzle.words), strict=True):
        word["colour"] = f"#{bytes(colour).hex()}"
    return record


def for_the_page(result: PageResult) -> dict[str, Any]:
    return result.to_dict() | {"puzzles": [_coloured(puzzle) | {"doubts": puzzle._doubts} for puzzle in result.puzzles]}


def place(request: Placing) -> dict[str, Any]:
    options = solve_options(None, request.discover, None, "en")
    grid, words = request.read(), [word.strip() for word in request.words]
    added = [
        entry
        for word in split_words(request.add.splitlines())[:MAX_WORDS]
        for entry in typed_list(grid, [word], request.paths).entries
    ]
    entries = (*map(Entry, words), *added)
    listed = WordList(entries, choose_rules(grid, [entry.text for entry in entries], request.paths))
    puzzle, _ = solve_grid(grid, listed, options)
    still = {
        (row, column) for row, column in request.unsure if row <= len(puzzle.grid) and column <= len(puzzle.grid[0])
    }
    return _coloured(replace(puzzle, unsure=tuple(sorted(still | set(puzzle.unsure)))))


def key(results: Sequence[PageResult], lang: str) -> bytes:
    file = io.BytesIO()
    writer = KeyWriter(file, KeyOptions(), lang)
    for result in results:
        writer.add(result, text("key_page", lang, page=result.page))
    writer.close()
    return file.getvalue()


def report(results: Sequence[PageResult], lang: str) -> bytes:
    file = io.BytesIO()
    table = FindingsTable(file)
    for result, finding in gravest_first(proofread(results, Proofreader(rude_words(), lang))):
        table.add(result, finding)
    return file.getvalue()


def _check_pages(source: Source, numbers: Sequence[int]) -> None:
    count = page_count(source)
    if not numbers or max(numbers) > count:
        raise SopaError("no_such_pages", count=count)


def draw(source: Source, results: Sequence[PageResult], options: DrawOptions) -> tuple[bytes, str]:
    """The marked file and its suffix. Several pages make a PDF."""
    _check_pages(source, [result.page for result in results])
    if source.kind() == "text" and not all(result.puzzles for result in results):
        raise SopaError("no_text_grid")
    suffix = f".{options.format}" if options.format else ".pdf" if len(results) > 1 else default_suffix(source).lower()
    file = io.BytesIO()
    if suffix == ".pdf":
        with closing(PdfDrawing(source, options, "en")) as drawing:
            for result in {result.page: result for result in results}.values():
                drawing.add(result)
            drawing.save(file)
    else:
        draw_picture(source, results[0], options, file, suffix)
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
