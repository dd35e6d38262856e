"""Tell a sheet's blank back, where the front shows through, by its neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sopaletras.batch.book.repeats import GridIndex, Seen
from sopaletras.values import LetterGrid, Notice, Reading

# Of a front's contrast: the most that its letters have from behind.
SHOWING_THROUGH = 0.55
FAINT = 0.3  # the same, for letters that cannot be matched with a front's
SAME_LETTERS = 0.5  # the share of equal cells


def without_backs(readings: Iterable[Reading]) -> Iterator[Reading]:
    """The same pages, with no puzzle left on the backs.

    A mirrored page waits for the next.
    """
    fronts = list[LetterGrid]()
    waiting = None
    for reading in readings:
        own = _fronts(reading)
        if waiting:
            yield _settled(waiting, fronts + own)
        waiting = reading if any(grid.is_mirrored for grid in _grids(reading)) else None
        if not waiting:
            yield _settled(reading, fronts + own)
        fronts = own or fronts
    if waiting:
        yield _settled(waiting, fronts)


def _grids(reading: Reading) -> list[LetterGrid]:
    return [grid for part in reading.parts for grid in part.grids]


def _fronts(reading: Reading) -> list[LetterGrid]:
    grids = (grid for grid in _grids(reading) if grid.contrast and not grid.notices)
    return [grid for grid in grids if not grid.is_mirrored]


def _settled(reading: Reading, fronts: Sequence[LetterGrid]) -> Reading:
    if not fronts or reading.failed:
        return reading
    return reading.with_parts([_without_ghosts(part, fronts) for part in reading.parts])


def _without_ghosts(sheet: Reading, fronts: Sequence[LetterGrid]) -> Reading:
    darkest = max(front.contrast or 0 for front in fronts)
    # Blur makes print as faint as it is from behind, but takes none of its ink.
    faint = 0 if sheet.is_inked else FAINT * darkest
    real = tuple(
        grid for grid in sheet.grids if not _shows_through(grid, fronts, darkest, faint)
    )
    is_faint = sheet.contrast is not None and sheet.contrast < faint
    if real or not (sheet.grids or is_faint):
        return sheet if len(real) == len(sheet.grids) else replace(sheet, grids=real)
    return replace(
        sheet, grids=(), lines=(), notice=Notice("blank_back"), name_line=b""
    )


def _shows_through(
    grid: LetterGrid, fronts: Sequence[LetterGrid], darkest: float, faint: float
) -> bool:
    """Letters that are hard to read may be mirrored without the reader's seeing it."""
    if grid.contrast is None or grid.contrast > SHOWING_THROUGH * darkest:
        return False
    if not grid.is_mirrored:
        is_illegible = any(notice.key == "hard_to_read" for notice in grid.notices)
        return is_illegible and grid.contrast < faint and _is_among(grid, fronts)
    return grid.contrast < faint or _is_among(grid, fronts)


def _is_among(grid: LetterGrid, fronts: Sequence[LetterGrid]) -> bool:
    index = GridIndex()
    for front in fronts:
        index.add(front.rows, Seen("", 0, 1))
    return bool(index.find(grid.rows, SAME_LETTERS))
