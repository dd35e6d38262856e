"""The paths of a pen.

Points are complex numbers, in cells: the column is the real part, and the row the
other.
"""

import numpy as np
from numpy.random import Generator

from tools.synth.texts.words import pick

SPACING = 0.12  # cells between the points of a path


def resampled(points: np.ndarray) -> np.ndarray:
    travelled = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
    stops = np.linspace(0, travelled[-1], int(travelled[-1] / SPACING) + 3)
    return np.interp(stops, travelled, points)


def shaken(points: np.ndarray, rng: Generator, shake: float) -> np.ndarray:
    """With a slow drift and a quick tremor, of about `shake` cells."""
    points = resampled(points)
    for wavelength, share in ((2.5, 1.0), (0.6, 0.3)):
        knots = rng.normal(
            0, shake * share, (int(len(points) * SPACING / wavelength) + 2, 2)
        ) @ (1, 1j)
        drift = np.interp(
            np.linspace(0, len(knots) - 1, len(points) + 4),
            np.arange(len(knots)),
            knots,
        )
        points = points + np.convolve(drift, np.ones(5) / 5, "valid")
    return points


def _headings(centres: np.ndarray) -> np.ndarray:
    steps = np.diff(centres) if len(centres) > 1 else np.ones(1)
    return steps / np.abs(steps)


def line(centres: np.ndarray, rng: Generator, shake: float, reach: float) -> np.ndarray:
    """Through the letters, and `reach` beyond the outer ones' centres."""
    headings, ends = _headings(centres), reach + rng.normal(0, shake, 2)
    return shaken(
        np.array(
            [
                centres[0] - ends[0] * headings[0],
                *centres,
                centres[-1] + ends[1] * headings[-1],
            ]
        ),
        rng,
        shake,
    )


def outline(
    centres: np.ndarray, radius: float, reach: float, squareness: float
) -> np.ndarray:
    """A closed path round the letters.

    A `squareness` of 1 has round ends, and one near 0 square ones.
    """
    angles = np.linspace(-np.pi / 2, np.pi / 2, 11)
    cap = reach * np.abs(np.cos(angles)) ** squareness
    cap = cap + 1j * radius * np.sign(angles) * np.abs(np.sin(angles)) ** squareness
    headings = _headings(centres)
    middles = headings[:-1] + headings[1:]
    sides = 1j * radius * 2 * middles / np.maximum(np.abs(middles) ** 2, 1.5)
    inner = centres[1:-1]
    parts = [
        inner - sides,
        centres[-1] + cap * headings[-1],
        (inner + sides)[::-1],
        centres[0] - cap * headings[0],
    ]
    closed = np.concatenate(parts)
    return np.append(closed, closed[0])


def loop(
    centres: np.ndarray, rng: Generator, shake: float, radius: float, squareness: float
) -> np.ndarray:
    """It begins anywhere, and is left open, closed or overshot."""
    radius *= np.exp(rng.normal(0, 1.2 * shake))
    closed = resampled(
        outline(centres, radius, radius * rng.uniform(0.85, 1.35), squareness)
    )[:-1]
    middle, heading = centres.mean(), _headings(centres)[0]
    if (
        shake > 0.03
        and rng.random() < 0.3
        and len(set(_headings(centres).round(2))) == 1
    ):  # an oval, pinched at its ends
        local = (closed - middle) / heading
        closed = middle + heading * (
            local.real
            + 1j * local.imag * (1.25 - 0.55 * (local.real / local.real.max()) ** 2)
        )
    extra = pick(rng, (0, rng.uniform(-1, 0), rng.uniform(0, 1.6))) * (shake > 0.01)
    extra = max(extra, -0.2 * len(closed) * SPACING)
    steps = np.arange(len(closed) + 1 + int(extra / SPACING))
    path = closed[(rng.integers(len(closed)) + steps) % len(closed)]
    slip = (
        rng.normal(0, 2 * shake, 2)
        @ (1, 1j)
        * np.clip((steps - 0.85 * len(closed)) * SPACING, 0, 1)
    )
    return shaken(path + slip, rng, shake)


def zigzag(
    centres: np.ndarray, rng: Generator, height: float, stride: float
) -> np.ndarray:
    """To and fro across the letters, as one colours them in or scribbles them out."""
    spine = line(centres, rng, 0.03, 0.35)
    along = np.interp(
        np.arange(0, len(spine) - 1, stride / SPACING), np.arange(len(spine)), spine
    )
    across = _headings(centres)[0] * np.exp(1j * (np.pi / 2 + rng.normal(0, 0.3)))
    return along + across * height * (-1) ** np.arange(len(along)) * rng.uniform(
        0.75, 1.15, len(along)
    )


def filling(centre: complex, rng: Generator, reach: float, slant: float) -> np.ndarray:
    """A crayon's strokes within one cell."""
    levels = np.linspace(-1.3, 1.3, rng.integers(9, 15))
    points = (levels + 1.3j * (-1) ** np.arange(len(levels))) * np.exp(1j * slant)
    inside = points.real.clip(-1, 1) + 1j * points.imag.clip(-1, 1)
    return centre + reach * inside + rng.normal(0, 0.035, (len(levels), 2)) @ (1, 1j)


def sign(
    centre: complex, rng: Generator, size: float, style: float
) -> list[np.ndarray]:
    """A cross, a tick or a slash on one letter, as `style` runs from 0 to 1."""
    cross, tick, slash = (
        [[-1 - 1j, 1 + 1j], [1 - 1j, -1 + 1j]],
        [[-0.8, -0.2 + 0.8j, 1 - 1j]],
        [[-0.7 + 1j, 0.7 - 1j]],
    )
    shape = cross if style < 0.55 else tick if style < 0.88 else slash
    middle = centre + rng.normal(0, 0.04, 2) @ (1, 1j)
    spread = 0.8 * size * rng.uniform(0.8, 1.1) * np.exp(1j * rng.normal(0, 0.1))
    return [shaken(middle + spread * np.array(stroke), rng, 0.02) for stroke in shape]


def doodle(centre: complex, rng: Generator) -> np.ndarray:
    """A star, a spiral, a tick or a scrawl."""
    turns = np.linspace(0, rng.uniform(8, 18), 50)
    shape = pick(
        rng,
        (
            np.exp(0.8j * np.pi * np.arange(6)),
            turns / turns[-1] * np.exp(1j * turns),
            np.array([-0.4, -0.1 + 0.4j, 0.6 - 0.7j]),
            shaken(rng.normal(0, 0.6, (5, 2)) @ (1, 1j), rng, 0.1),
        ),
    )
    return centre + rng.uniform(0.3, 1.1) * shape
