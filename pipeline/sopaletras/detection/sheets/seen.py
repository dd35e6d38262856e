"""A sheet, as detection finds it and OCR fills it in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.detection.grid.judge.scoring import Candidate
from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.detection.sheets.outlines import Outline
from sopaletras.values import LetterGrid, Notice, TextLine

SURE_PRINT = 0.7  # the mean confidence in a line's characters


@dataclass(frozen=True)
class SeenSheet:
    outline: Outline
    candidates: Sequence[Candidate] = ()  # for its grids
    is_alone: bool = False  # in its picture
    grids: Sequence[LetterGrid] = ()
    lines: Sequence[TextLine] = ()
    flat: FlatPage | None = None
    notice: Notice | None = None  # why a grid that was seen is not among them
    contrast: float | None = None  # of its print
    is_inked: bool = False  # as in Reading

    @property
    def bounds(self) -> np.ndarray | None:
        """The corners of its part of the picture, unless it has all of it."""
        return None if self.is_alone else self.outline.corners

    @property
    def has_print(self) -> bool:
        return any(map(is_print, self.lines))


def is_print(line: TextLine) -> bool:
    """Whether it is print, and not the grain of a desk or the edge of the paper."""
    has_letters = any(map(str.isalnum, line.text))
    return has_letters and line.transcript.mean_confidence > SURE_PRINT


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
