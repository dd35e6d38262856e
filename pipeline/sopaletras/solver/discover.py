"""With no list, guess the hidden words from a vocabulary.

A fitted model weighs each find against the others.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sopaletras.runtime.networks import DISCOVERY, sigmoid
from sopaletras.solver.board import Board
from sopaletras.solver.spelt import (
    CELLS_PER_WORD,
    Find,
    apart,
    best_language,
    line_cells,
)
from sopaletras.values import DIRECTIONS, Word
from sopaletras.values.options import Meanings
from sopaletras.values.vocabulary import Vocabulary

SURE_ODDS = 3.0  # their log: finds this likely show the setter's habits
LEAST_ODDS = -6.0  # their log, below which a find is not looked at
MOST_ODDS = 6.0  # their log, beyond which a find is taken to be no likelier
DIRECTION_PRIOR = 0.5  # finds counted for each direction before any is seen
USUAL_FREQUENCY, VERY_COMMON = 3, 5  # Zipf values
SHORT_WORD = 4  # letters
# The share of a list's words that stand before an S, where it has few plurals.
CHANCE_PLURALS = 0.1
# The nearest in meaning, of the sure finds, that a find is compared with.
THEME_WORDS = 3
MAX_THEME_FINDS = 400

Columns = dict[str, list[float]]


def discover(
    board: Board, vocabularies: Sequence[Vocabulary], meanings: Meanings | None = None
) -> list[Word]:
    """The likeliest first, from the vocabulary that explains the grid best."""
    vocabulary, finds = best_language(board, vocabularies)
    finds = [find for find in finds if find.odds > LEAST_ODDS]
    if vocabulary.lang:  # a user's own words have no frequencies to weigh
        finds = rescored(board, finds, meanings)
    kept = apart(board, [find for find in finds if find.odds > 0])
    sure = ((find, round(float(sigmoid(find.odds)), 4)) for find in kept)
    return [Word(find.text, find.place, share, discovered=True) for find, share in sure]


def rescored(
    board: Board, finds: Sequence[Find], meanings: Meanings | None = None
) -> list[Find]:
    """With the fitted model's log odds."""
    if not finds:
        return []
    columns = find_features(board, finds, meanings)
    weights = DISCOVERY.manifest["with meanings" if "theme" in columns else "alone"]
    odds = sum(
        weight * np.array(columns[name], float) for name, weight in weights.items()
    )
    scored = zip(finds, np.asarray(odds).tolist(), strict=True)
    return [replace(find, odds=own) for find, own in scored]


def find_features(
    board: Board, finds: Sequence[Find], meanings: Meanings | None
) -> Columns:
    """What the fitted model is shown of each find."""
    sure = apart(board, [find for find in finds if find.odds > SURE_ODDS])
    density = math.log((len(sure) + 1) * CELLS_PER_WORD / math.prod(board.shape))
    leads = _leads(board, finds)
    columns: Columns = {
        "bias": [1] * len(finds),
        "odds": [min(find.odds, MOST_ODDS) for find in finds],
        "frequency": [find.frequency - USUAL_FREQUENCY for find in finds],
        "is very common": [max(find.frequency - VERY_COMMON, 0) for find in finds],
        "is rare": [find.is_rare for find in finds],
        "is derived": [find.is_derived for find in finds],
        "is a plural": [find.is_derived and find.key.endswith("S") for find in finds],
        "is a phrase": [" " in find.text and not find.is_compound for find in finds],
        "plurals": _plural_habit(finds, sure),
        "is compound": [find.is_compound for find in finds],
        "is short": [len(find.key) <= SHORT_WORD for find in finds],
        "direction": _direction_habit(finds, sure),
        "density": [density] * len(finds),
        "lag": [max(min(lead, 0), -MOST_ODDS) for lead in leads],
        "is behind": [lead < 0 for lead in leads],
    }
    if meanings and len(sure) > THEME_WORDS and len(finds) <= MAX_THEME_FINDS:
        columns |= _theme(finds, sure, meanings)
    return columns


def _direction_habit(finds: Sequence[Find], sure: Sequence[Find]) -> list[float]:
    """For each find, the log of how much the other sure finds favour its way."""
    used = Counter(find.place.direction for find in sure)
    even = (len(sure) - 1) / len(DIRECTIONS) + DIRECTION_PRIOR
    counts = (used[find.place.direction] - (find in sure) for find in finds)
    return [math.log((count + DIRECTION_PRIOR) / even) for count in counts]


def _plural_habit(finds: Sequence[Find], sure: Sequence[Find]) -> list[float]:
    """For a word that the grid spells with an S too: the log odds for the plural.

    They come from how many other likely words it spells so, beyond chance.
    """
    pairs = list(_with_plurals(finds))
    likely = {
        singular.key
        for singular, plural in pairs
        if max(singular.odds, plural.odds) > SURE_ODDS
    }
    expected = CHANCE_PLURALS * len(sure)
    habits = dict[Find, float]()
    for singular, plural in pairs:
        others = len(likely - {singular.key})
        habits[plural] = math.log((others + 1) / (expected + 1))
        habits[singular] = -habits[plural]
    return [habits.get(find, 0) for find in finds]


def _with_plurals(finds: Sequence[Find]) -> Iterator[tuple[Find, Find]]:
    """Each word whose plural begins where it does, with that plural."""
    single = (find for find in finds if not find.is_compound)
    words = {(own.key, own.place.start, own.place.direction): own for own in single}
    for (key, start, direction), singular in words.items():
        for ending in ("S", "ES"):
            if plural := words.get((key + ending, start, direction)):
                yield singular, plural


def _leads(board: Board, finds: Sequence[Find]) -> list[float]:
    """Each find's log odds, less those of its likeliest rival on the same line."""
    at_cell = defaultdict(list)
    for at, find in enumerate(finds):
        for cell in line_cells(board, find):
            at_cell[cell].append(at)
    leads = []
    for at, find in enumerate(finds):
        shared = Counter(
            other for cell in line_cells(board, find) for other in at_cell[cell]
        )
        along = (other for other, count in shared.items() if count > 1)
        rivals = [finds[other].odds for other in along if other != at]
        leads.append(find.odds - max(rivals, default=-math.inf))
    return leads


def _theme(finds: Sequence[Find], sure: Sequence[Find], meanings: Meanings) -> Columns:
    """How much nearer in meaning each find is to the sure ones than to any word."""
    vectors = meanings.vectors([find.text.lower() for find in finds])
    if not len(vectors):
        return {}
    vectors = vectors - vectors.mean(0)
    likeness = vectors @ vectors[[finds.index(find) for find in sure]].T
    is_itself = np.array(
        [[find.key in own.key or own.key in find.key for own in sure] for find in finds]
    )
    nearest = np.sort(np.where(is_itself, 0, likeness), axis=1)[:, -THEME_WORDS:]
    return {"theme": (10 * nearest.mean(1)).tolist()}
