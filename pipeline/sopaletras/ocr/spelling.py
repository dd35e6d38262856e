"""From single cells to the letters of a page with one script, case and font.

The network's odds are those of its training. Here the page's own take their place: of
each case, each letter and each accent, as estimated from all its cells.
"""

import string
import unicodedata
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from sopaletras.runtime.networks import CELLS
from sopaletras.values import SEVERAL, WILDCARD, Letters
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.letters import DISTINCT, capital, fold
from sopaletras.values.lookalikes import as_kind, confused_with, look_of

SURE = 0.9  # the probability from which a cell counts as read
# Log odds a cell, against any script but Latin; more where the cells read badly.
OTHER_SCRIPT_COST = 0.2
# The share left to a case, a sign or a letter that the page seems not to use.
RARE = 0.002
RARE_CASE = 0.06  # a smaller share of a case is taken for misreadings
# Of the cells. Fewer are specks, and more are rings or boxes.
MIN_WILD, MAX_WILD = 0.01, 0.6
PRIOR_COUNT = 3  # cells that each letter is credited with beforehand
TRAINED_MARK_ODDS = 0.06  # of an accent on a letter that takes it
# Before the page is seen; others are rarer.
MARK_ODDS = {"Й": 0.5, "Ñ": 0.04} | dict.fromkeys("ÁÉÍÓÚ", 0.003)
LIKENESS_WIDTH = 0.035  # in cosine distance: a look-alike's vote falls by e over this
LONE_WEIGHT = 0.02  # the votes that each letter starts with
MAX_VOTERS = 1500
_UNLIKE_DIGITS = "".join(
    letter for letter in string.ascii_letters if not as_kind(letter, "digits").isdigit()
)
_SIGNS = ("wild", "several")


def of_class(shapes: np.ndarray, name: str) -> np.ndarray:
    return shapes[:, CELLS.manifest["shapes"].index(name)]


@dataclass(frozen=True)
class _Script:
    # The bare letters, the digits, and the signs for a wildcard and for several.
    alphabet: str
    # Kind x shape x letter: the share of upper case, lower case, digits and each sign.
    kinds: np.ndarray
    # Each accented letter, its bare letter's column and its mark's.
    accented: list[tuple[str, int, int]]


def _decomposed(letter: str) -> tuple[str, str]:
    parts = unicodedata.normalize("NFD", letter)
    # The network takes a comma below for a cedilla.
    return parts[0], parts[1:].replace("\u0326", "\u0327")


@cache
def _script(name: str) -> _Script:
    shapes, known = CELLS.manifest["shapes"], ALPHABETS.get(name)
    cases = (known.upper, known.lower) if known else ()
    forms = [{_decomposed(letter)[0] for letter in case} for case in cases]
    letters = sorted({fold(form) for case in forms for form in case})
    alphabet = "".join(letters or "א") + string.digits + WILDCARD + SEVERAL
    kinds = np.zeros((5, len(shapes), len(alphabet)), np.float32)
    for kind, case in enumerate(forms):
        for form in case:
            kinds[kind, shapes.index(look_of(form)), alphabet.index(fold(form))] = (
                1 if known and fold(form) in known.basic else RARE
            )
    if not known:
        kinds[:2, shapes.index("foreign"), 0] = 1
    for digit in string.digits:
        kinds[2, shapes.index(digit), alphabet.index(digit)] = 1
    kinds[[3, 4], [shapes.index(sign) for sign in _SIGNS], [-2, -1]] = 1
    marked = [
        (letter, *_decomposed(letter)) for letter in (known.upper if known else "")
    ]
    accented = [
        (letter, alphabet.index(bare), CELLS.manifest["marks"].index(mark))
        for letter, bare, mark in marked
        if mark
    ]
    return _Script(alphabet, kinds / kinds.sum((1, 2), keepdims=True), accented)


def _kind_shares(
    likelihoods: np.ndarray, rest: np.ndarray, script: _Script
) -> tuple[np.ndarray, float]:
    """By expectation and maximisation, with the log likelihood of the cells.

    This settles I, l and 1, and O and 0.
    """
    by_kind = likelihoods @ script.kinds.sum(2).T
    shares = np.array([0.6, 0.2, 0.1, 0.05, 0.05])
    for _ in range(12):
        total = by_kind @ shares + rest
        shares = (by_kind * shares / total[:, None]).sum(0) + 1e-9
        shares /= shares.sum()
    return shares, float(np.log(total).sum())


def _any_sure(shapes: np.ndarray, names: str) -> bool:
    return any((of_class(shapes, name) > SURE).any() for name in names)


