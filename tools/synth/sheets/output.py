"""A worksheet as a PDF, a screenshot, a scan or a photo, with the true place of all
that it prints.
"""

import io
from dataclasses import dataclass, replace

import numpy as np
import pypdfium2
from numpy.random import Generator
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tools.synth import damage
from tools.synth.camera import Shot, photograph
from tools.synth.page import Sheet
from tools.synth.sheets.blocks import Run, Shape, em_size
from tools.synth.sheets.worksheet import Worksheet
from tools.synth.words import pick, weighted

MEDIA = {"pdf": 3, "screenshot": 2, "scan": 2, "photo": 3}
LETTER_HEIGHTS = {
    "screenshot": (9, 18),
    "thumbnail": (4.5, 8),
    "scan": (13, 22),
    "copy": (16, 24),
    "photo": (12, 20),
}
MAX_SIDE = 2300  # pixels
OUTLINE = 0.045  # in heights of a capital: the line round a hollow letter
STROKED = 1  # PDF's mode for such text


@dataclass(frozen=True)
class Printed:
    """Points are in the file's unit."""

    data: bytes
    suffix: str
    runs: list[Run]
    boxes: np.ndarray  # len(runs) x 4 x 2
    # Each one's tag, its centres, and which cells it prints.
    grids: list[tuple[object, np.ndarray, np.ndarray]]


def as_pdf(sheet: Worksheet) -> bytes:
    data, page = io.BytesIO(), sheet.page
    canvas = Canvas(data, (page.width, page.height), invariant=True, pageCompression=0)
    canvas.setFillColorRGB(*sheet.paper)
    canvas.rect(0, 0, page.width, page.height, 0, 1)
    canvas.setLineJoin(1)
    for shape in page.shapes:
        _draw(canvas, shape._replace(points=shape.points * (1, -1) + (0, page.height)))
    for run in page.runs:
        canvas.setFillColorRGB(*run.pen.colour)
        text = canvas.beginText(run.x, page.height - run.y)
        if run.turn:
            cos, sin = run.heading.real, run.heading.imag
            text.setTextTransform(cos, -sin, sin, cos, run.x, page.height - run.y)
        if run.pen.outlined:
            canvas.saveState()
            canvas.setStrokeColorRGB(*run.pen.colour)
            canvas.setLineWidth(OUTLINE * run.pen.size)
            canvas.setDash([])
            text.setTextRenderMode(STROKED)
        text.setCharSpace(run.pen.tracking * run.pen.size)
        for font, piece in run.pen.pieces(run.text):
            text.setFont(font, run.pen.size * em_size(run.pen.font))
            text.textOut(piece)
        canvas.drawText(text)
        if run.pen.outlined:
            canvas.restoreState()
        if run.pen.underlined and not run.turn:
            canvas.rect(
                run.x,
                page.height - run.y - 0.25 * run.pen.size,
                run.pen.width(run.text),
                0.08 * run.pen.size,
                0,
                1,
            )
    canvas.save()
    return data.getvalue()


def _draw(canvas: Canvas, shape: Shape) -> None:
    if shape.kind == "centres":
        return
    canvas.setStrokeColorRGB(*shape.stroke or (0, 0, 0))
    canvas.setFillColorRGB(*shape.fill or (0, 0, 0))
    canvas.setLineWidth(shape.width)
    canvas.setLineCap(0 if shape.dash else 1)
    canvas.setDash(list(shape.dash))
    paint, (low, high) = (
        (int(bool(shape.stroke)), int(bool(shape.fill))),
        (shape.points.min(0), shape.points.max(0)),
    )
    if shape.kind == "box" and shape.radius:
        canvas.roundRect(*low, *(high - low), shape.radius, *paint)
    elif shape.kind == "box":
        canvas.rect(*low, *(high - low), *paint)
    elif shape.kind == "oval":
        canvas.ellipse(*low, *high, *paint)
    else:
        path = canvas.beginPath()
        path.moveTo(*shape.points[0])
        for point in (*shape.points[1:], *shape.points[: shape.kind == "polygon"]):
            path.lineTo(*point)
        canvas.drawPath(path, *paint)


def random_shot(rng: Generator, medium: str, worn: bool) -> Shot:
    if medium == "scan":
        return Shot(
            turn=rng.normal(0, 0.8) + pick(rng, (0,) * 12 + (90, 180)),
            blur=rng.uniform(0.015, 0.04),
            noise=rng.uniform(1, 5),
            show_through=worn * rng.uniform(0, 0.3),
        )
    return Shot(
        turn=rng.normal(0, 4) + pick(rng, (0,) * 12 + (90, 270)),
        tilt=rng.uniform(0, 22),
        curl=rng.uniform(0, 0.5),
        blur=rng.uniform(0.02, 0.055),
        shadow=pick(rng, (0, 0.2, 0.4)),
        noise=rng.uniform(1, 6),
        quality=int(rng.integers(60, 92)),
        show_through=pick(rng, (0, 0, 0.08, 0.25 * worn)),
    )


def print_sheet(
    sheet: Worksheet,
    rng: Generator,
    medium: str = "",
    shot: Shot | None = None,
    letter: float = 0,
    worn: bool = False,
) -> Printed:
    """`letter` is the height of the smallest print that matters, in pixels."""
    medium, pdf = medium or weighted(rng, MEDIA), as_pdf(sheet)
    runs, marks = (
        [run for run in sheet.page.runs if run.role != "cell"],
        [shape for shape in sheet.page.shapes if shape.kind == "centres"],
    )
    groups = [
        np.array([run.corners for run in runs]).reshape(-1, 4, 2),
        *(shape.points for shape in marks),
    ]
    points, data = np.concatenate([group.reshape(-1, 2) for group in groups]), pdf
    if medium != "pdf":
        letter = letter or rng.uniform(*LETTER_HEIGHTS[medium])
        scale = min(
            letter / sheet.smallest, MAX_SIDE / max(sheet.page.width, sheet.page.height)
        )
        with pypdfium2.PdfDocument(pdf) as document:
            pixels, points = (
                np.array(document[0].render(scale).to_pil().convert("RGB")),
                points * scale,
            )
        if medium == "copy":
            grey = np.asarray(Image.fromarray(pixels).convert("L"), np.float32)
            pixels = damage.to_bytes(
                damage.dither(damage.blur(grey, 0.6) * rng.uniform(1, 1.1), rng)
            )
        elif medium not in ("screenshot", "thumbnail"):
            shot = replace(
                shot or random_shot(rng, medium, worn), letter=scale * sheet.smallest
            )
            photo = photograph(
                Sheet(
                    pixels, np.clip(points, 0, np.array(pixels.shape[1::-1]) - 1)[None]
                ),
                shot.letter,
                shot,
                rng,
            )
            pixels, points = photo.pixels, photo.centres[0]
        file = io.BytesIO()
        Image.fromarray(pixels).save(
            file, "BMP" if medium in ("screenshot", "copy") else "JPEG", quality=93
        )
        data = file.getvalue()
    moved = np.split(points, np.cumsum([group.size // 2 for group in groups])[:-1])
    boxes, *centres = (
        part.reshape(group.shape) for part, group in zip(moved, groups, strict=True)
    )
    grids = [
        (shape.tag[0], own, shape.tag[1])
        for shape, own in zip(marks, centres, strict=True)
    ]
    return Printed(
        data,
        {"pdf": ".pdf", "screenshot": ".bmp", "copy": ".bmp"}.get(medium, ".jpg"),
        runs,
        boxes,
        grids,
    )
