"""The last two stages: solving and drawing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack, overload

import numpy as np

from sopaletras.api.checking import checked, wrong_type
from sopaletras.api.outputs import Output, Results, as_path, into, marking, suffix_of
from sopaletras.api.sources import (
    Input,
    Inputs,
    Stored,
    as_source,
    as_sources,
    stored_results,
)
from sopaletras.batch.drawing import Marker, check_origin, marked_picture
from sopaletras.batch.keywords import (
    DrawKeywords,
    PathLike,
    SolveAllKeywords,
    SolveKeywords,
    Words,
)
from sopaletras.batch.options import run_options
from sopaletras.batch.run import Run
from sopaletras.batch.stored import StoredRun
from sopaletras.batch.workers import InProcess
from sopaletras.inputs.files import check_has_pages
from sopaletras.inputs.source import Source
from sopaletras.stages.grids import Grid, placed_on
from sopaletras.values import PageResult, SopaError
from sopaletras.values.arrays import Picture
from sopaletras.values.notices import naming
from sopaletras.values.options import Given


@checked
def solve(
    source: Input,
    words: Words | None = None,
    *,
    out: Output | None = None,
    **options: Unpack[SolveKeywords],
) -> Results:
    """Solve one source in this process: a result for each of its pages.

    `source` is a path, a file's bytes, an open file, a PIL image, an RGB or grey array,
    or a matrix of letters. With no `words`, the list is read from the page. Nothing is
    written without `out`. A page or a file that cannot be read gives a result whose
    status is "error", and a wrong call raises SopaError.
    """
    own, results = as_source(source, options.get("password")), Results()
    with into(out, results, lambda: suffix_of([own], options.get("format"))) as path:
        settings = marking({**options, "words": words}, path)
        results += Run([own], replace(settings, executor=InProcess()))
    return results


@checked
def solve_all(
    sources: Inputs,
    words: Words | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[SolveAllKeywords],
) -> Iterator[PageResult]:
    """The run of `sopa solve`, in order: files and folders, which workers read.

    It writes the marked files as the command does, unless `format="none"`.
    """
    settings = run_options(
        {**options, "words": words, "out": as_path(out)}, marking=True
    )
    return iter(Run(as_sources(sources, settings.password), settings))


@overload
def draw(
    source: Input,
    results: Stored,
    out: None = None,
    *,
    grid: Grid | None = None,
    **options: Unpack[DrawKeywords],
) -> Picture: ...


@overload
def draw(
    source: Input,
    results: Stored,
    out: Output,
    *,
    grid: Grid | None = None,
    **options: Unpack[DrawKeywords],
) -> Results: ...


@checked
def draw(
    source: Input,
    results: Stored,
    out: Output | None = None,
    *,
    grid: Grid | None = None,
    **options: Unpack[DrawKeywords],
) -> Picture | Results:
    """Mark a source with its results, or with those of the matrix of one `grid` of it.

    With no `out` it returns the picture as an RGB array, and otherwise the results.
    """
    stored = stored_results(results)
    if stored is None:
        raise wrong_type("results", results)
    own, drawn = as_source(source, options.get("password")), Results()
    stored = [placed_on(grid, stored)] if grid else stored
    if any(page.puzzles and not page.unit for page in stored) and _is_pictured(own):
        raise SopaError("needs_grid")
    if out is None:
        return _as_array(own, stored, options)
    with into(out, drawn, lambda: suffix_of([own], options.get("format"))) as path:
        run = StoredRun(stored, marking(options, path), own)
        drawn += run.draw(run.open_writer(is_named=True))
    return drawn


def _is_pictured(source: Source) -> bool:
    with naming(source.name, "en"):
        return source.kind() != "text"


def _as_array(source: Source, results: list[PageResult], given: Given) -> Picture:
    if len(results) > 1:
        raise SopaError("one_page", count=len(results))
    options = marking(given, None)
    check_origin(source, results)
    with naming(source.name, options.solve.lang):
        check_has_pages(source, [results[0].page])
        picture = marked_picture(
            source, results[0], Marker(options.draw, options.solve.lang)
        )
    return np.array(picture).view(Picture)
