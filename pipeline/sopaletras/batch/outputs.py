"""Name each document's marked file before any work begins, and write it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from sopaletras.batch.documents import Document
from sopaletras.batch.drawing import Marker, PdfDrawing, marked_picture
from sopaletras.batch.ledger import NAMED, job_of
from sopaletras.batch.protection import Protected
from sopaletras.inputs.source import PICTURE_SUFFIXES, Source
from sopaletras.values import PageResult, SopaError, say
from sopaletras.values.options import DrawOptions

FILE_SUFFIXES = PICTURE_SUFFIXES | {".pdf"}
_SAME_FORMAT = {".jpeg": ".jpg", ".jpe": ".jpg", ".jfif": ".jpg", ".tiff": ".tif"}

Results = Iterator[PageResult]


def default_suffix(source: Source) -> str:
    with source.open() as file:
        is_jpeg = file.read(2) == b"\xff\xd8"
    if not is_jpeg:
        return ".pdf" if source.kind() == "pdf" else ".png"
    own = Path(source.name).suffix
    return own if format_of(own) == ".jpg" else ".jpg"


def format_of(suffix: str) -> str:
    return _SAME_FORMAT.get(suffix.lower(), suffix.lower())


def names_a_file(out: Path | None, *, is_one_input: bool) -> bool:
    """Whether `--out` is the one marked file, and not a folder.

    Only a PDF can hold several inputs.
    """
    if out is None or out.is_dir():
        return False
    return out.suffix.lower() in (FILE_SUFFIXES if is_one_input else {".pdf"})


def _check_named_output(options: DrawOptions) -> None:
    suffix = format_of(options.out.suffix if options.out else "")
    if options.format not in (None, "none") and suffix != f".{options.format}":
        raise SopaError(
            "format_clash", format=str(options.format), path=str(options.out)
        )
    if suffix in (".heic", ".heif") or suffix not in FILE_SUFFIXES:
        choices = ".jpg, .png, .pdf, .webp, .tif"
        raise SopaError("bad_choice", name="--out", value=suffix, choices=choices)


@dataclass(frozen=True)
class Target:
    """Where a document's marked pages go."""

    stem: Path
    ending: str
    job: str = NAMED
    is_numbered: bool = False  # each page is a picture of its own

    def path(self, page: int = 0) -> Path:
        return Path(f"{self.stem}{f'.p{page:03}' * self.is_numbered}{self.ending}")

    @property
    def is_pdf(self) -> bool:
        return self.ending.lower().endswith(".pdf")


