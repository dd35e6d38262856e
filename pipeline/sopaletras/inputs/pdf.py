"""PDF pages, rendered as they are displayed."""

from __future__ import annotations

import io
import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.values import Page, SopaError, TextLayer

if TYPE_CHECKING:
    from PIL import Image

DOTS_PER_POINT = 200 / 72
# Pixels; some tools write a whole sheet on a page the size of a stamp.
MIN_LONG_SIDE = 1600
MAX_PIXELS = 12_000_000
SCAN_COVER = 0.5  # the share of a page that a picture must cover to be taken for a scan
MAX_LAYER_CHARACTERS = 100_000

_PDFIUM = threading.RLock()  # PDFium is not thread-safe


@contextmanager
def _opened(source: Source) -> Iterator[pdfium.PdfDocument]:
    # Opened anew for each page: an open document keeps every picture that it has drawn.
    with _PDFIUM, source.open() as file:
        document = _unlocked(file, source.password)
        try:
            # Or a list that was typed into form fields is not drawn.
            document.init_forms()
            yield document
        except pdfium.PdfiumError:
            raise SopaError("damaged_page") from None
        finally:
            document.close()


def _unlocked(file: BinaryIO, password: str | None) -> pdfium.PdfDocument:
    """One password serves a whole run, and some of its files may need none."""
    for attempt in dict.fromkeys((password, None)):
        try:
            return pdfium.PdfDocument(file, password=attempt)
        except pdfium.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise SopaError("damaged_pdf") from None
    raise SopaError("wrong_password" if password else "needs_password")


def page_count(source: Source) -> int:
    with _opened(source) as document:
        limits.check_pages(len(document))
        return len(document)


def _scale(page: pdfium.PdfPage) -> float:
    width, height = page.get_size()
    wanted = max(DOTS_PER_POINT, MIN_LONG_SIDE / max(width, height))
    bearable = math.sqrt(MAX_PIXELS / (width * height))
    return float(min(wanted, bearable, 8 * MIN_LONG_SIDE / max(width, height)))


def _rendered(page: pdfium.PdfPage) -> np.ndarray:
    return page.render(_scale(page), rev_byteorder=True).to_numpy()[..., :3]


def colour_pixels(source: Source, number: int) -> np.ndarray:
    with _opened(source) as document:
        return _rendered(document[number - 1])


def load_page(source: Source, number: int, *, in_colour: bool = False) -> Page:
    import cv2

    with _opened(source) as document:
        page = document[number - 1]
        width, height = page.get_size()
        # PDFium takes three times as long to draw a scan in grey.
        pixels = _rendered(page)
        colour = pixels if in_colour else None
        return Page(
            number=number,
            grey=cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY),
            width=round(width, 2),
            height=round(height, 2),
            unit="pt",
            layer=_text_layer(page),
            colour=None if colour is None else lambda: colour,
            label=document.get_page_label(number - 1) or None,
        )


def check_pictures(source: Source, number: int) -> None:
    """PDFium leaves out a scan that it cannot decode, and says nothing."""
    with _opened(source) as document:
        page = document[number - 1]
        for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = picture.get_bounds()
            if (right - left) * (top - bottom) > SCAN_COVER * math.prod(
                page.get_size()
            ):
                picture.get_bitmap()


def load_colour(source: Source, number: int) -> Image.Image:
    with _opened(source) as document:
        page = document[number - 1]
        image: Image.Image = page.render(_scale(page)).to_pil().convert("RGB")
        image.info["dpi"] = (72 * _scale(page),) * 2
        return image


def to_user_space(
    source: Source, number: int
) -> tuple[np.ndarray, tuple[float, float]]:
    """The 2 x 3 map from displayed points to the content's, and the page's size."""
    with _opened(source) as document:
        page = document[number - 1]
        return _user_space(page), page.get_size()


def _user_space(page: pdfium.PdfPage) -> np.ndarray:
    left, bottom, right, top = page.get_bbox()
    maps = {
        0: [[1, 0, left], [0, -1, top]],
        90: [[0, 1, left], [1, 0, bottom]],
        180: [[-1, 0, right], [0, 1, bottom]],
        270: [[0, -1, right], [-1, 0, top]],
    }
    return np.array(maps[page.get_rotation()], float)


def _text_layer(page: pdfium.PdfPage) -> TextLayer | None:
    text = page.get_textpage()
    count = text.count_chars()
    if not 0 < count <= MAX_LAYER_CHARACTERS:
        return None
    characters = "".join(
        chr(min(raw.FPDFText_GetUnicode(text, index), 0xD7FF)) for index in range(count)
    )
    to_user = _user_space(page)

    def boxes(*, loose: bool) -> np.ndarray:
        corners = np.array(
            [text.get_charbox(index, loose) for index in range(count)]
        ).reshape(-1, 2, 2)
        return np.sort((corners - to_user[:, 2]) @ to_user[:, :2], axis=1).reshape(
            -1, 4
        )

    pictures = [
        found.get_bounds() for found in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    ]
    covered = sum(
        (right - left) * (top - bottom) for left, bottom, right, top in pictures
    )
    scanned = covered > SCAN_COVER * math.prod(page.get_size())
    inks = boxes(loose=False)
    centres = (inks[:, :2] + inks[:, 2:]) / 2
    bodies = None if scanned else boxes(loose=True)
    return TextLayer(characters, centres, scanned, inks, bodies)


def excerpt(source: Source, number: int) -> bytes:
    with _opened(source) as document, pdfium.PdfDocument.new() as single:
        # Or its form's fields stay behind.
        raw.FPDFPage_Flatten(document[number - 1], raw.FLAT_NORMALDISPLAY)
        single.import_pages(document, [number - 1])
        buffer = io.BytesIO()
        single.save(buffer)
        return buffer.getvalue()


def bind(parts: Iterable[Source | bytes]) -> bytes:
    """One PDF of these PDFs and JPEGs.

    A JPEG's page is of the size at which it is read pixel for pixel.
    """
    with _PDFIUM, pdfium.PdfDocument.new() as book:
        for part in parts:
            if isinstance(part, bytes):
                _add_jpeg(book, part)
                continue
            with _opened(part) as document:
                for page in document:
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
                book.import_pages(document)
        buffer = io.BytesIO()
        book.save(buffer)
        return buffer.getvalue()


def _add_jpeg(book: pdfium.PdfDocument, jpeg: bytes) -> None:
    picture = pdfium.PdfImage.new(book)
    picture.load_jpeg(io.BytesIO(jpeg), inline=True)
    size = [side / DOTS_PER_POINT for side in picture.get_px_size()]
    picture.set_matrix(pdfium.PdfMatrix().scale(*size))
    page = book.new_page(*size)
    page.insert_obj(picture)
    page.gen_content()
    page.close()


def keywords(source: Source) -> str:
    with _opened(source) as document:
        return str(document.get_metadata_value("Keywords"))


def needs_password(source: Source) -> bool:
    try:
        with _opened(replace(source, password=None)):
            return False
    except SopaError as error:
        return error.notice.key == "needs_password"


def page_label(source: Source, number: int) -> str | None:
    with _opened(source) as document:
        return document.get_page_label(number - 1) or None
