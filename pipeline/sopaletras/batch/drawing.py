"""Put a result's marks on its source, as a picture or in a PDF."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from sopaletras.batch.protection import Protected
from sopaletras.inputs.files import open_colour, open_page
from sopaletras.inputs.source import Source
from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.marks import Mark, finding_outlines, page_marks
from sopaletras.report.grades import (
    missing_pupils,
    needs_checking,
    pupil_name,
    score_line,
    sheets_of,
    why_missing,
    why_set_aside,
)
from sopaletras.report.places import place_name
from sopaletras.values import Box, PageResult, SopaError, text
from sopaletras.values.options import DrawOptions

if TYPE_CHECKING:
    from PIL import Image

    from sopaletras.overlay.vector import MarkedPdf

    Decoded = Callable[[], Image.Image]

# The share by which a page's proportions may differ from its result's.
SAME_SHAPE = 0.02


def marks_of(
    result: PageResult, options: DrawOptions, paper: Colour = WHITE
) -> list[Mark]:
    if options.show != "grades":
        return page_marks(result, options, paper)
    from sopaletras.overlay.grades import grade_marks

    return grade_marks(result)


def check_origin(source: Source, results: Sequence[PageResult]) -> None:
    """Refuses stored results that were read from other content.

    Those of early releases do not say.
    """
    digests = {result.digest for result in results if result.digest}
    if digests and not source.is_pixels and digests != {source.digest}:
        raise SopaError("stale_results", path=source.name)


def _check_shape(result: PageResult, width: float, height: float) -> None:
    """Stored results may be given with the wrong file."""
    if (
        result.width
        and result.height
        and abs(width * result.height / (height * result.width) - 1) > SAME_SHAPE
    ):
        raise SopaError("other_source", page=result.page)


def _unmarked(
    source: Source, result: PageResult, ahead: Decoded | None = None
) -> tuple[Image.Image, PageResult]:
    from sopaletras.overlay import raster

    if source.kind() == "text":
        if not result.puzzles:
            raise SopaError("no_text_grid")
        return raster.typeset(result)
    picture = ahead() if ahead else open_colour(source, result.page)
    _check_shape(result, *picture.size)
    return picture, result


def with_name_lines(source: Source, result: PageResult) -> PageResult:
    """Stored results say where each name line is, and hold no pixels."""
    from sopaletras.text.name_line import cut_name_line

    if not any(sheet.name_box for sheet in result.by_sheet()):
        return result
    page = open_page(source, result.page)

    def cut(box: Box | None) -> bytes:
        return cut_name_line(page.grey, np.array(box) / page.scale) if box else b""

    sheets = tuple(
        replace(sheet, _name_line=cut(sheet.name_box)) for sheet in result.sheets
    )
    return replace(result, sheets=sheets, _name_line=cut(result.name_box))


def marked_picture(
    source: Source,
    result: PageResult,
    options: DrawOptions,
    ahead: Decoded | None = None,
) -> Image.Image:
    from sopaletras.overlay import raster

    picture, result = _unmarked(source, result, ahead)
    marks = marks_of(result, options, raster.paper_colour(picture, result))
    raster.draw(picture, marks, picture.width / (result.width or picture.width))
    return picture


class PdfDrawing:
    """A PDF with marks.

    It is a copy of the `whole` source, if that is a PDF, and else has only the pages
    added.
    """

    def __init__(self, whole: Source | None, options: DrawOptions, lang: str) -> None:
        self._whole, self._options, self._lang = whole, options, lang
        self._stack, self._files = ExitStack(), dict[Source, BinaryIO]()

    def _file(self, source: Source) -> BinaryIO:
        if source not in self._files:
            self._files[source] = self._stack.enter_context(source.open())
        return self._files[source]

    @cached_property
    def _pdf(self) -> MarkedPdf:
        from sopaletras.overlay.vector import MarkedPdf

        original, password = None, None
        if self._whole and self._whole.kind() == "pdf":
            original, password = self._file(self._whole), self._whole.password
        with pdf_errors():
            pdf = MarkedPdf(original, password, text("answers", self._lang))
        return self._stack.enter_context(closing(pdf))

    def add(self, source: Source, result: PageResult) -> None:
        with pdf_errors():
            if source.kind() != "pdf" or result.outline:
                picture, result = _unmarked(source, result)
                marks = marks_of(result, self._options)
                if result.outline:
                    from sopaletras.overlay.raster import one_sheet

                    picture, marks = one_sheet(picture, marks, result)
                self._pdf.add_picture(picture, marks)
                return
            from sopaletras.inputs.pdf import to_user_space

            number = result.page
            if source != self._whole:
                number = self._pdf.add_page_of(
                    self._file(source), source.password, result.page
                )
            if marks := marks_of(result, self._options):
                matrix, size = to_user_space(source, result.page)
                _check_shape(result, *size)
                self._pdf.mark(number, marks, matrix)

    def add_class_list(self, results: Sequence[PageResult]) -> None:
        """Last pages, with each sheet's name line beside its score.

        A lone sheet gets none.
        """
        from sopaletras.overlay.class_list import Row, class_list_pages

        lang, rows, others = self._lang, [], []
        for sheet in (own for own in sheets_of(results) if not own.back):
            name = place_name(replace(sheet, source=Path(sheet.source).name), lang)
            if reason := why_set_aside(sheet, lang):
                others.append(f"{name}: {reason}")
            else:
                rows.append(
                    Row(
                        sheet._name_line,
                        name,
                        score_line(sheet, lang),
                        needs_checking(sheet),
                        pupil_name(sheet),
                    )
                )
        reason = why_missing(sheets_of(results), lang)
        others += [f"{name}: {reason}" for name in missing_pupils(sheets_of(results))]
        for picture in (
            class_list_pages(rows, others, lang) if len(sheets_of(results)) > 1 else ()
        ):
            self._pdf.add_picture(picture, [])

    def save(self, file: BinaryIO, password: str | None) -> None:
        with pdf_errors():
            self._pdf.save(file, password)
        for source in filter(None, (self._whole, *self._files)):
            source.open().close()  # it raises if the file has changed under us

    def close(self) -> None:
        self._stack.close()


def annotate_pdf(
    source: Source, results: Sequence[PageResult], path: Path, protected: Protected
) -> None:
    """A copy of the PDF, with each finding as a note on its cells or its entry."""
    from sopaletras.inputs.pdf import to_user_space
    from sopaletras.overlay.vector import MarkedPdf

    with (
        pdf_errors(),
        source.open() as original,
        closing(MarkedPdf(original, source.password, None)) as pdf,
    ):
        for result in (own for own in results if own.findings):
            matrix, size = to_user_space(source, result.page)
            _check_shape(result, *size)
            for at, finding in enumerate(result.findings or ()):
                for outline in finding_outlines(result, finding, at):
                    pdf.annotate(result.page, finding.message, outline, matrix)
        with protected.writing(path) as file:
            pdf.save(file)


@contextmanager
def pdf_errors() -> Iterator[None]:
    import pikepdf

    try:
        yield
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError, TypeError):
        raise SopaError("damaged_pdf") from None
