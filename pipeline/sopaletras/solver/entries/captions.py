"""What other print says of a grid: its caption, its numbers, or that it is a key."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from sopaletras.solver.entries.printed import LEGIBLE
from sopaletras.values import Flat, LetterGrid, TextLine

MAX_TITLE_WORDS = 8
NUMBER_REACH = 0.35  # in grid heights: how far above a grid its number may stand
CAPTION_REACH = 0.25  # in grid heights
# The mean confidence under which a line may be the edge of the paper.
FAINT_PRINT = 0.55
# Of the page's usual print: a larger number at its top is the puzzle's.
FOLIO_SIZE = 1.1
_FOLIO = re.compile(
    r"[\W_]*(?:(?i:page|p[aá]g(?:ina)?|p)\W+)?(\d{1,4}|[ivx]{2,6})(?:\s*(?:/|of|de)\s*\d+)?[-–—•|\])\s]*"
)
_SOLUTION = re.compile(
    r"\b(solutions?|answers?|soluci[oó]n(es)?|respuestas)\b(?!.*\b(pag|pág))",
    re.IGNORECASE,
)
_KEY = re.compile(
    r"(^|[-–—:(]|teacher'?s?)\s*(key|clave)\W*$|\bsolucionario\b", re.IGNORECASE
)
_NUMBER = re.compile(r"(?<=[^\W\d_]{4})(?=\d+$)")
_NUMBER = re.compile(r"(?<![\d:/.])\d{1,4}(?![\d:/])")


def _level(lines: Sequence[TextLine]) -> list[TextLine]:
    return [line for line in lines if line.text.strip() and not line.turn]


def legible_lines(
    lines: Sequence[TextLine], listed: Sequence[TextLine] = ()
) -> list[TextLine]:
    """The level lines that were read well, other than those of the list."""
    used = set(listed)
    free = (line for line in _level(lines) if line not in used)
    return [line for line in free if line.transcript.mean_confidence > LEGIBLE]


def _above(grid: Flat, lines: Sequence[TextLine]) -> list[TextLine]:
    """A title may stand at the margin, as far to the left again as the grid is wide."""
    column = grid._replace(left=grid.left - grid.width)
    above = (line for line in lines if line.flat.bottom < grid.top)
    return [line for line in above if line.flat.shares_column(column)]


def _rise(line: TextLine, grid: Flat) -> float:
    """How far above the grid it stands, in the grid's heights."""
    return (grid.top - line.flat.bottom) / grid.height


def _is_short(line: TextLine) -> bool:
    return len(line.text.split()) <= MAX_TITLE_WORDS


def key_heading(headings: Iterable[str]) -> bool:
    """Whether one of them says that its grid shows the answers."""
    short = (text for text in headings if len(text.split()) <= MAX_TITLE_WORDS)
    return any(_SOLUTION.search(text) or _KEY.search(text) for text in short)


def number_of(
    grid: LetterGrid, lines: Sequence[TextLine], listed: Sequence[TextLine]
) -> int | None:
    """The number in the nearest short line right over the grid that has one."""
    if (place := grid.flat) is None:
        return None
    above = _above(place, legible_lines(lines, listed))
    for line in sorted(above, key=lambda line: _rise(line, place)):
        numbers = _NUMBER.findall(line.text)
        is_over_it = line.flat.right > place.left - line.height
        is_near = is_over_it and _rise(line, place) < NUMBER_REACH
        if is_near and _is_short(line) and len(numbers) == 1:
            return int(numbers[0])
    return None


def speaks_of_solutions(lines: Sequence[TextLine]) -> bool:
    """Whether a heading does. "Solution on page 12" does not count."""
    return any(_SOLUTION.search(line.text) and _is_short(line) for line in lines)


def caption_of(grid: LetterGrid, lines: Sequence[TextLine]) -> str | None:
    """The nearest legible row of print right over a grid, or else right under it."""
    if (place := grid.flat) is None:
        return None
    in_column = [
        line for line in legible_lines(lines) if line.flat.shares_column(place)
    ]
    above = [line for line in in_column if 0 < _rise(line, place) < CAPTION_REACH]
    reach_below = CAPTION_REACH / 2 * place.height
    below = [
        line for line in in_column if 0 < line.flat.top - place.bottom < reach_below
    ]
    if above:
        nearest = max(above, key=lambda line: line.flat.bottom)
    elif below:
        nearest = min(below, key=lambda line: line.flat.top)
    else:
        return None
    row = [line for line in in_column if line.is_level_with(nearest)]
    row.sort(key=lambda line: line.flat.left)
    return " ".join(word for line in row for word in line.text.split())


def folio_of(
    grids: Sequence[LetterGrid], lines: Sequence[TextLine], listed: Sequence[TextLine]
) -> str | None:
    """A lone number in the page's last row of print, or a small one in its first."""
    level = [
        line for line in _level(lines) if line.transcript.mean_confidence > FAINT_PRINT
    ]
    if not level:
        return None
    places = [line.flat for line in level] + [grid.flat for grid in grids if grid.flat]
    top = min(place.top for place in places)
    bottom = max(place.bottom for place in places)
    small = FOLIO_SIZE * median(line.height for line in level)
    last_row = [line for line in level if bottom - line.flat.bottom < line.height]
    first_row = [line for line in level if line.flat.top - top < line.height <= small]
    for row in (last_row, first_row):
        matches = (_FOLIO.fullmatch(line.text) for line in legible_lines(row, listed))
        numbers = [match[1] for match in matches if match]
        if len(numbers) == 1:
            return numbers[0]
    return None
