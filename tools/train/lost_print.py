"""What a page's lines lose on their way to the role model: a whole entry, or the ends
of several.
"""

import string
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sopaletras.solver.entries.spans import Span
from sopaletras.values import TextLine, Transcript
from tools.synth.texts.words import pick

FOLD_REACH = 1.2  # in heights of a capital: so near a fold, a line may be whole or not
MIN_KEPT = 3  # characters


def at_a_fold(
    lines: Sequence[TextLine], entries: Sequence[TextLine], rng: Generator
) -> list[TextLine]:
    """A fold runs down one side of the list, and hides what lies beyond it."""
    is_right = rng.random() < 0.5
    way = 1 if is_right else -1
    outermost = max(way * _end(line, is_right) for line in entries)
    fold = outermost - entries[0].height * rng.uniform(-1, 3)
    changed = []
    for line in lines:
        beyond = way * _end(line, is_right) - fold
        if beyond > -FOLD_REACH * line.height and not line.turn:
            letters = round(beyond / max(line.flat.width, 1) * len(line.text))
            line = _shortened(line, letters, is_right, keeps_box=False)
            line = replace(line, hidden_ends=(not is_right, is_right))
        changed.append(line)
    return changed


def with_an_end_unread(
    lines: Sequence[TextLine], entries: Sequence[TextLine], rng: Generator
) -> list[TextLine]:
    """The reader misses an entry's end. Mostly the detector has seen it."""
    unlucky, is_right = pick(rng, entries), rng.random() < 0.6
    short = _shortened(unlucky, pick(rng, (1, 1, 2)), is_right, rng.random() < 0.8)
    return [short if line is unlucky else line for line in lines]


def with_an_entry_garbled(
    lines: Sequence[TextLine], entries: Sequence[TextLine], rng: Generator
) -> list[TextLine]:
    """A smudge leaves the reader nothing of it, or some doubtful letters."""
    unlucky = pick(rng, entries)
    count = pick(rng, (0, rng.integers(len(unlucky.text) + 1)))
    steps = [
        {pick(rng, string.ascii_letters): rng.uniform(0.2, 1)} for _ in range(count)
    ]
    garbled = replace(
        unlucky,
        transcript=Transcript.of_characters(steps, np.linspace(0.1, 0.9, count)),
        weights=unlucky.weights[:count],
        underlines=unlucky.underlines[:count],
        probability=unlucky.probability * rng.uniform(0.6, 1),
    )
    return [garbled if line is unlucky else line for line in lines]


def without_an_entry(
    lines: Sequence[TextLine], entries: Sequence[TextLine], rng: Generator
) -> list[TextLine]:
    """As if the detector had missed it."""
    lost = pick(rng, entries)
    return [line for line in lines if line is not lost]


def _end(line: TextLine, is_right: bool) -> float:
    return line.flat.right if is_right else line.flat.left


def _shortened(
    line: TextLine, letters: int, is_right: bool, keeps_box: bool
) -> TextLine:
    count, runs = len(line.text), line.transcript.runs
    if not 0 < letters <= count - MIN_KEPT:
        return line
    first, stop = (0, count - letters) if is_right else (letters, count)
    steps = slice(runs[first].start, runs[stop - 1].stop)
    positions = np.array(line.transcript.positions[steps])
    if not keeps_box:
        kept = Span(line, first, stop)
        begins, ends = kept.extent
        positions = ((positions - begins) / max(ends - begins, 1e-3)).clip(0, 1)
        line = replace(line, box=kept.box, flat=kept.flat)
    return replace(
        line,
        transcript=Transcript(line.transcript.steps[steps], tuple(positions.tolist())),
        weights=line.weights[first:stop],
        underlines=line.underlines[first:stop],
    )
