"""A result, with its places on another picture of the same page."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sopaletras.values import Box, PageResult, Puzzle, Sheet

Move = Callable[[np.ndarray], np.ndarray]  # of points, whose last axis is x and y


def centres_of(puzzle: Puzzle) -> np.ndarray:
    """M x N x 2, with NaN where there is no cell."""
    rows = puzzle.centres or ()
    return np.array([[own or (np.nan, np.nan) for own in row] for row in rows], float)


def moved(result: PageResult, move: Move, size: tuple[int, int]) -> PageResult:
    """`size` is the new picture's, in pixels. An entry that falls off it has no box."""

    def box(old: Box) -> Box:
        return tuple((x, y) for x, y in move(np.array(old)).tolist())

    def shown(old: Box | None) -> Box | None:
        new = old and box(old)
        middle = np.mean(new or [(-1, -1)], 0)
        return new if ((middle >= 0) & (middle <= size)).all() else None

    def puzzle(old: Puzzle) -> Puzzle:
        points = iter(
            box(tuple(own for row in old.centres or () for own in row if own))
        )
        centres = tuple(
            tuple(own and next(points) for own in row) for row in old.centres or ()
        )
        words = tuple(replace(word, box=shown(word.box)) for word in old.words)
        return replace(old, centres=centres, words=words)

    def sheet(old: Sheet) -> Sheet:
        frame = old.outline and box(old.outline)
        return replace(old, outline=frame, name_box=shown(old.name_box))

    return replace(
        result,
        width=size[0],
        height=size[1],
        puzzles=tuple(puzzle(own) for own in result.puzzles if own.centres),
        frames=tuple(
            replace(own, box=box(own.box)) for own in result.frames if shown(own.box)
        ),
        name_box=shown(result.name_box),
        outline=result.outline and box(result.outline),
        sheets=tuple(map(sheet, result.sheets)),
        _print=tuple(map(box, result._print)),
    )
