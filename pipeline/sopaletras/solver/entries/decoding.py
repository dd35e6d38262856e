"""Walk the grid's strings through the reader's probabilities, as through a trie."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sopaletras.solver.evidence import Evidence
from sopaletras.values.letters import fold
from sopaletras.values.lines import BLANK, Step
from sopaletras.values.lookalikes import MERGED, as_kind, confused_with, in_alphabet

BEAM_WIDTH = 7
BEAM_DEPTH = 6.0  # log odds below the best beam
# Log odds against the likeliest text, below which a reading is given up.
LEAST_ODDS = -11.0
# That a reader took a character for one that looks like it.
LOOK_ALIKE_ODDS = math.log(0.05)
MAX_OPTIONS = 7  # at a step
# Against the likeliest character: a misprint is commoner than so sure a misreading.
LEAST_RIVAL = 0.002


class Beam(NamedTuple):
    """One way to read the steps so far, whose letters begin some string of the grid."""

    odds: float  # their log, against the likeliest text
    key: str  # its letters, as the grid spells them
    text: str  # as it is printed, with spaces and signs
    last: str  # what the latest step read, which the next step may repeat


class Option(NamedTuple):
    """A character that may stand at a step."""

    odds: float  # their log, against the likeliest one
    printed: str
    letters: str  # that the grid spells it with; none for a sign or a blank


START = (Beam(0.0, "", "", BLANK),)


class Decoder:
    def __init__(self, evidence: Evidence) -> None:
        self._board, self._strings = evidence.board, evidence.strings
        self._meanings: dict[str, tuple[str, str]] = {}
        self._known_options: dict[int, list[Option]] = {}

    def read(self, beams: Sequence[Beam], steps: Sequence[Step]) -> Sequence[Beam]:
        """The beams after these steps.

        There are none once the grid has no string that they could be.
        """
        for step in steps:
            if not beams:
                break
            if id(step) not in self._known_options:
                self._known_options[id(step)] = self._options(step)
            beams = self._advance(beams, self._known_options[id(step)])
        return beams

    def _options(self, step: Step) -> list[Option]:
        """The likeliest first.

        Of characters that the grid spells alike, and of signs, only the best is kept.
        """
        likeliest, most = next(iter(step.items()))
        step = {
            name: share for name, share in step.items() if share > LEAST_RIVAL * most
        }
        odds = {character: math.log(step[character] / most) for character in step}
        if most < 1 and likeliest != BLANK:
            merged = [MERGED[likeliest]] if likeliest in MERGED else []
            for other in (*confused_with(likeliest), *merged):
                odds[other] = max(odds.get(other, -math.inf), LOOK_ALIKE_ODDS)
        options: dict[str | None, Option] = {}
        for character in sorted(odds, key=odds.__getitem__, reverse=True):
            printed, letters = self._meaning(character)
            is_idle_sign = character != BLANK and not letters and None in options
            if not is_idle_sign:
                option = Option(odds[character], printed, letters)
                options.setdefault(None if character == BLANK else letters, option)
        return list(options.values())[:MAX_OPTIONS]

    def _advance(self, beams: Sequence[Beam], options: list[Option]) -> list[Beam]:
        """`beams` come best first, and so do the new ones.

        Most of the list's time is spent here.
        """
        best: dict[tuple[str, str], tuple[float, str, str, str]] = {}
        floor = LEAST_ODDS
        for before, key, text, last in beams:
            onward = self._strings.onward(key)
            for cost, printed, letters in options:
                odds = before + cost
                if odds < floor:
                    break
                character = letters or printed
                if character == last:
                    beam = (odds, key, text, character)
                elif not letters or onward[letters]:
                    beam = (odds, key + letters, text + printed, character)
                else:
                    continue
                rival = best.get((beam[1], character))
                if rival is None or odds > rival[0]:
                    best[beam[1], character] = beam
                    if odds - BEAM_DEPTH > floor:
                        floor = odds - BEAM_DEPTH
        kept = sorted(best.values(), reverse=True)[:BEAM_WIDTH]
        return [Beam._make(beam) for beam in kept if beam[0] >= floor]

    def _meaning(self, character: str) -> tuple[str, str]:
        """The character in the grid's alphabet, and the grid's letters for it."""
        if character not in self._meanings:
            board = self._board
            may_be_digit = board.holds_digits and character.isalnum()
            own = as_kind(character, "digits") if may_be_digit else character
            own = in_alphabet(own, board.grid.alphabet)
            self._meanings[character] = (own, board.key(own) if fold(own) else "")
        return self._meanings[character]


def across_lines(beams: Sequence[Beam]) -> list[Beam]:
    """The beams, ready for a span on another line.

    A hyphen at a line's end parts no words.
    """
    return [
        beam._replace(text=beam.text + " " * (not beam.text.endswith("-")), last=BLANK)
        for beam in beams
    ]
