"""The shapes to draw, in the page's unit. Pictures and PDFs draw the same ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sopaletras.model import DIRECTIONS, Box, Cell, Finding, PageResult, Place, Puzzle, Word
from sopaletras.model.options import DrawOptions
from sopaletras.overlay.colours import WHITE, Colour, choose_colours

BAND_RADIUS = 0.4  # in cells
BENT_RADIUS = 0.32  # narrower, so that a path shows where it doubles back
MAX_CELL_ASPECT = 1.6  # wider cells get a rounder band than their shape would give
LINE_WIDTH = 0.045  # in cells
START_LINE = 2.0  # in line widths
ARC_POINTS = 12
ENTRY_PADDING = 0.22  # in the entry's height
FILL_OPACITY = 0.36
DASH = 4  # in line widths
FIRST_LETTER, DIRECTION, WHOLE = 1, 2, 3
BLACK: Colour = (0, 0, 0)
FLAG: Colour = (200, 30, 30)
WARNING: Colour = (230, 0, 170)
FRAME_LINE = 0.0025  # of the page's longer side
NUMBER_SIZE = 0.3  # in cells
WRITTEN_SIZE = 0.55  # of a letter that fills a wildcard, in cells


@dataclass(frozen=True)
class Mark:
    outline: np.ndarray  # N x 2, closed
    colour: Colour
    line_width: float
    filled: bool
    dashed: bool = False
    solid: bool = False  # a letter: opaque, with its holes by the even-odd rule, and no line round it


@dataclass(frozen=True)
class ShownWord(Word):
    """A word as the web page shows it."""

    colour: Colour | None = None
    shown: int = WHOLE  # how much of it: nothing, its first letter, its direction too, or all


def page_marks(result: PageResult, options: DrawOptions = DrawOptions(), paper: Colour = WHITE) -> list[Mark]:  # noqa: B008
    marks = [mark for puzzle in result.puzzles if puzzle.centres for mark in _puzzle_marks(puzzle, options, paper)]
    colour, width = BLACK if options.style == "bw" else WARNING, FRAME_LINE * max(result.width or 0, result.height or 0)
    return marks + [Mark(_padded(frame.box, 3 * width), colour, width, False) for frame in result.frames]


def finding_area(result: PageResult, finding: Finding, rank: int) -> np.ndarray:
    """Points round its cells, or its entry, or else a place in the page's corner, where `rank` others stand first."""
    puzzle = result.puzzles[finding.puzzle - 1] if result.puzzles else None
    if puzzle and puzzle.centres and finding.cells:
        cells = CellMap(puzzle)
        return np.concatenate([cells.within(cell, np.array([(-0.5, -0.5), (0.5, 0.5)])) for cell in finding.cells])
    boxes = [word.box for word in (puzzle.words if puzzle else ()) if word.word == finding.word and word.box]
    return _padded(boxes[0], 2) if boxes else np.array([(12, 12), (32, 32)]) + (26 * rank, 0)


def _padded(box: Box, room: float) -> np.ndarray:
    corners = np.array(box)
    along, down = (side * room / max(float(np.linalg.norm(side)), 1e-6) for side in corners[[1, 3]] - corners[0])
    return corners + np.array([-along - down, along - down, along + down, down - along])


def _puzzle_marks(puzzle: Puzzle, options: DrawOptions, paper: Colour) -> Iterator[Mark]:
    cells, plain, revealed = CellMap(puzzle), options.style == "bw", set[Cell]()
    for number, (word, own_colour) in enumerate(zip(puzzle.words, choose_colours(puzzle.words, paper), strict=True), 1):
        shown = FIRST_LETTER if options.hint else WHOLE
        if isinstance(word, ShownWord):
            own_colour, shown = word.colour or own_colour, min(word.shown, shown)
        colour, hint = BLACK if plain else own_colour, shown < WHOLE
        revealed |= set(word.cells) if not hint else set()
        if not shown:
            continue
        if word.place:
            width = LINE_WIDTH * cells.pitch(word.place.start)
            if not hint:
                yield Mark(cells.band(word.place), colour, width, not plain)
            start = cells.band(Place(word.place.start, "right", 1))
            yield Mark(start, colour, START_LINE * width, hint and not plain)
            if shown == DIRECTION:
                yield Mark(cells.arrow(word.place), colour, START_LINE * width, False)
        elif word.suggestion and not hint:
            band, width = cells.band(word.suggestion), START_LINE * LINE_WIDTH * cells.pitch(word.suggestion.start)
            yield Mark(band, WHITE, 1.6 * width, False)  # under the dashes, so that they show on grey too
            yield Mark(band, colour, width, False, dashed=True)
        if word.box and not (word.found and plain):
            yield from _entry_marks(word.box, colour if word.found or plain else FLAG, word.found)
        if word.place and options.numbers:
            shift = cells.number_place(word.place) - cells.within(word.place.start, np.zeros(2))
            yield _lettering(cells.within(word.place.start, NUMBER_SIZE * _outline(str(number))) + shift, colour)
        if word.place and word.box and options.numbers:
            frame = _padded(word.box, height := math.dist(word.box[0], word.box[3]))
            axes = np.array([side / np.linalg.norm(side) for side in frame[[1, 3]] - frame[0]])
            yield _lettering(frame[1:3].mean(0) + 0.8 * height * _outline(str(number)) @ axes, colour)
    for row, column, letter in (each for each in puzzle.filled if each[:2] in revealed):
        yield _lettering(cells.within((row, column), WRITTEN_SIZE * _outline(letter)), BLACK if plain else FLAG)


