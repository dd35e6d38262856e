"""How well each word of the grid belongs to a theme, such as "fruits".

The weights are fitted.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.runtime.networks import sigmoid
from sopaletras.solver.riddles.assignment import LEAST_GUESS, MAX_CANDIDATES
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.clues import (
    LIKENESS_SCALE,
    Features,
    likely_finds,
    weighted,
    word_features,
)
from sopaletras.solver.spelt import Find, apart
from sopaletras.values import Entry
from sopaletras.values.letters import fold
from sopaletras.values.options import Meanings

USUAL_COUNT = 10  # words, where the page gives no count
# Log odds that are tried, to bring the words' probabilities to the count.
SHIFTS = np.linspace(-4, 4, 81)


def answer_theme(
    theme: str,
    count: int | None,
    examples: Sequence[str],
    candidates: Candidates,
    meanings: Meanings,
) -> list[Entry]:
    """`count` more words of the theme or, with no count, as many as are likely."""
    finds = likely_finds(candidates, count or USUAL_COUNT)
    finds = [
        find
        for find in finds
        if not any(_is_form_of(find, example) for example in examples)
    ]
    features = theme_features(theme, examples, finds, meanings) if finds else None
    if features is None:
        return []
    odds = weighted(features, "themes").tolist()
    scored = [replace(find, odds=own) for find, own in zip(finds, odds, strict=True)]
    ranked = apart(candidates.board, scored)
    shares = _given_count(np.array([find.odds for find in ranked]), count)
    taken = count or int((shares > 0.5).sum())
    others = tuple(find.text for find in ranked[taken : taken + MAX_CANDIDATES])
    return [
        Entry(find.text, clue=theme, sureness=round(share, 4), candidates=others)
        for find, share in zip(ranked[:taken], shares.tolist(), strict=False)
        if share > LEAST_GUESS
    ]


def _is_form_of(find: Find, example: str) -> bool:
    return find.key in fold(example) or find.key.startswith(fold(example))


def theme_features(
    theme: str, examples: Sequence[str], finds: Sequence[Find], meanings: Meanings
) -> Features | None:
    """Each has a value for every find. None where the model cannot be had."""
    words = [*examples, *(find.text for find in finds)]
    vectors = meanings.vectors([theme, *map(str.lower, words)])
    if not len(vectors):
        return None
    of_theme, of_examples, of_finds = np.split(vectors, [1, 1 + len(examples)])
    likeness = of_finds @ of_theme[0]
    features = word_features(finds, of_finds)

    # Kinship is nearness to the examples, and to the finds as far as they are likely.
    centred = np.vstack([of_finds, of_examples]) - of_finds.mean(0)
    keys = [*(find.key for find in finds), *map(fold, examples)]
    is_itself = np.array(
        [[find.key in key or key in find.key for key in keys] for find in finds]
    )
    nearness = np.where(is_itself, 0, centred[: len(finds)] @ centred.T)
    votes = np.concatenate([sigmoid(features["odds"]), np.ones(len(examples))])
    return features | {
        "likeness": LIKENESS_SCALE * (likeness - likeness.mean()),
        "kinship": LIKENESS_SCALE * (nearness @ votes / votes.sum()),
    }


def _given_count(odds: np.ndarray, count: int | None) -> np.ndarray:
    """The probabilities, moved only halfway to the count: a word may be unknown."""
    if not count:
        return sigmoid(odds)
    totals = sigmoid(odds + SHIFTS[:, None]).sum(1)
    shift = SHIFTS[np.abs(totals - count).argmin()]
    return sigmoid(odds + shift / 2)
