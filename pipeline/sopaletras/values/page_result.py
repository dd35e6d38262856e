"""All that is known of one page, as programs get it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

from sopaletras.values.records import FORMAT, check_puzzle, from_record, to_record
from sopaletras.values.results import (
    Box,
    Finding,
    Frame,
    Puzzle,
    Sheet,
    Solution,
    Status,
)

ALWAYS = {"always": True}  # such a field is in the record even where it has its default
MAX_COORDINATE = 1e6
CORNERS = 4  # of a box


@dataclass(frozen=True)
class PageResult:
    source: str
    page: int
    status: Status
    message: str | None = field(default=None, metadata=ALWAYS)
    output: str | None = field(default=None, metadata=ALWAYS)
    width: float | None = field(default=None, metadata=ALWAYS)
    height: float | None = field(default=None, metadata=ALWAYS)
    unit: str | None = field(default=None, metadata=ALWAYS)
    puzzles: tuple[Puzzle, ...] = field(default=(), metadata=ALWAYS)
    warnings: tuple[str, ...] = field(default=(), metadata=ALWAYS)
    frames: tuple[Frame, ...] = field(default=(), metadata=ALWAYS)
    solutions: tuple[Solution, ...] = ()
    findings: tuple[Finding, ...] | None = None  # from proof-reading alone
    error: str | None = None  # a stable code for the cause
    folio: str | None = None  # the page's own printed number or label
    # Its lines, which a score must not cover.
    _print: tuple[Box, ...] = field(default=(), repr=False, compare=False)
    # As a JPEG, of a sheet that was graded.
    _name_line: bytes = field(default=b"", repr=False, compare=False)
    # Of the source's content, so that a file that has changed is known.
    digest: str | None = None
    back: bool = False  # it is the blank back of a sheet, through which the front shows
    name_box: Box | None = None  # round the name line, of a sheet that was graded
    # On a pile's last page: the pupils whose sheets the pile lacks.
    missing: tuple[str, ...] = ()
    outline: Box | None = None  # only in what `by_sheet` gives
    sheets: tuple[Sheet, ...] = ()  # where it has several
    sheet: int | None = None  # only in what `by_sheet` gives
    list_of: str | None = None  # the source whose list this photo holds

    def by_sheet(self) -> tuple[PageResult, ...]:
        """A result for each of its sheets, with that one's puzzles and warnings."""
        if not self.sheets or self.status == "error":
            return (self,)
        return tuple(
            replace(
                self,
                **vars(sheet),
                sheets=(),
                missing=self.missing if sheet is self.sheets[-1] else (),
                puzzles=tuple(
                    own for own in self.puzzles if (own.sheet or 1) == sheet.sheet
                ),
                solutions=tuple(
                    own for own in self.solutions if (own.sheet or 1) == sheet.sheet
                ),
            )
            for sheet in self.sheets
        )

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        heading = escape(f"{self.source}, {self.page}: {self.message or self.status}")
        puzzles = "".join(puzzle._repr_html_() for puzzle in self.puzzles)
        return f"<p><b>{heading}</b></p>{puzzles}"

    def to_dict(self) -> dict[str, Any]:
        """The page's JSON record."""
        return {"format": FORMAT} | to_record(self)

    @staticmethod
    def from_dict(record: Mapping[str, Any]) -> PageResult:
        """The result that a JSON record of any release stands for.

        A wrong one raises SopaError.
        """
        return from_record(record, PageResult, _check)


def _check(result: PageResult) -> None:
    """What types cannot say: that it can be drawn."""
    boxes = [frame.box for frame in result.frames]
    points = [
        (side, side) for side in (result.width, result.height) if side is not None
    ]
    if result.page < 1 or any(side < 1 for side, _ in points):
        raise ValueError("page, width and height must be at least 1")
    for puzzle in result.puzzles:
        check_puzzle(puzzle)
        boxes += [word.box for word in puzzle.words if word.box]
        points += [point for row in puzzle.centres or () for point in row if point]
    for sheet in result.by_sheet():
        points += sheet.outline or ()
        boxes += [sheet.name_box] if sheet.name_box else []
    if any(len(box) != CORNERS for box in boxes):
        raise ValueError("a box must have four corners")
    numbers = (number for own in (points, *boxes) for point in own for number in point)
    if not all(abs(number) <= MAX_COORDINATE for number in numbers):
        raise ValueError("a point lies too far off the page")
    if any(len(set(map(len, each.grid))) > 1 for each in result.solutions):
        raise ValueError("every row of a solution must have the same length")


def sheets_of(pages: Sequence[PageResult]) -> list[PageResult]:
    return [sheet for page in pages for sheet in page.by_sheet()]
