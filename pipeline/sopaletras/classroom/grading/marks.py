"""The marks of a graded sheet: ticks, missed words, strays and the score."""

import math
from collections.abc import Iterator

import numpy as np

from sopaletras.overlay.cell_map import CellMap
from sopaletras.overlay.colours import WHITE, Colour
from sopaletras.overlay.lettering import letter_outline
from sopaletras.overlay.marks import FLAG, LINE_WIDTH, START_LINE, Mark, warning_marks
from sopaletras.values import Box, Cell, PageResult, Puzzle, Word

RIGHT: Colour = (0, 150, 60)
TICK = np.array([(-0.3, 0), (-0.1, 0.28), (0.36, -0.36), (-0.1, 0.28)])  # in cells
CROSS = np.array([(-0.4, -0.4), (0.4, 0.4), (0, 0), (0.4, -0.4), (-0.4, 0.4), (0, 0)])
SCORE_HEIGHT = 0.065  # of the grid's longer side
LEAST_SCORE_HEIGHT = 0.025  # of the page's longer side: 7 mm on A4
SCORE: Colour = (150, 15, 15)  # dark, so that it prints well in grey too
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
SEARCH_STEPS = 30  # each way, in the search for a free place
# These lengths are in the score's height.
SCORE_ROOM = 0.35  # between the score and its frame
# Between that frame and a grid's outer centres, and other print.
GRID_ROOM, PRINT_ROOM = 0.6, 0.25
FRAME_LINE = 0.06
SEARCH_STEP = 0.5


def grade_marks(result: PageResult) -> list[Mark]:
    marks = []
    counted = (own for own in result.puzzles if own.centres and not own.set_aside)
    for puzzle in (own for own in counted if own.strays is not None):
        cells = CellMap(puzzle)
        graded = (word for word in puzzle.words if word.marked is not None)
        marks += [mark for word in graded for mark in _word_marks(word, cells)]
        for stray in puzzle.strays or ():
            ends = {stray.cells[0], stray.cells[-1]}
            marks += [_sign(CROSS, cells, cell, FLAG) for cell in ends]
        if any(word.found for word in puzzle.words):
            marks += _score_marks(result, puzzle, cells)
    return marks + warning_marks(result, is_plain=False)


def _sign(shape: np.ndarray, cells: CellMap, cell: Cell, colour: Colour) -> Mark:
    width = START_LINE * LINE_WIDTH * cells.pitch(cell)
    return Mark(cells.within(cell, shape), colour, width, filled=False)


def _word_marks(word: Word, cells: CellMap) -> Iterator[Mark]:
    if not word.marked and word.place:
        band = cells.band(word.place)
        width = 1.5 * LINE_WIDTH * cells.pitch(word.place.start)
        yield Mark(band, WHITE, 1.6 * width, filled=False)
        yield Mark(band, FLAG, width, filled=False, dashed=True)
    # Of two places, it is not known which has the mark.
    elif word.place and not (word.others and word.box):
        yield _sign(TICK + np.array((0.35, -0.3)), cells, word.place.start, RIGHT)
    if word.box:
        sign, ink = (TICK, RIGHT) if word.marked else (0.7 * CROSS, FLAG)
        yield _beside_entry(sign, word.box, ink)


def _beside_entry(shape: np.ndarray, box: Box, colour: Colour) -> Mark:
    corners = np.array(box)
    height = max(math.dist(box[0], box[3]), 1e-6)
    sides = corners[[1, 3]] - corners[0]
    axes = (
        sides * height / np.maximum(np.linalg.norm(sides, axis=1, keepdims=True), 1e-6)
    )
    outline = corners[1:3].mean(0) + (1.8 * shape + (1.2, 0)) @ axes
    return Mark(outline, colour, 0.2 * height, filled=False)


def _score_marks(result: PageResult, puzzle: Puzzle, cells: CellMap) -> list[Mark]:
    """The score in a frame, upright as the grid is."""
    found = [word for word in puzzle.words if word.found]
    verdicts = [word.marked for word in puzzle.words if word.marked is not None]
    score = letter_outline(f"{sum(verdicts)}/{len(verdicts)}")
    origin, *steps = cells.within(found[0].cells[0], np.array([(0, 0), (1, 0), (0, 1)]))
    side = max(len(puzzle.grid), len(puzzle.grid[0]))
    axes = np.array(steps) - origin
    page = (
        max(result.width or 0, result.height or 0) / max(len(result.sheets), 1) ** 0.5
    )
    axes *= max(
        SCORE_HEIGHT * side, LEAST_SCORE_HEIGHT * page / np.linalg.norm(axes[1])
    )
    colour = RIGHT if all(verdicts) else SCORE
    reach = np.abs(score).max(0) + SCORE_ROOM
    middle = _free_place(result, puzzle, axes, reach)
    width = FRAME_LINE * float(np.linalg.norm(axes[1]))
    return [
        Mark(middle + (reach * CORNERS) @ axes, WHITE, 0, filled=False, solid=True),
        Mark(middle + (reach * CORNERS) @ axes, colour, width, filled=False),
        Mark(middle + score @ axes, colour, 0, filled=False, solid=True),
    ]


def _free_place(
    result: PageResult, puzzle: Puzzle, axes: np.ndarray, reach: np.ndarray
) -> np.ndarray:
    """The nearest point to the grid's top right where the score covers no print.

    The search is in the score's own `axes`, where it is upright and 1 high.
    """
    upright = np.linalg.inv(axes)
    pictured = (own for own in result.puzzles if own.centres)
    grids = [_bounds(_centres(own) @ upright, GRID_ROOM + reach) for own in pictured]
    entries = (word.box for own in result.puzzles for word in own.words if word.box)
    boxes = [*result._print, *entries]
    lines = [_bounds(np.array(box) @ upright, PRINT_ROOM + reach) for box in boxes]
    lows, highs = np.swapaxes(grids + lines, 0, 1)

    (_, top), (right, _) = _bounds(_centres(puzzle) @ upright, GRID_ROOM + reach)
    either_way = slice(-SEARCH_STEPS, SEARCH_STEPS + 1)
    steps = SEARCH_STEP * np.mgrid[either_way, either_way].reshape(2, -1).T
    nearest_first = np.argsort(np.linalg.norm(steps, axis=1), kind="stable")
    places = (right - 2 * reach[0], top) + steps[nearest_first]
    clashes = ((places[:, None] > lows) & (places[:, None] < highs)).all(2).sum(1)
    corners = (places[:, None] + reach * CORNERS) @ axes
    size = (result.width or 0, result.height or 0)
    is_off_page = ((corners < 0) | (corners > size)).any((1, 2))
    return places[np.lexsort((clashes, is_off_page))[0]] @ axes


def _centres(puzzle: Puzzle) -> np.ndarray:
    return np.array([point for row in puzzle.centres or () for point in row if point])


def _bounds(points: np.ndarray, room: np.ndarray) -> np.ndarray:
    """2 x 2: two corners of the box round these points, with so much room."""
    return np.array([points.min(0) - room, points.max(0) + room])
