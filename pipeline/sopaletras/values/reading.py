"""What OCR made of a page. Solving needs nothing else."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from sopaletras.values.lines import Flat, TextLine
from sopaletras.values.notices import Notice
from sopaletras.values.results import Box

NO_CELL = "."
UNREADABLE = "?"
WILDCARD = "*"
SIDES = ("top", "right", "bottom", "left")  # of a picture


@dataclass(frozen=True)
class LetterGrid:
    """Upright letters. A text puzzle has `rows` alone, and perhaps `tokens`."""

    rows: tuple[str, ...]  # one character a cell
    centres: np.ndarray | None = None  # M x N x 2
    # M x N x len(alphabet); what is short of 1 is "unreadable".
    probabilities: np.ndarray | None = None
    alphabet: str = ""  # folded letters
    notices: tuple[Notice, ...] = ()
    # Only where some cell holds several letters.
    tokens: tuple[tuple[str, ...], ...] | None = None
    # Log odds that it is a word search, by its looks; None where that is settled.
    score: float | None = None
    # M x N log odds; a cell below 0 stays only if words bear it out.
    belonging: np.ndarray | None = None
    # M x N x features, kept for hard pages: like cells hold one letter.
    looks: np.ndarray | None = None
    flat: Flat | None = None
    pen: np.ndarray | None = None  # as values.pen describes it; None where nobody asked
    # Of its letters, from 0 to 1, where it was read from pixels.
    contrast: float | None = None
    is_mirrored: bool = False
    is_grey: bool = False  # its picture has no colour, and may have lost a highlighter
    # Of a sheet in a pile: its squared-up picture, as ocr.pen.ink makes it.
    ink: bytes = b""
    title: str | None = None  # as a text puzzle gives it, in place of the one read

    @staticmethod
    def of(cells: Sequence[Sequence[str]]) -> LetterGrid:
        """From each cell's text."""
        rows = tuple("".join(token[0] for token in row) for row in cells)
        has_tokens = any(len(token) > 1 for row in cells for token in row)
        return LetterGrid(rows, tokens=tuple(map(tuple, cells)) if has_tokens else None)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @cached_property
    def lists(self) -> dict[Hashable, Any]:
        """The solver's memory of the lists that it has read against this very grid.

        A worker reads one to see what is in dispute, and the run need not read it again.
        """
        return {}

    def cells(self) -> np.ndarray:
        """M x N: each cell's text."""
        return np.array(self.tokens or [list(row) for row in self.rows], object)

    def with_cells(self, cells: np.ndarray) -> LetterGrid:
        """With other texts, and without the border lines that they leave empty."""
        rows, columns = np.nonzero(cells != NO_CELL)
        box = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        values = vars(self).items()
        arrays = {name: own[box] for name, own in values if isinstance(own, np.ndarray)}
        letters = LetterGrid.of(cells[box].tolist())
        return replace(self, rows=letters.rows, tokens=letters.tokens, **arrays)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Entry:
    """A word to find."""

    text: str
    box: Box | None = None
    note: str | None = None
    # What is printed in its place. Its text is then the answer, or empty.
    clue: str | None = None
    sureness: float = 1.0  # the probability that this is the answer
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """Of a page, or of one sheet of a page.

    A page of several has nothing but its `sheets`.
    """

    number: int  # of the page
    width: float | None = None
    height: float | None = None
    unit: str | None = None
    grids: tuple[LetterGrid, ...] = ()
    lines: tuple[TextLine, ...] = ()
    # For each grid, the words that a text puzzle gave it.
    written: tuple[tuple[str, ...] | None, ...] = ()
    notice: Notice | None = None  # why there is no grid
    failed: bool = False
    models: str = ""  # the versions of the networks that read it
    label: str | None = None  # that a PDF gives the page
    name_line: bytes = b""  # of a sheet whose pen was read, as a JPEG
    # Of a sheet in a pile: a coarse picture of the page, as ocr.pen.ink makes it.
    ink: bytes = b""
    contrast: float | None = None  # of its print
    # It has more ink than shows through paper, however faint a blur has made it.
    is_inked: bool = False
    # The part of the page that is this sheet's, where it has several.
    outline: Box | None = None
    name_box: Box | None = None  # where its name line was cut
    is_strip: bool = False  # only the edge of a facing page, which may lend a list
    sheets: tuple[Reading, ...] = ()

    @property
    def size(self) -> tuple[float, float] | None:
        """The page's width and height. A text puzzle has none."""
        return (self.width, self.height) if self.width and self.height else None

    @property
    def parts(self) -> tuple[Reading, ...]:
        """Its sheets, or itself."""
        return self.sheets or (self,)

    def with_parts(self, parts: Sequence[Reading]) -> Reading:
        return replace(self, sheets=tuple(parts)) if self.sheets else parts[0]


def box_round(points: np.ndarray, reach: float) -> Box:
    """The upright box round some cells' centres. `reach` is the width of a cell."""
    left, top = (points.min(0) - reach / 2).round(1).tolist()
    right, bottom = (points.max(0) + reach / 2).round(1).tolist()
    return (left, top), (right, top), (right, bottom), (left, bottom)
