"""Type, lines and grids of letters on the pages of a new PDF.

Lengths are in points, and y grows upward.

It keeps to what print-on-demand guides ask for: an embedded font, no transparency, and
a least width of line.
"""

import io
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from sopaletras.overlay.marks import FLAG
from sopaletras.values import Point

FONT = Path(__file__).with_name("fonts") / "key.ttf"
FONT_NAME = "Key"
MIN_LINE, MIN_TYPE = 0.75, 7.0  # the least that a press takes
CAP_HEIGHT = 0.73  # of the font's size

# A grey, which is printed with black alone, or red, green and blue.
Ink = float | tuple[float, ...]
BLACK, DARK, GREY = 0.0, 0.3, 0.5
RED = tuple(level / 255 for level in FLAG)


@cache
def _font() -> Any:
    from reportlab.pdfbase import pdfmetrics, ttfonts

    font = ttfonts.TTFont(FONT_NAME, str(FONT))
    pdfmetrics.registerFont(font)
    return font


def type_size(shares: tuple[float, float], cell: float) -> float:
    """The usual share of a cell, or as much more as a press needs, up to the most."""
    return min(max(shares[0] * cell, MIN_TYPE), shares[1] * cell)


def lacking(text: str) -> str:
    """The characters that the font cannot print."""
    known = _font().face.charToGlyph
    return "".join(own for own in dict.fromkeys(text) if ord(own) not in known)


def runs_leftward(text: str) -> bool:
    """Lines are set from left to right, so such a text would print backwards."""
    return any(unicodedata.bidirectional(own) in ("R", "AL") for own in text)


def printable_words(text: str) -> str:
    words = (own for own in text.split() if not (lacking(own) or runs_leftward(own)))
    return " ".join(words)


class _Jpeg(bytes):
    """ReportLab embeds such a thing as it is, with no need of Pillow."""

    def jpeg_fh(self) -> BinaryIO:
        return io.BytesIO(self)


class Typesetter:
    def __init__(self, file: BinaryIO, size: tuple[float, float], title: str) -> None:
        from reportlab.pdfgen.canvas import Canvas

        self.canvas = Canvas(
            file, size, invariant=True, initialFontName=_font().fontName
        )
        self.canvas.setTitle(title)

    def width(self, line: str, size: float) -> float:
        return self.canvas.stringWidth(line, FONT_NAME, size)

    def fitted(self, line: str, size: float, room: float) -> str:
        """Cut short with an ellipsis, if need be."""
        whole = line
        while line and self.width(line + "…" * (line != whole), size) > room:
            line = line[:-1]
        return line + "…" * (line != whole)

    def wrapped(self, text: str, size: float, room: float) -> list[str]:
        from reportlab.lib.utils import simpleSplit

        return simpleSplit(text, FONT_NAME, size, room)

    def fill_with(self, ink: Ink) -> None:
        if isinstance(ink, tuple):
            self.canvas.setFillColorRGB(*ink)
        else:
            self.canvas.setFillGray(ink)

    def stroke_with(self, ink: Ink, width: float, dash: float = 0) -> None:
        if isinstance(ink, tuple):
            self.canvas.setStrokeColorRGB(*ink)
        else:
            self.canvas.setStrokeGray(ink)
        self.canvas.setLineWidth(max(width, MIN_LINE))
        self.canvas.setLineJoin(1)
        self.canvas.setDash([dash] * 2 if dash else [])

    def write(
        self,
        start: tuple[float, float],
        line: str,
        size: float,
        ink: Ink = BLACK,
        align: float = 0,
    ) -> None:
        """`start` is on the baseline, with this share of the line left of it."""
        self.fill_with(ink)
        self.canvas.setFont(FONT_NAME, size)
        self.canvas.drawString(
            start[0] - align * self.width(line, size), start[1], line
        )

    def picture(self, jpeg: bytes, corner: Point, room: tuple[float, float]) -> None:
        """As large as fits the room. What is no JPEG is left out."""
        from reportlab.pdfbase.pdfutils import readJPEGInfo

        try:
            has_pixels = all(readJPEGInfo(io.BytesIO(jpeg))[:2])
        except Exception:  # it has many errors for other bytes
            return
        if has_pixels:
            self.canvas.drawImage(
                _Jpeg(jpeg), *corner, *room, preserveAspectRatio=True, anchor="w"
            )

    def outline(self, points: np.ndarray) -> Any:
        """A closed path, for the canvas to draw."""
        path = self.canvas.beginPath()
        first, *rest = points.round(2).tolist()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        path.close()
        return path

    def letters(self, cells: Iterable[tuple[str, tuple[float, float], float]]) -> None:
        """Each cell's text, round its centre, in its size."""
        pen, last_size = self.canvas.beginText(), None
        pen.setFillGray(BLACK)
        for token, (x, y), size in cells:
            if size != last_size:
                pen.setFont(FONT_NAME, last_size := size)
            left, foot = x - self.width(token, size) / 2, y - size * CAP_HEIGHT / 2
            pen.setTextOrigin(round(left, 2), round(foot, 2))
            pen.textOut(token)
        self.canvas.drawText(pen)

    def unsure_cells(self, centres: Iterable[tuple[float, float]], cell: float) -> None:
        """A dotted frame round each."""
        self.stroke_with(BLACK, cell / 30, cell / 12)
        for x, y in centres:
            self.canvas.rect(x - 0.45 * cell, y - 0.45 * cell, 0.9 * cell, 0.9 * cell)
