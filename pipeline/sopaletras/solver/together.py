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


@dataclass(frozen=True)
class Belief:
    """A word's likeliest place."""

    match: Match
    odds: float  # their log, against filler having spelt as much of it
    confidence: float  # the probability that the printed letters there spell it


def readable_share(evidence: Evidence, options: Sequence[list[Match]]) -> float:
    """Of the list's words, the share that the reading bears out, by expectation and
    maximisation.

    A reader may be sure of itself and wrong all over a page. Then few words stand out,
    and those that do are chance.
    """
    ratios = np.array(
        [
            np.exp(np.clip(list(map(evidence.odds, own)), -300, 300)).sum()
            for own in options
        ]
    )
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
    claims: defaultdict[int, dict[int, list[tuple[str, float, Match]]]] = defaultdict(
        dict
    )
    beliefs: list[Belief | None] = [None] * len(options)
    alone = [[evidence.odds(match) for match in matches] for matches in options]
    order = sorted(
        (word for word, odds in enumerate(alone) if odds),
        key=lambda word: -alone[word][0],
    )
    for word in order * ROUNDS:
        stop_if_abandoned()
        matches = options[word]
        for cell in {cell for match in matches for cell in match.cells}:
            claims[cell].pop(word, None)
        gains = [_given_others(board, match, claims) for match in matches]
        odds = (
            np.array(
                [
                    sum(own) - match.score
                    for own, match in zip(gains, matches, strict=True)
                ]
            )
            + alone[word]
        )
        weights = listed * np.exp(np.clip(odds, -300, 300))
        shares, best = weights / (weights.sum() + 1 - listed), int(weights.argmax())
        for match, share in zip(matches, shares.tolist(), strict=True):
            for cell, letter in (
                zip(match.cells, match.letters, strict=True)
                if share > MIN_CLAIM
                else ()
            ):
                claims[cell].setdefault(word, []).append(
                    (letter, min(share, CERTAIN), match)
                )
        misprinted = (
            MISPRINTED
            * np.exp(-np.array(gains[best])).mean()
            * (not matches[best].exact)
        )
        put_there = shares[best] / (1 + misprinted * shares[best])
        by_chance = (
            math.prod(board.sureness[list(matches[best].cells)].tolist())
            * matches[best].exact
        )
        beliefs[word] = Belief(
            matches[best],
            float(odds[best]),
            float(put_there + (1 - put_there) * by_chance),
        )
    return beliefs


def _given_others(
    board: Board,
    match: Match,
    claims: dict[int, dict[int, list[tuple[str, float, Match]]]],
) -> list[float]:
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
    """Of each word's equally good paths, the one that keeps off the others and follows
    on from them, as in a maze.
    """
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
        return (
            SHARED_CELL_COST * shared
            - CHAIN_GAIN * (follows + leads) / 2
            + TURN_COST * turns
        )

    for word in (
        sorted(
            (word for word, own in enumerate(options) if own),
            key=lambda word: len(options[word]),
        )
        * ROUNDS
    ):
        stop_if_abandoned()
        if word in chosen:
            used.subtract(chosen.pop(word).cells)
        chosen[word] = (
            min(options[word], key=cost) if len(options[word]) > 1 else options[word][0]
        )
        used.update(chosen[word].cells)
    return [own.index(chosen[word]) if own else 0 for word, own in enumerate(options)]
