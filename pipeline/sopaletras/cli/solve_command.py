"""`sopa solve`."""

import argparse
import json
from contextlib import ExitStack, closing

from sopaletras.batch.options import run_options
from sopaletras.batch.run import Run
from sopaletras.cli.options import given_options, open_inputs, teller
from sopaletras.cli.terminal import (
    progress_bar,
    show_answers,
    tell,
    tell_passed_over,
    tell_saved,
)
from sopaletras.report.places import place_name
from sopaletras.report.summary import Summary
from sopaletras.report.table import WORD_COLUMNS, word_rows


def solve(args: argparse.Namespace) -> int:
    lang = args.lang
    options = run_options(given_options(args), teller(lang), marking=True)
    run = Run(open_inputs(args), options)
    summary = Summary(shared_words=options.solve.words is not None, lang=lang)
    with ExitStack() as stack:
        table = args.report and stack.enter_context(
            run.protected.report(args.report, WORD_COLUMNS)
        )
        advance = stack.enter_context(progress_bar(run.page_count))
        has_puzzle = set()
        for document, result in stack.enter_context(closing(run.pages(advance))):
            summary.add(result)
            for row in word_rows(result) if table else ():
                table.write(*row)
            name = place_name(result, lang, in_book=document.page_count > 1)
            if args.json:
                print(json.dumps(result.to_dict()), flush=True)
            else:
                heading = name if run.page_count > 1 else None
                show_answers(
                    result, heading, lang, leftover=args.leftover, hint=args.hint
                )
            if result.puzzles:
                has_puzzle.add(result.source)
            is_last = result.page == document.pages[-1]
            # A book's cover is no news.
            if result.status == "no_puzzle" and not result.warnings:
                if is_last and result.source not in has_puzzle and not result.solutions:
                    tell(f"{result.source}: {result.message}")
            elif result.message:
                tell(f"{name}: {result.message}")
            if not args.json:
                tell_saved(run.protected.saved, lang)
    run.finish()
    for line in summary.lines() if run.page_count > 1 else ():
        tell(line)
    tell_passed_over(run.passed_over, lang)
    return summary.exit_code()
