"""The large pictures that are timed."""

import numpy as np

from tools.synth.camera.lens import Shot, photograph
from tools.synth.layout.plain import Style, typeset
from tools.synth.texts.puzzle import make_puzzle

A4 = (2480, 3508)  # pixels at 300 dpi


def scanned_page(seed: int) -> np.ndarray:
    """A 15 x 15 grid and 15 words, a little askew."""
    rng = np.random.default_rng(seed)
    truth = make_puzzle(rng, (15, 15), 15, ("es", "en")[seed % 2])
    style = Style(letter=52, pitch=(2.3, 2.3), list_size=0.7)
    shot = Shot(letter=52, turn=rng.uniform(-1.2, 1.2), size=A4, noise=2)
    return photograph(typeset(truth, style), style.letter, shot, rng).pixels


def photo(size: tuple[int, int], seed: int = 0) -> np.ndarray:
    """A 15 x 20 grid and 20 words."""
    rng = np.random.default_rng(seed)
    truth, style = make_puzzle(rng, (15, 20), 20, "es"), Style(letter=40)
    shot = Shot(letter=size[1] / 66, turn=4, tilt=15, curl=0.4, shadow=0.3, size=size)
    return photograph(typeset(truth, style), style.letter, shot, rng).pixels
