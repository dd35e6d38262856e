"""A PDF's own text, used only where the picture bears it out."""

import numpy as np

from sopaletras.letters import capital, fold_cell
from sopaletras.model import Spelling, TextLayer
from sopaletras.ocr.spelling import Letters

MIN_AGREEMENT = 0.9  # of the cells
MIN_SUPPORT = 1e-4  # the probability that the picture must leave for a born-digital letter
SCANNER_ODDS = 4.0  # how much likelier a scanner's guess makes a letter
CELL_REACH = 0.6  # in letter heights


def correct_cells(letters: Letters, centres: np.ndarray, height: float, layer: TextLayer) -> Letters:
    """`centres` and the letters' `height` are in the page's unit."""
    usable = [at for at, character in enumerate(layer.characters) if fold_cell(character) in letters.alphabet]
    if not usable:
        return letters
    (xs, ys), claims = layer.centres[usable].T.copy(), {}
    for cell, (x, y) in enumerate(centres):  # a cell at a time, to keep a huge grid's distances out of memory
        distances = np.maximum(np.abs(xs - x), np.abs(ys - y))
        if distances.min() < CELL_REACH * height:
            claims[cell] = capital(layer.characters[usable[distances.argmin()]])
    agreed = sum(fold_cell(claim) == fold_cell(letters.printed[cell]) for cell, claim in claims.items())
    if agreed < MIN_AGREEMENT * len(centres):
        return letters
    probabilities, printed = letters.probabilities.copy(), list(letters.printed)
    for cell, claim in claims.items():
        row, at = probabilities[cell], letters.alphabet.index(fold_cell(claim))
        readable = row.sum()
        if layer.scanned:
            row[at] *= SCANNER_ODDS
            row *= readable / max(row.sum(), 1e-30)
        elif row[at] >= MIN_SUPPORT or readable < 0.5 or {claim, printed[cell]} in ({"N", "Ñ"}, {"I", "L"}):
            row[:] = np.arange(len(row)) == at
        if row.argmax() == at and not (layer.scanned and fold_cell(printed[cell]) == fold_cell(claim)):
            printed[cell] = claim
    return Letters(letters.alphabet, probabilities, printed)


def spell_line(box: np.ndarray, layer: TextLayer) -> Spelling | None:
    """The born-digital text inside a box, in the page's unit."""
    axes = np.stack([box[1] - box[0], box[3] - box[0]], 1)
    along, down = np.linalg.solve(axes, (layer.centres - box[0]).T)
    inside = np.flatnonzero((along > 0) & (along < 1) & (down > -0.1) & (down < 1.15))
    inside = inside[[not layer.characters[at].isspace() for at in inside]] if len(inside) else inside
    if layer.scanned or not len(inside):
        return None
    text, positions = "", list[float]()
    for at in inside[np.argsort(along[inside], kind="stable")]:
        if text and layer.characters[at - 1].isspace():
            text += " "
            positions.append((positions[-1] + float(along[at])) / 2)
        text += layer.characters[at]
        positions.append(float(along[at]))
    return Spelling(text, tuple(positions), (1.0,) * len(text), ("",) * len(text))
