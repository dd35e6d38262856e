"""Pages as JPEGs, alone or bound in a PDF.

They need only OpenCV and PDFium, which a browser has too.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from sopaletras.inputs import limits
from sopaletras.inputs.files import colour_pixels, needs_password, page_count
from sopaletras.inputs.source import Source
from sopaletras.overlay import paint
from sopaletras.values import PageResult, SopaError
from sopaletras.web.downloads import Download, check_pages, results_to_draw
from sopaletras.web.schema import Drawing

PAGE_SIDE = 2600  # pixels: A4 at 220 dpi
QUALITY = 88


def preview(source: Source, number: int) -> Download:
    """One page, since browsers cannot show a PDF's page, a HEIC or a TIFF under our
    marks.
    """
    check_pages(source, [number])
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


def marked(source: Source, results: list[PageResult], request: Drawing) -> Download:
    """With the marks in the pixels.

    A protected PDF gets no copy, since this one could not be protected.
    """
    if source.kind() == "text" or needs_password(source):
        raise SopaError("not_on_the_site")
    results = results_to_draw(source, results, request)
    pages: Iterable[bytes] = (
        _jpeg(_marked_page(source, result, request)) for result in results
    )
    if source.kind() == "pdf" or request.format == "pdf":
        from sopaletras.inputs.pdf import bind

        return Download(bind(pages), ".pdf")
    return Download(next(iter(pages)), ".jpg")


def _marked_page(source: Source, result: PageResult, request: Drawing) -> np.ndarray:
    pixels = np.array(_pixels(source, result.page))
    scale = pixels.shape[1] / (result.width or pixels.shape[1])
    paint.paint(pixels, request.marker("en").marks(result), scale)
    if result.outline:
        pixels = paint.cut_out(pixels, np.array(result.outline) * scale)
    return np.rot90(pixels, paint.quarter_turns(result)) if request.upright else pixels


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
