"""Read a born-digital page from its own text, where its picture bears that out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.detection.lines.strips import cell_corners, cut_strip
from sopaletras.detection.sheets.outlines import Outline
from sopaletras.detection.sheets.seen import SeenSheet, in_reading_order
from sopaletras.ocr.cells import read_some
from sopaletras.ocr.engines import BuiltinReader, Reader
from sopaletras.ocr.styles import as_line
from sopaletras.ocr.typeset import corrections
from sopaletras.ocr.typeset.grids import (
    MIN_SIDE,
    TypesetGrid,
    find_typeset_grids,
    rows_of,
)
from sopaletras.ocr.typeset.lines import InkMap, typeset_lines
from sopaletras.ocr.typeset.sparse_grids import EMPTY
from sopaletras.stages.copies import pages_of_copy
from sopaletras.stages.lines import LineReader
from sopaletras.stages.second_look import looked_again
from sopaletras.values import NO_CELL, LetterGrid, Page, TextLayer, TextLine
from sopaletras.values.letters import fold
from sopaletras.values.options import ReadOptions

MAX_LONE_LETTERS = 10  # outside the grids; more may be a grid of another shape
# Blots that the text does not account for; more may be a grid that is a picture.
MAX_OTHER_LETTERS = 30
MAX_LINES = 400
MAX_SAMPLED_LINES = 3
TRIES = 3  # cells of one letter that are looked at, since a mark may cover the first
MOST_LETTERS = 0.7  # the share of a line's that stand apart, if it is a row of cells


def read_own_text(page: Page, options: ReadOptions) -> list[SeenSheet] | None:
    """The page's sheets, or None where its pixels must be read."""
    is_usual = (
        options.ocr == "builtin" and options.alphabet == "latin" and not options.region
    )
    if not is_usual or page.layer is None or page.layer.bodies is None:
        return None
    typeset, reader = TypesetPage(page, page.layer), BuiltinReader()
    grids = typeset.grids()
    if grids is None:
        return None
    lines = (
        typeset.lines(reader) if options.lists and (grids or options.in_book) else []
    )
    if lines is None and not grids:
        return None
    whole = SeenSheet(Outline.whole(page.grey.shape), grids=grids, flat=typeset.flat)
    if lines is None:
        pixels = LineReader(page, typeset.flat, typeset.corners, reader, "latin")
        whole = replace(whole, lines=pixels.read())
        whole = looked_again(whole, page, options, pixels)
    else:
        whole = replace(whole, lines=lines)
    sheets = (
        [whole] if options.sheets == 1 else pages_of_copy(whole, is_pile=options.pile)
    )
    if options.sheets == 2 and len(sheets) != 2:
        return None
    return in_reading_order(sheets, np.eye(2))


