"""`sopa grade`."""

import argparse
import json
from dataclasses import replace

from sopaletras.batch.grading import GradeOutputs, for_grading, grade_run
from sopaletras.batch.run import Run
from sopaletras.batch.stored import stored_run
from sopaletras.cli.options import open_inputs, open_source, run_options
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.report.grades import (
    class_lines,
    missing_pupils,
    pupil_name,
    score_line,
    sheets_of,
)
from sopaletras.report.places import place_name
from sopaletras.report.printable import printable
from sopaletras.report.summary import Summary
from sopaletras.values import PageResult, text


def grade(args: argparse.Namespace) -> int:
    options, lang = for_grading(run_options(args)), args.lang
    options = replace(
        options, blank=open_source(args.blank, args) if args.blank else None
    )
    sources = open_inputs(args)
    run = stored_run(sources, options.pages, lang, args.replaces) or Run(
        sources, options
    )
    writer = run.writer if isinstance(run, Run) else run.writer_of(options.draw, lang)
    with progress_bar(run.page_count) as advance:
        results = grade_run(
            run, GradeOutputs(writer, args.report, args.per_pupil), advance
        )
    summary = Summary(shared_words=options.solve.words is not None, lang=lang)
    books = {
        document.source.name for document in run.documents if document.page_count > 1
    }
    for result in results:
        summary.add(result)
        if args.json:
            print(json.dumps(result.to_dict()), flush=True)
        for sheet in result.by_sheet():
            name = place_name(sheet, lang, in_book=result.source in books)
            if not args.json:
                print(printable(f"{name}: {_named_score(sheet, lang)}"), flush=True)
            if sheet.message and run.page_count == 1:
                tell(f"{name}: {sheet.message}")
    for line in class_lines(sheets_of(results), lang) if not args.json else ():
        print(printable(line), flush=True)
    if args.json and (missing := missing_pupils(sheets_of(results))):
        tell(text("sheets_missing", lang, names="; ".join(missing)))
    for line in summary.lines() if run.page_count > 1 else ():
        tell(line)
    tell_passed_over(run.passed_over, lang)
    if not args.json:
        tell_saved(run.protected.saved, lang)
    return summary.exit_code()


def _named_score(sheet: PageResult, lang: str) -> str:
    return ": ".join(filter(None, (pupil_name(sheet), score_line(sheet, lang))))
