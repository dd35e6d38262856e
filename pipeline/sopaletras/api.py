"""The library's two calls."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from sopaletras.batch.run import Run, RunOptions
from sopaletras.batch.workers import InProcess
from sopaletras.model import PageResult, SopaError
from sopaletras.model.letters import fold
from sopaletras.model.options import DrawOptions, ReadOptions, SolveOptions, parse_pages
from sopaletras.pages import limits
from sopaletras.pages.source import Source, from_path
from sopaletras.pages.text import split_words
from sopaletras.pages.vocabulary import load_vocabularies

PathLike = str | os.PathLike[str]
Input = PathLike | bytes | bytearray | memoryview | np.ndarray


def solve(
    source: Input,
    words: str | Iterable[str] | None = None,
    *,
    out: PathLike | None = None,
    style: str = "colour",
    hint: bool = False,
    ocr: str = "builtin",
    alphabet: str = "latin",
    region: tuple[float, float, float, float] | None = None,
    pages: str | None = None,
    password: str | None = None,
    discover: bool = False,
    vocabulary: PathLike | None = None,
    lang: str = "en",
    paths: str = "auto",
) -> list[PageResult]:
    """Solve a picture, a PDF or a text puzzle, given as a path, as the file's bytes or as an RGB or grey array.

    With no `words`, the list is read from the page. Nothing is written without `out`. A page or a file
    that cannot be read gives a result whose status is "error"; a wrong call raises SopaError.
    """
    options = RunOptions(
        ReadOptions(ocr, alphabet, region, lists=words is None),
        solve_options(words, discover, vocabulary, lang, paths),
        DrawOptions(None if out is None else Path(out), "none" if out is None else None, style, hint),
        None if pages is None else parse_pages(pages),
        executor=InProcess(),
    )
    return list(Run([_as_source(source, password)], options))


def solve_all(
    sources: Input | Iterable[Input],
    words: str | Iterable[str] | None = None,
    *,
    out: PathLike | None = None,
    format: str | None = None,
    style: str = "colour",
    hint: bool = False,
    ocr: str = "builtin",
    alphabet: str = "latin",
    region: tuple[float, float, float, float] | None = None,
    pages: str | None = None,
    password: str | None = None,
    discover: bool = False,
    vocabulary: PathLike | None = None,
    lang: str = "en",
    jobs: int | None = None,
    page_timeout: float | None = None,
    scheduler: str | None = None,
    paths: str = "auto",
) -> Iterator[PageResult]:
    """The run of `sopa solve` as an iterator: files and folders, read by workers, resumable, in order.

    It writes the marked files as the command does; `format="none"` writes nothing.
    """
    options = RunOptions(
        ReadOptions(ocr, alphabet, region, lists=words is None),
        solve_options(words, discover, vocabulary, lang, paths),
        DrawOptions(None if out is None else Path(out), format, style, hint),
        None if pages is None else parse_pages(pages),
        jobs,
        page_timeout,
        scheduler,
    )
    is_one = isinstance(sources, str | os.PathLike | bytes | bytearray | memoryview | np.ndarray)
    return iter(Run([_as_source(source, password) for source in ([sources] if is_one else sources)], options))  # type: ignore[arg-type,union-attr]


def solve_options(
    words: str | Iterable[str] | None, discover: bool, vocabulary: PathLike | None, lang: str, paths: str = "auto"
) -> SolveOptions:
    typed = None
    if words is not None:
        typed = tuple(
            split_words(words.splitlines()) if isinstance(words, str) else (w.strip() for w in words if fold(w))
        )
        limits.check_words(len(typed))
        if not typed and not discover:
            raise SopaError("no_typed_words")
    wanted = discover or vocabulary is not None
    vocabularies = load_vocabularies(None if vocabulary is None else os.fspath(vocabulary)) if wanted else ()
    return SolveOptions(typed, None, vocabularies, lang, paths)


def _as_source(source: Input, password: str | None) -> Source:
    if isinstance(source, np.ndarray):
        from sopaletras.pages.picture import from_array

        return from_array(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return Source("bytes", bytes(source), password)
    return from_path(source, password)
