"""The shapes to draw, in the page's unit. Pictures and PDFs draw the same ones."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sopaletras.overlay.cell_map import CellMap
from sopaletras.overlay.colours import (
    WHITE,
    Colour,
    are_told_apart,
    choose_colours,
    deep,
)
from sopaletras.values import Box, Cell, PageResult, Place, Point, Puzzle, Word
from sopaletras.values.letters import capitals
from sopaletras.values.options import DrawOptions

LINE_WIDTH = 0.045  # in cells
START_LINE = 2.0  # in line widths
ENTRY_PADDING = 0.22  # in the entry's height
DASH = 4  # in line widths
FIRST_LETTER, DIRECTION, WHOLE = 1, 2, 3
BLACK: Colour = (0, 0, 0)
FLAG: Colour = (200, 30, 30)
CORRECTED: Colour = (11, 98, 164)
WARNING: Colour = (230, 0, 170)
FRAME_LINE = 0.0025  # of the page's longer side
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
PATCH_ROOM = 0.15  # in the height of the letters on a patch
BESIDE_SIZE, ANSWER_GAP = 0.9, 0.8  # in the height of an entry
# The radius of a number's disc: in cells, and in the height of an entry.
GRID_DISC, ENTRY_DISC = 0.25, 0.8
DIGITS = 0.72  # how much of that radius they reach
DISC = np.exp(2j * np.pi * np.arange(24) / 24).view(float).reshape(-1, 2)
PATCH = 0.38 * SQUARE  # in cells: it hides a letter that was corrected
WRITTEN_SIZE = 0.55  # of a letter that fills a wildcard, in cells


@dataclass(frozen=True)
class Mark:
    outline: np.ndarray  # N x 2, closed
    colour: Colour
    line_width: float
    filled: bool
    dashed: bool = False
    # A letter: opaque, with its holes by the even-odd rule, and no line round it.
    solid: bool = False
    is_print: bool = False  # a solid one that lies under the others, as the page does

    @property
    def contours(self) -> list[np.ndarray]:
        """Of a solid one, which goes back to its first point after each."""
        returns = np.flatnonzero((self.outline == self.outline[0]).all(1))
        first, *others = np.split(self.outline, returns[1:])
        return [first, *(own[1:] for own in others if len(own) > 1)]


@dataclass(frozen=True)
class ShownWord(Word):
    """A word as the web page shows it."""

    colour: Colour | None = None
    # How much of it: nothing, its first letter, its direction too, or all.
    shown: int = WHOLE
    is_corrected: bool = False  # so its box holds other print


@dataclass(frozen=True)
class ShownPuzzle(Puzzle):
    """A puzzle as the web page shows it."""

    fixes: tuple[Cell, ...] = ()  # cells whose letter was corrected


def page_marks(
    result: PageResult,
    options: DrawOptions = DrawOptions(),  # noqa: B008
) -> list[Mark]:
    placed = (own for own in result.puzzles if own.centres)
    size = (result.width or math.inf, result.height or math.inf)
    marks = [mark for puzzle in placed for mark in _puzzle_marks(puzzle, options, size)]
    return marks + warning_marks(result, is_plain=options.style == "bw")


def warning_marks(result: PageResult, *, is_plain: bool) -> list[Mark]:
    colour = BLACK if is_plain else WARNING
    width = FRAME_LINE * max(result.width or 0, result.height or 0)
    outlines = (padded(frame.box, 3 * width) for frame in result.frames)
    return [Mark(outline, colour, width, filled=False) for outline in outlines]


def padded(box: Box, room: float) -> np.ndarray:
    corners = np.array(box)
    sides = corners[[1, 3]] - corners[0]
    along, down = (own * room / max(float(np.linalg.norm(own)), 1e-6) for own in sides)
    return corners + np.array([-along - down, along - down, along + down, down - along])


def word_colours(words: Sequence[Word]) -> list[Colour]:
    pairs = zip(words, choose_colours(words), strict=True)
    return [(isinstance(own, ShownWord) and own.colour) or each for own, each in pairs]


def _puzzle_marks(puzzle: Puzzle, options: DrawOptions, size: Point) -> Iterator[Mark]:
    cells, is_plain = CellMap(puzzle), options.style == "bw"
    colours = [BLACK] * len(puzzle.words) if is_plain else word_colours(puzzle.words)
    drawn = [
        (number, word, colour)
        for number, (word, colour) in enumerate(
            zip(puzzle.words, colours, strict=True), 1
        )
        if shown_of(word, options) and not (word.marked and options.remaining)
    ]
    for _, word, colour in drawn:
        yield from _grid_marks(word, cells, colour, shown_of(word, options))
        yield from _list_marks(word, colour, shown_of(word, options))
    listed = [own for own in drawn if own[1].found and own[1].box]
    if options.numbers or not are_told_apart([colour for *_, colour in listed]):
        places = cells.number_places(puzzle.words)
        entries = np.array([word.box for word in puzzle.words if word.box])
        for number, word, colour in listed:
            assert word.place and word.box
            radius = GRID_DISC * cells.pitch(word.place.start)
            yield from _numbered(number, places[number], radius, colour, cells.turn)
            by_entry = _by_entry(word, entries, size)
            yield from _numbered(number, *by_entry, colour, cells.turn)
    whole = (word for word in puzzle.words if shown_of(word, options) == WHOLE)
    revealed = {cell for word in whole for cell in word.cells}
    yield from _written_letters(puzzle, cells, revealed, BLACK if is_plain else FLAG)


def shown_of(word: Word, options: DrawOptions) -> int:
    """How much of it is drawn."""
    most = FIRST_LETTER if options.hint else WHOLE
    return min(word.shown, most) if isinstance(word, ShownWord) else most


def _grid_marks(
    word: Word, cells: CellMap, colour: Colour, shown: int
) -> Iterator[Mark]:
    """A black mark is an outline alone."""
    is_tinted = colour != BLACK
    if word.place:
        width = LINE_WIDTH * cells.pitch(word.place.start)
        if shown == WHOLE:
            yield Mark(cells.band(word.place), colour, width, is_tinted)
        start = cells.band(Place(word.place.start, "right", 1))
        yield Mark(start, colour, START_LINE * width, is_tinted and shown < WHOLE)
        if shown == DIRECTION:
            yield Mark(
                cells.arrow(word.place), colour, START_LINE * width, filled=False
            )
    elif word.suggestion and shown == WHOLE:
        band = cells.band(word.suggestion)
        width = START_LINE * LINE_WIDTH * cells.pitch(word.suggestion.start)
        # Under the dashes, so that they show on grey too.
        yield Mark(band, WHITE, 1.6 * width, filled=False)
        yield Mark(band, colour, width, filled=False, dashed=True)


def _list_marks(word: Word, colour: Colour, shown: int) -> Iterator[Mark]:
    if not word.box:
        return
    if colour != BLACK:
        yield from _entry_marks(
            word.box, colour if word.found else FLAG, found=word.found
        )
    elif not word.found:
        yield from _entry_marks(word.box, BLACK, found=word.found)
    if word.clue and word.found and shown == WHOLE:
        yield from _beside(word.box, capitals(word.word), colour, ANSWER_GAP)


def _numbered(
    number: int, middle: np.ndarray, radius: float, colour: Colour, turn: np.ndarray
) -> Iterator[Mark]:
    """White digits on a disc. `turn` sets them upright."""
    digits = _outline(str(number))
    digits = DIGITS * digits / np.linalg.norm(digits, axis=1).max()
    yield _lettering(middle + radius * DISC, deep(colour))
    yield _lettering(middle + radius * digits @ turn, WHITE)


def _by_entry(word: Word, entries: np.ndarray, size: Point) -> tuple[np.ndarray, float]:
    """The middle and the radius of its number.

    That stands after it or, where there is no room, small at its corner.
    """
    top_left, top_right, foot, _ = np.array(word.box)
    height = math.dist(top_right, foot)
    along = height * (top_right - top_left) / max(math.dist(top_left, top_right), 1e-6)
    middle = (top_right + foot) / 2 + (ENTRY_DISC + 2 * ENTRY_PADDING) * along
    next_start = np.linalg.norm(entries[:, ::3].mean(1) - middle, axis=1).min()
    room = min(next_start, *middle, *(size - middle))
    if word.clue or word.note or room < ENTRY_DISC * height:
        return top_right + ENTRY_PADDING * along, 0.7 * ENTRY_DISC * height
    return middle, ENTRY_DISC * height


def _patch(letters: np.ndarray, height: float) -> np.ndarray:
    """The box round an outline that is centred on (0, 0)."""
    return SQUARE * (np.abs(letters).max(0) + PATCH_ROOM * height)


def _beside(box: Box, letters: str, colour: Colour, gap: float) -> Iterator[Mark]:
    """Letters after an entry, on a white patch. `gap` is in the entry's height."""
    corners, height = np.array(box), math.dist(box[0], box[3])
    sides = corners[[1, 3]] - corners[0]
    axes = (
        height * sides / np.maximum(np.linalg.norm(sides, axis=1, keepdims=True), 1e-6)
    )
    outline = BESIDE_SIZE * _outline(letters)
    middle = corners[1:3].mean(0) + (gap + outline[:, 0].max()) * axes[0]
    yield _lettering(middle + _patch(outline, BESIDE_SIZE) @ axes, WHITE)
    yield _lettering(middle + outline @ axes, colour)


