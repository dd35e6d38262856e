"""How well each word of the grid answers a definition, a question or a theme. The weights are fitted."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sopaletras.entries.hints import lexicon
from sopaletras.entries.riddles.assignment import LEAST_GUESS, MAX_CANDIDATES, assign, marginals
from sopaletras.entries.riddles.candidates import Candidates
from sopaletras.entries.riddles.layout import Piece
from sopaletras.model import Entry
from sopaletras.model.letters import fold
from sopaletras.model.options import Meanings
from sopaletras.model.vocabulary import bare
from sopaletras.runtime.networks import CLUES, sigmoid
from sopaletras.solver.discover import LEAST_ODDS, MOST_ODDS, rescored
from sopaletras.solver.spelt import Find, apart

MAX_FINDS = 150  # and a few more for each clue
HINT_ODDS = 6.0  # their log, against an answer that breaks a length or a first letter that is given
ORDER_ODDS = 3.0  # their log, against one that breaks an alphabetical order that the others keep
IN_ORDER = 0.85  # the share of neighbouring answers that must keep it
MIN_ORDERED = 6  # clues, for the order to be told from chance
SURE = 0.7  # probability
_LENGTH = re.compile(r"\(\s*(\d{1,2}(?:\s*[,+-]\s*\d{1,2})*)\s*(?:letters|letras)?\s*\)", re.IGNORECASE)
_INITIAL = re.compile(
    r"(?i:(?:starts?|begins?|starting|beginning) with|(?:empieza|comienza) (?:por|con)|con la)"
    r"(?: la| the letter)? \W?([^\W\d_])\b"
    r"|\b([^\W\d_])(?:\s?_\s_|_|\.\.)[\s_.]*|\(([^\W\d_])\)"
)
_BLANK = re.compile(r"_{2,}|\.{3,}|…")

Features = dict[str, np.ndarray]


def likely_finds(candidates: Candidates, count: int) -> list[Find]:
    """Each word once, with the fitted log odds that it was hidden on purpose.

    Pairs of words are left out: a pair means what its half means, so it would take that half's clue.
    """
    words = [find for find in candidates.finds if find.odds > LEAST_ODDS - 1 and not find.is_compound]
    finds = rescored(candidates.board, words)
    best = {find.key: find for find in sorted(finds, key=lambda find: find.odds)}
    return sorted(best.values(), key=lambda find: -find.odds)[: min(8 * count + 20, MAX_FINDS + count)]


def _content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]{3,}", text.lower()) if fold(word) not in lexicon()["small"]]


def _plain(text: str) -> str:
    """Without what the page tells of the answer's spelling."""
    text = re.sub(r"^l(?=(t|ts|s|n|f)\b)", "I", text)  # many fonts draw the two alike
    return " ".join(_BLANK.sub(" ", _LENGTH.sub("", text)).split()).capitalize()


def clue_features(clues: Sequence[str], finds: Sequence[Find], meanings: Meanings) -> Features | None:
    """Each is clues x finds. None where the model cannot be had."""
    own_words = [_content_words(_plain(clue)) or [clue.lower()] for clue in clues]
    singles = list(dict.fromkeys(word for own in own_words for word in own))
    vectors = meanings.vectors([*map(_plain, clues), *(find.text.lower() for find in finds), *singles])
    if not len(vectors):
        return None
    of_clues, of_finds, of_singles = np.split(vectors, [len(clues), len(clues) + len(finds)])
    likeness = of_clues @ of_finds.T
    by_single = of_singles @ of_finds.T
    by_single -= by_single.mean(0)
    nearest_word = np.array([by_single[list(map(singles.index, own))].max(0) for own in own_words])
    is_in_clue = [[find.key in map(fold, own) for find in finds] for own in own_words]
    ones = np.ones_like(likeness)
    return {
        "bias": ones,
        "likeness": 10 * (likeness - likeness.mean(1, keepdims=True)),
        "likeness to all": ones * 10 * (likeness.mean(0) - likeness.mean()),
        "likeness to any word": ones * 10 * ((of_finds @ of_finds.T).mean(0) - (of_finds @ of_finds.T).mean()),
        "nearest word": 10 * (nearest_word - nearest_word.mean(1, keepdims=True)),
        "is in the clue": np.array(is_in_clue, float),
        "odds": ones * [min(find.odds, MOST_ODDS) for find in finds],
        "length": ones * [min(len(find.key), 8) - 6 for find in finds],
    }


def weighted(features: Features, kind: str) -> np.ndarray:
    return np.asarray(sum(weight * features[name] for name, weight in CLUES.manifest[kind].items()))


