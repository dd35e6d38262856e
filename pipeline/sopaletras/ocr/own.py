"""An OCR of the caller's own: a function from cells' crops to their texts."""

from dataclasses import replace
from unicodedata import normalize

import numpy as np

from sopaletras.ocr.crops import CROP_SIDE, GLYPH_SIDE, CellCutter
from sopaletras.values import UNREADABLE, WILDCARD, LatticeReading, Letters
from sopaletras.values.letters import capitals, fold, fold_cell
from sopaletras.values.notices import WrongCallError
from sopaletras.values.options import Ocr
from sopaletras.values.pictures import darkness

SIDE = 48  # pixels of a crop, in which a letter is about 25 high
# In cells and in letters, from the middle: what lies beyond both is wiped.
CELL_REACH, LETTER_REACH = 0.42, 0.6
RULE_GAPS = 8  # percent of a crop's side: ink that runs all the rest of it is a rule
STROKES = 99  # the percentile of a crop's darkness that its letter has
FAINTEST = 30  # darkness, of 255: fainter marks are not stretched to black
PAPER, INK = 0.2, 0.9  # of a letter's darkness: what is made white, and black


def cell_crops(reading: LatticeReading, cells: np.ndarray) -> np.ndarray:
    """Cells x SIDE x SIDE, dark on white, without the rules and the neighbours."""
    lattice = reading.lattice
    letter = lattice.letter_size.max()
    undistorted = replace(lattice, glyph=tuple(letter / lattice.pitch))
    squares = CellCutter(reading.grey, lattice).squares(undistorted, cells, SIDE)
    ink = np.array([darkness(own, SIDE // 3 | 1) for own in squares], np.float32)
    for axis in (1, 2):
        ink -= np.percentile(ink, RULE_GAPS, axis, keepdims=True)
    away = np.abs(np.linspace(-0.5, 0.5, SIDE)) * letter * CROP_SIDE / GLYPH_SIDE
    across, down = np.maximum(
        CELL_REACH * lattice.pitch, LETTER_REACH * lattice.letter_size
    )
    ink *= (away < across) & (away[:, None] < down)
    strokes = np.percentile(ink, STROKES, (1, 2), keepdims=True).clip(FAINTEST)
    return np.interp(ink / strokes, (PAPER, INK), (255, 0)).astype(np.uint8)


def overruled(
    letters: Letters, chosen: np.ndarray, crops: np.ndarray, ocr: Ocr
) -> Letters:
    """The letters, with the function's texts for the chosen cells. Those are sure."""
    texts = list(map(_as_cell, _texts(ocr, crops)))
    firsts = [fold_cell(text)[0] for text in texts]
    new = sorted(set(firsts) - {*letters.alphabet, UNREADABLE})
    alphabet = letters.alphabet + "".join(new)
    probabilities = np.pad(letters.probabilities, ((0, 0), (0, len(new))))
    probabilities[chosen] = np.array(firsts)[:, None] == list(alphabet)
    printed = letters.printed.copy()
    printed[chosen] = texts
    return Letters(letters.script, alphabet, probabilities, printed, letters.kind)


def _texts(ocr: Ocr, crops: np.ndarray) -> list[str]:
    try:
        texts = list(ocr(crops))
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise WrongCallError("ocr_failed", cause=cause) from error
    if len(texts) != len(crops):
        raise WrongCallError("ocr_count", given=len(crops), returned=len(texts))
    if strays := [text for text in texts if not isinstance(text, str)]:
        raise WrongCallError("ocr_type", value=type(strays[0]).__name__)
    return texts


def _as_cell(text: str) -> str:
    """An engine may add white space, or read a speck as a sign."""
    letters = "".join(filter(fold, capitals(normalize("NFC", text))))
    return letters or (WILDCARD if text.strip() == WILDCARD else UNREADABLE)
