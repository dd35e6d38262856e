"""Read doubtful lines again, narrower and wider: the line reader drops letters of a width that it does not expect."""

import math
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import cv2
import numpy as np

from sopaletras.model import Spelling
from sopaletras.ocr.lines import read_lines
from sopaletras.ocr.spelling import SURE

STRETCHES = (0.8, 1.25, 1.55)
LETTER_WORTH = 0.3  # log odds for each letter read, or the reading that drops a hard one would win
BUDGET = 150  # in strip heights, a page
SECOND_OPINION = 0.1  # the probability that another reading is right where it differs
LEAST = 1e-4  # probability


def log_sureness(spelling: Spelling) -> float:
    """That its letters are right, and that none was missed between them."""
    missed = (share for rivals in spelling.rivals for text, share in rivals.items() if text[1:] and text.isalnum())
    return sum(math.log(max(share, LEAST)) for share in (*_letters(spelling), *(1 - each for each in missed)))


def merit(spelling: Spelling) -> float:
    """Against other readings of the same line."""
    return log_sureness(spelling) + LETTER_WORTH * len(_letters(spelling))


def _letters(spelling: Spelling) -> list[float]:
    return [sure for character, sure in zip(spelling.text, spelling.confidences, strict=True) if character.isalnum()]


def with_rivals(best: Spelling, others: Sequence[Spelling]) -> Spelling:
    """The letters that the other readings have in its place, or between its own, become rivals."""
    rivals = [dict(own) for own in best.rivals]
    for other in others if best.text else ():
        for change, start, stop, first, last in SequenceMatcher(None, best.text, other.text, False).get_opcodes():
            theirs = other.text[first:last]
            if change == "insert":
                changes = {start - 1: best.text[start - 1] + theirs} if start else {0: theirs + best.text[0]}
            elif change == "replace" and stop - start == len(theirs):
                changes = dict(enumerate(theirs, start))
            else:
                changes = {start: theirs} if change == "replace" and stop - start == 1 else {}
            for at, text in changes.items():
                if len(text) <= 2 and text.upper() != best.text[at].upper():
                    share = round(SECOND_OPINION * min(other.confidences[first:last]), 4)
                    rivals[at][text] = max(rivals[at].get(text, 0), share, LEAST)
    return replace(best, rivals=tuple(rivals))


def other_readings(
    pictures: Sequence[np.ndarray], spellings: Sequence[Spelling], script: str | None
) -> list[list[Spelling]]:
    """Of the lines that are doubtful but still like print. The shortest come first, while the budget lasts."""
    doubtful = [
        at
        for at, each in enumerate(spellings)
        if log_sureness(each) < math.log(SURE) and max(_letters(each), default=0) > SURE / 2
    ]
    doubtful.sort(key=lambda at: pictures[at].shape[1])
    lengths = np.cumsum([pictures[at].shape[1] / len(pictures[at]) for at in doubtful])
    asked = [(at, factor) for at in doubtful[: np.searchsorted(lengths, BUDGET)] for factor in STRETCHES]
    stretched = [cv2.resize(pictures[at], None, fx=factor, fy=1) for at, factor in asked]
    others: list[list[Spelling]] = [[] for _ in spellings]
    for (at, _), spelling in zip(asked, read_lines(stretched, script), strict=True):
        others[at].append(spelling)
    return others
