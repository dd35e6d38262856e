"""Grade a class's sheets, and write what the teacher takes away."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from sopaletras.batch.run import Run, RunOptions
from sopaletras.model import PageResult
from sopaletras.report.grades import graded_words, sheets_of, write_grades
from sopaletras.runtime.files import write_atomically

CLASS_LIST = "class-list.graded.pdf"


@dataclass(frozen=True)
class Grading:
    results: list[PageResult]
    class_list: Path | None  # where the sheets came as several files, and it is a file of its own


def for_grading(options: RunOptions) -> RunOptions:
    """The print is read even where the words are typed, to find the name line and a place for the score."""
    read, solve = replace(options.read, pen=True, pile=True, lists=True), replace(options.solve, marks=True)
    return replace(options, read=read, solve=solve, draw=replace(options.draw, show="grades"))


def grade_run(run: Run, report: Path | None = None, on_read: Callable[[], None] = lambda: None) -> Grading:
    with ExitStack() as stack:
        file = stack.enter_context(write_atomically(run.claim(report))) if report else None
        results = [result for _, result in stack.enter_context(closing(run.pages(on_read)))]
        if file:
            write_grades(file, sheets_of(results), run.writer.lang)
    outputs = dict.fromkeys(result.output for result in results if result.output)
    class_list = None
    if len(outputs) > 1 and any(map(graded_words, results)):
        class_list = Path(next(iter(outputs))).with_name(CLASS_LIST)
        run.writer.write_class_list(results, class_list)
    run.finish()
    return Grading(results, class_list)
