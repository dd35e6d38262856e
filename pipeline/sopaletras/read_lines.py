"""Find and read the print outside a page's grids."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sopaletras.grid.lattices import VIEWS
from sopaletras.grid.sheet import flatten_by_lattices, flatten_by_text
from sopaletras.grid.strips import find_strips
from sopaletras.letters import fold
from sopaletras.model import Page, Spelling, Strip, TextLine
from sopaletras.ocr import layer
from sopaletras.ocr.engines import Reader
from sopaletras.read_grids import Found

CELL_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.5
TRIAL_LINES = 5  # that settle which way up a page with no grid is
CHECKED_LINES = 2  # of a PDF's own text, against the picture
MIN_AGREEMENT = 0.7


def read_lines(page: Page, found: Sequence[Found], reader: Reader) -> list[TextLine]:
    if not found:
        sheets = flatten_by_text(page.grey)
        options = [find_strips(sheet, [], VIEWS[0]) for sheet in sheets]
        return _read(page, max(options, key=lambda strips: _legibility(strips, reader), default=[]), reader)
    sheet = flatten_by_lattices(page.grey, [each.survey.lattice for each in found])
    corners = [_cell_corners(each) for each in found]
    return _read(page, find_strips(sheet, corners, found[0].view), reader)


def _cell_corners(found: Found) -> np.ndarray:
    lattice, cells = found.survey.lattice, found.survey.cells
    across, down = (step[cells][:, None] for step in lattice.steps())
    reach = CELL_CORNERS * np.minimum(1.3 * np.array(lattice.glyph), 1)
    return np.asarray(lattice.centres[cells][:, None] + reach[:, :1] * across + reach[:, 1:] * down)


def _legibility(strips: list[Strip], reader: Reader) -> float:
    wordlike = sorted(strips, key=lambda strip: abs(strip.picture.shape[1] / strip.picture.shape[0] - 5))
    spellings = reader.read_lines([strip.picture for strip in wordlike[:TRIAL_LINES]])
    return sum(float(np.mean(spelling.confidences)) ** 4 for spelling in spellings if spelling.text)


def _read(page: Page, strips: list[Strip], reader: Reader) -> list[TextLine]:
    boxes = [page.to_units(strip.box) for strip in strips]
    known: dict[int, Spelling] = {}
    if page.layer:
        claims = {at: layer.spell_line(box, page.layer) for at, box in enumerate(boxes)}
        known = {at: claim for at, claim in claims.items() if claim}
        if not _agrees(known, strips, reader):
            known = {}
    unknown = [at for at in range(len(strips)) if at not in known]
    for at, spelling in zip(unknown, reader.read_lines([strips[at].picture for at in unknown]), strict=True):
        margin = strips[at].margin
        positions = np.clip((np.array(spelling.positions) - margin) / (1 - 2 * margin), 0, 1).round(4)
        known[at] = replace(spelling, positions=tuple(positions.tolist()))
    return [
        TextLine(known[at], tuple((x, y) for x, y in box.round(1).tolist()), strip.flat, strip.weight, strip.clipped)
        for at, (strip, box) in enumerate(zip(strips, boxes, strict=True))
        if known[at].text.strip()
    ]


def _agrees(claims: dict[int, Spelling], strips: list[Strip], reader: Reader) -> bool:
    """A font with a broken encoding draws the right letters and claims others."""
    from difflib import SequenceMatcher

    wordy = [at for at, claim in claims.items() if len(fold(claim.text)) >= 4]
    checked = wordy[len(wordy) // 2 :][:CHECKED_LINES]
    seen = "".join(spelling.text for spelling in reader.read_lines([strips[at].picture for at in checked]))
    claimed = "".join(claims[at].text for at in checked)
    return bool(checked) and SequenceMatcher(None, fold(seen), fold(claimed), autojunk=False).ratio() >= MIN_AGREEMENT
