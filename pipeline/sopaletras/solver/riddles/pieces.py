"""The text of each riddle, with its blanks and without its number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sopaletras.solver.entries.blanks import (
    BLANKS,
)
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.entries.spans import Span, in_list_order
from sopaletras.values import Box, TextLine
from sopaletras.values.lines import Step

MAX_PIECES = 150
# A sheet disguises all its words in one way, though the model may label a few amiss.
SPELLING_RIDDLES = ("gapped", "scrambled")
# A number, a letter or a bullet. S and I are how a 5 and a 1 are misread.
MARKER = re.compile(
    r"\s*(?:\(?(\d{1,3})\s*[.):-]+|(\d{1,3})\s(?=\D)|\(?[a-zA-Z]\)|[a-zSI]\.(?=\s)|[-•→](?=\s*[^\W_]{2}|\s))\s*"
)
# Among the signs between two riddles: a separator, or the space before a leading blank.
PARTING = re.compile(rf"[,;|/]\s*|\s(?=[{BLANKS}?]+$)")


@dataclass(frozen=True, eq=False)
class Piece:
    """Print, or typed text, that stands for one word."""

    text: str
    lines: tuple[TextLine, ...] = ()
    box: Box | None = None
    # What each of its characters may be; none if they are certain.
    steps: tuple[Step, ...] = ()


def printed_items(words: WordList, kinds: Sequence[str]) -> list[list[Span]]:
    """The riddles of these kinds, and the entries that stand beside them.

    An entry may be a riddle whose blanks were not seen, or one that is answered.
    """
    riddles = [riddle.spans for riddle in words.riddles if riddle.kind in kinds]
    taken = {(span.line, span.start) for spans in riddles for span in spans}
    entries = [
        spans
        for spans in words.spans
        if taken.isdisjoint((span.line, span.start) for span in spans)
    ]
    return riddles + entries


def pieces_of(words: WordList, kinds: Sequence[str]) -> list[Piece]:
    """Those items, in the list's order."""
    items = in_list_order(printed_items(words, kinds), lambda spans: spans[0])
    numbers = {_number(spans[0].line): spans for spans in items}
    if 0 not in numbers and len(numbers) == len(items):
        items = [numbers[number] for number in sorted(numbers)]
    pieces = map(_piece, items[:MAX_PIECES])
    return [piece for piece in pieces if any(map(str.isalpha, piece.text))]


def _number(line: TextLine) -> int:
    """0 where it has none."""
    marker = MARKER.match(line.text)
    return int(marker[1] or marker[2] or 0) if marker else 0


def _piece(spans: Sequence[Span]) -> Piece:
    rows = [list(own) for _, own in groupby(spans, lambda span: span.line)]
    parts = [Span(row[0].line, _start(row[0]), _stop(row[-1])) for row in rows]
    steps = list[Step]()
    for part in parts:
        characters = range(part.start, part.stop)
        steps += [*map(part.line.transcript.surest_step, characters), {" ": 1.0}]
    return Piece(
        " ".join(part.text for part in parts),
        tuple(part.line for part in parts),
        parts[0].box if parts[0].text else spans[0].box,
        tuple(steps[:-1]),
    )


def _start(first: Span) -> int:
    """Where the blanks before it begin."""
    if not first.signs[0]:
        return first.start
    signs_start = first.start - len(first.before)
    marker = MARKER.match(first.line.text)
    if marker and signs_start <= marker.end():
        return min(marker.end(), first.stop)
    if first.is_first:
        return 0
    parting = PARTING.search(first.before)
    return signs_start + parting.end() if parting else first.start


def _stop(last: Span) -> int:
    """Where the blanks after it end."""
    if not last.signs[1]:
        return last.stop
    parting = PARTING.search(last.after)
    if parting and (not last.is_last or parting[0].strip()):
        return last.stop + parting.start()
    return last.stop + len(last.after.rstrip())
