"""Making worksheets, and grading them."""

from typing import Unpack

from sopaletras.api.checking import checked
from sopaletras.api.outputs import Output, Results, as_path, into, marking, suffix_of
from sopaletras.api.sources import (
    Input,
    Inputs,
    Stored,
    as_source,
    as_sources,
    stored_results,
)
from sopaletras.batch.keywords import PathLike, RunKeywords, Words
from sopaletras.batch.options import warn
from sopaletras.batch.stored import StoredRun, open_run
from sopaletras.classroom.grading.run import for_grading, grade_run
from sopaletras.classroom.making.run import make_sheets
from sopaletras.classroom.options import MakeKeywords
from sopaletras.values import SopaError


class GradeKeywords(RunKeywords, total=False):
    blank: Input | None
    format: str | None
    flat: bool
    report: PathLike | None
    per_pupil: PathLike | None


@checked
def make(
    sources: Inputs | None = None,
    words: Words | None = None,
    *,
    out: Output | None = None,
    **options: Unpack[MakeKeywords],
) -> Results:
    """Make worksheets from `words`, or from the lists and puzzles in `sources`.

    Each has a result, with its answers. With a path for `out`, the key is written
    beside it. Other sheets of that name are replaced only with `force`.
    """
    own = [] if sources is None else as_sources(sources, options.get("password"))
    replaces = "any" if options.get("force") else "ours"
    given = {**options, "words": words, "replaces": replaces}
    results = Results()
    with into(out, results) as path:
        made = make_sheets(own, {**given, "out": path}, warn)
        if not made.sheets:
            raise SopaError("nothing_made", cause=" ".join(made.notices))
        results += made.results()
    return results


@checked
def grade(
    sources: Inputs | Stored,
    words: Words | None = None,
    *,
    out: Output | None = None,
    **options: Unpack[GradeKeywords],
) -> Results:
    """Grade a class's sheets: each word gets `marked`, and each puzzle its `strays`.

    The graded copy is written only with `out`.
    """
    password, blank = options.get("password"), options.get("blank")
    sheet = None if blank is None else as_source(blank, password)
    stored, results = stored_results(sources), Results()
    own = [] if stored else as_sources(sources, password)
    report = as_path(options.get("report"))
    per_pupil = as_path(options.get("per_pupil"))
    with into(out, results, lambda: suffix_of(own, options.get("format"))) as path:
        settings = for_grading(marking({**options, "words": words}, path), sheet)
        run = StoredRun(stored, settings) if stored else open_run(own, settings)
        results += grade_run(run, report, per_pupil)
    return results
