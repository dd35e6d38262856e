"""The line reader's examples: a few lines, photographed and cut as in the product."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.detection.lines.bands import detect_lines
from sopaletras.detection.lines.flattening import FlatPage
from sopaletras.detection.lines.strips import cut_strip
from sopaletras.ocr.tokens import STRETCHES, cell_strips
from sopaletras.values import Strip
from sopaletras.values.pixels import Detection
from tools.synth.camera.lens import Sheet, photograph, window
from tools.synth.camera.shots import rough_shot
from tools.synth.layout.page import Grid, Page
from tools.synth.layout.printed_lines import is_print, printed_lines, spelt
from tools.synth.pen.sheets import crossed_off
from tools.synth.texts.words import pick
from tools.train.cell_crops import seen_cells
from tools.train.sample_cells import SMALL_PRINT
from tools.train.sample_lines import codes_of
from tools.train.stock import SCALE

HEIGHT = 32  # pixels
MAX_LETTERS = 26  # of a line; a longer one is a sentence, and slow to learn from
COLUMNS_A_LETTER = 5  # pixels, at the least
# In heights of a capital: lines so near to one are photographed with it.
NEAR, ROOM = (10, 7), (2.5, 1.5)
DETECTED_SHARE = 0.25  # of the photos, whose lines the detector finds
CROSSED_SHARE = 0.06  # of the photos
UPSIDE_DOWN_SHARE = 0.025  # of the lines, which must then read as nothing
OFF_LEVEL = 0.4  # in heights of a capital, between a strip's middle and its letters'
OVERHANG = 0.15  # in heights of a capital, by which a letter's box passes its ink

Example = tuple[np.ndarray, list[int]]  # a strip, and the codes of its characters


def cut_lines(page: Page, photos: int, rng: Generator) -> list[Example]:
    lines = printed_lines(page, rng.uniform(1, 1.8))
    lines = [own for own in lines if _is_wanted(page, own)]
    boxes = np.array([page.box_of(line) for line in lines])
    whole, examples = Sheet(page.pixels(SCALE), SCALE * page.letters), []
    for aim in rng.permutation(len(lines))[:photos]:
        size = np.linalg.norm(boxes[aim, 3] - boxes[aim, 0])
        near = (np.abs(boxes[:, 0] - boxes[aim, 0]) < size * np.array(NEAR)).all(1)
        low, high = boxes[near].min((0, 1)), boxes[near].max((0, 1))
        room = size * np.array(ROOM)
        sheet = window(whole, SCALE * (low - room), SCALE * (high + room))
        own = [line for line, is_near in zip(lines, near, strict=True) if is_near]
        examples += _photographed(page, sheet, own, SCALE * size, rng)
    return [own for own in examples if COLUMNS_A_LETTER * len(own[1]) < own[0].shape[1]]


def _is_wanted(page: Page, line: list[int]) -> bool:
    along = np.subtract(*page.boxes[line[0], 1::-1])
    return along[0] > abs(along[1]) and len(page.letters_of(line)) <= MAX_LETTERS


def _photographed(
    page: Page, sheet: Sheet, lines: list[list[int]], letter: float, rng: Generator
) -> list[Example]:
    pixels = sheet.pixels
    if rng.random() < CROSSED_SHARE:
        boxes = [page.box_of(own, sheet.centres) for own in lines]
        pixels = crossed_off(pixels, boxes, rng)
    shot = rough_shot(rng, tiny=0.08, soft=0.05)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    photo = photograph(replace(sheet, pixels=grey), letter, shot, rng)
    flat = FlatPage(photo.pixels, np.eye(3), photo.pixels.shape[::-1])
    if rng.random() < DETECTED_SHARE:
        found = detect_lines(flat.grey, flat.own_pixels(), shot.letter * shot.resized)
    else:
        found = [_misjudged(page, line, photo.centres, rng) for line in lines]

    examples = []
    for line in (own for own in found if not own.is_turned):
        strip = cut_strip(flat, line, 0, HEIGHT)
        text = None if strip.clipped else _text_on(strip, page, photo.centres - 0.5)
        if text and len(text) > 4 and rng.random() < UPSIDE_DOWN_SHARE:
            examples.append((strip.picture[::-1, ::-1], []))
        elif text is not None and (codes := codes_of(text)) is not None:
            examples.append((strip.picture, codes))
    return examples


def _misjudged(
    page: Page, line: list[int], letters: np.ndarray, rng: Generator
) -> Detection:
    """With the detector's errors in a line's size, level, slope and ends."""
    box, sloppiness = page.box_of(line, letters), pick(rng, (0.6, 1, 1, 1.7))
    height = np.linalg.norm(box[3] - box[0])
    ends = (box[:2] + box[:1:-1]) / 2
    ends[:, 0] += height * rng.normal((0.05, -0.05), 0.2).clip(-0.45, 0.45)
    ends[:, 1] += height * sloppiness * (rng.normal(0, 0.04) + rng.normal(0, 0.025, 2))
    (start, level), (length, drop) = ends[0], ends[1] - ends[0]
    length = max(length, height / 2)
    pitch = length / height / len(spelt(page, page.letters_of(line)))
    height *= np.exp(rng.normal(0, 0.06 * sloppiness))
    pitch *= np.exp(rng.normal(0, 0.13))
    curve, is_light = np.array([drop / length, level]), page.words[line[0]].is_light
    return Detection(start, start + length, curve, height, pitch, is_light, False, 1)


def _text_on(strip: Strip, page: Page, letters: np.ndarray) -> str | None:
    """None where it is not plain to tell, and nothing where it is a drawing."""
    corners = strip.box @ (1, 1j)
    start, end = (corners[0] + corners[3]) / 2, (corners[1] + corners[2]) / 2
    height, length = abs(corners[3] - corners[0]), abs(end - start)
    # The real part is along the strip, and the other is down from its middle.
    boxes = (letters @ (1, 1j) - start) * length / (end - start) / height
    margin = strip.margin / (1 - 2 * strip.margin) * length / height
    low, high = -margin, length / height + margin
    begins, ends = boxes[:, 0].real, boxes[:, 1].real
    is_seen = np.abs(boxes.mean(1).imag) < OFF_LEVEL
    is_seen &= (ends > low + OVERHANG) & (begins < high - OVERHANG)
    seen = [at for at in np.flatnonzero(is_seen) if page.word_of(at).role != "stamp"]
    words = list(map(page.word_of, seen))
    is_cut = (begins[seen] < low - OVERHANG) | (ends[seen] > high + OVERHANG)
    if not seen or is_cut.any():
        return None
    if any(word.role == "drawing" for word in words):
        return ""
    if not all(is_print(word) or word.role == "picture" for word in words):
        return None
    return spelt(page, sorted(seen, key=begins.__getitem__))


def cut_tokens(
    page: Page, pixels: np.ndarray, grid: Grid, rng: Generator
) -> list[Example]:
    """A grid's cells of several letters. `pixels` are the page's at SCALE."""
    grey, lattice, texts = seen_cells(page, pixels, grid, rng, ruined=0.03)
    where = np.vectorize(is_token)(texts)
    strips = cell_strips(grey, lattice, where, HEIGHT) if where.any() else []
    return [
        (cv2.resize(strip, None, fx=pick(rng, STRETCHES), fy=1), codes_of(text))
        for strip, text in zip(strips, texts[where], strict=True)
    ]


def is_token(text: str) -> bool:
    return text.isalpha() and 1 < len(text) < SMALL_PRINT
