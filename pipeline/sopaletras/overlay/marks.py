"""The shapes to draw, in the page's unit. Pictures and PDFs draw the same ones."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sopaletras.model import DIRECTIONS, Box, Cell, PageResult, Place, Puzzle
from sopaletras.overlay.colours import Colour, choose_colours

BAND_RADIUS = 0.4  # in cells
MAX_CELL_ASPECT = 1.6  # wider cells get a rounder band than their shape would give
LINE_WIDTH = 0.045  # in cells
START_LINE = 2.0  # in line widths
ARC_POINTS = 12
ENTRY_PADDING = 0.22  # in the entry's height
FILL_OPACITY = 0.36
DASH = 4  # in line widths
BLACK: Colour = (0, 0, 0)
FLAG: Colour = (200, 30, 30)


@dataclass(frozen=True)
class Mark:
    outline: np.ndarray  # N x 2, closed
    colour: Colour
    line_width: float
    filled: bool
    dashed: bool = False


def page_marks(result: PageResult, style: str = "colour", hint: bool = False) -> list[Mark]:
    return [mark for puzzle in result.puzzles if puzzle.centres for mark in _puzzle_marks(puzzle, style == "bw", hint)]


def _puzzle_marks(puzzle: Puzzle, plain: bool, hint: bool) -> Iterator[Mark]:
    cells = _Cells(puzzle)
    for word, own_colour in zip(puzzle.words, choose_colours(puzzle.words), strict=True):
        colour = BLACK if plain else own_colour
        if word.place:
            width = LINE_WIDTH * cells.pitch(word.place.start)
            if not hint:
                yield Mark(cells.band(word.place), colour, width, not plain)
            start = cells.band(Place(word.place.start, "right", 1))
            yield Mark(start, colour, START_LINE * width, hint and not plain)
        elif word.suggestion and not hint:
            width = 1.5 * LINE_WIDTH * cells.pitch(word.suggestion.start)
            yield Mark(cells.band(word.suggestion), colour, width, False, dashed=True)
        if word.box and not (word.found and plain):
            yield from _entry_marks(word.box, colour if word.found or plain else FLAG, word.found)


def _entry_marks(box: Box, colour: Colour, found: bool) -> Iterator[Mark]:
    """A found entry is tinted as its band is. One that is not gets a dashed frame and a cross."""
    corners = np.array(box)
    down = corners[3] - corners[0]
    height = max(float(np.linalg.norm(down)), 1e-6)
    along = (corners[1] - corners[0]) * height / max(float(np.linalg.norm(corners[1] - corners[0])), 1e-6)
    frame = corners + ENTRY_PADDING * np.array([-along - down, along - down, along + down, down - along])
    yield Mark(frame, colour, height * (0.04 if found else 0.09), found, dashed=not found)
    if not found:
        middle = frame[1:3].mean(0) + 0.6 * along
        for stroke in (along + down, along - down):
            yield Mark(np.array([middle - 0.3 * stroke, middle + 0.3 * stroke]), colour, 0.14 * height, False)


class _Cells:
    """The local steps round each cell, so that a band follows the page's perspective and curl."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._centres = np.array([[point or (np.nan, np.nan) for point in row] for row in puzzle.centres or ()], float)
        steps = []
        for axis in (1, 0):
            changes = np.diff(self._centres, axis=axis, prepend=np.nan, append=np.nan)
            known = changes[~np.isnan(changes).any(2)]
            sides = np.stack([np.delete(changes, end, axis) for end in (0, -1)])
            counts = (~np.isnan(sides)).sum(0)
            usual = np.median(known, 0) if len(known) else np.zeros(2)
            steps.append(np.where(counts, np.nansum(sides, 0) / np.maximum(counts, 1), usual))
        across, down = steps  # a single row or column has one step; the other is square to it
        across = across if across.any() else down[..., ::-1] * (1, -1) if down.any() else across + np.array([20, 0])
        down = down if down.any() else across[..., ::-1] * (-1, 1)
        self._axes = np.stack([across, down], 2)

    def pitch(self, cell: Cell) -> float:
        return float(np.linalg.norm(self._axes[cell[0] - 1, cell[1] - 1], axis=1).min())

    def band(self, place: Place) -> np.ndarray:
        rows, columns = (np.array(place.cells) - 1).T
        centres, axes = self._centres[rows, columns], self._axes[rows, columns]
        lengths = np.maximum(np.linalg.norm(axes, axis=2), 1e-6)
        squeeze = np.minimum(MAX_CELL_ASPECT * lengths.min(1, keepdims=True) / lengths, 1)
        down, across = np.array(DIRECTIONS[place.direction]) / squeeze.mean(0)[::-1]
        angles = np.arctan2(down, across) + np.linspace(-np.pi / 2, np.pi / 2, ARC_POINTS)
        arc = BAND_RADIUS * np.stack([np.cos(angles), np.sin(angles)], 1) @ (axes * squeeze[..., None])
        parts = [centres + arc[:, 0], centres[-1] + arc[-1], (centres - arc[:, 0])[::-1], centres[0] - arc[0]]
        return np.concatenate(parts)
