"""Typeset a puzzle as a printed page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from sopaletras.values import NO_CELL
from tools.synth import damage
from tools.synth.puzzle import Truth

Colour = tuple[int, int, int]
# Matplotlib, a development dependency, ships these, so the tests need no system font.
_FONTS = Path(str(find_spec("matplotlib").origin)).parent / "mpl-data/fonts/ttf"
FONTS = tuple(
    str(_FONTS / f"{name}.ttf")
    for name in (
        "DejaVuSans",
        "DejaVuSerif",
        "DejaVuSansMono",
        "DejaVuSans-Bold",
        "STIXGeneral",
        "STIXGeneralBol",
    )
)
TILES = (
    (255, 214, 102),
    (160, 216, 239),
    (247, 168, 184),
    (178, 223, 138),
    (215, 190, 240),
)
DARK_TILES = ((200, 50, 50), (30, 90, 170), (20, 120, 80), (120, 50, 150))


@dataclass(frozen=True)
class Style:
    font: str = FONTS[0]
    letter: int = 30  # pixels: a capital's height
    pitch: tuple[float, float] = (2.0, 2.0)  # in letter heights
    lower: bool = False
    rules: str = "frame"  # none, frame, cells, tiles or circles
    list_at: str = "below"  # below, above, left, right or none
    # Columns, centred, or the text between entries that run on.
    list_form: str = "columns"
    bullet: str = ""  # box, ring, dot or number
    list_case: str = "upper"  # upper, lower or title
    list_size: float = 0.8  # in letter heights
    list_gap: float = 1.5  # in letter heights, from the outer cells' edge
    list_spacing: float = 2.5  # in its own letters' heights, between its columns
    list_font: str | None = None
    heading: str = ""
    title: str = "Word Search"
    furniture: bool = True
    art: bool = False
    ink: Colour = (20, 20, 20)
    paper: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Sheet:
    pixels: np.ndarray  # RGB
    centres: np.ndarray  # M x N x 2, of the cells


@cache
def font_of(path: str, cap_height: float) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 200).getbbox("H")
    return ImageFont.truetype(path, 200 * cap_height / (bottom - top))


def typeset(
    truth: Truth, style: Style, rng: Generator, entries: Sequence[str] | None = None
) -> Sheet:
    """`entries` is the printed list, where it is not just the hidden words."""
    unit = style.letter
    pitch = np.array(style.pitch) * unit
    grid_size = pitch * (len(truth.rows[0]), len(truth.rows))
    beside = style.list_at in ("left", "right")
    listing = draw_list(
        list(truth.words) if entries is None else entries,
        style,
        0 if beside else max(grid_size[0], 20 * unit),
    )
    list_size = np.array(listing.size) * (style.list_at != "none")
    margin, top, gap = 3 * unit, 7 * unit, style.list_gap * unit
    width = 2 * margin + max(
        grid_size[0] + beside * (list_size[0] + gap), list_size[0], 22 * unit
    )
    height = (
        top
        + 4 * unit
        + (
            max(grid_size[1], list_size[1])
            if beside
            else grid_size[1] + gap + list_size[1]
        )
    )
    page = Image.new("RGB", (int(width), int(height)), style.paper)
    corner = np.array([margin, top]) + (list_size + gap) * (
        style.list_at == "left",
        style.list_at == "above",
    )
    list_corner = np.array([margin, top]) + (grid_size + gap) * (
        style.list_at == "right",
        style.list_at == "below",
    )
    if style.list_at != "none":
        page.paste(listing, list_corner.astype(int).tolist())
    centres = (
        corner
        + (
            np.moveaxis(np.mgrid[: len(truth.rows), : len(truth.rows[0])][::-1], 0, -1)
            + 0.5
        )
        * pitch
    )
    draw = ImageDraw.Draw(page)
    _draw_grid(draw, truth, centres, pitch, style, rng)
    _draw_furniture(draw, page.size, style, rng)
    return Sheet(np.array(page), centres)


def _draw_grid(
    draw: ImageDraw.ImageDraw,
    truth: Truth,
    centres: np.ndarray,
    pitch: np.ndarray,
    style: Style,
    rng: Generator,
) -> None:
    line = max(style.letter // 14, 1)
    if style.rules == "frame":
        draw.rectangle(
            [*(centres[0, 0] - 0.7 * pitch), *(centres[-1, -1] + 0.7 * pitch)],
            None,
            style.ink,
            2 * line,
        )
    for row, column in np.ndindex(centres.shape[:2]):
        letter, centre = truth.rows[row][column], centres[row, column]
        if letter == NO_CELL:
            continue
        if style.rules == "cells":
            draw.rectangle(
                [*(centre - pitch / 2), *(centre + pitch / 2 + line - 1)],
                None,
                style.ink,
                line,
            )
        elif style.rules == "circles":
            draw.ellipse(
                [*(centre - 0.47 * pitch), *(centre + 0.47 * pitch)],
                None,
                style.ink,
                line,
            )
        elif style.rules == "tiles":
            tiles = DARK_TILES if sum(style.ink) > 600 else TILES
            draw.rounded_rectangle(
                [*(centre - 0.46 * pitch), *(centre + 0.46 * pitch)],
                3 * line,
                tiles[rng.integers(len(tiles))],
            )
        foot = (centre[0], centre[1] + style.letter * (0.38 if style.lower else 0.5))
        draw.text(
            foot,
            letter.lower() if style.lower else letter,
            style.ink,
            font_of(style.font, style.letter),
            "ms",
        )


def _draw_furniture(
    draw: ImageDraw.ImageDraw, size: tuple[int, int], style: Style, rng: Generator
) -> None:
    unit, (width, height) = style.letter, size
    small = font_of(style.list_font or style.font, 0.6 * unit)
    draw.text(
        (width / 2, 4.2 * unit),
        style.title,
        style.ink,
        font_of(FONTS[3], 1.4 * unit),
        "ms",
    )
    if style.furniture:
        draw.text(
            (3 * unit, 1.8 * unit),
            "Name: ____________   Date: ______",
            style.ink,
            small,
            "ls",
        )
        draw.text(
            (width / 2, 5.7 * unit),
            "Find the words, then circle them.",
            style.ink,
            small,
            "ms",
        )
        draw.text(
            (3 * unit, height - 1.2 * unit), "www.example.com", style.ink, small, "ls"
        )
        draw.text(
            (width - 3 * unit, height - 1.2 * unit),
            str(rng.integers(2, 99)),
            style.ink,
            small,
            "rs",
        )
    for x in (1.6 * unit, width - 1.6 * unit) if style.art else ():
        for y in rng.uniform(3 * unit, height - 3 * unit, 3):
            star = [
                (x + r * np.cos(a), y + r * np.sin(a))
                for a, r in zip(
                    np.arange(10) * np.pi / 5, [unit, unit / 2] * 5, strict=True
                )
            ]
            draw.polygon(star, TILES[rng.integers(len(TILES))], style.ink, 2)


def draw_list(entries: Sequence[str], style: Style, width: float) -> Image.Image:
    """As many columns as fit the width, or lines that run on."""
    size = style.letter * style.list_size
    font = font_of(style.list_font or style.font, size)
    texts = [getattr(entry, style.list_case)() for entry in entries]
    texts = [
        f"{at}. {text}" if style.bullet == "number" else text
        for at, text in enumerate(texts, 1)
    ]
    indent = 1.7 * size * (style.bullet in ("box", "ring", "dot"))
    column = (
        max((font.getlength(text) for text in [*texts, style.heading]), default=0)
        + indent
        + style.list_spacing * size
    )
    if style.list_form not in ("columns", "centred"):
        lines, indent, column = [""], 0, max(width, 1.5 * column)
        for at, text in enumerate(texts, 1):
            piece = text + (style.list_form if at < len(texts) else "")
            lines += [""] if font.getlength(lines[-1] + piece) > column else []
            lines[-1] += piece
        texts, width = [line.strip() for line in lines], 0
    columns = max(int(width // column), 1)
    rows, first = max(-(-len(texts) // columns), 1), int(bool(style.heading))
    picture = Image.new(
        "RGB", (int(columns * column), int((rows + first) * 2 * size)), style.paper
    )
    draw = ImageDraw.Draw(picture)
    draw.text((2, 1.4 * size), style.heading, style.ink, font, "ls")
    for at, text in enumerate(texts):
        x, y = 2 + at // rows * column, (at % rows + first) * 2 * size + 1.4 * size
        if style.list_form == "centred":
            x += (column - indent - font.getlength(text)) / 2
        draw.text((x + indent, y), text, style.ink, font, "ls")
        square = [x, y - 1.05 * size, x + 1.1 * size, y + 0.05 * size]
        if indent and style.bullet == "dot":
            draw.ellipse(
                [x + 0.4 * size, y - 0.7 * size, x + 0.8 * size, y - 0.3 * size],
                style.ink,
            )
        elif indent:
            (draw.rectangle if style.bullet == "box" else draw.ellipse)(
                square, None, style.ink, max(int(size / 10), 1)
            )
    return picture


def mark_by_hand(sheet: Sheet, truth: Truth, rng: Generator, share: float) -> Sheet:
    """A solver's loops, strokes and highlighter on some of the words."""
    marks = np.full_like(sheet.pixels, 255)
    pitch = float(np.abs(sheet.centres[1, 1] - sheet.centres[0, 0]).min())
    for place in list(truth.words.values())[: round(share * len(truth.words))]:
        start, end = (
            sheet.centres[row - 1, column - 1]
            for row, column in (place.start, place.end)
        )
        ends = [
            (point + rng.normal(0, 0.05 * pitch, 2)).astype(int).tolist()
            for point in (start, end)
        ]
        pen = ((40, 60, 170), (200, 40, 40), (110, 110, 110))[rng.integers(3)]
        tool, thickness = rng.integers(4), max(round(pitch / 22), 1)
        if tool == 0:
            cv2.line(
                marks,
                *ends,
                ((255, 240, 80), (130, 240, 140), (255, 150, 200))[rng.integers(3)],
                int(0.65 * pitch),
            )
        elif tool == 1:
            cv2.line(marks, *ends, pen, thickness, cv2.LINE_AA)
        else:
            cv2.polylines(
                marks,
                [damage.loop_points(start, end, 0.42 * pitch, rng)],
                True,
                pen,
                thickness,
                cv2.LINE_AA,
            )
    return Sheet(cv2.multiply(sheet.pixels, marks, scale=1 / 255), sheet.centres)


