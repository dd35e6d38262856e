"""What a caller chooses, by the stage that it bears on."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from numbers import Real
from pathlib import Path

from sopaletras.model.alphabets import ALPHABETS
from sopaletras.model.lines import TextLine
from sopaletras.model.notices import LANGUAGES, SopaError

ENGINES = ("builtin", "tesseract")
FORMATS = ("pdf", "png", "jpg", "none")
STYLES = ("colour", "bw")
KEY_STYLES = (*STYLES, "answers")
PER_PAGE = (1, 2, 4, 6, 9)
PAPERS = ("a4", "letter")
PATHS = ("auto", "straight", "bent")


def check_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise SopaError("bad_choice", name=name, value=str(value), choices=", ".join(choices))


@dataclass(frozen=True)
class ReadOptions:
    """All that a page's reading depends on, besides the page."""

    ocr: str = "builtin"
    alphabet: str = "latin"  # with this default, the built-in reader tells the alphabet from the page
    region: tuple[float, float, float, float] | None = None  # x, y, width, height, in the page's unit
    lists: bool = True

    def __post_init__(self) -> None:
        check_choice("ocr", self.ocr, ENGINES)
        check_choice("alphabet", self.alphabet, tuple(ALPHABETS))
        region = self.region
        is_numbers = (
            region is not None
            and isinstance(region, Sized)
            and all(isinstance(n, Real) and abs(n) < 1e9 for n in region)
        )
        if region is not None and not (is_numbers and len(region) == 4 and min(region[2:]) > 0):
            raise SopaError("bad_region")


@dataclass(frozen=True)
class SolveOptions:
    words: tuple[str, ...] | None = None
    list_lines: tuple[TextLine, ...] | None = None  # a list on another picture
    vocabularies: tuple[Mapping[str, float], ...] = ()  # to discover words from
    lang: str = "en"
    paths: str = "auto"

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

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("style", self.style, STYLES)


@dataclass(frozen=True)
class KeyOptions:
    per_page: int = 4
    paper: str = "a4"
    style: str = "colour"
    numbers: bool = False

    def __post_init__(self) -> None:
        check_choice("per page", str(self.per_page), tuple(map(str, PER_PAGE)))
        check_choice("paper", self.paper, PAPERS)
        check_choice("style", self.style, KEY_STYLES)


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
        if not first.isdecimal() or (last and not last.isdecimal()) or len(first + last) > 18:
            raise SopaError("bad_pages")
        spans.append(range(int(first), (int(last) if last else 10**9 if dash else int(first)) + 1))
    if not all(span and span.start > 0 for span in spans):
        raise SopaError("bad_pages")
    return tuple(spans)
