"""Which words a pen has marked. Each is scored along its path, and other words' marks explain away what they cover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sopaletras.model import NO_CELL, Cell, Place, Puzzle, Stray, Word
from sopaletras.model.pen import ALONE, TRACES, Trace, as_cells, cell_traces, link_traces

MARKED = 0.5  # the share of its own traces that a marked word shows
DOUBTFUL = (0.25, 0.66)  # between these shares, the verdict is one to check by eye
SEEN = 0.5  # the probability from which a trace that no word explains counts toward a stray
MIN_STRAY = 3  # cells
MIN_OWN_TRACES = 2  # of a stray: one more is only a mark that ran on


@dataclass(frozen=True)
class _Claim:
    """That one of a word's places is marked."""

    word: int
    links: list[Trace]
    cells: list[Trace]

    @property
    def traces(self) -> list[Trace]:
        return self.links + self.cells


def with_marks(puzzle: Puzzle, pen: np.ndarray) -> Puzzle:
    """The puzzle with its strays, and with the verdict on each word that was found."""
    claims = [_claim(at, place) for at, word in enumerate(puzzle.words) for place in _places(word)]
    # A near miss lies on the cells of some other word, and must not take that word's mark.
    standing = _standing([claim for claim in claims if puzzle.words[claim.word].found], pen)
    cover = Counter(trace for claim in standing for trace in claim.traces)
    shares, are_hidden = np.zeros(len(puzzle.words)), np.zeros(len(puzzle.words), bool)
    for claim in claims:
        is_standing = claim in standing
        shares[claim.word] = max(shares[claim.word], _own_share(claim, pen, cover, is_standing))
        are_hidden[claim.word] |= not is_standing and _is_hidden(claim, pen, cover)
    words = list(puzzle.words)
    for at, (word, share) in enumerate(zip(puzzle.words, shares.tolist(), strict=True)):
        if word.found:
            is_doubtful = DOUBTFUL[0] < share < DOUBTFUL[1] or (share < MARKED and bool(are_hidden[at]))
            words[at] = replace(word, marked=share >= MARKED, mark_doubtful=is_doubtful)
    doubted = (claim for claim in claims if words[claim.word].mark_doubtful or not words[claim.word].found)
    strays = _strays(puzzle, pen, {*cover, *(trace for claim in doubted for trace in claim.traces)})
    return replace(puzzle, words=tuple(words), strays=strays, _pen=as_cells(pen))


def _places(word: Word) -> list[Place]:
    return [place for place in (word.place or word.suggestion, *word.others) if place]


def _claim(word: int, place: Place) -> _Claim:
    return _Claim(word, link_traces(place.cells), cell_traces(place.cells))


def _mean(pen: np.ndarray, traces: Sequence[Trace]) -> float:
    return sum(float(pen[trace]) for trace in traces) / len(traces) if traces else 0


def _own_share(claim: _Claim, pen: np.ndarray, cover: Counter[Trace], is_standing: bool) -> float:
    """Of the traces that no other mark covers. A broad stroke may look half like a stroke and half like fillings."""
    own = ([trace for trace in traces if cover[trace] <= is_standing] for traces in (claim.links, claim.cells))
    return min(sum(_mean(pen, traces) for traces in own), 1)


def _is_hidden(claim: _Claim, pen: np.ndarray, cover: Counter[Trace]) -> bool:
    """Whether other marks cover all that its own would show, so that nobody can tell."""
    return any(all(map(cover.get, traces)) and _mean(pen, traces) > MARKED for traces in (claim.links, claim.cells))


def _standing(claims: Sequence[_Claim], pen: np.ndarray) -> list[_Claim]:
    """Those that show a mark, less, weakest first, those that only show the marks of the others."""
    standing = [claim for claim in claims if _own_share(claim, pen, Counter(), False) >= MARKED]
    cover = Counter(trace for claim in standing for trace in claim.traces)
    while standing:
        weakest = min(standing, key=lambda claim: (_own_share(claim, pen, cover, True), len(claim.cells)))
        if _own_share(weakest, pen, cover, True) >= MARKED:
            break
        standing.remove(weakest)
        cover.subtract(weakest.traces)
    return standing


def _strays(puzzle: Puzzle, pen: np.ndarray, explained: set[Trace]) -> tuple[Stray, ...]:
    seen = {(row, column, kind) for row, column, kind in np.argwhere(pen > SEEN).tolist()}
    rows = enumerate(puzzle.grid, 1)
    cells = {(row, column) for row, letters in rows for column, own in enumerate(letters, 1) if own != NO_CELL}
    runs = [(run, traces) for run, traces in _straight_runs(seen, explained) if cells.issuperset(run)]
    strays, unexplained = [], seen - explained
    while runs:
        run, traces = max(runs, key=lambda own: len(unexplained.intersection(own[1])))
        if len(unexplained.intersection(traces)) < MIN_OWN_TRACES:
            break
        strays.append(Stray(run))
        unexplained -= set(traces)
    return tuple(sorted(strays, key=lambda stray: stray.cells))


def _straight_runs(seen: set[Trace], explained: set[Trace]) -> Iterator[tuple[tuple[Cell, ...], list[Trace]]]:
    """Each stretch of unexplained strokes, and each row of cells that are marked on their own, with its traces."""
    for kind, step in list(enumerate(TRACES))[1:]:
        linked = {(row + 1, column + 1) for row, column, own in seen - explained if own == kind}
        for run in _chains(linked, step):
            run = (*run, (run[-1][0] + step[0], run[-1][1] + step[1]))
            yield run, link_traces(run)
        alone = {(row + 1, column + 1) for row, column, own in seen if own == ALONE}
        for run in _chains(alone, step):
            own = [at for at, trace in enumerate(cell_traces(run)) if trace not in explained]
            if len(run) >= MIN_STRAY and own and 2 * len(own) > own[-1] - own[0]:
                run = run[own[0] : own[-1] + 1]
                yield run, cell_traces(run)


def _chains(cells: set[Cell], step: tuple[int, int]) -> Iterable[tuple[Cell, ...]]:
    for row, column in sorted(cells):
        if (row - step[0], column - step[1]) not in cells:
            chain = [(row, column)]
            while (following := (chain[-1][0] + step[0], chain[-1][1] + step[1])) in cells:
                chain.append(following)
            yield tuple(chain)
