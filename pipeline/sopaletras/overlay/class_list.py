"""The summary of a class: each sheet's name line, as the pupil wrote it, beside its score."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from sopaletras.overlay.key import FONT
from sopaletras.overlay.marks import BLACK, FLAG

DPI = 150
SIZE = (1240, 1754)  # pixels: A4
MARGIN, ROW, NAME_WIDTH = 80, 100, 660  # pixels
ROWS_PER_PAGE = 15
GREY = (110, 110, 110)


@dataclass(frozen=True)
class Row:
    name_line: bytes  # a JPEG, or nothing
    sheet: str
    score: str
    is_doubtful: bool


def class_list_pages(rows: Sequence[Row], heading: str, to_check: str) -> Iterator[Image.Image]:
    large, small = (ImageFont.truetype(FONT, size) for size in (28, 19))
    for first in range(0, len(rows), ROWS_PER_PAGE):
        page = Image.new("RGB", SIZE, "white")
        page.info["dpi"] = (DPI, DPI)
        pen, left = ImageDraw.Draw(page), MARGIN + NAME_WIDTH + 24
        pen.text((MARGIN, MARGIN), heading, BLACK, large)
        for at, row in enumerate(rows[first : first + ROWS_PER_PAGE]):
            top = MARGIN + 70 + at * ROW
            pen.line([MARGIN, top, SIZE[0] - MARGIN, top], GREY)
            with suppress(OSError):  # there may be none
                name = Image.open(io.BytesIO(row.name_line), formats=["JPEG"])
                if max(name.size) <= max(SIZE):
                    name.thumbnail((NAME_WIDTH, ROW - 8))
                    page.paste(name, (MARGIN, top + (ROW - name.height) // 2))
            pen.text((left, top + 10), row.score, BLACK, large)
            pen.text((left, top + 46), row.sheet[-38:], GREY, small)
            pen.text((left, top + 70), to_check * row.is_doubtful, FLAG, small)
        yield page
