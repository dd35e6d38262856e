"""Find a page's clues: sentences that may have a number, a blank in their middle, and a
second line.
"""

import math
import re
from collections.abc import Sequence
from statistics import median

from sopaletras.entries.hints import lexicon
from sopaletras.entries.riddles.pieces import (
    MARKER,
    Piece,
    are_aligned,
    has_letters,
    in_list_order,
    is_heading,
    is_legible,
    is_same_size,
)
from sopaletras.entries.spans import SAME_ROW
from sopaletras.values import TextLine
from sopaletras.values.letters import fold

MIN_CLUES = 3
# These lengths are in heights of a capital.
NEAR_GAP = 4  # from a number to its clue, or from a clue to its length in brackets
WIDEST_BLANK = 14
WRAP_STEP = 2.3  # the furthest down that a clue goes on
WRAP_INDENTS = (-1, 5)
WIDEST_STEP = 4  # that counts as usual, from one clue to the next
# In that usual step: the furthest that a clue stands from the next.
MARKED_REACH, PLAIN_REACH = 3.2, 1.6
# To write on; a faint one reads partly as dots.
ANSWER_LINE = re.compile(r"\s(?:[_.-]*_[\s_.:-]*|\.{4,})$")
STATING_VERBS = ("ARE", "HAY")  # an instruction may begin so, and so may a clue

Row = list[TextLine]  # lines that follow one another across a small gap or a blank


def clue_pieces(lines: Sequence[TextLine]) -> list[Piece]:
    """The page's longest run of clues: lines with a number, a bullet or a blank, or
    else a column of like lines.
    """
    level = [line for line in lines if line.text.strip() and not line.turn]
    rows = [row for row in _rows(level) if any(map(is_legible, row))]
    for opens_a_clue in (_has_marker, _has_blank, _is_plain_line):
        starts = _largest_group([row for row in rows if opens_a_clue(row)])
        if len(starts) < MIN_CLUES:
            continue
        rest = [row for row in rows if row not in starts]
        loose = _sentence_ends(starts) if opens_a_clue is _is_plain_line else []
        clues = _with_wrapped([row for row in starts if row not in loose], rest + loose)
        return in_list_order([_as_clue(row) for row in clues])
    return []


def _rows(lines: Sequence[TextLine]) -> list[Row]:
    """From the top."""
    rows = list[Row]()
    for line in sorted(lines, key=lambda line: line.flat.left):
        row = next((row for row in rows if _runs_on(row[-1], line)), None)
        if row is None:
            rows.append([line])
        else:
            row.append(line)
    return sorted(rows, key=_baseline)


def _runs_on(first: TextLine, second: TextLine) -> bool:
    """A number runs on into its clue, and a sentence goes on in lower case after its
    blank.
    """
    gap = (second.flat.left - first.flat.right) / first.height
    is_level = abs(first.flat.bottom - second.flat.bottom) <= SAME_ROW * first.height
    if not is_level or gap < -1:
        return False
    opens_brackets = second.text.startswith("(")
    if gap < NEAR_GAP and (opens_brackets or not has_letters(first)):
        return True
    is_begun = first.text.lstrip("0123456789.)-•→ ")[:1].isupper()
    is_ended = first.text.rstrip("_ ").endswith((".", "?"))
    goes_on = second.text.lstrip("_ ")[:1].islower() or opens_brackets
    return (
        gap < WIDEST_BLANK
        and is_begun
        and not is_ended
        and goes_on
        and not MARKER.match(second.text)
    )


def _text(row: Row) -> str:
    return " ".join(line.text for line in row)


def _baseline(row: Row) -> float:
    return row[0].flat.bottom


def _height(row: Row) -> float:
    return max(row, key=lambda line: len(line.text)).height


def _has_marker(row: Row) -> bool:
    return bool(MARKER.match(_text(row))) and not _is_instruction(row)


def _has_blank(row: Row) -> bool:
    return ("_" in _text(row) or _text(row).endswith("?")) and _is_plain_line(row)


def _is_plain_line(row: Row) -> bool:
    return not is_heading(row[0]) and not _is_instruction(row)


def _is_instruction(row: Row) -> bool:
    first_word = re.search(r"[^\W\d_]+", _text(row))
    verb = fold(first_word[0]) if first_word else ""
    return verb in lexicon()["asking"] and verb not in STATING_VERBS


def _largest_group(rows: Sequence[Row]) -> list[Row]:
    """Rows of the commonest size, each of which has another close over it
    or under it.
    """
    if not rows:
        return []
    heights = list(map(_height, rows))
    usual = max(
        heights,
        key=lambda height: sum(is_same_size(height, other) for other in heights),
    )
    alike = [row for row in rows if is_same_size(_height(row), usual)]
    steps = [_step_to_nearest(row, alike) for row in alike]
    are_marked = MARKER.match(_text(alike[len(alike) // 2]))
    reach = (MARKED_REACH if are_marked else PLAIN_REACH) * min(
        median(steps), WIDEST_STEP * usual
    )
    return [row for row, step in zip(alike, steps, strict=True) if step < reach]


def _step_to_nearest(row: Row, rows: Sequence[Row]) -> float:
    aligned = (
        other for other in rows if other is not row and are_aligned(row[0], other[0])
    )
    return min(
        (abs(_baseline(row) - _baseline(other)) for other in aligned), default=math.inf
    )


def _sentence_ends(rows: Sequence[Row]) -> list[Row]:
    """Among plain lines that mostly begin with a capital, one in lower case carries on
    a sentence.
    """
    capitalised = sum(_text(row)[0].isupper() for row in rows)
    return (
        [row for row in rows if _text(row)[0].islower()]
        if 2 * capitalised > len(rows)
        else []
    )


def _with_wrapped(starts: Sequence[Row], rest: Sequence[Row]) -> list[Row]:
    """Each row with those that carry it on."""
    clues = [list(row) for row in starts]
    for row in sorted(rest, key=_baseline):
        clue = next((clue for clue in clues if _is_right_under(row[0], clue)), None)
        if clue is not None and not is_heading(row[0]) and not _has_marker(row):
            clue += row
    return clues


def _is_right_under(line: TextLine, clue: Row) -> bool:
    drop = (line.flat.bottom - clue[-1].flat.bottom) / line.height
    indent = (line.flat.left - clue[0].flat.left) / line.height
    return SAME_ROW < drop < WRAP_STEP and WRAP_INDENTS[0] < indent < WRAP_INDENTS[1]


def _as_clue(row: Row) -> Piece:
    """Without its number, and without the line to write its answer on."""
    text = _text(row)
    if marker := MARKER.match(text):
        text = text[marker.end() :]
    text = re.sub(r"_{4,}", "___", text).strip()
    first = next(filter(has_letters, row))
    return Piece(ANSWER_LINE.sub("", text) or text, tuple(row), first.box)
