"""`sopa key`."""

import argparse

from sopaletras.batch.options import run_options
from sopaletras.batch.stored import open_run
from sopaletras.cli.options import given_options, open_inputs, teller
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.press.key.run import write_key
from sopaletras.press.options import key_options
from sopaletras.report.places import place_name
from sopaletras.report.summary import Summary
from sopaletras.values import text


def key(args: argparse.Namespace) -> int:
    given, lang = given_options(args), args.lang
    layout = key_options(given)
    options = run_options(given, teller(lang))
    run = open_run(open_inputs(args), options)
    is_too_small = False
    summary = Summary(lang, shared_words=options.solve.words is not None)
    with progress_bar(run.page_count) as advance:
        for document, result in write_key(run, layout, advance):
            summary.add(result)
            is_too_small |= "key_too_small" in result.warnings
            name = place_name(result, lang, in_book=document.page_count > 1)
            if result.message and run.page_count == 1:
                tell(f"{name}: {result.message}")
            if "not_in_key" in result.warnings:
                tell(text("not_in_key", lang, place=name))
    for line in summary.lines() if run.page_count > 1 else ():
        tell(line)
    tell_passed_over(run.passed_over, lang)
    if is_too_small:
        tell(text("key_too_small", lang))
    tell_saved(run.protected.saved, lang)
    return summary.exit_code()
