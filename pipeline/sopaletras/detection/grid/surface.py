"""The smooth map from cells to pixels: the deskew, and the way back for the overlay."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Surface:
    centres: np.ndarray  # M x N x 2
    across: np.ndarray  # M x N x 2
    down: np.ndarray  # M x N x 2
    sizes: np.ndarray  # M x N: the size of the glyphs round each cell


def fit_surface(
    points: np.ndarray, sizes: np.ndarray, known: np.ndarray, reach: float
) -> Surface:
    """Fit a plane at every cell, to the known cells round it.

    Weights fall by e every `reach` cells.

    Local planes follow perspective and curl alike, and do not swing past the last known
    cell as a polynomial does.
    """

    def kernels(count: int) -> list[np.ndarray]:
        gaps = np.arange(count)[None] - np.arange(count)[:, None]
        weights = np.maximum(np.exp(-np.abs(gaps) / reach), 1e-9)
        return [weights, weights * gaps, weights * gaps**2]

    by_row, by_column = kernels(known.shape[0]), kernels(known.shape[1])
    values = (
        np.stack([np.ones(known.shape), points[..., 0], points[..., 1], sizes]) * known
    )

    def moment(field: np.ndarray, row_power: int, column_power: int) -> np.ndarray:
        return np.asarray(by_row[row_power] @ field @ by_column[column_power].T)

    plain = moment(values, 0, 0)
    rowwise = moment(values, 1, 0)
    columnwise = moment(values, 0, 1)
    total = plain[0]
    mean_row = rowwise[0] / total
    mean_column = columnwise[0] / total
    means = plain[1:] / total
    row_spread = moment(values[0], 2, 0) / total - mean_row**2
    column_spread = moment(values[0], 0, 2) / total - mean_column**2
    shared = moment(values[0], 1, 1) / total - mean_row * mean_column
    with_row = rowwise[1:3] / total - mean_row * means[:2]
    with_column = columnwise[1:3] / total - mean_column * means[:2]
    determinant = np.maximum(row_spread * column_spread - shared**2, 1e-12)
    down = (with_row * column_spread - with_column * shared) / determinant
    across = (with_column * row_spread - with_row * shared) / determinant
    centres = means[:2] - down * mean_row - across * mean_column
    centres, across, down = (np.moveaxis(own, 0, -1) for own in (centres, across, down))
    return Surface(centres, across, down, means[2])
