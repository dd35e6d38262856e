"""Several sheets in one picture: an open book, a copy of two or four pages,
and a desk.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator
from PIL import Image, ImageDraw

from tools.synth import damage
from tools.synth.camera import TABLE, Shot, photograph
from tools.synth.page import FONTS, Sheet, Style, font_of, typeset
from tools.synth.puzzle import Truth
from tools.synth.sheets.output import as_pdf, random_shot
from tools.synth.sheets.worksheet import Worksheet
from tools.synth.words import pick

KINDS = ("glass", "phone", "two up", "four up", "desk")
PAGE_SIZE = (1240, 1754)  # pixels: A4 at 150 dpi
FOOT = 90  # pixels under the print, where the page's number stands
FOLIO_HEIGHT = 15  # pixels
LETTER = 16  # pixels: the usual letter, which the camera's blur is measured in
LIDS = ((255, 255, 255), (235, 235, 235), (110, 110, 110), (25, 25, 25))
DESKS = (TABLE, TABLE, (60, 60, 70), (185, 170, 140), (30, 80, 50))


@dataclass(frozen=True)
class Binding:
    """How the pages of an open book sink into its fold."""

    reach: float = 0.1  # of a page's width
    squeeze: float = 0.5  # the share of its width that print loses at the fold
    sag: float = 0.03  # the share of its height that a page loses there
    shadows: tuple[float, float] = (0.5, 0.5)  # the share of the light that each loses
    hidden: float = 0  # the share of each page's width that is lost in the fold


def book_page(sheet: Worksheet, folio: int | None) -> np.ndarray:
    """The worksheet in RGB, on a page of the one size, over its printed number."""
    width, height = PAGE_SIZE
    scale = min(width / sheet.page.width, (height - FOOT) / sheet.page.height)
    with pypdfium2.PdfDocument(as_pdf(sheet)) as document:
        printed = document[0].render(scale).to_pil().convert("RGB")
    return _numbered(printed.crop((0, 0, printed.width - 1, printed.height - 1)), folio)


def plain_page(
    truth: Truth, title: str, folio: int | None, rng: Generator, **style: object
) -> np.ndarray:
    """The same, of one puzzle under its title. `style` has fields of a Style."""
    chosen = replace(
        Style(letter=38, title=title, furniture=False, list_size=0.6), **style
    )
    return _numbered(Image.fromarray(typeset(truth, chosen, rng).pixels), folio)


def _numbered(printed: Image.Image, folio: int | None) -> np.ndarray:
    width, height = PAGE_SIZE
    paper = printed.getpixel((1, 1))
    page = Image.new("RGB", PAGE_SIZE, paper)
    page.paste(printed, ((width - printed.width) // 2, 0))
    if folio is not None:
        ink = "black" if np.mean(paper) > 128 else "white"
        place = (width / 2, height - FOOT / 2)
        font = font_of(FONTS[0], FOLIO_HEIGHT)
        ImageDraw.Draw(page).text(place, str(folio), ink, font, "ms")
    return np.array(page)


def random_binding(rng: Generator) -> Binding:
    shadow = pick(rng, (0, rng.uniform(0.1, 0.35), *rng.uniform(0.35, 0.7, 2)))
    shadows = shadow * rng.permutation([1, rng.uniform(0.5, 1)])
    reach = rng.uniform(0.04, 0.13)
    return Binding(reach, rng.uniform(0.1, 0.55), rng.uniform(0, 0.04), tuple(shadows))


def bound(
    page: np.ndarray, binding: Binding, shadow: float, ground: Sequence[int]
) -> np.ndarray:
    """A right-hand page, with its left side sunk into the fold."""
    page = page[:, round(binding.hidden * page.shape[1]) :]
    height, width = page.shape[:2]
    columns = np.arange(width)
    dip = np.exp(-columns / (binding.reach * width))
    moved = np.cumsum(1 - binding.squeeze * dip)
    source_x = np.interp(np.arange(int(moved[-1])), moved, columns)
    stretch = 1 / (1 - binding.sag * dip[source_x.astype(int)])
    source_y = (np.arange(height)[:, None] - height / 2) * stretch + height / 2
    maps = np.float32(np.broadcast_arrays(source_x, source_y))
    shaded = np.float32(page * (1 - shadow * dip)[:, None])
    return damage.to_bytes(
        cv2.remap(shaded, *maps, cv2.INTER_LINEAR, borderValue=ground)
    )


def open_book(
    left: np.ndarray, right: np.ndarray, binding: Binding, ground: Sequence[int] = TABLE
) -> np.ndarray:
    left_shadow, right_shadow = binding.shadows
    verso = bound(left[:, ::-1], binding, left_shadow, ground)[:, ::-1]
    return np.hstack([verso, bound(right, binding, right_shadow, ground)])


def copied(pages: Sequence[np.ndarray]) -> np.ndarray:
    """Two or four pages on one sheet, with nothing between them."""
    return np.vstack([np.hstack(pages[at : at + 2]) for at in range(0, len(pages), 2)])


def on_a_desk(
    pages: Sequence[np.ndarray], rng: Generator, desk: Sequence[int] = TABLE
) -> np.ndarray:
    """In rows of two, each a little askew and in a light of its own."""
    room = np.max([page.shape[1::-1] for page in pages], 0) * 1.22
    size = (room * (2, (len(pages) + 1) // 2)).astype(int).tolist()
    grain = cv2.resize(rng.random((size[1] // 5, size[0] // 90), np.float32), size)
    picture = (0.85 + 0.2 * grain)[..., None] * np.float32(desk)
    for at, page in enumerate(pages):
        middle = np.array(page.shape[1::-1]) / 2
        place = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(-5, 5), 1)
        slot = room * (at % 2 + 0.5, at // 2 + 0.5)
        place[:, 2] += slot - middle + rng.uniform(-0.02, 0.02, 2) * room
        lit = np.float32(page * rng.uniform(0.85, 1))
        cv2.warpAffine(lit, place, size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    return damage.to_bytes(picture)


def arranged(kind: str, pages: Sequence[np.ndarray], rng: Generator) -> np.ndarray:
    """The pages as they lie, before any picture is taken. `kind` is one of KINDS."""
    if kind == "desk":
        return on_a_desk(pages, rng, pick(rng, DESKS))
    if kind in ("two up", "four up"):
        return copied(pages)
    ground = pick(rng, LIDS) if kind == "glass" else TABLE
    return open_book(*pages, random_binding(rng), ground)


def random_taking(kind: str, rng: Generator) -> Shot:
    """A scan or a photo, as suits the kind, at any quarter turn."""
    shot = random_shot(rng, "photo" if kind in ("phone", "desk") else "scan", False)
    return replace(shot, turn=shot.turn + pick(rng, (0, 0, 0, 90, 180, 270)), curl=0)


def taken(pixels: np.ndarray, shot: Shot, rng: Generator) -> np.ndarray:
    """The picture of some paper, at the paper's own resolution."""
    paper = Sheet(pixels, np.zeros((1, 1, 2)))
    return photograph(paper, LETTER, replace(shot, letter=LETTER), rng).pixels


def scanned(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    """As a feeder gives it: a little askew and shifted, in a light and a grain of its
    own.
    """
    height, width = pixels.shape[:2]
    place = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 0.7), 1)
    place[:, 2] += rng.normal(0, 0.005 * width, 2)
    moved = cv2.warpAffine(
        pixels, place, (width, height), borderMode=cv2.BORDER_REPLICATE
    )
    lit = damage.blur(np.float32(moved), 0.5) * rng.uniform(0.92, 1)
    return damage.to_bytes(damage.jpeg(damage.noise(lit, rng, 2), 80))


def back_of(front: np.ndarray, strength: float = 0.15) -> np.ndarray:
    """The blank back of a sheet, through which `strength` of the front's darkness
    shows.
    """
    darkness = damage.blur(255 - np.float32(front[:, ::-1]), 1.0)
    return damage.to_bytes(255 - strength * darkness)
