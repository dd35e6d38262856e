"""Grade a class's sheets, and write what the teacher takes away."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from sopaletras.batch.book.pages import Documents, listed_pages
from sopaletras.batch.documents import CLASS_LIST, Document
from sopaletras.batch.drawing import save_pdf
from sopaletras.batch.ledger import job_of
from sopaletras.batch.options import RunOptions
from sopaletras.batch.outputs import Target, Writer
from sopaletras.batch.stored import AnyRun, StoredRun
from sopaletras.classroom.grading.class_list import class_list
from sopaletras.classroom.grading.marker import GradeMarker
from sopaletras.classroom.grading.pupil_copies import ENDING, write_pupil_copies
from sopaletras.classroom.grading.scores import graded_words, write_grades
from sopaletras.classroom.grading.workbook import write_workbook
from sopaletras.inputs.files import open_page
from sopaletras.inputs.source import Source
from sopaletras.report.rows import WORKBOOK
from sopaletras.values import Box, PageResult, SopaError
from sopaletras.values.options import ReadOptions, SolveOptions
from sopaletras.values.page_result import sheets_of


def for_grading(options: RunOptions, blank: Source | None = None) -> RunOptions:
    """`blank` is the class's sheet with nothing written on it.

    Print is read even where the words are typed: it has the name line.
    """
    read = replace(options.read, pen=True, pile=True, lists=True)
    return replace(
        options,
        read=read,
        solve=replace(options.solve, marks=True),
        draw=replace(options.draw, only_pages=True),
        solver=partial(_grade_documents, blank, read),
        marker=GradeMarker,
    )


def _grade_documents(
    source: Source | None,
    read: ReadOptions,
    documents: Documents,
    options: SolveOptions,
) -> Iterator[Iterator[PageResult]]:
    # Only now, since they need OpenCV.
    from sopaletras.classroom.pile.blanks import read_blank
    from sopaletras.classroom.pile.grading import Pile

    blank = read_blank(source, read, options)
    listed = [list(listed_pages(*document, options, None)) for document in documents]
    pile = Pile([page for pages in listed for page in pages], blank, options.lang)
    return (map(pile.result, pages) for pages in listed)


def grade_run(
    run: AnyRun,
    report: Path | None,
    per_pupil: Path | None,
    on_read: Callable[[], None] = lambda: None,
) -> list[PageResult]:
    """Every page's result. One names an output only if that file was written."""
    writer = run.open_writer() if isinstance(run, StoredRun) else run.writer
    protected, lang = run.protected, run.options.solve.lang
    class_lists = _class_lists(run, writer)
    with ExitStack() as stack:
        file = report and stack.enter_context(
            protected.writing(protected.claim_report(report))
        )
        if isinstance(run, StoredRun):
            _cut_name_lines(run)
            results = list(run.draw(writer))
        else:
            pages = stack.enter_context(closing(run.pages(on_read)))
            results = [result for _, result in pages]
        if file and report and report.suffix.lower() == WORKBOOK:
            write_workbook(file, sheets_of(results), lang)
        elif file and report:
            write_grades(file, report.suffix, sheets_of(results), lang)
    for target, names in class_lists.items():
        own = [result for result in results if result.source in names]
        if any(map(graded_words, sheets_of(own))):
            with protected.writing(target.path()) as file:
                save_pdf(class_list(sheets_of(own), lang), file, protected.password)
    if per_pupil:
        sources = [each.source for each in run.documents]
        write_pupil_copies(results, sources, per_pupil, writer)
    run.finish()
    saved = set(map(str, protected.saved))
    return [
        own if own.output in saved else replace(own, output=None) for own in results
    ]


def _class_lists(run: AnyRun, writer: Writer) -> dict[Target, set[str]]:
    """For each class that came as several files: its list's place, and its files."""
    out, lists = writer.options.out, {}
    if writer.is_one_pdf or writer.options.format == "none":
        return {}
    for home, documents in _classes(run.documents).items():
        folder = out or home
        inputs = {
            each.source.name if each.is_named else str(each.home) for each in documents
        }
        job = job_of(
            folder, inputs, [page for each in documents for page in each.some_pages]
        )
        stem = run.protected.default_stem([folder / CLASS_LIST], [ENDING], job)
        target = Target(stem, ENDING, job)
        run.protected.claim(target.path(), job)
        lists[target] = {each.source.name for each in documents}
    return lists


def _classes(documents: Sequence[Document]) -> dict[Path, list[Document]]:
    """The files of one folder are a class.

    Those that are alone in theirs are one more, in the folder above them.
    """
    folders = defaultdict[Path, list[Document]](list)
    for document in documents:
        folders[document.home].append(document)
    alone = [folders.pop(home)[0] for home in list(folders) if len(folders[home]) == 1]
    if len(alone) > 1:
        common = Path(os.path.commonpath([each.home.resolve() for each in alone]))
        folders[common if os.access(common, os.W_OK) else alone[0].home] += alone
    return folders


def _cut_name_lines(run: StoredRun) -> None:
    """Out of each file that is still there."""
    for document, group in zip(run.documents, run.groups, strict=True):
        with suppress(SopaError):
            group[:] = [_with_name_lines(document.source, own) for own in group]


def _with_name_lines(source: Source, result: PageResult) -> PageResult:
    """Stored results say where each name line is, and hold no pixels."""
    from sopaletras.stages.name_line import cut_name_line

    if not any(sheet.name_box for sheet in result.by_sheet()):
        return result
    page = open_page(source, result.page)

    def cut(box: Box | None) -> bytes:
        return cut_name_line(page.grey, np.array(box) / page.scale) if box else b""

    sheets = tuple(
        replace(sheet, _name_line=cut(sheet.name_box)) for sheet in result.sheets
    )
    return replace(result, sheets=sheets, _name_line=cut(result.name_box))
