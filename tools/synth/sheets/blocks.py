"""Typesetting: runs of text and shapes, stacked into blocks.

Lengths are in points, and y grows downward.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fontTools import ttLib
from PIL import ImageFont
from reportlab.pdfbase import pdfmetrics, ttfonts

from tools.synth.fonts import FOLDER, SYMBOLS, Font

Colour = tuple[float, float, float]
BLACK: Colour = (0.05, 0.05, 0.05)


@cache
def _registered(file: Path) -> ttfonts.TTFont:
    if file.suffix == ".woff":
        plain = FOLDER / "ttf" / file.with_suffix(".ttf").name
        if not plain.exists():
            plain.parent.mkdir(exist_ok=True)
            unpacked = ttLib.TTFont(file)
            unpacked.flavor = None
            unpacked.save(partial := plain.with_suffix(f".{id(unpacked)}"))
            partial.replace(plain)
        file = plain
    font = ttfonts.TTFont(file.stem, str(file))
    # Fonts of one name are taken for one: a family's subsets, or DejaVu and the key's.
    font.face.name = f"synth-{file.stem}".encode()
    pdfmetrics.registerFont(font)
    return font


@cache
def _glyph(font: Font, character: str) -> tuple[str, float]:
    """The subset that has the character, and its width in the height of a capital."""
    faces = map(_registered, (*font.files, SYMBOLS))
    face = next(
        (face for face in faces if face.face.charToGlyph.get(ord(character))),
        _registered(SYMBOLS),
    )
    return face.fontName, face.stringWidth(character, em_size(font))


@cache
def em_size(font: Font) -> float:
    """In the height of a capital."""
    _, top, _, bottom = ImageFont.truetype(font.files[0], 200).getbbox("H")
    return 200 / (bottom - top)


@dataclass(frozen=True)
class Pen:
    font: Font
    size: float  # of a capital
    colour: Colour = BLACK
    tracking: float = 0  # in capitals' heights
    underlined: bool = False
    outlined: bool = False  # its letters are hollow

    def advances(self, text: str) -> list[float]:
        return [
            (_glyph(self.font, character)[1] + self.tracking) * self.size
            for character in text
        ]

    def width(self, text: str) -> float:
        return sum(self.advances(text))

    def pieces(self, text: str) -> list[tuple[str, str]]:
        return [
            (name, "".join(run))
            for name, run in groupby(
                text, lambda character: _glyph(self.font, character)[0]
            )
        ]


class Run(NamedTuple):
    """Text with one role, such as entry, note, clue, heading, furniture or cell."""

    text: str
    pen: Pen
    role: str = "furniture"
    item: tuple[int, int] | None = None  # the puzzle and the entry that it belongs to
    x: float = 0
    y: float = 0  # of the baseline
    turn: float = 0  # in quarters: 1 where it reads downward, and -1 where upward

    @property
    def heading(self) -> complex:
        """A step of 1 in the direction that it is read."""
        exact = 1j**self.turn
        return complex(round(exact.real, 9), round(exact.imag, 9))

    @property
    def corners(self) -> list[tuple[float, float]]:
        """From its top left, as it is read."""
        start, heading = complex(self.x, self.y), self.heading
        along = heading * self.pen.width(self.text)
        up = heading * -1j * self.pen.size
        return [
            (point.real, point.imag)
            for point in (start + up, start + along + up, start + along, start)
        ]


class Shape(NamedTuple):
    # Box, oval, line or polygon; or centres, which marks a grid's cells and is not
    # drawn.
    kind: str
    points: np.ndarray
    stroke: Colour | None = BLACK
    fill: Colour | None = None
    width: float = 0.7
    dash: tuple[float, ...] = ()
    radius: float = 0
    tag: object = None


@dataclass
class Block:
    width: float = 0
    height: float = 0
    runs: list[Run] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    def put(self, other: "Block", x: float, y: float) -> None:
        x, y, shift = float(x), float(y), np.array((x, y))
        self.runs += [
            Run(*run[:4], run.x + x, run.y + y, run.turn) for run in other.runs
        ]
        self.shapes += [
            Shape(shape[0], shape[1] + shift, *shape[2:]) for shape in other.shapes
        ]
        self.width, self.height = (
            max(self.width, x + other.width),
            max(self.height, y + other.height),
        )

    def draw(
        self, kind: str, points: Sequence[Sequence[float]] | np.ndarray, **style: object
    ) -> None:
        self.shapes.append(Shape(kind, np.array(points, float), **style))


def below(blocks: Iterable[Block], gap: float = 0, align: float = 0) -> Block:
    """`align` is 0 for the left, 0.5 for the middle and 1 for the right."""
    blocks, stack = [block for block in blocks if block.height], Block()
    width = max((block.width for block in blocks), default=0)
    for block in blocks:
        stack.put(
            block,
            align * (width - block.width),
            stack.height + gap * bool(stack.height),
        )
    return stack


def beside(blocks: Iterable[Block], gap: float = 0, align: float = 0) -> Block:
    blocks, row = [block for block in blocks if block.width], Block()
    height = max((block.height for block in blocks), default=0)
    for block in blocks:
        row.put(
            block, row.width + gap * bool(row.width), align * (height - block.height)
        )
    return row


def flowed(blocks: list[Block], width: float, gap: float, align: float) -> Block:
    """In rows, as words fill a paragraph."""
    rows: list[list[Block]] = [[]]
    for block in blocks:
        if (
            rows[-1]
            and sum(other.width + gap for other in rows[-1]) + block.width > width
        ):
            rows.append([])
        rows[-1].append(block)
    return below([beside(row, gap, 0.5) for row in rows], gap, align)


def turned(block: Block, turn: int) -> Block:
    """Its text alone, turned a quarter: clockwise for 1, and anticlockwise for -1."""
    runs = [
        run._replace(x=block.height - run.y, y=run.x, turn=1)
        if turn == 1
        else run._replace(x=run.y, y=block.width - run.x, turn=-1)
        for run in block.runs
    ]
    return Block(block.height, block.width, runs)


def tilted(run: Run, turn: float) -> Block:
    """One run at any angle, in the smallest block that holds it."""
    run = run._replace(x=0, y=0, turn=turn)
    corners = np.array(run.corners)
    left, top = corners.min(0).tolist()
    return Block(*np.ptp(corners, axis=0).tolist(), [run._replace(x=-left, y=-top)])


def framed(block: Block, room: float, **style: object) -> Block:
    outer = Block(block.width + 2 * room, block.height + 2 * room)
    if style:
        outer.draw("box", [(0, 0), (outer.width, outer.height)], **style)
    outer.put(block, room, room)
    return outer


def one_line(runs: Sequence[Run]) -> Block:
    """The runs end to end, each kept whole with its spaces."""
    line = Block(height=1.4 * runs[0].pen.size)
    for run in (run for run in runs if run.text):
        line.runs.append(run._replace(x=line.width, y=run.pen.size))
        line.width += run.pen.width(run.text)
    return line


def paragraph(
    runs: Sequence[Run], width: float = np.inf, leading: float = 1.8, align: float = 0
) -> Block:
    """Lines break at spaces. `leading` is in the height of a capital."""
    words: list[list[Run]] = [[]]
    for run in runs:
        for at, part in enumerate(run.text.split(" ")):
            words += [[]] * bool(at)
            words[-1] += [Run(part, run.pen, run.role, run.item)] * bool(part)
    size, lines, x = max(run.pen.size for run in runs), [Block()], 0.0
    for word in words:
        if (
            word
            and lines[-1].runs
            and x + sum(run.pen.width(run.text) for run in word) > width
        ):
            lines, x = [*lines, Block()], 0.0
        for run in word:
            lines[-1].runs.append(Run(run.text, run.pen, run.role, run.item, x, size))
            x += run.pen.width(run.text)
            lines[-1].width, lines[-1].height = x, 1.25 * size
        x += (word[-1] if word else runs[0]).pen.width(" ")
    return below(lines, (leading - 1.25) * size, align)


def table(
    cells: Sequence[Sequence[Block]],
    gaps: tuple[float, float],
    align: float = 0,
    rules: str = "",
) -> Block:
    """`cells` are rows.

    `rules` has h for lines between rows, and v for lines between columns.
    """
    widths = [
        max(row[at].width for row in cells if at < len(row)) + gaps[0]
        for at in range(max(map(len, cells)))
    ]
    xs, ys = (
        np.cumsum([0, *widths]),
        np.cumsum([0, *(max(cell.height for cell in row) + gaps[1] for row in cells)]),
    )
    block, inset = Block(), 0.5 * bool(rules)
    for row, y in zip(cells, ys, strict=False):
        for cell, x, width in zip(row, xs, widths, strict=False):
            block.put(
                cell,
                x + inset * gaps[0] + align * (width - gaps[0] - cell.width),
                y + 1.15 * inset * gaps[1],
            )
    for y in ys if "h" in rules else ():
        block.draw("line", [(0, y), (xs[-1], y)])
    for x in xs if "v" in rules else ():
        block.draw("line", [(x, 0), (x, ys[-1])])
    if rules:
        block.width, block.height = xs[-1], ys[-1]
    return block
