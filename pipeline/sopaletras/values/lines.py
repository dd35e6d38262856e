"""Lines of print, with all that the reader thought of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from sopaletras.values.results import Box

Step = dict[str, float]  # the probability of each character, the likeliest first

BLANK = ""  # a step at which no character is read


class Flat(NamedTuple):
    """A level box, in pixels of the flattened page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def contains(self, x: float, y: float) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom

    def shares_column(self, other: Flat) -> bool:
        return self.left < other.right and other.left < self.right


@dataclass(frozen=True)
class Transcript:
    """A reader's probabilities along a line, as CTC defines them.

    A text is read by taking one character at each step, merging repeats and dropping
    the blanks. A probability of exactly 1 comes from a PDF's own text.
    """

    steps: tuple[Step, ...]
    positions: tuple[float, ...]  # of each step, from 0 to 1 along the line

    @staticmethod
    def of_characters(
        characters: Sequence[Step], positions: Sequence[float]
    ) -> Transcript:
        """From a reader that gives a character at a time."""
        steps = [step for character in characters for step in (character, {BLANK: 1.0})]
        return Transcript(
            tuple(steps), tuple(position for position in positions for _ in range(2))
        )

    @cached_property
    def runs(self) -> list[range]:
        """The steps of each character of the likeliest text."""
        runs, start = [], 0
        for character, repeats in groupby(next(iter(step)) for step in self.steps):
            stop = start + len(list(repeats))
            if character != BLANK:
                runs.append(range(start, stop))
            start = stop
        return runs

    @cached_property
    def text(self) -> str:
        """The likeliest text."""
        return "".join(next(iter(self.steps[run.start])) for run in self.runs)

    @cached_property
    def confidences(self) -> list[float]:
        """The probability of each character of that text."""
        pairs = zip(self.text, self.runs, strict=True)
        return [max(self.steps[at][own] for at in run) for own, run in pairs]

    def surest_step(self, character: int) -> Step:
        """The step at which this character of that text is likeliest."""
        own = self.text[character]
        return max(
            (self.steps[at] for at in self.runs[character]), key=lambda step: step[own]
        )

    @property
    def mean_confidence(self) -> float:
        """0 where nothing was read."""
        return sum(self.confidences) / max(len(self.confidences), 1)

    @cached_property
    def places(self) -> list[float]:
        """The middle of each character of that text, from 0 to 1 along the line."""
        return [
            (self.positions[run[0]] + self.positions[run[-1]]) / 2 for run in self.runs
        ]


@dataclass(frozen=True, eq=False)
class TextLine:
    """Print outside the grids. Its text is empty where it could not be read."""

    transcript: Transcript
    box: Box
    flat: Flat  # from the baseline to the height of a capital
    # For each character, the width of its word's strokes, in heights of a capital.
    weights: tuple[float, ...]
    # For each character, the share of its word that has a rule under it.
    underlines: tuple[float, ...]
    clipped: bool = False  # the picture's edge touches it
    ink: float = 0.0  # the shade of the print, from 0 for black to 1 for white
    ground: float = 1.0  # and that of what it is printed on
    turn: int = 0  # 1 where it reads downward, and -1 where upward
    probability: float = 1.0  # that it is print, as the detector saw it
    # Its start, and its end, may be lost in a fold or under a thumb.
    hidden_ends: tuple[bool, bool] = (False, False)

    @property
    def text(self) -> str:
        return self.transcript.text

    @property
    def height(self) -> float:
        """Of a capital, in the unit of `flat`."""
        return max(self.flat.width if self.turn else self.flat.height, 1)

    def is_level_with(self, other: TextLine) -> bool:
        """Whether its baseline is within half a capital of the other's."""
        return abs(self.flat.bottom - other.flat.bottom) < other.height / 2
