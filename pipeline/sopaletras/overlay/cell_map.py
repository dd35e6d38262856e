"""From a puzzle's cells to the page."""

from collections.abc import Sequence

import numpy as np

from sopaletras.values import DIRECTIONS, Box, Cell, Place, Puzzle, Word

BAND_RADIUS = 0.4  # in cells
BENT_RADIUS = 0.32  # narrower, so that a path shows where it doubles back
MAX_CELL_ASPECT = 1.6  # wider cells get a rounder band than their shape would give
ARC_POINTS = 12


def _rim(angles: np.ndarray) -> np.ndarray:
    """The points of the unit circle at these angles."""
    return np.stack([np.cos(angles), np.sin(angles)], 1)


class CellMap:
    """The local steps round each cell, so a band follows perspective and curl."""

    def __init__(self, puzzle: Puzzle) -> None:
        rows, nowhere = puzzle.centres or (), (np.nan, np.nan)
        self._centres = np.array(
            [[own or nowhere for own in row] for row in rows], float
        )
        steps = []
        for axis in (1, 0):
            changes = np.diff(self._centres, axis=axis, prepend=np.nan, append=np.nan)
            known = changes[~np.isnan(changes).any(2)]
            sides = np.stack([np.delete(changes, end, axis) for end in (0, -1)])
            counts = (~np.isnan(sides)).sum(0)
            usual = np.median(known, 0) if len(known) else np.zeros(2)
            steps.append(
                np.where(counts, np.nansum(sides, 0) / np.maximum(counts, 1), usual)
            )
        # A single row or column has one step; the other is square to it.
        across, down = steps
        if not across.any():
            across = down[..., ::-1] * (1, -1) if down.any() else across + (20, 0)
        down = down if down.any() else across[..., ::-1] * (-1, 1)
        self._axes = np.stack([across, down], 2)

    @property
    def turn(self) -> np.ndarray:
        """2 x 2: the directions across the grid, and down it."""
        axes = self._axes.mean((0, 1))
        return axes / np.linalg.norm(axes, axis=1, keepdims=True)

    def pitch(self, cell: Cell) -> float:
        return float(np.linalg.norm(self._axes[cell[0] - 1, cell[1] - 1], axis=1).min())

    def within(self, cell: Cell, shape: np.ndarray) -> np.ndarray:
        """A shape that is given round (0, 0) in cells, upright in this cell."""
        axes = self._axes[cell[0] - 1, cell[1] - 1]
        return self._centres[cell[0] - 1, cell[1] - 1] + shape @ (
            axes * self.pitch(cell) / np.linalg.norm(axes, axis=1)[:, None]
        )

    def arrow(self, place: Place) -> np.ndarray:
        """A chevron just past the first letter."""
        angles = np.arctan2(*DIRECTIONS[place.direction]) + np.array([0.4, 0, -0.4, 0])
        reaches = 2 * BAND_RADIUS * np.array([0.72, 1, 0.72, 1])
        return self.within(place.start, reaches[:, None] * _rim(angles))

    def number_places(self, words: Sequence[Word]) -> dict[int, np.ndarray]:
        """For each found word's number, from 1, a free point by its first cell."""
        points, taken = {}, set[Cell]()
        for number, place in (
            (at, word.place) for at, word in enumerate(words, 1) if word.place
        ):
            behind = np.negative(DIRECTIONS[place.direction])
            # A corner is the farthest from any letter.
            sides = sorted(
                DIRECTIONS.values(), key=lambda own: (0 in own, -behind @ own)
            )
            # In half cells, so that two cells name the edge that they share alike.
            spots = {
                (2 * place.start[0] + down, 2 * place.start[1] + across): (across, down)
                for down, across in sides
            }
            spot = next((own for own in spots if own not in taken), next(iter(spots)))
            taken.add(spot)
            points[number] = self.within(place.start, np.divide(spots[spot], 2))
        return points

    def _bent_band(self, place: Place) -> np.ndarray:
        """Out along one side and back along the other, round each turn."""
        there_and_back, points = [*place.cells, *place.cells[-2::-1]], []
        steps = np.diff(there_and_back, axis=0)
        headings = np.arctan2(*steps.T)
        for cell, before, after in zip(
            there_and_back, np.roll(headings, 1), headings, strict=False
        ):
            turn = np.pi - (np.pi - after + before + 1e-6) % (2 * np.pi)
            sweep = (
                np.linspace(0, turn, ARC_POINTS) if turn > 0 else np.array([turn / 2])
            )
            angles = before - np.pi / 2 + sweep
            radius = BENT_RADIUS / (1 if turn > 0 else np.cos(turn / 2))
            points.append(self.within(cell, radius * _rim(angles)))
        return np.concatenate(points)

    def band(self, place: Place) -> np.ndarray:
        if place.bent:
            return self._bent_band(place)
        rows, columns = (np.array(place.cells) - 1).T
        centres, axes = self._centres[rows, columns], self._axes[rows, columns]
        lengths = np.maximum(np.linalg.norm(axes, axis=2), 1e-6)
        squeeze = np.minimum(
            MAX_CELL_ASPECT * lengths.min(1, keepdims=True) / lengths, 1
        )
        down, across = np.array(DIRECTIONS[place.direction]) / squeeze.mean(0)[::-1]
        angles = np.arctan2(down, across) + np.linspace(
            -np.pi / 2, np.pi / 2, ARC_POINTS
        )
        arc = BAND_RADIUS * _rim(angles) @ (axes * squeeze[..., None])
        side, other_side = centres + arc[:, 0], (centres - arc[:, 0])[::-1]
        parts = [side, centres[-1] + arc[-1], other_side, centres[0] - arc[0]]
        return np.concatenate(parts)

    def box(self, place: Place) -> Box:
        """The tightest box round its band, along the line between its ends."""
        outline = self.band(place) @ (1, 1j)
        end_cells = (place.start, place.end)
        ends = [self.within(cell, np.zeros(2)) @ (1, 1j) for cell in end_cells]
        heading = np.exp(1j * np.angle(ends[1] - ends[0]))
        along, across = (outline / heading).real, (outline / heading).imag
        xs = np.array([along.min(), along.max()])
        ys = np.array([across.min(), across.max()])
        corners = (xs[[0, 1, 1, 0]] + 1j * ys[[0, 0, 1, 1]]) * heading
        return tuple(
            (round(own.real, 1), round(own.imag, 1)) for own in corners.tolist()
        )
