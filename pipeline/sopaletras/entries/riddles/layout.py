"""Which pieces of a page's print stand in the place of its words."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from sopaletras.entries.hints import lexicon
from sopaletras.entries.spans import SAME_ROW, Span
from sopaletras.model import Box, Grid, TextLine
from sopaletras.model.letters import fold
from sopaletras.model.lines import Step

LEGIBLE = 0.6  # the mean confidence in a line's characters
SAME_SIZE = 1.3  # the ratio of two lines' heights
IN_COLUMN = 1.2  # in heights of a capital, between two lines' starts or middles
NEXT_ROW = 1.35  # in the usual step from one row to the next
LONE_STEP = 3.0  # in heights of a capital: that step, where only one row shows
WRAP_STEP = 2.3  # in heights of a capital: the furthest down that a clue goes on
MIN_CLUES = 3
# A number, a letter or a bullet. S and I are how a 5 and a 1 are misread.
MARKER = re.compile(
    r"\s*(?:\(?(\d{1,3})\s*[.):-]+|(\d{1,3})\s(?=\D)|\(?[a-zA-Z]\)|[a-zSI]\.(?=\s)|[-•→](?=\s*[^\W_]{2}|\s))\s*"
)
ANSWER_LINE = re.compile(r"\s(?:[_.-]*_[\s_.:-]*|\.{4,})$")  # to write on; a faint one reads partly as dots


@dataclass(frozen=True, eq=False)
class Piece:
    """Print, or typed text, that stands for one word."""

    text: str
    lines: tuple[TextLine, ...] = ()
    box: Box | None = None
    steps: tuple[Step, ...] = ()  # what each of its characters may be; none if they are certain


def lines_of(grid: Grid, others: Sequence[Grid], lines: Sequence[TextLine]) -> list[TextLine]:
    """Those that are nearer to this grid than to another."""

    def distance(line: TextLine, own: Grid) -> float:
        left, top, right, bottom = own.flat or line.flat
        return math.hypot(
            max(left - line.flat[2], line.flat[0] - right, 0), max(top - line.flat[3], line.flat[1] - bottom, 0)
        )

    return [line for line in lines if all(distance(line, grid) <= distance(line, other) for other in others)]


def piece_of(line: TextLine, start: int = 0, stop: int | None = None) -> Piece:
    """Part of a line or, by default, all of it but its number or bullet."""
    marker = MARKER.match(line.text) if not start else None
    start, stop = marker.end() if marker else start, len(line.text) if stop is None else stop
    start = min(start, stop)
    transcript = line.transcript
    pairs = zip(line.text[start:stop], transcript.runs[start:stop], strict=True)
    steps = tuple(max((transcript.steps[at] for at in run), key=lambda step: step[own]) for own, run in pairs)
    return Piece(line.text[start:stop], (line,), Span(line, start, stop).box, steps)


def is_legible(line: TextLine) -> bool:
    return any(map(str.isalpha, line.text)) and not line.turn and line.transcript.mean_confidence > LEGIBLE


def _is_same_size(first: float, second: float) -> bool:
    return max(first, second) < SAME_SIZE * min(first, second)


def _in_column(first: TextLine, second: TextLine) -> bool:
    starts, ends = (first.flat[side] - second.flat[side] for side in (0, 2))
    return min(abs(starts), abs(starts + ends) / 2) < IN_COLUMN * first.height


def siblings(members: Sequence[TextLine], lines: Sequence[TextLine]) -> list[TextLine]:
    """The other lines that stand in the members' columns as they do, and so are of the same list."""
    height = median(line.height for line in members)
    drops = [[own.flat[3] - line.flat[3] for own in members if _in_column(line, own)] for line in members]
    steps = [min(below) for own in drops if (below := [drop for drop in own if drop > height])]
    reach = NEXT_ROW * (median(steps) if steps else LONE_STEP * height)
    longest = max(len(line.text) for line in members)
    found, waiting = (
        list(members),
        [line for line in lines if line not in members and _is_same_size(line.height, height)],
    )
    waiting = [line for line in waiting if any(map(str.isalpha, line.text)) and len(line.text) < 1.5 * longest]
    for member in found:
        near = [line for line in waiting if _in_column(member, line) and abs(line.flat[3] - member.flat[3]) < reach]
        found += [line for line in near if not is_heading(line)]
        waiting = [line for line in waiting if line not in near]
    return found[len(members) :]


def is_heading(line: TextLine) -> bool:
    """A label, or a line that speaks of the puzzle itself."""
    words = [fold(word) for word in re.findall(r"[^\W_]+", line.text)]
    is_label = bool(words) and words[0] in lexicon()["label"] and len(words) < 4
    return is_label or sum(word in lexicon()["puzzle"] for word in words) > (len(words) > 3) or line.text.endswith(":")


def in_list_order(pieces: Sequence[Piece]) -> list[Piece]:
    """By their numbers if they have any, and else column by column."""
    markers = [MARKER.match(piece.lines[0].text) for piece in pieces]
    numbers = [int(own) if marker and (own := marker[1] or marker[2]) else None for marker in markers]
    if None not in numbers and len(set(numbers)) == len(pieces):
        return [piece for _, piece in sorted(zip(numbers, pieces, strict=True), key=lambda pair: pair[0] or 0)]
    columns, right, count = dict[Piece, int](), -math.inf, 0
    for piece in sorted(pieces, key=lambda own: own.lines[0].flat[0]):
        count += piece.lines[0].flat[0] > right
        columns[piece], right = count, max(right, piece.lines[0].flat[2])
    return sorted(pieces, key=lambda own: (columns[own], own.lines[0].flat[3]))


