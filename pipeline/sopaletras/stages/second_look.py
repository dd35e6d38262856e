"""Read a page's lines, and the doubtful ones again at other sizes.

The reader's sureness chooses among the cuts.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.detection.lines.strips import first_cuts, second_cuts
from sopaletras.ocr.engines import Reader
from sopaletras.ocr.lines import legibility
from sopaletras.ocr.styles import along_ink
from sopaletras.values import Strip, Transcript
from sopaletras.values.pixels import Detection

DOUBTFUL_BELOW = 0.7  # the confidence in a line's worst character
# In a line's pitch, from its end to the nearest character: there is room for another.
UNREAD_END = 1.6
SECOND_LOOK_LEAD = 0.5  # sure characters that another cut must gain
MAX_SECOND_LOOKS = 30
MIN_PLACES = 3  # characters
ENTRY_LENGTHS = (2, 22)  # in heights of a capital


class ReadStrip(NamedTuple):
    strip: Strip
    transcript: Transcript

    @property
    def legibility(self) -> float:
        return legibility(self.transcript)


def read_lines_twice(
    flat: FlatPage, lines: Sequence[Detection], reader: Reader, script: str | None
) -> list[ReadStrip]:
    """The best reading of each line."""
    rows = reader.line_height
    read = _best_cuts([first_cuts(flat, line, rows) for line in lines], reader, script)
    if not reader.looks_twice:
        return read
    doubtful = [
        at for at, line in enumerate(lines) if _is_worth_a_second_look(line, read[at])
    ]
    doubtful = sorted(doubtful, key=lambda at: -lines[at].probability)[
        :MAX_SECOND_LOOKS
    ]
    cuts = [second_cuts(flat, lines[at], read[at].strip.turn, rows) for at in doubtful]
    for at, other in zip(doubtful, _best_cuts(cuts, reader, script), strict=True):
        if other.legibility > read[at].legibility + SECOND_LOOK_LEAD:
            read[at] = other
    return read


def _best_cuts(
    lines: Sequence[list[Strip]], reader: Reader, script: str | None
) -> list[ReadStrip]:
    pictures = [strip.picture for cuts in lines for strip in cuts]
    transcripts = iter(reader.read_lines(pictures, script))
    options = [
        list(map(ReadStrip, cuts, islice(transcripts, len(cuts)))) for cuts in lines
    ]
    return [max(own, key=lambda option: option.legibility) for own in options]


def _is_worth_a_second_look(line: Detection, read: ReadStrip) -> bool:
    is_doubtful = min(
        read.transcript.confidences, default=1
    ) < DOUBTFUL_BELOW or _stops_short(read)
    return is_doubtful and ENTRY_LENGTHS[0] < line.length < ENTRY_LENGTHS[1]


def _stops_short(read: ReadStrip) -> bool:
    """Whether the detector saw print beyond the characters that were read."""
    places = along_ink(read.strip, read.transcript).places
    if len(places) < MIN_PLACES:
        return False
    return bool(
        max(places[0], 1 - places[-1]) > UNREAD_END * np.median(np.diff(places))
    )
