"""Training crops: draw a small sheet of cells, damage it, and cut it as the product cuts a page."""

import string
import unicodedata

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.ocr import crops
from sopaletras.ocr.classes import ACCENTED, BLANK, FOREIGN, JUNK, MARKS, SHAPES
from tools.synth import damage
from tools.train.fonts import CAP_HEIGHT, FOREIGN_LOWER, FOREIGN_UPPER, SIGNS, TILE, Face

SIDE = 5  # cells
MARGIN = 48  # pixels
LATIN_TWINS = "ABEHKMOPTX"  # shapes that Greek and Cyrillic share


def draw_sheet(face: Face, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """The sheet's crops as ink, and each one's (shape, mark) label."""
    alphabet, characters = _choose_characters(face, rng)
    extents = [(b[2] - b[0], b[3] - b[1]) for b in (face.boxes[c] for c in alphabet)]
    glyph = np.percentile(extents, crops.TYPICAL_PERCENTILE, axis=0)
    pitch = glyph * np.exp(rng.uniform(np.log([1.2, 1.22]), np.log([3.0, 2.5])))
    pitch[1] = max(pitch[1], CAP_HEIGHT * 1.22)
    places = MARGIN + (np.mgrid[:SIDE, :SIDE][::-1].reshape(2, -1).T + 0.5) * pitch
    width, height = (2 * MARGIN + SIDE * pitch).astype(int)
    ink = np.zeros((height, width), np.uint8)
    middle = np.mean([np.reshape(face.boxes[c], (2, 2)).mean(0) for c in alphabet], axis=0)
    own_centre = rng.uniform(0, 1)
    labels, centres = [], []
    for character, place in zip(characters, places, strict=True):
        labels.append(_draw_cell(ink, face, character, place - middle, place, glyph, rng))
        offset = np.reshape(face.boxes[character], (2, 2)).mean(0) - middle if character in face.boxes else 0
        centres.append(place + own_centre * offset)
    ink = _change_weight(ink, face, rng)
    ring = places[np.array(characters) == "ring"]
    if len(ring) and rng.random() < 0.7:  # a frame through the ring is no I
        along = ring[1] - ring[0]
        ends = np.array([ring[0] - along, ring[-1] + along]) + rng.uniform(-0.3, 0.3, 2) * pitch
        cv2.polylines(ink, [ends.astype(np.int32)], False, 255, int(rng.integers(1, 10)), cv2.LINE_AA)
    page = _print(ink, places, pitch, glyph, rng)
    for cell in np.flatnonzero(np.array(characters) == "blot"):
        _blot(page, places[cell], glyph, rng)
    grey, scale = _photograph(page, rng)
    letters = np.array([shape not in (BLANK, JUNK) for shape, _ in labels])
    return _cut(grey, (np.array(centres) + 0.5) * scale - 0.5, glyph * scale, letters, rng), np.array(labels)


def _choose_characters(face: Face, rng: Generator) -> tuple[str, list[str]]:
    lower = face.has_lower_case and rng.random() < 0.3
    alphabet = string.ascii_lowercase if lower else string.ascii_uppercase
    accented = "ÑÑÑÑÑÑÑÑÑÑÑÑÁÉÍÓÚÁÉÍÓÚÜ" + ACCENTED
    accented = "".join(c for c in (accented.lower() if lower else accented) if c in face.glyphs)
    foreign = "".join(c for c in (FOREIGN_LOWER if lower else FOREIGN_UPPER) if c in face.glyphs)
    pool = alphabet + ("ilnoqeacg" if lower else "IONQDGEA")
    if rng.random() < 0.08:
        alphabet = pool = string.digits
        accented = ""
    elif foreign and rng.random() < 0.08:
        pool, accented = foreign + (LATIN_TWINS if not lower else "aeopx"), ""
    characters = []
    for draw in rng.random(SIDE * SIDE):
        if draw < 0.06:
            characters.append("blank")
        elif draw < 0.11:
            characters.append(("blot", "art", "art", "word", "word", "sign")[rng.integers(6)])
        else:
            source = accented if accented and draw < 0.19 else pool
            characters.append(source[rng.integers(len(source))])
    if rng.random() < 0.2:  # the ring round a grid, which the reader is asked about too
        edge, is_row = rng.choice([0, SIDE - 1]), rng.random() < 0.4
        for cell in range(SIDE):
            characters[edge * SIDE + cell if is_row else cell * SIDE + edge] = "ring"
    return alphabet, characters


def _stamp(ink: np.ndarray, tile: np.ndarray, corner: np.ndarray) -> None:
    x, y = np.clip(np.round(corner).astype(int), 0, np.array(ink.shape[::-1]) - TILE)
    np.maximum(ink[y : y + TILE, x : x + TILE], tile, out=ink[y : y + TILE, x : x + TILE])


def _draw_cell(
    ink: np.ndarray, face: Face, what: str, corner: np.ndarray, place: np.ndarray, glyph: np.ndarray, rng: Generator
) -> tuple[int, int]:
    if what in ("blank", "ring"):
        return BLANK, 0
    if what == "art":
        for _ in range(rng.integers(1, 4)):
            points = (place + rng.uniform(-0.65, 0.65, (rng.integers(5, 9), 2)) * glyph).astype(np.int32)
            if rng.random() < 0.5:
                cv2.fillPoly(ink, [points], int(rng.integers(90, 256)), cv2.LINE_AA)
            cv2.polylines(ink, [points], True, 255, int(rng.integers(1, 4)), cv2.LINE_AA)
    elif what == "word":
        source = (string.digits, string.ascii_lowercase, string.ascii_uppercase)[rng.integers(3)]
        count = 2 if source == string.digits else rng.integers(2, 5)
        size = rng.uniform(0.8, 1) if count == 2 else rng.uniform(0.35, 0.6)
        parts = [source[i] for i in rng.integers(len(source), size=count)]
        word = np.hstack([face.glyphs[c][:, max(face.boxes[c][0] - 1, 0) : face.boxes[c][2] + 2] for c in parts])
        move = np.array([[size, 0, TILE / 2 - size * word.shape[1] / 2], [0, size, TILE / 2 * (1 - size)]])
        _stamp(ink, cv2.warpAffine(word, move, (TILE, TILE)), corner)
    elif what == "sign":
        sign = SIGNS[rng.integers(len(SIGNS))]
        if sign not in face.glyphs:
            return BLANK, 0
        _stamp(ink, face.glyphs[sign], corner)
    if what not in face.glyphs:
        return JUNK, 0
    _stamp(ink, face.glyphs[what], corner)
    base, *mark = unicodedata.normalize("NFD", what)
    return (SHAPES.index(base), MARKS.index("".join(mark))) if base in SHAPES else (FOREIGN, 0)


def _change_weight(ink: np.ndarray, face: Face, rng: Generator) -> np.ndarray:
    draw = rng.random()
    if draw < 0.12 and face.style < "7":
        return cv2.dilate(ink, np.ones((2, 2), np.uint8))
    if draw < 0.2 and face.style >= "4":
        return cv2.addWeighted(ink, 0.3, cv2.erode(ink, np.ones((2, 2), np.uint8)), 0.7, 0)
    if draw > 0.97 and face.style >= "7":  # hollow letters
        return cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return ink


def _print(ink: np.ndarray, places: np.ndarray, pitch: np.ndarray, glyph: np.ndarray, rng: Generator) -> np.ndarray:
    """Letters on paper, with rules, tiles, outlines and a solver's pen."""
    paper = np.full(ink.shape, 255, np.uint8)
    lines = np.zeros_like(ink)
    shift = rng.uniform(-0.35, 0.35, 2) * (pitch - glyph) * (rng.random() < 0.5)
    tone, thickness = int(rng.integers(70, 256)), int(rng.integers(1, 5))
    style = rng.random()
    if style < 0.42:  # every rule, or a frame alone
        for k in range(SIDE + 1) if style < 0.28 else rng.choice([0, 1, SIDE - 1, SIDE], 2):
            x, y = (MARGIN + k * pitch + shift).astype(int)
            cv2.line(lines, (x, 0), (x, ink.shape[0]), tone, thickness)
            cv2.line(lines, (0, y), (ink.shape[1], y), tone, thickness)
    elif style < 0.54:
        half, is_round, outlined = pitch * rng.uniform(0.44, 0.5), rng.random() < 0.5, rng.random() < 0.5
        for place in places:
            target, level, stroke = (lines, tone, 2) if outlined else (paper, int(rng.integers(130, 256)), -1)
            if is_round and min(pitch / glyph) > 1.55:
                cv2.ellipse(target, place.astype(int), half.astype(int), 0, 0, 360, level, stroke)
            else:
                cv2.rectangle(target, (place - half).astype(int), (place + half).astype(int), level, stroke)
    if rng.random() < 0.3:
        for _ in range(rng.integers(1, 5)):
            start = places[rng.integers(len(places))]
            end = start + pitch * rng.integers(-1, 2, 2) * rng.integers(1, 4)
            ends = [(p + rng.normal(0, 4, 2)).astype(int) for p in (start, end)]
            draw, pen = rng.random(), (int(rng.integers(80, 240)), int(rng.integers(1, 4)), cv2.LINE_AA)
            if draw < 0.45:
                cv2.polylines(
                    lines, [damage.loop_points(start, end, pitch.min() * rng.uniform(0.36, 0.55), rng)], True, *pen
                )
            elif draw < 0.7:
                cv2.line(lines, ends[0], ends[1], *pen)
            else:
                cv2.line(paper, ends[0], ends[1], int(rng.integers(130, 235)), int(glyph[1] * rng.uniform(0.7, 1.4)))
    if rng.random() < 0.12:  # a shaped grid's outline, passing between the cells
        corners = MARGIN + (rng.integers(0, SIDE + 1, 2) + np.cumsum(np.eye(2)[rng.integers(2, size=6)], 0) - 2) * pitch
        outline = (corners + rng.normal(0, 3, corners.shape)).astype(np.int32)
        cv2.polylines(lines, [outline], False, 255, int(rng.integers(3, 11)), cv2.LINE_AA)
    strength = np.float32(1 / 255)
    if rng.random() < 0.15:  # worn type
        strength = strength * np.clip(damage.clouds(ink.shape, rng, rng.uniform(3, 30)) + rng.uniform(0.2, 0.6), 0.2, 1)
    page = paper * (1 - ink * strength) * (1 - lines * np.float32(1 / 255))
    if rng.random() < 0.2:
        page *= 1 - rng.uniform(0.1, 0.4) * damage.clouds(ink.shape, rng, rng.uniform(4, 60))
    return page.astype(np.float32)


def _blot(page: np.ndarray, place: np.ndarray, glyph: np.ndarray, rng: Generator) -> None:
    axes = (glyph * rng.uniform(0.5, 0.8, 2)).astype(int)
    cv2.ellipse(page, place.astype(int), axes, rng.uniform(0, 180), 0, 360, rng.uniform(0, 150), -1)


def _photograph(page: np.ndarray, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    if rng.random() < 0.2:
        page = damage.show_through(page, rng, rng.uniform(0.05, 0.25), 1.5)
    letter_height = np.exp(rng.uniform(np.log(7.5), np.log(30)))
    size = (np.array(page.shape[::-1]) * letter_height / CAP_HEIGHT).astype(int)
    scale = size / page.shape[::-1]
    page = cv2.resize(page, size, interpolation=cv2.INTER_AREA)
    draw = rng.random()
    if draw < 0.5:
        page = damage.blur(page, letter_height * rng.uniform(0.01, 0.085))
    elif draw < 0.6:
        page = damage.shake(page, rng, letter_height * rng.uniform(0.1, 0.25))
    elif draw < 0.7 and letter_height > 13:  # a one-bit scan
        page = np.float32(255) * (damage.noise(page, rng, rng.uniform(0, 25)) > rng.uniform(130, 200))
    contrast = rng.uniform(0.25, 1)
    page = (page * contrast + 255 * (1 - contrast)) * rng.uniform(0.5, 1)
    if rng.random() < 0.25:
        page = damage.shadow(page, rng, rng.uniform(0.2, 0.6), letter_height * rng.uniform(0.1, 4))
    if rng.random() < 0.08:
        page = damage.glare(page, rng, rng.uniform(0.3, 0.75), letter_height * rng.uniform(1, 4))
    if rng.random() < 0.08:
        page = damage.moire(page, rng, contrast * rng.uniform(0.1, 0.3), rng.uniform(2.2, 9))
    if rng.random() < 0.15:  # a phone's sharpening
        page = page + rng.uniform(0.5, 1.5) * (page - damage.blur(page, 1.2))
    if rng.random() < 0.7:
        page = damage.noise(page, rng, contrast * letter_height * 1.5 * rng.random() ** 2.5)
    if rng.random() < 0.45:
        page = damage.jpeg(page, int(rng.integers(25 if letter_height > 12 else 55, 92)))
    return damage.to_bytes(page), scale


def _cut(grey: np.ndarray, centres: np.ndarray, glyph: np.ndarray, letters: np.ndarray, rng: Generator) -> np.ndarray:
    """Cut with the errors of a fitted lattice: in place, size, angle and shear."""
    count = len(centres)
    span = glyph * np.exp(rng.normal(0, 0.05) + rng.normal(0, [0.1, 0.05]) + rng.normal(0, 0.025, (count, 2)))
    angles = rng.normal(0, 0.035, (count, 1)) + rng.normal(0, 0.03, (count, 2))
    across = np.stack([np.cos(angles[:, 0]), np.sin(angles[:, 0])], 1) * span[:, :1]
    down = np.stack([-np.sin(angles[:, 1]), np.cos(angles[:, 1])], 1) * span[:, 1:]
    slip = np.clip(rng.normal(0, rng.uniform(0.02, 0.12), (count, 2)), -0.25, 0.25) * glyph
    squares = crops.cut(grey, centres + slip, across, down)
    return crops.as_ink(squares, float(np.median(crops.paper_and_contrast(squares)[1][letters])))
