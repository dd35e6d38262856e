"""Solving, grading and drawing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sopaletras.api.runs import (
    Output,
    Region,
    Results,
    as_path,
    into,
    run_options,
    stored_results,
)
from sopaletras.batch.arguments import (
    Input,
    Pages,
    PathLike,
    Words,
    as_source,
    as_sources,
    checked,
)
from sopaletras.batch.grading import GradeOutputs, for_grading, grade_run
from sopaletras.batch.outputs import default_suffix
from sopaletras.batch.run import Run
from sopaletras.batch.stored import StoredRun, stored_run
from sopaletras.batch.workers import InProcess
from sopaletras.inputs.files import page_count
from sopaletras.inputs.source import Source
from sopaletras.values import PageResult, SopaError
from sopaletras.values.options import DrawOptions


def _suffix(source: Source, format: str | None) -> str:
    """Of the one file that a file object gets."""
    try:
        return (
            f".{format}"
            if format
            else ".pdf"
            if page_count(source) > 1
            else default_suffix(source)
        )
    except SopaError:  # the run will say why
        return ".png"


def _showing(options: DrawOptions, *, remaining: bool) -> DrawOptions:
    return replace(options, show="remaining") if remaining else options


@checked
def solve(
    source: Input,
    words: Words | None = None,
    *,
    out: Output | None = None,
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
    paths: str = "auto",
    numbers: bool = False,
    only_pages: bool = False,
    remaining: bool = False,
    clues: bool = False,
    model: PathLike | None = None,
    grid: PathLike | None = None,
    sheets: int | None = None,
) -> Results:
    """Solve a picture, a PDF or a text puzzle, in this process.

    The source is a path, bytes, an open file, a PIL image, an RGB or grey array, or a
    list of rows of letters. With no `words`, the list is read from the page. Nothing is
    written without `out`. A page or a file that cannot be read gives a result whose
    status is "error"; a wrong call raises SopaError.
    """
    options = run_options(
        lang=lang,
        words=words,
        ocr=ocr,
        alphabet=alphabet,
        region=region,
        pages=pages,
        paths=paths,
        grid=grid,
        discover=discover,
        vocabulary=vocabulary,
        clues=clues,
        model=model,
        remaining=remaining,
        sheets=sheets,
    )
    own, results = as_source(source, password), Results()
    with into(out, "" if out is None else _suffix(own, format), results) as path:
        drawing = _showing(
            DrawOptions(
                path, format if path else "none", style, hint, numbers, only_pages
            ),
            remaining=remaining,
        )
        results += Run([own], replace(options, draw=drawing, executor=InProcess()))
    return results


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
    remaining: bool = False,
    clues: bool = False,
    model: PathLike | None = None,
    grid: PathLike | None = None,
    sheets: int | None = None,
) -> Iterator[PageResult]:
    """The run of `sopa solve` as an iterator: files and folders, read by workers,
    resumable, in order.

    It writes the marked files as the command does; `format="none"` writes nothing.
    """
    options = run_options(
        lang=lang,
        words=words,
        ocr=ocr,
        alphabet=alphabet,
        region=region,
        pages=pages,
        paths=paths,
        grid=grid,
        discover=discover,
        vocabulary=vocabulary,
        clues=clues,
        model=model,
        remaining=remaining,
        sheets=sheets,
        jobs=jobs,
        page_timeout=page_timeout,
        scheduler=scheduler,
    )
    drawing = _showing(
        DrawOptions(as_path(out), format, style, hint, numbers, only_pages),
        remaining=remaining,
    )
    return iter(Run(as_sources(sources, password), replace(options, draw=drawing)))


@checked
def grade(
    sources: Input | Iterable[Input] | PageResult | Sequence[PageResult],
    words: Words | None = None,
    *,
    blank: Input | None = None,
    out: Output | None = None,
    format: str | None = None,
    report: PathLike | None = None,
    per_pupil: PathLike | None = None,
    password: str | None = None,
    **reading: Any,
) -> Results:
    """Grade a class's sheets: every page's result, with each word's `marked` and each
    puzzle's `strays`.

    The graded copy is written only with `out`. `reading` takes keywords of `solve_all`.
    """
    stored, results = stored_results(sources), Results()
    own = [] if stored else as_sources(sources, password)
    options = replace(
        run_options(words=words, **reading),
        blank=None if blank is None else as_source(blank, password),
    )
    lang = options.solve.lang
    earlier = (
        StoredRun(stored, [], None, password, options.pages)
        if stored
        else stored_run(own, options.pages, lang)
    )
    with into(
        out,
        _suffix(own[0], format) if len(own) == 1 and not earlier else ".pdf",
        results,
    ) as path:
        options = for_grading(
            replace(options, draw=DrawOptions(path, format if path else "none"))
        )
        run = earlier or Run(own, options)
        writer = (
            run.writer if isinstance(run, Run) else run.writer_of(options.draw, lang)
        )
        results += grade_run(
            run, GradeOutputs(writer, as_path(report), as_path(per_pupil))
        )
    return results


@checked
def draw(
    source: Input,
    results: PageResult | Sequence[PageResult],
    out: Output,
    *,
    format: str | None = None,
    style: str = "colour",
    hint: bool = False,
    numbers: bool = False,
    only_pages: bool = False,
    remaining: bool = False,
    password: str | None = None,
    lang: str = "en",
) -> Results:
    """Mark a source with results that it gave before, with no new reading.

    They come back with their `output`.
    """
    stored, own, drawn = stored_results(results), as_source(source, password), Results()
    if stored is None or out is None:
        raise SopaError(
            "bad_argument",
            name="out" if stored else "results",
            value=type(out if stored else results).__name__,
        )
    run = StoredRun(stored, [], own, password)
    with into(out, _suffix(own, format), drawn) as path:
        drawing = _showing(
            DrawOptions(path, format, style, hint, numbers, only_pages),
            remaining=remaining,
        )
        drawn += run.draw(run.writer_of(drawing, lang, is_named=True))
    return drawn
