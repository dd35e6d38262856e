"""`sopa draw`."""

import argparse

from sopaletras.batch.stored import stored_run
from sopaletras.cli.options import draw_options, open_source
from sopaletras.cli.terminal import tell
from sopaletras.model import SopaError, text
from sopaletras.model.options import parse_pages


def draw(args: argparse.Namespace) -> int:
    pages = None if args.pages is None else parse_pages(args.pages)
    run = stored_run([open_source(name, args) for name in args.inputs], pages, args.lang)
    if run is None:
        raise SopaError("needs_results")
    outputs, failures = dict[str, None](), 0
    for result in run.draw(draw_options(args), args.lang):
        if result.status == "error":
            failures += 1
            tell(f"{text('page', args.lang, source=result.source, page=result.page)}: {result.message}")
        outputs |= {result.output: None} if result.output else {}
    for path in outputs:
        tell(text("saved", args.lang, path=path))
    return 2 if failures else int(not outputs)
