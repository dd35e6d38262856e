"""A place in a column of entries where one more would stand, and nothing was read."""

from collections.abc import Iterator, Sequence

import numpy as np

from sopaletras.model import Notice, TextLine

MIN_STEPS = 3  # from one entry to the next below, that must be alike to tell the list's pitch
SLACK = 0.12  # in that pitch


def holes(entries: Sequence[TextLine], lines: Sequence[TextLine]) -> Iterator[Notice]:
    """`entries` are the lines that the list is on, and `lines` all those of the page that can be read."""
    listed = set(map(id, entries))
    pairs = [(line, below) for line in entries if (below := _next_below(line, lines)) and id(below) in listed]
    steps = np.array([below.flat[3] - line.flat[3] for line, below in pairs])
    if not len(steps):
        return
    ratios = steps / np.percentile(steps, 50, method="lower")
    if (np.abs(ratios - 1) < SLACK).sum() < MIN_STEPS:
        return
    for (line, below), ratio in zip(pairs, ratios, strict=True):
        if abs(ratio - 2) < SLACK and not _is_empty_row(line, below, entries):
            yield Notice("list_gap", box=tuple(map(tuple, np.mean([line.box, below.box], 0).tolist())))


def _next_below(line: TextLine, lines: Sequence[TextLine]) -> TextLine | None:
    middle = line.flat[3] - line.height / 2
    under = (own for own in lines if own.flat[1] > middle and own.shares_column(line))
    return min(under, key=lambda own: own.flat[3], default=None)


def _is_empty_row(above: TextLine, below: TextLine, entries: Sequence[TextLine]) -> bool:
    """Whether the list has other columns, and they skip that row too."""
    beside = [own for own in entries if own is not below and abs(own.flat[3] - below.flat[3]) < below.height / 2]
    middle = (above.flat[3] + below.flat[3]) / 2
    return bool(beside) and not any(abs(own.flat[3] - middle) < below.height for own in entries)
