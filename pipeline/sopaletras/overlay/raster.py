"""Draw marks on a picture's own pixels."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image

from sopaletras.overlay.marks import Mark
from sopaletras.overlay.paint import paint

JPEG_QUALITY = 92
MAX_DPI = 65_536
A4 = (8.27, 11.69)  # inches
WRITERS: dict[str, tuple[str, dict[str, int]]] = {
    ".jpg": ("JPEG", {"quality": JPEG_QUALITY}),
    ".png": ("PNG", {"compress_level": 2}),
    ".webp": ("WEBP", {"quality": JPEG_QUALITY}),
    ".avif": ("AVIF", {"quality": JPEG_QUALITY}),
    ".tif": ("TIFF", {}),
    ".bmp": ("BMP", {}),
    ".gif": ("GIF", {}),
}


def draw(picture: Image.Image, marks: Sequence[Mark], scale: float = 1.0) -> None:
    """`scale` is pixels for each unit of the page.

    Pixels away from the marks are not touched.
    """
    if not marks:
        return
    points = np.concatenate([mark.outline for mark in marks]) * scale
    reach = 2 + scale * max(mark.line_width for mark in marks)
    bounds = (points.min(0) - reach, points.max(0) + reach)
    corner, far = (np.clip(own, 0, picture.size).astype(int) for own in bounds)
    if (far <= corner).any():
        return
    pixels = np.array(picture.crop((*corner.tolist(), *far.tolist())))
    paint(pixels, marks, scale, corner)
    picture.paste(Image.fromarray(pixels), tuple(corner.tolist()))


def like(model: Image.Image, pixels: np.ndarray, *, is_resized: bool) -> Image.Image:
    """These pixels, with another picture's colour profile and resolution.

    One that `is_resized` gets the resolution at which it fills a sheet of A4.
    """
    picture = Image.fromarray(pixels)
    dots = float(np.divide(sorted(picture.size), A4).max())
    picture.info = model.info | ({"dpi": (dots, dots)} if is_resized else {})
    return picture


def save(picture: Image.Image, file: BinaryIO, suffix: str) -> None:
    """With its colour profile and resolution alone: EXIF tells where it was taken."""
    kind, settings = WRITERS[suffix]
    options = {**settings, "icc_profile": picture.info.get("icc_profile")}
    if all(0 < dots < MAX_DPI for dots in picture.info.get("dpi", (0,))):
        options["dpi"] = picture.info["dpi"]
    picture.save(file, kind, **options)
