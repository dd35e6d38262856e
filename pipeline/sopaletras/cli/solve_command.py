"""`sopa solve`."""

import argparse
import json
from contextlib import ExitStack, closing

from sopaletras.batch.run import Run
from sopaletras.cli.options import open_source, run_options
from sopaletras.cli.terminal import progress_bar, show_answers, tell, tell_passed_over
from sopaletras.model import text
from sopaletras.report.places import place_name
from sopaletras.report.summary import Summary
from sopaletras.report.table import Table
from sopaletras.runtime.files import write_atomically


def solve(args: argparse.Namespace) -> int:
    options, lang = run_options(args), args.lang
    run = Run([open_source(name, args) for name in args.inputs], options)
    summary = Summary(shared_words=options.solve.words is not None, lang=lang)
    with ExitStack() as stack:
        table = Table(stack.enter_context(write_atomically(run.claim(args.report)))) if args.report else None
        advance = stack.enter_context(progress_bar(run.page_count))
        has_puzzle = set()
        for document, result in stack.enter_context(closing(run.pages(advance))):
            summary.add(result)
            if table:
                table.add(result)
            name = place_name(result, lang, in_book=document.page_count > 1)
            if args.json:
                print(json.dumps(result.to_dict()), flush=True)
            else:
                show_answers(result, name if run.page_count > 1 else None, lang, args.leftover, args.hint)
            if result.puzzles:
                has_puzzle.add(result.source)
            is_last = result.page == document.pages[-1]
            if result.status == "no_puzzle" and not result.warnings:  # a book's cover is no news
                if is_last and result.source not in has_puzzle and not result.solutions:
                    tell(f"{result.source}: {result.message}")
            elif result.message:
                tell(f"{name}: {result.message}")
            if result.output and not args.json and (is_last or not result.output.lower().endswith(".pdf")):
                tell(text("saved", lang, path=result.output))
    run.finish()
    for line in summary.lines() if run.page_count > 1 else ():
        tell(line)
    tell_passed_over(run.passed_over, lang)
    return summary.exit_code()
