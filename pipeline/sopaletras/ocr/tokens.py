"""Read the cells that hold several letters, with the line reader."""

import math
from dataclasses import replace

import cv2
import numpy as np

from sopaletras.ocr.crops import CROP_SIDE, GLYPH_SIDE, CellCutter
from sopaletras.ocr.lines import legibility, read_lines
from sopaletras.ocr.spelling import SURE
from sopaletras.runtime.networks import LINES
from sopaletras.values import (
    SEVERAL,
    UNREADABLE,
    Lattice,
    LatticeReading,
    Letters,
    Transcript,
)
from sopaletras.values.letters import capitals, fold
from sopaletras.values.lines import BLANK
from sopaletras.values.lookalikes import as_kind
from sopaletras.values.pictures import darkness

# In letters, across and down: what is cut out round a cell of several.
TOKEN_REACH = (5, 1.7)
WITHIN_RULES = 0.88  # in cells: the most that is cut out, either way
CLEAR_OF_RULES = 0.75  # in cells: the middle of one, where its letters are measured
LEAST_LETTER = 0.15  # in cells
# The share of such cells from which they are syllables, and no digraphs.
SYLLABLES = 0.3
# With their odds.
DIGRAPHS = {"CH": 1, "LL": 1, "QU": 1, "IJ": 1} | dict.fromkeys(
    ("RR", "NY", "SZ", "TH", "DZ"), 0.2
)
# So few cells of several letters, and none of them a digraph, are only smudged.
MAX_SMUDGES = 2
DOUBTED = SURE / 2  # the least probability that a token is given
# The probability from which a cell among syllables is taken to hold one letter.
SURE_AMONG_SYLLABLES = 0.99
USUAL_DIGRAPH = 3  # cells: so many of one digraph vouch for each other
USUAL_SURENESS = 0.98  # the probability that they then have
# No detector gives the pitch within a cell, so it is read at two widths.
STRETCHES = (1.0, 1.4)
UNSEEN = 0.02  # the probability of a letter that the reader never thought of


def with_tokens(
    letters: Letters, reading: LatticeReading, cells: np.ndarray
) -> Letters:
    """In place of the sign for several letters.

    A token's sureness is kept under its first letter.
    """
    probabilities = letters.probabilities[:, :-1].copy()
    printed, alphabet = letters.printed.copy(), letters.alphabet[:-1]
    result = replace(
        letters, alphabet=alphabet, probabilities=probabilities, printed=printed
    )
    is_several = printed == SEVERAL
    are_syllables = bool(is_several.mean() > SYLLABLES)

    # Where some cells hold several letters, so may any that did not read as one.
    is_unsure = probabilities.max(1) < (
        SURE_AMONG_SYLLABLES if are_syllables else DOUBTED
    )
    is_asked = is_several | (is_unsure & (is_several.sum() > 1))
    where = np.zeros_like(cells)
    where[cells] = is_asked
    transcripts = _read(reading, where)
    tokens = [_letters(transcript, letters.kind) for transcript in transcripts]
    if is_several.sum() <= MAX_SMUDGES and DIGRAPHS.keys().isdisjoint(tokens):
        printed[is_several] = UNREADABLE
        return result

    has_digraphs = letters.script == "latin" and not are_syllables
    digraphs = _likeliest_digraphs(transcripts) if has_digraphs else tokens
    usual = {own for own in DIGRAPHS if digraphs.count(own) >= USUAL_DIGRAPH}
    asked = np.flatnonzero(is_asked).tolist()
    for at, transcript, token, digraph in zip(
        asked, transcripts, tokens, digraphs, strict=True
    ):
        sureness = max(_sureness(transcript), DOUBTED)
        is_suspect = len(token) < 2 or (sureness < SURE and not are_syllables)
        if is_several[at]:
            is_sure = letters.probabilities[at, -1] > SURE
            if is_suspect and token not in DIGRAPHS:
                token, sureness = _or_digraph(token, digraph, is_surely_several=is_sure)
            if is_sure and token in usual:
                sureness = max(sureness, USUAL_SURENESS)
        if token:
            _write_token(result, at, token, sureness)
        elif is_several[at]:
            printed[at] = UNREADABLE
    return result


def _or_digraph(
    token: str, digraph: str, *, is_surely_several: bool
) -> tuple[str, float]:
    """What a cell that read badly holds, and how surely."""
    is_digraph = (is_surely_several or len(token) != 1) and digraph != token
    return (digraph, SURE**2) if is_digraph else (token, DOUBTED)


def _write_token(letters: Letters, at: int, token: str, sureness: float) -> None:
    letters.printed[at] = token
    first = fold(token)[0]
    if first in letters.alphabet:
        letters.probabilities[at] = 0
        letters.probabilities[at, letters.alphabet.index(first)] = sureness


def _letters(transcript: Transcript, kind: str) -> str:
    """A cell of several letters holds no numbering, and no signs."""
    is_lower = kind == "lower" or transcript.text.islower()
    text = transcript.text if is_lower else as_kind(transcript.text, "upper")
    return capitals("".join(filter(str.isalpha, text)))


