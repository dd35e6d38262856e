"""`sopa check`."""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace

from sopaletras.batch.outputs import annotate_pdf
from sopaletras.batch.run import Run
from sopaletras.book.proof.books import proofread
from sopaletras.book.proof.findings import Proofreader, gravest_first
from sopaletras.book.proof.rude_words import rude_words
from sopaletras.cli.arguments import open_source, read_words, run_options
from sopaletras.cli.terminal import progress_bar, tell
from sopaletras.inputs.text import split_words
from sopaletras.model import PageResult, SopaError, text
from sopaletras.model.options import DrawOptions
from sopaletras.report.printable import printable
from sopaletras.report.table import FindingsTable
from sopaletras.runtime.files import write_atomically


def check(args: argparse.Namespace) -> int:
    options, lang = replace(run_options(args), draw=DrawOptions(format="none")), args.lang
    added = read_words(args.rude_words, args) if args.rude_words else []
    reader = Proofreader(rude_words(added, split_words([args.allow]), args.min_letters), lang)
    options = replace(options, other_inputs=(*options.other_inputs, *filter(None, [args.rude_words])))
    run = Run([open_source(name, args) for name in args.inputs], options)
    first = run.documents[0]
    if args.out and not (run.one_file and (first.problem or first.source.kind() == "pdf")):
        raise SopaError("out_needs_pdf")
    out, faulty, puzzles, failed = args.out and run.protected.check(args.out), list[PageResult](), 0, False
    with ExitStack() as stack:
        table = args.report and FindingsTable(stack.enter_context(write_atomically(run.protected.check(args.report))))
        for result in proofread(_counted(run), reader):
            puzzles, failed = puzzles + len(result.puzzles), failed or result.status == "error"
            if result.status == "error":
                tell(f"{text('page', lang, source=result.source, page=result.page)}: {result.message}")
            if args.json:
                print(json.dumps(result.to_dict()), flush=True)
            if result.findings:
                faulty.append(result if out else replace(result, puzzles=()))
        ranked = gravest_first(faulty)
        for page, finding in ranked:
            if table:
                table.add(page, finding)
            if not args.json:
                where = text(
                    "page", lang, source=page.source, page=page.page
                ) + f", {text('puzzle', lang, number=finding.puzzle).lower()}" * (finding.puzzle > 1)
                print(printable(f"{where}: {finding.message}"))
    if out and not first.problem:
        annotate_pdf(first.source, faulty, out)
        tell(text("saved", lang, path=str(out)))
    tell(text("checked", lang, puzzles=puzzles, findings=len(ranked)))
    return 2 if failed else int(bool(ranked) or not puzzles)


def _counted(run: Run) -> Iterator[PageResult]:
    with progress_bar(run.page_count) as advance, closing(run.pages()) as pages:
        for _, result in pages:
            yield result
            advance()
