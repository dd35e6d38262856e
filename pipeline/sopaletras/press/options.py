"""What a caller chooses for a key or a proof, and the sizes of paper."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sopaletras.batch.keywords import PathLike, RunKeywords, Words
from sopaletras.values.notices import SopaError
from sopaletras.values.options import STYLES, Given, check_choice, picked

KEY_STYLES = (*STYLES, "answers")
PER_PAGE = (1, 2, 4, 6, 9)
# Points.
PAPERS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}
OWN_PAPER = "book"
PAPER_SIDES = (216, 1440)  # points: the least and the most
POINTS_IN = {"": 72.0, "in": 72.0, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1.0}
MAX_GUTTER = 108  # points
_NUMBER, _UNIT = r"(\d{1,4}(?:[.,]\d+)?)", r"(in|mm|cm|pt|)"


class KeyKeywords(RunKeywords, total=False):
    words: Words | None
    per_page: int
    paper: str | None
    style: str
    numbers: bool
    gutter: str | None
    heading: str | None
    first_page: int | None
    append: bool


class CheckKeywords(RunKeywords, total=False):
    words: Words | None
    rude: Words
    allow: Words
    min_letters: int
    kinds: str | Iterable[str]
    accepted: PathLike | None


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
        check_choice("per page", self.per_page, PER_PAGE)
        check_choice("style", self.style, KEY_STYLES)
        if self.paper != OWN_PAPER:
            parse_paper(self.paper)
        if self.gutter is not None:
            parse_gutter(self.gutter)
        if self.first_page is not None and self.first_page < 1:
            raise SopaError("bad_number", name="first page")


def key_options(given: Given) -> KeyOptions:
    """A key that is appended has its book's paper, unless another is given."""
    paper = given.get("paper") or (OWN_PAPER if given.get("append") else None)
    return picked(KeyOptions, {**given, "paper": paper})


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
