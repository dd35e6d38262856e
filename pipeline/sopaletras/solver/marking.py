"""Which words a pen has marked.

Each is scored along its path, and other words' marks explain away what they cover.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sopaletras.values import NO_CELL, Cell, Place, Puzzle, Stray, Word
from sopaletras.values.pen import (
    ALONE,
    TRACES,
    Trace,
    as_cells,
    cell_traces,
    link_traces,
)

MARKED = 0.5  # the share of its own traces that a marked word shows
DOUBTFUL = (0.1, 0.66)  # between these shares, the verdict is one to check by eye
# The probability from which a trace that no word explains counts toward a stray.
SEEN = 0.5
MIN_STRAY = 3  # cells
MIN_OWN_TRACES = 2  # of a stray: one more is only a mark that ran on


@dataclass(frozen=True)
class _Claim:
    """That one of a word's places is marked.

    WAS and SAW in one place make equal claims, so that one mark serves both.
    """

    word: int = field(compare=False)
    links: tuple[Trace, ...]
    cells: tuple[Trace, ...]

    @property
    def traces(self) -> tuple[Trace, ...]:
        return self.links + self.cells


def with_marks(puzzle: Puzzle, pen: np.ndarray) -> Puzzle:
    """The puzzle with its strays, and with the verdict on each word that was found."""
    numbered = enumerate(puzzle.words)
    claims = [_claim(at, place) for at, word in numbered for place in _places(word)]
    # A near miss lies on another word's cells, and must not take that word's mark.
    marks = _marks([claim for claim in claims if puzzle.words[claim.word].found], pen)
    cover = _cover(marks)
    shares, are_hidden = np.zeros(len(puzzle.words)), np.zeros(len(puzzle.words), bool)
    for claim in claims:
        is_mark = claim in marks
        shares[claim.word] = max(
            shares[claim.word], _own_share(claim, pen, cover, is_in_cover=is_mark)
        )
        are_hidden[claim.word] |= not is_mark and _is_hidden(claim, pen, cover)
    verdicts = zip(puzzle.words, shares.tolist(), are_hidden.tolist(), strict=True)
    words = tuple(
        _with_verdict(word, share, is_hidden=hidden) for word, share, hidden in verdicts
    )

    unsure = {
        at for at, word in enumerate(words) if word.mark_doubtful or not word.found
    }
    doubted = [claim for claim in claims if claim.word in unsure]
    strays = _strays(puzzle, pen, explained=set(cover + _cover(doubted)))
    return replace(puzzle, words=words, strays=strays, _pen=as_cells(pen))


def _with_verdict(word: Word, share: float, *, is_hidden: bool) -> Word:
    if not word.found:
        return word
    is_marked = share >= MARKED
    is_doubtful = DOUBTFUL[0] < share < DOUBTFUL[1] or (is_hidden and not is_marked)
    return replace(word, marked=is_marked, mark_doubtful=is_doubtful)


def _cover(claims: Sequence[_Claim]) -> Counter[Trace]:
    """How many of them lie on each trace."""
    return Counter(trace for claim in claims for trace in claim.traces)


def _places(word: Word) -> list[Place]:
    return [place for place in (word.place or word.suggestion, *word.others) if place]


def _claim(word: int, place: Place) -> _Claim:
    links, cells = link_traces(place.cells), cell_traces(place.cells)
    return _Claim(word, tuple(sorted(links)), tuple(sorted(cells)))


def _mean(pen: np.ndarray, traces: Sequence[Trace]) -> float:
    return sum(float(pen[trace]) for trace in traces) / len(traces) if traces else 0


def _own_share(
    claim: _Claim, pen: np.ndarray, cover: Counter[Trace], *, is_in_cover: bool
) -> float:
    """Of the traces that no other mark covers.

    A broad stroke may look half like a stroke and half like fillings.
    """
    own_count = int(is_in_cover)
    links = [trace for trace in claim.links if cover[trace] <= own_count]
    cells = [trace for trace in claim.cells if cover[trace] <= own_count]
    return min(_mean(pen, links) + _mean(pen, cells), 1)


def _is_hidden(claim: _Claim, pen: np.ndarray, cover: Counter[Trace]) -> bool:
    """Whether other marks cover all that its own would show."""
    covered = (
        traces for traces in (claim.links, claim.cells) if all(map(cover.get, traces))
    )
    return any(_mean(pen, traces) > MARKED for traces in covered)


def _marks(claims: Sequence[_Claim], pen: np.ndarray) -> list[_Claim]:
    """The claims that show a mark.

    Those that only show the marks of the others are dropped, the weakest first.
    """
    marks = [
        claim
        for claim in dict.fromkeys(claims)
        if _own_share(claim, pen, Counter(), is_in_cover=False) >= MARKED
    ]
    cover = _cover(marks)
    while marks:
        shares = {own: _own_share(own, pen, cover, is_in_cover=True) for own in marks}
        weakest = min(marks, key=lambda claim: (shares[claim], len(claim.cells)))
        if shares[weakest] >= MARKED:
            break
        marks.remove(weakest)
        cover.subtract(weakest.traces)
    return marks


def _strays(
    puzzle: Puzzle, pen: np.ndarray, explained: set[Trace]
) -> tuple[Stray, ...]:
    """The straight runs that account for the other traces, the fullest first."""
    seen = {
        (row, column, kind) for row, column, kind in np.argwhere(pen > SEEN).tolist()
    }
    is_cell = np.array([list(row) for row in puzzle.grid]) != NO_CELL
    cells = {(row, column) for row, column in (np.argwhere(is_cell) + 1).tolist()}
    straight = _straight_runs(seen, explained)
    runs = [(run, traces) for run, traces in straight if cells.issuperset(run)]
    strays, unexplained = [], seen - explained
    while runs:
        run, traces = max(runs, key=lambda pair: len(unexplained.intersection(pair[1])))
        if len(unexplained.intersection(traces)) < MIN_OWN_TRACES:
            break
        strays.append(Stray(run))
        unexplained -= set(traces)
    return tuple(sorted(strays, key=lambda stray: stray.cells))


def _straight_runs(
    seen: set[Trace], explained: set[Trace]
) -> Iterator[tuple[tuple[Cell, ...], list[Trace]]]:
    """Each unexplained stroke, and each row of ringed cells, with its traces."""
    for kind, step in list(enumerate(TRACES))[1:]:
        for starts in _chains(_cells_with(seen - explained, kind), step):
            row, column = starts[-1]
            run = (*starts, (row + step[0], column + step[1]))
            yield run, link_traces(run)
        for run in _chains(_cells_with(seen, ALONE), step):
            of_cells = enumerate(cell_traces(run))
            own = [at for at, trace in of_cells if trace not in explained]
            is_mostly_own = bool(own) and 2 * len(own) > own[-1] - own[0]
            if len(run) >= MIN_STRAY and is_mostly_own:
                run = run[own[0] : own[-1] + 1]
                yield run, cell_traces(run)


def _cells_with(traces: set[Trace], kind: int) -> set[Cell]:
    return {(row + 1, column + 1) for row, column, own in traces if own == kind}


def _chains(cells: set[Cell], step: tuple[int, int]) -> Iterable[tuple[Cell, ...]]:
    for row, column in sorted(cells):
        if (row - step[0], column - step[1]) not in cells:
            chain = [(row, column)]
            while (
                following := (chain[-1][0] + step[0], chain[-1][1] + step[1])
            ) in cells:
                chain.append(following)
            yield tuple(chain)