def blot(sheet: Sheet, cells: np.ndarray, style: Style, rng: Generator) -> Sheet:
    """Hide the letters of some cells under ink, or under white."""
    pixels = sheet.pixels.copy()
    for centre in sheet.centres[cells]:
        tone = (int(rng.choice([20, 90, 255])),) * 3
        axes = (style.letter * rng.uniform(0.7, 0.85, 2)).astype(int).tolist()
        cv2.ellipse(
            pixels,
            centre.astype(int).tolist(),
            axes,
            rng.uniform(0, 180),
            0,
            360,
            tone,
            -1,
            cv2.LINE_AA,
        )
    return Sheet(pixels, sheet.centres)


def in_newspaper(
    sheet: Sheet, rng: Generator, words: Sequence[str], letter: int
) -> Sheet:
    """The page as a small part of a sheet full of columns of prose."""
    height, width = sheet.pixels.shape[:2]
    page = Image.new("RGB", (3 * width, int(2.4 * height)), "white")
    draw, font = ImageDraw.Draw(page), font_of(FONTS[4], 0.8 * letter)
    for left in range(letter, page.width - width // 2, int(0.74 * width)):
        for y in range(2 * letter, page.height, int(1.5 * letter)):
            line = " ".join(
                words[at] for at in rng.integers(len(words), size=9)
            ).lower()
            while font.getlength(line) > 0.7 * width:
                line = line.rpartition(" ")[0]
            draw.text((left, y), line, (30, 30, 30), font, "ls")
    corner = (int(1.47 * width), int(1.2 * height))
    page.paste(Image.fromarray(sheet.pixels), corner)
    return Sheet(np.array(page), sheet.centres + corner)
