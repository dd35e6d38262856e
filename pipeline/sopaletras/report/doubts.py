"""A sheet's notices as sentences, which name the lines or cells that they doubt."""

import math
from collections import defaultdict
from collections.abc import Sequence

from sopaletras.values import Box, Notice, Puzzle, TextLine, say, text

OF_LINES = ("list_cut_off", "list_unread", "list_doubtful")  # codes
OF_CELLS = ("hard_to_read", "small_print")
MAX_NAMED = 5  # lines or cells, in one sentence
LEGIBLE = 0.7  # the mean confidence in the characters of a line that is worth quoting


def as_message(
    notices: Sequence[Notice],
    lines: Sequence[TextLine],
    puzzles: Sequence[Puzzle],
    lang: str,
) -> str | None:
    places = defaultdict[str, dict[str, None]](dict)
    for notice in notices:
        own = places[say(notice, lang)]
        if notice.code in OF_LINES and notice.box:
            own |= dict.fromkeys(_line_at(notice.box, lines, lang))
        elif notice.code in OF_CELLS:
            unsure = (cell for puzzle in puzzles for cell in puzzle.unsure)
            own |= dict.fromkeys(f"({row},{column})" for row, column in unsure)
    named = (_naming(sentence, list(own), lang) for sentence, own in places.items())
    return " ".join(named) or None


def _naming(sentence: str, places: Sequence[str], lang: str) -> str:
    named = ", ".join(places[:MAX_NAMED]) + ", ..." * (len(places) > MAX_NAMED)
    return f"{sentence} {text('doubted', lang, places=named)}" if places else sentence


def _line_at(box: Box, lines: Sequence[TextLine], lang: str) -> list[str]:
    """The legible line that the box lies on or, failing that, the nearest one.

    None if the page has none.
    """
    printed = (line for line in lines if line.text.strip())
    legible = [line for line in printed if line.transcript.mean_confidence > LEGIBLE]
    middle = complex(*(sum(point[axis] for point in box) / len(box) for axis in (0, 1)))
    nearest = min(legible, key=lambda line: _distance(middle, line.box), default=None)
    if nearest is None:
        return []
    is_on_it = (
        _distance(middle, nearest.box) < math.dist(nearest.box[0], nearest.box[3]) / 2
    )
    key = "line" if is_on_it else "near_line"
    return [text(key, lang, line=" ".join(nearest.text.split()))]


def _distance(point: complex, box: Box) -> float:
    """To the line along the middle of a box."""
    top_left, top_right, bottom_right, bottom_left = (
        complex(*corner) for corner in box
    )
    start, end = (top_left + bottom_left) / 2, (top_right + bottom_right) / 2
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - min(max(along, 0), 1) * (end - start))
