"""New worksheets."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sopaletras.api.runs import Output, Results, into, run_options
from sopaletras.batch.arguments import Input, PathLike, Words, as_sources, checked
from sopaletras.batch.making import make_sheets
from sopaletras.batch.run import RunOptions
from sopaletras.book.materials import Material
from sopaletras.inputs.pupils import read_pupils, told_apart
from sopaletras.inputs.source import from_path
from sopaletras.values import SopaError
from sopaletras.values.options import MakeOptions, parse_columns, parse_size


@checked
def make(
    sources: Input | Iterable[Input] | None = None,
    words: Words | None = None,
    *,
    out: Output | None = None,
    title: str | None = None,
    size: str | int | tuple[int, int] | None = None,
    level: str = "medium",
    keep_grid: bool = False,
    clues: bool = False,
    pupils: PathLike | Iterable[str] | None = None,
    name_columns: str | int | Iterable[int] = (),
    seed: int | None = None,
    paper: str = "a4",
    force: bool = False,
    password: str | None = None,
    lang: str = "en",
    **reading: Any,
) -> Results:
    """Make worksheets from `words`, or from the lists and puzzles in `sources`: a
    result for each, with its answers.

    With a path for `out`, the key is written beside it. Other sheets of that name are
    replaced only with `force`. `reading` takes keywords of `solve_all`.
    """
    if sources is None and words is None:
        raise SopaError("nothing_to_make")
    pupils_file = Path(pupils) if isinstance(pupils, str | os.PathLike) else None
    names = _names(pupils, name_columns)
    if isinstance(size, tuple):
        size = "x".join(map(str, size))
    shape = None if size is None else parse_size(str(size))
    options = MakeOptions(
        title, shape, level, keep_grid, clues, tuple(names), seed, paper, lang
    )
    own, results = [] if sources is None else as_sources(sources, password), Results()
    with into(out, ".pdf", results) as path:
        run = run_options(words=words, clues=clues, lang=lang, **reading)
        run = replace(
            run,
            other_inputs=(pupils_file,) if pupils_file else (),
            replaces="any" if force else "ours",
        )
        made = make_sheets(own or _typed(words, run), run, options, path)
        if not made.sheets:
            raise SopaError("nothing_made", cause=" ".join(made.notices))
        results += made.results()
    return results


def _typed(words: Words | None, run: RunOptions) -> Material:
    """A text is split as on the command line, and a list is taken entry by entry."""
    if isinstance(words, str):
        return Material.of_lines(words.splitlines())
    return Material.of_words(run.solve.words or ())


def _names(
    pupils: PathLike | Iterable[str] | None, name_columns: str | int | Iterable[int]
) -> Sequence[str]:
    if isinstance(name_columns, Iterable) and not isinstance(name_columns, str):
        name_columns = ",".join(map(str, name_columns))
    columns = parse_columns(str(name_columns))
    if isinstance(pupils, str | os.PathLike):
        return read_pupils(from_path(pupils), columns).names
    if columns:
        raise SopaError("bad_columns")
    names = [str(name) for name in (() if pupils is None else pupils)]
    return told_apart(filter(str.strip, names)) if names else ()
