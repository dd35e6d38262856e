"""A PDF's own text, used only where the picture bears it out."""

from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from sopaletras.model import Letters, Spelling, TextLayer
from sopaletras.model.letters import capital, fold, fold_cell
from sopaletras.ocr.spelling import SURE

MIN_AGREEMENT = 0.7  # of the cells, or of a line's characters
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
        if distances.min() < CELL_REACH * height and len(letters.printed[cell]) == 1:
            claims[cell] = capital(layer.characters[usable[distances.argmin()]])
    agreed = sum(fold_cell(claim) == fold_cell(letters.printed[cell]) for cell, claim in claims.items())
    if agreed < MIN_AGREEMENT * len(centres):
        return letters
    probabilities, printed = letters.probabilities.copy(), letters.printed.copy()
    for cell, claim in claims.items():
        row, at = probabilities[cell], letters.alphabet.index(fold_cell(claim))
        readable = row.sum()
        if layer.scanned:
            row[at] *= SCANNER_ODDS
            row *= readable / max(row.sum(), 1e-30)
        elif (
            row[at] >= MIN_SUPPORT or readable < SURE or {claim, printed[cell]} in ({"N", "Ñ"}, {"I", "L"}, {"O", "0"})
        ):
            row[:] = np.arange(len(row)) == at
        if row.argmax() == at and not (layer.scanned and fold_cell(printed[cell]) == fold_cell(claim)):
            printed[cell] = claim
    return replace(letters, probabilities=probabilities, printed=printed)


def correct_lines(spellings: list[Spelling], boxes: list[np.ndarray], layer: TextLayer) -> list[Spelling]:
    """A font with a broken encoding draws the right letters and claims others, and a picture may cover the text."""
    claims = [None if layer.scanned else _spell_line(box, layer) for box in boxes]

    def agreement(seen: Spelling, claim: Spelling) -> float:
        return SequenceMatcher(None, fold(seen.text), fold(claim.text), autojunk=False).ratio()

    shares = [agreement(seen, claim) if claim else 0 for seen, claim in zip(spellings, claims, strict=True)]
    is_sound = sum(shares) > MIN_AGREEMENT * sum(map(bool, claims))
    return [
        claim if claim and (share > MIN_AGREEMENT or (is_sound and min(seen.confidences, default=0) < SURE)) else seen
        for seen, claim, share in zip(spellings, claims, shares, strict=True)
    ]


def _spell_line(box: np.ndarray, layer: TextLayer) -> Spelling | None:
    """The text inside a box, in the page's unit."""
    axes = np.stack([box[1] - box[0], box[3] - box[0]], 1)
    along, down = np.linalg.solve(axes, (layer.centres - box[0]).T)
    reach = (
        np.linalg.norm(axes[:, 1]) / np.linalg.norm(axes[:, 0]) / 3
    )  # a closing comma or colon is outside the ink's box
    inside = np.flatnonzero((along > 0) & (along < 1 + reach) & (down > -0.1) & (down < 1.15)).tolist()
    order = sorted((at for at in inside if not layer.characters[at].isspace()), key=lambda at: along[at])
    if not order or np.mean(np.diff(order, prepend=-1) < 0) > 1 - MIN_AGREEMENT:  # none, or answers printed upside down
        return None
    steps = np.diff(along[order], prepend=-np.inf)
    spaced = np.array([layer.characters[at - 1].isspace() for at in order])
    if len(order) > 2 and spaced[1:].mean() > MIN_AGREEMENT:  # letter-spaced: only the wider gaps part words
        spaced &= steps > np.median(steps[1:]) / MIN_AGREEMENT
    text, positions = "", list[float]()
    for at, is_spaced in zip(order, spaced, strict=True):
        if text and is_spaced:
            text += " "
            positions.append((positions[-1] + float(along[at])) / 2)
        text += layer.characters[at]
        positions.append(min(float(along[at]), 1))
    return Spelling(text, tuple(positions), (1.0,) * len(text), ({},) * len(text))
