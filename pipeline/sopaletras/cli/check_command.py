"""`sopa check`."""

import argparse
import json
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

from sopaletras.batch.drawing import annotate_pdf
from sopaletras.batch.ledger import ORIGINAL
from sopaletras.batch.proofs import Proof, annotated_path, for_proofs
from sopaletras.book.proof.accepted import Accepted
from sopaletras.book.proof.findings import Proofreader, gravest_first
from sopaletras.book.proof.rude_words import rude_words
from sopaletras.cli.options import naming, read_words, run_options, unmarked_run
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.inputs.text import split_words
from sopaletras.report.columns import FINDING_COLUMNS
from sopaletras.report.places import place_name
from sopaletras.report.printable import printable
from sopaletras.report.table import finding_row
from sopaletras.values import Finding, PageResult, SopaError, text


def check(args: argparse.Namespace) -> int:
    options, lang = for_proofs(run_options(args)), args.lang
    added = read_words(args.rude_words, args) if args.rude_words else []
    reader = Proofreader(
        rude_words(added, split_words([args.allow]), args.min_letters), lang
    )
    if args.accept and not args.accepted:
        raise SopaError("bad_call", cause="--accept needs --accepted FILE")
    with naming(args.accepted, lang):
        accepted = Accepted(args.accepted, may_be_new=args.accept)
    lists = [args.rude_words, None if args.accept else args.accepted]
    run = unmarked_run(
        args,
        replace(options, other_inputs=(*options.other_inputs, *filter(None, lists))),
    )
    proof = Proof(
        run,
        reader,
        [kind for kind in args.kinds.replace(" ", "").split(",") if kind],
        accepted,
    )
    if args.accept:
        run.protected.claim(args.accepted, ORIGINAL)
    out, faulty, puzzles, failed = (
        args.out and annotated_path(run, args.out),
        list[PageResult](),
        0,
        False,
    )
    with ExitStack() as stack:
        table = args.report and stack.enter_context(
            run.protected.report(args.report, FINDING_COLUMNS)
        )
        with progress_bar(run.page_count) as advance:
            for result in proof.results(advance):
                puzzles, failed = (
                    puzzles + len(result.puzzles),
                    failed or result.status == "error",
                )
                if result.status == "error":
                    tell(f"{place_name(result, lang)}: {result.message}")
                if args.json:
                    print(json.dumps(result.to_dict()), flush=True)
                if result.findings:
                    faulty.append(
                        replace(
                            result, solutions=(), puzzles=result.puzzles if out else ()
                        )
                    )
        ranked = gravest_first(faulty)
        for page, finding in ranked if table else ():
            table.write(*finding_row(page, finding))
    if ranked and not args.json:
        counts = Counter(finding.kind for _, finding in ranked)
        print(
            ", ".join(f"{kind}: {count}" for kind, count in counts.items()), end="\n\n"
        )
        print(
            *(printable(_sentence(*pair, lang)) for pair in ranked),
            sep="\n",
            flush=True,
        )
    if out and not run.documents[0].problem:
        annotate_pdf(run.documents[0].source, faulty, out, run.protected)
    if args.accept:
        with run.protected.writing(args.accepted) as file:
            accepted.write(file, ranked)
    tell_saved(run.protected.saved, lang)
    run.finish()
    tell_passed_over(run.passed_over, lang)
    if proof.accepted_count:
        tell(text("accepted", lang, count=proof.accepted_count))
    tell(text("checked", lang, puzzles=puzzles, findings=len(ranked)))
    return 2 if failed else int(bool(ranked) or not puzzles)


def _sentence(page: PageResult, finding: Finding, lang: str) -> str:
    where = place_name(
        replace(page, sheets=(), sheet=finding.sheet, folio=finding.folio), lang
    )
    if finding.puzzle > 1 and not finding.sheet:
        where += f", {text('puzzle', lang, number=finding.puzzle).lower()}"
    if finding.title:
        where += f', "{finding.title}"'
    way = finding.direction and text(
        "finding_direction", lang, direction=text(finding.direction, lang)
    )
    return f"{where}: {finding.message} {way or ''}".rstrip()
