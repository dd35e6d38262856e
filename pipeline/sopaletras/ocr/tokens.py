"""Read the cells that hold several letters, with the line reader."""

import math
from dataclasses import replace

import cv2
import numpy as np

from sopaletras.ink.mask import darkness
from sopaletras.model import SEVERAL, UNREADABLE, LatticeReading, Letters, Transcript
from sopaletras.model.letters import capitals, fold
from sopaletras.model.lines import BLANK
from sopaletras.model.lookalikes import as_kind
from sopaletras.ocr.crops import CROP_SIDE, GLYPH_SIDE, CellCutter
from sopaletras.ocr.lines import legibility, read_lines
from sopaletras.ocr.spelling import SURE
from sopaletras.runtime.networks import LINES

TOKEN_CROP = (0.88, 1.7)  # round a cell of several letters: its width in cells, and its height in letters
SYLLABLES = 0.3  # the share of such cells from which they are syllables, and no digraphs
DIGRAPHS = {"CH": 1, "LL": 1, "QU": 1, "IJ": 1} | dict.fromkeys(("RR", "NY", "SZ", "TH", "DZ"), 0.2)  # with their odds
MAX_SMUDGES = 2  # so few cells that seem to hold several letters, and none of them a digraph, are only smudged
USUAL_DIGRAPH = 3  # cells: so many of one digraph vouch for each other
USUAL_SURENESS = 0.98  # the probability that they then have
STRETCHES = (1.0, 1.4)  # no detector gives the pitch within a cell, so it is read at two widths
UNSEEN = 0.02  # the probability of a letter that the reader never thought of


def with_tokens(letters: Letters, reading: LatticeReading, cells: np.ndarray) -> Letters:
    """In place of the sign for several letters. A token's sureness is kept under its first letter."""
    probabilities, printed = letters.probabilities[:, :-1].copy(), letters.printed.copy()
    is_several, where = printed == SEVERAL, np.zeros_like(cells)
    are_syllables = is_several.mean() > SYLLABLES
    # Where some cells hold several letters, so may any that the network could not read as one.
    least = 1 - (1 - SURE) ** 2 if are_syllables else SURE / 2
    where[cells] = is_several | ((probabilities.max(1) < least) & (is_several.sum() > 1))
    asked, transcripts = np.flatnonzero(where[cells]), _read(reading, where)
    tokens = [_letters(each, letters.kind) for each in transcripts]
    if is_several.sum() <= MAX_SMUDGES and DIGRAPHS.keys().isdisjoint(tokens):
        printed[is_several] = UNREADABLE
        return replace(letters, alphabet=letters.alphabet[:-1], probabilities=probabilities, printed=printed)
    digraphs = tokens if are_syllables or letters.script != "latin" else _likeliest_digraphs(transcripts)
    for at, transcript, token, digraph in zip(asked, transcripts, tokens, digraphs, strict=True):
        sureness = max(_sureness(transcript), SURE / 2)
        is_pair = is_several[at] and letters.probabilities[at, -1] > SURE
        if is_several[at] and token not in DIGRAPHS and (len(token) < 2 or (sureness < SURE and not are_syllables)):
            is_digraph = (is_pair or len(token) != 1) and digraph != token
            token, sureness = (digraph, SURE**2) if is_digraph else (token, SURE / 2)
        if is_pair and token in DIGRAPHS and digraphs.count(token) >= USUAL_DIGRAPH:
            sureness = max(sureness, USUAL_SURENESS)
        printed[at] = token or (UNREADABLE if is_several[at] else printed[at])
        if token and fold(token)[0] in letters.alphabet:
            probabilities[at] = 0
            probabilities[at, letters.alphabet.index(fold(token)[0])] = sureness
    return replace(letters, alphabet=letters.alphabet[:-1], probabilities=probabilities, printed=printed)


def _letters(transcript: Transcript, kind: str) -> str:
    """A cell of several letters holds no numbering, and no signs."""
    text = transcript.text if kind == "lower" or transcript.text.islower() else as_kind(transcript.text, "upper")
    return capitals("".join(filter(str.isalpha, text)))


