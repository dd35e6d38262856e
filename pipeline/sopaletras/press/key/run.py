"""Write one answer key for a whole run."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import starmap
from pathlib import Path

from sopaletras.batch.documents import Document
from sopaletras.batch.drawing import pdf_errors, save_pdf
from sopaletras.batch.ledger import job_of
from sopaletras.batch.outputs import Target
from sopaletras.batch.stored import AnyRun
from sopaletras.inputs.files import page_count, page_label
from sopaletras.inputs.source import Source
from sopaletras.press.key.layout import KeySheet
from sopaletras.press.key.writer import KeyWriter
from sopaletras.press.options import OWN_PAPER, KeyOptions, parse_gutter, parse_paper
from sopaletras.press.places import key_label
from sopaletras.values import PageResult, SopaError

ENDING = ".key.pdf"
OFFICE_PAPERS = ("a4", "letter")
BOUND_GUTTER = "0.25in"  # for a key that goes into a book


def _target(run: AnyRun) -> Target:
    """A folder's key lies beside the folder."""
    out = run.options.out
    if not run.documents:
        raise SopaError("bad_argument", name="sources", value="empty list")
    if out and not out.is_dir():
        if out.suffix.lower() != ".pdf":
            raise SopaError(
                "bad_choice", name="--out", value=out.suffix or str(out), choices=".pdf"
            )
        target = Target(out.with_suffix(""), out.suffix)
    else:
        named, first = Path(run.inputs[0]), run.documents[0]
        home, name = first.home, first.name.name
        if named.is_dir():
            home, name = named.resolve().parent, named.resolve().name
        stem = (out or home) / name
        pages = [page for each in run.documents for page in each.some_pages]
        job = job_of(stem.parent, run.inputs, pages)
        stems = first.stems(stem, pages) if run.one_file else [stem]
        target = Target(run.protected.default_stem(stems, [ENDING], job), ENDING, job)
    run.protected.claim(target.path(), target.job)
    return target


def write_key(
    run: AnyRun, options: KeyOptions, on_read: Callable[[], None] = lambda: None
) -> Iterator[tuple[Document, PageResult]]:
    """The file is in place once the last page has been passed on.

    A run with no words writes none.
    """
    key, target, lang = io.BytesIO(), _target(run), run.options.solve.lang
    writer = KeyWriter(key, _sheet(run, options), options, lang)
    with closing(run.pages(on_read)) as pages:
        for document, result in pages:
            labels = (
                (sheet, _label(sheet, document, len(run.documents), lang))
                for sheet in result.by_sheet()
            )
            if not all(list(starmap(writer.add, labels))):
                result = replace(result, warnings=(*result.warnings, "key_too_small"))
            are_listed = [bool(puzzle.words) for puzzle in result.puzzles]
            if not all(are_listed):
                result = replace(result, warnings=(*result.warnings, "not_in_key"))
            output = str(target.path()) if any(are_listed) else None
            yield document, replace(result, output=output)
    if writer.count:
        writer.close()
        with run.protected.writing(target.path()) as file:
            book = run.documents[0].source if options.append else None
            save_pdf(key.getvalue(), file, run.protected.password, book)
    run.finish()


def _label(sheet: PageResult, document: Document, documents: int, lang: str) -> str:
    """The file, unless it is the one book, and the printed page."""
    parts = [document.name.name] * (documents > 1 or document.page_count == 1)
    if sheet.folio or document.page_count > 1:
        parts.append(key_label(sheet, lang))
    return ", ".join(parts)


def _book(run: AnyRun, flag: str) -> Source:
    first = run.documents[0]
    if first.problem:
        raise SopaError(first.problem.key, **first.problem.values)
    if not run.one_file or first.source.kind() != "pdf":
        raise SopaError("needs_one_pdf", name=flag)
    return first.source


def _sheet(run: AnyRun, options: KeyOptions) -> KeySheet:
    """An appended key goes on from the book's last page, in number and in side."""
    first_page, is_recto = options.first_page, (options.first_page or 1) % 2 == 1
    if options.append:
        book = _book(run, "--append")
        count = page_count(book)
        label = page_label(book, count) or ""
        first_page = first_page or (int(label) if label.isdecimal() else count) + 1
        is_recto = count % 2 == 0
    if options.paper == OWN_PAPER:
        size = _trimmed_size(_book(run, "--paper book"), run.documents[0].pages[-1])
    else:
        size = parse_paper(options.paper)
    is_bound = options.append or options.paper not in OFFICE_PAPERS
    gutter = parse_gutter(options.gutter or (BOUND_GUTTER if is_bound else "0"))
    heading = options.heading or ""
    return KeySheet(size, options.per_page, gutter, heading, first_page, is_recto)


def _trimmed_size(book: Source, page: int) -> tuple[float, float]:
    from sopaletras.overlay.pdf_pages import trimmed_size, unlocked

    with pdf_errors(), book.open() as file, unlocked(file, book.password) as pdf:
        return trimmed_size(pdf.pages[page - 1])
