"""The known words that a grid spells, with the odds that each was hidden."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact
from sopaletras.values import Place
from sopaletras.values.vocabulary import SHORTEST, Vocabulary, bare

CELLS_PER_WORD = 14  # how densely puzzles are filled
# Of a grid whose strings are all listed. A larger one is searched for each word.
MAX_LISTED_CELLS = 5000
LONGEST = 20  # letters
# Of hidden entries: those of two words that no vocabulary lists together.
COMPOUND_SHARE = 0.03
# Letters of its shorter word; two long words end to end are two entries.
MAX_COMPOUND_PART = 7
# Setters list JUICE far more often than JUICED, which one letter of filler makes of it.
DERIVED_SHARE = 0.15
RARE_SHARE = 0.3  # the same, for a name or a form that no dictionary has
UNLISTED_SHARE = 0.03  # of hidden words: those that the vocabulary lacks
MIN_STEM = 4  # letters


@dataclass(frozen=True)
class Find:
    text: str
    key: str
    place: Place
    odds: float  # their log, against filler having spelt it
    frequency: float = 0  # its log to the base 10
    is_rare: bool = False
    is_derived: bool = False  # a commoner word and an ending
    is_compound: bool = False


def strings(board: Board) -> set[str]:
    return {
        ray[start:stop]
        for ray in board.rays
        for start in range(len(ray))
        for stop in range(start + SHORTEST, min(start + LONGEST, len(ray)) + 1)
    }


def _hidden_count(board: Board) -> float:
    return math.prod(board.shape) / CELLS_PER_WORD


def spelt_words(board: Board, vocabulary: Vocabulary) -> list[Find]:
    """A find for each place of each word, and of each pair that stand end to end."""
    spellings = _spellings(board, vocabulary)
    finds = []
    for (key, word), places in zip(
        spellings.items(), find_exact(board, list(spellings)), strict=True
    ):
        finds += [_find(board, vocabulary, word, key, place) for place in places]
    return [*finds, *_compounds(board, finds)]


def _spellings(board: Board, vocabulary: Vocabulary) -> dict[str, str]:
    """The words worth searching for, by their letters as the grid would spell them."""
    words: Sequence[str] = list(vocabulary.frequencies)
    if vocabulary.lang and len(board.codes) <= MAX_LISTED_CELLS:
        keys = bare(" ".join(strings(board))).split()
        words = sorted(
            {vocabulary.spellings[key] for key in keys if key in vocabulary.spellings}
        )
    spellings = dict[str, str]()
    for word in words:
        spellings.setdefault(board.key(word), word)
    return {key: word for key, word in spellings.items() if len(key) >= SHORTEST}


def _find(
    board: Board, vocabulary: Vocabulary, word: str, key: str, place: Place
) -> Find:
    text = word.upper().replace("_", " ") if vocabulary.lang else word.upper()
    frequency, is_rare = vocabulary.frequencies[word], word in vocabulary.rare
    cuts = (cut for cut in (1, 2) if len(key) - cut >= MIN_STEM)
    stems = (vocabulary.spellings.get(bare(key[:-cut]), "") for cut in cuts)
    is_derived = any(vocabulary.frequencies.get(stem, 0) > frequency for stem in stems)
    expected = _hidden_count(board) * (DERIVED_SHARE if is_derived else 1)
    expected *= RARE_SHARE if is_rare else 1
    odds = vocabulary.log_share(word) + math.log(expected) + board.surprise(key)
    return Find(text, key, place, odds, math.log10(frequency), is_rare, is_derived)


def _compounds(board: Board, words: Sequence[Find]) -> Iterator[Find]:
    starting, common = defaultdict(list), [word for word in words if not word.is_rare]
    for word in common:
        starting[word.place.start, word.place.direction].append(word)
    for first in common:
        after = replace(first.place, length=first.place.length + 1).end
        for second in starting.get((after, first.place.direction), ()):
            if min(len(first.key), len(second.key)) <= MAX_COMPOUND_PART:
                key = first.key + second.key
                shares = sum(
                    part.odds - board.surprise(part.key) for part in (first, second)
                )
                prior = math.log(COMPOUND_SHARE / _hidden_count(board))
                odds = shares + prior + board.surprise(key)
                place = replace(
                    first.place, length=first.place.length + second.place.length
                )
                frequency = min(first.frequency, second.frequency)
                phrase = f"{first.text} {second.text}"
                yield Find(phrase, key, place, odds, frequency, is_compound=True)


def unlisted_odds(board: Board, vocabulary: Vocabulary, key: str) -> float:
    """The log odds that a string that is no known word, such as a name, was hidden."""
    prior = math.log(UNLISTED_SHARE * _hidden_count(board))
    return vocabulary.log_likeness(key) + prior + board.surprise(key)


def best_language(
    board: Board, vocabularies: Sequence[Vocabulary]
) -> tuple[Vocabulary, list[Find]]:
    """The vocabulary that explains the grid best, and its finds."""
    options = [
        (vocabulary, spelt_words(board, vocabulary)) for vocabulary in vocabularies
    ]
    return max(
        options,
        key=lambda own: sum(
            max(find.odds, 0) for find in apart(board, own[1]) if not find.is_rare
        ),
    )


def line_cells(board: Board, find: Find) -> set[tuple[int, int]]:
    """Its cells, each with the line that it runs along.

    Two hidden words share at most one.
    """
    run = board.indices(find.place)
    return {(abs(run[1] - run[0]), cell) for cell in run}


def apart(board: Board, finds: Sequence[Find]) -> list[Find]:
    """The likeliest first, less those that are a piece of a likelier one."""
    taken, kept = set[tuple[int, int]](), dict[str, Find]()
    for find in sorted(finds, key=lambda find: -find.odds):
        cells = line_cells(board, find)
        if len(cells & taken) <= 1 and find.key not in kept:
            taken |= cells
            kept[find.key] = find
    return list(kept.values())
