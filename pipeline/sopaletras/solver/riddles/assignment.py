"""Give each piece of print an answer of its own, and say how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sopaletras.solver.riddles.pieces import Piece
from sopaletras.values import Entry

ROUNDS = 30
LEAST_GUESS = 0.08  # the probability from which an answer is worth suggesting
MAX_CANDIDATES = 4
LEAST_CANDIDATE = 0.002  # probability

# Each answer's text, and its log odds against the piece having none of them.
Options = Mapping[str, float]


def marginals(odds: np.ndarray) -> np.ndarray:
    """Pieces x answers: the probability of each pair, where no answer serves twice.

    This is belief propagation.
    """
    weights = np.exp(np.clip(odds, -60, 30))
    free = np.ones_like(weights)  # that the other pieces leave the answer alone
    for _ in range(ROUNDS):
        wanted = weights * free
        claims = weights / (1 + np.maximum(wanted.sum(1, keepdims=True) - wanted, 0))
        free = np.sqrt(free / (1 + np.maximum(claims.sum(0) - claims, 0)))
    return weights * free / (1 + (weights * free).sum(1, keepdims=True))


def assign(pieces: Sequence[Piece], options: Sequence[Options]) -> list[Entry]:
    """An entry for each piece. One with no likely answer has no text."""
    answers = list(dict.fromkeys(text for own in options for text in own))
    odds = np.array([[own.get(text, -np.inf) for text in answers] for own in options])
    shares = marginals(odds.reshape(len(pieces), -1))
    chosen = _one_each(shares)
    shapes = np.array([piece.text.replace(" ", "").upper() for piece in pieces])
    entries = []
    for at, piece in enumerate(pieces):
        ranked = np.argsort(-shares[at])
        likely = (own for own in ranked if shares[at, own] > LEAST_CANDIDATE)
        others = [answers[own] for own in likely if own != chosen.get(at)]
        offered = tuple(others[:MAX_CANDIDATES])
        entry = Entry("", piece.box, clue=piece.text, sureness=0.0, candidates=offered)
        if at in chosen:
            # It is all one which of two equal masks a word answers.
            sureness = float(shares[shapes == shapes[at], chosen[at]].sum())
            entry = replace(
                entry, text=answers[chosen[at]], sureness=round(min(sureness, 1), 4)
            )
        entries.append(entry)
    return entries


def _one_each(shares: np.ndarray) -> dict[int, int]:
    """Each piece's answer, by their numbers. The likeliest pairs are taken first."""
    pieces, answers = np.unravel_index(np.argsort(-shares, axis=None), shares.shape)
    chosen = dict[int, int]()
    for piece, answer in zip(pieces.tolist(), answers.tolist(), strict=True):
        if shares[piece, answer] < LEAST_GUESS:
            break
        if piece not in chosen and answer not in chosen.values():
            chosen[piece] = answer
    return chosen
