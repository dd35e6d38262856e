"""With no list, guess the hidden words from a vocabulary."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sopaletras.model import Place, Word
from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact

MIN_LENGTH = 3  # letters
CELLS_PER_WORD = 14  # how densely puzzles are filled
FREQUENCY_POWER = 0.45  # setters pick common words, but far less than running text does
SHORT_WORD_WEIGHTS = {3: 0.1, 4: 0.5}
MIN_ODDS = 1.5  # that the setter hid the word, against filler having spelt it
MAX_SHARED = 1  # cells that two hidden words on one line may share
EXTENSION_ODDS = 12.0  # a longer word displaces one inside it, unless it is this much less likely

Vocabulary = Mapping[str, float]  # each word's frequency, on any scale


def discover(board: Board, vocabularies: Sequence[Vocabulary]) -> list[Word]:
    """The likeliest first, from the vocabulary that explains the grid best."""
    finds = max((_finds(board, vocabulary) for vocabulary in vocabularies), key=lambda found: sum(f[0] for f in found))
    return [replace(word, confidence=round(1 / (1 + math.exp(-odds)), 4)) for odds, word in finds]


def _finds(board: Board, vocabulary: Vocabulary) -> list[tuple[float, Word]]:
    """Each find with the log of its odds."""
    spellings: dict[str, str] = {}
    weights: dict[str, float] = {}
    for word, frequency in vocabulary.items():
        key = board.key(word)
        if len(key) >= MIN_LENGTH and key not in spellings:
            spellings[key], weights[key] = word, frequency**FREQUENCY_POWER * SHORT_WORD_WEIGHTS.get(len(key), 1)
    hidden_share = board.shape[0] * board.shape[1] / CELLS_PER_WORD / max(sum(weights.values()), 1e-9)
    candidates = [
        (math.log(weights[key] * hidden_share) + board.surprise(key), key, place)
        for key, places in zip(spellings, find_exact(board, list(spellings)), strict=True)
        for place in places
    ]
    candidates = [candidate for candidate in candidates if candidate[0] > math.log(MIN_ODDS)]
    candidates.sort(key=lambda candidate: -candidate[0] - math.log(EXTENSION_ODDS) * len(candidate[1]) / 2)
    taken: set[tuple[int, int]] = set()
    finds: dict[str, tuple[float, Word]] = {}
    for odds, key, place in candidates:
        cells = _along_line(board, place)
        if len(cells & taken) <= MAX_SHARED and key not in finds:
            taken |= cells
            finds[key] = (odds, Word(spellings[key].upper(), place, discovered=True))
    return sorted(finds.values(), key=lambda find: -find[0])


def _along_line(board: Board, place: Place) -> set[tuple[int, int]]:
    run = board.indices(place)
    return {(abs(run.step), cell) for cell in run}
