"""Read lines of print with the line reader, and keep its probabilities."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np

from sopaletras.runtime.networks import LINES, softmax
from sopaletras.values import Transcript
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.lines import BLANK, Step
from sopaletras.values.lookalikes import look_of

# Pixels; lines are padded to a multiple, and those of one width read together.
WIDTH_STEP = 32
BATCH_PIXELS = 4096  # of width
LEAST_KEPT = 1e-4  # probability
MOST_KEPT = 8  # characters at a step
SUREST = 0.9999  # probability; only a PDF's own text is certain
WIDE_GAP = 3.0  # in the usual step from one character to the next
WIDE_GAP_UNSPACED = 0.05  # the probability that it is no space
# The share of a page's characters by which another script must fit it better.
LATIN_LEAD = 0.1


@cache
def _letters_of(script: str) -> dict[int, str]:
    """From the network's classes to this script's letters."""
    letters = ALPHABETS[script].upper + ALPHABETS[script].lower
    return {ord(look_of(letter)): letter for letter in letters}


@cache
def _classes_of(script: str) -> np.ndarray:
    """Which classes a page in this script may print. Any page may print Latin."""
    letters = _letters_of("latin") | _letters_of(script)
    names = LINES.manifest["characters"]
    return np.array([not name.isalpha() or ord(name) in letters for name in names])


def read_lines(pictures: Sequence[np.ndarray], script: str | None) -> list[Transcript]:
    """Positions run from 0 to 1 across each picture.

    With no `script`, the lines tell it.
    """
    if not pictures:
        return []
    logits = _logits(pictures)
    if script is None or script not in ALPHABETS:
        script = _likeliest_script(logits)
    allowed = _classes_of(script)
    names = list(compress(LINES.manifest["characters"], allowed))
    transcripts = (_transcript(softmax(steps[:, allowed]), names) for steps in logits)
    return [_in_script(own, script) for own in transcripts]


def _logits(pictures: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Steps x classes, for each picture."""
    by_width = defaultdict(list)
    for at, picture in enumerate(pictures):
        by_width[-(-picture.shape[1] // WIDTH_STEP) * WIDTH_STEP].append(at)
    logits = {}
    for width, group in by_width.items():
        size = max(BATCH_PIXELS // width, 1)
        for batch in (
            group[first : first + size] for first in range(0, len(group), size)
        ):
            ink = np.zeros((len(batch), 1, len(pictures[0]), width), np.float32)
            for row, at in zip(ink, batch, strict=True):
                row[0, :, : pictures[at].shape[1]] = 1 - pictures[at] / np.float32(255)
            for at, steps in zip(batch, LINES.run(ink=ink)[0], strict=True):
                logits[at] = steps[: -(-pictures[at].shape[1] * len(steps) // width)]
    return [logits[at] for at in range(len(pictures))]


def _likeliest_script(logits: list[np.ndarray]) -> str:
    best = np.concatenate([steps.argmax(1) for steps in logits])
    read = best[best > 0] if best.any() else best
    shares = {script: _classes_of(script)[read].mean() for script in ALPHABETS}
    shares["latin"] += LATIN_LEAD
    return max(shares, key=shares.__getitem__)


def _with_spaces_gathered(probabilities: np.ndarray, names: list[str]) -> np.ndarray:
    """A wide gap's space is spread over its steps, so that it may lead at none.

    Where it is likelier than not that one of them has it, the likeliest does. The network
    cannot see across the widest gaps, so those are told by their width.
    """
    blank, space = names.index(BLANK), names.index(" ")
    best = probabilities.argmax(1)
    gathered = probabilities.copy()
    read = np.flatnonzero(best != blank)
    logs = np.log1p(-probabilities[:, space].astype(float).clip(max=SUREST)).cumsum()
    unspaced = np.exp(logs[read[1:] - 1] - logs[read[:-1]])  # for each gap
    gaps = np.diff(read)
    if (gaps > 1).any():
        is_wide = gaps > WIDE_GAP * np.median(gaps[gaps > 1])
        unspaced[is_wide] = np.minimum(unspaced[is_wide], WIDE_GAP_UNSPACED)
    has_space = (best[read[:-1]] == space) | (best[read[1:]] == space)
    for at in np.flatnonzero((unspaced < 1 / 2) & ~has_space):
        gap = gathered[read[at] + 1 : read[at + 1]]
        peak = gap[gap[:, space].argmax()]
        peak[blank], peak[space] = unspaced[at], 1 - unspaced[at]
    return gathered


def _transcript(probabilities: np.ndarray, names: list[str]) -> Transcript:
    """Without what is very unlikely, and with one step for each bare stretch."""
    probabilities = _with_spaces_gathered(probabilities, names)
    where, classes = np.nonzero(probabilities > LEAST_KEPT)
    kept = np.minimum(probabilities[where, classes].astype(float).round(5), SUREST)
    order = np.argsort(-kept, kind="stable")
    steps: list[Step] = [{} for _ in probabilities]
    columns = (own[order].tolist() for own in (where, classes, kept))
    for at, code, probability in zip(*columns, strict=True):
        if len(steps[at]) < MOST_KEPT:
            steps[at][names[code]] = probability
    is_bare = [len(step) == 1 and BLANK in step for step in steps]
    needed = [
        at for at in range(len(steps)) if not (at and is_bare[at] and is_bare[at - 1])
    ]
    positions = tuple((at + 0.5) / len(steps) for at in needed)
    return Transcript(tuple(steps[at] for at in needed), positions)


def _in_script(transcript: Transcript, script: str) -> Transcript:
    """Each word in the page's script, unless its letters are plainly Latin."""
    if script == "latin":
        return transcript
    letters, steps = _letters_of(script), list(transcript.steps)
    for word in re.finditer(r"[^\W\d_]+", transcript.text):
        foreign = sum(ord(letter) not in letters for letter in word[0])
        not_latin = sum(ord(letter) not in _letters_of("latin") for letter in word[0])
        if foreign <= not_latin:
            runs = transcript.runs[word.start() : word.end()]
            for at in range(runs[0].start, runs[-1].stop):
                shares = steps[at].items()
                steps[at] = {name.translate(letters): share for name, share in shares}
    return Transcript(tuple(steps), transcript.positions)


def legibility(transcript: Transcript) -> float:
    """About how many letters and digits were read with confidence."""
    pairs = zip(transcript.text, transcript.confidences, strict=True)
    return sum(confidence**8 for character, confidence in pairs if character.isalnum())
