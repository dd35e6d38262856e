"""What a page's other print says of a grid: its title, and whether it is a solution."""

import re
from collections.abc import Sequence

import numpy as np

from sopaletras.entries.printed import UNREAD
from sopaletras.entries.tokens import Token, text_of
from sopaletras.model import Grid, TextLine

_SOLUTION = re.compile(r"\b(solutions?|answers?|soluci[oó]n(es)?|respuestas)\b(?!.*\b(pag|pág))", re.IGNORECASE)
MAX_TITLE_WORDS = 8
FADING = 0.25  # what a line's size counts for less, for each grid's height above the grid


def title_of(grid: Grid, lines: Sequence[TextLine], listed: Sequence[TextLine]) -> str | None:
    """The largest legible line over the grid, and the nearest of those alike."""
    if grid.flat is None:
        return None
    (left, top, right, bottom), used = grid.flat, set(map(id, listed))
    runs = [Token(line, 0, len(line.spelling.text)) for line in lines if id(line) not in used]
    runs = [run for run in runs if sum(map(str.isalnum, run.text)) > 2 and np.mean(run.confidences) > UNREAD]
    runs = [run for run in runs if run.baseline < top and run.sides[0] < right and run.sides[1] > 2 * left - right]
    best = max(runs, key=lambda run: run.size * (1 - FADING * (top - run.baseline) / (bottom - top)), default=None)
    return text_of([best]) if best else None


def speaks_of_solutions(lines: Sequence[TextLine]) -> bool:
    """As a heading does. "Solution on page 12" is printed under puzzles."""
    return any(
        _SOLUTION.search(text) and len(text.split()) <= MAX_TITLE_WORDS
        for text in (line.spelling.text for line in lines)
    )
