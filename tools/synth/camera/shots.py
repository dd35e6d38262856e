"""The camera's settings, for each way in which a page may reach us."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.synth.camera.lens import LOSSLESS, Shot
from tools.synth.texts.words import pick, weighted

CLEAN = Shot(margin=0, light=1, falloff=0, blur=0, noise=0, quality=LOSSLESS)
# In pixels, for each medium: the least and the most height of its smallest letters.
LETTERS = {
    "screenshot": (9, 18),
    "thumbnail": (4.5, 8),
    "scan": (13, 22),
    "slipped": (11, 15),
    "copy": (16, 24),
    "photo": (12, 20),
    "soft": (8, 12),
    "harsh": (14, 22),
}
# A harsh photo has one of these, at a strength between the two.
HARSH = {"tilt": (20, 55), "turn": (20, 180), "curl": (0.5, 2), "gutter": (0.3, 1)}
HARSH |= {"shadow": (0.3, 0.85), "glare": (0.5, 0.9), "shake": (0.1, 0.35)}
HARSH |= {"noise": (10, 40), "show_through": (0.15, 0.5), "quality": (8, 40)}
HARSH |= {"screen": (0.1, 0.4), "pattern": (0.1, 0.4)}


def random_shot(rng: Generator, medium: str) -> Shot:
    if medium in ("screenshot", "thumbnail"):
        return CLEAN
    if medium == "copy":
        return replace(CLEAN, light=rng.uniform(1, 1.1), blur=0.03, copier="dither")
    if medium in ("scan", "slipped"):
        slip = pick(rng, (rng.uniform(0.55, 0.8), rng.uniform(1.2, 1.6)))
        return Shot(
            turn=rng.normal(0, 0.8) + pick(rng, (0,) * 12 + (90, 180)),
            slip=slip if medium == "slipped" else 1,
            blur=rng.uniform(0.015, 0.04),
            noise=rng.uniform(1, 5),
        )
    photo = Shot(
        turn=rng.normal(0, 4) + pick(rng, (0,) * 12 + (90, 270)),
        tilt=rng.uniform(0, 22),
        curl=rng.uniform(0, 0.5),
        blur=rng.uniform(0.02, 0.055),
        shadow=pick(rng, (0, 0.2, 0.4)),
        noise=rng.uniform(1, 6),
        quality=int(rng.integers(60, 92)),
        show_through=pick(rng, (0, 0, 0, 0.08, 0.16)),
    )
    if medium == "soft":
        return replace(
            photo, defocus=rng.uniform(0.06, 0.2), mottle=rng.uniform(0, 0.04)
        )
    if medium == "harsh":
        damage = pick(rng, list(HARSH))
        return replace(photo, **{damage: rng.uniform(*HARSH[damage])})
    return photo


def smudged(letter: float, defocus: float, mottle: float, rng: Generator) -> Shot:
    """Grey print, out of focus, under a phone's denoising."""
    blur, contrast = defocus * rng.uniform(0.3, 0.6), rng.uniform(0.45, 0.65)
    soft = replace(CLEAN, letter=letter, defocus=defocus, blur=blur, mottle=mottle)
    return replace(soft, contrast=contrast, light=0.8, falloff=0.05, is_grey=True)


def rough_shot(rng: Generator, tiny: float, soft: float) -> Shot:
    """Any damage at all, for a small piece of a page.

    These shares of the shots are hard to read, for their size or for their focus.
    """

    def some(share: float, low: float, high: float) -> float:
        return rng.uniform(low, high) * (rng.random() < share)

    ruin = weighted(rng, {"tiny": tiny, "soft": soft, "": 1 - tiny - soft})
    least, most = {"tiny": (4.2, 8), "soft": (9, 26), "": (7.5, 26)}[ruin]
    letter = float(np.exp(rng.uniform(np.log(least), np.log(most))))
    shot = replace(CLEAN, letter=letter, stretch=1 - some(0.2, 0, 0.55))
    if not ruin and letter < 14 and rng.random() < 0.08:
        # A screenshot that was shrunk by dropping rows, and whole strokes with them.
        screen = rng.uniform(1.1, 1.7)
        return replace(shot, letter=letter * screen, resized=1 / screen, sharpen=0.5)
    if not ruin and letter > 14 and rng.random() < 0.12:
        copier, light = pick(rng, ("dither", "threshold")), rng.uniform(0.65, 1)
        return replace(shot, copier=copier, light=light, noise=rng.uniform(0, 20))

    is_soft, contrast = ruin == "soft", rng.uniform(0.25, 1)
    sigma = rng.uniform(0.07, 0.19) if is_soft else some(0.6, 0.01, 0.08)
    focus = weighted(rng, {"shake": 0.15, "defocus": 0.45 * is_soft, "blur": 0.4})
    return replace(
        shot,
        blur=sigma if focus == "blur" else 0.45 * sigma,
        shake=3 * sigma * (focus == "shake"),
        defocus=1.7 * sigma * (focus == "defocus"),
        wobble=some(0.15, 0.02, 0.05),
        show_through=some(0.15, 0.05, 0.3),
        pattern=some(0.06, 0.05, 0.25),
        contrast=contrast,
        light=rng.uniform(0.5, 1),
        shadow=some(0.15, 0.2, 0.6) * (0.3 if is_soft else 1) * contrast,
        glare=some(0.05, 0.3, 0.75),
        screen=some(0.06, 0.05, 0.25) * contrast * (not ruin),
        sharpen=some(0.2, 0.5, 1.5),
        noise=some(0.5, 0, 1) ** 2.5 * contrast * letter * (0.6 if ruin else 1.5),
        mottle=some(0.8, 0.02, 0.17) if is_soft else some(0.25, 0.02, 0.1),
        quality=int(some(0.4, 25 if letter > 12 and not is_soft else 65, 95))
        or LOSSLESS,
        resized=3 if ruin == "tiny" and rng.random() < 0.5 else 1,
    )
