"""`sopa grade`."""

import argparse
import json

from sopaletras.batch.options import run_options
from sopaletras.batch.stored import open_run
from sopaletras.classroom.grading.run import for_grading, grade_run
from sopaletras.classroom.grading.scores import (
    class_lines,
    missing_pupils,
    pupil_name,
    score_line,
)
from sopaletras.cli.options import given_options, open_inputs, teller
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.report.places import place_name
from sopaletras.report.printable import printable
from sopaletras.report.summary import Summary
from sopaletras.values import PageResult, text
from sopaletras.values.page_result import sheets_of


def grade(args: argparse.Namespace) -> int:
    given, lang = given_options(args), args.lang
    options = run_options(given, teller(lang), marking=True)
    run = open_run(open_inputs(args), for_grading(options, given.get("blank")))
    with progress_bar(run.page_count) as advance:
        results = grade_run(run, args.report, args.per_pupil, advance)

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
