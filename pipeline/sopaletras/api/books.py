"""Proof-reading, and the answer key."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sopaletras.api.runs import Output, Results, into, run_options, stored_results
from sopaletras.batch.arguments import (
    Input,
    PathLike,
    Words,
    as_sources,
    checked,
    typed_words,
)
from sopaletras.batch.drawing import annotate_pdf
from sopaletras.batch.keys import key_target, write_key
from sopaletras.batch.proofs import Proof, annotated_path, for_proofs
from sopaletras.batch.run import Run, RunOptions
from sopaletras.batch.stored import StoredRun, stored_run
from sopaletras.book.proof.accepted import Accepted
from sopaletras.book.proof.findings import Proofreader
from sopaletras.book.proof.rude_words import MIN_LETTERS, rude_words
from sopaletras.values import PageResult
from sopaletras.values.options import OWN_PAPER, KeyOptions


def _run(
    sources: object, password: str | None, options: RunOptions, out: Output | None
) -> Run | StoredRun:
    if results := stored_results(sources):
        return StoredRun(results, [], None, password, options.pages)
    output = Path(out) if isinstance(out, str | os.PathLike) else None
    own = as_sources(sources, password)
    return stored_run(own, options.pages, options.solve.lang) or Run(
        own, replace(options, output=output)
    )


@checked
def check(
    sources: Input | Iterable[Input] | PageResult | Sequence[PageResult],
    *,
    out: Output | None = None,
    rude: Words = (),
    allow: Words = (),
    min_letters: int = MIN_LETTERS,
    kinds: str | Iterable[str] = (),
    accepted: PathLike | None = None,
    password: str | None = None,
    lang: str = "en",
    **reading: Any,
) -> Results:
    """Proof-read a book, or its stored results: every page's result, with its
    `findings`.

    `reading` takes keywords of `solve_all`.
    """
    run, results = (
        _run(sources, password, for_proofs(run_options(lang=lang, **reading)), out),
        Results(),
    )
    reader = Proofreader(
        rude_words(typed_words(rude), typed_words(allow), min_letters), lang
    )
    wanted = (
        kinds.replace(" ", "").split(",") if isinstance(kinds, str) else list(kinds)
    )
    proof = Proof(
        run, reader, wanted, Accepted(None if accepted is None else Path(accepted))
    )
    with into(out, ".pdf", results) as path:
        path = path and annotated_path(run, path)
        results += proof.results()
        if path:
            annotate_pdf(run.documents[0].source, results, path, run.protected)
    run.finish()
    return results


@checked
def key(
    sources: Input | Iterable[Input] | PageResult | Sequence[PageResult],
    *,
    out: Output | None = None,
    per_page: int = 4,
    paper: str | None = None,
    style: str = "colour",
    numbers: bool = False,
    gutter: str | None = None,
    heading: str | None = None,
    first_page: int | None = None,
    append: bool = False,
    password: str | None = None,
    lang: str = "en",
    **reading: Any,
) -> Results:
    """Write a compact answer key, and return every page's result.

    `sources` and `reading` are as for `check`.
    """
    paper = paper or (OWN_PAPER if append else "a4")
    options = KeyOptions(
        per_page, paper, style, numbers, gutter, heading, first_page, append
    )
    run, results = (
        _run(sources, password, run_options(lang=lang, **reading), out),
        Results(),
    )
    with into(out, ".pdf", results) as path:
        results += (
            result for _, result in write_key(run, key_target(run, path), options, lang)
        )
    return results