class TypesetPage:
    def __init__(self, page: Page, layer: TextLayer) -> None:
        assert layer.inks is not None
        self._page = page
        self._layer = layer
        self._inks = layer.inks
        self._ink_map = InkMap(page)
        self._found = find_typeset_grids(page, layer)
        is_rest = ~np.array([own.isspace() or own < " " for own in layer.characters])
        for own in self._found:
            is_rest[own.members[own.members != EMPTY]] = False
        self._is_shown = self._ink_map.shows(layer.inks)
        self._lines = typeset_lines(
            page, layer, rows_of(layer, np.flatnonzero(is_rest & self._is_shown))
        )
        self.flat = FlatPage(
            page.grey, np.eye(3), page.grey.shape[::-1], self._grid_letter
        )
        self.corners = [
            cell_corners(own.lattice, np.ones(own.members.shape, bool))
            for own in self._found
        ]
        frames = [self._frame(own) for own in self._found]
        self._other_letters = self._ink_map.other_letters(
            np.vstack([layer.inks[is_rest], *frames])
        )

    @property
    def _grid_letter(self) -> float | None:
        return float(self._found[0].lattice.letter_size[1]) if self._found else None

    def _frame(self, own: TypesetGrid) -> np.ndarray:
        """Its cells, with the rules and marks that reach a little beyond them."""
        assert own.grid.centres is not None
        centres = own.grid.centres
        reach = 0.8 * (centres[1, 1] - centres[0, 0])
        return np.concatenate([centres[0, 0] - reach, centres[-1, -1] + reach])

    def grids(self) -> list[LetterGrid] | None:
        """None where the page may hold another grid, or belies its text."""
        if self._may_hold_more() or self._may_be_pieces() or self._has_typed_rows():
            return None
        if not all(map(self._is_borne_out, self._found)):
            return None
        bounds = zip(self._found, map(self.flat.bounds_of, self.corners), strict=True)
        return [replace(own.grid, flat=flat) for own, flat in bounds]

    def _may_be_pieces(self) -> bool:
        """A cross, or a grid with a hole, is several rectangles that touch."""
        frames = map(self._frame, self._found)
        pairs = combinations(frames, 2)
        return any((a[:2] < b[2:]).all() and (b[:2] < a[2:]).all() for a, b in pairs)

    def _has_typed_rows(self) -> bool:
        """A grid in a fixed-width font, with no spaces, is set as long words are."""
        assert self._layer.bodies is not None
        lefts = self._layer.bodies[:, 0].round()
        rows = Counter(
            tuple(lefts[own]) for _, own in self._lines if len(own) >= MIN_SIDE
        )
        return max(rows.values(), default=0) >= MIN_SIDE

    def _may_hold_more(self) -> bool:
        layer, lone = self._layer, list[int]()
        for _, members in self._lines:
            height = (self._inks[members, 3] - self._inks[members, 1]).max()
            is_apart = np.diff(layer.centres[members, 0]) > 1.1 * height
            follow_spaces = [layer.characters[at - 1].isspace() for at in members]
            is_spaced = np.mean(follow_spaces) > MOST_LETTERS
            if len(members) <= 2 or is_spaced or is_apart.mean() > MOST_LETTERS:
                lone += members.tolist()
        frames = [
            self._frame(own)
            + 0.5 * np.tile(own.lattice.pitch * self._page.scale, 2) * (-1, -1, 1, 1)
            for own in self._found
        ]
        points = layer.centres[lone]
        within = ((points > frame[:2]) & (points < frame[2:]) for frame in frames)
        is_adjoining = any(own.all(1).any() for own in within)
        has_pictured_letters = self._other_letters > MAX_OTHER_LETTERS
        return is_adjoining or len(lone) > MAX_LONE_LETTERS or has_pictured_letters

    def _is_borne_out(self, own: TypesetGrid) -> bool:
        """Whether each letter is seen in a cell that claims it: a font may lie."""
        cells = own.grid.cells()
        if not self._is_shown[own.members[cells != NO_CELL]].all():
            return False
        printed = sorted(set(cells.flat) - {NO_CELL})
        waiting = {own: np.argwhere(cells == own)[::-1].tolist() for own in printed}
        for _ in range(TRIES):
            where = np.zeros(cells.shape, bool)
            for places in waiting.values():
                where[tuple(places.pop() if len(places) > 1 else places[0])] = True
            letters = read_some(self._page.grey, own.lattice, where)
            seen = zip(
                cells[where], letters.printed, letters.probabilities, strict=True
            )
            agreed = {
                claim
                for claim, read, row in seen
                if corrections.supports(
                    claim, read, row[letters.alphabet.index(fold(claim))]
                )
            }
            waiting = {own: waiting[own] for own in waiting if own not in agreed}
            if not waiting:
                return True
        return False

    def lines(self, reader: Reader) -> list[TextLine] | None:
        """None where some print may be no text, or a sample reads otherwise."""
        if self._other_letters or len(self._lines) > MAX_LINES:
            return None
        rows = reader.line_height
        strips = [cut_strip(self.flat, found, 0, rows) for found, _ in self._lines]
        claims = [
            corrections.line_text(self._layer, members, self._page.to_units(strip.box))
            for (_, members), strip in zip(self._lines, strips, strict=True)
        ]
        texts = [claim for claim in claims if claim]
        if len(texts) < len(claims):
            return None
        sample = self._sample([claim.text for claim in texts])
        seen = reader.read_lines([strips[at].picture for at in sample], None)
        shares = map(corrections.agreement, seen, (texts[at] for at in sample))
        if any(share < corrections.MIN_AGREEMENT for share in shares):
            return None
        pairs = zip(strips, texts, strict=True)
        return [as_line(self._page, strip, claim) for strip, claim in pairs]

    def _sample(self, texts: Sequence[str]) -> list[int]:
        """A line of each of the commonest sizes, since each may have its own font."""
        sizes = np.array([round(detection.height) for detection, _ in self._lines])
        values, counts = np.unique(sizes, return_counts=True)
        commonest = values[np.argsort(-counts, kind="stable")][:MAX_SAMPLED_LINES]
        groups = (np.flatnonzero(sizes == size).tolist() for size in commonest)
        chosen = (
            min(group, key=lambda at: abs(len(texts[at]) - 9)) for group in groups
        )
        return [at for at in chosen if len(texts[at]) > 2]
