"""Place a list's words together, since they must agree where they cross."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sopaletras.runtime.stopping import stop_if_abandoned
from sopaletras.solver.board import ABSENT, Board
from sopaletras.solver.evidence import LISTED, Evidence
from sopaletras.solver.walk import Match

ROUNDS = 3
# That the usual share of findable words counts for, against the list's own.
PRIOR_WORDS = 1.0
# The share of listed words that the grid spells with one letter wrong.
MISPRINTED = 0.02
MIN_CLAIM = 0.02  # the probability from which a word's place counts against the others
CERTAIN = 0.9999  # no word is trusted further
SHARED_CELL_COST = 2.0  # against a path, for each cell that another word uses
# For a path that starts beside another's end, or ends beside its start.
CHAIN_GAIN = 3.0
TURN_COST = 0.05

# For each cell and each word, the letters that it may put there, with how likely.
Claims = dict[int, dict[int, list[tuple[str, float, Match]]]]


@dataclass(frozen=True)
class Belief:
    """A word's likeliest place."""

    match: Match
    odds: float  # their log, against filler having spelt as much of it
    confidence: float  # the probability that the printed letters there spell it


def readable_share(evidence: Evidence, options: Sequence[list[Match]]) -> float:
    """The share of the list that the reading bears out, by expectation maximisation.

    A reader may be sure and wrong all over a page. Words that stand out then are
    chance.
    """
    log_odds = (np.clip(list(map(evidence.odds, own)), -300, 300) for own in options)
    ratios = np.array([np.exp(own).sum() for own in log_odds])
    share = LISTED
    for _ in range(4 * ROUNDS):
        borne_out = share * ratios / (share * ratios + 1 - share)
        share = (borne_out.sum() + PRIOR_WORDS * LISTED) / (len(ratios) + PRIOR_WORDS)
    return min(float(share), LISTED)


def believe(
    evidence: Evidence, options: Sequence[list[Match]], listed: float
) -> list[Belief | None]:
    """Each word in turn weighs its places, given where the others probably are.

    The surest go first.

    `listed` is the probability, before looking, that a word can be made out.
    """
    board = evidence.board
    claims: Claims = defaultdict(dict)
    beliefs: list[Belief | None] = [None] * len(options)
    alone = [[evidence.odds(match) for match in matches] for matches in options]
    order = [word for word, odds in enumerate(alone) if odds]
    order.sort(key=lambda word: -alone[word][0])
    for word in order * ROUNDS:
        stop_if_abandoned()
        matches = options[word]
        for cell in {cell for match in matches for cell in match.cells}:
            claims[cell].pop(word, None)
        gains = [_given_others(board, match, claims) for match in matches]
        scores = [match.score for match in matches]
        odds = np.subtract(list(map(sum, gains)), scores) + alone[word]
        weights = listed * np.exp(np.clip(odds, -300, 300))
        shares, best = weights / (weights.sum() + 1 - listed), int(weights.argmax())
        for match, share in zip(matches, shares.tolist(), strict=True):
            if share > MIN_CLAIM:
                _claim(claims, word, match, min(share, CERTAIN))
        confidence = _confidence(board, matches[best], gains[best], shares[best])
        beliefs[word] = Belief(matches[best], float(odds[best]), confidence)
    return beliefs


def _claim(claims: Claims, word: int, match: Match, share: float) -> None:
    for cell, letter in zip(match.cells, match.letters, strict=True):
        claims[cell].setdefault(word, []).append((letter, share, match))


def _confidence(board: Board, match: Match, gains: list[float], share: float) -> float:
    """That the print spells it there: as the setter meant, or else by chance."""
    if not match.exact:
        misprinted = MISPRINTED * np.exp(-np.array(gains)).mean()
        return float(share / (1 + misprinted * share))
    by_chance = math.prod(board.sureness[list(match.cells)].tolist())
    return float(share + (1 - share) * by_chance)


def _given_others(board: Board, match: Match, claims: Claims) -> list[float]:
    """Its cells' gains.

    A word that runs along it can only speak against it: they saw the same evidence.
    """
    gains, own = list(match.gains), set(match.cells)
    for at, (cell, letter) in enumerate(zip(match.cells, match.letters, strict=True)):
        for rivals in claims[cell].values() if board.sureness[cell] < CERTAIN else ():
            against = sum(share for other, share, _ in rivals if other != letter)
            crossing = sum(
                share
                for other, share, path in rivals
                if other == letter and len(own.intersection(path.cells)) == 1
            )
            settled = crossing / board.frequencies[board.code_of.get(letter, ABSENT)]
            gains[at] = math.log(
                max(1 - against - crossing, 1 - CERTAIN) * math.exp(gains[at]) + settled
            )
    return gains


def fit_paths(board: Board, options: Sequence[list[Match]]) -> list[int]:
    """Of each word's equal paths, the one that follows on from the others."""
    touching, chosen = set(board.steps.tolist()), dict[int, Match]()
    used: Counter[int] = Counter()

    def cost(match: Match) -> float:
        follows = any(
            match.cells[0] - other.cells[-1] in touching for other in chosen.values()
        )
        leads = any(
            other.cells[0] - match.cells[-1] in touching for other in chosen.values()
        )
        steps = [b - a for a, b in pairwise(match.cells)]
        turns = sum(a != b for a, b in pairwise(steps))
        shared = sum(used[cell] > 0 for cell in match.cells)
        chained = CHAIN_GAIN * (follows + leads) / 2
        return SHARED_CELL_COST * shared - chained + TURN_COST * turns

    placeable = (word for word, own in enumerate(options) if own)
    for word in sorted(placeable, key=lambda word: len(options[word])) * ROUNDS:
        stop_if_abandoned()
        if word in chosen:
            used.subtract(chosen.pop(word).cells)
        chosen[word] = (
            min(options[word], key=cost) if len(options[word]) > 1 else options[word][0]
        )
        used.update(chosen[word].cells)
    return [own.index(chosen[word]) if own else 0 for word, own in enumerate(options)]