class Writer:
    def __init__(
        self,
        documents: Sequence[Document],
        marker: Marker,
        protected: Protected,
        *,
        is_named: bool,
    ) -> None:
        """`is_named` says that `options.out` is a file, and not a folder.

        A name that is not free is refused now.
        """
        self.marker, self.protected = marker, protected
        self.options = options = marker.options
        self._documents, self._is_named = documents, is_named
        if is_named:
            _check_named_output(options)
        self.is_one_pdf = is_named and len(documents) > 1 and options.format != "none"
        self._targets = (
            [] if self.is_one_pdf else list(map(self._claimed_target, documents))
        )
        if self.is_one_pdf and options.out:
            protected.claim(options.out)

    @property
    def folders(self) -> set[Path]:
        """That it will write in."""
        if self.is_one_pdf and self.options.out:
            return {self.options.out.parent}
        return {
            target.stem.parent for target in self._targets if isinstance(target, Target)
        }

    def _claimed_target(self, document: Document) -> Target | SopaError | None:
        """None where it gets no output, and the error where its file has changed."""
        source, options = document.source, self.options
        try:
            if (
                document.problem
                or options.format == "none"
                or (options.out is None and source.kind() == "text")
            ):
                return None
            suffix = f".{options.format}" if options.format else default_suffix(source)
        except SopaError as error:
            return error
        if self._is_named and options.out:
            is_numbered = (
                len(document.pages) > 1 and format_of(options.out.suffix) != ".pdf"
            )
            target = Target(
                options.out.with_suffix(""), options.out.suffix, is_numbered=is_numbered
            )
        else:
            target = self._default_target(document, suffix)
        for path in dict.fromkeys(map(target.path, document.pages)):
            self.protected.claim(path, target.job)
        return target

    def _default_target(self, document: Document, suffix: str) -> Target:
        """NAME.solved.EXT, unless another job's output has that name."""
        stem = (self.options.out or document.home) / document.name
        is_numbered = document.page_count > 1 and suffix != ".pdf"
        pages = () if is_numbered else document.some_pages
        job = job_of(stem.parent, [document.source.name], pages)
        target = Target(Path(), f".{self.marker.label}{suffix}", job, is_numbered)
        paths = dict.fromkeys(map(target.path, document.pages))
        endings = [path.name.removeprefix(".") for path in paths]
        stem = self.protected.default_stem(document.stems(stem, pages), endings, job)
        return replace(target, stem=stem)

    def write(
        self, results: Iterator[Results]
    ) -> Iterator[tuple[Document, PageResult]]:
        """Each document's results, with their outputs."""
        if self.is_one_pdf and self.options.out:
            pairs = zip(self._documents, results, strict=True)
            pages = ((document, result) for document, own in pairs for result in own)
            yield from self._as_pdf(
                pages,
                None,
                Target(self.options.out.with_suffix(""), self.options.out.suffix),
            )
            return
        for document, target, own in zip(
            self._documents, self._targets, results, strict=True
        ):
            if isinstance(target, Target) and target.is_pdf:
                yield from self._as_pdf(
                    ((document, result) for result in own), document, target
                )
                continue
            if isinstance(target, Target):
                own = self._as_pictures(document, own, target)
            elif target:
                own = map(partial(self._failed, error=target), own)
            yield from ((document, result) for result in own)

    def _failed(self, result: PageResult, error: SopaError) -> PageResult:
        message = say(error.notice, self.marker.lang)
        return replace(
            result, status="error", message=message, error=error.notice.key, output=None
        )

    def _as_pictures(
        self, document: Document, results: Results, target: Target
    ) -> Results:
        ahead = None
        if document.page_count == 1 and document.kind == "picture":
            from sopaletras.inputs.picture import decode_ahead

            ahead = decode_ahead(document.source)
        for result in results:
            has_marks = result.frames or result.status not in ("no_puzzle", "no_words")
            if result.status == "error" or not (target.is_numbered or has_marks):
                yield result
                continue
            from sopaletras.overlay import raster

            path = target.path(result.page)
            try:
                with self.protected.writing(path) as file:
                    picture = marked_picture(
                        document.source, result, self.marker, ahead
                    )
                    raster.save(picture, file, format_of(path.suffix))
            except SopaError as error:
                yield self._failed(result, error)
            else:
                yield replace(result, output=str(path))

    def _as_pdf(
        self,
        pages: Iterator[tuple[Document, PageResult]],
        only: Document | None,
        target: Target,
    ) -> Iterator[tuple[Document, PageResult]]:
        """Each page waits for the next, and the last for the file to be saved."""
        held, has_puzzle, summed = None, False, list[PageResult]()
        is_whole = only and not (only.some_pages and self.options.only_pages)
        whole = only.source if only and is_whole else None
        with closing(PdfDrawing(whole, self.marker)) as drawing:
            for document, result in pages:
                if held:
                    yield held
                has_puzzle |= bool(result.puzzles)
                summed += [result] * self.marker.sums_up
                try:
                    if result.status != "error" and (
                        result.puzzles or document.kind != "text"
                    ):
                        drawing.add(document.source, result)
                        result = replace(
                            result, output=str(target.path()) if has_puzzle else None
                        )
                except SopaError as error:
                    result = self._failed(result, error)
                held = (document, result)
            try:
                if has_puzzle:
                    drawing.add_last_pages(summed)
                    with self.protected.writing(target.path()) as file:
                        drawing.save(file, self.protected.password)
            except SopaError as error:
                held = held and (held[0], self._failed(held[1], error))
        if held:
            yield held
