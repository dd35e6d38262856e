"""A page that Chromium has printed, with the place and the role of all its letters."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pypdfium2

from sopaletras.values import NO_CELL
from tools.synth.layout import browser
from tools.synth.layout.fonts import Font
from tools.synth.texts.content import Content

LISTED = ("entry", "clue", "gapped", "scrambled")  # the roles of a list's items


class Word(NamedTuple):
    """Letters outside the grids, with no space between them."""

    text: str
    # Entry, note, heading, instruction, furniture, cell, picture, stamp, or a riddle.
    role: str
    item: tuple[int, int] | None  # the puzzle and the entry that it belongs to
    first: int  # its first letter's number on the page
    tracking: float  # in heights of a capital
    is_light: bool
    family: str


@dataclass(frozen=True)
class Grid:
    """Any table of characters. Its `size` and `inks` stay in pixels of CSS."""

    texts: np.ndarray  # M x N
    centres: np.ndarray  # M x N x 2
    inks: np.ndarray  # M x N x 4: left, top, right and bottom, from the cell's centre
    size: float  # of a capital
    is_light: bool
    family: str
    puzzle: int | None  # its number on the page, or -1 for a logo. None is no puzzle.
    is_marked: bool  # it is printed with some of its answers

    @property
    def present(self) -> np.ndarray:
        return (self.texts != NO_CELL) & ((self.texts != "") | (self.puzzle is None))


@dataclass(frozen=True)
class Page:
    """Its places are in pixels of CSS, until it is `moved`."""

    pdf: bytes
    size: tuple[int, int]
    words: list[Word]
    # Letters x 4 x 2: clockwise from the top left, between a capital's top and foot.
    letters: np.ndarray
    grids: list[Grid]
    puzzles: list[Content] = field(default_factory=list)  # in reading order
    kind: str = ""
    lang: str = ""
    twists: frozenset[str] = frozenset()

    @cached_property
    def boxes(self) -> np.ndarray:
        """Words x 4 x 2."""
        boxes = [self.box_of([at]) for at in range(len(self.words))]
        return np.reshape(boxes, (-1, 4, 2))

    def letters_of(self, words: Sequence[int]) -> list[int]:
        own = (self.words[at] for at in words)
        return [word.first + at for word in own for at in range(len(word.text))]

    def word_of(self, letter: int) -> Word:
        return self.words[bisect(self.words, letter, key=lambda word: word.first) - 1]

    def box_of(
        self, words: Sequence[int], letters: np.ndarray | None = None
    ) -> np.ndarray:
        """Round some words in a row. The `letters` may be in other places."""
        first, last = (self.letters_of(words)[end] for end in (0, -1))
        letters = self.letters if letters is None else letters
        return letters[[first, last, last, first], range(4)]

    @property
    def smallest(self) -> float:
        """The height of a capital, in the list or the grid."""
        heights = np.linalg.norm(self.boxes[:, 3] - self.boxes[:, 0], axis=1)
        listed = heights[[word.role in LISTED for word in self.words]]
        sizes = [*listed, *(grid.size for grid in self.grids if grid.puzzle != -1)]
        return float(min(sizes) if sizes else np.median(heights))

    def grid_of(self, puzzle: int) -> Grid:
        return next(grid for grid in self.grids if grid.puzzle == puzzle)

    @property
    def points(self) -> np.ndarray:
        """All its places, in one column."""
        parts = (self.letters, *(grid.centres for grid in self.grids))
        return np.concatenate([part.reshape(-1, 2) for part in parts])

    def moved(self, points: np.ndarray) -> "Page":
        """With other `points`, as a picture shows it."""
        counts = [4 * len(self.letters), *(grid.texts.size for grid in self.grids)]
        letters, *centres = np.split(points, np.cumsum(counts)[:-1])
        grids = [
            replace(grid, centres=own.reshape(grid.centres.shape))
            for grid, own in zip(self.grids, centres, strict=True)
        ]
        return replace(self, letters=letters.reshape(-1, 4, 2), grids=grids)

    def pixels(self, scale: float = 1) -> np.ndarray:
        """In RGB, with so many pixels for one of CSS."""
        with pypdfium2.PdfDocument(self.pdf) as document:
            bitmap = document[0].render(scale / browser.POINTS, rev_byteorder=True)
            width, height = (int(scale * own) for own in self.size)
            return bitmap.to_numpy()[:height, :width, :3].copy()


def printed(html: str, fonts: Iterable[Font]) -> Page:
    pdf, measures = browser.lay_out(html, fonts)
    words, letters = [], [np.zeros((0, 4, 2))]
    count = 0
    for own in measures["words"]:
        boxes = _letter_boxes(own)
        if ((boxes < 0) | (boxes > measures["size"])).all(1).any():
            continue  # the page's edge cuts it off
        item = tuple(map(int, own["item"].split())) if "item" in own else None
        look = (own["tracking"] / own["size"], own["isLight"], own["family"])
        words.append(Word(own["text"], own["role"], item, count, *look))
        letters.append(boxes)
        count += len(boxes)
    grids = list(map(_grid, measures["grids"]))
    return Page(pdf, tuple(measures["size"]), words, np.concatenate(letters), grids)


def _letter_boxes(word: dict[str, Any]) -> np.ndarray:
    x, y, widths = np.transpose(word["letters"])
    along = np.outer(widths, (-0.5, 0.5, 0.5, -0.5))
    along[:, 1:3] -= word["tracking"]
    down = word["size"] * np.array([-0.5, -0.5, 0.5, 0.5])
    heading = np.exp(1j * np.radians(word["turn"]))
    corners = (x + 1j * y)[:, None] + (along + 1j * down) * heading
    return np.stack([corners.real, corners.imag], -1)


def _grid(measures: dict[str, Any]) -> Grid:
    texts = [NO_CELL if text is None else text for text in measures["texts"]]
    texts = np.array(texts, object).reshape(-1, int(measures["columns"]))
    centres = np.reshape(measures["centres"], (*texts.shape, 2))
    inks = np.reshape(measures["inks"], (*texts.shape, 2, 2)) - centres[:, :, None]
    is_inked = (texts != NO_CELL) & (texts != "")
    # Letters may stand to one side of their cells.
    shift = np.median(inks[is_inked].mean(1), 0) if is_inked.any() else np.zeros(2)
    return Grid(
        texts,
        centres + shift,
        (inks - shift).reshape(*texts.shape, 4) * is_inked[..., None],
        measures["size"],
        measures["isLight"],
        measures["family"],
        int(measures["puzzle"]) if measures["puzzle"] else None,
        "marked" in measures,
    )
