"""`sopa check`."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace

from sopaletras.batch.ledger import ORIGINAL
from sopaletras.batch.options import run_options
from sopaletras.batch.stored import open_run
from sopaletras.cli.options import given_options, open_inputs, teller
from sopaletras.cli.terminal import progress_bar, tell, tell_passed_over, tell_saved
from sopaletras.press.proof.findings import gravest_first
from sopaletras.press.proof.run import Proof, for_proofs
from sopaletras.press.proof.table import FINDING_COLUMNS, finding_row
from sopaletras.report.places import place_name
from sopaletras.report.printable import printable
from sopaletras.values import Finding, PageResult, SopaError, text


def check(args: argparse.Namespace) -> int:
    given, lang = given_options(args), args.lang
    if args.accept and not args.accepted:
        raise SopaError("bad_call", cause="--accept needs --accepted FILE")
    # With --accept, that file is an output too.
    inputs = given | {"accepted": None} if args.accept else given
    run = open_run(open_inputs(args), for_proofs(run_options(inputs, teller(lang))))
    proof = Proof(run, given)
    if args.accept:
        run.protected.claim(args.accepted, ORIGINAL)
    with ExitStack() as stack:
        table = args.report and stack.enter_context(
            run.protected.report(args.report, FINDING_COLUMNS)
        )
        with progress_bar(run.page_count) as advance:
            faulty, puzzles, has_failed = _gathered(proof.results(advance), args)
        ranked = gravest_first(faulty)
        for page, finding in ranked if table else ():
            table.write(*finding_row(page, finding))
    if ranked and not args.json:
        _show(ranked, lang)
    proof.annotate(faulty)
    if args.accept:
        with run.protected.writing(args.accepted) as file:
            proof.accepted.write(file, ranked)
    tell_saved(run.protected.saved, lang)
    run.finish()
    tell_passed_over(run.passed_over, lang)
    if proof.accepted_count:
        tell(text("accepted", lang, count=proof.accepted_count))
    tell(text("checked", lang, puzzles=puzzles, findings=len(ranked)))
    return 2 if has_failed else int(bool(ranked) or not puzzles)


def _gathered(
    results: Iterable[PageResult], args: argparse.Namespace
) -> tuple[list[PageResult], int, bool]:
    """The pages with findings, the count of puzzles, and whether a page failed."""
    faulty, puzzles, has_failed = list[PageResult](), 0, False
    for result in results:
        puzzles += len(result.puzzles)
        if result.status == "error":
            has_failed = True
            tell(f"{place_name(result, args.lang)}: {result.message}")
        if args.json:
            print(json.dumps(result.to_dict()), flush=True)
        if result.findings:
            needed = result.puzzles if args.out else ()
            faulty.append(replace(result, solutions=(), puzzles=needed))
    return faulty, puzzles, has_failed


def _show(ranked: Sequence[tuple[PageResult, Finding]], lang: str) -> None:
    counts = Counter(finding.kind for _, finding in ranked)
    print(", ".join(f"{kind}: {count}" for kind, count in counts.items()), end="\n\n")
    for page, finding in ranked:
        print(printable(_sentence(page, finding, lang)), flush=True)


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
