"""A page with nothing left to chance, for the samples and the tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from tools.synth.camera.lens import Sheet
from tools.synth.layout.factory import Recipe, make_page
from tools.synth.layout.fonts import BUNDLED, font_in
from tools.synth.layout.page import Page
from tools.synth.texts.puzzle import Truth

Colour = tuple[int, int, int]
BOOK_PAGE = (1240, 1754)  # pixels: A4 at 150 dpi
_NAMES = (
    "DejaVuSans DejaVuSerif DejaVuSansMono DejaVuSans-Bold STIXGeneral STIXGeneralBol"
)
FONTS = tuple(str(BUNDLED / f"{name}.ttf") for name in _NAMES.split())


@dataclass(frozen=True)
class Style:
    font: str = FONTS[0]
    letter: int = 30  # pixels: a capital's height
    pitch: tuple[float, float] = (2.0, 2.0)  # in letter heights
    lower: bool = False
    rules: str = "frame"  # none, frame, cells, tiles or circles
    list_at: str = "below"  # below, above, left, right or none
    # Columns, centred, or the text between entries that run on.
    list_form: str = "columns"
    bullet: str = ""  # box, ring, dot or number
    list_case: str = "upper"  # upper, lower or title
    list_size: float = 0.8  # in letter heights
    list_gap: float = 1.5  # in letter heights, from the outer cells' edge
    list_spacing: float = 2.5  # in its own letters' heights, between its columns
    list_font: str | None = None
    heading: str = ""
    title: str = "Word Search"
    furniture: bool = True
    art: bool = False
    newspaper: bool = False  # it is a small part of a sheet of prose
    # Pixels, of a page of a book. Without them, the page is as large as its print.
    size: tuple[int, int] | None = None
    folio: int | None = None  # that page's printed number
    ink: Colour = (20, 20, 20)
    paper: Colour = (255, 255, 255)


def plain_page(
    truth: Truth | None, style: Style, entries: Sequence[str] | None = None
) -> Page:
    """`entries` is the printed list, where it is not just the hidden words."""
    return make_page(
        0,
        [],
        Recipe("plain", lang="en"),
        truth=truth,
        style=style,
        listed=list(truth.words) if entries is None else entries,
        font_in=font_in,
        FONTS=FONTS,
    )


def typeset(truth: Truth, style: Style, entries: Sequence[str] | None = None) -> Sheet:
    page = plain_page(truth, style, entries)
    return Sheet(page.pixels(), page.grids[0].centres)


def book_page(
    truth: Truth, title: str, folio: int | None, **style: object
) -> np.ndarray:
    """One puzzle on a page of the one size, over its printed number."""
    usual = Style(letter=38, title=title, furniture=False, list_size=0.6)
    return typeset(truth, replace(usual, size=BOOK_PAGE, folio=folio, **style)).pixels


def draw_list(entries: Sequence[str], style: Style, width: int) -> Image.Image:
    """The list alone, in as many columns as fit the width."""
    page = plain_page(None, replace(style, size=(width, 0)), entries)
    return Image.fromarray(page.pixels())
