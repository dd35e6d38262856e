"""Grade a class's sheets, and write what the teacher takes away."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from sopaletras.batch.inputs import CLASS_LIST, Document
from sopaletras.batch.ledger import job_of
from sopaletras.batch.outputs import Target, Writer
from sopaletras.batch.pupil_copies import ENDING, write_pupil_copies
from sopaletras.batch.run import Run, RunOptions
from sopaletras.batch.stored import StoredRun
from sopaletras.report.grades import graded_words, sheets_of, write_grades
from sopaletras.report.rows import WORKBOOK
from sopaletras.report.workbook import write_workbook
from sopaletras.values import PageResult


@dataclass(frozen=True)
class GradeOutputs:
    writer: Writer  # of the graded copies
    report: Path | None = None
    per_pupil: Path | None = None  # a folder


def for_grading(options: RunOptions) -> RunOptions:
    """The print is read even where the words are typed, to find the name line and a
    place for the score.
    """
    read, solve = (
        replace(options.read, pen=True, pile=True, lists=True),
        replace(options.solve, marks=True),
    )
    return replace(
        options, read=read, solve=solve, draw=replace(options.draw, show="grades")
    )


def grade_run(
    run: Run | StoredRun,
    outputs: GradeOutputs,
    on_read: Callable[[], None] = lambda: None,
) -> list[PageResult]:
    """Every page's result. One names an output only if that file was written."""
    writer, protected, report = outputs.writer, run.protected, outputs.report
    class_lists = _class_lists(run, writer)
    with ExitStack() as stack:
        file = report and stack.enter_context(
            protected.writing(protected.claim_report(report))
        )
        if isinstance(run, StoredRun):
            results = list(run.with_name_lines().draw(writer))
        else:
            results = [
                result for _, result in stack.enter_context(closing(run.pages(on_read)))
            ]
        if file and report and report.suffix.lower() == WORKBOOK:
            write_workbook(file, sheets_of(results), writer.lang)
        elif file and report:
            write_grades(file, report.suffix, sheets_of(results), writer.lang)
    for target, sources in class_lists.items():
        own = [result for result in results if result.source in sources]
        if any(map(graded_words, sheets_of(own))):
            writer.write_class_list(own, target)
    if outputs.per_pupil:
        write_pupil_copies(
            results, [each.source for each in run.documents], outputs.per_pupil, writer
        )
    run.finish()
    saved = set(map(str, protected.saved))
    return [
        result if result.output in saved else replace(result, output=None)
        for result in results
    ]


def _class_lists(run: Run | StoredRun, writer: Writer) -> dict[Target, set[str]]:
    """Sheets that came as several files get a list of their own: each one's place, and
    its sheets' sources.
    """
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
