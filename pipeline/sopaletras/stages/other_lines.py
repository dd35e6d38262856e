"""Other readings of a sheet's disputed print, and the choice of the best.

Each line is cut in other ways. Where the list is in doubt, the lines are also found
anew at other sizes, since the detector may have missed one, broken one or imagined one.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

import cv2
import numpy as np

from sopaletras.detection.lines.strips import box_of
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
ZOOMS = (0.75, 1.35)
SAME_PLACE = 0.25  # the share of the smaller box that two have in common
# Merit is counted in sure characters. Another reading must gain so much, and a line
# that only one size shows must have so much.
LEAD, LONE_MERIT = 0.5, 2.25
ODDS_A_CHARACTER = 3.0  # log odds, that a letter found in the grid gives
LEAST_READER_ODDS = -3.0  # their log: a reading says no less likely text

Merit = Callable[[TextLine], float]


def better_lines(
    sheet: SeenSheet, reader: LineReader, dispute: Dispute
) -> Sequence[TextLine]:
    """The sheet's very own, where no other reading is better."""
    merit = cache(partial(_merit, dispute.grids))
    disputed = _disputed(sheet.lines, reader, dispute)
    settled = [line for line in sheet.lines if line not in disputed]
    cuts = zip(disputed, reader.read_again(disputed), strict=True)
    others = [max([line, *_rivals(line, own)], key=merit) for line, own in cuts]
    lines = [
        new if merit(new) > merit(old) + LEAD else old
        for old, new in zip(disputed, others, strict=True)
    ]
    if dispute.warned:
        looks = [_found_at(zoom, sheet, reader, settled) for zoom in ZOOMS]
        for look in looks:
            lines = _merged(lines, look, merit)
        seen = [other.box for look in looks for other in look]
        lines = [own for own in lines if merit(own) > LONE_MERIT or _meets(own, seen)]
    if lines == disputed:
        return sheet.lines
    return sorted(settled + lines, key=lambda line: reader.found[line].centre[::-1])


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
    if 2 * sum(cut.text == line.text for cut in cuts) < len(cuts):
        return cuts
    return [
        own for own in cuts if len(own.text) >= len(line.text) and not _is_doubtful(own)
    ]


def _is_doubtful(line: TextLine) -> bool:
    return min(line.transcript.confidences, default=0) < DOUBTFUL_BELOW


def _runs_on(line: TextLine) -> bool:
    """Whether the detector saw print beyond the characters that were read."""
    places = line.transcript.places
    return len(places) >= MIN_PLACES and bool(
        max(places[0], 1 - places[-1]) > UNREAD_END * np.median(np.diff(places))
    )


def _found_at(
    zoom: float, sheet: SeenSheet, reader: LineReader, settled: Sequence[TextLine]
) -> list[TextLine]:
    """The sheet's lines at another size, but for those that are settled."""
    found = []
    for own in reader.detect(zoom):
        corners = box_of(reader.flat, own, int(own.is_turned))
        box = reader.page.to_units(corners)
        is_open = not any(_overlap(box, line.box) for line in settled)
        if is_open and sheet.outline.holds(corners.mean(0)):
            found.append(own)
    return reader.read(sorted(found, key=lambda own: own.length)[: 2 * MAX_LOOKS])


def _merged(
    lines: Sequence[TextLine], others: Sequence[TextLine], merit: Merit
) -> list[TextLine]:
    """At each place, the better of two accounts. One line may be two in the other."""
    places = [([line], list[TextLine]()) for line in lines]
    for other in others:
        old, new, apart = list[TextLine](), [other], []
        for place in places:
            if _meets(other, [line.box for line in place[0]]):
                old, new = old + place[0], new + place[1]
            else:
                apart.append(place)
        places = [*apart, (old, new)]
    kept = []
    for old, new in places:
        gain = sum(map(merit, new)) - sum(map(merit, old))
        kept += new if gain > (LEAD if old else LONE_MERIT) else old
    return kept


def _merit(grids: Sequence[Evidence], line: TextLine) -> float:
    """The characters that were read surely, and those that a grid bears out."""
    held = max((_held_odds(line, grid) for grid in grids), default=0)
    return legibility(line.transcript) + held / ODDS_A_CHARACTER


def _held_odds(line: TextLine, grid: Evidence) -> float:
    held = [
        own
        for own in propose(words_of(line), grid)
        if own.grid_odds is not None and own.reader_odds > LEAST_READER_ODDS
    ]
    odds = np.array([own.odds for own in held])
    return float(odds[select(held, odds)].sum())


def _meets(line: TextLine, boxes: Sequence[Box]) -> bool:
    return any(_overlap(line.box, box) for box in boxes)


def _overlap(first: Box | np.ndarray, second: Box) -> bool:
    boxes = np.array([first, second], np.float32)
    if (boxes.max(1).min(0) < boxes.min(1).max(0)).any():
        return False
    shared = cv2.intersectConvexConvex(*boxes)[0]
    return shared > SAME_PLACE * min(map(cv2.contourArea, boxes))
