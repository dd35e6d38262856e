"""How straight `--flat` makes labelled photos, and how much time it adds."""

import json
from functools import partial
from pathlib import Path

import numpy as np

import sopaletras
from sopaletras.inputs.files import colour_pixels
from sopaletras.inputs.source import from_path
from sopaletras.overlay.copies import copies_of
from sopaletras.values.options import DrawOptions
from tools.bench.timing import median_seconds

STRAIGHT = 1 / 3  # cells


def crookedness(photo: Path) -> float:
    """In cells: the most that a row is off level, or a column off plumb, end to end.

    The grid is found afresh in the flat picture.
    """
    (result,) = sopaletras.solve(photo)
    pixels, options = colour_pixels(from_path(photo), 1), DrawOptions(flat=True)
    grids = sopaletras.detect(copies_of(pixels, result, options)[0].pixels)
    if not grids:
        return np.inf
    x, y = np.moveaxis(max(grids, key=lambda own: own.centres.size).centres, 2, 0)
    spans = (
        np.nanmax(own, axis) - np.nanmin(own, axis) for own, axis in ((x, 0), (y, 1))
    )
    pitches = (np.nanmedian(np.diff(x)), np.nanmedian(np.diff(y, axis=0)))
    return max(
        np.nanmax(own) / abs(pitch) for own, pitch in zip(spans, pitches, strict=True)
    )


def measure(folder: Path, labels: Path) -> None:
    records = [json.loads(own.read_bytes()) for own in sorted(labels.glob("*.json"))]
    photos = [labels / own["file"] for own in records if own["kind"] == "photo"]
    offs = np.array(list(map(crookedness, photos)))
    print(
        f"straight: {(offs < STRAIGHT).sum()} of {len(offs)}; median {np.median(offs):.2f} cells"
    )
    for flat in (False, True):
        solve = partial(sopaletras.solve, out=folder / "out.jpg", flat=flat)
        times = [median_seconds(partial(solve, photo), 1) for photo in photos]
        print(f"flat={flat}: {np.mean(times):.2f} s a photo")