def _outline(letters: str) -> np.ndarray:
    from sopaletras.overlay.lettering import letter_outline  # it needs OpenCV, which most PDFs' marks do not

    return letter_outline(letters)


def _lettering(outline: np.ndarray, colour: Colour) -> Mark:
    return Mark(outline, colour, 0, False, solid=True)


def _entry_marks(box: Box, colour: Colour, found: bool) -> Iterator[Mark]:
    """A found entry is tinted as its band is. One that is not gets a dashed frame and a cross."""
    corners = np.array(box)
    down = corners[3] - corners[0]
    height = max(float(np.linalg.norm(down)), 1e-6)
    along = (corners[1] - corners[0]) * height / max(float(np.linalg.norm(corners[1] - corners[0])), 1e-6)
    frame = _padded(box, ENTRY_PADDING * height)
    yield Mark(frame, colour, height * (0.04 if found else 0.09), found, dashed=not found)
    if not found:
        middle = frame[1:3].mean(0) + 0.6 * along
        for stroke in (along + down, along - down):
            yield Mark(np.array([middle - 0.3 * stroke, middle + 0.3 * stroke]), colour, 0.14 * height, False)


class CellMap:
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

    def within(self, cell: Cell, shape: np.ndarray) -> np.ndarray:
        """A shape that is given round (0, 0) in cells, upright in this cell."""
        axes = self._axes[cell[0] - 1, cell[1] - 1]
        return self._centres[cell[0] - 1, cell[1] - 1] + shape @ (
            axes * self.pitch(cell) / np.linalg.norm(axes, axis=1)[:, None]
        )

    def arrow(self, place: Place) -> np.ndarray:
        """A chevron just past the first letter."""
        angles = np.arctan2(*DIRECTIONS[place.direction]) + np.array([0.4, 0, -0.4, 0])
        reaches = 2 * BAND_RADIUS * np.array([0.72, 1, 0.72, 1])
        return self.within(place.start, reaches[:, None] * np.stack([np.cos(angles), np.sin(angles)], 1))

    def number_place(self, place: Place) -> np.ndarray:
        """Just behind its first letter, so that words from one cell keep their numbers apart."""
        step = np.array(DIRECTIONS[place.direction][::-1])
        return self.within(place.start, -(BAND_RADIUS + NUMBER_SIZE / 2) * step / np.linalg.norm(step))

    def _bent_band(self, place: Place) -> np.ndarray:
        """Out along one side and back along the other: round the outside of each turn, and mitred on its inside."""
        there_and_back, points = [*place.cells, *place.cells[-2::-1]], []
        steps = np.diff(there_and_back, axis=0)
        headings = np.arctan2(*steps.T)
        for cell, before, after in zip(there_and_back, np.roll(headings, 1), headings, strict=False):
            turn = np.pi - (np.pi - after + before + 1e-6) % (2 * np.pi)
            angles = before - np.pi / 2 + (np.linspace(0, turn, ARC_POINTS) if turn > 0 else np.array([turn / 2]))
            radius = BENT_RADIUS / (1 if turn > 0 else np.cos(turn / 2))
            points.append(self.within(cell, radius * np.stack([np.cos(angles), np.sin(angles)], 1)))
        return np.concatenate(points)

    def band(self, place: Place) -> np.ndarray:
        if place.bent:
            return self._bent_band(place)
        rows, columns = (np.array(place.cells) - 1).T
        centres, axes = self._centres[rows, columns], self._axes[rows, columns]
        lengths = np.maximum(np.linalg.norm(axes, axis=2), 1e-6)
        squeeze = np.minimum(MAX_CELL_ASPECT * lengths.min(1, keepdims=True) / lengths, 1)
        down, across = np.array(DIRECTIONS[place.direction]) / squeeze.mean(0)[::-1]
        angles = np.arctan2(down, across) + np.linspace(-np.pi / 2, np.pi / 2, ARC_POINTS)
        arc = BAND_RADIUS * np.stack([np.cos(angles), np.sin(angles)], 1) @ (axes * squeeze[..., None])
        parts = [centres + arc[:, 0], centres[-1] + arc[-1], (centres - arc[:, 0])[::-1], centres[0] - arc[0]]
        return np.concatenate(parts)
