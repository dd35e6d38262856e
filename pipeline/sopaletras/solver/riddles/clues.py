"""How well each word of the grid answers a definition or a question.

The weights are fitted.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sopaletras.runtime.networks import CLUES
from sopaletras.solver.discover import LEAST_ODDS, MOST_ODDS, rescored
from sopaletras.solver.entries.hints import lexicon
from sopaletras.solver.riddles.assignment import assign, marginals
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.pieces import Piece
from sopaletras.solver.spelt import Find
from sopaletras.values import Entry
from sopaletras.values.letters import fold
from sopaletras.values.options import Meanings
from sopaletras.values.vocabulary import bare

LEAST_FINDS, FINDS_PER_CLUE, MAX_FINDS = 20, 8, 150  # that the language model is shown
LIKENESS_SCALE = 10  # it makes a cosine's differences about 1
USUAL_ANSWER, LONG_ANSWER = 6, 8  # letters
# Their log, for a length or a first letter that is given.
KEPT_HINT_ODDS, BROKEN_HINT_ODDS = 2.0, -4.0
AFTER_ALL_WORDS = "~"  # in alphabetical order
# Their log, against one that breaks an alphabetical order that the others keep.
ORDER_ODDS = 3.0
IN_ORDER = 0.85  # the share of neighbouring answers that must keep it
MIN_ORDERED = 6  # clues, for the order to be told from chance
SURE = 0.7  # probability
_LENGTH = re.compile(
    r"\(\s*(\d{1,2}(?:\s*[,+-]\s*\d{1,2})*)\s*(?:letters|letras)?\s*\)", re.IGNORECASE
)
_INITIAL = re.compile(
    r"(?i:(?:starts?|begins?|starting|beginning) with|(?:empieza|comienza) (?:por|con)|con la)"
    r"(?: la| the letter)? \W?([^\W\d_])\b"
    r"|\b([^\W\d_])(?:\s?_\s_|_|\.\.)[\s_.]*|\(([^\W\d_])\)"
)
_BLANK = re.compile(r"_{2,}|\.{3,}|…")

Features = dict[str, np.ndarray]


def likely_finds(candidates: Candidates, count: int) -> list[Find]:
    """Each word once, the likeliest first, with the fitted log odds of its hiding.

    Chance pairs of words are left out, since a pair would take its half's clue.
    """
    single = (find for find in candidates.finds if not find.is_compound)
    words = [find for find in single if find.odds > LEAST_ODDS - 1]
    finds = sorted(rescored(candidates.board, words), key=lambda find: find.odds)
    best = {find.key: find for find in finds}
    most = min(LEAST_FINDS + FINDS_PER_CLUE * count, MAX_FINDS + count)
    return sorted(best.values(), key=lambda find: -find.odds)[:most]


def _content_words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]{3,}", text.lower())
    return [word for word in words if fold(word) not in lexicon()["small"]]


def _plain(text: str) -> str:
    """Without what the page tells of the answer's spelling."""
    text = re.sub(r"^l(?=(t|ts|s|n|f)\b)", "I", text)  # many fonts draw the two alike
    return " ".join(_BLANK.sub(" ", _LENGTH.sub("", text)).split()).capitalize()


def word_features(finds: Sequence[Find], vectors: np.ndarray) -> Features:
    """What speaks for each find, whatever is asked."""
    likeness = vectors @ vectors.T
    return {
        "bias": np.ones(len(finds)),
        "likeness to any word": LIKENESS_SCALE * (likeness.mean(0) - likeness.mean()),
        "odds": np.minimum([find.odds for find in finds], MOST_ODDS),
    }


