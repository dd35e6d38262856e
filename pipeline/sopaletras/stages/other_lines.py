"""Other readings of a sheet's disputed lines, and the choice of the best."""

from collections.abc import Sequence
from functools import cache, partial

import cv2
import numpy as np

from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.ocr.lines import legibility
from sopaletras.solver.entries.choice import select
from sopaletras.solver.entries.hypotheses import propose
from sopaletras.solver.entries.spans import words_of
from sopaletras.solver.evidence import Evidence
from sopaletras.stages.disputes import Dispute
from sopaletras.stages.lines import LineReader
from sopaletras.values import Box, TextLine

DOUBTFUL_BELOW = 0.7  # the confidence in a line's worst character
# In a line's pitch, from its end to the nearest character: there is room for another.
UNREAD_END = 1.6
MIN_PLACES = 3  # characters, that tell that pitch
ENTRY_LENGTHS = (1.2, 22)  # in heights of a capital
MAX_LOOKS = 30  # lines
SAME_PLACE = 0.25  # the share of the smaller box that two have in common
LEAD = 0.5  # sure characters, that another reading must gain
ODDS_A_CHARACTER = 3.0  # log odds, that a letter found in the grid gives
LEAST_READER_ODDS = -3.0  # their log: a reading says no less likely text


def better_lines(
    sheet: SeenSheet, reader: LineReader, dispute: Dispute
) -> Sequence[TextLine]:
    """The sheet's very own, where no other reading is better."""
    merit = cache(partial(_merit, dispute.grids))
    disputed, better = _disputed(sheet.lines, reader, dispute), {}
    for line, cuts in zip(disputed, reader.read_again(disputed), strict=True):
        rivals = _rivals(line, cuts)
        best = max(rivals, key=merit, default=None)
        if best and merit(best) > merit(line) + LEAD:
            better[line] = best
    return [better.get(own, own) for own in sheet.lines] if better else sheet.lines


def _disputed(
    lines: Sequence[TextLine], reader: LineReader, dispute: Dispute
) -> list[TextLine]:
    """Those that the solver names, and those that were not read whole.

    Unless the solver is sure, so are those with a doubtful character.
    """
    # Only a PDF's own text is certain.
    unsure = [own for own in lines if min(own.transcript.confidences, default=0) < 1]
    boxes, (shortest, longest) = dispute.boxes, ENTRY_LENGTHS
    named = [line for line in unsure if _meets(line, boxes)]
    doubtful = [
        line
        for line in unsure
        if line not in named
        and shortest < reader.found[line].length < longest
        and (_runs_on(line) or (_is_doubtful(line) and not dispute.is_sure))
    ]
    return [*named, *sorted(doubtful, key=lambda line: -line.probability)][:MAX_LOOKS]


def _rivals(line: TextLine, cuts: Sequence[TextLine]) -> Sequence[TextLine]:
    """What most cuts confirm is printed so, unless one surely reads as much otherwise.

    Some cut of any misprint is poor enough to pass for the word that the grid holds.
    """
    if 2 * sum(cut.text == line.text for cut in cuts) >= len(cuts):
        whole = (own for own in cuts if len(own.text) >= len(line.text))
        cuts = [own for own in whole if not _is_doubtful(own)]
    clearest_last = sorted(cuts, key=lambda own: legibility(own.transcript))
    return list({own.text: own for own in clearest_last}.values())


def _is_doubtful(line: TextLine) -> bool:
    return min(line.transcript.confidences, default=0) < DOUBTFUL_BELOW


def _runs_on(line: TextLine) -> bool:
    """Whether the detector saw print beyond the characters that were read."""
    places = line.transcript.places
    return len(places) >= MIN_PLACES and bool(
        max(places[0], 1 - places[-1]) > UNREAD_END * np.median(np.diff(places))
    )


def _merit(grids: Sequence[Evidence], line: TextLine) -> float:
    """The characters that were read surely, and those that a grid bears out."""
    held = max((_held_odds(line, grid) for grid in grids), default=0)
    return legibility(line.transcript) + held / ODDS_A_CHARACTER


def _held_odds(line: TextLine, grid: Evidence) -> float:
    likely = (own for own in propose(words_of(line), grid) if own.grid_odds is not None)
    held = [own for own in likely if own.reader_odds > LEAST_READER_ODDS]
    odds = np.array([own.odds for own in held])
    return float(odds[select(held, odds)].sum())


def _meets(line: TextLine, boxes: Sequence[Box]) -> bool:
    return any(_overlap(line.box, box) for box in boxes)


def _overlap(first: Box, second: Box) -> bool:
    boxes = np.array([first, second], np.float32)
    if (boxes.max(1).min(0) < boxes.min(1).max(0)).any():
        return False
    shared = cv2.intersectConvexConvex(*boxes)[0]
    return shared > SAME_PLACE * min(map(cv2.contourArea, boxes))
