"""Lines through the letters may hide every other row, or column, from the search.

The reader sees through them.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sopaletras.detection.grid.judge.scoring import Candidate, judge
from sopaletras.values import Lattice
from sopaletras.values.pixels import Probe

MIN_ASPECT = 1.45  # of a cell, from which another line might fit between two
MAX_GLYPH = 0.42  # in cells, along that way
PROBED_CELLS = 12
MIN_SURENESS = 0.6  # the mean probability of those cells' letters


def interleaved(candidate: Candidate, probe: Probe) -> Candidate | None:
    """The grid with the lines that stand between its own, if they hold letters."""
    grey, lattice = candidate.reading.grey, candidate.reading.lattice
    long_way = int(lattice.pitch.argmax())
    is_square = lattice.pitch.max() < MIN_ASPECT * lattice.pitch.min()
    if is_square or lattice.glyph[long_way] > MAX_GLYPH:
        return None
    axis = 1 - long_way
    dense = _doubled(lattice, axis)
    is_between = _with_between(candidate.cells, axis, np.logical_and) & ~dense.seen
    probed = np.zeros_like(is_between)
    places = np.flatnonzero(is_between)
    probed.flat[places[:: len(places) // PROBED_CELLS + 1]] = True
    if not probed.any():
        return None
    if probe.read_some(grey, dense, probed).probabilities.max(1).mean() < MIN_SURENESS:
        return None
    dense = replace(dense, sizes=np.where(is_between, 1, dense.sizes))
    reading = probe.read_all(grey, dense)
    return judge(reading) if reading else None


def _doubled(lattice: Lattice, axis: int) -> Lattice:
    def mean(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.asarray((first + second) / 2)

    width, height = lattice.glyph
    return replace(
        lattice,
        centres=_with_between(lattice.centres, axis, mean),
        offsets=_with_between(lattice.offsets, axis, mean),
        sizes=_with_between(lattice.sizes, axis, lambda first, _: 0 * first),
        in_frame=_with_between(lattice.in_frame, axis, np.logical_or),
        crowded=_with_between(lattice.crowded, axis, np.logical_and),
        clipped=_with_between(lattice.clipped, axis, np.logical_and),
        glyph=(width, 2 * height) if axis == 0 else (2 * width, height),
    )


def _with_between(
    array: np.ndarray, axis: int, blend: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> np.ndarray:
    """With a line between each two, blended from them."""
    lines = np.moveaxis(array, axis, 0)
    between = np.moveaxis(blend(lines[:-1], lines[1:]), 0, axis)
    return np.insert(array, range(1, len(lines)), between, axis)
