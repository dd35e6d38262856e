"""A candidate and its letters become a grid."""

from dataclasses import replace

import cv2
import numpy as np

from sopaletras.detection.grid.judge.scoring import Candidate
from sopaletras.values import (
    NO_CELL,
    SEVERAL,
    UNREADABLE,
    WILDCARD,
    LetterGrid,
    Letters,
    Notice,
    Page,
)
from sopaletras.values.pixels import FIRST_MIRROR
from sopaletras.values.reading import SIDES, box_round

READABLE = 0.15  # a cell whose best letter is less likely than this is unreadable
# The cells' mean sureness, for a grid to be solved at all, and to need no warning.
LEGIBLE, CLEAR = 0.28, 0.92
# Log odds from which a letter outside the outline is kept, for a word to run through.
FRINGE_ODDS = -9.0
# The share of cells that read as one character, where blur has left them all alike.
BLOBS = 0.8
# Of the cells: so many may be misreadings, in a grid that prints none.
FEW_VOWELS = 0.06
SMALL_LETTER = 9  # pixels high
FAINT = 0.25  # contrast
SAMPLED_LETTERS = 30  # whose contrast is measured
# In letters, from the centre of one that the edge slices.
SLICED_MARGIN, SLICED_SLACK = -0.1, 0.35


def with_fringe(candidate: Candidate) -> np.ndarray:
    """Its cells, and the letters that might be: those that a word could run on to."""
    cells, reading = candidate.cells, candidate.reading
    is_read = (reading.letters.probabilities.max(1) > CLEAR).reshape(cells.shape)
    fringe = is_read & (candidate.belonging > FRINGE_ODDS) & reading.lattice.in_frame
    parts = cv2.connectedComponentsWithStats((cells | fringe).astype(np.uint8))[1]
    return np.isin(parts, parts[cells])


def illegible(candidate: Candidate) -> Notice | None:
    if candidate.reading.letters.script == "foreign":
        return Notice("foreign_alphabet")
    is_small = candidate.reading.lattice.letter_size[1] < SMALL_LETTER
    printed = candidate.reading.letters.printed[candidate.cells.ravel()]
    counts = np.unique(printed[printed != SEVERAL], return_counts=True)[1]
    is_legible = candidate.legibility >= LEGIBLE and counts.max(
        initial=0
    ) < BLOBS * len(printed)
    return None if is_legible else Notice("too_small" if is_small else "too_blurred")


def is_faint(candidate: Candidate, page: Page) -> bool:
    """In the page's own grey. Its letters may differ from their paper in hue."""
    return _contrast_in(page.grey, candidate) < FAINT


def letter_contrast(candidate: Candidate) -> float:
    """In the grey that its letters were read in."""
    return _contrast_in(candidate.reading.grey, candidate)


def _contrast_in(grey: np.ndarray, candidate: Candidate) -> float:
    """How far its ink is from its paper, as a share of the lighter one's light."""
    lattice = candidate.reading.lattice
    middles = (lattice.centres + lattice.offsets)[candidate.cells]
    middles = middles[:: len(middles) // SAMPLED_LETTERS + 1]
    reach = np.linspace(-0.7, 0.7, 15) * lattice.letter_size.max()
    x, y = (middles[:, axis, None] + reach for axis in (0, 1))
    rows = y.astype(int).clip(0, len(grey) - 1)
    columns = x.astype(int).clip(0, grey.shape[1] - 1)
    levels = grey[rows[:, :, None], columns[:, None]].reshape(len(middles), -1)
    dark, light = np.percentile(levels, (2, 98), axis=1)
    return round(float(np.median(1 - (dark + 1) / (light + 1))), 3)


def as_grid(
    page: Page, candidate: Candidate, cells: np.ndarray, letters: Letters
) -> LetterGrid:
    """`letters` are those of `cells`, which hold the candidate's own and its fringe."""
    lattice, own = candidate.reading.lattice, candidate.cells
    probabilities = np.zeros((*cells.shape, len(letters.alphabet)), np.float16)
    probabilities[cells] = letters.probabilities
    texts = np.full(cells.shape, NO_CELL, object)
    texts[cells] = np.where(
        letters.probabilities.max(1) < READABLE, UNREADABLE, letters.printed
    )
    covered = _covered(texts, lattice.seen)
    texts[covered], probabilities[covered] = UNREADABLE, 0
    notices, looks = sliced_edges(page, candidate), None
    sureness = probabilities[own & (texts != UNREADABLE)].max(1)
    if not len(sureness) or sureness.mean(dtype=float) < CLEAR:
        is_small = lattice.letter_size[1] < SMALL_LETTER
        notices.append(Notice("small_print" if is_small else "hard_to_read"))
    if letters.looks is not None:
        looks = np.zeros((*cells.shape, letters.looks.shape[1]), np.float16)
        looks[cells] = letters.looks
        looks[candidate.blanks] = 0  # they look alike, whatever each stands for
    belonging = np.where(
        own, np.maximum(candidate.belonging, 1), np.minimum(candidate.belonging, -1)
    ).astype(np.float16)
    centres = page.to_units(lattice.centres).round(1)
    whole = LetterGrid(
        (),
        centres,
        probabilities,
        letters.alphabet,
        tuple(notices),
        None,
        candidate.odds,
        belonging,
        looks,
    )
    is_mirrored = candidate.reading.turn >= FIRST_MIRROR
    return replace(
        whole, contrast=letter_contrast(candidate), is_mirrored=is_mirrored
    ).with_cells(texts)


def _covered(texts: np.ndarray, is_lone: np.ndarray) -> np.ndarray:
    """A blot of ink reads as a wildcard.

    But among vowels, a printed one stands alone, and a stroke runs on.
    """
    has_vowels = (
        np.isin(texts, list("AEIU")).sum() > FEW_VOWELS * (texts != NO_CELL).sum()
    )
    is_wild = texts == WILDCARD
    return is_wild & (has_vowels and (is_wild & ~is_lone).sum() >= is_wild.sum() / 2)


def sliced_edges(page: Page, candidate: Candidate) -> list[Notice]:
    """The picture's edges that cut through letters of the grid.

    A whole letter may touch the edge of a tight crop.
    """
    lattice, cells = candidate.reading.lattice, candidate.cells
    near = np.array(
        [np.roll(cells, step, axis) for axis in (0, 1) for step in (-1, 0, 1)]
    ).max(0)
    within = np.outer(cells.any(1), cells.any(0))
    x, y = np.moveaxis(lattice.centres, 2, 0)
    margins = np.stack([y, page.grey.shape[1] - x, page.grey.shape[0] - y, x])
    in_letters = margins.min(0) / lattice.letter_size.min()
    is_sliced = lattice.clipped & (np.abs(in_letters - SLICED_MARGIN) < SLICED_SLACK)
    cut = near & (is_sliced | (within & (margins.min(0) < 0)))
    sides = [cut & (margins.argmin(0) == side) for side in range(len(SIDES))]
    pitch, most = lattice.pitch.min() * page.scale, max(min(cells.shape) / 5, 1)
    return [
        Notice(
            f"cut_off_{name}", box=box_round(page.to_units(lattice.centres[own]), pitch)
        )
        for name, own in zip(SIDES, sides, strict=True)
        if own.sum() > most
    ]
