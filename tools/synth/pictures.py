"""A page as it reaches us, with the true place of all that it prints."""

import io
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.random import Generator
from PIL import Image

from tools.synth.camera import damage, wear
from tools.synth.camera.lens import LOSSLESS, Sheet, Shot, photograph
from tools.synth.camera.shots import LETTERS, random_shot
from tools.synth.layout.browser import POINTS
from tools.synth.layout.page import Page
from tools.synth.pen.hands import Hand, Work
from tools.synth.pen.sheets import work_on
from tools.synth.texts.words import weighted

MEDIA = {"pdf": 3, "screenshot": 2, "scan": 2, "photo": 3}
MAX_SIDE = 2300  # pixels
THUMB_REACH = 9  # in heights of a capital, from the page's edge


@dataclass(frozen=True)
class Picture:
    page: Page  # with its places in the file's unit
    pixels: np.ndarray | None = None  # a PDF has none
    suffix: str = ".pdf"
    work: Work = field(default_factory=Work)  # of a pupil

    @cached_property
    def data(self) -> bytes:
        if self.pixels is None:
            return self.page.pdf
        file, kind = io.BytesIO(), Image.registered_extensions()[self.suffix]
        Image.fromarray(self.pixels).save(file, kind, quality=93, compress_level=1)
        return file.getvalue()


def take(
    page: Page,
    rng: Generator,
    medium: str = "",
    letter: float = 0,
    shot: Shot | None = None,
    hand: Hand | None = None,
    share: float = 0.7,
) -> Picture:
    """`letter` is the height of the smallest print that matters, in pixels.

    With a `hand`, a pupil has marked about that `share` of the first puzzle's words.
    """
    medium = medium or weighted(rng, MEDIA)
    if medium == "pdf":
        return Picture(page.moved(page.points * POINTS))
    letter = letter or rng.uniform(*LETTERS[medium])
    scale = min(letter / page.smallest, MAX_SIDE / max(page.size))
    letter, pixels = scale * page.smallest, page.pixels(scale)
    page, work = page.moved(page.points * scale), Work()
    if hand:
        marked = np.float32(pixels)
        work = work_on(marked, page, rng, hand, share)
        pixels = damage.to_bytes(marked)
    if "thumb" in page.twists and medium in ("photo", "soft"):
        pixels = _held(pixels, page, rng, letter)
    shot = replace(shot or random_shot(rng, medium), letter=letter)
    photo = photograph(Sheet(pixels, page.points), letter, shot, rng)
    suffix = ".png" if shot.quality == LOSSLESS else ".jpg"
    return Picture(page.moved(photo.centres), photo.pixels, suffix, work)


def _held(pixels: np.ndarray, page: Page, rng: Generator, letter: float) -> np.ndarray:
    """A thumb on the left edge, which may hide the start of an entry."""
    starts = page.boxes[[word.role == "entry" for word in page.words]][:, ::3].mean(1)
    starts = starts[starts[:, 0] < THUMB_REACH * letter]
    anywhere = np.array([0, rng.uniform(0, len(pixels))])
    tip = rng.choice(starts) if len(starts) else anywhere
    reach, width = letter * rng.uniform((-1, 2.5), (2, 4))
    return wear.thumb(pixels, rng, tip + (reach, 0), rng.normal(0, 0.2), width)
