"""What a caller chooses, by the stage that it bears on."""

import re
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Literal, Protocol

import numpy as np

from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.lines import TextLine
from sopaletras.values.notices import LANGUAGES, SopaError
from sopaletras.values.vocabulary import Vocabulary

ENGINES = ("builtin", "tesseract")
FORMATS = ("pdf", "png", "jpg", "none")
STYLES = ("colour", "bw")
KEY_STYLES = (*STYLES, "answers")
PER_PAGE = (1, 2, 4, 6, 9)
# Points.
PAPERS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}
OWN_PAPER = "book"
PAPER_SIDES = (216, 1440)  # points: the least and the most
POINTS_IN = {"": 72.0, "in": 72.0, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1.0}
MAX_GUTTER = 108  # points
MAX_DIGITS = 18  # of a range of pages
MAX_REGION = 1e9  # pixels or points
REGION_NUMBERS = 4
LEVELS = ("easy", "medium", "hard")
GRID_SIDES = (4, 50)  # cells: the least and the most, of a grid that is made
SHEETS = (1, 2)
PATHS = ("auto", "straight", "bent")


def check_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise SopaError(
            "bad_choice", name=name, value=str(value), choices=", ".join(choices)
        )


@dataclass(frozen=True)
class ReadOptions:
    """All that a page's reading depends on, besides the page."""

    ocr: str = "builtin"
    # With this default, the built-in reader tells the alphabet from the page.
    alphabet: str = "latin"
    # x, y, width, height, in the page's unit.
    region: tuple[float, float, float, float] | None = None
    lists: bool = True
    pen: bool = False
    # Keep what tells a class's sheets apart: the name line, and the ink.
    pile: bool = False
    sheets: int | None = None  # in each picture; with None, the picture tells

    def __post_init__(self) -> None:
        check_choice("ocr", self.ocr, ENGINES)
        check_choice("alphabet", self.alphabet, tuple(ALPHABETS))
        check_choice(
            "sheets",
            None if self.sheets is None else str(self.sheets),
            tuple(map(str, SHEETS)),
        )
        region = self.region
        is_numbers = (
            region is not None
            and isinstance(region, Sized)
            and all(isinstance(n, Real) and abs(n) < MAX_REGION for n in region)
        )
        if region is not None and not (
            is_numbers and len(region) == REGION_NUMBERS and min(region[2:]) > 0
        ):
            raise SopaError("bad_region")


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
    show: Literal["answers", "remaining", "grades"] = "answers"

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("style", self.style, STYLES)


@dataclass(frozen=True)
class KeyOptions:
    per_page: int = 4
    paper: str = "a4"
    style: str = "colour"
    numbers: bool = False
    gutter: str | None = None  # a length, added to the inner margin
    heading: str | None = None
    first_page: int | None = None  # with None, the sheets have no numbers
    append: bool = False  # to a copy of the book

    def __post_init__(self) -> None:
        check_choice("per page", str(self.per_page), tuple(map(str, PER_PAGE)))
        check_choice("style", self.style, KEY_STYLES)
        if self.paper != OWN_PAPER:
            parse_paper(self.paper)
        if self.gutter is not None:
            parse_gutter(self.gutter)
        if self.first_page is not None and self.first_page < 1:
            raise SopaError("bad_number", name="first page")


@dataclass(frozen=True)
class MakeOptions:
    title: str | None = None
    size: tuple[int, int] | None = None  # rows and columns
    level: str = "medium"
    keep_grid: bool = False
    clues: bool = False  # are printed in the words' place
    pupils: tuple[str, ...] = ()  # each gets a grid of their own
    seed: int | None = None
    paper: str = "a4"
    lang: str = "en"  # of the messages, and of a sheet whose words tell none

    def __post_init__(self) -> None:
        check_choice("level", self.level, LEVELS)
        check_choice("lang", self.lang, LANGUAGES)
        parse_paper(self.paper)
        if self.keep_grid and (self.size or self.pupils):
            raise SopaError("keep_grid_clash")


def parse_columns(text: str) -> list[int]:
    """Of `2,3`."""
    numbers = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[1-9]\d{0,3}", own) for own in numbers):
        raise SopaError("bad_columns")
    return list(dict.fromkeys(map(int, numbers)))


def parse_size(text: str) -> tuple[int, int]:
    """The rows and the columns of `10x12`, or of `12`."""
    match = re.fullmatch(r"(\d{1,4})(?:[x×](\d{1,4}))?", text.lower().replace(" ", ""))
    sides = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not GRID_SIDES[0] <= min(sides) <= max(sides) <= GRID_SIDES[1]:
        raise SopaError("bad_size", least=GRID_SIDES[0], most=GRID_SIDES[1])
    return sides


_NUMBER, _UNIT = r"(\d{1,4}(?:[.,]\d+)?)", r"(in|mm|cm|pt|)"


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * POINTS_IN[unit]


def parse_paper(text: str) -> tuple[float, float]:
    """The width and height, in points, of `a5`, `6x9` or `148x210mm`."""
    text = text.lower().replace(" ", "")
    if text in PAPERS:
        return PAPERS[text]
    if match := re.fullmatch(f"{_NUMBER}[x×]{_NUMBER}{_UNIT}", text):
        size = _points(match[1], match[3]), _points(match[2], match[3])
        if PAPER_SIDES[0] <= min(size) <= max(size) <= PAPER_SIDES[1]:
            return size
    raise SopaError("bad_paper", value=text)


def parse_gutter(text: str) -> float:
    """In points, from `0.375in` or `10mm`."""
    match = re.fullmatch(_NUMBER + _UNIT, text.lower().replace(" ", ""))
    if not match or _points(match[1], match[2]) > MAX_GUTTER:
        raise SopaError("bad_gutter")
    return _points(match[1], match[2])


def parse_region(text: str) -> tuple[float, float, float, float]:
    try:
        x, y, width, height = map(float, text.split(","))
    except ValueError:
        raise SopaError("bad_region") from None
    return x, y, width, height


def parse_pages(text: str) -> tuple[range, ...]:
    """`3-10,15`, or `7-` for the rest."""
    spans = []
    for part in text.split(","):
        first, dash, last = (piece.strip() for piece in part.partition("-"))
        if (
            not first.isdecimal()
            or (last and not last.isdecimal())
            or len(first + last) > MAX_DIGITS
        ):
            raise SopaError("bad_pages")
        spans.append(
            range(
                int(first), (int(last) if last else 10**9 if dash else int(first)) + 1
            )
        )
    if not all(span and span.start > 0 for span in spans):
        raise SopaError("bad_pages")
    return tuple(spans)
