"""Fetch the training fonts, and render each face's glyphs once."""

import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from sopaletras.ocr.classes import ACCENTED, SHAPES

STYLES = ("300-normal", "400-normal", "700-normal", "900-normal", "400-italic")
FOREIGN_UPPER = "ΓΔΘΛΞΠΣΦΨΩБГДЖЗИЙЛПФЦЧШЩЪЫЭЮЯ"
FOREIGN_LOWER = "βδζθλμξπσφψωбджзийлфцчшщъыэюя"
SIGNS = "*#@&%?+=-.,:;<>"
CAP_HEIGHT = 32  # pixels
TILE = 72  # pixels; each glyph is centred in a square of this side
BASELINE = 52  # pixels from the tile's top
HELD_OUT_EVERY = 8  # one family in so many, by a hash of its name


@dataclass(frozen=True)
class Face:
    family: str
    style: str
    glyphs: dict[str, np.ndarray]  # ink, 0..255
    boxes: dict[str, tuple[int, int, int, int]]  # left, top, right, bottom
    has_lower_case: bool

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.family.encode()) % HELD_OUT_EVERY == 0


def load_faces(folder: Path) -> list[Face]:
    packages = [line.split()[0] for line in Path(__file__).with_name("families.txt").read_text().splitlines()]
    root = folder / "node_modules" / "@fontsource"
    if not root.exists():
        folder.mkdir(parents=True, exist_ok=True)
        names = [f"@fontsource/{package}" for package in packages]
        subprocess.run(["npm", "install", "--no-save", "--prefix", str(folder), *names], check=True)
    families = [package.split("@")[0] for package in packages]
    faces = (_render_face(root / family / "files", family, style) for family in families for style in STYLES)
    return [face for face in faces if face]


def _render_face(files: Path, family: str, style: str) -> Face | None:
    glyphs, boxes = {}, {}
    latin = SHAPES + ACCENTED + ACCENTED.lower() + SIGNS
    foreign = FOREIGN_UPPER + FOREIGN_LOWER
    size = 0.0
    for subset, characters in (("latin", latin), ("greek", foreign), ("cyrillic", foreign)):
        path = files / f"{family}-{subset}-{style}.woff"
        if not path.exists():
            continue
        if not size:
            _, top, _, bottom = ImageFont.truetype(path, 200).getbbox("H")
            size = 200 * CAP_HEIGHT / (bottom - top)
        font, known = ImageFont.truetype(path, size), TTFont(path).getBestCmap()
        for character in (c for c in characters if ord(c) in known):
            tile = Image.new("L", (TILE, TILE))
            ImageDraw.Draw(tile).text((TILE / 2, BASELINE), character, 255, font, anchor="ms")
            if box := tile.getbbox():
                glyphs[character], boxes[character] = np.asarray(tile), box
    if not set(SHAPES) <= glyphs.keys():
        return None
    # Small capitals have neither descenders nor ascenders.
    descends = boxes["p"][3] - boxes["x"][3] > 0.1 * CAP_HEIGHT
    ascends = boxes["x"][1] - boxes["h"][1] > 0.1 * CAP_HEIGHT
    return Face(family, style, glyphs, boxes, descends and ascends)
