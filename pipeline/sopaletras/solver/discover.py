"""With no list, guess the hidden words from a vocabulary."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sopaletras.model import DIRECTIONS, Place, Word
from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact

CELLS_PER_WORD = 14  # how densely puzzles are filled
FREQUENCY_POWER = 0.45  # setters pick common words, but far less than running text does
LENGTH_SHARES = {3: 0.02, 4: 0.1, 5: 0.18, 6: 0.19, 7: 0.17, 8: 0.13, 9: 0.09, 10: 0.05}  # of hidden words
LONG_SHARE = 0.02  # of each greater length
COMPOUND_SHARE = 0.1  # of hidden entries: those made of two words, as "tree frog" is
DERIVED_SHARE = 0.15  # setters list JUICE far more often than JUICED, which one letter of filler makes of it
MAX_COMPOUND_PART = 6  # letters of its shorter word; two long words end to end are two entries
MIN_STEM = 4  # letters
MIN_ODDS = 2.0  # that the setter hid the word, against filler having spelt it
SURE_ODDS = 20.0  # finds this likely show which directions the setter uses
DIRECTION_PRIOR = 0.5  # finds counted for each direction before any is seen
MAX_SHARED = 1  # cells that two hidden words on one line may share

Vocabulary = Mapping[str, float]  # each word's frequency, on any scale


@dataclass(frozen=True)
class _Find:
    text: str
    key: str
    place: Place
    share: float  # the probability that a hidden word is this one
    odds: float = 0.0  # their log


def discover(board: Board, vocabularies: Sequence[Vocabulary]) -> list[Word]:
    """The likeliest first, from the vocabulary that explains the grid best."""
    finds = max((_finds(board, each) for each in vocabularies), key=lambda found: sum(find.odds for find in found))
    return [Word(f.text.upper(), f.place, round(1 / (1 + math.exp(-f.odds)), 4), discovered=True) for f in finds]


def _finds(board: Board, vocabulary: Vocabulary) -> list[_Find]:
    words = _occurrences(board, vocabulary)
    hidden = math.prod(board.shape) / CELLS_PER_WORD
    finds = [
        replace(find, odds=math.log(find.share * hidden) + board.surprise(find.key))
        for find in (*words, *_compounds(words))
    ]
    used = Counter(find.place.direction for find in _best_apart(board, finds, SURE_ODDS))
    even = used.total() / len(DIRECTIONS) + DIRECTION_PRIOR
    finds = [replace(f, odds=f.odds + math.log((used[f.place.direction] + DIRECTION_PRIOR) / even)) for f in finds]
    return _best_apart(board, finds, MIN_ODDS)


def _occurrences(board: Board, vocabulary: Vocabulary) -> list[_Find]:
    spellings: dict[str, str] = {}
    totals: defaultdict[int, float] = defaultdict(float)
    for word, frequency in vocabulary.items():
        key = board.key(word)
        if len(key) >= min(LENGTH_SHARES) and key not in spellings:
            spellings[key] = word
            totals[len(key)] += frequency**FREQUENCY_POWER

    def share(key: str) -> float:
        of_length = vocabulary[spellings[key]] ** FREQUENCY_POWER / totals[len(key)]
        stems = (spellings.get(key[:-cut], "") for cut in (1, 2) if len(key) - cut >= MIN_STEM)
        is_derived = any(vocabulary.get(stem, 0) > vocabulary[spellings[key]] for stem in stems)
        return LENGTH_SHARES.get(len(key), LONG_SHARE) * of_length * (DERIVED_SHARE if is_derived else 1)

    found = zip(spellings, find_exact(board, list(spellings)), strict=True)
    return [_Find(spellings[key], key, place, share(key)) for key, places in found for place in places]


def _compounds(words: list[_Find]) -> Iterator[_Find]:
    starting = defaultdict(list)
    for word in words:
        starting[word.place.start, word.place.direction].append(word)
    for first in words:
        after = replace(first.place, length=first.place.length + 1).end
        for second in starting.get((after, first.place.direction), ()):
            place = replace(first.place, length=first.place.length + second.place.length)
            share = COMPOUND_SHARE * first.share * second.share
            if min(len(first.key), len(second.key)) <= MAX_COMPOUND_PART:
                yield _Find(f"{first.text} {second.text}", first.key + second.key, place, share)


def _best_apart(board: Board, finds: list[_Find], min_odds: float) -> list[_Find]:
    """The likeliest finds, less those that are a piece of a likelier one."""
    taken: set[tuple[int, int]] = set()
    kept: dict[str, _Find] = {}
    for find in sorted((find for find in finds if find.odds > math.log(min_odds)), key=lambda find: -find.odds):
        run = board.indices(find.place)
        cells = {(abs(run[1] - run[0]), cell) for cell in run}
        if len(cells & taken) <= MAX_SHARED and find.key not in kept:
            taken |= cells
            kept[find.key] = find
    return list(kept.values())
