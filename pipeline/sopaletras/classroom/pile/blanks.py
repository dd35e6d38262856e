"""Read the blank sheets of a class, with what our own PDFs say of them."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sopaletras.batch.book.pages import listed_pages
from sopaletras.batch.documents import list_documents
from sopaletras.classroom.making.handouts import key_beside
from sopaletras.classroom.pile.copies import Blank
from sopaletras.inputs.source import Source
from sopaletras.stages.files import read_page
from sopaletras.stages.name_line import name_labels
from sopaletras.values import Notice, Reading, SopaError, TextLine, say
from sopaletras.values.options import ReadOptions, SolveOptions

PRINTED = 0.95  # the mean confidence from which a name is print, and no handwriting


def read_blank(source: Source | None, read: ReadOptions, solve: SolveOptions) -> Blank:
    if source is None:
        return Blank()
    (document, *_), _ = list_documents([source], None, one_folder=False)
    read = replace(read, pile=False, in_book=document.page_count > 1)
    readings = (read_page(source, number, read) for number in document.pages)
    notes = notes_of(source)
    key = key_beside(Path(source.name))
    if notes.get("has_clues") and source.data is None and not solve.words:
        of_key = notes_of(Source(str(key), password=source.password))
        notes["answers"] = of_key.get("answers", [])
        if not (notes["answers"] or solve.meanings):
            raise SopaError("needs_its_key", path=source.name, key_path=str(key))
    return blank_of(source.name, readings, notes, solve)


def blank_of(
    name: str, readings: Iterable[Reading], notes: dict[str, Any], solve: SolveOptions
) -> Blank:
    pages = list(listed_pages(name, readings, solve, None))
    if not any(sheet.puzzles for page in pages for sheet in page.sheets):
        cause = pages[0].sheets[0].reading.notice or Notice("blank_has_no_puzzle")
        raise SopaError("in_file", path=name, cause=say(cause, solve.lang))
    answers = [] if solve.words else notes.get("answers", [])
    return Blank(pages, notes.get("names", {}), answers)


def notes_of(source: Source) -> dict[str, Any]:
    """As `making.handouts` wrote them. Any other file has none."""
    from sopaletras.inputs.pdf import keywords

    with suppress(SopaError, ValueError, KeyError, TypeError, AttributeError):
        if source.kind() == "pdf":
            notes = json.loads(keywords(source))["sopaletras"]
            names, answers = notes.get("names", {}), notes.get("answers", [])
            return {
                "names": {label: str(name) for label, name in names.items()},
                "answers": [list(map(str, words)) for words in answers],
                "has_clues": notes.get("has_clues"),
            }
    return {}


def printed_name(lines: Sequence[TextLine]) -> str | None:
    """The name after the label, on a sheet that was made for one pupil."""
    sure = (
        line for line in name_labels(lines) if line.transcript.mean_confidence > PRINTED
    )
    names = (" ".join(line.text.partition(":")[2].split()) for line in sure)
    worded = (name for name in names if any(map(str.isalnum, name)))
    return next((name for name in worded if not re.search("[_:]|[.]{3}", name)), None)
