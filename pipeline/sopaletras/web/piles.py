"""A class that grows sheet by sheet.

Each sheet is read once. The page keeps the readings, and sends them to be graded.
"""

import base64
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sopaletras.batch import formats
from sopaletras.batch.book.backs import without_backs
from sopaletras.batch.book.pages import listed_pages
from sopaletras.batch.options import RunOptions
from sopaletras.batch.run import Run
from sopaletras.classroom.grading.run import for_grading
from sopaletras.classroom.pile.blanks import blank_of, notes_of
from sopaletras.classroom.pile.copies import Blank
from sopaletras.classroom.pile.grading import Pile
from sopaletras.inputs.files import needs_password
from sopaletras.values import Reading, SopaError
from sopaletras.web import flat_copies, requests
from sopaletras.web.schema import Grading


def reading_options(lang: str) -> RunOptions:
    """Any file may hold the list of the sheet before it."""
    options = for_grading(requests.options_of({}, lang))
    return replace(options, read=replace(options.read, in_book=True))


def readings_of(run: Run) -> Iterator[dict[str, Any]]:
    """Each page of the run's one file. A protected one gets no thumbnails."""
    (document,) = run.documents
    if document.problem and document.problem.key.endswith("_password"):
        yield {"locked": True}
        return
    if document.problem:
        raise SopaError(document.problem.key, **document.problem.values)
    is_shown = document.kind != "text" and not needs_password(document.source)
    notes = notes_of(document.source)
    with run.readings.executor() as executor:
        for reading in run.readings.stream(executor, lambda: None):
            thumbnail = b""
            if is_shown and not reading.failed:
                thumbnail = flat_copies.thumbnail(document.source, reading.number)
            yield {
                "reading": formats.to_json(reading),
                "thumbnail": base64.b64encode(thumbnail).decode(),
                "notes": notes,
            }


def graded(request: Grading, lang: str) -> dict[str, Any]:
    """The sheets' pages and, if the blank is of no use, why they are without it."""
    try:
        return {"pages": _pages(request, lang)}
    except SopaError as error:
        if not request.blank:
            raise
        pages = _pages(replace(request, blank={}), lang)
        return {"pages": pages, "blankFault": requests.told(error, lang)}


def _pages(request: Grading, lang: str) -> list[dict[str, Any]]:
    options = for_grading(requests.options_of({"words": request.words}, lang)).solve
    blank = Blank()
    if request.blank:
        name, readings = request.blank_name, _restored(request.blank)
        blank = blank_of(name, readings, vars(request.notes), options)
    readings = list(without_backs(_restored(request.sheets)))
    pages = list(listed_pages(request.name, readings, options, None))
    pile = Pile(pages, blank, lang)
    return [requests.for_the_page(pile.result(own), len(pages), lang) for own in pages]


def _restored(stored: dict[int, str]) -> list[Reading]:
    return [_numbered(text, number) for number, text in sorted(stored.items())]


def _numbered(text: str, number: int) -> Reading:
    try:
        reading = formats.from_json(text.encode())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SopaError("bad_request", cause=str(error)) from None
    if reading is None:
        raise SopaError("bad_request", cause="format")
    sheets = tuple(replace(own, number=number) for own in reading.sheets)
    return replace(reading, number=number, sheets=sheets)
