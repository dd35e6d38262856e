"""Draw marks on a picture's own pixels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image

from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.marks import Mark
from sopaletras.overlay.paint import cut_out, paint, quarter_turns
from sopaletras.values import NO_CELL, PageResult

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
TEXT_CELL = 44  # pixels
MAX_TEXT_SIDE = 8000  # pixels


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


def one_sheet(
    picture: Image.Image, marks: Sequence[Mark], sheet: PageResult
) -> tuple[Image.Image, list[Mark]]:
    """The part of a page's picture that is this sheet's, with the marks that lie on it,
    in that part's pixels.
    """
    scale = picture.width / (sheet.width or picture.width)
    corners = np.array(sheet.outline) * scale
    left, top = np.maximum(corners.min(0).round(), 0)
    part = Image.fromarray(cut_out(np.asarray(picture), corners))
    part.info = picture.info
    scaled = (
        replace(mark, outline=mark.outline * scale, line_width=mark.line_width * scale)
        for mark in marks
    )
    own = (
        mark
        for mark in scaled
        if cv2.pointPolygonTest(
            corners.astype(np.float32), mark.outline.mean(0).tolist(), False
        )
        >= 0
    )
    return part, [replace(mark, outline=mark.outline - (left, top)) for mark in own]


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


def typeset(result: PageResult) -> tuple[Image.Image, PageResult]:
    """A picture of a text puzzle, and its result with that picture's centres."""
    puzzle = result.puzzles[0]
    rows, columns = len(puzzle.grid), len(puzzle.grid[0])
    cell = max(min(TEXT_CELL, MAX_TEXT_SIDE // (max(rows, columns) + 1)), 1)
    pixels, font = (
        np.full(((rows + 1) * cell, (columns + 1) * cell, 3), 255, np.uint8),
        cv2.FontFace("sans"),
    )
    texts = puzzle.tokens or puzzle.grid
    tiles = {
        letter: np.full((TEXT_CELL, TEXT_CELL, 3), 255, np.uint8)
        for letter in set().union(*texts)
    }
    for letter, tile in tiles.items():
        if letter != NO_CELL:
            size = round(26 / len(letter) ** 0.5)
            width = cv2.getTextSize((0, 0), letter, (0, 0), font, size)[2]
            cv2.putText(
                tile,
                letter,
                ((TEXT_CELL - width) // 2, (TEXT_CELL + size * 2 // 3) // 2),
                (0, 0, 0),
                font,
                size,
            )
    sized = {
        letter: cv2.resize(tile, (cell, cell), interpolation=cv2.INTER_AREA)
        for letter, tile in tiles.items()
    }
    for at, row in enumerate(texts):
        pixels[cell // 2 + at * cell :, cell // 2 :][:cell, : columns * cell] = (
            np.hstack([sized[letter] for letter in row])
        )
    centres = tuple(
        tuple(((c + 1.0) * cell, (r + 1.0) * cell) for c in range(columns))
        for r in range(rows)
    )
    drawn = replace(
        result,
        width=pixels.shape[1],
        height=pixels.shape[0],
        puzzles=(replace(puzzle, centres=centres),),
    )
    return Image.fromarray(pixels), drawn


def turned_upright(picture: Image.Image, result: PageResult) -> Image.Image:
    """Turned by quarters, so that the rows of its first grid run to the right."""
    return picture.rotate(90 * quarter_turns(result), expand=True)


def save(picture: Image.Image, file: BinaryIO, suffix: str) -> None:
    """With its colour profile and resolution alone: EXIF tells where it was taken."""
    kind, settings = WRITERS[suffix]
    options = {**settings, "icc_profile": picture.info.get("icc_profile")}
    if all(0 < dots < MAX_DPI for dots in picture.info.get("dpi", (0,))):
        options["dpi"] = picture.info["dpi"]
    picture.save(file, kind, **options)
