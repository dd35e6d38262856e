"""The lines of print of a page: runs of text that stand in a row, with no more than a
space between them.
"""

from collections import defaultdict
from collections.abc import Sequence

from tools.synth.sheets.blocks import Run

WIDEST_SPACE = 1.35  # in heights of a capital; a wider gap parts two lines
MAX_SIZE_RATIO = 1.4


def is_print(run: Run) -> bool:
    """Neither a grid's letter, an icon, a stamp nor a ruled blank."""
    is_icon = run.role == "picture" and not any(map(str.isalnum, run.text))
    is_text = run.role not in ("cell", "stamp") and not is_icon
    return is_text and bool(run.text.strip("_ "))


def _place(run: Run) -> complex:
    """Where it begins: along the direction that it is read, and across that."""
    return complex(run.x, run.y) / run.heading


def along(run: Run) -> float:
    """Where it begins, in the direction that it is read."""
    return _place(run).real


def gap_between(first: Run, second: Run) -> float:
    """In heights of a capital, beyond the letter-spacing."""
    return (
        along(second) - along(first) - first.pen.width(first.text)
    ) / first.pen.size - first.pen.tracking


def printed_lines(
    runs: Sequence[Run], widest_space: float = WIDEST_SPACE
) -> list[list[int]]:
    """Each line as the numbers of its runs, in reading order."""
    rows = defaultdict(list)
    for at, run in enumerate(runs):
        if is_print(run):
            rows[run.turn, round(_place(run).imag / 2)].append(at)
    lines = []
    for row in rows.values():
        last = None
        for at in sorted(row, key=lambda at: along(runs[at])):
            if last is None or not _runs_on(last, runs[at], widest_space):
                lines.append([])
            lines[-1].append(at)
            last = runs[at]
    return [
        line
        for line in lines
        if any(character.isalnum() for at in line for character in runs[at].text)
    ]


def _runs_on(first: Run, second: Run, widest_space: float) -> bool:
    sizes = sorted((first.pen.size, second.pen.size))
    return (
        -1 < gap_between(first, second) < widest_space
        and sizes[1] < MAX_SIZE_RATIO * sizes[0]
    )
