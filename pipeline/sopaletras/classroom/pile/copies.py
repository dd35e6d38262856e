"""Each sheet's copy of a puzzle, and which copies are of one grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sopaletras.batch.book.pages import OpenPage, OpenSheet
from sopaletras.solver.borders import settle_outline
from sopaletras.values import NO_CELL
from sopaletras.values.letters import distinct_keys, fold_cell

# The share of the smaller grid's cells that are equal; chance gives under 0.15.
SAME_PUZZLE = 0.55
MIN_LETTERS = 6  # distinct ones: grids of fewer agree by chance
MIN_PART = 0.25  # of a grid's cells: a smaller piece is not known for that puzzle
FEW_HOLES = 0.2  # of a grid's cells
BLANK_VOTES = 1000.0  # a sheet that nobody has written on outweighs the class


@dataclass(frozen=True)
class Blank:
    """The sheets as they were handed out."""

    pages: Sequence[OpenPage] = ()
    # The pupils whose names the font could not print, by what stands in their place.
    names: Mapping[str, str] = field(default_factory=dict)
    answers: Sequence[Sequence[str]] = ()  # to each list of clues, from the key


@dataclass(eq=False)
class Copy:
    """One puzzle of one sheet, as that sheet alone shows it."""

    sheet: OpenSheet
    number: int  # among the sheet's puzzles, from 0
    is_blank: bool

    def __post_init__(self) -> None:
        self.as_read, self.words = self.sheet.puzzles[self.number]
        texts = [entry.text for entry in self.words.entries]
        self.grid = settle_outline(self.as_read, self.words.rules, texts)
        self.letters = np.array(
            [[fold_cell(letter) for letter in row] for row in self.grid.rows]
        )
        keys = distinct_keys([own.text or own.clue or "" for own in self.words.entries])
        self.entries = dict(zip(keys, self.words.entries, strict=True))

    @property
    def has_holes(self) -> bool:
        """As a key has that prints no filler."""
        return bool((self.letters == NO_CELL).mean() > FEW_HOLES)

    @property
    def votes(self) -> float:
        return BLANK_VOTES if self.is_blank else 1


def versions_of(
    sheets: Sequence[OpenSheet], blanks: Sequence[OpenSheet]
) -> list[list[Copy]]:
    """The copies, grouped by their grids, the blanks' first.

    The lists of one group may differ.
    """
    versions = list[list[Copy]]()
    for sheet in (*blanks, *sheets):
        for number in range(len(sheet.puzzles)):
            copy = Copy(sheet, number, sheet in blanks)
            version = next(
                (own for own in versions if _are_one_grid(copy, own[0])), None
            )
            if version is None:
                versions.append([copy])
            else:
                version.append(copy)
    return versions


def _are_one_grid(first: Copy, second: Copy) -> bool:
    return bool(corner_in(first, second) or corner_in(second, first))


def corner_in(part: Copy, whole: Copy) -> tuple[int, int] | None:
    """Where the one's first cell lies in the other, if it is all or part of it."""
    spare = np.subtract(whole.letters.shape, part.letters.shape)
    is_large = part.letters.size >= MIN_PART * whole.letters.size
    if spare.min() < 0 or not is_large or len(set(part.letters.flat)) < MIN_LETTERS:
        return None
    windows = np.lib.stride_tricks.sliding_window_view(
        whole.letters, part.letters.shape
    )
    shares = (windows == part.letters)[:, :, part.letters != NO_CELL].mean(2)
    row, column = np.unravel_index(shares.argmax(), shares.shape)
    return (int(row), int(column)) if shares.max() >= SAME_PUZZLE else None