def _sureness(transcript: Transcript) -> float:
    """The probability that its letters are right, and that none was missed."""
    sureness = math.prod(transcript.confidences)
    for gap in (step for step in transcript.steps if next(iter(step)) == BLANK):
        unread = (
            name for name in gap if name.isalpha() and name not in transcript.text
        )
        missed = (gap[name] for name in unread)
        sureness *= math.prod(1 - share for share in missed)
    return sureness


def _likeliest_digraphs(transcripts: list[Transcript]) -> list[str]:
    """Each by the letters that were nearly seen in it, and by the other cells."""
    fits = [[_fit(own, digraph) for digraph in DIGRAPHS] for own in transcripts]
    likelihoods = np.array(fits)
    likelihoods = likelihoods.reshape(-1, len(DIGRAPHS))
    usual = odds = np.array(list(DIGRAPHS.values()))
    for _ in range(3):
        shares = likelihoods * odds / (likelihoods * odds).sum(1, keepdims=True)
        odds = usual * (1 - SURE) + shares.sum(0) - shares  # no cell vouches for itself
    return [list(DIGRAPHS)[at] for at in (likelihoods * odds).argmax(1)]


def _fit(transcript: Transcript, digraph: str) -> float:
    """The likelihood of this reading, if the cell holds this digraph."""
    likelihood = 1 if digraph in transcript.text.upper() else 1 - SURE
    for letter in digraph:
        options = (option for step in transcript.steps for option in step.items())
        shares = (share for name, share in options if letter in name.upper())
        likelihood *= max([UNSEEN, *shares])
    return likelihood


def _read(reading: LatticeReading, where: np.ndarray) -> list[Transcript]:
    """Each cell at the width at which it reads best."""
    if not where.any():
        return []
    strips = cell_strips(reading.grey, reading.lattice, where, LINES.manifest["height"])
    ways = []
    for stretch in STRETCHES:
        stretched = [cv2.resize(strip, None, fx=stretch, fy=1) for strip in strips]
        ways.append(read_lines(stretched, reading.letters.script))
    return [max(transcripts, key=legibility) for transcripts in zip(*ways, strict=True)]


def cell_strips(
    grey: np.ndarray, lattice: Lattice, where: np.ndarray, rows: int
) -> list[np.ndarray]:
    """These cells, each cut out as a line of print, so many `rows` high."""
    if lattice.from_boxes:
        lattice = replace(
            lattice, glyph=(lattice.glyph[0], _letter_height(grey, lattice, where))
        )
    span = np.minimum(np.multiply(lattice.glyph, TOKEN_REACH), WITHIN_RULES)
    scale = rows / (TOKEN_REACH[1] * lattice.letter_size[1])
    size = np.round(span * lattice.pitch * scale).clip(1, (8 * rows, rows)).astype(int)
    crops = _inks(grey, lattice, where, span)
    inks = (cv2.resize(ink, size, interpolation=cv2.INTER_AREA) for ink in crops)
    return [_as_strip(ink, rows) for ink in inks]


def _inks(
    grey: np.ndarray, lattice: Lattice, where: np.ndarray, span: np.ndarray
) -> np.ndarray:
    """A square for each of these cells, from 0 to 1.

    `span` is how much of a cell it shows, across and down.
    """
    glyph = tuple(span * GLYPH_SIDE / CROP_SIDE)
    wide = replace(lattice, glyph=glyph, offsets=lattice.offsets * (0, 1))
    squares = CellCutter(grey, lattice).squares(wide, where, 2 * CROP_SIDE)
    return _wide_ink(squares).clip(0, 1)


def _letter_height(grey: np.ndarray, lattice: Lattice, where: np.ndarray) -> float:
    """In cells. A lattice that was found by its boxes has not measured its letters."""
    inks = _inks(grey, lattice, where, np.full(2, CLEAR_OF_RULES))
    inked_shares = (inks.max(2) > 0.5).mean(1)
    return max(CLEAR_OF_RULES * float(np.median(inked_shares)), LEAST_LETTER)


def _wide_ink(squares: np.ndarray) -> np.ndarray:
    """Such cells are mostly paper, which tells the ink's shade afresh.

    Their rules are wiped, or read as I.
    """
    low, middle, high = np.percentile(squares, (1, 50, 99), axis=(1, 2))
    is_light = bool(np.median(high + low - 2 * middle) > 0)
    dark = np.stack(
        [darkness(square, len(square) // 3 | 1, light=is_light) for square in squares]
    )  # a shadow may cross it
    ink = (dark / (np.percentile(dark, 99, axis=(1, 2), keepdims=True) + 1)).clip(0, 1)
    return np.asarray(
        (ink - np.percentile(ink, 15, axis=1, keepdims=True)) * 1.2 - 0.2, np.float32
    )


def _as_strip(ink: np.ndarray, rows: int) -> np.ndarray:
    """With a line's margins: after a longer gap, a first letter reads as a bullet."""
    inked = np.flatnonzero(ink.max(0) > 0.5)
    ink = ink[:, max(inked[0] - 1, 0) : inked[-1] + 2] if len(inked) else ink
    margins = (((rows - len(ink)) // 2, (rows - len(ink) + 1) // 2), (rows // 4,) * 2)
    return (255 - 255 * np.pad(ink, margins)).astype(np.uint8)
