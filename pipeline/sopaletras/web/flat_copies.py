"""Pages as JPEGs, alone or bound in a PDF.

They need only OpenCV and PDFium, which a browser has too.
"""

import base64
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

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
from sopaletras.overlay.copies import copies_of, side_by_side
from sopaletras.overlay.moving import moved
from sopaletras.overlay.text_grid import pictured
from sopaletras.values import PageResult, SopaError
from sopaletras.values.options import DrawOptions
from sopaletras.web.downloads import Download, results_to_draw
from sopaletras.web.schema import Drawing

PAGE_SIDE = 2600  # pixels: A4 at 220 dpi
THUMBNAIL_SIDE = 160  # pixels
QUALITY = 88


def preview(source: Source, number: int) -> Download:
    """One page, since browsers cannot show a PDF, a HEIC or a TIFF under marks."""
    check_has_pages(source, [number])
    return Download(_jpeg(_pixels(source, number)), ".jpg")


def thumbnail(source: Source, number: int) -> bytes:
    return _jpeg(_pixels(source, number, THUMBNAIL_SIDE))


def flat_view(source: Source, results: list[PageResult]) -> dict[str, Any]:
    """One page's flat picture with no marks, and where its cells and frames are on it."""
    result, *_ = results_to_draw(source, results, Drawing())
    copies = copies_of(_pixels(source, result.page), result, DrawOptions(flat=True))
    pixels, lefts = side_by_side([own.pixels for own in copies])
    size = (pixels.shape[1], len(pixels))
    placed = zip(copies, lefts, strict=True)
    sheets = [moved(own.result, partial(np.add, (x, 0)), size) for own, x in placed]
    return {
        "picture": base64.b64encode(_jpeg(pixels)).decode(),
        "width": size[0],
        "height": size[1],
        "centres": [own.centres for sheet in sheets for own in sheet.puzzles],
        "frames": [vars(own) for sheet in sheets for own in sheet.frames],
    }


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
        jpegs = (_jpeg(_pixels(source, number)) for number in numbers)
        pages += [source] if source.kind() == "pdf" else jpegs
    return Download(bind(pages), ".pdf")


def marked(
    source: Source, results: list[PageResult], request: Drawing, lang: str
) -> Download:
    """A protected PDF gets no copy, since this one could not be protected."""
    if needs_password(source):
        raise SopaError("not_on_the_site")
    results, marker = results_to_draw(source, results, request), request.marker(lang)
    if source.kind() != "pdf" and request.format != "pdf":
        pixels, _ = side_by_side(_marked_pages(source, results[0], marker))
        return Download(_jpeg(pixels), ".jpg")
    pages = (
        _jpeg(own) for page in results for own in _marked_pages(source, page, marker)
    )
    from sopaletras.inputs.pdf import bind

    last = marker.last_pages(results)
    return Download(bind(chain(pages, [Source("", last)] if last else [])), ".pdf")


def _marked_pages(
    source: Source, result: PageResult, marker: Marker
) -> list[np.ndarray]:
    if source.kind() == "text":
        return marker.painted(*pictured(result))
    return marker.painted(_pixels(source, result.page), result)


def _pixels(source: Source, number: int, side: int = PAGE_SIDE) -> np.ndarray:
    if source.kind() == "text":
        raise SopaError("unknown_format")
    pixels = colour_pixels(source, number)
    scale = side / max(pixels.shape)
    if scale >= 1:
        return pixels
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _jpeg(pixels: np.ndarray) -> bytes:
    settings = [cv2.IMWRITE_JPEG_QUALITY, QUALITY]
    _, encoded = cv2.imencode(".jpg", pixels[..., ::-1], settings)
    return encoded.tobytes()
