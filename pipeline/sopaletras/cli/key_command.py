"""`sopa key`."""

import argparse

from sopaletras.batch.keys import key_target, write_key
from sopaletras.cli.options import run_options, unmarked_run
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.report.places import place_name
from sopaletras.report.summary import Summary
from sopaletras.values import text
from sopaletras.values.options import OWN_PAPER, KeyOptions


def key(args: argparse.Namespace) -> int:
    paper = args.paper or (OWN_PAPER if args.append else "a4")
    for_press = (args.gutter, args.heading, args.first_page, args.append)
    key_options = KeyOptions(
        args.per_page, paper, args.key_style, args.numbers, *for_press
    )
    options, lang = run_options(args), args.lang
    run = unmarked_run(args, options)
    target, is_too_small = key_target(run, args.out), False
    summary = Summary(lang, shared_words=options.solve.words is not None)
    with progress_bar(run.page_count) as advance:
        for document, result in write_key(run, target, key_options, lang, advance):
            summary.add(result)
            is_too_small |= "key_too_small" in result.warnings
            if result.message and run.page_count == 1:
                tell(
                    f"{place_name(result, lang, in_book=document.page_count > 1)}: {result.message}"
                )
    for line in summary.lines() if run.page_count > 1 else ():
        tell(line)
    tell_passed_over(run.passed_over, lang)
    if is_too_small:
        tell(text("key_too_small", lang))
    tell_saved(run.protected.saved, lang)
    return summary.exit_code()
