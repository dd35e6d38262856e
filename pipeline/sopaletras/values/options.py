"""What a caller chooses, by the stage that it bears on."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np

from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.lines import TextLine
from sopaletras.values.notices import LANGUAGES, SopaError
from sopaletras.values.vocabulary import Vocabulary

ENGINES = ("builtin", "tesseract")
FORMATS = ("pdf", "png", "jpg", "none")
STYLES = ("colour", "bw")
LAST_PAGE = 10**9  # of a range with no end
MAX_REGION = 1e9  # pixels or points
SHEETS = (1, 2)
PATHS = ("auto", "straight", "bent")


Region = tuple[float, float, float, float]  # x, y, width, height, in the page's unit
Pages = str | int | Iterable[int]
# From K x height x width crops to K texts.
Ocr = Callable[[np.ndarray], Iterable[str]]
Given = Mapping[str, Any]  # options, by their keywords
Options = TypeVar("Options")


def picked(kind: type[Options], given: Given, **derived: Any) -> Options:
    """The options of this kind, from those given. What is None keeps its default."""
    names = inspect.signature(kind).parameters
    own = {name: given[name] for name in names if given.get(name) is not None}
    return kind(**own | derived)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value is not None and value not in choices:
        listed = ", ".join(map(str, choices))
        raise SopaError("bad_choice", name=name, value=str(value), choices=listed)


@dataclass(frozen=True)
class ReadOptions:
    """All that a page's reading depends on, besides the page."""

    ocr: str | Ocr = "builtin"
    # With this default, the built-in reader tells the alphabet from the page.
    alphabet: str = "latin"
    region: Region | None = None
    lists: bool = True
    pen: bool = False
    # Keep what tells a class's sheets apart: the name line, and the ink.
    pile: bool = False
    sheets: int | None = None  # in each picture; with None, the picture tells
    in_book: bool = False  # so a page or a photo with no grid may hold another's list
    # The solver has a first try, and says what to read again. Its own training cannot
    # ask it.
    asks_solver: bool = True
    # Typed words. Where a grid nearly spells one, its cells are looked at again.
    sought: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_choice("ocr", None if callable(self.ocr) else self.ocr, ENGINES)
        check_choice("alphabet", self.alphabet, ALPHABETS)
        check_choice("sheets", self.sheets, SHEETS)


class Meanings(Protocol):
    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text.

        Those of texts that mean the same lie close. None, if it cannot load.
        """

    def try_again(self) -> None:
        """Forget that it could not load."""


@dataclass(frozen=True)
class SolveOptions:
    words: tuple[str, ...] | None = None
    list_lines: tuple[TextLine, ...] | None = None  # a list on another picture
    vocabularies: tuple[Vocabulary, ...] = ()  # to discover words from
    lang: str = "en"
    paths: str = "auto"
    marks: bool = False  # say which words a pen has marked
    meanings: Meanings | None = None  # to answer clues with

    def __post_init__(self) -> None:
        check_choice("paths", self.paths, PATHS)
        check_choice("lang", self.lang, LANGUAGES)


@dataclass(frozen=True)
class DrawOptions:
    out: Path | None = None
    format: str | None = None
    style: str = "colour"
    hint: bool = False
    numbers: bool = False  # tie each band to its entry
    only_pages: bool = False  # leave the pages that were not read out of a PDF
    flat: bool = False  # draw on each sheet alone, straightened and evenly lit
    upright: bool = False  # turn a picture by quarters, so that its grid reads so
    remaining: bool = False  # leave out the words that a pen has marked

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("style", self.style, STYLES)


def parse_region(region: str | Iterable[float]) -> Region:
    """From four numbers, or from `X,Y,W,H`."""
    numbers = region.split(",") if isinstance(region, str) else region
    try:
        x, y, width, height = map(float, numbers)
    except (ValueError, TypeError):
        raise SopaError("bad_region") from None
    are_in_reach = all(abs(own) < MAX_REGION for own in (x, y, width, height))
    if not are_in_reach or min(width, height) <= 0:
        raise SopaError("bad_region")
    return x, y, width, height


def parse_pages(pages: Pages) -> tuple[range, ...]:
    """From numbers, or from `3-10,15`, where `7-` is for the rest."""
    if isinstance(pages, range):
        spans = [pages]
    elif isinstance(pages, str):
        spans = list(map(_span, pages.split(",")))
    else:
        numbers = pages if isinstance(pages, Iterable) else [pages]
        spans = [_span(str(own) * isinstance(own, Integral)) for own in numbers]
    if not spans or not all(span and min(span[0], span[-1]) > 0 for span in spans):
        raise SopaError("bad_pages")
    return tuple(spans)


def _span(text: str) -> range:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:(-)\s*(\d{0,9})\s*)?", text)
    if not match:
        raise SopaError("bad_pages")
    first, dash, last = match.groups()
    return range(int(first), int(last or (LAST_PAGE if dash else first)) + 1)
