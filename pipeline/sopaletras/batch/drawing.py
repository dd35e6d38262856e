"""Put a result's marks on its source, as a picture or in a PDF."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO, ClassVar

import numpy as np

from sopaletras.inputs.files import open_colour
from sopaletras.inputs.source import Source
from sopaletras.overlay.legend import with_legend
from sopaletras.overlay.marks import Mark, page_marks
from sopaletras.values import PageResult, SopaError, text
from sopaletras.values.options import DrawOptions

if TYPE_CHECKING:
    from PIL import Image

    from sopaletras.overlay.vector import MarkedPdf

    Decoded = Callable[[], Image.Image]

# The share by which a page's proportions may differ from its result's.
SAME_SHAPE = 0.02


@dataclass(frozen=True)
class Marker:
    """What a run draws: here, the answers."""

    options: DrawOptions
    lang: str
    label: ClassVar[str] = "solved"  # in the name of an output
    sums_up: ClassVar[bool] = False  # so its PDFs need all their pages' results

    def own_marks(self, result: PageResult) -> list[Mark]:
        return page_marks(result, self.options)

    def marks(self, result: PageResult) -> list[Mark]:
        """Those of a legend lie past the page's foot."""
        has_legend = self.options.flat or self.options.numbers
        result, legend = (
            with_legend(result, self.options) if has_legend else (result, [])
        )
        return legend + self.own_marks(result)

    def painted(self, pixels: np.ndarray, result: PageResult) -> list[np.ndarray]:
        """The page with its marks in the pixels. A flat one gives each of its sheets."""
        from sopaletras.overlay.copies import copies_of
        from sopaletras.overlay.paint import painted

        copies = copies_of(pixels, result, self.options)
        return [painted(own.pixels, self.marks(own.result)) for own in copies]

    def last_pages(self, results: Sequence[PageResult]) -> bytes | None:
        """A PDF that follows the marked pages."""
        return None


def check_origin(source: Source, results: Sequence[PageResult]) -> None:
    """Refuses stored results that were read from other content.

    Those of early releases do not say.
    """
    digests = {result.digest for result in results if result.digest}
    if digests and not source.is_pixels and digests != {source.digest}:
        raise SopaError("stale_results", path=source.name)


def check_proportions(result: PageResult, width: float, height: float) -> None:
    """Stored results may be given with the wrong file."""
    if not (result.width and result.height):
        return
    if abs(width * result.height / (height * result.width) - 1) > SAME_SHAPE:
        raise SopaError("other_source", page=result.page)


def _unmarked(
    source: Source, result: PageResult, ahead: Decoded | None = None
) -> tuple[Image.Image, PageResult]:
    if source.kind() == "text":
        from PIL import Image

        from sopaletras.overlay.text_grid import pictured

        pixels, result = pictured(result)
        return Image.fromarray(pixels), result
    picture = ahead() if ahead else open_colour(source, result.page)
    check_proportions(result, *picture.size)
    return picture, result


def marked_picture(
    source: Source, result: PageResult, marker: Marker, ahead: Decoded | None = None
) -> Image.Image:
    from sopaletras.overlay import raster
    from sopaletras.overlay.copies import side_by_side

    picture, result = _unmarked(source, result, ahead)
    options = marker.options
    if result.outline or options.flat or options.upright or options.numbers:
        pixels, _ = side_by_side(marker.painted(np.asarray(picture), result))
        return raster.like(picture, pixels, is_resized=options.flat)
    marks = marker.marks(result)
    raster.draw(picture, marks, picture.width / (result.width or picture.width))
    return picture


class PdfDrawing:
    """A marked copy of the `whole` source, if that is a PDF, or of the pages added."""

    def __init__(self, whole: Source | None, marker: Marker) -> None:
        self._whole = None if marker.options.flat else whole
        self._marker = marker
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
            pdf = MarkedPdf(original, password, text("answers", self._marker.lang))
        return self._stack.enter_context(closing(pdf))

    def add(self, source: Source, result: PageResult) -> None:
        with pdf_errors():
            is_flat = self._marker.options.flat and result.puzzles
            if source.kind() != "pdf" or result.outline or is_flat:
                self._add_picture(source, result)
                return
            from sopaletras.inputs.pdf import to_user_space

            number = result.page
            if source != self._whole:
                number = self._pdf.add_page_of(
                    self._file(source), source.password, result.page
                )
            if marks := self._marker.marks(result):
                matrix, size = to_user_space(source, result.page)
                check_proportions(result, *size)
                self._pdf.mark(number, marks, matrix)

    def _add_picture(self, source: Source, result: PageResult) -> None:
        from sopaletras.overlay import raster
        from sopaletras.overlay.copies import copies_of

        picture, result = _unmarked(source, result)
        options = replace(self._marker.options, upright=False)
        for pixels, own in copies_of(np.asarray(picture), result, options):
            page = raster.like(
                picture, pixels, is_resized=options.flat and bool(own.puzzles)
            )
            self._pdf.add_picture(page, self._marker.marks(own))

    def add_last_pages(self, results: Sequence[PageResult]) -> None:
        if pages := self._marker.last_pages(results):
            self._pdf.append(io.BytesIO(pages))

    def save(self, file: BinaryIO, password: str | None) -> None:
        with pdf_errors():
            self._pdf.save(file, password)
        for source in filter(None, (self._whole, *self._files)):
            source.open().close()  # it raises if the file has changed under us

    def close(self) -> None:
        self._stack.close()


def save_pdf(
    content: bytes, file: BinaryIO, password: str | None, after: Source | None = None
) -> None:
    """A PDF that was made afresh, alone or after a copy of another."""
    from sopaletras.overlay.vector import MarkedPdf

    with (
        pdf_errors(),
        after.open() if after else io.BytesIO(content) as first,
        closing(MarkedPdf(first, password, None)) as pdf,
    ):
        if after:
            pdf.append(io.BytesIO(content))
        pdf.save(file, password)


@contextmanager
def pdf_errors() -> Iterator[None]:
    import pikepdf

    try:
        yield
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError, TypeError):
        raise SopaError("damaged_pdf") from None
