"""The summary of a class: each sheet's name line, as the pupil wrote it, beside its
score.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from sopaletras.overlay.marks import BLACK, FLAG
from sopaletras.press.typesetter import FONT, printable_words
from sopaletras.values import text

DPI = 150
SIZE = (1240, 1754)  # pixels: A4
MARGIN, ROW, NAME_WIDTH = 80, 100, 660  # pixels
NAME_LETTERS = 42
LINE = 30  # pixels, for a sheet that is set aside
LARGE, SMALL = 28, 19  # pixels: the sizes of the type
GREY = (110, 110, 110)


@dataclass(frozen=True)
class Row:
    name_line: bytes  # a JPEG, or nothing
    sheet: str
    score: str
    is_doubtful: bool
    name: str | None = None  # in the place of the name line


def class_list_pages(
    rows: Sequence[Row], set_aside: Sequence[str], lang: str
) -> Iterator[Image.Image]:
    """`set_aside` has a line for each sheet that is no pupil's.

    They follow the pupils' rows.
    """
    page, pen, top = _new_page(lang)
    items: list[Row | str] = [
        *rows,
        *[f"{text('set_aside', lang)}:"] * bool(set_aside),
        *set_aside,
    ]
    for item in items:
        height = ROW if isinstance(item, Row) else LINE
        if top + height > SIZE[1] - MARGIN:
            yield page
            page, pen, top = _new_page(lang)
        if isinstance(item, Row):
            _draw_row(page, item, top, lang)
        else:
            pen.text((MARGIN, top + LINE // 2), item, GREY, _font(SMALL))
        top += height
    yield page


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


def _new_page(lang: str) -> tuple[Image.Image, ImageDraw.ImageDraw, int]:
    """The page, its pen, and where its first row begins."""
    page = Image.new("RGB", SIZE, "white")
    page.info["dpi"] = (DPI, DPI)
    pen = ImageDraw.Draw(page)
    pen.text((MARGIN, MARGIN), text("class_list", lang), BLACK, _font(LARGE))
    return page, pen, MARGIN + 70


def _draw_row(page: Image.Image, row: Row, top: int, lang: str) -> None:
    pen, left = ImageDraw.Draw(page), MARGIN + NAME_WIDTH + 24
    pen.line([MARGIN, top, SIZE[0] - MARGIN, top], GREY)
    # A name that the font cannot print shows as it does on the sheet.
    printed = row.name if row.name == printable_words(row.name or "") else None
    if printed:
        pen.text(
            (MARGIN, top + (ROW - LARGE) // 2),
            printed[:NAME_LETTERS],
            BLACK,
            _font(LARGE),
        )
    with suppress(OSError):  # there may be none
        name = Image.open(
            io.BytesIO(b"" if printed else row.name_line), formats=["JPEG"]
        )
        if max(name.size) <= max(SIZE):
            name.thumbnail((NAME_WIDTH, ROW - 8))
            page.paste(name, (MARGIN, top + (ROW - name.height) // 2))
    pen.text((left, top + 10), row.score, BLACK, _font(LARGE))
    pen.text((left, top + 46), row.sheet[-38:], GREY, _font(SMALL))
    if row.is_doubtful:
        pen.text((left, top + 70), text("check_by_eye", lang), FLAG, _font(SMALL))
