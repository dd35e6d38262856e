"""Several sheets in one picture: an open book, a copy of several pages, and a desk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth.camera import damage
from tools.synth.camera.lens import TABLE, Sheet, Shot, photograph

LETTER = 16  # pixels: the usual letter, which the camera's blur is measured in


@dataclass(frozen=True)
class Binding:
    """How the pages of an open book sink into its fold."""

    reach: float = 0.1  # of a page's width
    squeeze: float = 0.5  # the share of its width that print loses at the fold
    sag: float = 0.03  # the share of its height that a page loses there
    shadows: tuple[float, float] = (0.5, 0.5)  # the share of the light that each loses
    hidden: float = 0  # the share of each page's width that is lost in the fold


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


def taken(pixels: np.ndarray, shot: Shot, rng: Generator) -> np.ndarray:
    """The picture of some paper, at the paper's own resolution."""
    paper = Sheet(pixels, np.zeros((1, 1, 2)))
    return photograph(paper, LETTER, replace(shot, letter=LETTER), rng).pixels


def scanned(pixels: np.ndarray, rng: Generator) -> np.ndarray:
    """As a feeder gives it: a little askew, in a light and a grain of its own."""
    light, size = rng.uniform(0.92, 1), pixels.shape[1::-1]
    shot = Shot(size=size, turn=rng.normal(0, 0.7), light=light, falloff=0, blur=0.03)
    return taken(pixels, replace(shot, ground=(320,) * 3, noise=2, quality=80), rng)


def back_of(front: np.ndarray, strength: float = 0.15) -> np.ndarray:
    """The blank back of a sheet, through which `strength` of the front's darkness
    shows.
    """
    darkness = damage.blur(255 - np.float32(front[:, ::-1]), 1.0)
    return damage.to_bytes(255 - strength * darkness)
