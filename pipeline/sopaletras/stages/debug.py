"""A picture of each stage, to find the first one that went wrong."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from sopaletras.detection.grid.judge.scoring import Candidate
from sopaletras.detection.grid.views import VIEWS, view_glyphs
from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.ocr.crops import CROP_SIDE, CellCutter
from sopaletras.runtime.files import OWNER, write_atomically
from sopaletras.values import Page

GREEN, AMBER, RED = (0, 150, 0), (0, 150, 240), (0, 0, 220)  # blue, green, red


def save_stages(stem: Path, page: Page, sheets: Sequence[SeenSheet]) -> None:
    candidates = list(dict.fromkeys(own for each in sheets for own in each.candidates))
    ink = np.uint8(255) * (view_glyphs(page.grey, VIEWS[0]).labels == 0)
    stages = {
        "1-page": page.grey,
        "2-ink": ink,
        "3-lattice": _lattices(page, candidates),
    }
    stages |= {f"4-cells-{at}": _cells(own) for at, own in enumerate(candidates, 1)}
    stages["5-lines"] = _lines(page, sheets)
    for name, picture in stages.items():
        path = stem.with_name(f"{stem.name}.debug.{name}.png")
        with write_atomically(path, OWNER) as file:
            file.write(cv2.imencode(".png", picture)[1].tobytes())


def _lattices(page: Page, candidates: Sequence[Candidate]) -> np.ndarray:
    """Green for a cell with a glyph, amber for one only read, and red for a spare."""
    picture = cv2.cvtColor(page.grey, cv2.COLOR_GRAY2BGR)
    for candidate in candidates:
        lattice, cells = candidate.reading.lattice, candidate.cells
        radius = round(0.7 * lattice.letter_size.max())
        for cell in np.ndindex(cells.shape):
            colour = RED if not cells[cell] else GREEN if lattice.seen[cell] else AMBER
            centre = lattice.centres[cell].astype(int).tolist()
            cv2.circle(picture, centre, radius, colour, 1 + radius // 12, cv2.LINE_AA)
    return picture


def _cells(candidate: Candidate) -> np.ndarray:
    """The deskewed cells as the reader saw them, each beside its first reading."""
    reading, cells = candidate.reading, candidate.cells
    tiles = np.full((*cells.shape, CROP_SIDE, 2 * CROP_SIDE), 255, np.uint8)
    ink = CellCutter(reading.grey, reading.lattice).ink(reading.lattice, cells)
    tiles[cells, :, :CROP_SIDE] = np.clip(235 - 220 * ink, 0, 255)
    picture = cv2.cvtColor(np.hstack(list(np.hstack(list(tiles)))), cv2.COLOR_GRAY2BGR)
    font = cv2.FontFace("sans")
    for (row, column), letter in zip(
        np.argwhere(cells).tolist(), reading.letters.printed[cells.ravel()], strict=True
    ):
        start = (column * 2 * CROP_SIDE + CROP_SIDE + 3, row * CROP_SIDE + 23)
        cv2.putText(picture, letter, start, RED, font, 18)
    return picture


def _lines(page: Page, sheets: Sequence[SeenSheet]) -> np.ndarray:
    """Each line with its text, and each sheet's outline in amber."""
    picture = cv2.cvtColor(page.grey // 2 + 127, cv2.COLOR_GRAY2BGR)
    font = cv2.FontFace("sans")
    outlines = [sheet.outline.corners.astype(np.int32) for sheet in sheets]
    cv2.polylines(picture, outlines, True, AMBER, 3)
    for line in (line for sheet in sheets for line in sheet.lines):
        box = (np.array(line.box) / page.scale).astype(np.int32)
        cv2.polylines(picture, [box], True, GREEN, 1, cv2.LINE_AA)
        size = int(np.clip(0.7 * np.linalg.norm(box[3] - box[0]), 10, 40))
        cv2.putText(picture, line.text, box[0].tolist(), RED, font, size)
    return picture
