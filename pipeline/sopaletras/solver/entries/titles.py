"""A grid's title: the spans that the role model names so, if they were read for sure."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, islice, product

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.entries.spans import Span, in_reading_order
from sopaletras.values import TextLine
from sopaletras.values.letters import fold
from sopaletras.values.lookalikes import in_one_case

TITLE_PROBABILITY = 0.5  # from which a span is of the title
NEAR = 2.5  # in heights of a capital: the widest gap between two of its lines
SURE_NAME = 0.85  # the confidence in each character, that any word may be taken on
SURE_WORD = 0.03  # the reader's probability of a known word, from which that is taken
LEAST_RIVAL = 0.03  # and of one of its characters
MAX_SPELLINGS = 256
MIN_LETTERS = 3
# The reader often misses the space before a 1, and takes a lone I for a bar.
_GLUED_NUMBER = re.compile(r"(?<=[^\W\d_]{4})(?=\d+$)")
_OPENING, _CLOSING = re.compile(r"[¡¿(#]*$"), re.compile(r"(?: ?[!?):])*")


def title_spans(shares: Mapping[Span, float]) -> tuple[Span, ...]:
    """`shares` are each span's probability of being of the title."""
    spans = [span for span in shares if span.text and shares[span] > TITLE_PROBABILITY]
    if not spans:
        return ()
    lines = _block(max(spans, key=shares.__getitem__).line, [own.line for own in spans])
    return tuple(in_reading_order([span for span in spans if span.line in lines]))


def title_text(spans: Sequence[Span]) -> str | None:
    """None unless each of its words is sure."""
    words = {span: _sure_text(span) for span in spans}
    if not words or None in words.values():
        return None
    lines = groupby(spans, lambda span: span.line)
    rows = (_printed(list(own), words) for _, own in lines)
    title = " ".join(" ".join(rows).split())
    if min(spans[-1].confidences) < 1:
        title = _GLUED_NUMBER.sub(" ", title).replace(" | ", " I ")
    return title if len(fold(title)) >= MIN_LETTERS else None


def _block(first: TextLine, lines: Sequence[TextLine]) -> list[TextLine]:
    """That line, and those that stand with it."""
    block = [first]
    for line in block:
        outside = [own for own in dict.fromkeys(lines) if own not in block]
        block += [own for own in outside if _are_near(line, own)]
    return block


def _are_near(first: TextLine, second: TextLine) -> bool:
    one, other = first.flat, second.flat
    across = max(one.left - other.right, other.left - one.right)
    down = max(one.top - other.bottom, other.top - one.bottom)
    return max(across, down) < NEAR * min(first.height, second.height)


def _sure_text(span: Span) -> str | None:
    """As it was read, or else the known word that its doubtful letters allow."""
    if min(span.confidences) >= SURE_NAME:
        return span.text
    transcript = span.line.transcript
    steps = (
        transcript.steps[run.start] for run in transcript.runs[span.start : span.stop]
    )
    options = [[own for own in step.items() if own[1] > LEAST_RIVAL] for step in steps]
    spellings = islice(product(*options), MAX_SPELLINGS)
    odds = defaultdict[str, float](float)
    texts: dict[str, str] = {}
    for spelling in spellings:
        text = in_one_case("".join(own for own, _ in spelling))
        texts.setdefault(fold(text), text)
        odds[fold(text)] += math.prod(share for _, share in spelling)
    best = max(filter(is_word, odds), key=odds.__getitem__, default="")
    return texts[best] if best and odds[best] > SURE_WORD else None


def _printed(spans: Sequence[Span], words: Mapping[Span, str | None]) -> str:
    """From the first of a line's spans to the last, with the signs that go with them."""
    first, last = spans[0], spans[-1]
    text = first.line.text[: last.stop]
    for span in reversed(spans):
        text = f"{text[: span.start]}{words[span]}{text[span.stop :]}"
    signs = (_OPENING.search(first.before), _CLOSING.match(last.after))
    opening, closing = (match[0] if match else "" for match in signs)
    return opening + text[first.start :] + closing