def _written_letters(
    puzzle: Puzzle, cells: CellMap, revealed: set[Cell], colour: Colour
) -> Iterator[Mark]:
    """What the wildcards stand for, and the letters that the user has corrected."""
    for row, column, letter in (each for each in puzzle.filled if each[:2] in revealed):
        yield _lettering(
            cells.within((row, column), WRITTEN_SIZE * _outline(letter)), colour
        )
    for row, column in puzzle.fixes if isinstance(puzzle, ShownPuzzle) else ():
        letter = (puzzle.tokens or puzzle.grid)[row - 1][column - 1]
        yield _lettering(cells.within((row, column), PATCH), WHITE)
        shape = WRITTEN_SIZE / len(letter) ** 0.5 * _outline(letter)
        yield _lettering(cells.within((row, column), shape), CORRECTED)


def _outline(letters: str) -> np.ndarray:
    # It needs OpenCV, which most PDFs' marks do not.
    from sopaletras.overlay.lettering import letter_outline

    return letter_outline(letters)


def _lettering(outline: np.ndarray, colour: Colour) -> Mark:
    return Mark(outline, colour, 0, filled=False, solid=True)


def _entry_marks(box: Box, colour: Colour, *, found: bool) -> Iterator[Mark]:
    """A found entry is tinted as its band is.

    One that is not gets a dashed frame and a cross.
    """
    corners = np.array(box)
    down = corners[3] - corners[0]
    height = max(float(np.linalg.norm(down)), 1e-6)
    top_edge = corners[1] - corners[0]
    along = top_edge * height / max(float(np.linalg.norm(top_edge)), 1e-6)
    frame = padded(box, ENTRY_PADDING * height)
    yield Mark(
        frame, colour, height * (0.04 if found else 0.09), found, dashed=not found
    )
    if not found:
        middle = frame[1:3].mean(0) + 0.6 * along
        for stroke in (along + down, along - down):
            ends = np.array([middle - 0.3 * stroke, middle + 0.3 * stroke])
            yield Mark(ends, colour, 0.14 * height, filled=False)
