"""How well each string of the grid fits a word with gaps, a scramble, a word printed backwards or a singular.

Each function gives log odds: that the string was hidden and printed so, against the print meaning none of them.
"""

import math
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

from sopaletras.entries.riddles.assignment import Options
from sopaletras.entries.riddles.candidates import Candidates
from sopaletras.entries.riddles.layout import Piece
from sopaletras.inputs.vocabulary import is_word
from sopaletras.model.letters import fold
from sopaletras.model.lines import BLANK, Step

SIGNS = "_•●○*?.·…-"  # that may stand for a letter
GAP = re.compile(r"[_•●○*…]|\?(?=[^\W_]|\?)|\.\.|(?<=[^\W\d])\.(?=[^\W\d_])|(?<=\b[^\W\d])(?: ?[-?]){2}")
ANSWER_BLANK = re.compile(r"[^\W_]{2}[.:=→-]*\s+[_.]{4,}\W*$|:\s*_")
BARS = "Il"  # many fonts draw the two alike, and a disguise has no spelling to tell them by
MISREAD = 3e-4  # the probability of a letter that the reader never thought of
UNSEEN_BLANK = 0.02  # the probability that a blank at a word's end was not seen
LOST_BLANK = 0.3  # the same, where it shows none though all the others do
MOSTLY_DOTS = 0.6  # of the characters after a mask's first letter
DOT_AS_LETTER = 0.003  # the probability of a sign, from which a small letter in a mask is taken for one
MAX_RUN = 12  # letters that one blank stands for
MAX_STRINGS = 60  # that are no known word, for one piece
ANSWERED_ODDS = 3.0  # their log, beforehand, that the grid holds a piece's answer
MOST_ODDS = 16.0  # their log
PLURALS = (("", "S"), ("", "ES"), ("Z", "CES"), ("Y", "IES"), ("F", "VES"), ("FE", "VES"), ("MAN", "MEN"))

Part = Step | tuple[int, bool]  # a letter; or so many signs, and whether they can be counted


def has_gaps(text: str) -> bool:
    """A whole word with a line to write on after it has none, and nor has a question."""
    has_letters = any(map(str.isalpha, text))
    return has_letters and bool(GAP.search(text.strip())) and not (ANSWER_BLANK.search(text) and _is_whole(text))


def _is_whole(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text)
    return not GAP.search(text.rstrip("_. ")) and (len(words) > 1 or is_word(fold(words[0])) or ":" in text)


def with_dots(piece: Piece) -> Piece:
    """A mask's dots and stars may read as small letters. Where most of a word's letters may be dots, they are."""
    if not piece.steps or not piece.text[:1].isalpha():
        return piece
    are_dots = [at > 0 and step.get("•", 0) > DOT_AS_LETTER for at, step in enumerate(piece.steps)]
    if sum(are_dots) < max(MOSTLY_DOTS * (len(piece.text.replace(" ", "")) - 1), 2):
        return piece
    pairs = zip(piece.text, are_dots, strict=True)
    return replace(piece, text="".join("•" if is_dot and own != " " else own for own, is_dot in pairs))


def _letter_steps(piece: Piece, candidates: Candidates) -> list[Step]:
    """For each character, the probability of each letter as the grid spells it."""
    steps = []
    for at, character in enumerate(piece.text):
        own = defaultdict[str, float](float)
        for other, probability in (piece.steps[at] if piece.steps else {character: 1.0}).items():
            own[candidates.board.key(other) if other.isalpha() else BLANK] += probability
        if piece.steps and character in BARS:
            own["I"] = own["L"] = max(own["I"], own["L"])
        steps.append(dict(own))
    return steps


def _parts(piece: Piece, candidates: Candidates) -> list[Part]:
    steps, parts = _letter_steps(piece, candidates), list[Part]()
    for match in re.finditer(rf"[^\W_]|[{SIGNS}](?:\s*[{SIGNS}])*", piece.text):
        signs = match[0].replace(" ", "")
        if match[0].isalnum():
            parts.append(steps[match.start()])
        else:  # underscores that touch are one line, of no sure length
            parts.append((len(signs), " " in match[0] or signs[0] not in "_.…"))
    return parts


@cache
def _run_probability(signs: int, is_counted: bool, letters: int) -> float:
    """That so many letters are printed as so many signs."""
    if letters == signs:
        return 0.9 if is_counted else 0.6
    if not letters:
        return 0.003 if signs == 1 else 1e-5
    if is_counted:
        return 0.1 * 0.2 ** abs(letters - signs) * (4 if signs == 1 else 1)
    return 0.4 if letters == 1 or signs in (2 * letters, 3 * letters) else 0.15 * 0.75 ** abs(letters - signs)


