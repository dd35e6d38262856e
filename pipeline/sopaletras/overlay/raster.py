"""Draw marks on a picture's own pixels."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image

from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.marks import Mark
from sopaletras.overlay.paint import paint
from sopaletras.values import PageResult

JPEG_QUALITY = 92
MAX_DPI = 65_536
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
    corner, far = (
        np.clip(p, 0, picture.size).astype(int)
        for p in (points.min(0) - reach, points.max(0) + reach)
    )
    if (far <= corner).any():
        return
    pixels = np.array(picture.crop((*corner.tolist(), *far.tolist())))
    paint(pixels, marks, scale, corner)
    picture.paste(Image.fromarray(pixels), tuple(corner.tolist()))


def like(model: Image.Image, pixels: np.ndarray) -> Image.Image:
    """These pixels, with another picture's colour profile and resolution."""
    picture = Image.fromarray(pixels)
    picture.info = model.info
    return picture


def paper_colour(picture: Image.Image, result: PageResult) -> Colour:
    """Between the letters of the first grid."""
    centres = [
        point
        for puzzle in result.puzzles[:1]
        for row in puzzle.centres or ()
        for point in row
        if point
    ]
    if len(centres) < 2:
        return WHITE
    points = (
        (np.array(centres[1:]) + centres[:-1])[:: len(centres) // 50 + 1]
        / 2
        * picture.width
        / (result.width or picture.width)
    )
    samples = [
        picture.getpixel(tuple(point))
        for point in np.clip(points, 0, np.subtract(picture.size, 1))
        .astype(int)
        .tolist()
    ]
    red, green, blue = np.percentile(np.array(samples), 70, axis=0).astype(int).tolist()
    return red, green, blue


def save(picture: Image.Image, file: BinaryIO, suffix: str) -> None:
    """With its colour profile and resolution alone: EXIF tells where it was taken."""
    kind, settings = WRITERS[suffix]
    options = {**settings, "icc_profile": picture.info.get("icc_profile")}
    if all(0 < dots < MAX_DPI for dots in picture.info.get("dpi", (0,))):
        options["dpi"] = picture.info["dpi"]
    picture.save(file, kind, **options)