def clue_pieces(lines: Sequence[TextLine]) -> list[Piece]:
    """The page's longest run of clues: lines with a number, a bullet or a blank, or else a column of like lines."""
    rows = _rows([line for line in lines if line.text.strip() and not line.turn])
    rows = [row for row in rows if any(map(is_legible, row))]
    for opens_a_clue in (_has_marker, _has_blank, _is_plain_line):
        starts = [row for row in rows if opens_a_clue(row)]
        group = _largest_group(starts)
        if len(group) >= MIN_CLUES:
            rest = [row for row in rows if row not in group]
            return in_list_order([_as_clue(row) for row in _with_wrapped(group, rest, opens_a_clue is _is_plain_line)])
    return []


Row = list[TextLine]  # lines that follow one another across a small gap or a blank


def _rows(lines: Sequence[TextLine]) -> list[Row]:
    rows = list[Row]()
    for line in sorted(lines, key=lambda own: own.flat[0]):
        row = next((row for row in rows if _runs_on(row[-1], line)), None)
        if row is None:
            rows.append([line])
        else:
            row.append(line)
    return sorted(rows, key=lambda row: row[0].flat[3])


def _runs_on(first: TextLine, second: TextLine) -> bool:
    """A number runs on into its clue, and a sentence goes on in lower case after its blank."""
    gap = (second.flat[0] - first.flat[2]) / first.height
    if abs(first.flat[3] - second.flat[3]) > SAME_ROW * first.height or gap < -1:
        return False
    if not any(map(str.isalpha, first.text)):
        return gap < 4
    is_sentence = first.text.lstrip("0123456789.)-•→ ")[:1].isupper() and not first.text.rstrip("_ ").endswith(
        (".", "?")
    )
    goes_on = second.text.lstrip("_ ")[:1].islower() or second.text.startswith("(")
    return (gap < 14 and is_sentence and goes_on and not MARKER.match(second.text)) or (
        gap < 4 and second.text[0] == "("
    )


def _text(row: Row) -> str:
    return " ".join(line.text for line in row)


def _has_marker(row: Row) -> bool:
    return bool(MARKER.match(_text(row))) and not _is_instruction(row)


def _has_blank(row: Row) -> bool:
    return ("_" in _text(row) or _text(row).endswith("?")) and _is_plain_line(row)


def _is_plain_line(row: Row) -> bool:
    return not is_heading(row[0]) and not _is_instruction(row)


def _is_instruction(row: Row) -> bool:
    words = [fold(word) for word in re.findall(r"[^\W\d_]+", _text(row))]
    return bool(words) and words[0] in lexicon()["asking"] and words[0] not in ("ARE", "HAY")


def _largest_group(rows: Sequence[Row]) -> list[Row]:
    """Rows of one size, each of which has another close over it or under it."""
    heights = [max(row, key=lambda line: len(line.text)).height for row in rows]
    votes = Counter({at: sum(_is_same_size(own, other) for other in heights) for at, own in enumerate(heights)})
    usual = heights[votes.most_common(1)[0][0]] if rows else 0
    alike = [row for row, height in zip(rows, heights, strict=True) if _is_same_size(height, usual)]
    drops = [
        min(
            (abs(row[0].flat[3] - own[0].flat[3]) for own in alike if own is not row and _in_column(row[0], own[0])),
            default=math.inf,
        )
        for row in alike
    ]
    reach = 3.2 * min(median(drops), 4 * usual) if drops else 0
    if alike and not MARKER.match(_text(alike[len(alike) // 2])):
        reach /= 2
    return [row for row, drop in zip(alike, drops, strict=True) if drop < reach]


def _with_wrapped(starts: Sequence[Row], rest: Sequence[Row], are_unmarked: bool) -> list[Row]:
    """Each row with those that carry it on. Among plain lines, one in lower case carries on a sentence."""
    begin_sentences = are_unmarked and 2 * sum(_text(row)[0].isupper() for row in starts) > len(starts)
    loose = [row for row in starts if begin_sentences and _text(row)[0].islower()]
    clues = [list(row) for row in starts if row not in loose]
    for row in sorted([*rest, *loose], key=lambda own: own[0].flat[3]):
        line = row[0]
        for clue in clues:
            drop, indent = (
                (line.flat[3] - clue[-1].flat[3]) / line.height,
                (line.flat[0] - clue[0].flat[0]) / line.height,
            )
            if SAME_ROW < drop < WRAP_STEP and -1 < indent < 5 and not is_heading(line) and not _has_marker(row):
                clue += row
                break
    return clues


def _as_clue(row: Row) -> Piece:
    text = _text(row)
    marker = MARKER.match(text)
    text = re.sub(r"_{4,}", "___", text[marker.end() if marker else 0 :]).strip()
    first = next(line for line in row if any(map(str.isalpha, line.text)))
    return Piece(ANSWER_LINE.sub("", text) or text, tuple(row), first.box)