def _fit(parts: list[Part], key: str, candidates: Candidates, unseen: float) -> float:
    """The likelihood ratio of the likeliest way to lay the parts over these letters."""
    best = {0: 1.0} | {count: unseen / count**2 for count in range(1, len(key)) if unseen}
    for part in parts:
        onward = dict[int, float]()
        for done, ratio in best.items():
            if isinstance(part, tuple):
                ways = {count: _run_probability(*part, count) for count in range(min(MAX_RUN, len(key) - done) + 1)}
            else:
                letter = key[done : done + 1]
                seen = (part.get(letter, 0) + (MISREAD if unseen else 0)) * math.exp(candidates.board.rarity(letter))
                ways = {0: part.get(BLANK, 0)} | ({1: seen} if letter else {})
            for count, probability in ways.items():
                onward[done + count] = max(onward.get(done + count, 0), ratio * probability)
        best = {done: ratio for done, ratio in onward.items() if ratio > 1e-6}
    return max((ratio * (unseen if done < len(key) else 1) for done, ratio in best.items()), default=0)


def _odds(ratios: dict[str, float], candidates: Candidates) -> Options:
    options = {}
    for key, ratio in ratios.items():
        if ratio > 0:
            text, odds = candidates.weigh(key)
            options[text] = min(odds + math.log(ratio) + ANSWERED_ODDS, MOST_ODDS + odds / 4 + math.log(ratio) / 4)
    return options


def gap_options(piece: Piece, candidates: Candidates, must_have_gap: bool = False) -> Options:
    parts = _parts(piece, candidates)
    letters = [max(part, key=part.__getitem__) for part in parts if isinstance(part, dict)]
    if not letters or len(parts) > 2 * MAX_RUN:
        return {}
    exact = "".join(
        f".{{{own[0]}}}" if isinstance(own, tuple) else re.escape(max(own, key=own.__getitem__)) for own in parts
    )
    others = sorted({own for ray in candidates.rays for own in re.findall(f"(?=({exact}))", ray)})[:MAX_STRINGS]
    needed = Counter(letters)
    known = [key for key in candidates.words if (needed - Counter(key)).total() <= (len(letters) > 1)]
    unseen = LOST_BLANK if must_have_gap else UNSEEN_BLANK if piece.steps else 0
    return _odds({key: _fit(parts, key, candidates, unseen) for key in (*known, *others)}, candidates)


def scramble_options(piece: Piece, candidates: Candidates) -> Options:
    """A scramble has no spelling to help its reader, so one of its letters may be misread."""
    steps = [step for step, own in zip(_letter_steps(piece, candidates), piece.text, strict=True) if own.isalnum()]
    read = [max(step, key=step.__getitem__) for step in steps]
    size, letters = len(read), Counter(read)
    keys = candidates.anagrams("".join(read))
    ratios = {}
    for key in keys | {key for key in candidates.words if abs(len(key) - size) <= 1 and piece.steps}:
        missing, extra = list((Counter(key) - letters).elements()), list((letters - Counter(key)).elements())
        if max(len(missing), len(extra)) <= 1 and size > 2:
            meant = "".join(missing)
            doubts = (step.get(meant, 0) for step, own in zip(steps, read, strict=True) if own in extra)
            slip = max(doubts, default=0) + MISREAD if missing or extra else 1
            orders = math.factorial(len(key)) / math.prod(map(math.factorial, Counter(key).values()))
            ratios[key] = slip * math.exp(candidates.board.rarity("".join(read))) / orders
    return _odds(ratios, candidates)


def is_backwards(key: str) -> bool:
    return len(key) > 2 and is_word(key[::-1]) and not is_word(key)


def backward_options(piece: Piece, candidates: Candidates) -> Options:
    key = candidates.board.key(piece.text)[::-1]
    return _odds({key: math.exp(candidates.board.rarity(key))}, candidates) if candidates.board.spells(key) else {}


def plural_options(piece: Piece, candidates: Candidates) -> Options:
    key = candidates.board.key(piece.text)
    forms = (key.removesuffix(old) + new for old, new in PLURALS if key.endswith(old))
    return _odds(
        {form: math.exp(candidates.board.rarity(key)) for form in forms if candidates.board.spells(form)}, candidates
    )
