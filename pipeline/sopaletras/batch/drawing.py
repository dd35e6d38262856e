"""Put a result's marks on its source, as a picture or in a PDF."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sopaletras.inputs.files import open_colour
from sopaletras.inputs.source import Source
from sopaletras.model import PageResult, SopaError, text
from sopaletras.model.options import DrawOptions
from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.marks import Mark, finding_outlines, page_marks
from sopaletras.report.grades import needs_checking, score_line, sheets_of, why_set_aside
from sopaletras.report.places import place_name
from sopaletras.runtime.files import write_atomically

if TYPE_CHECKING:
    from PIL import Image

    Decoded = Callable[[], Image.Image]

SAME_SHAPE = 0.02  # the share by which a page's proportions may differ from its result's


def _marks(result: PageResult, options: DrawOptions, paper: Colour = WHITE) -> list[Mark]:
    if options.show != "grades":
        return page_marks(result, options, paper)
    from sopaletras.overlay.grades import grade_marks

    return grade_marks(result)


def _check_shape(result: PageResult, width: float, height: float) -> None:
    """Stored results may be given with the wrong file."""
    if result.width and result.height and abs(width * result.height / (height * result.width) - 1) > SAME_SHAPE:
        raise SopaError("other_source", page=result.page)


def _unmarked(source: Source, result: PageResult, ahead: Decoded | None = None) -> tuple[Image.Image, PageResult]:
    from sopaletras.overlay import raster

    if source.kind() == "text":
        if not result.puzzles:
            raise SopaError("no_text_grid")
        return raster.typeset(result)
    picture = ahead() if ahead else open_colour(source, result.page)
    _check_shape(result, *picture.size)
    return picture, result


def marked_picture(
    source: Source, result: PageResult, options: DrawOptions, ahead: Decoded | None = None
) -> Image.Image:
    from sopaletras.overlay import raster

    picture, result = _unmarked(source, result, ahead)
    marks = _marks(result, options, raster.paper_colour(picture, result))
    raster.draw(picture, marks, picture.width / (result.width or picture.width))
    return picture


class PdfDrawing:
    """The original PDF with marks, or a new one made of the source's pictures. With no source, it starts empty."""

    def __init__(self, source: Source | None, options: DrawOptions, lang: str) -> None:
        from sopaletras.overlay.vector import MarkedPdf

        self._source, self._options, self._lang = source, options, lang
        self._stack, self._pages = ExitStack(), set[int]()
        self._original = self._stack.enter_context(source.open()) if source and source.kind() == "pdf" else None
        try:
            with pdf_errors():
                pdf = MarkedPdf(self._original, source.password if source else None, text("answers", lang))
                self._pdf = self._stack.enter_context(closing(pdf))
        except SopaError:
            self.close()
            raise

    def add(self, result: PageResult) -> None:
        assert self._source
        self._pages.add(result.page)
        with pdf_errors():
            if not self._original:
                picture, result = _unmarked(self._source, result)
                self._pdf.add_picture(picture, _marks(result, self._options))
            elif marks := _marks(result, self._options):
                from sopaletras.inputs.pdf import to_user_space

                matrix, size = to_user_space(self._source, result.page)
                _check_shape(result, *size)
                self._pdf.mark(result.page, marks, matrix)

    def add_class_list(self, results: Sequence[PageResult]) -> None:
        """Last pages, with each sheet's name line beside its score."""
        from sopaletras.overlay.class_list import Row, class_list_pages

        lang, rows, others = self._lang, [], []
        for sheet in (own for own in sheets_of(results) if not own.back):
            name = place_name(replace(sheet, source=Path(sheet.source).name), lang)
            if reason := why_set_aside(sheet, lang):
                others.append(f"{name}: {reason}")
            else:
                rows.append(Row(sheet._name_line, name, score_line(sheet, lang), needs_checking(sheet)))
        for picture in class_list_pages(rows, others, lang):
            self._pages.add(self._pdf.add_picture(picture, []))

    def save(self, file: BinaryIO) -> None:
        with pdf_errors():
            if self._original and self._options.only_pages:
                self._pdf.keep_only(self._pages)
            self._pdf.save(file)
        if self._source:
            self._source.open().close()  # it raises if the file has changed under us

    def close(self) -> None:
        self._stack.close()


def annotate_pdf(source: Source, results: Iterable[PageResult], path: Path) -> None:
    """A copy of the PDF, with each finding as a note on its cells or its entry."""
    from sopaletras.inputs.pdf import to_user_space
    from sopaletras.overlay.vector import MarkedPdf

    with pdf_errors(), source.open() as original, closing(MarkedPdf(original, source.password, None)) as pdf:
        for result in (own for own in results if own.findings):
            matrix, size = to_user_space(source, result.page)
            _check_shape(result, *size)
            for at, finding in enumerate(result.findings or ()):
                for outline in finding_outlines(result, finding, at):
                    pdf.annotate(result.page, finding.message, outline, matrix)
        with write_atomically(path) as file:
            pdf.save(file)


@contextmanager
def pdf_errors() -> Iterator[None]:
    import pikepdf

    try:
        yield
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError, TypeError):
        raise SopaError("damaged_pdf") from None
