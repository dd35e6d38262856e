"""Lay a pupil's work on a flat picture of the grid."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth.pen import strokes
from tools.synth.pen.hands import Hand, Run, Work
from tools.synth.texts.words import pick

SUBPIXEL_BITS = 4
DARK_GROUND = 110  # grey level
LIGHT_INK = 80  # grey levels above a dark ground, at the least
FILLED = -1.0  # as a width


class Paper:
    """An RGB picture in float32, which is drawn on in place.

    `origin` is the first cell's centre, in pixels.
    """

    def __init__(
        self, pixels: np.ndarray, origin: np.ndarray, pitch: np.ndarray, rng: Generator
    ) -> None:
        self._pixels, self._origin, self._pitch, self._rng = pixels, origin, pitch, rng
        self._ground = np.median(
            pixels[int(origin[1]) :: 5, int(origin[0]) :: 5][:30, :30], axis=(0, 1)
        )

    def draw(
        self,
        paths: list[np.ndarray],
        width: float,
        colour: np.ndarray,
        hand: Hand,
        cover: float = 0,
    ) -> None:
        """`cover` is the share of the print that the ink hides, where the rest is only
        tinted.
        """
        pixel_width = width * self._pitch.min()
        paths = [
            np.stack([path.real, path.imag], 1) * self._pitch + self._origin
            for path in paths
        ]
        points, reach = np.concatenate(paths), abs(pixel_width) + 2
        left, top = np.maximum(points.min(0) - reach, 0).astype(int)
        right, bottom = np.maximum(points.max(0) + reach, 0).astype(int)
        area = self._pixels[top:bottom, left:right]
        if not area.size:
            return
        mask = np.zeros(area.shape[:2], np.uint8)
        fixed = [
            np.round((path - (left, top)) * 2**SUBPIXEL_BITS).astype(np.int32)
            for path in paths
        ]
        if width == FILLED:
            cv2.fillPoly(mask, fixed, 255, cv2.LINE_AA, SUBPIXEL_BITS)
        else:
            cv2.polylines(
                mask,
                fixed,
                False,
                255,
                max(round(pixel_width - 0.4), 1),
                cv2.LINE_AA,
                SUBPIXEL_BITS,
            )
        where = np.nonzero(mask)
        strength = (
            hand.opacity * min(abs(pixel_width) + 0.15, 1) * self._rng.uniform(0.85, 1)
        )
        alpha = (
            mask[where]
            * (strength / 255)
            * (1 - hand.grain * self._rng.random(len(where[0])) ** 1.5)
        )
        under = area[where]
        if self._ground.mean() > DARK_GROUND:
            tinted = under * colour / 255
        # A tint would not show, so the ink is a light one, and games lay their bands
        # behind the letters.
        else:
            colour = np.minimum(
                0.7 * colour
                + max(self._ground.mean() + LIGHT_INK - 0.7 * colour.mean(), 0),
                255,
            )
            tinted = np.maximum(under, colour)
        area[where] = under + alpha[:, None] * (
            tinted + cover * (colour - tinted) - under
        )

    def mark(self, work: Work, hand: Hand) -> None:
        for run in (*work.runs, *work.scribbled):
            self._mark_run(_centres(run), pick(self._rng, hand.colours), hand)
        for run in work.scribbled:
            scribble = strokes.zigzag(
                _centres(run), self._rng, 0.42, self._rng.uniform(0.1, 0.22)
            )
            self.draw([scribble], min(hand.width, 0.09), hand.colours[0], hand)

    def doodle(self, centre: complex, hand: Hand) -> None:
        self.draw(
            [strokes.doodle(centre, self._rng)],
            min(hand.width, 0.08),
            hand.colours[0],
            hand,
        )

    def _mark_run(self, centres: np.ndarray, colour: np.ndarray, hand: Hand) -> None:
        rng = self._rng
        is_diagonal = abs(centres[1] - centres[0]) > 1.1
        radius = hand.radius * (rng.uniform(0.65, 1) if is_diagonal else 1)
        if hand.tool in ("loop", "pencil"):
            laps = 1 + (hand.shake > 0 and hand.style > 0.9)
            paths = [
                strokes.loop(centres, rng, hand.shake, radius, hand.squareness)
                for _ in range(laps)
            ]
            self.draw(paths, hand.width, colour, hand, hand.is_opaque)
        elif hand.tool == "rings":
            size = 0.85 * hand.radius + 0.05
            paths = [
                strokes.loop(centre[None], rng, 0.7 * hand.shake, size, 1)
                for centre in centres
            ]
            self.draw(paths, hand.width, colour, hand)
        elif hand.tool == "signs":
            paths = [
                path
                for centre in centres
                for path in strokes.sign(centre, rng, hand.radius, hand.style)
            ]
            self.draw(paths, hand.width, colour, hand)
        elif hand.tool == "crayon":
            reach = 0.28 + 0.3 * (hand.radius - 0.2)
            paths = [
                strokes.filling(centre, rng, reach, 3 * hand.style + rng.normal(0, 0.2))
                for centre in centres
            ]
            self.draw(paths, hand.width, colour, hand, 0.15)
        elif hand.tool == "tiles":
            reach = min(hand.radius + 0.08, 0.5)
            for centre in centres:
                self.draw(
                    [strokes.outline(centre[None], reach, reach, hand.squareness**2)],
                    FILLED,
                    colour,
                    hand,
                )
        elif hand.tool == "band":
            self._band(centres, colour, hand)
        # A coloured pencil, rubbed along the word.
        elif hand.tool == "highlighter" and hand.style > 0.85:
            self.draw(
                [strokes.zigzag(centres, rng, hand.width / 2, 0.07)], 0.1, colour, hand
            )
        else:
            reach = rng.uniform(0, 0.45) - hand.width / 3
            path = strokes.line(centres, rng, 1.3 * hand.shake, reach) + rng.normal(
                0, hand.shake, 2
            ) @ (1, 1j)
            self.draw(
                [path],
                hand.width,
                colour,
                hand,
                hand.is_opaque * (0.4 if hand.tool == "highlighter" else 1),
            )

    def _band(self, centres: np.ndarray, colour: np.ndarray, hand: Hand) -> None:
        """As a game or a book's solution draws it: filled, outlined or both."""
        radius = hand.width / 2 if hand.style < 0.5 else hand.radius * 0.92
        path = strokes.outline(
            centres, radius, radius * (0.5 + (hand.style * 7) % 0.7), hand.squareness
        )
        if hand.style < 0.85:
            self.draw([path], FILLED, colour, hand, 0.5 * hand.is_opaque)
        if hand.style > 0.5:
            self.draw(
                [path],
                0.03 + (hand.style * 13) % 0.06,
                colour * pick(self._rng, (0.1, 0.4)),
                hand,
            )


def _centres(run: Run) -> np.ndarray:
    return np.array([complex(column - 1, row - 1) for row, column in run])
