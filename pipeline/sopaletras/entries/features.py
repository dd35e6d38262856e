"""What the role model is shown of each word on a page: its looks, its place, and what the grid says of it."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from sopaletras.entries.mending import mend
from sopaletras.entries.tokens import Token
from sopaletras.model import Flat
from sopaletras.model.letters import fold
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence

SIGNS = (",;", ":", "-–—", "/|", "=→>⇒", "([", ")]", ".…", "?!¿¡", "_", "•●○◦▪■□☐★*·✓✔", "\"“”«»'", "@©&+#%")
CASES = ("upper", "lower", "title", "none")
MAX_PHRASE = 6  # words of one entry
SAME_ROW = 0.6  # in letter heights, between baselines
WORD_SPACE = 3.0  # in letter heights: the widest, and the furthest that an entry wraps
ODDS_SCALE = 10.0  # log odds that make a feature 1


@dataclass(frozen=True)
class Phrase:
    """The longest run of words through a token that the grid holds."""

    tokens: tuple[int, ...]
    odds: float


@cache
def _lexicon() -> list[frozenset[str]]:
    groups = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))
    return [frozenset(words.upper().split()) for words in groups.values()]


def _followers(geometry: np.ndarray, lines: np.ndarray) -> list[list[int]]:
    """The words that each may run on into: the next in its row, or else the first of a line just below."""
    left, right, baseline, size = geometry.T
    down, gap = (baseline - baseline[:, None]) / size[:, None], (left - right[:, None]) / size[:, None]
    same_line = lines == lines[:, None]
    ahead = np.where(
        same_line,
        np.arange(len(lines)) == np.arange(1, len(lines) + 1)[:, None],
        (np.abs(down) < SAME_ROW) & (gap > -1) & (gap < WORD_SPACE),
    )
    starts = np.diff(lines, prepend=-1) != 0
    below = starts & (down > SAME_ROW) & (down < WORD_SPACE) & (gap < 0) & ~np.roll(~starts, -1)[:, None]
    followers = []
    for at in range(len(lines)):
        beside, under = np.flatnonzero(ahead[at]), np.flatnonzero(below[at])
        followers.append([*beside[np.argsort(left[beside])[:1]].tolist(), *under.tolist()])
    return followers


def _phrases(
    texts: list[str], odds: list[float | None], followers: list[list[int]], evidence: Evidence
) -> list[Phrase | None]:
    phrases = [None if own is None else Phrase((at,), own) for at, own in enumerate(odds)]
    runs = [phrase.tokens for phrase in phrases if phrase and evidence.exact(texts[phrase.tokens[0]]) is not None]
    while runs := [
        (*run, more) for run in runs if len(run) < MAX_PHRASE for more in followers[run[-1]] if odds[more] is not None
    ]:
        held = [(run, evidence.exact(" ".join(texts[at] for at in run))) for run in runs]
        runs = [run for run, own in held if own is not None]
        for run, own in held:
            for at in run if own is not None else ():
                if (old := phrases[at]) and own is not None and own > old.odds:
                    phrases[at] = Phrase(run, own)
    return phrases


def _nearness(key: str, board: Board) -> float:
    """The log odds of the longest beginning and end that the grid holds: high for a misprint."""
    head = next((size - 1 for size in range(2, len(key) + 1) if not board.spells(key[:size])), len(key))
    tail = next((size - 1 for size in range(2, len(key) - head + 1) if not board.spells(key[-size:])), len(key) - head)
    return sum(max(board.surprise(part), 0) for part in (key[:head], key[len(key) - tail :]) if len(part) > 2)


def _beside(geometry: np.ndarray, grid: Flat | None) -> np.ndarray:
    """How far each word is from a grid's four sides, in the grid's widths, and whether there is one."""
    if grid is None:
        return np.zeros((len(geometry), 7))
    left, right, baseline, size = geometry.T
    width = grid[2] - grid[0]
    away = np.stack([grid[0] - right, grid[1] - baseline, left - grid[2], baseline - size - grid[3]], 1) / width
    return np.column_stack(
        [
            np.arcsinh(4 * away) / 2,
            np.exp(-8 * away.max(1)).clip(0, 2),
            ((left + right) / 2 - grid[0]) / width - 0.5,
            np.ones(len(size)),
        ]
    ).clip(-3, 3)


def _nearest(geometry: np.ndarray, grids: Sequence[Flat]) -> np.ndarray:
    options = np.array([_beside(geometry, grid) for grid in grids or [None]])  # type: ignore[list-item]
    return options[options[..., :4].max(2).argmin(0), np.arange(len(geometry))]


def _signs(text: str) -> list[bool]:
    return (
        [any(sign in text for sign in group) for group in SIGNS] + [" " in text, not text]
        if text.strip()
        else [False] * len(SIGNS) + [bool(text), not text]
    )


def _numbered(values: Sequence[object]) -> list[int]:
    numbers: dict[object, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]


def page_features(
    tokens: Sequence[Token], own: Evidence, others: Sequence[Evidence], same_page: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Tokens x features, and tokens x the facts from which the network relates each pair."""
    geometry = np.array([(*token.sides, token.baseline, token.size) for token in tokens])
    lines = np.array(_numbered([id(token.line) for token in tokens]))
    spelt_out = (
        Evidence(Board(own.board.grid, replace(own.board.rules, spelt_out=True)))
        if any(re.search("[äöüåø]", t.text.lower()) for t in tokens)
        else own
    )
    mended = [mend(token, own) for token in tokens]
    texts, keys = [text for text, _ in mended], [fold(text) for text, _ in mended]
    odds = [spelt_out.exact(text) if held is None else held for text, held in mended]
    phrases = _phrases(texts, odds, _followers(geometry, lines), own)

    shares = np.array([min(max(phrase.odds, 0), ODDS_SCALE) if phrase else 0 for phrase in phrases]) + [
        len(key) / 100 + 1e-6 for key in keys
    ]
    looks = np.log(np.array([(token.size, token.weight, token.line.darkness) for token in tokens]).clip(0.02))
    counts, per_line = Counter(keys), np.bincount(lines)
    held_per_line = np.bincount(lines, [bool(phrase and phrase.odds > 0) for phrase in phrases])
    ranks = np.arange(len(tokens)) - np.searchsorted(lines, lines)
    rows = []
    for at, (token, key, phrase) in enumerate(zip(tokens, keys, phrases, strict=True)):
        rival = max((each for other in others if (each := other.exact(texts[at])) is not None), default=0)
        run = phrase.tokens if phrase else ()
        rows.append([
            *(key in group for group in _lexicon()),
            *(token.case == case for case in CASES),
            *(len(key) == length for length in range(4)),
            min(len(key), 16) / 8, len(key) > max(own.board.shape), key.isdigit(), counts[key] > 1,
            min(token.confidences), sum(token.confidences) / len(token.confidences), token.line.clipped,
            texts[at] != token.text,
            *_signs(token.before), *_signs(token.after),
            ranks[at] == 0, ranks[at] == per_line[lines[at]] - 1, math.log(per_line[lines[at]]) / 2,
            held_per_line[lines[at]] / per_line[lines[at]],
            odds[at] is not None, math.tanh((odds[at] or 0) / ODDS_SCALE), math.tanh(rival / ODDS_SCALE),
            math.tanh(phrase.odds / ODDS_SCALE) if phrase else 0,
            len(run) > 1 and run[0] == at, at in run[1:], at in run[:-1],
            len({lines[each] for each in run}) > 1,
            math.tanh(_nearness(key, own.board) / ODDS_SCALE) if odds[at] is None and len(key) > 4 else 0,
            math.tanh(own.board.rarity(key) / ODDS_SCALE / 2),
            min((token.sides[1] - token.sides[0]) / token.size / max(len(key), 4), 3),
        ])  # fmt: skip
    flat, rivals = own.board.grid.flat if same_page else None, [other.board.grid.flat for other in others if same_page]
    pitch = np.log(geometry[:, 3] * own.board.shape[0] / (flat[3] - flat[1])) if flat else np.zeros(len(tokens))
    relative = 3 * (looks - np.average(looks, 0, shares)).clip(-1, 1)
    features = np.column_stack(
        [rows, relative, pitch, _beside(geometry, flat), _nearest(geometry, list(filter(None, rivals)))]
    )
    relations = np.column_stack([
        geometry, [token.line.flat[0] for token in tokens], looks[:, 1], lines, ranks,
        [phrase.tokens[0] if phrase else at for at, phrase in enumerate(phrases)],
        _numbered(keys), _numbered([token.case for token in tokens]),
        _numbered([token.before.strip() for token in tokens]), _numbered([token.after.strip() for token in tokens]),
    ])  # fmt: skip
    return features.astype(np.float32), relations.astype(np.float32)
