"""What a program may pass to the library, as the values that a run takes."""

from __future__ import annotations

import inspect
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from numbers import Integral, Real
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    BinaryIO,
    ParamSpec,
    Protocol,
    TextIO,
    TypeAlias,
    TypeVar,
    runtime_checkable,
)

import numpy as np

from sopaletras.batch.inputs import READ_SUFFIXES
from sopaletras.inputs import limits
from sopaletras.inputs.source import Source, from_path
from sopaletras.inputs.text import split_words
from sopaletras.inputs.text_puzzle import format_puzzle
from sopaletras.inputs.vocabulary import load_vocabularies
from sopaletras.values import Notice, SopaError, say
from sopaletras.values.letters import fold
from sopaletras.values.options import Meanings, SolveOptions, parse_pages

if TYPE_CHECKING:
    from PIL.Image import Image

PathLike: TypeAlias = str | os.PathLike[str]
Input: TypeAlias = (
    "PathLike | bytes | bytearray | memoryview | np.ndarray | Image"
    " | BinaryIO | TextIO | Sequence[Sequence[str]]"
)
Words: TypeAlias = str | Iterable[str]
Pages: TypeAlias = str | int | Iterable[int]
Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


@runtime_checkable
class _Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


_PATH, _NONE = (str, os.PathLike), type(None)
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("style", "ocr", "alphabet", "lang", "paths", "level"), (str,)),
    **dict.fromkeys(
        ("format", "password", "scheduler", "paper", "gutter", "heading", "title"),
        (str, _NONE),
    ),
    **dict.fromkeys(
        ("vocabulary", "model", "grid", "report", "accepted", "per_pupil"),
        (*_PATH, _NONE),
    ),
    "out": (*_PATH, _NONE, _Writable),
    **dict.fromkeys(("first_page", "sheets", "seed"), (Integral, _NONE)),
    **dict.fromkeys(("per_page", "min_letters"), (Integral,)),
    **dict.fromkeys(("words", "region"), (Iterable, _NONE)),
    **dict.fromkeys(("rude", "allow", "kinds"), (Iterable,)),
    "pages": (Iterable, Integral, _NONE),
    "pupils": (Iterable, os.PathLike, _NONE),
    "name_columns": (Iterable, Integral),
    "jobs": (Integral, _NONE),
    "page_timeout": (Real, _NONE),
}


def checked(call: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """A missing argument, an unknown one, or one of the wrong type raises SopaError."""
    signature = inspect.signature(call)

    @wraps(call)
    def checking(*args: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        try:
            given = signature.bind(*args, **keywords).arguments
        except TypeError as error:
            raise SopaError("bad_call", cause=str(error)) from None
        for name, value in given.items():
            if not isinstance(value, _TYPES.get(name, object)):
                raise _wrong(name, value)
        return call(*args, **keywords)

    return checking


def _wrong(name: str, value: object) -> SopaError:
    return SopaError("bad_argument", name=name, value=type(value).__name__)


def typed_words(words: Words) -> tuple[str, ...]:
    words = split_words(words.splitlines()) if isinstance(words, str) else list(words)
    if strays := [word for word in words if not isinstance(word, str)]:
        raise _wrong("words", strays[0])
    limits.check_words(len(words))
    return tuple(word.strip() for word in words if fold(word))


def solve_options(
    words: Words | None,
    vocabulary: PathLike | None,
    lang: str,
    paths: str = "auto",
    *,
    discover: bool,
) -> SolveOptions:
    typed = None if words is None else typed_words(words)
    if typed == () and not discover:
        raise SopaError("no_typed_words")
    wanted = discover or vocabulary is not None
    vocabularies = (
        load_vocabularies(None if vocabulary is None else os.fspath(vocabulary))
        if wanted
        else ()
    )
    return SolveOptions(typed, None, vocabularies, lang, paths)


def open_meanings(
    folder: PathLike | None,
    tell: Callable[[Notice], None] = lambda notice: warnings.warn(
        say(notice, "en"), stacklevel=2
    ),
    *,
    clues: bool,
) -> Meanings | None:
    """The language model, if it is asked for.

    It is loaded when a clue first needs it.
    """
    if not clues and folder is None:
        return None
    from sopaletras.meanings.loading import LazyModel

    return LazyModel(None if folder is None else Path(folder), tell)


def page_spans(pages: Pages | None) -> tuple[range, ...] | None:
    if pages is None or isinstance(pages, str):
        return pages if pages is None else parse_pages(pages)
    if isinstance(pages, range) and pages and min(pages[0], pages[-1]) > 0:
        return (pages,)
    numbers = (
        list(pages)
        if isinstance(pages, Iterable) and not isinstance(pages, range)
        else [pages]
    )
    return parse_pages(
        ",".join(
            str(number) if isinstance(number, Integral) else "" for number in numbers
        )
    )


def _is_image(source: object) -> bool:
    return "PIL.Image" in sys.modules and isinstance(
        source, sys.modules["PIL.Image"].Image
    )


def _names_a_file(row: object) -> bool:
    """A row of letters may have dots in it too."""
    if not isinstance(row, str):
        return isinstance(row, os.PathLike | bytes)
    return Path(row).suffix.lower() in READ_SUFFIXES and (
        Path(row).suffix.islower() or os.path.exists(row)
    )


def as_source(source: object, password: str | None) -> Source:
    if isinstance(source, _PATH):
        return from_path(source, password)
    if isinstance(source, bytes | bytearray | memoryview):
        return Source("bytes", bytes(source), password)
    if isinstance(source, np.ndarray) and source.dtype.kind in "US":
        source = source.astype(str).tolist()
    if isinstance(source, np.ndarray) or _is_image(source):
        from sopaletras.inputs.picture import from_array, from_image

        return (
            from_array(source) if isinstance(source, np.ndarray) else from_image(source)  # type: ignore[arg-type]
        )
    if hasattr(source, "read"):
        try:
            data = source.read(limits.MAX_FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            raise SopaError("unreadable_file", cause=str(error)) from None
        return Source(
            os.path.basename(str(getattr(source, "name", "file"))),
            data.encode() if isinstance(data, str) else data,
            password,
        )
    if not isinstance(source, list | tuple) or not source:
        raise _wrong("source", source)
    if all(map(_names_a_file, source)):
        raise SopaError("several_files")
    if not all(
        isinstance(row, str | list | tuple)
        and all(isinstance(cell, str) for cell in row)
        for row in source
    ):
        raise _wrong("source", source[0])
    rows = [
        row.split() if isinstance(row, str) and " " in row.strip() else row
        for row in source
    ]
    return Source("rows", format_puzzle(rows, []).encode(errors="replace"))


def as_sources(sources: object, password: str | None) -> list[Source]:
    """Here a list is several sources, so rows of letters go in a list of their own."""
    is_several = isinstance(sources, Iterable) and not isinstance(
        sources, (*_PATH, bytes, bytearray, memoryview, np.ndarray)
    )
    own = (
        list(sources)
        if isinstance(sources, Iterable) and is_several and not hasattr(sources, "read")
        else [sources]
    )
    names, found = Counter[str](), []
    for source in (as_source(each, password) for each in own):
        names[source.name] += source.data is not None
        found.append(
            replace(source, name=f"{source.name}-{names[source.name]}")
            if names[source.name] > 1
            else source
        )
    return found
