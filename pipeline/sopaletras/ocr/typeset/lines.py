"""The lines of a born-digital page's own text, and what else its picture shows."""

from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from sopaletras.values import Page, TextLayer
from sopaletras.values.pixels import Detection

WIDEST_SPACE = 1.35  # in heights of a capital; a wider gap parts two lines
PROBABILITY = 0.87  # that the detector gives to clean print
EDGE = 25  # grey levels between neighbouring pixels, from which there is ink
# Points: the least and the most, of ink that may be a letter.
LETTER_SIDES = (2.5, 40.0)
SHRINK = 2
INK_MARGIN = 1.0  # points round a glyph


def typeset_lines(
    page: Page, layer: TextLayer, rows: Sequence[np.ndarray]
) -> list[tuple[Detection, np.ndarray]]:
    """Each line as the detector would give it, with the numbers of its characters.

    `rows` run from the left.
    """
    assert layer.inks is not None and layer.bodies is not None
    heights = _capital_heights(layer, rows)
    lines = []
    for row in (own for own in rows if len(own)):
        gaps = layer.bodies[row[1:], 0] - layer.bodies[row[:-1], 2]
        breaks = np.flatnonzero(gaps > WIDEST_SPACE * heights[row[:-1]]) + 1
        for members in np.split(row, breaks):
            if any(layer.characters[at].isalnum() for at in members):
                usual = float(np.median(heights[members]))
                lines.append((_as_detection(page, layer, members, usual), members))
    return sorted(lines, key=lambda line: line[0].centre[::-1])


def _capital_heights(layer: TextLayer, rows: Sequence[np.ndarray]) -> np.ndarray:
    """For each character, from the tall letters of its size."""
    assert layer.inks is not None and layer.bodies is not None
    sizes = (layer.bodies[:, 3] - layer.bodies[:, 1]).round(1)
    tall = defaultdict(list)
    for at in (
        at
        for row in rows
        for at in row.tolist()
        if layer.characters[at] in "ABDEFHIKLMNPRTZbdhkl0123456789"
    ):
        tall[sizes[at]].append(layer.inks[at, 3] - layer.inks[at, 1])
    usual = {size: np.median(own) for size, own in tall.items()}
    return np.array([max(usual.get(size, 0.62 * size), 0.1) for size in sizes])


def _as_detection(
    page: Page, layer: TextLayer, members: np.ndarray, height: float
) -> Detection:
    assert layer.inks is not None
    inks = layer.inks[members] / page.scale
    letters = inks[[layer.characters[at].isalnum() for at in members]]
    start, stop, height = inks[:, 0].min(), inks[:, 2].max(), height / page.scale
    baseline = np.percentile(letters[:, 3], 25)
    band = page.grey[max(int(baseline - height), 0) : int(baseline) + 2]
    area = band[:, max(int(start) - 2, 0) : int(stop) + 3]
    middle = (int(area.min()) + int(area.max())) / 2 if area.size else 0
    is_light = bool(area.size) and np.median(area) < middle > area[-1].mean()
    curve = np.array([baseline - height / 2])
    pitch = max(stop - start, 1) / height / len(members)
    shape = (start, max(stop, start + 1), curve, height, pitch)
    return Detection(*shape, bool(is_light), is_turned=False, probability=PROBABILITY)


class InkMap:
    """Where a small copy of the page has edges."""

    def __init__(self, page: Page) -> None:
        small = cv2.resize(
            page.grey, None, fx=1 / SHRINK, fy=1 / SHRINK, interpolation=cv2.INTER_AREA
        )
        steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        self._edges = (steps > EDGE).view(np.uint8)
        self._scale = page.scale * SHRINK

    def _in_pixels(self, boxes: np.ndarray, margin: float) -> np.ndarray:
        grown = (boxes + margin * np.array([-1, -1, 1, 1])) / self._scale + np.array(
            [0, 0, 2, 2]
        )
        return np.clip(grown, 0, self._edges.shape[::-1] * 2).astype(int)

    def shows(self, boxes: np.ndarray) -> np.ndarray:
        """For each box, whether there is any ink in it.

        Text may be white, or lie under something.
        """
        sums = cv2.integral(self._edges)
        left, top, right, bottom = self._in_pixels(boxes, 0).T
        to_the_right = sums[bottom, right] - sums[top, right]
        return np.asarray(to_the_right - sums[bottom, left] + sums[top, left] > 0)

    def other_letters(self, boxes: np.ndarray) -> int:
        """How many blots of a letter's size lie outside these boxes.

        They may be print that is drawn as a picture.
        """
        rest = self._edges.copy()
        for left, top, right, bottom in self._in_pixels(boxes, INK_MARGIN).tolist():
            rest[top:bottom, left:right] = 0
        contours = cv2.findContours(rest, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        in_pixels = [cv2.boundingRect(contour)[2:] for contour in contours]
        sides = np.array(in_pixels).reshape(-1, 2) * self._scale
        is_tall = (sides[:, 1] > LETTER_SIDES[0]) & (sides[:, 1] < LETTER_SIDES[1])
        return int((is_tall & (sides[:, 0] > LETTER_SIDES[0])).sum())
