"""A PDF's own text, used only where the picture bears it out."""

from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from sopaletras.ocr.spelling import SURE
from sopaletras.values import Letters, TextLayer, Transcript
from sopaletras.values.letters import capital, capitals, fold, fold_cell
from sopaletras.values.lookalikes import confused_with

MIN_AGREEMENT = 0.7  # of the cells, or of a line's characters
# The probability that the picture must leave for a born-digital letter.
MIN_SUPPORT = 1e-4
MIN_WITNESS = 0.02  # the same, in a cell that speaks for all those with its letter
SCANNER_ODDS = 4.0  # how much likelier a scanner's guess makes a letter
CELL_REACH = 0.6  # in letter heights
# In heights of a capital, from a line's ends and middle to a character's centre.
LINE_REACH = 0.7


def correct_cells(
    letters: Letters, centres: np.ndarray, height: float, layer: TextLayer
) -> Letters:
    """`centres` and the letters' `height` are in the page's unit."""
    keys = map(fold_cell, layer.characters)
    usable = [at for at, key in enumerate(keys) if key in letters.alphabet]
    if not usable:
        return letters
    (xs, ys), claims = layer.centres[usable].T.copy(), {}
    # A cell at a time, to keep a huge grid's distances out of memory.
    for cell, (x, y) in enumerate(centres):
        distances = np.maximum(np.abs(xs - x), np.abs(ys - y))
        if distances.min() < CELL_REACH * height and len(letters.printed[cell]) == 1:
            claims[cell] = capital(layer.characters[usable[distances.argmin()]])
    compared = ((claim, letters.printed[cell]) for cell, claim in claims.items())
    agreed = sum(fold_cell(claim) == fold_cell(read) for claim, read in compared)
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
            row[at] >= MIN_SUPPORT
            or readable < SURE
            or _are_confused(claim, printed[cell])
        ):
            row[:] = np.arange(len(row)) == at
        if row.argmax() == at and not (
            layer.scanned and fold_cell(printed[cell]) == fold_cell(claim)
        ):
            printed[cell] = claim
    return replace(letters, probabilities=probabilities, printed=printed)


def supports(claim: str, seen: str, probability: float) -> bool:
    """Whether a cell that reads as `seen` may hold a claim of this probability."""
    return probability >= MIN_WITNESS or _are_confused(claim, seen)


def _are_confused(claim: str, seen: str) -> bool:
    return claim in capitals(confused_with(seen) + confused_with(seen.lower()))


def correct_lines(
    transcripts: list[Transcript], boxes: list[np.ndarray], layer: TextLayer
) -> list[Transcript]:
    """A broken font draws one letter and claims another, and text may be covered."""
    if layer.scanned or not boxes:
        return transcripts
    claims = [_as_transcript(layer, *inside) for inside in _characters_on(boxes, layer)]
    pairs = zip(transcripts, claims, strict=True)
    shares = [agreement(seen, claim) if claim else 0 for seen, claim in pairs]
    is_sound = sum(shares) > MIN_AGREEMENT * sum(map(bool, claims))
    corrected = []
    for seen, claim, share in zip(transcripts, claims, shares, strict=True):
        is_doubtful = min(seen.confidences, default=0) < SURE
        is_borne_out = share > MIN_AGREEMENT or (is_sound and is_doubtful)
        corrected.append(claim if claim and is_borne_out else seen)
    return corrected


def agreement(seen: Transcript, claim: Transcript) -> float:
    return SequenceMatcher(
        None, fold(seen.text), fold(claim.text), autojunk=False
    ).ratio()


def _characters_on(
    boxes: list[np.ndarray], layer: TextLayer
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each line, its characters' numbers, and their places from 0 to 1."""
    count = len(layer.characters)
    nearest = np.full(count, LINE_REACH)
    owners = np.full(count, -1)
    places = np.zeros(count)
    for line, box in enumerate(boxes):
        axes = np.stack([box[1] - box[0], box[3] - box[0]], 1)
        length, height = np.linalg.norm(axes, axis=0)
        along, down = np.linalg.solve(axes, (layer.centres - box[0]).T)
        beyond = (np.abs(along - 0.5) - 0.5).clip(0) * length / height
        # A lower-case letter's centre lies under the line's middle.
        distances = np.hypot(beyond, down - 0.6)
        closer = distances < nearest
        nearest[closer] = distances[closer]
        owners[closer] = line
        places[closer] = along[closer]
    owners[[character.isspace() for character in layer.characters]] = -1
    members = [np.flatnonzero(owners == line) for line in range(len(boxes))]
    ordered = [own[np.argsort(places[own], kind="stable")] for own in members]
    return [(own, places[own]) for own in ordered]


def line_text(
    layer: TextLayer, numbers: np.ndarray, box: np.ndarray
) -> Transcript | None:
    """What these characters of a level line say."""
    places = (layer.centres[numbers, 0] - box[0, 0]) / (box[1, 0] - box[0, 0])
    return _as_transcript(layer, numbers, places)


def _as_transcript(
    layer: TextLayer, numbers: np.ndarray, places: np.ndarray
) -> Transcript | None:
    """None where there are none, or they run backwards, as print upside down does."""
    goes_back = np.diff(numbers, prepend=-1) < 0
    if not len(numbers) or np.mean(goes_back) > 1 - MIN_AGREEMENT:
        return None
    steps = np.diff(places, prepend=-np.inf)
    are_spaced = np.array([layer.characters[at - 1].isspace() for at in numbers])
    # letter-spaced: only the wider gaps part words.
    if len(numbers) > 2 and are_spaced[1:].mean() > MIN_AGREEMENT:
        are_spaced &= steps > np.median(steps[1:]) / MIN_AGREEMENT
    text, positions = "", list[float]()
    for at, place, is_spaced in zip(
        numbers, places.clip(0, 1).round(4).tolist(), are_spaced, strict=True
    ):
        if text and is_spaced:
            text += " "
            positions.append((positions[-1] + place) / 2)
        text += layer.characters[at]
        positions.append(place)
    return Transcript.of_characters([{character: 1.0} for character in text], positions)