def _breaks_hint(clue: str, find: Find) -> bool:
    length, initial = _LENGTH.search(clue), _INITIAL.search(clue)
    is_other_length = length and sum(map(int, re.findall(r"\d+", length[1]))) != len(find.key)
    return bool(is_other_length or (initial and bare(initial[initial.lastindex or 0]) != bare(find.key[0])))


def answer_clues(pieces: Sequence[Piece], candidates: Candidates, meanings: Meanings, is_ordered: bool) -> list[Entry]:
    """`is_ordered` says that the page calls its answers alphabetical. None come back if the model cannot be had."""
    finds, clues = likely_finds(candidates, len(pieces)), [piece.text for piece in pieces]
    features = clue_features(clues, finds, meanings) if finds else None
    if features is None:
        return []
    odds = weighted(features, "clues")
    are_hinted = np.array([bool(_LENGTH.search(clue) or _INITIAL.search(clue)) for clue in clues])[:, None]
    odds += HINT_ODDS * (are_hinted / 3 - np.array([[_breaks_hint(clue, find) for find in finds] for clue in clues]))
    odds -= ORDER_ODDS * _out_of_order(marginals(odds), [bare(find.key) for find in finds], is_ordered)
    return assign(pieces, [dict(zip((find.text for find in finds), row, strict=True)) for row in odds.tolist()])


def _out_of_order(shares: np.ndarray, keys: Sequence[str], is_ordered: bool) -> np.ndarray:
    """Clues x finds: which would break the order of the sure answers. None do unless those are in order."""
    sure = {clue: keys[row.argmax()] for clue, row in enumerate(shares) if row.max() > SURE}
    kept = [first < second for first, second in pairwise(sure.values())]
    breaks = np.zeros(shares.shape, bool)
    if is_ordered or (len(sure) >= MIN_ORDERED and np.mean(kept) >= IN_ORDER):
        for clue in range(len(shares)):
            before = next((sure[at] for at in reversed(range(clue)) if at in sure), "")
            after = next((sure[at] for at in range(clue + 1, len(shares)) if at in sure), "~")
            breaks[clue] = [before < after and not before <= key <= after for key in keys]
    return breaks


def theme_features(theme: str, examples: Sequence[str], finds: Sequence[Find], meanings: Meanings) -> Features | None:
    """Each has a value for every find."""
    vectors = meanings.vectors([theme, *(text.lower() for text in (*examples, *(find.text for find in finds)))])
    if not len(vectors):
        return None
    of_theme, of_examples, of_finds = np.split(vectors, [1, 1 + len(examples)])
    odds = np.array([min(find.odds, MOST_ODDS) for find in finds])
    likeness = (of_finds @ of_theme.T)[:, 0]
    centred = np.vstack([of_finds, of_examples]) - of_finds.mean(0)
    says = np.concatenate([sigmoid(odds), np.ones(len(examples))])
    is_itself = np.array(
        [[a.key in b or b in a.key for b in (*(own.key for own in finds), *map(fold, examples))] for a in finds]
    )
    kinship = np.where(is_itself, 0, centred[: len(finds)] @ centred.T) @ says / says.sum()
    return {
        "bias": np.ones(len(finds)),
        "likeness": 10 * (likeness - likeness.mean()),
        "likeness to any word": 10 * ((of_finds @ of_finds.T).mean(0) - (of_finds @ of_finds.T).mean()),
        "kinship": 10 * kinship,
        "odds": odds,
    }


def answer_theme(
    theme: str, count: int | None, examples: Sequence[str], candidates: Candidates, meanings: Meanings
) -> list[Entry]:
    """`count` more words of the theme or, with no count, as many as are likely."""
    given = list(map(fold, examples))
    finds = likely_finds(candidates, count or 10)
    finds = [find for find in finds if not any(find.key in own or find.key.startswith(own) for own in given)]
    features = theme_features(theme, examples, finds, meanings) if finds else None
    if features is None:
        return []
    odds = weighted(features, "themes")
    finds = apart(candidates.board, [replace(find, odds=own) for find, own in zip(finds, odds.tolist(), strict=True)])
    shares = _given_count(np.array([find.odds for find in finds]), count)
    chosen = count or int((shares > 0.5).sum())
    others = tuple(find.text for find in finds[chosen : chosen + MAX_CANDIDATES])
    pairs = zip(finds[:chosen], shares.tolist(), strict=False)
    return [
        Entry(find.text, None, None, theme, round(share, 4), others) for find, share in pairs if share > LEAST_GUESS
    ]


def _given_count(odds: np.ndarray, count: int | None) -> np.ndarray:
    """The probabilities, moved halfway toward adding up to the count: a word may be one that no vocabulary has."""
    shifts = np.linspace(-4, 4, 81)
    shift = shifts[np.abs(sigmoid(odds + shifts[:, None]).sum(1) - count).argmin()] if count else 0
    return sigmoid(odds + shift / 2)
