"""The smallest stretches of a line that an entry can be made of: mostly, its words."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.entries.blanks import (
    without_line_after,
    without_line_before,
)
from sopaletras.values import Box, Flat, TextLine
from sopaletras.values.letters import fold
from sopaletras.values.lines import Step
from sopaletras.values.lookalikes import in_one_case

SAME_ROW = 0.6  # in heights of a capital, between baselines
MIN_WHOLE = 3  # letters: a masked word shows fewer
_WORD = re.compile(r"[^\W_]+(?:['’´][^\W_]+)*")
_LETTER = re.compile(r"[^\W_]")
# As in SNOWball, snowBALL and 12apple. A is a capital, a is lower case and 0 a digit.
_CHANGE_OF_KIND = re.compile(
    r"(?<=AA)(?=aaa)|(?<=AAA)(?=aa)|(?<=aa)(?=AAA)|(?<=^0)(?=[aA]{3})|(?<=^00)(?=[aA]{3})"
)
Listed = TypeVar("Listed")


@dataclass(frozen=True, eq=False)
class Span:
    """Characters `start` to `stop` of a line's likeliest text.

    A line with no word in it is one span with no text.
    """

    line: TextLine
    start: int
    stop: int

    @cached_property
    def text(self) -> str:
        return self.line.text[self.start : self.stop]

    @property
    def confidences(self) -> list[float]:
        return self.line.transcript.confidences[self.start : self.stop] or [0.0]

    @cached_property
    def before(self) -> str:
        """The spaces and signs that lead up to it."""
        return _LETTER.split(self.line.text[: self.start])[-1]

    @cached_property
    def after(self) -> str:
        """The spaces and signs that follow it."""
        return _LETTER.split(self.line.text[self.stop :], maxsplit=1)[0]

    @cached_property
    def signs(self) -> tuple[str, str]:
        """Those before and after it, but for the lines round a word to write after."""
        is_whole = len(self.text) >= MIN_WHOLE and is_word(fold(self.text))
        after = without_line_after(self.after)
        if not is_whole or after == self.after:
            return self.before, self.after
        return without_line_before(self.before), after

    @property
    def is_first(self) -> bool:
        return self.start == len(self.before)

    @property
    def is_last(self) -> bool:
        return self.stop + len(self.after) == len(self.line.text)

    @cached_property
    def steps(self) -> range:
        """Its steps out to the nearest spaces, since a sign there may be a letter."""
        runs = self.line.transcript.runs
        if not self.text:
            return range(len(self.line.transcript.steps))
        previous = self.start - len(self.before.rpartition(" ")[2]) - 1
        following = self.stop + len(self.after.partition(" ")[0])
        start = runs[previous].stop if previous >= 0 else 0
        end = len(self.line.transcript.steps)
        stop = runs[following].start if following < len(runs) else end
        return range(start, stop)

    @cached_property
    def extent(self) -> tuple[float, float]:
        """Where it begins and ends, from 0 to 1 along the line."""
        text, places = self.line.text, self.line.transcript.places
        if not self.text:
            return 0, 1
        half_letter = (places[-1] - places[0]) / max(2 * (len(text) - 1), 1)
        is_led = text[: self.start].strip()
        begins = max(places[self.start] - half_letter, 0) if is_led else 0
        is_followed = text[self.stop :].strip()
        ends = min(places[self.stop - 1] + half_letter, 1) if is_followed else 1
        return begins, ends

    @cached_property
    def flat(self) -> Flat:
        left, top, right, bottom = self.line.flat
        begins, ends = self.extent
        if self.line.turn < 0:
            begins, ends = 1 - ends, 1 - begins
        if self.line.turn:
            return Flat(
                left, top + begins * (bottom - top), right, top + ends * (bottom - top)
            )
        return Flat(
            left + begins * (right - left), top, left + ends * (right - left), bottom
        )

    @property
    def baseline(self) -> float:
        return self.flat.bottom

    @cached_property
    def case(self) -> str:
        letters = [
            character for character in in_one_case(self.text) if character.isalpha()
        ]
        if not letters:
            return "none"
        if 3 * sum(map(str.isupper, letters)) > 2 * len(letters):
            return "upper"
        return "title" if letters[0].isupper() else "lower"

    @cached_property
    def box(self) -> Box:
        top_left, top_right, bottom_right, bottom_left = (
            complex(*corner) for corner in self.line.box
        )
        top = [top_left + share * (top_right - top_left) for share in self.extent]
        bottom = [
            bottom_left + share * (bottom_right - bottom_left) for share in self.extent
        ]
        corners = (*top, *bottom[::-1])
        return tuple((round(own.real, 1), round(own.imag, 1)) for own in corners)

    @property
    def room(self) -> tuple[float, float]:
        """In letters: how far print runs on unread, before it and after it."""
        places = self.line.transcript.places
        if len(places) < 2 or places[0] == places[-1]:
            return 0, 0
        letter = (places[-1] - places[0]) / (len(places) - 1)
        before, after = places[0] / letter, (1 - places[-1]) / letter
        return self.is_first * before, self.is_last * after

    def steps_after(self, previous: "Span | None") -> Sequence[Step]:
        """The steps up to its end, from that of `previous` if it is on its line."""
        start = self.steps.start
        if previous and previous.line is self.line:
            start = previous.steps.stop
        return self.line.transcript.steps[start : self.steps.stop]


def words_of(line: TextLine) -> list[Span]:
    spans = []
    for word in _WORD.finditer(line.text):
        shape = "".join(
            "A" if own.isupper() else "0" if own.isdigit() else "a"
            for own in in_one_case(word[0])
        )
        cuts = [
            word.start() + change.start() for change in _CHANGE_OF_KIND.finditer(shape)
        ]
        for start, stop in zip([word.start(), *cuts], [*cuts, word.end()], strict=True):
            spans.append(Span(line, start, stop))
    return spans or [Span(line, 0, 0)]


def in_reading_order(spans: Sequence[Span]) -> list[Span]:
    """Row by row, each from the left."""
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.line.flat.bottom):
        drop = span.line.flat.bottom - rows[-1][-1].line.flat.bottom if rows else 0
        if rows and drop < SAME_ROW * span.line.height:
            rows[-1].append(span)
        else:
            rows.append([span])
    return [
        span
        for row in rows
        for span in sorted(row, key=lambda span: (span.line.flat.left, span.start))
    ]


def in_list_order(
    items: Iterable[Listed], first: Callable[[Listed], Span]
) -> list[Listed]:
    """By their `first` spans: column by column, or row by row where they run on."""
    by_first = {first(item): item for item in items}
    ordered = in_reading_order(list(by_first))
    if 2 * len({span.line for span in by_first}) > len(by_first):
        columns = _column_numbers([span.line for span in by_first])
        ordered.sort(key=lambda span: columns[span.line])
    return [by_first[span] for span in ordered]


def _column_numbers(lines: Sequence[TextLine]) -> dict[TextLine, int]:
    """The column that each line stands in, counted from the left.

    Lines that overlap sideways share one.
    """
    columns = dict[TextLine, int]()
    count, right = 0, -math.inf
    for line in sorted(lines, key=lambda line: line.flat.left):
        count += line.flat.left > right
        columns[line] = count
        right = max(right, line.flat.right)
    return columns


def text_of(spans: Sequence[Span]) -> str:
    """The likeliest text of some spans in order, with the signs between them."""
    text = spans[0].text if spans else ""
    for previous, span in zip(spans, spans[1:], strict=False):
        follows = previous.stop + len(previous.after) == span.start
        are_neighbours = span.line is previous.line and follows
        sign = previous.after.strip()[:1]
        joint = {"-": "-", ".": ". ", ",": ", "}.get(sign, " ")
        text += previous.after if are_neighbours else joint
        text += span.text
    return tidied(text)


def tidied(text: str) -> str:
    """Without the signs at its ends, but with its brackets closed.

    A word whose letters stand apart is made one.
    """
    words = re.sub(r"^[\W_]+|[\W_]+$", "", text).split()
    is_letter_spaced = len(words) > 2 and all(len(word) == 1 for word in words)
    text = in_one_case(("" if is_letter_spaced else " ").join(words))
    return text + ")" * (text.count("(") > text.count(")"))


def hidden_ends(spans: Sequence[Span]) -> tuple[bool, bool]:
    """Whether a fold may hide something before a run of spans, and after it."""
    first, last = spans[0], spans[-1]
    hides_start = first.is_first and first.line.hidden_ends[0]
    hides_end = last.is_last and last.line.hidden_ends[1]
    return hides_start, hides_end
