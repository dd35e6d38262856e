"""The library's calls. Each keyword means what the command's flag of that name does."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sopaletras.batch.arguments import (
    Input,
    Pages,
    PathLike,
    Words,
    as_source,
    as_sources,
    checked,
    page_spans,
    solve_options,
    typed_words,
)
from sopaletras.batch.inputs import list_documents
from sopaletras.batch.keys import key_path, write_key
from sopaletras.batch.outputs import Protected, annotate_pdf, check_named_output, write_outputs
from sopaletras.batch.run import Run, RunOptions
from sopaletras.batch.workers import InProcess
from sopaletras.book.proof.books import proofread
from sopaletras.book.proof.findings import Proofreader
from sopaletras.book.proof.rude_words import MIN_LETTERS, rude_words
from sopaletras.model import PageResult, SopaError
from sopaletras.model.options import DrawOptions, KeyOptions, ReadOptions

Region = tuple[float, float, float, float]


@checked
def solve(
    source: Input,
    words: Words | None = None,
    *,
    out: PathLike | None = None,
    style: str = "colour",
    hint: bool = False,
    ocr: str = "builtin",
    alphabet: str = "latin",
    region: Region | None = None,
    pages: Pages | None = None,
    password: str | None = None,
    discover: bool = False,
    vocabulary: PathLike | None = None,
    lang: str = "en",
    paths: str = "auto",
    numbers: bool = False,
    only_pages: bool = False,
) -> list[PageResult]:
    """Solve a picture, a PDF or a text puzzle, in this process.

    The source is a path, bytes, an open file, a PIL image, an RGB or grey array, or a list of rows of letters. With no
    `words`, the list is read from the page. Nothing is written without `out`. A page or a file that cannot be read
    gives a result whose status is "error"; a wrong call raises SopaError.
    """
    options = RunOptions(
        ReadOptions(ocr, alphabet, region, lists=words is None),
        solve_options(words, discover, vocabulary, lang, paths),
        DrawOptions(
            None if out is None else Path(out), "none" if out is None else None, style, hint, numbers, only_pages
        ),
        page_spans(pages),
        executor=InProcess(),
    )
    return list(Run([as_source(source, password)], options))


@checked
def solve_all(
    sources: Input | Iterable[Input],
    words: Words | None = None,
    *,
    out: PathLike | None = None,
    format: str | None = None,
    style: str = "colour",
    hint: bool = False,
    ocr: str = "builtin",
    alphabet: str = "latin",
    region: Region | None = None,
    pages: Pages | None = None,
    password: str | None = None,
    discover: bool = False,
    vocabulary: PathLike | None = None,
    lang: str = "en",
    jobs: int | None = None,
    page_timeout: float | None = None,
    scheduler: str | None = None,
    paths: str = "auto",
    numbers: bool = False,
    only_pages: bool = False,
) -> Iterator[PageResult]:
    """The run of `sopa solve` as an iterator: files and folders, read by workers, resumable, in order.

    It writes the marked files as the command does; `format="none"` writes nothing.
    """
    options = RunOptions(
        ReadOptions(ocr, alphabet, region, lists=words is None),
        solve_options(words, discover, vocabulary, lang, paths),
        DrawOptions(None if out is None else Path(out), format, style, hint, numbers, only_pages),
        page_spans(pages),
        jobs,
        page_timeout,
        scheduler,
    )
    return iter(Run(as_sources(sources, password), options))


@checked
def _unmarked_run(
    sources: Input | Iterable[Input],
    lang: str,
    *,
    words: Words | None = None,
    ocr: str = "builtin",
    alphabet: str = "latin",
    region: Region | None = None,
    pages: Pages | None = None,
    password: str | None = None,
    paths: str = "auto",
    jobs: int | None = None,
    page_timeout: float | None = None,
    scheduler: str | None = None,
) -> Run:
    reading, solving = (
        ReadOptions(ocr, alphabet, region, lists=words is None),
        solve_options(words, False, None, lang, paths),
    )
    options = RunOptions(reading, solving, DrawOptions(format="none"), page_spans(pages), jobs, page_timeout, scheduler)
    return Run(as_sources(sources, password), options)


@checked
def check(
    sources: Input | Iterable[Input],
    *,
    out: PathLike | None = None,
    rude: Words = (),
    allow: Words = (),
    min_letters: int = MIN_LETTERS,
    lang: str = "en",
    **reading: Any,
) -> list[PageResult]:
    """Proof-read a book: every page's result, with its `findings`. `reading` takes keywords of `solve_all`."""
    run = _unmarked_run(sources, lang, **reading)
    source = run.documents[0].source
    if out is not None and not (run.one_file and source.kind() == "pdf"):
        raise SopaError("out_needs_pdf")
    results = list(proofread(run, Proofreader(rude_words(typed_words(rude), typed_words(allow), min_letters), lang)))
    if out is not None:
        annotate_pdf(source, results, run.protected.check(Path(out)))
    return results


@checked
def key(
    sources: Input | Iterable[Input],
    *,
    out: PathLike | None = None,
    per_page: int = 4,
    paper: str = "a4",
    style: str = "colour",
    numbers: bool = False,
    lang: str = "en",
    **reading: Any,
) -> list[PageResult]:
    """Write a compact answer key, and return every page's result. `reading` is as for `check`."""
    options, run = KeyOptions(per_page, paper, style, numbers), _unmarked_run(sources, lang, **reading)
    path = key_path(run, None if out is None else Path(out))
    return [result for _, result in write_key(run, path, options, lang)]


@checked
def draw(
    source: Input,
    results: PageResult | Sequence[PageResult],
    out: PathLike,
    *,
    style: str = "colour",
    hint: bool = False,
    numbers: bool = False,
    only_pages: bool = False,
    password: str | None = None,
    lang: str = "en",
) -> list[PageResult]:
    """Mark a source with results that it gave before, with no new reading. They come back with their `output`."""
    results = [results] if isinstance(results, PageResult) else results
    if not (isinstance(results, Sequence) and results and all(isinstance(each, PageResult) for each in results)):
        raise SopaError("bad_argument", name="results", value=type(results).__name__)
    own, options = as_source(source, password), DrawOptions(Path(out), None, style, hint, numbers, only_pages)
    check_named_output(options)
    (document,) = list_documents([own], [range(result.page, result.page + 1) for result in results], True)[:1]
    if document.problem or len(document.pages) < len({result.page for result in results}):
        raise (
            SopaError(document.problem.key, **document.problem.values)
            if document.problem
            else SopaError("no_such_pages", count=document.page_count)
        )
    protected = Protected([os.fspath(own.name)] * (own.data is None))
    return list(
        write_outputs(document, (replace(each, output=None) for each in results), options, True, protected, lang)
    )
