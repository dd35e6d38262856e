"""What a page's other print says of a grid: its title, its number, its page's, and whether it is a solution."""

import re
from collections.abc import Sequence
from statistics import median

from sopaletras.entries.printed import LEGIBLE
from sopaletras.model import Flat, Grid, TextLine

MAX_TITLE_WORDS = 8
FADING = 0.25  # what a line's size counts for less, for each grid's height above the grid
NUMBER_REACH = 0.35  # in grid heights: how far above a grid its number may stand
CAPTION_REACH = 0.25  # in grid heights
FOLIO_SIZE = 1.1  # of the page's usual print: a larger number at its top is the puzzle's
_FOLIO = re.compile(
    r"[\W_]*(?:(?i:page|p[aá]g(?:ina)?|p)\W+)?(\d{1,4}|[ivx]{2,6})(?:\s*(?:/|of|de)\s*\d+)?[-–—•|\])\s]*"
)
_SOLUTION = re.compile(r"\b(solutions?|answers?|soluci[oó]n(es)?|respuestas)\b(?!.*\b(pag|pág))", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\d:/.])\d{1,4}(?![\d:/])")


def _legible_above(grid: Flat, lines: Sequence[TextLine], listed: Sequence[TextLine]) -> list[TextLine]:
    left, top, right, _ = grid
    used = set(map(id, listed))
    level = [line for line in lines if line.text.strip() and not line.turn and id(line) not in used]
    above = [line for line in level if line.flat[3] < top and line.flat[0] < right and line.flat[2] > 2 * left - right]
    return [line for line in above if line.transcript.mean_confidence > LEGIBLE]


def title_of(grid: Grid, lines: Sequence[TextLine], listed: Sequence[TextLine]) -> str | None:
    """The largest legible line over the grid, and the nearest of those alike."""
    if grid.flat is None:
        return None
    _, top, _, bottom = grid.flat
    wordy = [line for line in _legible_above(grid.flat, lines, listed) if sum(map(str.isalnum, line.text)) > 2]
    best = max(wordy, key=lambda line: line.height * (1 - FADING * (top - line.flat[3]) / (bottom - top)), default=None)
    return " ".join(best.text.split()) if best else None


def number_of(grid: Grid, lines: Sequence[TextLine], listed: Sequence[TextLine]) -> int | None:
    """The number in the nearest short line that stands right over the grid and has one."""
    if grid.flat is None:
        return None
    left, top, _, bottom = grid.flat
    reach = NUMBER_REACH * (bottom - top)
    near = [line for line in _legible_above(grid.flat, lines, listed) if top - line.flat[3] < reach]
    for line in sorted(near, key=lambda line: -line.flat[3]):
        numbers = _NUMBER.findall(line.text)
        if len(numbers) == 1 and line.flat[2] > left - line.height and len(line.text.split()) <= MAX_TITLE_WORDS:
            return int(numbers[0])
    return None


def speaks_of_solutions(lines: Sequence[TextLine]) -> bool:
    """As a heading does. "Solution on page 12" is printed under puzzles."""
    return any(_SOLUTION.search(line.text) and len(line.text.split()) <= MAX_TITLE_WORDS for line in lines)


def caption_of(grid: Grid, lines: Sequence[TextLine]) -> str | None:
    """The nearest legible line right over a grid or, failing that, right under it."""
    if grid.flat is None:
        return None
    left, top, right, bottom = grid.flat
    legible = [line for line in lines if line.text.strip() and line.transcript.mean_confidence > LEGIBLE]
    in_line = [line for line in legible if not line.turn and line.flat[0] < right and line.flat[2] > left]
    reach = CAPTION_REACH * (bottom - top)
    above = [line for line in in_line if 0 < top - line.flat[3] < reach]
    below = [line for line in in_line if 0 < line.flat[1] - bottom < reach / 2]
    nearest = max(above, key=lambda line: line.flat[3], default=min(below, key=lambda line: line.flat[1], default=None))
    if nearest is None:
        return None
    row = [line for line in in_line if abs(line.flat[3] - nearest.flat[3]) < nearest.height / 2]
    return " ".join(word for line in sorted(row, key=lambda line: line.flat[0]) for word in line.text.split())


def folio_of(grids: Sequence[Grid], lines: Sequence[TextLine], listed: Sequence[TextLine]) -> str | None:
    """A number that stands alone in the page's last row of print or, if it is small, in its first."""
    level = [line for line in lines if line.text.strip() and not line.turn]
    if not level:
        return None
    places = [*(line.flat for line in level), *(grid.flat for grid in grids if grid.flat)]
    top, bottom = min(place[1] for place in places), max(place[3] for place in places)
    small = median(line.height for line in level) * FOLIO_SIZE
    last_row = [line for line in level if bottom - line.flat[3] < line.height]
    first_row = [line for line in level if line.flat[1] - top < line.height <= small]
    used = set(map(id, listed))
    for row in (last_row, first_row):
        own = [line for line in row if id(line) not in used and line.transcript.mean_confidence > LEGIBLE]
        numbers = [match[1] for line in own if (match := _FOLIO.fullmatch(line.text))]
        if len(numbers) == 1:
            return numbers[0]
    return None
