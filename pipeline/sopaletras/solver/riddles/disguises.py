"""How well the grid's strings fit gaps, a scramble, a reversal or a singular.

Each function gives the log odds that the string was hidden and printed so.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import NamedTuple

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.anagrams import orders
from sopaletras.solver.entries.blanks import (
    BLANK_SIGNS,
    BLANKS,
    without_line_after,
)
from sopaletras.solver.riddles.assignment import Options
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.pieces import Piece
from sopaletras.values.letters import fold
from sopaletras.values.lines import BLANK, Step

GAP = re.compile(
    rf"[{BLANKS}…]|\?(?=[^\W_]|\?)|\.\.|(?<=[^\W\d])\.(?=[^\W\d_])|(?<=\b[^\W\d])(?: ?[-?]){{2}}"
)
# Many fonts draw the two alike, and a disguise has no spelling to tell them by.
BARS = "Il"
MISREAD = 3e-4  # the probability of a letter that the reader never thought of
UNSEEN_BLANK = 0.02  # the probability that a blank at a word's end was not seen
LOST_BLANK = 0.3  # the same, where it shows none though all the others do
MOSTLY_DOTS = 0.6  # of the characters after a mask's first letter
# The probability of a sign, from which a small letter in a mask is taken for one.
DOT_AS_LETTER = 0.003
# Of likelihoods, below which a way to lay a piece over a string is given up.
LEAST_RATIO = 1e-6
MAX_RUN = 12  # letters that one blank stands for
MAX_STRINGS = 60  # that are no known word, for one piece
ANSWERED_ODDS = 3.0  # their log, beforehand, that the grid holds a piece's answer
MOST_ODDS = 16.0  # their log
PLURALS = (
    ("", "S"),
    ("", "ES"),
    ("Z", "CES"),
    ("Y", "IES"),
    ("F", "VES"),
    ("FE", "VES"),
    ("MAN", "MEN"),
)

Weigher = Callable[[Piece, Candidates], Options]


class Blank(NamedTuple):
    """Signs in a row, which stand for some letters."""

    signs: int
    is_countable: bool  # underscores that touch are one line, of no sure length


Part = Step | Blank  # a letter, or a blank


def has_gaps(text: str) -> bool:
    """A question has none, and nor has a whole word with a line to write on."""
    words = re.findall(r"[^\W\d_]+", text)
    if not words or not GAP.search(text.strip()):
        return False
    bare = without_line_after(re.sub(r":\s*_", ": __", text))
    is_whole = len(words) > 1 or is_word(fold(words[0])) or ":" in text
    return bool(GAP.search(bare)) or not is_whole


def with_dots(piece: Piece) -> Piece:
    """A mask's dots and stars may read as small letters.

    Where most of a word's letters may be dots, they are.
    """
    if not piece.steps or not piece.text[:1].isalpha():
        return piece
    dot_shares = (step.get("•", 0) for step in piece.steps)
    are_dots = [at > 0 and share > DOT_AS_LETTER for at, share in enumerate(dot_shares)]
    if sum(are_dots) < max(MOSTLY_DOTS * (len(piece.text.replace(" ", "")) - 1), 2):
        return piece
    pairs = zip(piece.text, are_dots, strict=True)
    dotted = ("•" if is_dot and own != " " else own for own, is_dot in pairs)
    return replace(piece, text="".join(dotted))


def _letter_steps(piece: Piece, candidates: Candidates) -> list[Step]:
    """For each character, the probability of each letter as the grid spells it."""
    steps = []
    for at, character in enumerate(piece.text):
        own = defaultdict[str, float](float)
        for other, probability in (
            piece.steps[at] if piece.steps else {character: 1.0}
        ).items():
            own[candidates.board.key(other) if other.isalpha() else BLANK] += (
                probability
            )
        if piece.steps and character in BARS:
            own["I"] = own["L"] = max(own["I"], own["L"])
        steps.append(dict(own))
    return steps


def _parts(piece: Piece, candidates: Candidates) -> list[Part]:
    steps, parts = _letter_steps(piece, candidates), list[Part]()
    for match in re.finditer(
        rf"[^\W_]|[{BLANK_SIGNS}](?:\s*[{BLANK_SIGNS}])*", piece.text
    ):
        signs = match[0].replace(" ", "")
        if match[0].isalnum():
            parts.append(steps[match.start()])
        else:
            parts.append(
                Blank(len(signs), is_countable=" " in match[0] or signs[0] not in "_.…")
            )
    return parts


@cache
def _run_probability(blank: Blank, letters: int) -> float:
    """That so many letters are printed as this blank."""
    signs = blank.signs
    miscount = abs(letters - signs)
    if not miscount:
        return 0.9 if blank.is_countable else 0.6
    if not letters:  # a stray dot or a bullet
        return 0.003 if signs == 1 else 1e-5
    if blank.is_countable:
        return (0.4 if signs == 1 else 0.1) * 0.2**miscount
    is_a_line_a_letter = letters == 1 or signs in (2 * letters, 3 * letters)
    return 0.4 if is_a_line_a_letter else 0.15 * 0.75**miscount


def _ways(
    part: Part, rest: str, candidates: Candidates, *, is_printed: bool
) -> dict[int, float]:
    """The likelihood ratio of the part's standing for each count of these letters."""
    if isinstance(part, Blank):
        counts = range(min(MAX_RUN, len(rest)) + 1)
        return {count: _run_probability(part, count) for count in counts}
    ways = {0: part.get(BLANK, 0)}
    if rest:
        probability = part.get(rest[0], 0) + (MISREAD if is_printed else 0)
        ways[1] = probability * math.exp(candidates.board.rarity(rest[0]))
    return ways


