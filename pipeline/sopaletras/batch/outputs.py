"""Write a document's marked pages, as pictures or as one PDF."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sopaletras.batch.inputs import Document
from sopaletras.inputs.files import open_colour
from sopaletras.inputs.source import PICTURE_SUFFIXES, Source
from sopaletras.model import PageResult, SopaError, say, text
from sopaletras.model.options import DrawOptions
from sopaletras.overlay.marks import finding_area, page_marks
from sopaletras.runtime.files import write_atomically

if TYPE_CHECKING:
    from PIL import Image

    Decoded = Callable[[], Image.Image]

FILE_SUFFIXES = PICTURE_SUFFIXES | {".pdf"}
_SAME_FORMAT = {".jpeg": ".jpg", ".jpe": ".jpg", ".jfif": ".jpg", ".tiff": ".tif"}


class Protected:
    """The run's inputs, known by inode, so that no link or other spelling of a name gets one overwritten."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._files = {identity for path in paths if (identity := self._identity(path))}

    @staticmethod
    def _identity(path: str | Path) -> tuple[int, int] | None:
        try:
            status = os.stat(path)
        except (OSError, ValueError):
            return None
        return status.st_dev, status.st_ino

    def check(self, path: Path) -> Path:
        if self._identity(path) in self._files:
            raise SopaError("overwrites_input", path=str(path))
        return path


def default_suffix(source: Source) -> str:
    with source.open() as file:
        is_jpeg = file.read(2) == b"\xff\xd8"
    own = Path(source.name).suffix
    return ".pdf" if source.kind() == "pdf" else ".png" if not is_jpeg else own if _format(own) == ".jpg" else ".jpg"


def _format(suffix: str) -> str:
    return _SAME_FORMAT.get(suffix.lower(), suffix.lower())


def check_named_output(options: DrawOptions) -> None:
    suffix = _format(options.out.suffix if options.out else "")
    if options.format not in (None, "none") and suffix != f".{options.format}":
        raise SopaError("format_clash", format=str(options.format), path=str(options.out))
    if suffix in (".heic", ".heif"):
        raise SopaError("bad_choice", name="--out", value=suffix, choices=".jpg, .png, .pdf, .webp, .tif")


def write_outputs(
    document: Document,
    results: Iterator[PageResult],
    options: DrawOptions,
    named: bool,
    protected: Protected,
    lang: str,
) -> Iterator[PageResult]:
    """The results, with their outputs. `named` says that `options.out` is a file, and not a folder."""
    source = document.source
    if document.problem or options.format == "none" or (options.out is None and source.kind() == "text"):
        return results
    suffix = f".{options.format}" if options.format else default_suffix(source)
    if named and options.out:
        stem, ending = options.out.with_suffix(""), options.out.suffix
    else:
        stem, ending = (options.out or document.home) / document.name, f".solved{suffix}"
    if ending.lower().endswith(".pdf"):
        return _write_pdf(source, results, Path(f"{stem}{ending}"), options, protected, lang)
    numbered = len(document.pages) > 1 if named else document.page_count > 1
    ahead = None
    if document.page_count == 1 and source.kind() == "picture":
        from sopaletras.inputs.picture import decode_ahead

        ahead = decode_ahead(source)
    return (
        _write_picture(
            source,
            result,
            Path(f"{stem}{f'.p{result.page:03}' if numbered else ''}{ending}"),
            options,
            protected,
            lang,
            ahead,
        )
        if result.status != "error" and (numbered or result.frames or result.status not in ("no_puzzle", "no_words"))
        else result
        for result in results
    )


def _unmarked(source: Source, result: PageResult, ahead: Decoded | None = None) -> tuple[Image.Image, PageResult]:
    from sopaletras.overlay import raster

    if source.kind() == "text":
        return raster.typeset(result)
    return ahead() if ahead else open_colour(source, result.page), result


