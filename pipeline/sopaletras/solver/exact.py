"""Every straight, exact place of any number of words, in linear time.

A few words, or long ones, are looked for as substrings. For many, all runs advance a
letter at a time, carrying a 64-bit hash. A table of the words' prefixes drops those
that spell nothing, and few runs outlive four letters.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.runtime.stopping import stop_if_abandoned
from sopaletras.solver.board import ABSENT, NAMES, WALL, Board
from sopaletras.values import Place

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
CHUNK = 8192  # cells searched at once, which keeps the work in the processor's cache
# A prefix table has 32 slots a prefix, so few dead runs slip through.
TABLE_SLACK_BITS = 5
FEW_WORDS = 64
# Letters; in a grid of one letter, every run would follow such a word to its end.
LONG_WORD = 24
MAX_OCCURRENCES = 101  # kept for one word, in reading order
FORWARD_WAYS = 4  # the other directions are these, backwards


def _extend(hashes: np.ndarray, codes: np.ndarray) -> np.ndarray:
    hashes = (hashes + codes) * MULTIPLIER
    hashes ^= hashes >> np.uint64(29)
    return hashes


class _Table:
    def __init__(self, hashes: np.ndarray) -> None:
        bits = max(len(hashes).bit_length() + TABLE_SLACK_BITS, 10)
        self._shift = np.uint64(64 - bits)
        self._slots = np.zeros(1 << bits, bool)
        self._slots[(hashes >> self._shift).view(np.int64)] = True

    def may_hold(self, hashes: np.ndarray) -> np.ndarray:
        return np.asarray(self._slots.take((hashes >> self._shift).view(np.int64)))


@dataclass(frozen=True)
class _Level:
    longer: _Table  # the prefixes of words that go on
    ending: _Table
    hashes: np.ndarray  # of the words that end here, sorted
    words: np.ndarray


def _levels(board: Board, keys: Sequence[str]) -> list[_Level]:
    lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    codes, starts = board.encode("".join(keys)), np.cumsum(lengths) - lengths
    alive = np.flatnonzero((lengths > 0) & (lengths <= max(board.shape)))
    hashes, levels = np.zeros(len(alive), np.uint64), list[_Level]()
    while len(alive):
        letters = codes[starts[alive] + len(levels)]
        alive = alive[letters != ABSENT]
        hashes = _extend(hashes, letters)[letters != ABSENT]
        ends = lengths[alive] == len(levels) + 1
        order = np.argsort(hashes[ends])
        going_on, ending = _Table(hashes[~ends]), _Table(hashes[ends])
        levels.append(_Level(going_on, ending, hashes[ends][order], alive[ends][order]))
        alive, hashes = alive[~ends], hashes[~ends]
    return levels


def find_exact(board: Board, keys: Sequence[str]) -> list[list[Place]]:
    """For each of the distinct keys, its places in reading order.

    A palindrome's place counts once.
    """
    is_few = len(keys) <= FEW_WORDS
    found = {
        at: _as_substring(board, key)
        for at, key in enumerate(keys)
        if is_few or len(key) > LONG_WORD
    }
    rest = [at for at in range(len(keys)) if found.get(at) is None]
    found.update(zip(rest, _by_hash(board, [keys[at] for at in rest]), strict=True))
    return [found[at] or [] for at in range(len(keys))]


def _as_substring(board: Board, key: str) -> list[Place] | None:
    """None where there are too many to tell which come first."""
    stop_if_abandoned()
    forward, hits = board.as_line(key), list[tuple[int, int]]()
    if not key or chr(ABSENT) in forward or len(key) > max(board.shape):
        return []
    for way in range(_direction_count(key)):
        step = abs(int(board.steps[way]))
        line = board.lines[board.steps.tolist().index(step)]
        needle, at = forward[::-1] if way >= FORWARD_WAYS else forward, -1
        while (at := line.find(needle, at + 1)) >= 0:
            first, along = divmod(
                at + (len(key) - 1) * (way >= FORWARD_WAYS), len(line) // step
            )
            hits.append((along * step + first, way))
            if len(hits) > MAX_OCCURRENCES:
                return None
    return [board.place(start, way, len(key)) for start, way in sorted(hits)]


def _direction_count(key: str) -> int:
    """Forward directions come first, so a palindrome keeps its earlier start."""
    return 1 if len(key) == 1 else 4 if key == key[::-1] else 8


def _by_hash(board: Board, keys: Sequence[str]) -> list[list[Place]]:
    levels = _levels(board, keys)
    found: list[list[Place]] = [[] for _ in keys]
    room = np.full(len(keys), MAX_OCCURRENCES)
    directions = np.array([_direction_count(key) for key in keys])
    for first in range(0, len(board.codes) if levels else 0, CHUNK):
        stop_if_abandoned()
        starts, ways, words = _search(board, levels, first)
        kept = np.flatnonzero((ways < directions[words]) & (room[words] > 0))
        kept = kept[np.lexsort((ways[kept], starts[kept]))]
        columns = (own[kept].tolist() for own in (starts, ways, words))
        for start, way, word in zip(*columns, strict=True):
            if len(found[word]) < MAX_OCCURRENCES:
                found[word].append(board.place(start, way, len(keys[word])))
        np.subtract.at(room, words[kept], 1)
        if (room <= 0).all():
            break
    return found


def _search(board: Board, levels: list[_Level], first: int) -> np.ndarray:
    """3 x hits: the start, direction and word of each that starts in one chunk."""
    cells = first + np.flatnonzero(board.codes[first : first + CHUNK])
    hits = [np.zeros((3, 0), np.int64)]
    opening = _extend(np.zeros(len(cells), np.uint64), board.codes[cells])
    useful = levels[0].longer.may_hold(opening) | levels[0].ending.may_hold(opening)
    at = np.tile(cells[useful], len(NAMES))
    hashes = np.tile(opening[useful], len(NAMES))
    ways = np.repeat(np.arange(len(NAMES), dtype=np.int8), useful.sum())
    open_runs: np.ndarray | bool = True
    for depth, level in enumerate(levels):
        if len(level.words):
            likely = np.flatnonzero(level.ending.may_hold(hashes) & open_runs)
            slots = np.minimum(
                np.searchsorted(level.hashes, hashes[likely]), len(level.words) - 1
            )
            same = level.hashes[slots] == hashes[likely]
            ends, way = at[likely[same]], ways[likely[same]]
            firsts = ends - depth * board.steps[way]
            hits.append(np.stack([firsts, way, level.words[slots[same]]]))
        going = np.flatnonzero(level.longer.may_hold(hashes) & open_runs)
        if not len(going):
            break
        ways = ways.take(going)
        at = at.take(going) + board.steps.take(ways)
        letters = board.codes.take(at)
        hashes, open_runs = _extend(hashes.take(going), letters), letters != WALL
    return np.concatenate(hits, 1)
