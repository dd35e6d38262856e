"""Pages as JPEGs, alone or bound in a PDF.

They need only OpenCV and PDFium, which a browser has too.
"""

from collections.abc import Sequence
from itertools import chain

import cv2
import numpy as np

from sopaletras.batch.drawing import Marker
from sopaletras.inputs import limits
from sopaletras.inputs.files import (
    check_has_pages,
    colour_pixels,
    needs_password,
    page_count,
)
from sopaletras.inputs.source import Source
from sopaletras.overlay.flat_copy import flat_copy
from sopaletras.overlay.text_grid import pictured
from sopaletras.values import PageResult, SopaError
from sopaletras.web.downloads import Download, results_to_draw
from sopaletras.web.schema import Drawing

PAGE_SIDE = 2600  # pixels: A4 at 220 dpi
QUALITY = 88


def preview(source: Source, number: int) -> Download:
    """One page, since browsers cannot show a PDF, a HEIC or a TIFF under marks."""
    check_has_pages(source, [number])
    return Download(_jpeg(_pixels(source, number)), ".jpg")


def bound(sources: Sequence[Source]) -> Download:
    """A class's photos and scans, as one PDF."""
    from sopaletras.inputs.pdf import bind

    counts = [page_count(source) for source in sources]
    limits.check_pages(sum(counts))
    pages = list[Source | bytes]()
    for source, count in zip(sources, counts, strict=True):
        if needs_password(source):
            raise SopaError("protected_among_others")
        numbers = range(1, count + 1)
        pages += (
            [source]
            if source.kind() == "pdf"
            else [_jpeg(_pixels(source, number)) for number in numbers]
        )
    return Download(bind(pages), ".pdf")


def marked(
    source: Source, results: list[PageResult], request: Drawing, lang: str
) -> Download:
    """A protected PDF gets no copy, since this one could not be protected."""
    if needs_password(source):
        raise SopaError("not_on_the_site")
    results, marker = results_to_draw(source, results, request), request.marker(lang)
    pages = (_jpeg(_marked_page(source, result, marker)) for result in results)
    if source.kind() != "pdf" and request.format != "pdf":
        return Download(next(pages), ".jpg")
    from sopaletras.inputs.pdf import bind

    last = marker.last_pages(results)
    return Download(bind(chain(pages, [Source("", last)] if last else [])), ".pdf")


def _marked_page(source: Source, result: PageResult, marker: Marker) -> np.ndarray:
    if source.kind() == "text":
        pixels, result = pictured(result)
    else:
        pixels = _pixels(source, result.page)
    return flat_copy(
        pixels, marker.marks(result), result, upright=marker.options.upright
    )


def _pixels(source: Source, number: int) -> np.ndarray:
    if source.kind() == "text":
        raise SopaError("unknown_format")
    pixels = colour_pixels(source, number)
    scale = PAGE_SIDE / max(pixels.shape)
    return (
        cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if scale < 1
        else pixels
    )


def _jpeg(pixels: np.ndarray) -> bytes:
    settings = [cv2.IMWRITE_JPEG_QUALITY, QUALITY]
    _, encoded = cv2.imencode(".jpg", pixels[..., ::-1], settings)
    return encoded.tobytes()
