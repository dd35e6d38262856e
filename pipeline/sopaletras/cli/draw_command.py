"""`sopa draw`."""

import argparse

from sopaletras.batch.options import run_options
from sopaletras.batch.stored import StoredRun, open_run
from sopaletras.cli.options import given_options, open_inputs
from sopaletras.cli.terminal import tell, tell_saved
from sopaletras.inputs.stored import holds_results
from sopaletras.report.places import place_name
from sopaletras.values import SopaError


def draw(args: argparse.Namespace) -> int:
    sources = open_inputs(args)
    options = run_options(given_options(args), marking=True)
    if not any(map(holds_results, sources)):
        raise SopaError("needs_results")
    run = open_run(sources, options)
    assert isinstance(run, StoredRun)
    results = run.draw(run.open_writer())
    failures = [result for result in results if result.status == "error"]
    for result in failures:
        tell(f"{place_name(result, args.lang)}: {result.message}")
    has_outputs = bool(run.protected.saved)
    tell_saved(run.protected.saved, args.lang)
    return 2 if failures else int(not has_outputs)
