"""A class on a page: each sheet's name line, as the pupil wrote it, beside its score.

Lengths are in points.
"""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sopaletras.classroom.grading import scores
from sopaletras.press.options import PAPERS
from sopaletras.press.typesetter import DARK, GREY, RED, Typesetter, printable_words
from sopaletras.report.places import place_name
from sopaletras.values import PageResult, text

WIDTH, HEIGHT = PAPERS["a4"]
MARGIN, NAME_WIDTH = 38, 317
SCORE_LEFT = MARGIN + NAME_WIDTH + 12
ROW, LINE = 48, 15  # for a pupil, and for a sheet that is set aside
LARGE, SMALL = 13.5, 9  # sizes of type


def class_list(sheets: Sequence[PageResult], lang: str) -> bytes:
    """As a PDF. The sheets that are no pupil's, and the absent pupils, come last."""
    file = io.BytesIO()
    writer = _ListWriter(file, lang)
    for sheet in sheets:
        if not scores.why_set_aside(sheet, lang):
            writer.add_pupil(sheet)
    if others := list(_set_aside(sheets, lang)):
        for line in (f"{text('set_aside', lang)}:", *others):
            writer.add_line(line)
    writer.type.canvas.save()
    return file.getvalue()


def _set_aside(sheets: Sequence[PageResult], lang: str) -> Iterator[str]:
    for sheet in sheets:
        if (reason := scores.why_set_aside(sheet, lang)) and not sheet.back:
            name = printable_words(scores.pupil_name(sheet) or "")
            yield ": ".join(filter(None, [name, _place(sheet, lang), reason]))
    reason = scores.why_missing(sheets, lang)
    yield from (f"{name}: {reason}" for name in scores.missing_pupils(sheets))


def _place(sheet: PageResult, lang: str) -> str:
    return place_name(replace(sheet, source=Path(sheet.source).name), lang)


class _ListWriter:
    def __init__(self, file: io.BytesIO, lang: str) -> None:
        self._lang, self._heading = lang, text("class_list", lang)
        self.type = Typesetter(file, (WIDTH, HEIGHT), self._heading)
        self._begin_page()

    def _begin_page(self) -> None:
        self.type.write((MARGIN, HEIGHT - MARGIN - LARGE), self._heading, LARGE)
        self._level = HEIGHT - MARGIN - 2.5 * LARGE

    def _take(self, height: float) -> float:
        """Gives the foot of the next free band of this height."""
        if self._level - height < MARGIN:
            self.type.canvas.showPage()
            self._begin_page()
        self._level -= height
        return self._level

    def add_line(self, line: str) -> None:
        for own in self.type.wrapped(line, SMALL, WIDTH - 2 * MARGIN):
            self.type.write((MARGIN, self._take(LINE)), own, SMALL, DARK)

    def add_pupil(self, sheet: PageResult) -> None:
        type_, lang, foot = self.type, self._lang, self._take(ROW)
        type_.stroke_with(GREY, 0)
        type_.canvas.line(MARGIN, foot + ROW, WIDTH - MARGIN, foot + ROW)
        # A name that the font cannot print shows as it does on the sheet.
        name = scores.pupil_name(sheet)
        if name and name == printable_words(name):
            name = type_.fitted(name, LARGE, NAME_WIDTH)
            type_.write((MARGIN, foot + (ROW - LARGE) / 2), name, LARGE)
        else:
            type_.picture(sheet._name_line, (MARGIN, foot + 2), (NAME_WIDTH, ROW - 4))
        type_.write((SCORE_LEFT, foot + 31), scores.score_line(sheet, lang), LARGE)
        # The end of a long place has its page.
        place = type_.fitted(
            _place(sheet, lang)[::-1], SMALL, WIDTH - MARGIN - SCORE_LEFT
        )
        type_.write((SCORE_LEFT, foot + 18), place[::-1], SMALL, DARK)
        if scores.needs_checking(sheet):
            type_.write((SCORE_LEFT, foot + 6), text("check_by_eye", lang), SMALL, RED)
