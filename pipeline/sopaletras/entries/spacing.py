"""Part the words of a line whose space was nearly read, where a grid holds one of them."""

import math
import re
from collections.abc import Callable

from sopaletras.model import Spelling

MIN_PART = 4  # letters of the word that the grid holds
SPACE_ODDS = -2.0  # log odds beyond the reader's own, since a misprinted entry has such parts too


def respaced(spelling: Spelling, surprise: Callable[[str], float | None]) -> Spelling:
    """`surprise` gives the log odds that a grid holds a text on purpose, or None where none holds it."""
    for word in reversed(list(re.finditer(r"[^\W\d_]+", spelling.text))):
        start, stop = word.span()
        gaps = {at + 1: spelling.rivals[at].get(spelling.text[at] + " ", 0) for at in range(start, stop - 1)}
        if not any(gaps.values()) or surprise(word[0]) is not None:
            continue
        options = [
            (odds + math.log(share) + SPACE_ODDS, cut)
            for cut, share in gaps.items()
            for part in (spelling.text[start:cut], spelling.text[cut:stop])
            if share and len(part) >= MIN_PART and (odds := surprise(part)) is not None
        ]
        if options and max(options)[0] > 0:
            spelling = _with_space(spelling, max(options)[1])
    return spelling


def _with_space(spelling: Spelling, at: int) -> Spelling:
    text, positions, confidences, rivals = spelling.text, spelling.positions, spelling.confidences, spelling.rivals
    return Spelling(
        f"{text[:at]} {text[at:]}",
        (*positions[:at], (positions[at - 1] + positions[at]) / 2, *positions[at:]),
        (*confidences[:at], confidences[at - 1], *confidences[at:]),
        (*rivals[:at], {}, *rivals[at:]),
    )
