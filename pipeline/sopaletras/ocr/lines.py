"""Read lines of print with the line reader, keeping what else each character might be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from sopaletras.model import Spelling
from sopaletras.model.alphabets import ALPHABETS, look_of
from sopaletras.runtime.networks import LINES, softmax

WIDTH_STEP = 32  # pixels; lines are padded to a multiple, and those of one width read together
BATCH_PIXELS = 4096  # of width
BLANK_COST = 0.5  # log odds: a letter too many shows against the grid, and one too few may not
RIVAL = 0.002  # the least probability of a character that might be the true one


@cache
def _own(script: str) -> dict[int, str]:
    """From the network's classes to this script's letters."""
    letters = ALPHABETS[script].upper + ALPHABETS[script].lower
    return {ord(look_of(letter)): letter for letter in letters}


@cache
def _characters(script: str | None) -> np.ndarray:
    """Which classes a page in this script may print. Any page may print Latin."""
    scripts = ["latin", script] if script in ALPHABETS else ALPHABETS
    return np.array(
        [not c.isalpha() or any(ord(c) in _own(each) for each in scripts) for c in LINES.manifest["characters"]]
    )


def read_lines(pictures: Sequence[np.ndarray], script: str | None) -> list[Spelling]:
    """Positions run from 0 to 1 across each picture. With no `script`, the lines tell it."""
    by_width, logits = defaultdict(list), {}
    for at, picture in enumerate(pictures):
        by_width[-(-picture.shape[1] // WIDTH_STEP) * WIDTH_STEP].append(at)
    for width, group in by_width.items():
        for batch in np.array_split(group, min(-(-len(group) * width // BATCH_PIXELS), len(group))):
            ink = np.zeros((len(batch), 1, len(pictures[0]), width), np.float32)
            for row, at in zip(ink, batch, strict=True):
                row[0, :, : pictures[at].shape[1]] = 1 - pictures[at] / np.float32(255)
            for at, steps in zip(batch, LINES.run(ink=ink)[0], strict=True):
                logits[at] = steps[: -(-pictures[at].shape[1] * len(steps) // width)]
    if script not in ALPHABETS and logits:
        best = np.concatenate([steps.argmax(1) for steps in logits.values()])
        script = max(ALPHABETS, key=lambda each: _characters(each)[best].mean() + 0.1 * (each == "latin"))
    allowed = _characters(script)
    for steps in logits.values():
        steps[:, 0] -= BLANK_COST
    names = [name for name, kept in zip(LINES.manifest["characters"], allowed, strict=True) if kept]
    return [
        _in_script(decode(softmax(logits[at][:, allowed]), names), script or "latin") for at in range(len(pictures))
    ]


def decode(steps: np.ndarray, names: list[str]) -> Spelling:
    """The best class at each step, with repeats merged and blanks dropped, as CTC has it."""
    best = steps.argmax(1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    ends, owners = [*starts[1:].tolist(), len(best)], best[starts].tolist()
    highest = np.maximum.reduceat(steps, starts)
    text, positions, confidences, rivals = "", [], [], list[dict[str, float]]()
    for run, (start, end, own) in enumerate(zip(starts.tolist(), ends, owners, strict=True)):
        if own:
            peak = steps[start + steps[start:end, own].argmax()]
            text += names[own]
            positions.append((start + end) / 2 / len(best))
            confidences.append(round(float(peak[own]), 4))
            rivals.append({names[at]: round(float(peak[at]), 4) for at in np.flatnonzero(peak > RIVAL) if at != own})
            if (between := steps[start + 1 : end - 1, 0].max(initial=0)) > RIVAL:  # it may be two of the letter
                rivals[-1][names[own] * 2] = round(float(between), 4)
        elif text:  # a letter may have been nearly read here; the step beside a letter only echoes it
            missed = highest[run].copy()
            missed[owners[run - 1]] = steps[start + 1 : end, owners[run - 1]].max(initial=0)
            if run + 1 < len(owners):
                missed[owners[run + 1]] = steps[start : end - 1, owners[run + 1]].max(initial=0)
            rivals[-1] |= {
                text[-1] + names[at]: round(float(missed[at]), 4) for at in np.flatnonzero(missed > RIVAL) if at
            }
    if text and not owners[0]:  # or before the first
        missed = np.where(np.arange(len(names)) == owners[1], 0, highest[0])
        rivals[0] |= {names[at] + text[0]: round(float(missed[at]), 4) for at in np.flatnonzero(missed > RIVAL) if at}
    if not text and highest[:, 1:].max() > 0.2:  # it is print, though no character of it can be made out
        return Spelling(" ", (0.5,), (0.0,), ({},))
    return Spelling(text, tuple(positions), tuple(confidences), tuple(rivals))


def _in_script(spelling: Spelling, script: str) -> Spelling:
    """Each word in the page's script, unless its letters are plainly Latin."""
    if script == "latin":
        return spelling
    own, text, rivals = _own(script), list(spelling.text), list(spelling.rivals)
    for word in re.finditer(r"[^\W\d_]+", spelling.text):
        if sum(ord(letter) not in own for letter in word[0]) <= sum(
            ord(letter) not in _own("latin") for letter in word[0]
        ):
            for at in range(*word.span()):
                text[at] = text[at].translate(own)
                rivals[at] = {rival.translate(own): share for rival, share in rivals[at].items()}
    return Spelling("".join(text), spelling.positions, spelling.confidences, tuple(rivals))
