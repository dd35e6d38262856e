"""From the network's view of single cells to the letters of a page that is set in one font and one case."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from sopaletras.letters import LATIN
from sopaletras.ocr.classes import ACCENTED, BLANK, FOREIGN, KIND_SPANS, MARKS, SHAPES
from sopaletras.ocr.network import Look

KINDS = np.repeat(range(len(KIND_SPANS)), [last - first for first, last in KIND_SPANS])  # of each shape
TRAINED_KIND_SHARES = np.array([0.67, 0.24, 0.09])
STRAY_KIND = 0.002  # the share left to a kind that the page seems not to use
RARE_KIND = 0.06  # a smaller share is taken for misreadings
# Odds of each mark against its odds in training, where accents are far commoner than in puzzles.
MARK_ODDS = np.array([1, 0.05, 0.12, 0.01, 0.003, 0.003, 0.02])
PLAIN_ENYE = 0.97  # one Ñ this likely shows that the page prints them
SPANISH_TILDE_ODDS = 0.8
SURE = 0.9995  # a cell this sure is left alone
LIKENESS_WIDTH = 0.035  # in cosine distance: a look-alike's vote falls by e over this
LONE_WEIGHT = 0.02  # the votes that each letter starts with
MAX_VOTERS = 1500

_TO_LETTER = np.array([[shape.upper() == letter for letter in LATIN] for shape in SHAPES], np.float32)
_ALLOWED_MARKS = np.array(
    [[not mark or unicodedata.normalize("NFC", letter + mark) in ACCENTED for mark in MARKS] for letter in LATIN]
)
_OF_ANY_KIND = [SHAPES.index(shape) for shape in "Il1Oo0"]  # these say nothing of the page's kind
_N, _ENYE, _TILDE = LATIN.index("N"), LATIN.index("Ñ"), MARKS.index("\u0303")


@dataclass(frozen=True)
class Letters:
    """A reader's answer for some cells."""

    alphabet: str
    probabilities: np.ndarray  # cells x len(alphabet); what is short of 1 is "unreadable"
    printed: list[str]  # each cell's likeliest letter, in upper case, with its accent


def kind_shares(look: Look) -> np.ndarray:
    """How much of the page is upper case, lower case and digits. This settles I, l and 1, and O and 0."""
    by_kind = np.stack([look.shapes[:, :BLANK][:, kind == KINDS].sum(1) for kind in range(3)], 1) / TRAINED_KIND_SHARES
    shares = np.full(3, 1 / 3)
    weights = np.maximum(look.letterness - look.shapes[:, _OF_ANY_KIND].sum(1), 0) + 1e-6
    for _ in range(15):
        posterior = by_kind * shares + 1e-12
        shares = np.average(posterior / posterior.sum(1, keepdims=True), 0, weights)
    return np.where(shares < RARE_KIND, STRAY_KIND, shares)


def shapes_given(look: Look, shares: np.ndarray) -> np.ndarray:
    """The network's shapes, reweighted for the kinds that the page uses."""
    shapes = look.shapes.copy()
    shapes[:, :BLANK] *= (shares / TRAINED_KIND_SHARES)[KINDS]
    shapes[:, FOREIGN] *= STRAY_KIND * 10
    return np.asarray(shapes / np.maximum(shapes.sum(1, keepdims=True), 1e-30))


def pool(probabilities: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Let the cells that look like a doubtful cell vote on it."""
    readable = probabilities.sum(1, keepdims=True)
    doubtful = np.flatnonzero(probabilities.max(1) < SURE * readable[:, 0])
    voters = np.arange(len(features))[:: len(features) // MAX_VOTERS + 1]
    unit = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9)
    weights = np.exp((unit[doubtful] @ unit[voters].T - 1) / LIKENESS_WIDTH) * (doubtful[:, None] != voters)
    votes = weights @ probabilities[voters]
    pooled = probabilities.copy()
    pooled[doubtful] *= votes + LONE_WEIGHT * (1 + votes.sum(1, keepdims=True))
    return np.asarray(pooled * readable / np.maximum(pooled.sum(1, keepdims=True), 1e-30))


def spell(look: Look) -> Letters:
    shapes = shapes_given(look, kind_shares(look))
    probabilities = pool(shapes[:, :BLANK] @ _TO_LETTER, look.features)
    marks = look.marks * MARK_ODDS + 1e-12
    if (probabilities[:, _N] * look.marks[:, _TILDE]).max() > PLAIN_ENYE:
        marks[:, _TILDE] = look.marks[:, _TILDE] * SPANISH_TILDE_ODDS
    tilde = marks[:, _TILDE] / (marks[:, 0] + marks[:, _TILDE])
    probabilities[:, _ENYE] = probabilities[:, _N] * tilde
    probabilities[:, _N] *= 1 - tilde
    best = probabilities.argmax(1)
    accents = np.where(best == _N, 0, (marks * _ALLOWED_MARKS[best]).argmax(1))
    printed = [unicodedata.normalize("NFC", LATIN[at] + MARKS[mark]) for at, mark in zip(best, accents, strict=True)]
    return Letters(LATIN, probabilities, printed)
