"""The two PDFs of some worksheets: the sheets, and their key.

Their keywords hold what grading needs and the print does not give.
"""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sopaletras.classroom.making.printing import BULLET, Worksheet, WorksheetWriter
from sopaletras.press.key.layout import KeySheet
from sopaletras.press.key.writer import KeyWriter
from sopaletras.press.options import KeyOptions, parse_paper
from sopaletras.values import PageResult, Puzzle, text


def sheets_pdf(sheets: Sequence[Worksheet], paper: str) -> bytes:
    file = io.BytesIO()
    writer = WorksheetWriter(file, parse_paper(paper), sheets[0].puzzle.title or "")
    for sheet in sheets:
        writer.add(sheet)
    renamed = (own for own in sheets if own.label != (own.puzzle.name or ""))
    names = {own.label: own.puzzle.name for own in renamed}
    writer.close(_keywords(names=names, has_clues=bool(clue_answers(sheets))))
    return file.getvalue()


def key_pdf(sheets: Sequence[Worksheet], paper: str) -> bytes:
    """Each grid is under its pupil's name, or its page's number.

    A page holds as many as stay legible.
    """
    largest = [max(sheets, key=lambda own: len(own.puzzle.grid))]
    counts = (own for own in (4, 2) if len(sheets) > 1 and _key(largest, paper, own)[1])
    return _key(sheets, paper, next(counts, 1))[0]


def _key(sheets: Sequence[Worksheet], paper: str, per_page: int) -> tuple[bytes, bool]:
    """The PDF, and whether its type is large enough."""
    file, lang, is_legible = io.BytesIO(), sheets[0].lang, True
    layout = KeySheet(parse_paper(paper), per_page, heading=text("answers", lang))
    writer = KeyWriter(file, layout, KeyOptions(), lang)
    for number, sheet in enumerate(sheets, 1):
        page = text("key_page", lang, page=number) if len(sheets) > 1 else ""
        result = PageResult("", number, "solved", puzzles=(_with_its_clues(sheet),))
        is_legible &= writer.add(result, sheet.label or page)
    writer.close(_keywords(answers=clue_answers(sheets)))
    return file.getvalue(), is_legible


def _keywords(**notes: object) -> str:
    return json.dumps({"sopaletras": notes}) if any(notes.values()) else ""


def clue_answers(sheets: Sequence[Worksheet]) -> list[tuple[str, ...]]:
    """Each list that is printed as clues, once."""
    lists = (
        tuple(word.word for word in own.puzzle.words if word.found)
        for own in sheets
        if not all(line.startswith(BULLET) for line in own.listed)
    )
    return list(dict.fromkeys(filter(None, lists)))


def _with_its_clues(sheet: Worksheet) -> Puzzle:
    """The key names the answer to each clue, by its number."""
    pairs = enumerate(zip(sheet.puzzle.words, sheet.listed, strict=True), 1)
    words = (
        word if line == BULLET + word.word else replace(word, clue=str(number))
        for number, (word, line) in pairs
    )
    return replace(sheet.puzzle, words=tuple(words))


def key_beside(sheets: Path) -> Path:
    return sheets.with_name(f"{sheets.stem}.key{sheets.suffix}")
