"""Write a document's marked pages, as pictures or as one PDF."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sopaletras.batch.drawing import PdfDrawing, marked_picture
from sopaletras.batch.inputs import Document
from sopaletras.batch.protection import Protected
from sopaletras.inputs.source import PICTURE_SUFFIXES, Source
from sopaletras.model import PageResult, SopaError, say
from sopaletras.model.options import DrawOptions
from sopaletras.runtime.files import write_atomically

if TYPE_CHECKING:
    from sopaletras.batch.drawing import Decoded

FILE_SUFFIXES = PICTURE_SUFFIXES | {".pdf"}
_SAME_FORMAT = {".jpeg": ".jpg", ".jpe": ".jpg", ".jfif": ".jpg", ".tiff": ".tif"}


def default_suffix(source: Source) -> str:
    with source.open() as file:
        is_jpeg = file.read(2) == b"\xff\xd8"
    own = Path(source.name).suffix
    return ".pdf" if source.kind() == "pdf" else ".png" if not is_jpeg else own if format_of(own) == ".jpg" else ".jpg"


def format_of(suffix: str) -> str:
    return _SAME_FORMAT.get(suffix.lower(), suffix.lower())


def check_named_output(options: DrawOptions) -> None:
    suffix = format_of(options.out.suffix if options.out else "")
    if options.format not in (None, "none") and suffix != f".{options.format}":
        raise SopaError("format_clash", format=str(options.format), path=str(options.out))
    if suffix in (".heic", ".heif") or suffix not in FILE_SUFFIXES:
        raise SopaError("bad_choice", name="--out", value=suffix, choices=".jpg, .png, .pdf, .webp, .tif")


@dataclass(frozen=True)
class Writer:
    options: DrawOptions
    is_named: bool  # `options.out` is a file, and not a folder
    protected: Protected
    lang: str

    def write(self, document: Document, results: Iterator[PageResult]) -> Iterator[PageResult]:
        """The results, with their outputs."""
        source, options = document.source, self.options
        try:
            if document.problem or options.format == "none" or (options.out is None and source.kind() == "text"):
                return results
            suffix = f".{options.format}" if options.format else default_suffix(source)
            is_picture = source.kind() == "picture"
        except SopaError as error:  # the file has changed, or gone, since it was listed
            return map(partial(self._failed, error=error), results)
        stem, ending = (options.out or document.home) / document.name, f".{self._label}{suffix}"
        if self.is_named and options.out:
            stem, ending = options.out.with_suffix(""), options.out.suffix
        if ending.lower().endswith(".pdf"):
            return self._as_pdf(source, results, Path(f"{stem}{ending}"))
        ahead = None
        if document.page_count == 1 and is_picture:
            from sopaletras.inputs.picture import decode_ahead

            ahead = decode_ahead(source)
        is_numbered = len(document.pages) > 1 if self.is_named else document.page_count > 1
        return self._as_pictures(source, results, str(stem), ending, is_numbered, ahead)

    @property
    def _label(self) -> str:
        return "graded" if self.options.show == "grades" else "solved"

    def _failed(self, result: PageResult, error: SopaError) -> PageResult:
        return replace(
            result, status="error", message=say(error.notice, self.lang), error=error.notice.key, output=None
        )

    def _as_pictures(
        self,
        source: Source,
        results: Iterator[PageResult],
        stem: str,
        ending: str,
        is_numbered: bool,
        ahead: Decoded | None,
    ) -> Iterator[PageResult]:
        for result in results:
            has_marks = result.frames or result.status not in ("no_puzzle", "no_words")
            if result.status == "error" or not (is_numbered or has_marks):
                yield result
                continue
            from sopaletras.overlay import raster

            path = Path(stem + f".p{result.page:03}" * is_numbered + ending)
            try:
                with write_atomically(self.protected.check(path)) as file:
                    raster.save(marked_picture(source, result, self.options, ahead), file, format_of(path.suffix))
            except SopaError as error:
                yield self._failed(result, error)
            else:
                yield replace(result, output=str(path))

    def _as_pdf(self, source: Source, results: Iterator[PageResult], path: Path) -> Iterator[PageResult]:
        """Each page is passed on when the next arrives, and the last once the file is in place, or has failed."""
        held, has_puzzle, problem, sheets = None, False, None, list[PageResult]()
        with ExitStack() as stack:
            drawing = None
            try:
                self.protected.check(path)
                drawing = stack.enter_context(closing(PdfDrawing(source, self.options, self.lang)))
            except SopaError as error:
                problem = error
            for result in results:
                if held:
                    yield held
                held, has_puzzle = result, has_puzzle or bool(result.puzzles)
                sheets += [result] * (self.options.show == "grades")
                try:
                    if drawing and result.status != "error":
                        drawing.add(result)
                        held = replace(result, output=str(path) if has_puzzle else None)
                except SopaError as error:
                    held = self._failed(result, error)
            try:
                if drawing and has_puzzle:
                    if len(sheets) > 1:
                        drawing.add_class_list(sheets)
                    self._save(drawing, path)
            except SopaError as error:
                problem = error
        if held:
            yield self._failed(held, problem) if problem else held

    def write_class_list(self, results: Sequence[PageResult], path: Path) -> None:
        """As a file of its own, for sheets that came as several files."""
        with closing(PdfDrawing(None, self.options, self.lang)) as drawing:
            drawing.add_class_list(results)
            self._save(drawing, path)

    def _save(self, drawing: PdfDrawing, path: Path) -> None:
        with write_atomically(self.protected.check(path)) as file:
            drawing.save(file)