def clue_features(
    clues: Sequence[str], finds: Sequence[Find], meanings: Meanings
) -> Features | None:
    """Each is clues x finds. None where the model cannot be had."""
    sentences = list(map(_plain, clues))
    pairs = zip(sentences, clues, strict=True)
    clue_words = [_content_words(own) or [clue.lower()] for own, clue in pairs]
    words = list(dict.fromkeys(word for own in clue_words for word in own))
    vectors = meanings.vectors(
        [*sentences, *(find.text.lower() for find in finds), *words]
    )
    if not len(vectors):
        return None
    of_clues, of_finds, of_words = np.split(
        vectors, [len(clues), len(clues) + len(finds)]
    )
    likeness = of_clues @ of_finds.T
    word_likeness = of_words @ of_finds.T
    word_likeness -= word_likeness.mean(0)
    nearest_word = np.array(
        [word_likeness[list(map(words.index, own))].max(0) for own in clue_words]
    )
    nearest_lead = nearest_word - nearest_word.mean(1, keepdims=True)
    is_named = [[find.key in map(fold, own) for find in finds] for own in clue_words]
    lengths = np.minimum([len(find.key) for find in finds], LONG_ANSWER)
    features = word_features(finds, of_finds) | {
        "likeness": LIKENESS_SCALE * (likeness - likeness.mean(1, keepdims=True)),
        "likeness to all": LIKENESS_SCALE * (likeness.mean(0) - likeness.mean()),
        "nearest word": LIKENESS_SCALE * nearest_lead,
        "is in the clue": np.array(is_named, float),
        "length": lengths - USUAL_ANSWER,
    }
    return {
        name: np.broadcast_to(own, likeness.shape) for name, own in features.items()
    }


def weighted(features: Features, kind: str) -> np.ndarray:
    """The log odds that the fitted weights give. `kind` is clues or themes."""
    return np.asarray(
        sum(weight * features[name] for name, weight in CLUES.manifest[kind].items())
    )


def answer_clues(
    pieces: Sequence[Piece],
    candidates: Candidates,
    meanings: Meanings,
    *,
    is_ordered: bool,
) -> list[Entry]:
    """`is_ordered` says that the page calls its answers alphabetical.

    None come back if the model cannot be had.
    """
    clues = [piece.text for piece in pieces]
    finds = likely_finds(candidates, len(clues))
    features = clue_features(clues, finds, meanings) if finds else None
    if features is None:
        return []
    odds = weighted(features, "clues") + np.array(
        [_hint_odds(clue, finds) for clue in clues]
    )
    keys = [bare(find.key) for find in finds]
    odds -= ORDER_ODDS * _out_of_order(marginals(odds), keys, is_ordered=is_ordered)
    texts = [find.text for find in finds]
    return assign(pieces, [dict(zip(texts, row, strict=True)) for row in odds.tolist()])


def _hint_odds(clue: str, finds: Sequence[Find]) -> np.ndarray:
    """For each find, what a length in brackets and a first letter say of it."""
    length, initial = _LENGTH.search(clue), _INITIAL.search(clue)
    fits = np.ones(len(finds), bool)
    if length:
        letters = sum(map(int, re.findall(r"\d+", length[1])))
        fits &= [len(find.key) == letters for find in finds]
    if initial:
        letter = bare(initial[initial.lastindex or 0])
        fits &= [bare(find.key[0]) == letter for find in finds]
    if not (length or initial):
        return np.zeros(len(finds))
    return np.where(fits, KEPT_HINT_ODDS, BROKEN_HINT_ODDS)


def _out_of_order(
    shares: np.ndarray, keys: Sequence[str], *, is_ordered: bool
) -> np.ndarray:
    """Clues x finds: which would break the order of the sure answers.

    None do unless those are in order.
    """
    sure = {
        clue: keys[row.argmax()] for clue, row in enumerate(shares) if row.max() > SURE
    }
    are_in_order = [first < second for first, second in pairwise(sure.values())]
    seems_ordered = len(sure) >= MIN_ORDERED and np.mean(are_in_order) >= IN_ORDER
    breaks = np.zeros(shares.shape, bool)
    if not (is_ordered or seems_ordered):
        return breaks
    for clue in range(len(shares)):
        before = next((sure[at] for at in reversed(sure) if at < clue), "")
        after = next((sure[at] for at in sure if at > clue), AFTER_ALL_WORDS)
        if before < after:
            breaks[clue] = [not before <= key <= after for key in keys]
    return breaks
