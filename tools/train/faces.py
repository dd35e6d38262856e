"""Fonts as stamps: each glyph is rendered once, and then only copied."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from tools.synth.fonts import SYMBOLS, Font, fetched_fonts, postscript_fonts

CAP_HEIGHT = 32  # pixels
RESTYLED_SHARE = 0.24
UNMAPPED = "\U0010fffd"  # draws a font's sign for a glyph that it lacks


@dataclass(frozen=True)
class Stamp:
    ink: np.ndarray  # 0..255
    left: int  # from the pen's place on the baseline
    top: int
    advance: float


class Face:
    def __init__(self, font: Font) -> None:
        self.font = font
        self._stamps: dict[str, Stamp | None] = {}

    @cached_property
    def _subsets(self) -> list[tuple[ImageFont.FreeTypeFont, bytes]]:
        _, top, _, bottom = ImageFont.truetype(self.font.files[0], 200).getbbox("H")
        size, layout = 200 * CAP_HEIGHT / (bottom - top), ImageFont.Layout.BASIC
        fonts = [
            ImageFont.truetype(file, size, layout_engine=layout)
            for file in self.font.files
        ]
        return [(font, _render(font, UNMAPPED).ink.tobytes()) for font in fonts]

    def stamp(self, character: str) -> Stamp | None:
        if character not in self._stamps:
            drawn = (
                (_render(font, character), missing) for font, missing in self._subsets
            )
            real = (
                stamp
                for stamp, missing in drawn
                if character == " "
                or (stamp.ink.any() and stamp.ink.tobytes() != missing)
            )
            self._stamps[character] = next(real, None)
        return self._stamps[character]

    def has(self, text: str) -> bool:
        return all(map(self.stamp, text))

    @cached_property
    def has_lower_case(self) -> bool:
        """Small capitals have neither descenders nor ascenders."""
        p, x, h = map(self.stamp, "pxh")
        return (
            min(p.top + len(p.ink) - x.top - len(x.ink), x.top - h.top)
            > 0.1 * CAP_HEIGHT
        )

    def write(self, text: str, tracking: float = 0, space: float = 1) -> Stamp:
        """A run of text as one stamp.

        A character that the face lacks comes from the symbol font, or is left out.
        """
        placed, pen = [], 0.0
        for character in text:
            if stamp := self.stamp(character) or symbols().stamp(character):
                placed.append((stamp, round(pen) + stamp.left))
                pen += stamp.advance * (space if character == " " else 1) + tracking
        inked = [(stamp, x) for stamp, x in placed if stamp.ink.any()] or [
            (self.stamp("."), 0)
        ]
        left, top = min(x for _, x in inked), min(stamp.top for stamp, _ in inked)
        right, bottom = (
            max(x + s.ink.shape[1] for s, x in inked),
            max(s.top + len(s.ink) for s, _ in inked),
        )
        ink = np.zeros((bottom - top, right - left), np.uint8)
        for stamp, x in inked:
            press(ink, stamp.ink, x - left, stamp.top - top)
        return Stamp(ink, left, top, pen - tracking)


class RestyledFace(Face):
    """A face made narrower, and with its waist moved, so that each font stands for
    display and handwritten ones.
    """

    def __init__(self, plain: Face, rng: Generator) -> None:
        super().__init__(plain.font)
        self._plain, self._rng = plain, rng
        self._width = min(rng.uniform(0.35, 1.15), 1)
        self._is_monoline = rng.random() < 0.5 and plain.font.style < "7"
        self._waist = rng.uniform(-0.2, 0.2)  # in heights of a capital, downward
        self.has_lower_case = plain.has_lower_case

    def stamp(self, character: str) -> Stamp | None:
        if character not in self._stamps:
            plain = self._plain.stamp(character)
            self._stamps[character] = plain and self._restyled(plain)
        return self._stamps[character]

    def _restyled(self, stamp: Stamp) -> Stamp:
        rows, columns = stamp.ink.shape
        waist = (
            0.5 + np.clip(self._waist + self._rng.normal(0, 0.08), -0.25, 0.25)
        ) * rows
        taken = np.interp(np.arange(rows), (0, waist, rows), (0, rows / 2, rows))
        ink = (
            stamp.ink[np.minimum(taken.round().astype(int), rows - 1)]
            if rows > CAP_HEIGHT / 2
            else stamp.ink
        )
        if self._is_monoline and rows > CAP_HEIGHT / 2:
            # Narrowing thins the stems alone, and a fine pen's bars are as thin.
            ink = np.maximum(cv2.erode(ink, np.ones((2, 1), np.uint8)), ink // 4)
        ink = cv2.resize(
            ink,
            (max(round(columns * self._width), 1), rows),
            interpolation=cv2.INTER_AREA,
        )
        return Stamp(
            ink, round(stamp.left * self._width), stamp.top, stamp.advance * self._width
        )


def _render(font: ImageFont.FreeTypeFont, character: str) -> Stamp:
    left, top, right, bottom = font.getbbox(character, anchor="ls")
    picture = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(picture).text((-left, -top), character, 255, font, anchor="ls")
    box = picture.getbbox() or (0, 0, 1, 1)
    return Stamp(
        np.asarray(picture.crop(box)),
        left + box[0],
        top + box[1],
        font.getlength(character),
    )


def press(page: np.ndarray, ink: np.ndarray, x: float, y: float) -> None:
    """Lay ink on a page, with its top left corner at (x, y).

    What falls outside is lost.
    """
    x, y = round(x), round(y)
    area = page[
        max(y, 0) : max(y + ink.shape[0], 0), max(x, 0) : max(x + ink.shape[1], 0)
    ]
    np.maximum(
        area,
        ink[max(-y, 0) :, max(-x, 0) :][: area.shape[0], : area.shape[1]],
        out=area,
    )


@cache
def symbols() -> Face:
    return Face(Font("dejavu-sans", "400-normal", (SYMBOLS,)))


@cache
def _faces(held_out: bool) -> tuple[list[Face], np.ndarray]:
    fonts = [
        font
        for font in (*fetched_fonts(), *postscript_fonts())
        if font.held_out == held_out
    ]
    weights = np.cumsum([font.weight for font in fonts])
    return list(map(Face, fonts)), weights / weights[-1]


def pick_face(rng: Generator, held_out: bool, needs: str = "", style: str = "") -> Face:
    """A face that has these characters, and this word in its style; or else the symbol
    font.
    """
    faces, shares = _faces(held_out)
    chosen = (faces[at] for at in np.searchsorted(shares, rng.random(60)))
    face = next(
        (face for face in chosen if style in face.font.style and face.has(needs)),
        symbols(),
    )
    return (
        RestyledFace(face, rng)
        if not held_out and rng.random() < RESTYLED_SHARE
        else face
    )
