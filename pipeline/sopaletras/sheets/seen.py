"""A sheet, as the stages that need pixels have it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.sheets.outlines import Outline
from sopaletras.text.flattening import FlatPage
from sopaletras.values import Grid, Notice, TextLine

SURE_PRINT = 0.7  # the mean confidence in a line's characters


@dataclass(frozen=True)
class SeenSheet:
    outline: Outline
    grids: Sequence[Grid] = ()
    lines: Sequence[TextLine] = ()
    flat: FlatPage | None = None
    notice: Notice | None = None  # why a grid that was seen is not among them
    contrast: float | None = None  # of its print
    is_inked: bool = False  # as in Reading

    @property
    def has_print(self) -> bool:
        return any(map(is_print, self.lines))


def is_print(line: TextLine) -> bool:
    """Whether it is print, and not the grain of a desk or the edge of the paper."""
    return (
        any(map(str.isalnum, line.text))
        and line.transcript.mean_confidence > SURE_PRINT
    )


def in_reading_order(sheets: Sequence[SeenSheet], axes: np.ndarray) -> list[SeenSheet]:
    """Rows from the top, each from the left.

    `axes` point along a line of print, and down.
    """
    upright = np.linalg.inv(axes)
    waiting = [(sheet, sheet.outline.corners @ upright) for sheet in sheets]
    ordered = list[SeenSheet]()
    while waiting:
        highest = min(
            (corners for _, corners in waiting), key=lambda own: own[:, 1].mean()
        )
        foot = np.percentile(highest[:, 1], 75)
        row = [pair for pair in waiting if pair[1][:, 1].mean() <= foot]
        waiting = [pair for pair in waiting if pair[1][:, 1].mean() > foot]
        ordered += [
            sheet for sheet, _ in sorted(row, key=lambda pair: pair[1][:, 0].mean())
        ]
    return ordered
