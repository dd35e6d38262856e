"""A second reader for smudges, which compares the cells with blurred fonts.

The network takes each crop alone. This fits the page's one font, size, blur and
strength of ink, and so can tell a faint I from a dark H where no shape is left.
"""

from dataclasses import replace

import numpy as np

from sopaletras.ocr.crops import CROP_SIDE, GLYPH_SIDE, CellCutter
from sopaletras.ocr.spelling import SURE
from sopaletras.runtime.networks import TEMPLATES
from sopaletras.values import LatticeReading, Letters
from sopaletras.values.pictures import halved

# Case x font x letter x row x column, with capitals half a side high.
BANK = TEMPLATES.path.with_suffix(".npy")
SIDE = 20  # pixels of a compared crop
SHIFTS = np.linspace(-1.2, 1.2, 5)  # pixels that a letter may lie off its cell's centre
HARD = 0.96  # the cells' mean sureness, below which the templates are asked
FITTED_CELLS, MAX_CELLS = 80, 2500
INK_SPREAD = 0.2  # of a letter's darkness, about the page's
FREEDOM = 20  # about how many independent values a crop's noise has
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# In cells and in glyphs, from the middle: beyond lies no letter.
CELL_REACH, GLYPH_REACH = 0.42, 0.75


def may_help(letters: Letters, height: float) -> bool:
    """On plain Latin letters that read unsurely, or are too small to show a font."""
    is_plain = np.isin(letters.printed, [*LETTERS, "Ñ"]).mean() > SURE
    sureness = letters.probabilities.max(1)
    is_hard = sureness.mean() < HARD or (
        height < GLYPH_SIDE and np.percentile(sureness, 2) < HARD
    )
    return bool(is_plain and is_hard and len(letters.printed) <= MAX_CELLS)


def _printed(
    font: np.ndarray, setting: np.ndarray, aspect: float, shifts: np.ndarray
) -> np.ndarray:
    """Letters x shifts x pixels.

    `setting` holds the logs of the letters' height, their width and the blur.
    """
    height, width, blur = np.exp(setting)
    ticks = np.arange(SIDE) - (SIDE - 1) / 2
    source = (np.arange(font.shape[1]) + 0.5) / font.shape[1] * 2 - 1

    def lens(size: float, spread: float) -> np.ndarray:
        offsets = ticks[:, None] - shifts[:, None, None] - size * source
        return np.exp(-0.5 * (offsets / spread) ** 2).astype(np.float32)

    rows = lens(height, blur) @ font[:, None]
    across_lens = lens(height * width / aspect, blur / aspect).transpose(0, 2, 1)
    pictures = (rows[:, :, None] @ across_lens).reshape(len(font), -1, SIDE**2)
    return pictures - pictures.mean(2, keepdims=True)


