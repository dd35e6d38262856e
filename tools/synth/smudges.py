"""Grids that fill their picture, and whose letters are little more than smudges."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth import damage
from tools.synth.fonts import COMMON, fetched_fonts, postscript_fonts
from tools.synth.page import Style, typeset
from tools.synth.puzzle import Truth, make_puzzle
from tools.synth.words import pick


def smudged(
    truth: Truth,
    style: Style,
    letter: float,
    defocus: float,
    mottle: float,
    rng: Generator,
) -> np.ndarray:
    """The grid alone, in grey print `letter` pixels high, under a phone's denoising.

    `defocus` is in letter heights.
    """
    sheet, room, scale = (
        typeset(truth, style, rng),
        np.array(style.pitch) * style.letter / 2,
        letter / style.letter,
    )
    (left, top), (right, bottom) = (
        (sheet.centres[0, 0] - room).astype(int),
        (sheet.centres[-1, -1] + room).astype(int),
    )
    grey = cv2.resize(
        sheet.pixels[top:bottom, left:right, 0],
        None,
        fx=scale,
        fy=scale,
        interpolation=cv2.INTER_AREA,
    )
    grey = damage.defocus(
        damage.blur(grey.astype(np.float32), letter * defocus * rng.uniform(0.3, 0.6)),
        letter * defocus,
    )
    grey = damage.shadow(grey * rng.uniform(0.3, 0.6) + 90, rng, 0.05, max(grey.shape))
    return damage.to_bytes(
        damage.mottle(grey, rng, mottle, letter * rng.uniform(0.07, 0.16))
    )


def smudged_grid(seed: int, held_out: bool = False) -> tuple[np.ndarray, Truth]:
    """Out of focus, or tiny."""
    rng = np.random.default_rng([seed, 5])
    fonts = [
        font
        for font in (*fetched_fonts(), *postscript_fonts())
        if font.held_out == held_out and font.style in ("400-normal", "700-normal")
    ]
    font = pick(
        rng,
        [font for font in fonts if font.family in COMMON]
        if rng.random() < 0.6 and not held_out
        else fonts,
    )
    truth, pitch = (
        make_puzzle(rng, (12, 14), 20, pick(rng, ("en", "es"))),
        rng.uniform(1.8, 2.5),
    )
    style = Style(
        font.files[0],
        24,
        (pitch, pitch),
        rules=pick(rng, ("none", "none", "none", "cells")),
        list_at="none",
    )
    tiny, soft = (
        (rng.uniform(4, 6), 0.05, 0.02),
        (rng.uniform(10, 15), rng.uniform(0.18, 0.33), rng.uniform(0.07, 0.2)),
    )
    return smudged(truth, style, *(tiny if rng.random() < 0.15 else soft), rng), truth
