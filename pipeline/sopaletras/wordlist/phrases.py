"""Cut lines of text into phrases that may each be one entry."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sopaletras.letters import fold
from sopaletras.model import Box, TextLine

SEPARATORS = re.compile(
    r"[,;|/•·●○◦▪■□☐☑✓✔*★☆♦◆➢➤►→_=+¦]+|\s[-–—]+\s?|[-–—]+\s|(?<=:)|(?<=\w\w\w\.)\s|\s(?=[\dIl]{1,3}\s?[.)])"
)
NUMBERING = re.compile(r"\(?(\d{1,3}\s?[.):º°-]+|[\dIl]{2}[.)]|\d{1,2}(?=\s?[^\W\d]{3})|[a-zA-Z]\)|[a-z]\.(?=\s))\s*")
COUNT = re.compile(r"\s*\(\s*x?\d+\s*\)?$")  # a length, or how often the word occurs
X_HEIGHT = 0.72  # in the height of a capital
SHORT = "aceimnorsuvwxzáéíóúüñ"
CAPITAL_PITCH = 0.95  # in its height; it gives the size of a line that the picture's edge has cut
MIN_LINE_CONFIDENCE = 0.45  # below it, the line is a drawing or a stain
MIN_FAINT_LETTERS = 5  # unless it reads as so many letters, for the grid to bear out


@dataclass(frozen=True)
class Phrase:
    """Characters `start` to `stop` of a line."""

    line: TextLine
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.line.spelling.text[self.start : self.stop]

    @cached_property
    def key(self) -> str:
        return fold(self.text)

    @property
    def confidence(self) -> float:
        return float(np.mean(self.line.spelling.confidences[self.start : self.stop]))

    @property
    def after(self) -> str:
        return self.line.spelling.text[self.stop :].strip()

    @cached_property
    def span(self) -> tuple[float, float]:
        """From 0 to 1 along the line."""
        text, positions = self.line.spelling.text, self.line.spelling.positions
        half = (positions[self.stop - 1] - positions[self.start]) / max(2 * (self.stop - self.start - 1), 1)
        low = max(positions[self.start] - half, 0) if text[: self.start].strip() else 0
        return low, min(positions[self.stop - 1] + half, 1) if self.after else 1

    @cached_property
    def sides(self) -> tuple[float, float]:
        left, _, right, _ = self.line.flat
        return left + self.span[0] * (right - left), left + self.span[1] * (right - left)

    @cached_property
    def size(self) -> float:
        """The height that a capital would have on this line."""
        left, top, right, baseline = self.line.flat
        letters = [character for character in self.line.spelling.text if character.isalnum()]
        size = (baseline - top) / float(np.mean([X_HEIGHT if letter in SHORT else 1 for letter in letters]))
        return max(size, (right - left) / len(letters) / CAPITAL_PITCH) if self.line.clipped else size

    @property
    def baseline(self) -> float:
        return self.line.flat[3]

    @property
    def case(self) -> str:
        letters = [character for character in self.text if character.isalpha()]
        if not letters:
            return "digits"
        if sum(character.isupper() for character in letters) > 0.6 * len(letters):
            return "upper"
        return "title" if letters[0].isupper() else "lower"

    @property
    def box(self) -> Box:
        corners = np.array(self.line.box)
        top, bottom = (a + np.array(self.span)[:, None] * (b - a) for a, b in (corners[:2], corners[:1:-1]))
        return tuple((x, y) for x, y in np.round([*top, *bottom[::-1]], 1).tolist())

    def part(self, start: int, stop: int) -> "Phrase":
        """Characters of this phrase, less the punctuation at both ends."""
        text = self.text
        while start < stop and not text[start].isalnum():
            start += 1
        while start < stop and not (text[stop - 1].isalnum() or (text[stop - 1] == ")" and "(" in text[start:stop])):
            stop -= 1
        return replace(self, start=self.start + start, stop=self.start + stop)

    def tokens(self) -> list["Phrase"]:
        parts = (self.part(*match.span()) for match in re.finditer(r"\S+", self.text))
        return [part for part in parts if part.key]

    def through(self, last: "Phrase") -> "Phrase":
        return replace(self, stop=last.stop)


def split_phrases(lines: Sequence[TextLine]) -> list[Phrase]:
    phrases = []
    for line in lines:
        text = line.spelling.text
        whole = Phrase(line, 0, len(text))
        cuts = [0, *(edge for match in SEPARATORS.finditer(text) for edge in match.span()), len(text)]
        for start, stop in zip(cuts[::2], cuts[1::2], strict=True):
            phrase = whole.part(start, stop)
            if (number := NUMBERING.match(phrase.text)) and number.end() < len(phrase.text):
                phrase = phrase.part(number.end(), len(phrase.text))
            if count := COUNT.search(phrase.text):
                phrase = phrase.part(0, count.start())
            letters = len(phrase.key)
            if letters >= MIN_FAINT_LETTERS or (letters >= 2 and phrase.confidence >= MIN_LINE_CONFIDENCE):
                phrases.append(phrase)
    return phrases


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
