"""A grid's title: the spans that the role model names so, if they were read for sure."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.entries.spans import Span, in_reading_order
from sopaletras.values import TextLine
from sopaletras.values.letters import fold

TITLE_PROBABILITY = 0.5  # from which a span is of the title
NEAR = 2.5  # in heights of a capital: the widest gap between two of its lines
# The confidence in its worst character, that a known word needs and that any other does.
SURE_WORD, SURE_NAME = 0.4, 0.85
MIN_LETTERS = 3
# The reader often misses the space before a 1.
_GLUED_NUMBER = re.compile(r"(?<=[^\W\d_]{4})(?=\d+$)")
_OPENING, _CLOSING = re.compile(r"[¡¿(#]*$"), re.compile(r"(?: ?[!?):])*")


def title_among(shares: Mapping[Span, float]) -> str | None:
    """`shares` are each span's probability of being of the title."""
    spans = [span for span in shares if span.text and shares[span] > TITLE_PROBABILITY]
    if not spans:
        return None
    lines = _block(max(spans, key=shares.__getitem__).line, [own.line for own in spans])
    spans = in_reading_order([span for span in spans if span.line in lines])
    if not all(map(_is_sure, spans)):
        return None
    rows = (_printed(list(own)) for _, own in groupby(spans, lambda span: span.line))
    title = " ".join(" ".join(rows).split())
    if min(spans[-1].confidences) < 1:
        title = _GLUED_NUMBER.sub(" ", title)
    return title if len(fold(title)) >= MIN_LETTERS else None


def _block(first: TextLine, lines: Sequence[TextLine]) -> list[TextLine]:
    """That line, and those that stand with it."""
    block = [first]
    for line in block:
        block += [
            own
            for own in dict.fromkeys(lines)
            if own not in block and _are_near(line, own)
        ]
    return block


def _are_near(first: TextLine, second: TextLine) -> bool:
    one, other = first.flat, second.flat
    across = max(one.left - other.right, other.left - one.right)
    down = max(one.top - other.bottom, other.top - one.bottom)
    return max(across, down) < NEAR * min(first.height, second.height)


def _is_sure(span: Span) -> bool:
    return min(span.confidences) >= (
        SURE_WORD if is_word(fold(span.text)) else SURE_NAME
    )


def _printed(spans: Sequence[Span]) -> str:
    """From the first of a line's spans to the last, with the signs that go with them."""
    first, last = spans[0], spans[-1]
    signs = (_OPENING.search(first.before), _CLOSING.match(last.after))
    opening, closing = (match[0] if match else "" for match in signs)
    return opening + first.line.text[first.start : last.stop] + closing