def _fit(parts: list[Part], key: str, candidates: Candidates, unseen: float) -> float:
    """The likelihood ratio of the likeliest way to lay the parts over these letters.

    `unseen` is the probability that a blank at either end was not seen.
    """
    best = {0: 1.0}  # by the number of letters that are covered so far
    if unseen:
        best |= {count: unseen / count**2 for count in range(1, len(key))}
    for part in parts:
        onward = defaultdict[int, float](float)
        for done, ratio in best.items():
            for count, factor in _ways(
                part, key[done:], candidates, is_printed=unseen > 0
            ).items():
                onward[done + count] = max(onward[done + count], ratio * factor)
        best = {done: ratio for done, ratio in onward.items() if ratio > LEAST_RATIO}
    ends = (
        ratio if done == len(key) else ratio * unseen for done, ratio in best.items()
    )
    return max(ends, default=0)


def _odds(ratios: dict[str, float], candidates: Candidates) -> Options:
    """From each string's likelihood ratio.

    Past the most odds they grow slowly, so that the order is kept.
    """
    options = {}
    for key, ratio in ratios.items():
        if ratio > 0:
            text, odds = candidates.weigh(key)
            odds += math.log(ratio)
            options[text] = min(odds + ANSWERED_ODDS, MOST_ODDS + odds / 4)
    return options


def _likeliest(step: Step) -> str:
    return max(step, key=step.__getitem__)


def gap_options(
    piece: Piece, candidates: Candidates, *, must_have_gap: bool = False
) -> Options:
    """Of known words with nearly all its letters, and of strings that fit exactly."""
    parts = _parts(piece, candidates)
    letters = Counter(_likeliest(part) for part in parts if not isinstance(part, Blank))
    if not letters or len(parts) > 2 * MAX_RUN:
        return {}
    most_lacking = 1 if letters.total() > 1 else 0
    known = [
        key
        for key in candidates.words
        if (letters - Counter(key)).total() <= most_lacking
    ]
    pattern = "".join(map(_pattern, parts))
    overlapping = re.compile(f"(?=({pattern}))").findall
    others = sorted({key for ray in candidates.board.rays for key in overlapping(ray)})
    unseen = LOST_BLANK if must_have_gap else UNSEEN_BLANK if piece.steps else 0
    keys = (*known, *others[:MAX_STRINGS])
    return _odds(
        {key: _fit(parts, key, candidates, unseen) for key in keys}, candidates
    )


def _pattern(part: Part) -> str:
    return "." * part.signs if isinstance(part, Blank) else re.escape(_likeliest(part))


def scramble_options(piece: Piece, candidates: Candidates) -> Options:
    """A scramble has no spelling to help its reader, so one letter may be misread."""
    steps = list(
        compress(_letter_steps(piece, candidates), map(str.isalnum, piece.text))
    )
    if len(steps) <= 2:
        return {}
    read = "".join(map(_likeliest, steps))
    keys = candidates.anagrams.of(read)
    if piece.steps:
        keys |= {key for key in candidates.words if abs(len(key) - len(steps)) <= 1}
    chance = math.exp(-candidates.board.rarity(read))
    return _odds(
        {key: _reading_probability(steps, key) / orders(key) / chance for key in keys},
        candidates,
    )


def _reading_probability(steps: list[Step], key: str) -> float:
    """That this word's letters, in some order, were read as these steps."""
    read = Counter(map(_likeliest, steps))
    missing, extra = Counter(key) - read, read - Counter(key)
    if not missing and not extra:
        return 1
    if max(missing.total(), extra.total()) > 1:
        return 0
    meant = "".join(missing)
    doubts = (step.get(meant, 0) for step in steps if _likeliest(step) in extra)
    return max(doubts, default=0) + MISREAD


def is_backwards(key: str) -> bool:
    return len(key) > 2 and is_word(key[::-1]) and not is_word(key)


def backward_options(piece: Piece, candidates: Candidates) -> Options:
    key = candidates.board.key(piece.text)
    return _of_forms(key, [key[::-1]], candidates)


def plural_options(piece: Piece, candidates: Candidates) -> Options:
    key = candidates.board.key(piece.text)
    plurals = [key.removesuffix(old) + new for old, new in PLURALS if key.endswith(old)]
    return _of_forms(key, plurals, candidates)


def _of_forms(key: str, forms: list[str], candidates: Candidates) -> Options:
    """Of those that the grid spells. Each would be printed as this very key."""
    ratio = math.exp(candidates.board.rarity(key))
    return _odds(
        dict.fromkeys(filter(candidates.board.spells, forms), ratio), candidates
    )
