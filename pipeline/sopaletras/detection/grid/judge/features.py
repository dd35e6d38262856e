"""What the grid judge is shown: a map of each cell's evidence, and facts about the
whole lattice.
"""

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
    codes, is_letter = text.view(np.int32), text != " "
    is_vowel = np.isin(text, list(VOWELS))
    maps = [
        *evidence,
        lattice.seen,
        lattice.crowded,
        lattice.clipped,
        lattice.in_frame,
        is_vowel,
        np.isin(text, list("OD0")),
    ]
    maps += [
        np.log(np.where(lattice.seen, lattice.sizes, 1)) * 3,
        *np.moveaxis(np.abs(lattice.offsets) / lattice.pitch * 5, 2, 0),
    ]
    for axis in (0, 1):
        before, both = np.roll(codes, 1, axis), is_letter & np.roll(is_letter, 1, axis)
        lines = np.expand_dims(codes, axis) == np.expand_dims(codes, axis + 1)
        repeats = (lines.sum(axis) - 1) * is_letter  # a sudoku has none
        maps += [
            both & (codes == before),
            both & (codes == before + 1),
            both & (is_vowel != np.roll(is_vowel, 1, axis)),
        ]
        maps += [repeats > 0, repeats / shape[axis]]
    pairs = np.strings.add(np.roll(text, 1, 1), text)
    maps.append(
        is_letter
        & np.roll(is_letter, 1, 1)
        & np.isin(
            pairs, [keys[at : at + 2] for keys in KEYBOARDS for at in range(len(keys))]
        )
    )
    # A crossword is the same upside down.
    maps.append(is_letter != is_letter[::-1, ::-1])
    counts = np.unique(codes[is_letter], return_counts=True)[1] / max(
        is_letter.sum(), 1
    )
    width, height = lattice.letter_size
    facts = [
        *lattice.glyph,
        np.log(lattice.pitch[0] / height),
        np.log(width / height),
        *np.log(np.minimum(shape, 24)) / 3,
    ]
    facts += [
        -(counts * np.log(counts)).sum() / 3,
        counts.max(initial=0),
        lattice.from_boxes,
        reading.turn >= QUARTER_TURNS,
    ]
    return np.array([*maps, *(np.full(shape, fact) for fact in facts)], np.float32)