def _sureness(transcript: Transcript) -> float:
    """The probability that its letters are right, and that none was missed between them."""
    gaps = [step for step in transcript.steps if next(iter(step)) == BLANK]
    missed = [share for step in gaps for name, share in step.items() if name.isalpha() and name not in transcript.text]
    return math.prod(transcript.confidences) * math.prod(1 - share for share in missed)


def _likeliest_digraphs(transcripts: list[Transcript]) -> list[str]:
    """Each by the letters that were seen or nearly seen in it, and by the digraphs that the rest seem to be."""
    likelihoods, usual = np.zeros((len(transcripts), len(DIGRAPHS))), np.array(list(DIGRAPHS.values()))
    for row, transcript in zip(likelihoods, transcripts, strict=True):
        seen = [pair for step in transcript.steps for pair in step.items()]
        for at, digraph in enumerate(DIGRAPHS):
            own_shares = [max([UNSEEN, *(share for text, share in seen if own in text.upper())]) for own in digraph]
            row[at] = math.prod(own_shares) * (1 if digraph in transcript.text.upper() else 1 - SURE)
    odds = usual
    for _ in range(3):
        shares = likelihoods * odds / (likelihoods * odds).sum(1, keepdims=True)
        odds = usual * (1 - SURE) + shares.sum(0) - shares  # no cell vouches for itself
    return [list(DIGRAPHS)[at] for at in (likelihoods * odds).argmax(1)]


def _read(reading: LatticeReading, where: np.ndarray) -> list[Transcript]:
    if not where.any():
        return []
    lattice, rows, script = reading.lattice, LINES.manifest["height"], reading.letters.script
    span = np.minimum([5 * lattice.glyph[0], TOKEN_CROP[1] * lattice.glyph[1]], TOKEN_CROP[0])
    wide = replace(lattice, glyph=tuple(span * GLYPH_SIDE / CROP_SIDE), offsets=lattice.offsets * (0, 1))
    size = np.round(span * lattice.pitch * rows / (TOKEN_CROP[1] * lattice.letter_size[1])).clip(1, (8 * rows, rows))
    squares = _wide_ink(CellCutter(reading.grey, lattice).squares(wide, where, 2 * CROP_SIDE)).clip(0, 1)
    strips = [_as_strip(cv2.resize(ink, size.astype(int), interpolation=cv2.INTER_AREA), rows) for ink in squares]
    widths = [[cv2.resize(strip, None, fx=stretch, fy=1) for strip in strips] for stretch in STRETCHES]
    return [max(ways, key=legibility) for ways in zip(*(read_lines(own, script) for own in widths), strict=True)]


def _wide_ink(squares: np.ndarray) -> np.ndarray:
    """Such cells are mostly paper, which tells the ink's shade afresh. Their rules are wiped, or read as I."""
    low, middle, high = np.percentile(squares, (1, 50, 99), axis=(1, 2))
    is_light = bool(np.median(high + low - 2 * middle) > 0)
    dark = np.stack([darkness(square, len(square) // 3 | 1, is_light) for square in squares])  # a shadow may cross it
    ink = (dark / (np.percentile(dark, 99, axis=(1, 2), keepdims=True) + 1)).clip(0, 1)
    return np.asarray((ink - np.percentile(ink, 15, axis=1, keepdims=True)) * 1.2 - 0.2, np.float32)


def _as_strip(ink: np.ndarray, rows: int) -> np.ndarray:
    """With the margins of a line of print: after a longer gap, the line reader takes a first letter for a bullet."""
    inked = np.flatnonzero(ink.max(0) > 0.5)
    ink = ink[:, max(inked[0] - 1, 0) : inked[-1] + 2] if len(inked) else ink
    margins = (((rows - len(ink)) // 2, (rows - len(ink) + 1) // 2), (rows // 4,) * 2)
    return (255 - 255 * np.pad(ink, margins)).astype(np.uint8)
