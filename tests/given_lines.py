"""Lines whose probabilities are given, for the stages that need no pixels."""

import re

import numpy as np

from sopaletras.values import Flat, LetterGrid, Reading, TextLine, Transcript


def transcript(marked):
    """`[H|I]` is a step that reads H, and may be I. Either side may be empty."""
    steps = [
        {sure: 0.9999} if sure else {first: 0.7, second: 0.3}
        for first, second, sure in re.findall(r"\[(.?)\|(.?)\]|(.)", marked)
    ]
    return Transcript.of_characters(steps, (np.arange(len(steps)) + 0.5) / len(steps))


def column(texts):
    lines = []
    for at, marked in enumerate(texts):
        own = transcript(marked)
        flat = left, top, right, foot = Flat(
            50.0, 540 + 40 * at, 50 + 18 * len(own.text), 560 + 40 * at
        )
        box = ((left, top), (right, top), (right, foot), (left, foot))
        weights, underlines = (0.14,) * len(own.text), (0,) * len(own.text)
        lines.append(TextLine(own, box, flat, weights, underlines, probability=0.87))
    return lines


def reading_of(rows, texts):
    """A page with this grid, and a column of these lines under it."""
    grid = LetterGrid(rows, flat=Flat(50, 50, 500, 500))
    return Reading(1, 600, 1100, "px", (grid,), tuple(column(texts)))