def spell(
    shapes: np.ndarray,
    marks: np.ndarray,
    looks: np.ndarray,
    typical: np.ndarray,
    name: str | None = None,
) -> tuple[Letters, np.ndarray]:
    """The letters, and each cell's odds of upper case, lower case, digit or other.

    The page's odds are estimated from the `typical` cells.
    """
    likelihoods = shapes / np.array(CELLS.manifest["shape_shares"], np.float32)
    rest = of_class(shapes, "blank") + of_class(shapes, "junk") + 1e-6
    fits = {
        each: _kind_shares(likelihoods[typical], rest[typical], _script(each))
        for each in ([name] if name else [*ALPHABETS, "foreign"])
    }
    legibility = float(shapes[typical].max(1).mean())
    cost = OTHER_SCRIPT_COST * (typical.sum() + 10) / legibility**2
    name = max(fits, key=lambda each: fits[each][1] - cost * (each != "latin"))
    script, shares = _script(name), _without_slips(fits[name][0], shapes[typical])
    prior = np.tensordot(shares, script.kinds, 1)
    by_letter = likelihoods @ prior
    is_slip = script.kinds[2].any(0) & (shares[2] <= RARE)
    probabilities = _by_page_frequencies(
        by_letter, rest, typical, prior.sum(0), is_slip
    )
    letters = _with_accents(name, pool(probabilities, looks), marks, typical)
    kind = ("upper", "lower", "digits")[shares[:3].argmax()]
    by_kind = likelihoods @ script.kinds.sum(2).T * shares
    by_kind /= (by_letter.sum(1) + rest)[:, None]
    stray = 1 - rest - shapes @ (script.kinds[shares > RARE].sum((0, 2)) > 0)
    return replace(letters, kind=kind), np.column_stack([by_kind[:, :3], stray])


def _without_slips(shares: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """The kinds' shares, without those that only misreadings give."""
    least = [RARE_CASE, RARE_CASE, RARE_CASE, RARE, RARE]
    shares = np.where(shares < least, RARE, shares).astype(np.float32)
    if shares.argmax() == 2 and not _any_sure(shapes, _UNLIKE_DIGITS):
        shares[:2] = RARE**3
    elif shares.argmax() != 2 and not _any_sure(shapes, "3479"):
        shares[2] = RARE  # narrow O and I read as 0 and 1
    shares[3] *= MIN_WILD < shares[3] < MAX_WILD
    return shares


def _by_page_frequencies(
    by_letter: np.ndarray,
    rest: np.ndarray,
    typical: np.ndarray,
    expected: np.ndarray,
    is_slip: np.ndarray,
) -> np.ndarray:
    """Each cell's probabilities, given how common each letter is on this page.

    Digits among letters are slips, or a few misread S would vouch for each other as 5.
    """
    credit = PRIOR_COUNT / expected[expected > 0].max()
    boost = np.ones_like(expected)
    for _ in range(3 if expected[-1] < RARE_CASE else 1):
        probabilities = by_letter * boost / ((by_letter @ boost) + rest)[:, None]
        counts = probabilities[typical].sum(0) / (expected + 1e-12)
        boost = (counts + credit) / (typical.sum() + credit)
        boost[is_slip] = 1 / PRIOR_COUNT
    return probabilities


def pool(probabilities: np.ndarray, looks: np.ndarray) -> np.ndarray:
    """Let the cells that look like a doubtful cell vote on it."""
    readable = probabilities.sum(1, keepdims=True)
    doubtful = np.flatnonzero(probabilities.max(1) < (1 - RARE / 4) * readable[:, 0])
    voters = np.arange(len(looks))[:: len(looks) // MAX_VOTERS + 1]
    weights = np.exp((looks[doubtful] @ looks[voters].T - 1) / LIKENESS_WIDTH) * (
        doubtful[:, None] != voters
    )
    votes = weights @ probabilities[voters]
    pooled = probabilities.copy()
    pooled[doubtful] *= votes + LONE_WEIGHT * (1 + votes.sum(1, keepdims=True))
    return pooled * readable / np.maximum(pooled.sum(1, keepdims=True), 1e-30)


def _with_tildes(
    letters: np.ndarray, shares: np.ndarray, bare: np.ndarray
) -> np.ndarray:
    """Every language with another accent on its N has more letters of its own.

    With none of those, it is a tilde.
    """
    others = np.isin(letters, list(confused_with("Ñ")))
    spanish = np.isin(letters, list("ÑÁÉÍÓÚÜ"))
    if "Ñ" not in letters or ((bare * shares)[:, ~others & ~spanish] > 0.5).any():
        return shares
    return shares * ~others + np.outer(shares[:, others].sum(1), letters == "Ñ")


def _with_accents(
    name: str, probabilities: np.ndarray, marks: np.ndarray, typical: np.ndarray
) -> Letters:
    script = _script(name)
    alphabet, best = script.alphabet, probabilities.argmax(1)
    printed = np.array(list(alphabet), object)[best]
    if not script.accented:
        return Letters(name, alphabet, probabilities, printed)
    letters, columns, kinds = map(np.array, zip(*script.accented, strict=True))
    ratios = marks[:, kinds] / (marks[:, :1] + 1e-7) / TRAINED_MARK_ODDS
    siblings = columns[:, None] == columns
    bare = probabilities[:, columns] * typical[:, None]
    odds = usual = np.array([MARK_ODDS.get(letter, RARE / 4) for letter in letters])
    for _ in range(3):
        shares = ratios * odds / (1 + (ratios * odds) @ siblings)
        counts = bare * shares
        others = counts.sum(0) - counts  # so that no cell vouches for itself
        odds = usual + (others + others.sum(1, keepdims=True) / len(letters)) / (
            bare.sum(0) - others + PRIOR_COUNT
        )
    shares = _with_tildes(letters, shares, bare)
    for cell, at in np.argwhere((shares > 0.5) & (best[:, None] == columns)):
        printed[cell] = capital(str(letters[at]))
    for at in np.flatnonzero(np.isin(letters, list(DISTINCT))):
        own = probabilities[:, columns[at]] * shares[:, at]
        probabilities[:, columns[at]] -= own
        alphabet = str(letters[at]) + alphabet
        probabilities = np.column_stack([own, probabilities])
        columns += 1
    return Letters(name, alphabet, probabilities, printed)
