"""A few glyphs that stand as the cells of a grid do."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sopaletras.detection.ink.glyphs import SIZE_RATIO, Glyphs, Neighbours, in_steps

CONSIDERED = 20  # neighbours of each glyph
MIN_AXIS_SINE = 0.72  # of the angle between the two steps
STEP_RANGE = (0.7, 7.0)  # in glyph sizes
SLACK = 0.24  # in steps, between a neighbour and its place
MIN_NEIGHBOURS = 6  # of eight
ROOMY_STEP = 1.3  # in glyph sizes; running text is tighter, and is tried last
LEAP = 3  # cells that may part the letters of a sparse grid
COMMON_STEPS = 4  # between neighbours, that are kept
# Steps across, down.
RING = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])


@dataclass(frozen=True)
class Seed:
    glyphs: np.ndarray  # the middle one first; -1 where a place has none
    places: np.ndarray  # of each, in steps across and down
    is_tight: bool  # as close to its neighbour as in running text


def find_seeds(glyphs: Glyphs, index: Neighbours) -> list[Seed]:
    """The most regular first."""
    near = index.nearest(glyphs.centres, CONSIDERED + 1)[:, 1:]
    vectors = (glyphs.centres[near] - glyphs.centres[:, None]).astype(np.float32)
    lengths = np.maximum(np.linalg.norm(vectors, axis=2), 1e-3)
    alike = _are_alike(glyphs, near)
    each = np.arange(len(glyphs))
    first = alike.argmax(1)
    across = vectors[each, first]
    areas = vectors[..., 0] * across[:, 1:] - vectors[..., 1] * across[:, :1]
    sines = np.abs(areas) / lengths
    crossing = alike & (sines > MIN_AXIS_SINE * lengths[each, first, None])
    second = crossing.argmax(1)
    spacing = lengths[each, first] / glyphs.sizes
    is_near = lengths[each, second] < STEP_RANGE[1] * glyphs.sizes
    plausible = crossing.any(1) & (spacing > STEP_RANGE[0]) & is_near
    chosen = np.flatnonzero(plausible)
    vectors, near, alike = vectors[chosen], near[chosen], alike[chosen]
    across, down = (
        vectors[np.arange(len(chosen)), pick[chosen]] for pick in (first, second)
    )

    ring, misses = _best_ring(vectors, alike, across, down)
    present = np.isfinite(misses)
    scores = np.zeros(len(glyphs))
    scores[chosen] = np.where(present, 1 - misses / (2 * SLACK), 0).mean(1)
    ring = np.where(present, np.take_along_axis(near, ring, 1), -1)
    support = np.where(present, scores[ring], 0).mean(1)
    rank = scores[chosen] + support + np.minimum(spacing[chosen], ROOMY_STEP)
    is_tight = (spacing[chosen] < (1 + ROOMY_STEP) / 2).tolist()
    order = np.argsort(-rank, kind="stable")
    members, places = np.column_stack([chosen, ring]), np.vstack([(0, 0), RING])
    kept = order[present.sum(1)[order] >= MIN_NEIGHBOURS]
    return [Seed(members[at], places, is_tight[at]) for at in kept]


def find_sparse_seeds(glyphs: Glyphs, index: Neighbours) -> list[Seed]:
    """An answer sheet with no filler has no full patch.

    Its steps are the commonest between lone glyphs.
    """
    near = index.nearest(glyphs.centres, CONSIDERED + 1)
    vectors = glyphs.centres[near] - glyphs.centres[:, None]
    lone = np.linalg.norm(vectors[:, 1], axis=1) > ROOMY_STEP * glyphs.sizes
    alike = lone[near] & lone[:, None] & _are_alike(glyphs, near)
    common = _common_steps(vectors[:, 1:5][alike[:, 1:5]])
    sums = [a + b * sign for a, b in combinations(common[:2], 2) for sign in (1, -1)]
    seeds = []
    for across, down in combinations([*common, *sums], 2):
        if abs(across @ down) >= SLACK * np.linalg.norm(across) * np.linalg.norm(down):
            continue
        places = in_steps(vectors, across, down)
        fits = alike & (np.abs(places - places.round()).max(2) < SLACK)
        fits &= np.abs(places).max(2) < LEAP + SLACK
        middle = fits.sum(1).argmax()
        own = places[middle, fits[middle]].round().astype(int)
        if len(own) > MIN_NEIGHBOURS and np.linalg.matrix_rank(own) == 2:
            seeds.append(Seed(near[middle, fits[middle]], own, is_tight=False))
    return sorted(seeds, key=lambda seed: -len(seed.glyphs))


def _are_alike(glyphs: Glyphs, near: np.ndarray) -> np.ndarray:
    """Whether each of these neighbours is of its glyph's size."""
    ratios = glyphs.sizes[near] / glyphs.sizes[:, None]
    return np.abs(np.log(ratios)) < np.log(SIZE_RATIO)


def _common_steps(vectors: np.ndarray) -> list[np.ndarray]:
    """The commonest few, where a step and its reverse are one."""
    steps = vectors[:: len(vectors) // CONSIDERED**2 + 1] @ (1, 1j)
    apart = np.minimum(np.abs(steps - steps[:, None]), np.abs(steps + steps[:, None]))
    common, votes = list[np.ndarray](), (apart < SLACK / 3 * np.abs(steps)).sum(0)
    while len(common) < COMMON_STEPS and votes.max(initial=0) > MIN_NEIGHBOURS / 2:
        at = votes.argmax()
        common.append(np.array([steps[at].real, steps[at].imag]))
        votes[apart[at] < SLACK * abs(steps[at])] = 0
    return common


def _best_ring(
    vectors: np.ndarray, alike: np.ndarray, across: np.ndarray, down: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """One neighbour gives a noisy step, so both are fitted to a first, loose match."""
    ring, misses = _match_ring(vectors, alike, across, down, 1.5 * SLACK)
    matched = np.take_along_axis(vectors, ring[..., None], 1)
    expected = RING[:, :1] * across[:, None] + RING[:, 1:] * down[:, None]
    matched = np.where(np.isfinite(misses)[..., None], matched, expected)
    fitted = (np.einsum("k,nkd->nd", RING[:, axis] / 6, matched) for axis in (0, 1))
    across, down = (step.astype(np.float32) for step in fitted)
    return _match_ring(vectors, alike, across, down, SLACK)


def _match_ring(
    vectors: np.ndarray,
    alike: np.ndarray,
    across: np.ndarray,
    down: np.ndarray,
    slack: float,
) -> tuple[np.ndarray, np.ndarray]:
    """For each place of the ring, the nearest neighbour and its distance in steps.

    The distance is infinite past the slack.
    """
    steps = in_steps(vectors, across[:, None], down[:, None])
    x, y = np.where(alike, steps[..., 0], np.inf), steps[..., 1]
    picks, misses = [], []
    for place_x, place_y in RING.tolist():
        distances = np.maximum(np.abs(x - place_x), np.abs(y - place_y))
        picks.append(distances.argmin(1))
        misses.append(distances.min(1))
    distance = np.stack(misses, 1)
    return np.stack(picks, 1), np.where(distance < slack, distance, np.inf)
