"""`sopa draw`."""

import argparse

from sopaletras.batch.stored import stored_run
from sopaletras.cli.options import draw_options, open_inputs
from sopaletras.cli.terminal import tell, tell_saved
from sopaletras.report.places import place_name
from sopaletras.values import SopaError
from sopaletras.values.options import parse_pages


def draw(args: argparse.Namespace) -> int:
    pages = None if args.pages is None else parse_pages(args.pages)
    run = stored_run(open_inputs(args), pages, args.lang, args.replaces)
    if run is None:
        raise SopaError("needs_results")
    results = run.draw(run.writer_of(draw_options(args), args.lang))
    failures = [result for result in results if result.status == "error"]
    for result in failures:
        tell(f"{place_name(result, args.lang)}: {result.message}")
    has_outputs = bool(run.protected.saved)
    tell_saved(run.protected.saved, args.lang)
    return 2 if failures else int(not has_outputs)
