"""What the routes do, off the event loop: the command's own pipeline, on bytes."""

import io
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from sopaletras.arguments import solve_options
from sopaletras.batch.outputs import PdfDrawing, default_suffix, draw_picture
from sopaletras.model import Entry, PageResult, Puzzle, SopaError
from sopaletras.model.options import DrawOptions
from sopaletras.page import solve_grid
from sopaletras.pages.files import open_colour, page_count
from sopaletras.pages.source import Source
from sopaletras.web.schema import Placing
from sopaletras.wordlist.typed import typed_list

PREVIEW_SIDE = 2600  # pixels
PREVIEW_QUALITY = 85


def place(request: Placing) -> Puzzle:
    options = solve_options(None, request.discover, None, "en")
    grid, words = request.letters(), [word.strip() for word in request.words]
    listed = replace(typed_list(grid, words, request.paths), entries=tuple(map(Entry, words)))
    puzzle, _ = solve_grid(grid, listed, options)
    still = {
        (row, column) for row, column in request.unsure if row <= len(puzzle.grid) and column <= len(puzzle.grid[0])
    }
    return replace(puzzle, unsure=tuple(sorted(still | set(puzzle.unsure))))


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
