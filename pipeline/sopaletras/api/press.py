"""Proof-reading, and the answer key."""

from typing import Unpack

from sopaletras.api.checking import checked
from sopaletras.api.outputs import Output, Results, into
from sopaletras.api.sources import Inputs, Stored, run_of
from sopaletras.batch.options import run_options
from sopaletras.press.key.run import write_key
from sopaletras.press.options import CheckKeywords, KeyKeywords, key_options
from sopaletras.press.proof.run import Proof, for_proofs


@checked
def check(
    sources: Inputs | Stored,
    *,
    out: Output | None = None,
    **options: Unpack[CheckKeywords],
) -> Results:
    """Proof-read a book or its stored results. Each page's result has its findings."""
    results = Results()
    with into(out, results) as path:
        run = run_of(sources, for_proofs(run_options({**options, "out": path})))
        proof = Proof(run, options)
        results += proof.results()
        proof.annotate(results)
    run.finish()
    return results


@checked
def key(
    sources: Inputs | Stored,
    *,
    out: Output | None = None,
    **options: Unpack[KeyKeywords],
) -> Results:
    """Write the answer key of a book, or of its stored results, and return those."""
    layout, results = key_options(options), Results()
    with into(out, results) as path:
        run = run_of(sources, run_options({**options, "out": path}))
        results += (result for _, result in write_key(run, layout))
    return results
