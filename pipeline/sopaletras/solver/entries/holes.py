"""A place in a column of entries where one more would stand, and nothing was read."""

from collections.abc import Iterator, Sequence

import numpy as np

from sopaletras.values import Box, Notice, TextLine

# From one entry to the next below, that must be alike to tell the list's pitch.
MIN_STEPS = 3
SLACK = 0.12  # in that pitch


def holes(entries: Sequence[TextLine], lines: Sequence[TextLine]) -> Iterator[Notice]:
    """`entries` are the list's lines, and `lines` all the page's legible ones."""
    listed = set(entries)
    followed = ((line, _next_below(line, lines)) for line in entries)
    pairs = [(line, below) for line, below in followed if below and below in listed]
    if not pairs:
        return
    steps = np.array([below.flat.bottom - line.flat.bottom for line, below in pairs])
    ratios = steps / np.percentile(steps, 50, method="lower")
    if np.count_nonzero(np.abs(ratios - 1) < SLACK) < MIN_STEPS:
        return
    for (line, below), ratio in zip(pairs, ratios, strict=True):
        skips_one = abs(ratio - 2) < SLACK
        if skips_one and not _is_empty_row(line, below, entries):
            yield Notice("list_gap", box=_box_between(line, below, entries))


def _box_between(above: TextLine, below: TextLine, entries: Sequence[TextLine]) -> Box:
    """That of the column's shortest entry, which any entry there would cover."""
    column = [entry for entry in entries if entry.flat.shares_column(above.flat)]
    shortest = min(column, key=lambda entry: entry.flat.width, default=above)
    corners = np.array(shortest.box)
    down = (corners[3] - corners[0]) / shortest.height
    drop = (above.flat.bottom + below.flat.bottom) / 2 - shortest.flat.bottom
    return tuple(map(tuple, (corners + drop * down).tolist()))


def _next_below(line: TextLine, lines: Sequence[TextLine]) -> TextLine | None:
    middle = line.flat.bottom - line.height / 2
    lower = (other for other in lines if other.flat.top > middle)
    under = (other for other in lower if other.flat.shares_column(line.flat))
    return min(under, key=lambda other: other.flat.bottom, default=None)


def _is_empty_row(
    above: TextLine, below: TextLine, entries: Sequence[TextLine]
) -> bool:
    """Whether the list has other columns, and they skip that row too."""
    has_other_columns = any(
        entry is not below and entry.is_level_with(below) for entry in entries
    )
    baseline = (above.flat.bottom + below.flat.bottom) / 2
    is_row_used = any(
        abs(entry.flat.bottom - baseline) < below.height for entry in entries
    )
    return has_other_columns and not is_row_used