def _fit(ink: np.ndarray, fonts: np.ndarray, aspect: float) -> np.ndarray:
    """The font, as printed at the setting that explains most of the cells' ink."""
    sample = ink[:: len(ink) // FITTED_CELLS + 1]
    sample = sample / (np.linalg.norm(sample, axis=1, keepdims=True) + 1e-9)

    def likeness(font: int, setting: np.ndarray) -> float:
        pictures = _printed(fonts[font], setting, aspect, SHIFTS[1:-1]).reshape(
            -1, SIDE**2
        )
        return float(
            (sample @ pictures.T / np.linalg.norm(pictures, axis=1)).max(1).mean()
        )

    font, setting = 0, np.log([0.85 * SIDE * GLYPH_SIDE / CROP_SIDE, 1, 1.3])
    best = likeness(font, setting)
    for step in 0.16 / 2 ** np.arange(3):
        for change in (
            sign * step * axis for axis in np.diag([1, 1, 2]) for sign in (1, -1)
        ):
            while (
                np.abs(setting + change).max() < np.log(SIDE)
                and (score := likeness(font, setting + change)) > best + 1e-4
            ):
                best, setting = score, setting + change
        best, font = max(
            (likeness(other, setting), other) for other in range(len(fonts))
        )
    return _printed(fonts[font], setting, aspect, SHIFTS)


def log_likelihoods(
    reading: LatticeReading, cells: np.ndarray, *, is_lower: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Cells x LETTERS, and each cell's ink as a unit vector, of its main components."""
    lattice, ink = reading.lattice, _ink(reading, cells)
    aspect = float(lattice.letter_size[0] / lattice.letter_size[1])
    pictures = _fit(ink, np.load(BANK)[int(is_lower)] / np.float32(255), aspect)
    shared = np.einsum("cp,lsp->cls", ink, pictures, optimize=True)
    own = (pictures**2).sum(2)
    energy = (ink**2).sum(1)
    best = (shared * np.abs(shared) / own).reshape(len(ink), -1).argmax(1)
    strengths = (shared / own).reshape(len(ink), -1)[np.arange(len(ink)), best]
    strength = max(float(np.median(strengths)), 1e-9)
    noise = np.median(energy - strengths**2 * own.ravel()[best]) / FREEDOM + 1e-9
    pull = noise / (INK_SPREAD * strength) ** 2
    logs = ((shared + pull * strength) ** 2 / (own + pull)) / (2 * noise) - (
        SHIFTS**2 + SHIFTS[:, None] ** 2
    ).ravel()
    logs = np.logaddexp.reduce(logs, axis=2)
    return logs - logs.max(1, keepdims=True), _looks(ink)


def _ink(reading: LatticeReading, cells: np.ndarray) -> np.ndarray:
    """Cells x pixels, each about its own mean."""
    lattice = replace(reading.lattice, offsets=reading.lattice.offsets / 2)
    squares = CellCutter(reading.grey, lattice).squares(lattice, cells, 2 * SIDE)
    column = squares.reshape(-1, 2 * SIDE).astype(np.float32)
    levels = halved(column).reshape(-1, SIDE**2)
    paper = np.percentile(levels, 80, axis=1, keepdims=True).astype(np.float32)
    ink = 1 - levels / (paper + 1)
    ticks = np.abs(np.arange(SIDE) - (SIDE - 1) / 2) / (SIDE * GLYPH_SIDE / CROP_SIDE)
    beside, above = (ticks * extent > CELL_REACH for extent in lattice.glyph)
    beyond = beside | above[:, None] | (np.maximum(ticks, ticks[:, None]) > GLYPH_REACH)
    ink = np.where(beyond.ravel(), 0, ink)  # rules and neighbours
    return ink - ink.mean(1, keepdims=True)


def _looks(ink: np.ndarray) -> np.ndarray:
    centred = ink - ink.mean(0)
    sample = centred[:: len(ink) // (4 * FITTED_CELLS) + 1]
    looks = centred @ np.linalg.svd(sample, full_matrices=False)[2][:FREEDOM].T
    return looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)


def suits(letters: Letters, logs: np.ndarray) -> bool:
    """A font unlike any in the bank shows in the cells that the network is sure of."""
    sure = (letters.probabilities.max(1) > 1 - (1 - SURE) ** 2) & np.isin(
        letters.printed, list(LETTERS)
    )
    others = np.array(list(LETTERS), object)[logs.argmax(1)] != letters.printed
    return bool((sure & others).sum() <= (1 - HARD) * len(sure))


def blend(letters: Letters, logs: np.ndarray, weights: list[float]) -> Letters:
    """`weights` are for the network's log odds, the templates', and their limit."""
    columns = [LETTERS.find(letter.replace("Ñ", "N")) for letter in letters.alphabet]
    theirs = np.where(np.array(columns) < 0, -np.inf, logs[:, columns])
    misfit = weights[1] * np.log1p(-theirs.clip(-100) / weights[2]) * weights[2]
    evidence = weights[0] * np.log(letters.probabilities + 1e-9) - misfit
    odds = np.exp(evidence - evidence.max(1, keepdims=True))
    readable = np.minimum(letters.probabilities.sum(1, keepdims=True), 1) ** weights[0]
    probabilities = (odds / odds.sum(1, keepdims=True) * readable).astype(np.float32)
    changed = probabilities.argmax(1) != letters.probabilities.argmax(1)
    likeliest = np.array(list(letters.alphabet), object)[probabilities.argmax(1)]
    printed = np.where(changed, likeliest, letters.printed)
    return replace(letters, probabilities=probabilities, printed=printed)
