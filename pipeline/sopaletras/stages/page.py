"""One page, from its file to its reading. This is the work that a worker does."""

from dataclasses import replace
from pathlib import Path

from sopaletras.inputs import limits
from sopaletras.inputs.files import check_undamaged, open_page
from sopaletras.inputs.source import Source
from sopaletras.inputs.text_puzzle import parse_puzzle
from sopaletras.values import Notice, Reading, SopaError, TextLine
from sopaletras.values.options import ReadOptions


def read_page(
    source: Source,
    number: int,
    options: ReadOptions,
    debug: Path | None = None,
    *,
    in_book: bool = False,
) -> Reading:
    """Never raises for a bad page.

    `in_book` says that a page with no grid may hold a neighbour's list.
    """
    try:
        if source.kind() == "text":
            return read_text(source)
        # Only now, so that a text puzzle starts without OpenCV.
        from sopaletras.stages.pixels import read_picture

        reading = read_picture(
            open_page(source, number, in_colour=options.pen),
            options,
            debug,
            in_book=in_book,
        )
        if not any(part.grids for part in reading.parts):
            check_undamaged(source, number)
        return reading
    except SopaError as error:
        return Reading(number, notice=error.notice, failed=True)
    except MemoryError:
        return Reading(number, notice=Notice("no_memory"), failed=True)
    except Exception as error:  # one bad page must not end a book
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Reading(
            number, notice=Notice("internal_error", {"cause": cause}), failed=True
        )


def read_text(source: Source) -> Reading:
    try:
        grid, words = parse_puzzle(source.read(limits.MAX_TEXT_BYTES), source.encoding)
    except SopaError:
        if source.named_as_text():
            raise
        raise SopaError("unknown_format") from None
    return Reading(1, grids=(grid,), written=(words,))


def read_list_picture(source: Source, options: ReadOptions) -> tuple[TextLine, ...]:
    reading = read_page(
        source,
        1,
        replace(options, region=None, lists=True, pen=False, sheets=1),
        in_book=True,
    )
    if reading.failed and reading.notice:
        raise SopaError(reading.notice.key, **reading.notice.values)
    return reading.lines
