"""What the judge is shown: maps of the cells' evidence, and facts on the whole."""

import numpy as np

from sopaletras.values import LatticeReading

KEYBOARDS = ("QWERTYUIOP ASDFGHJKLÑ ZXCVBNM", "AZERTYUIOP QSDFGHJKLM WXCVBN")
VOWELS = "AEIOU"
QUARTER_TURNS = 4  # the turns after these are mirrored


def lattice_features(reading: LatticeReading) -> np.ndarray:
    """Features x M x N. Each is near 0 to 1."""
    lattice, shape = reading.lattice, reading.lattice.seen.shape
    evidence = reading.evidence.T.reshape(-1, *shape)
    text = np.where(
        evidence[0] > 0.5, reading.letters.printed.reshape(shape), " "
    ).astype("U1")
    is_vowel = np.isin(text, list(VOWELS))
    of_lattice = [lattice.seen, lattice.crowded, lattice.clipped, lattice.in_frame]
    maps = [*evidence, *of_lattice, is_vowel, np.isin(text, list("OD0"))]
    maps += [np.log(np.where(lattice.seen, lattice.sizes, 1)) * 3]
    maps += list(np.moveaxis(np.abs(lattice.offsets) / lattice.pitch * 5, 2, 0))
    maps += _patterns(text, is_vowel)
    facts = [np.full(shape, fact) for fact in _facts(reading, text)]
    return np.array([*maps, *facts], np.float32)


def _patterns(text: np.ndarray, is_vowel: np.ndarray) -> list[np.ndarray]:
    """Maps of what tells a sudoku, a chart, a keyboard or prose from a puzzle."""
    codes, is_letter, maps = text.view(np.int32), text != " ", []
    for axis in (0, 1):
        before, both = np.roll(codes, 1, axis), is_letter & np.roll(is_letter, 1, axis)
        lines = np.expand_dims(codes, axis) == np.expand_dims(codes, axis + 1)
        repeats = (lines.sum(axis) - 1) * is_letter  # a sudoku has none
        maps += [
            both & (codes == before),
            both & (codes == before + 1),
            both & (is_vowel != np.roll(is_vowel, 1, axis)),
        ]
        maps += [repeats > 0, repeats / text.shape[axis]]
    pairs = np.strings.add(np.roll(text, 1, 1), text)
    keys = [own[at : at + 2] for own in KEYBOARDS for at in range(len(own))]
    maps.append(is_letter & np.roll(is_letter, 1, 1) & np.isin(pairs, keys))
    # A crossword is the same upside down.
    maps.append(is_letter != is_letter[::-1, ::-1])
    return maps


def _facts(reading: LatticeReading, text: np.ndarray) -> list[float]:
    lattice, letters = reading.lattice, text[text != " "]
    counts = np.unique(letters, return_counts=True)[1] / max(len(letters), 1)
    width, height = lattice.letter_size
    return [
        *lattice.glyph,
        np.log(lattice.pitch[0] / height),
        np.log(width / height),
        *np.log(np.minimum(text.shape, 24)) / 3,
        -(counts * np.log(counts)).sum() / 3,
        counts.max(initial=0),
        lattice.from_boxes,
        reading.turn >= QUARTER_TURNS,
    ]
