"""The two PDFs of some worksheets: the sheets, and their key."""

import io
from collections.abc import Sequence
from dataclasses import replace

from sopaletras.overlay.key import KeyWriter
from sopaletras.overlay.key_layout import KeySheet
from sopaletras.overlay.worksheet import BULLET, Worksheet, WorksheetWriter
from sopaletras.values import PageResult, Puzzle, text
from sopaletras.values.options import KeyOptions, parse_paper


def sheets_pdf(sheets: Sequence[Worksheet], paper: str) -> bytes:
    file = io.BytesIO()
    writer = WorksheetWriter(file, parse_paper(paper), sheets[0].puzzle.title or "")
    for sheet in sheets:
        writer.add(sheet)
    writer.close()
    return file.getvalue()


def key_pdf(sheets: Sequence[Worksheet], paper: str) -> bytes:
    """Each grid is under its pupil's name, or its page's number.

    A lone one has the page to itself.
    """
    file, lang = io.BytesIO(), sheets[0].lang
    options = KeyOptions(
        per_page=1 if len(sheets) == 1 else 4, heading=text("answers", lang)
    )
    writer = KeyWriter(
        file,
        KeySheet(parse_paper(paper), options.per_page, heading=text("answers", lang)),
        options,
        lang,
    )
    for number, sheet in enumerate(sheets, 1):
        label = sheet.puzzle.name or text("key_page", lang, page=number) * (
            len(sheets) > 1
        )
        writer.add(
            PageResult("", number, "solved", puzzles=(_with_its_clues(sheet),)), label
        )
    writer.close()
    return file.getvalue()


def _with_its_clues(sheet: Worksheet) -> Puzzle:
    """The key names the answer to each clue, by its number."""
    pairs = enumerate(zip(sheet.puzzle.words, sheet.listed, strict=True), 1)
    words = (
        word if line == BULLET + word.word else replace(word, clue=str(number))
        for number, (word, line) in pairs
    )
    return replace(sheet.puzzle, words=tuple(words))
