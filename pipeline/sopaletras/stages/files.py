"""From a page of any file to its reading, whatever goes wrong. A worker runs this."""

from dataclasses import replace
from pathlib import Path

from sopaletras.inputs import limits
from sopaletras.inputs.files import check_undamaged, open_page
from sopaletras.inputs.limits import TooManyCellsError
from sopaletras.inputs.source import Source
from sopaletras.inputs.text_puzzle import parse_puzzle
from sopaletras.values import Notice, Page, Reading, SopaError, TextLine
from sopaletras.values.notices import WrongCallError
from sopaletras.values.options import ReadOptions


def read_page(
    source: Source, number: int, options: ReadOptions, debug: Path | None = None
) -> Reading:
    """A bad page does not raise. With `debug`, each stage's picture is saved."""
    try:
        if source.kind() == "text":
            return read_text(source)
        page = open_page(source, number, in_colour=options.pen)
        reading = _read_picture(page, options, debug)
        if not any(part.grids for part in reading.parts):
            check_undamaged(source, number)
        return reading
    except WrongCallError:
        raise
    except SopaError as error:
        return Reading(number, notice=error.notice, failed=True)
    except MemoryError:
        return Reading(number, notice=Notice("no_memory"), failed=True)
    except Exception as error:  # one bad page must not end a book
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return Reading(
            number, notice=Notice("internal_error", {"cause": cause}), failed=True
        )


def _read_picture(page: Page, options: ReadOptions, debug: Path | None) -> Reading:
    # Only now, so that a text puzzle starts without OpenCV.
    from sopaletras.stages.debug import save_stages
    from sopaletras.stages.other_sizes import at_best_size
    from sopaletras.stages.readings import as_reading
    from sopaletras.stages.typeset import read_own_text

    sheets = None if debug else read_own_text(page, options)
    try:
        if not sheets:
            page, sheets = at_best_size(page, options)
    except TooManyCellsError as error:
        whole = as_reading(page, [], options)
        return replace(whole, notice=error.notice, label=page.label)
    if debug:
        save_stages(debug, page, sheets)
    return as_reading(page, sheets, options)


def read_text(source: Source) -> Reading:
    if source.letters:
        return Reading(1, grids=(source.letters,), written=((),))
    try:
        grid, words = parse_puzzle(source.read(limits.MAX_TEXT_BYTES), source.encoding)
    except SopaError:
        if source.named_as_text():
            raise
        raise SopaError("unknown_format") from None
    return Reading(1, grids=(grid,), written=(words,))


def read_list_picture(source: Source, options: ReadOptions) -> tuple[TextLine, ...]:
    options = replace(
        options, region=None, lists=True, pen=False, sheets=1, in_book=True
    )
    reading = read_page(source, 1, options)
    if reading.failed and reading.notice:
        raise SopaError(reading.notice.key, **reading.notice.values)
    return reading.lines
