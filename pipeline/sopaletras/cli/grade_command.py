"""`sopa grade`."""

import argparse
import json
from dataclasses import replace

from sopaletras.batch.grading import for_grading, grade_run
from sopaletras.batch.run import Run
from sopaletras.cli.options import open_inputs, open_source, run_options
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.report.grades import class_lines, score_line, sheets_of
from sopaletras.report.places import place_name
from sopaletras.report.printable import printable
from sopaletras.report.summary import Summary


def grade(args: argparse.Namespace) -> int:
    options, lang = for_grading(run_options(args)), args.lang
    options = replace(options, blank=open_source(args.blank, args) if args.blank else None)
    run = Run(open_inputs(args), options)
    with progress_bar(run.page_count) as advance:
        results = grade_run(run, args.report, advance)
    summary = Summary(shared_words=options.solve.words is not None, lang=lang)
    books = {document.source.name for document in run.documents if document.page_count > 1}
    for result in results:
        summary.add(result)
        if args.json:
            print(json.dumps(result.to_dict()), flush=True)
        for sheet in result.by_sheet():
            name = place_name(sheet, lang, in_book=result.source in books)
            if not args.json:
                print(printable(f"{name}: {score_line(sheet, lang)}"), flush=True)
            if sheet.message and run.page_count == 1:
                tell(f"{name}: {sheet.message}")
    for line in class_lines(sheets_of(results), lang) if not args.json else ():
        print(printable(line), flush=True)
    for line in summary.lines() if run.page_count > 1 else ():
        tell(line)
    tell_passed_over(run.passed_over, lang)
    if not args.json:
        tell_saved(run.protected.saved, lang)
    return summary.exit_code()
