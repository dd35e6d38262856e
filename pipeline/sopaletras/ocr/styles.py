"""A strip and its transcript become a line, with the style of each of its words."""

import re

import numpy as np

from sopaletras.values import Page, Strip, TextLine, Transcript
from sopaletras.values.proportions import BASELINE, STRIP_HEIGHT

# In heights of a capital, from the middle of a word's first letter to the word's start.
LETTER_REACH = 0.3
UNDERLINE_DROPS = (0.08, 0.36)  # in heights of a capital, below the baseline


def along_ink(strip: Strip, transcript: Transcript) -> Transcript:
    """The transcript with its positions along the print, and not the whole strip."""
    positions = np.clip(
        (np.array(transcript.positions) - strip.margin) / (1 - 2 * strip.margin), 0, 1
    )
    return Transcript(transcript.steps, tuple(positions.round(4).tolist()))


def as_line(page: Page, strip: Strip, transcript: Transcript) -> TextLine:
    weights, underlines = _word_styles(strip, transcript)
    return TextLine(
        transcript=transcript,
        box=tuple((x, y) for x, y in page.to_units(strip.box).round(1).tolist()),
        flat=strip.flat,
        weights=tuple(weights.round(3).tolist()),
        underlines=tuple(underlines.round(2).tolist()),
        clipped=strip.clipped,
        ink=round(strip.ink, 3),
        ground=round(strip.ground, 3),
        turn=strip.turn,
        probability=round(strip.probability, 3),
    )


def _word_styles(strip: Strip, transcript: Transcript) -> np.ndarray:
    """2 x characters: each one's word's stroke width, and its underlined share."""
    rows, columns = strip.picture.shape
    capital, baseline = rows / STRIP_HEIGHT, BASELINE * rows
    ink = np.clip(1.5 - strip.picture / np.float32(127.5), 0, 1)
    letters = ink[round(baseline - capital) : round(baseline)]
    top, bottom = (round(baseline + drop * capital) for drop in UNDERLINE_DROPS)
    under = ink[top:bottom]
    area, edges = letters.sum(0), np.hypot(*np.gradient(letters)).sum(0)
    places = (
        strip.margin + np.array(transcript.places) * (1 - 2 * strip.margin)
    ) * columns

    styles = np.zeros((2, len(transcript.text)))
    for word in re.finditer(r"[^\W_]+", transcript.text):
        start = max(int(places[word.start()] - LETTER_REACH * capital), 0)
        stop = max(int(places[word.end() - 1] + LETTER_REACH * capital), start + 1)
        stroke = 2 * area[start:stop].sum() / max(edges[start:stop].sum(), 1)
        underline = under[:, start:stop].sum(1).max() / (stop - start)
        styles[:, word.start() : word.end()] = [[stroke / capital], [underline]]
    return styles
