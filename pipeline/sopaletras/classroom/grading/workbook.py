"""A class's scores as a workbook: pupils, missed words, and sheets set aside."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from sopaletras.classroom.grading.scores import (
    exercises,
    graded_words,
    keyed_words,
    marked_count,
    marks_by_key,
    missing_pupils,
    needs_checking,
    pupil_name,
    stray_count,
    why_missing,
    why_set_aside,
    word_names,
)
from sopaletras.report.places import place_name
from sopaletras.report.rows import Percentage, Picture, WorkbookRows
from sopaletras.values import PageResult, text

SCORE_HEADINGS = ("name", "score", "total", "percentage")
SHEET_HEADINGS = ("strays", "check", "message", "title", "folio", "file")
WORD_HEADINGS = ("word", "missed", "pupils", "percentage")


def write_workbook(file: BinaryIO, sheets: Sequence[PageResult], lang: str) -> None:
    rows = WorkbookRows(file, text("column_scores", lang))
    _write_pupils(rows, sheets, lang)
    _write_words(rows, sheets, lang)
    others = [
        (sheet, reason) for sheet in sheets if (reason := why_set_aside(sheet, lang))
    ]
    if others:
        rows.begin_sheet(text("set_aside", lang))
        rows.write(*_headings(("file", "message"), lang))
        for sheet, reason in others:
            rows.write(_file_name(sheet, lang), reason)
    rows.close()


def _headings(keys: Sequence[str], lang: str) -> list[str]:
    return [text(f"column_{key}", lang) for key in keys]


def _file_name(sheet: PageResult, lang: str) -> str:
    return place_name(sheet, lang).replace(sheet.source, Path(sheet.source).name, 1)


def _pupils_sheets(sheets: Sequence[PageResult], lang: str) -> Iterator[PageResult]:
    """A sheet that is set aside counts too, if its pupil would else have no row."""
    counted = {pupil_name(own) for own in sheets if not why_set_aside(own, lang)}
    for sheet in sheets:
        name = pupil_name(sheet)
        is_by_hand = any(own.set_aside == "by_hand" for own in sheet.puzzles)
        is_only = name not in counted if name else is_by_hand
        if is_only or not why_set_aside(sheet, lang):
            yield sheet


def _write_pupils(rows: WorkbookRows, sheets: Sequence[PageResult], lang: str) -> None:
    """One whose sheet is unread, set aside or missing has a row with no score."""
    names = word_names(keyed_words(sheets))
    first, last = _headings(SCORE_HEADINGS, lang), _headings(SHEET_HEADINGS, lang)
    rows.write(*first, *names.values(), *last)
    for sheet in _pupils_sheets(sheets, lang):
        words, marked = graded_words(sheet), marked_count(sheet)
        name = pupil_name(sheet) or (
            Picture(sheet._name_line) if sheet._name_line else None
        )
        share = Percentage(marked / len(words)) if words else None
        score = (marked, len(words), share) if words else (None,) * 3
        marks = marks_by_key(sheet)
        check = text("check_by_eye", lang) if needs_checking(sheet) else None
        message = why_set_aside(sheet, lang) or sheet.message
        notes = (stray_count(sheet) if words else None, check, message)
        title = sheet.puzzles[0].title if sheet.puzzles else None
        place = (title, sheet.folio, _file_name(sheet, lang))
        rows.write(name, *score, *map(marks.get, names), *notes, *place)
    reason = why_missing(sheets, lang)
    for name in missing_pupils(sheets):
        rows.write(name, *[None] * (len(SCORE_HEADINGS) + len(names) + 1), reason)


def _write_words(rows: WorkbookRows, sheets: Sequence[PageResult], lang: str) -> None:
    """The most missed first."""
    sheets = [sheet for group in exercises(sheets) for sheet in group]
    words = keyed_words(sheets)
    names, asked = word_names(words), Counter(key for key, _ in words)
    missed = Counter(key for key, word in words if not word.marked)
    rows.begin_sheet(text("column_words", lang))
    rows.write(*_headings(WORD_HEADINGS, lang))
    for key in sorted(names, key=lambda own: -missed[own]):
        rows.write(
            names[key], missed[key], asked[key], Percentage(missed[key] / asked[key])
        )
