"""Judge a lattice: which way is up, which cells are the puzzle's, and whether it is a puzzle at all."""

from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from sopaletras.model import NO_CELL, UNREADABLE, Lattice, Notice
from sopaletras.ocr import network
from sopaletras.ocr.classes import BLANK, FOREIGN, JUNK
from sopaletras.ocr.lookalikes import is_run, is_word_search
from sopaletras.ocr.network import CellCutter, Look
from sopaletras.ocr.outline import find_outline
from sopaletras.ocr.spelling import Letters, kind_shares, shapes_given, spell

MIN_SAMPLE_LETTERNESS = 0.4
MAX_SAMPLE_SHARE = 0.75  # of one shape
MIN_PROBE_SHAPES = 7
SECOND_LOOK_SURE = 0.995
SEEN_LETTERNESS = 0.3  # a glyph in its place needs little more to count as a letter
UNSEEN_LETTERNESS = 0.85
READABLE = 0.35  # a cell whose best letter is less likely than this is unreadable
SURE = 0.9
MIN_SURE_SHARE = 0.55  # of the cells; fewer make the whole reading untrustworthy
CLEAN_SHARES = ((0.93, 0.93), (0.85, 0.985))  # of the cells: seen as glyphs, and read for sure
MIN_FOREIGN_SHARE = 0.12
MIN_RING_FILL = 0.5  # of a spare line: more letters mean that the grid goes on
DISPUTED_FILL = 0.85  # of a line beside the grid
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
        return bool(is_whole and any(seen > a and sure >= b for a, b in CLEAN_SHARES))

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
    cells = find_outline(letters, smudged, lattice.crowded)
    if not cells.any():
        return None
    disputed = _has_line_beside(cells, letters & (letterness > SURE))
    cells = _without_labels(cells, look, lattice.crowded)
    beyond = _beyond(cells & letters)
    beyond = np.rot90(beyond, -turn)[:, ::-1] if turn >= 4 else np.rot90(beyond, -turn)
    look = look.of(cells.ravel())
    return Survey(lattice, turn, cutter, cells, look, spell(look), beyond, disputed)


def _without_labels(cells: np.ndarray, look: Look, crowded: np.ndarray) -> np.ndarray:
    """Drop a border of A, B, C or 1, 2, 3 that names the rows or the columns, a list's tick boxes, a dashed frame."""
    text = np.full(cells.shape, NO_CELL)
    rows, columns = np.nonzero(cells)
    border = cells.copy()
    border[rows.min() + 1 : rows.max(), columns.min() + 1 : columns.max()] = False
    letters, sure = spell(look.of(border.ravel())), np.zeros(cells.shape, bool)
    text[border], sure[border] = letters.printed, letters.probabilities.max(1) > SURE
    kept = cells.copy()
    for line in (np.s_[rows.min(), :], np.s_[rows.max(), :], np.s_[:, columns.min()], np.s_[:, columns.max()]):
        written = "".join(text[line]).replace(NO_CELL, "")
        is_ticks = len(written) > 4 and sum(map(written.count, "OD0")) > 0.75 * len(written)
        commonest = sum(count for _, count in Counter(written).most_common(2))
        is_regular = commonest > 0.7 * len(written) or crowded[line].sum() > 0.3 * len(written)
        is_dashes = len(written) > 4 and is_regular and sure[line].sum() < 0.25 * len(written) * sure[border].mean()
        if is_ticks or is_dashes or (is_run(written[:9]) and ("ABCDE" in written[:6] or "2345" in written[:6])):
            kept[line] = False
    return kept if kept.any() else cells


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
