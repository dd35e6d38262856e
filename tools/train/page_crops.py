"""The detector's examples: pieces of pages, with the maps that it should give."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.synth.camera.lens import Sheet, photograph, window
from tools.synth.camera.shots import rough_shot
from tools.synth.layout.page import Page
from tools.synth.layout.printed_lines import printed_lines, spelt
from tools.synth.pen.sheets import crossed_off
from tools.synth.texts.words import pick
from tools.train.stock import SCALE

CROP_SIZE = (208, 144)  # pixels: width and height
# In heights of a capital: the band along a line's middle that the detector marks.
CORE_HEIGHT = 0.5
# In heights of a capital: between these, a gap may part two lines or not.
SPACES = (1.0, 1.8)
CLOSE_PITCH = 1.9  # in heights of a capital: such cells pass for a letter-spaced word
SUBPIXEL_BITS = 4
TILT = 40  # degrees: the most that a scattered entry slopes
CROSSED_SHARE, INVERTED_SHARE = 0.1, 0.08  # of the crops


@dataclass(frozen=True)
class Crop:
    grey: np.ndarray
    core: np.ndarray  # at half the size, as are the weights
    weights: np.ndarray
    # 4 x a quarter of the size: log height, log pitch, light, and turned.
    traits: np.ndarray
    known: np.ndarray  # where those apply


class CropCutter:
    def __init__(self, page: Page) -> None:
        self._page, self._lines = page, printed_lines(page, SPACES[0])
        self._lengths = [len(spelt(page, page.letters_of(own))) for own in self._lines]
        # After the lines' boxes come those where the detector may mark lines or not.
        boxes = [*map(page.box_of, (*self._lines, *printed_lines(page, SPACES[1])))]
        boxes += [
            box
            for word, box in zip(page.words, page.boxes, strict=True)
            if word.role != "picture" or word.text.isalnum()
        ]
        for grid in page.grids:
            corners = grid.centres[[0, 0, -1, -1], [0, -1, -1, 0]]
            if grid.centres[0, 1, 0] - corners[0, 0] < CLOSE_PITCH * grid.size:
                boxes.append(corners + grid.size * np.sign(corners - corners.mean(0)))
        grey = cv2.cvtColor(page.pixels(SCALE), cv2.COLOR_RGB2GRAY)
        self._sheet = Sheet(grey, SCALE * np.reshape(boxes, (-1, 4, 2)))

    def cut(self, rng: Generator) -> Crop:
        is_inverted = rng.random() < INVERTED_SHARE
        photo = self._photographed(rng, is_inverted)
        boxes, (width, height) = photo.centres, CROP_SIZE
        seen = np.flatnonzero(((boxes.max(1) > 0) & (boxes.min(1) < CROP_SIZE)).all(1))
        core = np.zeros((height, width), np.uint8)
        weights = np.full_like(core, 255)
        traits = np.zeros((5, height // 4, width // 4), np.float32)
        for at in seen[seen >= len(self._lines)]:
            _fill(weights, boxes[at], 0)
        for at in seen[seen < len(self._lines)]:
            along, down = boxes[at, 1] - boxes[at, 0], boxes[at, 3] - boxes[at, 0]
            size, band = np.linalg.norm(down), _band(boxes[at])
            _fill(weights, boxes[at], 255)
            _fill(core, band, 255)
            pitch = max(np.linalg.norm(along) / size / self._lengths[at], 0.1)
            is_light = self._page.words[self._lines[at][-1]].is_light != is_inverted
            is_turned = abs(along[1]) > abs(along[0])
            values = (np.log(size), np.log(pitch), is_light, is_turned, 1)
            for plane, value in zip(traits, values, strict=True):
                _fill(plane, band / 4, float(value))
        halves = (
            cv2.resize(own, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) / 255
            for own in (core, weights)
        )
        return Crop(photo.pixels, *halves, traits[:4], traits[4])

    def _photographed(self, rng: Generator, is_inverted: bool) -> Sheet:
        aim, size = self._aim(rng)
        letter = float(np.clip(np.exp(rng.normal(np.log(12.5), 0.48)), 5.5, 42))
        rough = rough_shot(rng, tiny=0, soft=0.04 * (letter > 9))
        turn = rng.normal(0, pick(rng, (0.5, 2, 5)))
        turn += pick(rng, (0,) * 20 + (90, 270, 180, *rng.uniform(-TILT, TILT, 3)))
        # It may be a small picture, shown large.
        enlarged = pick(rng, (1, 1, 1, 2 if letter > 9 else 1, 4 if letter > 18 else 1))
        frame, ground = np.array(CROP_SIZE) // enlarged, (rng.uniform(30, 255),) * 3
        shot = replace(rough, letter=letter / enlarged, resized=enlarged, turn=turn)
        shot = replace(shot, size=tuple(frame), ground=ground)
        if shot.letter < 11:
            quality = max(shot.quality, 65)
            shot = replace(shot, copier="", noise=shot.noise / 2, quality=quality)

        reach = np.hypot(*CROP_SIZE) / 2 * size / letter / np.array([shot.stretch, 1])
        aim = aim + rng.uniform(-0.35, 0.35, 2) * CROP_SIZE * size / letter
        sheet = window(self._sheet, aim - reach, aim + reach)
        inside = aim - np.maximum(aim - reach, 0)
        shot = replace(shot, aim=tuple(inside / sheet.pixels.shape[::-1]))
        grey = ~sheet.pixels if is_inverted else sheet.pixels
        if rng.random() < CROSSED_SHARE:
            colour = cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
            grey = crossed_off(colour, sheet.centres[: len(self._lines)], rng)[..., 1]
        return photograph(replace(sheet, pixels=grey), size, shot, rng)

    def _aim(self, rng: Generator) -> tuple[np.ndarray, float]:
        """A place on the page, mostly on an entry, and the letters' height there."""
        if not self._lines or rng.random() < 0.25:
            anywhere = rng.uniform(0, self._sheet.pixels.shape[::-1])
            return anywhere, SCALE * self._page.smallest
        roles = [self._page.words[line[-1]].role for line in self._lines]
        odds = 1 + 2 * np.isin(roles, ("entry", "gapped"))
        box = self._sheet.centres[rng.choice(len(odds), p=odds / odds.sum())]
        start, end, _, foot = box
        return start + rng.random() * (end - start), np.linalg.norm(foot - start)


def _band(box: np.ndarray) -> np.ndarray:
    inset = (box[3] - box[0]) * (1 - CORE_HEIGHT) / 2
    return box + np.outer((1, 1, -1, -1), inset)


def _fill(picture: np.ndarray, box: np.ndarray, value: float) -> None:
    corners = np.round((box - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)
    cv2.fillConvexPoly(picture, corners, value, cv2.LINE_8, SUBPIXEL_BITS)
