"""Ways of looking at a page.

No single one suits both tiny print and coarse, noisy letters.
"""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from sopaletras.detection.ink.glyphs import Glyphs, find_glyphs, without_ghosts
from sopaletras.detection.ink.mask import LOCAL_SHARE, STROKE, find_ink, standing_out
from sopaletras.values.pictures import resized

MAX_ENLARGEMENT = 2.5
MAX_SIDE = 4500  # pixels
SMUDGE_PITCH = 24  # pixels that the commonest spacing is scaled to
SKETCH_SIDE = 250  # pixels, of the copy that tells the shade of the print
JOINED_GAP = 0.4  # in letter heights: glyphs closer than this share a cell


@dataclass(frozen=True)
class View:
    long_side: int  # pixels that the page is scaled to
    stroke: int = STROKE  # pixels at that scale; anything broader is paper
    smoothing: float = 0.0  # Gaussian sigma, in pixels at that scale
    light: bool = False  # light letters on a dark ground
    share: float = LOCAL_SHARE
    # Or "brightest", where coloured pens vanish; "darkest", where pale colours are ink;
    # or "hue", where print as light as its paper is dark.
    channel: str = "grey"
    glyphs: Literal["letters", "joined", "sparse", "boxes", "smudges"] = "letters"
    # At twice the size, for a page whose letters have proved tiny.
    is_close: bool = False


VIEWS = (
    View(1500),
    View(1500, light=True),
    View(1500, channel="brightest"),  # a solver's pen and highlighter, coloured tiles
    View(750, 25, smoothing=1.1),  # grain, halftones, broken or very large letters
    View(1500, glyphs="joined"),  # syllables
    View(1500, 11, share=0.62),  # tiles, patterned paper, blur that joins letters
    View(640, glyphs="smudges"),  # out of focus
    View(1500, channel="hue"),  # grey on cyan, red on green, or pastel on white
    View(3000, 17),  # tiny print
    View(1500, glyphs="sparse"),  # answers with no filler
    View(1500, 11, light=True, channel="darkest"),  # white letters on coloured tiles
    View(1500, 15, share=0.35, glyphs="boxes"),  # letters that touch their rules
)


def views_for(grey: np.ndarray) -> list[View]:
    """Those for light letters come first where most of the print is light."""
    dark, light = standing_out(grey, max(grey.shape) // SKETCH_SIDE + 1)
    is_light = light.sum() > 2 * dark.sum()
    return [VIEWS[1], VIEWS[0], *VIEWS[2:]] if is_light else list(VIEWS)


def view_glyphs(grey: np.ndarray, view: View) -> Glyphs:
    if view.is_close and view.glyphs == "letters" and view.share == LOCAL_SHARE:
        # Hairline rules fall into dashes, unless they are kept whole or blurred away.
        smoother = replace(view, share=0.55, smoothing=max(view.smoothing, 0.9))
        tried = (replace(view, share=0.3), smoother)
        return min((view_glyphs(grey, each) for each in tried), key=len)
    long_side = min(view.long_side * (1 + view.is_close), MAX_SIDE)
    small = resized(grey, min(long_side / max(grey.shape), MAX_ENLARGEMENT))
    if view.glyphs == "smudges":
        zoom = min(SMUDGE_PITCH / _spacing(small), MAX_ENLARGEMENT)
        return find_glyphs(_smudges(resized(grey, len(small) / len(grey) * zoom)))
    ink, darkness = find_ink(
        small, view.stroke, view.smoothing, view.share, light=view.light
    )
    if view.glyphs == "boxes":
        return find_glyphs(cv2.erode(~ink, np.ones((2, 2), np.uint8)))
    glyphs = find_glyphs(ink)
    if view.glyphs == "joined" and len(glyphs):
        is_letter = np.zeros(glyphs.count, np.uint8)
        is_letter[glyphs.ids] = 255
        gap = round(JOINED_GAP * np.percentile(glyphs.sizes, 75)) | 1
        letters, bridge = is_letter[glyphs.labels], np.ones((gap, gap), np.uint8)
        return find_glyphs(cv2.morphologyEx(letters, cv2.MORPH_CLOSE, bridge))
    return without_ghosts(glyphs, ink, darkness)


def _spacing(grey: np.ndarray) -> float:
    """The period, in pixels, at which the page repeats most strongly.

    Blur takes the letters, and leaves that.
    """
    levels = grey.astype(np.float32)
    ripple = np.clip(levels - cv2.blur(levels, (2 * STROKE + 1,) * 2), -STROKE, STROKE)
    power = np.abs(np.fft.rfft2(ripple))
    frequency = np.hypot(
        np.fft.fftfreq(grey.shape[0])[:, None], np.fft.rfftfreq(grey.shape[1])
    )
    power *= (
        np.sqrt(frequency) * (frequency > 6 / max(grey.shape)) * (frequency < 1 / 5)
    )
    return float(1 / frequency.flat[power.argmax()]) if power.any() else SMUDGE_PITCH


def _smudges(grey: np.ndarray) -> np.ndarray:
    """What is darker than its surroundings at a letter's scale, however faintly."""
    levels = np.log1p(grey.astype(np.float32))
    relief = cv2.GaussianBlur(levels, (0, 0), SMUDGE_PITCH / 3) - cv2.GaussianBlur(
        levels, (0, 0), SMUDGE_PITCH / 12
    )
    deepest = cv2.dilate(relief, np.ones((SMUDGE_PITCH * 2 // 3 | 1,) * 2, np.uint8))
    floor = np.percentile(relief[::3, ::3], 97) / 6
    return np.asarray(relief > np.maximum(deepest / 3, floor), np.uint8) * 255
