"""`sopa key`."""

import argparse
from dataclasses import replace

from sopaletras.batch.keys import key_path, write_key
from sopaletras.batch.run import Run
from sopaletras.cli.arguments import open_source, run_options
from sopaletras.cli.terminal import page_name, progress_bar, tell
from sopaletras.model import text
from sopaletras.model.options import DrawOptions, KeyOptions
from sopaletras.report.summary import Summary


def key(args: argparse.Namespace) -> int:
    options, lang = replace(run_options(args), draw=DrawOptions(format="none")), args.lang
    run = Run([open_source(name, args) for name in args.inputs], options)
    path, is_written = key_path(run, args.out), False
    summary = Summary(options.solve.words is not None, lang)
    with progress_bar(run.page_count) as advance:
        for document, result in write_key(
            run, path, KeyOptions(args.per_page, args.paper, args.key_style, args.numbers), lang
        ):
            summary.add(result)
            is_written |= bool(result.output)
            if result.message and run.page_count == 1:
                tell(f"{page_name(result, document.page_count > 1, lang)}: {result.message}")
            advance()
    for line in (*(summary.lines() if run.page_count > 1 else ()), *[text("saved", lang, path=str(path))] * is_written):
        tell(line)
    return summary.exit_code()
