"""Cut lines of print into words, each with its place and its looks."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sopaletras.model import Box, TextLine

SHORT, X_HEIGHT = "aceimnorsuvwxzáéíóúüñ", 0.72  # letters with no tall stroke, and their height in that of a capital
_WORD = re.compile(r"[^\W_]+(?:['’´][^\W_]+)*")
_GLUED = re.compile(r"(?<=AA)(?=aaa)|(?<=aaa)(?=AAA)|(?<=^0)(?=[aA]{3})|(?<=^00)(?=[aA]{3})")  # SNOWball, 12apple


@dataclass(frozen=True, eq=False)
class Token:
    """Characters `start` to `stop` of a line. A line with no word in it is one token with no text."""

    line: TextLine
    start: int
    stop: int

    @cached_property
    def text(self) -> str:
        return self.line.spelling.text[self.start : self.stop]

    @property
    def confidences(self) -> tuple[float, ...]:
        return self.line.spelling.confidences[self.start : self.stop] or (0.0,)

    @cached_property
    def before(self) -> str:
        """The spaces and signs that lead up to it."""
        return re.split(r"[^\W_]", self.line.spelling.text[: self.start])[-1]

    @cached_property
    def after(self) -> str:
        return re.split(r"[^\W_]", self.line.spelling.text[self.stop :], maxsplit=1)[0]

    @cached_property
    def span(self) -> tuple[float, float]:
        """From 0 to 1 along the line."""
        text, positions = self.line.spelling.text, self.line.spelling.positions
        if not self.text:
            return 0, 1
        half = (positions[-1] - positions[0]) / max(2 * (len(text) - 1), 1)
        low = max(positions[self.start] - half, 0) if text[: self.start].strip() else 0
        return low, min(positions[self.stop - 1] + half, 1) if text[self.stop :].strip() else 1

    @cached_property
    def sides(self) -> tuple[float, float]:
        left, _, right, _ = self.line.flat
        return left + self.span[0] * (right - left), left + self.span[1] * (right - left)

    @cached_property
    def size(self) -> float:
        """The height that a capital would have on this line."""
        heights = [X_HEIGHT if letter in SHORT else 1 for letter in self.line.spelling.text if letter.isalnum()] or [1]
        return max(self.line.flat[3] - self.line.flat[1], 1) * len(heights) / sum(heights)

    @property
    def baseline(self) -> float:
        return self.line.flat[3]

    @property
    def weight(self) -> float:
        """The width of its strokes, in its height."""
        return (self.line.weights[self.start] if self.text else 0) / self.size

    @cached_property
    def case(self) -> str:
        letters = [character for character in self.text if character.isalpha()]
        if not letters:
            return "none"
        if 3 * sum(map(str.isupper, letters)) > 2 * len(letters):
            return "upper"
        return "title" if letters[0].isupper() else "lower"

    @property
    def box(self) -> Box:
        corners = np.array(self.line.box)
        top, bottom = (a + np.array(self.span)[:, None] * (b - a) for a, b in (corners[:2], corners[:1:-1]))
        return tuple((x, y) for x, y in np.round([*top, *bottom[::-1]], 1).tolist())


def split_tokens(lines: Sequence[TextLine]) -> list[Token]:
    tokens = []
    for line in lines:
        own = []
        for word in _WORD.finditer(line.spelling.text):
            shape = "".join("A" if c.isupper() else "0" if c.isdigit() else "a" for c in word[0])
            cuts = [word.start(), *(word.start() + cut.start() for cut in _GLUED.finditer(shape)), word.end()]
            own += [Token(line, start, stop) for start, stop in zip(cuts, cuts[1:], strict=False)]
        tokens += own or [Token(line, 0, 0)]
    return tokens


def joined(tokens: Sequence[Token]) -> list[Token]:
    """Neighbours on one line as one token, with the signs between them."""
    runs: list[Token] = []
    for token in tokens:
        if runs and runs[-1].line is token.line and runs[-1].stop + len(runs[-1].after) == token.start:
            runs[-1] = Token(token.line, runs[-1].start, token.stop)
        else:
            runs.append(token)
    return runs


def text_of(runs: Sequence[Token], texts: Sequence[str] | None = None) -> str:
    """Of several runs in reading order, or with `texts` for theirs. A hyphen at a line's end parts no words."""
    pieces = []
    for run, text in zip(runs, texts or [run.text for run in runs], strict=True):
        sign = run.after.strip()[:1]
        closes = text.count("(") > text.count(")") and sign == ")"
        pieces.append(text + (sign * closes if run is runs[-1] else {"-": "-", ".": ". ", ",": ", "}.get(sign, " ")))
    return " ".join(unicodedata.normalize("NFC", "".join(pieces)).split())
