"""Write one answer key for a whole run."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import BinaryIO

from sopaletras.batch.drawing import pdf_errors
from sopaletras.batch.inputs import Document
from sopaletras.batch.run import Run
from sopaletras.batch.stored import StoredRun
from sopaletras.inputs.files import page_count, page_label
from sopaletras.inputs.source import Source
from sopaletras.model import PageResult, SopaError
from sopaletras.model.options import OWN_PAPER, KeyOptions, parse_paper
from sopaletras.overlay.key import KeyWriter
from sopaletras.overlay.key_layout import KeySheet
from sopaletras.report.places import key_label
from sopaletras.runtime.files import write_atomically

OFFICE_PAPERS = ("a4", "letter")
BOUND_GUTTER = "0.25in"  # for a key that goes into a book


def key_path(run: Run | StoredRun, out: Path | None) -> Path:
    """A folder's key lies beside the folder."""
    if not run.documents:
        raise SopaError("bad_argument", name="sources", value="empty list")
    folder, first = run.first_input.resolve(), run.documents[0]
    home, name = (folder.parent, folder.name) if run.first_input.is_dir() else (first.home, first.name.name)
    if out and not out.is_dir() and out.suffix.lower() != ".pdf":
        raise SopaError("bad_choice", name="--out", value=out.suffix or str(out), choices=".pdf")
    return run.protected.check(out if out and not out.is_dir() else (out or home) / f"{name}.key.pdf")


def write_key(
    run: Run | StoredRun, path: Path, options: KeyOptions, lang: str, on_read: Callable[[], None] = lambda: None
) -> Iterator[tuple[Document, PageResult]]:
    """The file is in place once the last page has been passed on. A run with no puzzle writes none."""
    key = io.BytesIO()
    writer = KeyWriter(key, _sheet(run, options), options, lang)
    with closing(run.pages(on_read)) as pages:
        for document, result in pages:
            labels = ((sheet, _label(sheet, document, len(run.documents), lang)) for sheet in result.by_sheet())
            if not all(list(starmap(writer.add, labels))):
                result = replace(result, warnings=(*result.warnings, "key_too_small"))
            yield document, replace(result, output=str(path) if result.puzzles else None)
    if writer.count:
        writer.close()
        with write_atomically(path) as file:
            if options.append:
                _append(run.documents[0].source, key, file)
            else:
                file.write(key.getvalue())
    run.finish()


def _label(sheet: PageResult, document: Document, documents: int, lang: str) -> str:
    """Where its puzzles come from: the file, unless it is the one book, and the printed page."""
    parts = [document.name.name] * (documents > 1 or document.page_count == 1)
    if sheet.folio or document.page_count > 1:
        parts.append(key_label(sheet, lang))
    return ", ".join(parts)


def _book(run: Run | StoredRun, flag: str) -> Source:
    first = run.documents[0]
    if first.problem:
        raise SopaError(first.problem.key, **first.problem.values)
    if not run.one_file or first.source.kind() != "pdf":
        raise SopaError("needs_one_pdf", name=flag)
    return first.source


def _sheet(run: Run | StoredRun, options: KeyOptions) -> KeySheet:
    """A key that is appended goes on from the book's last page, in its number and in its side of the leaf."""
    from sopaletras.inputs.pdf import to_user_space

    first_page, is_recto = options.first_page, (options.first_page or 1) % 2 == 1
    if options.append:
        book = _book(run, "--append")
        count = page_count(book)
        label = page_label(book, count) or ""
        first_page, is_recto = first_page or (int(label) if label.isdecimal() else count) + 1, count % 2 == 0
    if options.paper == OWN_PAPER:
        size = to_user_space(_book(run, "--paper book"), run.documents[0].pages[-1])[1]
    else:
        size = parse_paper(options.paper)
    is_bound = options.append or options.paper not in OFFICE_PAPERS
    return KeySheet.of(size, options, options.gutter or BOUND_GUTTER * is_bound, first_page, is_recto)


def _append(book: Source, key: BinaryIO, file: BinaryIO) -> None:
    from sopaletras.overlay.vector import MarkedPdf

    with pdf_errors(), book.open() as original, closing(MarkedPdf(original, book.password, None)) as pdf:
        pdf.append(key)
        pdf.save(file)
