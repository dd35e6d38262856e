"""The runs and the outputs that the library's keywords stand for."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeAlias

from sopaletras.batch.arguments import (
    Pages,
    PathLike,
    Words,
    checked,
    open_meanings,
    page_spans,
    solve_options,
)
from sopaletras.batch.run import RunOptions
from sopaletras.values import PageResult, SopaError
from sopaletras.values.options import DrawOptions, ReadOptions

SHOWN_PAGES = 20

Region = tuple[float, float, float, float]
Output: TypeAlias = "PathLike | BinaryIO"


class Results(list[PageResult]):
    """A list of pages' results, which a notebook shows as their grids."""

    def _repr_html_(self) -> str:
        return "".join(result._repr_html_() for result in self[:SHOWN_PAGES])


@checked
def run_options(
    *,
    lang: str = "en",
    words: Words | None = None,
    ocr: str = "builtin",
    alphabet: str = "latin",
    region: Region | None = None,
    pages: Pages | None = None,
    sheets: int | None = None,
    paths: str = "auto",
    discover: bool = False,
    vocabulary: PathLike | None = None,
    clues: bool = False,
    model: PathLike | None = None,
    remaining: bool = False,
    grid: PathLike | None = None,
    jobs: int | None = None,
    page_timeout: float | None = None,
    scheduler: str | None = None,
) -> RunOptions:
    """For a run that marks no file."""
    if grid is not None and not os.path.exists(grid):
        raise SopaError(
            "in_file", path=os.fspath(grid), cause=str(SopaError("missing_file"))
        )
    solving = solve_options(words, vocabulary, lang, paths, discover=discover)
    return RunOptions(
        read=ReadOptions(
            ocr, alphabet, region, lists=words is None, pen=remaining, sheets=sheets
        ),
        solve=replace(
            solving, marks=remaining, meanings=open_meanings(model, clues=clues)
        ),
        draw=DrawOptions(format="none"),
        pages=page_spans(pages),
        jobs=jobs,
        page_seconds=page_timeout,
        scheduler=scheduler,
        corrections=None if grid is None else Path(grid),
    )


def as_path(out: Output | None) -> Path | None:
    """For a call that may write several files."""
    if not isinstance(out, str | os.PathLike | None):
        raise SopaError("bad_argument", name="out", value=type(out).__name__)
    return None if out is None else Path(out)


@contextmanager
def into(
    out: Output | None, suffix: str, results: list[PageResult]
) -> Iterator[Path | None]:
    """The path to write to.

    A file object gets that file's bytes afterwards, and the `results` then name no
    output.
    """
    if isinstance(out, str | os.PathLike | None):
        yield as_path(out)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"out{suffix}")
        yield path
        if path.exists():
            with open(path, "rb") as file:
                try:
                    shutil.copyfileobj(file, out)
                except (OSError, TypeError, ValueError) as error:
                    raise SopaError(
                        "cannot_write", path=type(out).__name__, cause=str(error)
                    ) from None
        elif any(result.output for result in results):
            raise SopaError(
                "bad_choice", name="format", value=suffix[1:], choices="pdf"
            )
    results[:] = [replace(result, output=None) for result in results]


def stored_results(given: object) -> list[PageResult] | None:
    """None unless it is a result, or a sequence of them."""
    if isinstance(given, PageResult):
        return [given]
    are_results = (
        isinstance(given, Sequence)
        and given
        and all(isinstance(each, PageResult) for each in given)
    )
    return list(given) if isinstance(given, Sequence) and are_results else None
