"""The pieces of a page's print that may stand in the place of its words, and how they
stand to each other.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from sopaletras.entries.hints import lexicon
from sopaletras.entries.spans import Span, column_numbers
from sopaletras.values import Box, Grid, TextLine
from sopaletras.values.letters import fold
from sopaletras.values.lines import Step

LEGIBLE = 0.6  # the mean confidence in a line's characters
SAME_SIZE = 1.3  # the ratio of two lines' heights
IN_COLUMN = 1.2  # in heights of a capital, between two lines' starts or middles
NEXT_ROW = 1.35  # in the usual step from one row to the next
LONE_STEP = 3.0  # in heights of a capital: that step, where only one row shows
LONGEST_SIBLING = 1.5  # in the length of a list's longest line
SHORT_LINE = 3  # words
# A number, a letter or a bullet. S and I are how a 5 and a 1 are misread.
MARKER = re.compile(
    r"\s*(?:\(?(\d{1,3})\s*[.):-]+|(\d{1,3})\s(?=\D)|\(?[a-zA-Z]\)|[a-zSI]\.(?=\s)|[-•→](?=\s*[^\W_]{2}|\s))\s*"
)


@dataclass(frozen=True, eq=False)
class Piece:
    """Print, or typed text, that stands for one word."""

    text: str
    lines: tuple[TextLine, ...] = ()
    box: Box | None = None
    # What each of its characters may be; none if they are certain.
    steps: tuple[Step, ...] = ()


def piece_of(line: TextLine, start: int = 0, stop: int | None = None) -> Piece:
    """Part of a line or, by default, all of it but its number or bullet."""
    stop = len(line.text) if stop is None else stop
    if not start and (marker := MARKER.match(line.text)):
        start = marker.end()
    start = min(start, stop)
    steps = tuple(line.transcript.surest_step(at) for at in range(start, stop))
    return Piece(line.text[start:stop], (line,), Span(line, start, stop).box, steps)


def lines_of(
    grid: Grid, others: Sequence[Grid], lines: Sequence[TextLine]
) -> list[TextLine]:
    """Those that are nearer to this grid than to another."""
    return [
        line
        for line in lines
        if all(_distance(line, grid) <= _distance(line, other) for other in others)
    ]


def _distance(line: TextLine, grid: Grid) -> float:
    if grid.flat is None:
        return 0
    across = max(grid.flat.left - line.flat.right, line.flat.left - grid.flat.right, 0)
    down = max(grid.flat.top - line.flat.bottom, line.flat.top - grid.flat.bottom, 0)
    return math.hypot(across, down)


def has_letters(line: TextLine) -> bool:
    return any(map(str.isalpha, line.text))


def is_legible(line: TextLine) -> bool:
    return (
        has_letters(line)
        and not line.turn
        and line.transcript.mean_confidence > LEGIBLE
    )


def is_heading(line: TextLine) -> bool:
    """Whether it is a label, or speaks of the puzzle itself."""
    words = [fold(word) for word in re.findall(r"[^\W_]+", line.text)]
    is_short = len(words) <= SHORT_LINE
    is_label = is_short and bool(words) and words[0] in lexicon()["label"]
    puzzle_words = sum(word in lexicon()["puzzle"] for word in words)
    return is_label or puzzle_words >= (1 if is_short else 2) or line.text.endswith(":")


def is_same_size(first: float, second: float) -> bool:
    return max(first, second) < SAME_SIZE * min(first, second)


def are_aligned(first: TextLine, second: TextLine) -> bool:
    """Whether they begin at one margin, or have one middle."""
    starts = first.flat.left - second.flat.left
    ends = first.flat.right - second.flat.right
    return min(abs(starts), abs(starts + ends) / 2) < IN_COLUMN * first.height


def siblings(members: Sequence[TextLine], lines: Sequence[TextLine]) -> list[TextLine]:
    """The other lines that stand in the members' columns as they do, and so are of the
    same list.
    """
    height = median(line.height for line in members)
    reach = NEXT_ROW * _row_step(members, height)
    longest = LONGEST_SIBLING * max(len(line.text) for line in members)
    waiting = [
        line
        for line in lines
        if line not in members and is_same_size(line.height, height)
    ]
    waiting = [
        line for line in waiting if has_letters(line) and len(line.text) < longest
    ]
    found = list(members)
    for member in found:  # it grows meanwhile
        aligned = (line for line in waiting if are_aligned(member, line))
        near = [
            line
            for line in aligned
            if abs(line.flat.bottom - member.flat.bottom) < reach
        ]
        found += [line for line in near if not is_heading(line)]
        waiting = [line for line in waiting if line not in near]
    return found[len(members) :]


def _row_step(lines: Sequence[TextLine], height: float) -> float:
    """The usual distance from one of these lines to the next one under it."""
    steps = []
    for line in lines:
        drops = (
            other.flat.bottom - line.flat.bottom
            for other in lines
            if are_aligned(line, other)
        )
        if below := [drop for drop in drops if drop > height]:
            steps.append(min(below))
    return median(steps) if steps else LONE_STEP * height


def in_list_order(pieces: Sequence[Piece]) -> list[Piece]:
    """By their numbers if each has its own, and else column by column."""
    numbered = {
        number: piece for piece in pieces if (number := _number(piece)) is not None
    }
    if len(numbered) == len(pieces):
        return [numbered[number] for number in sorted(numbered)]
    columns = column_numbers([piece.lines[0] for piece in pieces])
    return sorted(
        pieces, key=lambda piece: (columns[piece.lines[0]], piece.lines[0].flat.bottom)
    )


def _number(piece: Piece) -> int | None:
    marker = MARKER.match(piece.lines[0].text)
    digits = marker and (marker[1] or marker[2])
    return int(digits) if digits else None
