"""The values of the stages that work on pixels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sopaletras.values.lines import Flat

SEVERAL = "+"  # stands for a cell of several letters, until the line reader has read it
FIRST_MIRROR = 4  # of the eight turns


def turned(array: np.ndarray, turn: int, axes: tuple[int, int] = (0, 1)) -> np.ndarray:
    """A mirror where `turn` is 4 or more, and then quarter turns anticlockwise."""
    return np.rot90(
        np.flip(array, axes[1]) if turn >= FIRST_MIRROR else array, turn % 4, axes
    )


def undoing(turn: int) -> int:
    return turn if turn >= FIRST_MIRROR else -turn % 4


@dataclass(frozen=True)
class TextLayer:
    """The characters that a PDF page says it holds."""

    characters: str
    centres: np.ndarray  # len(characters) x 2, in the page's unit
    scanned: bool  # a picture covers the page, so this text is some scanner's guess
    # len(characters) x 4: the left, top, right and bottom of each one's glyph.
    inks: np.ndarray | None = None
    bodies: np.ndarray | None = None  # the same, of the room that its font gives it


@dataclass(frozen=True)
class Page:
    number: int
    # Height x width, uint8, upright; smaller than the page where that is huge.
    grey: np.ndarray
    width: float
    height: float
    unit: str = "px"
    layer: TextLayer | None = None
    # Decodes it in RGB, at any size; most pages never need that.
    colour: Callable[[], np.ndarray] | None = None
    # Its width and height on paper: a fax's is twice as tall.
    pixel_shape: tuple[float, float] = (1, 1)
    label: str | None = None  # that a PDF gives it

    @property
    def scale(self) -> float:
        """Page units in a pixel of `grey`."""
        return self.width / self.grey.shape[1]

    def rgb(self) -> np.ndarray:
        """Its colours, or its grey in each channel where it has none."""
        return self.colour() if self.colour else np.dstack([self.grey] * 3)

    def to_units(self, points: np.ndarray) -> np.ndarray:
        return (points + 0.5) * self.scale


@dataclass(frozen=True)
class Lattice:
    """Where a grid's cells may be, with a ring of spare cells round its glyphs."""

    centres: np.ndarray  # M x N x 2, on the smooth map from cells to pixels
    offsets: np.ndarray  # M x N x 2, from each centre to the cell's own glyph
    # M x N: the glyph's size against its neighbours'; 0 where no lone glyph stands.
    sizes: np.ndarray
    in_frame: np.ndarray  # M x N: inside the picture, or the region that was asked for
    crowded: np.ndarray  # M x N: the glyph here is part of running text
    clipped: np.ndarray  # M x N: the picture's edge cuts the ink here
    glyph: tuple[float, float]  # the typical glyph's width and height, in cells
    light: bool = False  # light letters on a dark ground
    from_boxes: bool = False  # found by its ruled cells, so `glyph` is a guess

    @cached_property
    def seen(self) -> np.ndarray:
        return self.sizes > 0

    @cached_property
    def steps(self) -> tuple[np.ndarray, np.ndarray]:
        """From each cell to the next column, and to the next row: M x N x 2 each."""
        return np.gradient(self.centres, axis=1), np.gradient(self.centres, axis=0)

    @cached_property
    def pitch(self) -> np.ndarray:
        """The typical cell's width and height, in pixels."""
        lengths = (np.linalg.norm(step[self.seen], axis=-1) for step in self.steps)
        return np.array([np.median(own) for own in lengths], float)

    @property
    def letter_size(self) -> np.ndarray:
        """The typical glyph's width and height, in pixels."""
        return self.pitch * self.glyph

    def turned(self, turn: int) -> Lattice:
        arrays = {
            name: turned(getattr(self, name), turn) for name in self.__match_args__[:6]
        }
        return replace(self, **arrays, glyph=self.glyph[:: -1 if turn % 2 else 1])  # type: ignore[arg-type]


@dataclass(frozen=True)
class Letters:
    """A reader's answer for some cells. Each array has a row a cell."""

    script: str  # a name in ALPHABETS, or "foreign"
    alphabet: str  # folded letters
    # Cells x len(alphabet); what is short of 1 is "unreadable".
    probabilities: np.ndarray
    printed: np.ndarray  # each cell's likeliest text, in upper case, with its accent
    kind: str = "upper"  # of most cells: upper, lower or digits
    # On a hard page: unit vectors, alike for cells that hold one letter.
    looks: np.ndarray | None = None


@dataclass(frozen=True)
class LatticeReading:
    """Every cell of an upright lattice, read, before anything is judged.

    Each array has a row a cell.
    """

    grey: np.ndarray  # the picture that it was read from
    lattice: Lattice
    turn: int  # that set it upright
    letters: Letters
    shapes: np.ndarray  # the network's own probabilities
    marks: np.ndarray
    looks: np.ndarray  # unit vectors, alike for cells that look alike
    # Cells x the signs that a cell belongs with the rest. The first is "a letter".
    evidence: np.ndarray


class Probe(NamedTuple):
    """The cell reader, as detection is handed it: a lattice is judged by how it reads.

    Each call takes a grey picture and a lattice in it.
    """

    holds_letters: Callable[[np.ndarray, Lattice], bool]
    read_all: Callable[[np.ndarray, Lattice], LatticeReading | None]
    read_some: Callable[[np.ndarray, Lattice, np.ndarray], Letters]


@dataclass(frozen=True)
class Strip:
    """A line of print outside the grids, cut out straight and not yet read."""

    picture: np.ndarray  # dark on light, with a margin
    box: np.ndarray  # 4 x 2, from the baseline to the height of a capital
    flat: Flat
    # The share of the picture's width that lies left of the ink, and right of it.
    margin: float
    clipped: bool  # this and the rest are as in a TextLine
    ink: float
    ground: float
    turn: int
    probability: float


@dataclass(frozen=True)
class Detection:
    """A line of print.

    It runs along x and is level across y or, if it is turned, along y and across x.
    """

    start: float
    stop: float
    # The polynomial from the distance along it, since its start, to its middle's level.
    curve: np.ndarray
    height: float  # of a capital
    pitch: float  # from one character to the next, in heights of a capital
    is_light: bool
    is_turned: bool
    probability: float

    @property
    def length(self) -> float:
        """In heights of a capital."""
        return (self.stop - self.start) / self.heading.real / self.height

    @cached_property
    def heading(self) -> complex:
        """A step of 1 from its start toward its end: along, and across."""
        first, last = self.level(np.array([self.start, self.stop]))
        chord = complex(self.stop - self.start, last - first)
        return chord / abs(chord)

    def level(self, along: np.ndarray) -> np.ndarray:
        return np.polyval(self.curve, along - self.start)

    @property
    def centre(self) -> tuple[float, float]:
        along = (self.start + self.stop) / 2
        across = float(self.level(np.array(along)))
        return (across, along) if self.is_turned else (along, across)