def draw_picture(
    source: Source, result: PageResult, options: DrawOptions, file: BinaryIO, suffix: str, ahead: Decoded | None = None
) -> None:
    from sopaletras.overlay import raster

    picture, result = _unmarked(source, result, ahead)
    raster.draw(
        picture,
        page_marks(result, options, raster.paper_colour(picture, result)),
        picture.width / (result.width or picture.width),
    )
    raster.save(picture, file, _format(suffix))


def _write_picture(
    source: Source,
    result: PageResult,
    path: Path,
    options: DrawOptions,
    protected: Protected,
    lang: str,
    ahead: Decoded | None,
) -> PageResult:
    try:
        with write_atomically(protected.check(path)) as file:
            draw_picture(source, result, options, file, path.suffix, ahead)
    except SopaError as error:
        return replace(result, status="error", message=say(error.notice, lang))
    return replace(result, output=str(path))


class PdfDrawing:
    """The original PDF with marks, or a new one made of the source's pictures."""

    def __init__(self, source: Source, options: DrawOptions, lang: str) -> None:
        from sopaletras.overlay.vector import MarkedPdf

        self._source, self._options, self._stack, self._pages = source, options, ExitStack(), set[int]()
        self._original = self._stack.enter_context(source.open()) if source.kind() == "pdf" else None
        try:
            with _pdf_errors():
                self._pdf = self._stack.enter_context(
                    closing(MarkedPdf(self._original, source.password, text("answers", lang)))
                )
        except SopaError:
            self.close()
            raise

    def add(self, result: PageResult) -> None:
        self._pages.add(result.page)
        with _pdf_errors():
            if not self._original:
                picture, result = _unmarked(self._source, result)
                self._pdf.add_picture(picture, page_marks(result, self._options))
            elif marks := page_marks(result, self._options):
                from sopaletras.inputs.pdf import to_user_space

                self._pdf.mark(result.page, marks, to_user_space(self._source, result.page))

    def save(self, file: BinaryIO) -> None:
        with _pdf_errors():
            if self._original and self._options.only_pages:
                self._pdf.keep_only(self._pages)
            self._pdf.save(file)

    def close(self) -> None:
        self._stack.close()


def annotate_pdf(source: Source, results: Iterable[PageResult], path: Path) -> None:
    """A copy of the PDF, with each finding as a note on its cells or its entry."""
    from sopaletras.inputs.pdf import to_user_space
    from sopaletras.overlay.vector import MarkedPdf

    with _pdf_errors(), source.open() as original, closing(MarkedPdf(original, source.password, None)) as pdf:
        for result in results:
            for at, finding in enumerate(result.findings or ()):
                pdf.annotate(
                    result.page, finding.message, finding_area(result, finding, at), to_user_space(source, result.page)
                )
        with write_atomically(path) as file:
            pdf.save(file)


@contextmanager
def _pdf_errors() -> Iterator[None]:
    import pikepdf

    try:
        yield
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError, TypeError):
        raise SopaError("damaged_pdf") from None


def _write_pdf(
    source: Source, results: Iterator[PageResult], path: Path, options: DrawOptions, protected: Protected, lang: str
) -> Iterator[PageResult]:
    """Each page is passed on when the next arrives, and the last once the file is in place, or has failed."""
    held, has_puzzle, problem = None, False, None
    with ExitStack() as stack:
        drawing = None
        try:
            protected.check(path)
            drawing = stack.enter_context(closing(PdfDrawing(source, options, lang)))
        except SopaError as error:
            problem = error.notice
        for result in results:
            if held:
                yield held
            held, has_puzzle = result, has_puzzle or bool(result.puzzles)
            try:
                if drawing and result.status != "error":
                    drawing.add(result)
                    held = replace(result, output=str(path) if has_puzzle else None)
            except SopaError as error:
                held = replace(result, status="error", message=say(error.notice, lang))
        try:
            if drawing and has_puzzle:
                with write_atomically(path) as file:
                    drawing.save(file)
        except SopaError as error:
            problem = error.notice
    if held:
        yield replace(held, status="error", message=say(problem, lang), output=None) if problem else held
