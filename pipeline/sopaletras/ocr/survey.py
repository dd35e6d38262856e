"""Judge a lattice: which way is up, which cells are the puzzle's, and whether it is a puzzle at all."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sopaletras.model import NO_CELL, UNREADABLE, Lattice, Notice
from sopaletras.ocr import network
from sopaletras.ocr.borders import without_false_borders
from sopaletras.ocr.classes import BLANK, FOREIGN, JUNK
from sopaletras.ocr.lookalikes import is_word_search
from sopaletras.ocr.network import SURE, CellCutter, Look
from sopaletras.ocr.outline import find_outline
from sopaletras.ocr.spelling import Letters, kind_shares, shapes_given, spell

MIN_SAMPLE_LETTERNESS = 0.4
MAX_SAMPLE_SHARE = 0.75  # of one shape
MIN_PROBE_SHAPES = 7
SECOND_LOOK_SURE = 0.995
SEEN_LETTERNESS = 0.3  # a glyph in its place needs little more to count as a letter
UNSEEN_LETTERNESS = 0.85
READABLE = 0.35  # a cell whose best letter is less likely than this is unreadable
MIN_SURE_SHARE = 0.55  # of the cells; fewer make the whole reading untrustworthy
CLEAN_SHARES = ((0.93, 0.93), (0.85, 0.985))  # of the cells: seen as glyphs, and read for sure
LARGE_GRID = 2000  # cells; each reading of so many takes seconds
LARGE_CLEAN_SHARES = (0.4, 0.999)
MIN_FOREIGN_SHARE = 0.12
MIN_RING_FILL = 0.5  # of a spare line: more letters mean that the grid goes on
DISPUTED_FILL = 0.65  # of a line beside the grid
MIN_CLIPPED_SHARE = 0.25  # of a border line
SMALL_LETTER = 9  # pixels high
SIDES = ("top", "right", "bottom", "left")


@dataclass(frozen=True)
class Survey:
    lattice: Lattice  # upright
    turn: int
    cutter: CellCutter
    cells: np.ndarray  # M x N: the puzzle's cells
    look: Look  # at those cells
    letters: Letters
    beyond: np.ndarray  # M x N, before the turn: spare cells that hold letters, where the grid goes on
    disputed: bool  # a full line of letters beside the grid was taken for running text

    @property
    def box(self) -> tuple[slice, slice]:
        rows, columns = np.nonzero(self.cells)
        return slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)

    @property
    def foreign(self) -> bool:
        return bool((self.look.shapes[:, FOREIGN] > SURE).mean() > MIN_FOREIGN_SHARE)

    @property
    def sure(self) -> int:
        best = self.letters.probabilities.max(1)
        return int(((self.look.letterness if self.foreign else best) > SURE).sum())

    @property
    def legible(self) -> bool:
        return self.sure >= MIN_SURE_SHARE * int(self.cells.sum())

    @property
    def clean(self) -> bool:
        """A full rectangle, well seen and well read: no other view of the page could do better."""
        seen, sure = self.lattice.seen[self.cells].mean(), self.sure / self.cells.sum()
        is_whole = self.cells[self.box].all() and not self.disputed
        shares = (*CLEAN_SHARES, LARGE_CLEAN_SHARES) if self.sure >= LARGE_GRID else CLEAN_SHARES
        return bool(is_whole and any(seen > a and sure >= b for a, b in shares))

    def rows(self, letters: Letters) -> tuple[str, ...]:
        text = np.full(self.cells.shape, NO_CELL)
        text[self.cells] = np.where(letters.probabilities.max(1) < READABLE, UNREADABLE, letters.printed)
        return tuple("".join(row) for row in text[self.box])

    def is_puzzle(self) -> bool:
        letters = self.letters
        if self.foreign or not self.legible:  # judge the layout alone
            letters = replace(letters, probabilities=self.look.letterness[:, None])
        return is_word_search(self.rows(letters), self.lattice.is_tight())


def holds_letters(sample: Look) -> bool:
    """Dots, rings and bars read as letters too, but always as the same few."""
    counts = np.bincount(sample.shapes.argmax(1), minlength=BLANK)[:BLANK]
    return bool(
        sample.letterness.mean() >= MIN_SAMPLE_LETTERNESS and counts.max() <= MAX_SAMPLE_SHARE * len(sample.shapes)
    )


def probe(grey: np.ndarray, lattice: Lattice) -> bool:
    """Whether a large lattice is worth growing further."""
    sample = network.set_upright(CellCutter(grey, lattice), lattice)[2]
    return (
        holds_letters(sample)
        and len(set(sample.shapes.argmax(1))) >= MIN_PROBE_SHAPES
        and sample.shapes.max(1).mean() > 0.6
    )


def _second_look(cutter: CellCutter, lattice: Lattice, look: Look) -> Look:
    """Read doubtful cells again: where the smooth map puts them, and as light on dark, like a worked example."""
    inner = np.zeros(lattice.seen.shape, bool)
    inner[1:-1, 1:-1] = True
    for other in (replace(lattice, offsets=0 * lattice.offsets), replace(lattice, light=not lattice.light)):
        doubtful = inner.ravel() & (look.letterness < SURE) & (look.shapes[:, BLANK] < SURE)
        if doubtful.any():
            again = network.look_at(cutter.ink(other, doubtful.reshape(inner.shape)))
            better = (again.letterness > SECOND_LOOK_SURE) & (again.turns[:, 0] > 0.5) & (again.shapes.max(1) > 0.5)
            look = look.patched(np.flatnonzero(doubtful)[better], again.of(better))
    return look


def survey(grey: np.ndarray, lattice: Lattice) -> Survey | None:
    """None where the lattice holds no letters."""
    cutter = CellCutter(grey, lattice)
    lattice, turn, sample = network.set_upright(cutter, lattice)
    if not holds_letters(sample):
        return None
    shape = lattice.seen.shape
    look = _second_look(cutter, lattice, network.look_at(cutter.ink(lattice, np.ones(shape, bool))))
    shapes = shapes_given(look, kind_shares(look.of(lattice.seen.ravel())))
    letterness = np.maximum(shapes[:, :BLANK].sum(1), look.shapes[:, FOREIGN] * lattice.seen.ravel()).reshape(shape)
    letters = lattice.in_frame & (letterness > np.where(lattice.seen, SEEN_LETTERNESS, UNSEEN_LETTERNESS))
    smudged = lattice.in_frame & ~letters & ((shapes[:, JUNK].reshape(shape) + letterness > 0.5) | lattice.seen)
    cells = find_outline(letters, smudged, lattice.crowded, shapes[:, :BLANK].max(1).reshape(shape) > SURE)
    if not cells.any():
        return None
    disputed = _has_line_beside(cells, letters & (letterness > SURE))
    cells = without_false_borders(cells, look, lattice.crowded)
    beyond = _beyond(cells & letters)
    beyond = np.rot90(beyond, -turn)[:, ::-1] if turn >= 4 else np.rot90(beyond, -turn)
    look = look.of(cells.ravel())
    return Survey(lattice, turn, cutter, cells, look, spell(look), beyond, disputed)


def _has_line_beside(cells: np.ndarray, letters: np.ndarray) -> bool:
    beside = (np.roll(cells, step, axis) & ~cells for axis in (0, 1) for step in (-1, 1))
    return any(line.any() and letters[line].mean() > DISPUTED_FILL for line in beside)


def _beyond(letters: np.ndarray) -> np.ndarray:
    beyond = np.zeros_like(letters)
    for turn in range(4):
        lines = np.rot90(letters, turn)
        if lines[0].sum() >= max(MIN_RING_FILL * lines[1].sum(), 2):
            np.rot90(beyond, turn)[0] = lines[0]
    return beyond


def illegible(found: Survey) -> Notice:
    return Notice("too_small" if found.lattice.letter_size()[1] < SMALL_LETTER else "too_blurred")


def cut_sides(found: Survey, picture_size: tuple[int, int]) -> list[str]:
    """The picture's edges that cut through the grid."""
    rows, columns = found.box
    near = cv2.dilate(found.cells.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))).astype(bool)
    x, y = np.moveaxis(found.lattice.centres, 2, 0)
    margins = np.stack([y, picture_size[0] - x, picture_size[1] - y, x])
    lost = np.zeros_like(near)
    lost[rows, columns] = (margins.min(0) < 0)[rows, columns]
    # A whole letter may touch the edge of a tight crop; only a sliced one counts.
    sliced = near & found.lattice.clipped & (margins.min(0) < 0.3 * min(found.lattice.letter_size()))
    least = max(MIN_CLIPPED_SHARE * min(rows.stop - rows.start, columns.stop - columns.start), 2)
    nearest = margins.argmin(0)
    return [
        side
        for index, side in enumerate(SIDES)
        if (sliced & (nearest == index)).sum() >= least or (lost & (nearest == index)).sum() >= 2
    ]
