"""Training strips: a short line of print, as worn as a list gets, in the proportions of
the product's strips.
"""

import string

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.proportions import (
    BASELINE,
    END_MARGIN,
    STRIP_HEIGHT,
    stretch_for,
)
from tools.synth.words import pick, weighted
from tools.train.faces import CAP_HEIGHT, Face, Stamp, pick_face, press
from tools.train.lens import change_weight, photograph
from tools.train.line_texts import (
    BULLETS,
    LANGUAGES,
    SCRIPTS,
    codes_of,
    line_text,
    token_text,
)

HEIGHT = 32  # pixels
# Of the strips, beyond the fonts' own share; as many again are slanted by hand.
ITALIC_SHARE = 0.1
STAMPED_SHARE = 0.05
MAX_CHARACTERS = 24
# The line is drawn on a scrap of page, with this much room round it, in pixels.
SIDE_ROOM = 40
BASELINE_ROW = 52
PAGE_ROWS = 74


def draw_strip(rng: Generator, held_out: bool) -> tuple[np.ndarray, list[int]]:
    """The strip, dark on light, and the codes of its characters.

    What is no upright print reads as nothing.
    """
    lang = weighted(rng, LANGUAGES)
    style = "italic" * (rng.random() < ITALIC_SHARE)
    face = pick_face(
        rng, held_out, ALPHABETS[SCRIPTS.get(lang, "latin")].basic[3], style
    )
    text = _printable(line_text(rng, lang, face.has_lower_case), face)
    tracking = rng.uniform(2, 28) if rng.random() < 0.08 else rng.uniform(-1.6, 1.5)
    space = rng.uniform(0.7, 1.35) + 3 * (rng.random() < 0.1) + max(tracking, 0) / 8
    stamp = face.write(text, tracking, space)
    width = stamp.ink.shape[1]
    pitch = max(width / CAP_HEIGHT / len(text), 0.3)

    page = np.zeros((PAGE_ROWS, width + 2 * SIDE_ROOM), np.uint8)
    draw = rng.random()
    if draw < 0.025 and len(text) > 4:
        press(
            page,
            stamp.ink[::-1, ::-1],
            SIDE_ROOM,
            BASELINE_ROW - CAP_HEIGHT - stamp.top - len(stamp.ink),
        )
        text = ""
    elif draw > 0.975:
        press(page, _scribble(rng), SIDE_ROOM, BASELINE_ROW - CAP_HEIGHT)
        text = ""
    else:
        press(page, stamp.ink, SIDE_ROOM, BASELINE_ROW + stamp.top)
    _add_neighbours(page, stamp, face, rng)
    _ring_number(page, text, face, tracking, rng)
    page = _reshaped(change_weight(page, face, rng), face, rng)
    page = _worn(page, rng)
    if rng.random() < STAMPED_SHARE:
        page = np.maximum(page, _stamp(page.shape, face, rng))
    grey, scale, _ = photograph(
        255 - page.astype(np.float32), rng, ruinous=0.13, tiny_share=0.62
    )
    return _cut(grey, scale, width, pitch, len(text), rng), codes_of(text) or []


def draw_token(rng: Generator, held_out: bool) -> tuple[np.ndarray, list[int]]:
    """A cell of several letters, as the product cuts it: by its ink and not its
    baseline, with scraps of its rules.
    """
    face = pick_face(rng, held_out, "ñ")
    text = token_text(rng, face.has_lower_case)
    stamp = face.write(text, rng.uniform(-1, 1.5))
    page = np.zeros((PAGE_ROWS, stamp.ink.shape[1] + 2 * SIDE_ROOM), np.uint8)
    press(
        page, stamp.ink, SIDE_ROOM, (PAGE_ROWS - len(stamp.ink)) / 2 + rng.normal(0, 2)
    )
    page = change_weight(page, face, rng)
    reach = CAP_HEIGHT * (
        rng.uniform(0.66, 0.85) if text.islower() else rng.uniform(0.78, 0.95)
    )
    top, bottom = round(PAGE_ROWS / 2 - reach), round(PAGE_ROWS / 2 + reach)
    margin = round(reach / 2) + 1
    if rng.random() < 0.2:
        overhang = int(rng.integers(SIDE_ROOM - margin))
        row = pick(rng, (top + rng.integers(3), bottom - rng.integers(2, 6)))
        page[row : row + 2, SIDE_ROOM - overhang : overhang - SIDE_ROOM] = rng.integers(
            110, 256
        )
        margin += overhang
    cell = page[top:bottom, SIDE_ROOM - margin : margin - SIDE_ROOM]
    grey, _, _ = photograph(255 - cell.astype(np.float32), rng, ruinous=0.03)
    columns = round(cell.shape[1] * HEIGHT / len(cell) * rng.uniform(0.95, 1.5))
    strip = cv2.resize(
        grey, (max(columns, 6 * len(text) + 8), HEIGHT), interpolation=cv2.INTER_AREA
    )
    return _full_contrast(strip), codes_of(text) or []


def _printable(text: str, face: Face) -> str:
    drawn = [
        character
        for character in text
        if face.has(character) or character in BULLETS + "→"
    ]
    known = [character for character in drawn[:MAX_CHARACTERS] if codes_of(character)]
    return " ".join("".join(known).split()) or "A"


def _cut(
    grey: np.ndarray,
    scale: np.ndarray,
    width: int,
    pitch: float,
    length: int,
    rng: Generator,
) -> np.ndarray:
    """With the errors that the detector makes in a line's size, level,
    slope and ends.
    """
    sloppiness = pick(rng, (0.6, 1, 1, 1.7))
    capital = CAP_HEIGHT * np.exp(rng.normal(0, 0.06 * sloppiness))
    middle = (
        BASELINE_ROW - CAP_HEIGHT / 2 + rng.normal(0, 0.045 * sloppiness) * CAP_HEIGHT
    )
    top = (middle + capital / 2 - BASELINE * STRIP_HEIGHT * capital) * scale[1]
    margins = np.clip(rng.normal(END_MARGIN, 0.22, 2), 0.1, 1.2) * CAP_HEIGHT
    left = (SIDE_ROOM - margins[0]) * scale[0]
    right = (SIDE_ROOM + width + margins[1]) * scale[0]

    step = STRIP_HEIGHT * capital * scale[1] / HEIGHT
    stretch = stretch_for(pitch) * np.exp(rng.normal(0, 0.1))
    columns = max(round((right - left) / step * stretch), 16, 6 * length + 8)
    across = (right - left) / columns
    slope = rng.normal(0, 1.2) * step / columns
    slant = rng.normal(0, 0.05) * step
    matrix = [
        [across, slant, left + across / 2 - 0.5 - slant * HEIGHT / 2],
        [slope, step, top + step / 2 - 0.5 - slope * columns / 2],
    ]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(
        grey,
        np.array(matrix),
        (columns, HEIGHT),
        flags=flags,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return _full_contrast(strip)


def _full_contrast(strip: np.ndarray) -> np.ndarray:
    dark, paper = np.sort(strip, axis=None, kind="stable")[
        [strip.size // 50, strip.size * 4 // 5]
    ].astype(np.float32)
    return np.clip((strip - dark) * (255 / max(paper - dark, 1)), 0, 255).astype(
        np.uint8
    )


def _add_neighbours(page: np.ndarray, own: Stamp, face: Face, rng: Generator) -> None:
    """The lines above and below, which may touch this one."""
    if rng.random() > 0.35:
        return
    has_tails = own.top + len(own.ink) > 0.1 * CAP_HEIGHT
    letters = (
        string.ascii_lowercase + "gjpqylhd A"
        if has_tails or rng.random() < 0.5
        else string.ascii_uppercase
    )
    leading = rng.uniform(1.12, 1.7) * CAP_HEIGHT
    for side in pick(rng, ((-1,), (1,), (-1, 1), (-1, 1))):
        other = face.write(
            "".join(pick(rng, letters) for _ in range(rng.integers(4, 13)))
        )
        left = SIDE_ROOM + pick(rng, (0, rng.uniform(-60, 60)))
        press(page, other.ink, left, BASELINE_ROW + side * leading + other.top)


def _ring_number(
    page: np.ndarray, text: str, face: Face, tracking: float, rng: Generator
) -> None:
    """A ring round the number that a line begins with."""
    number = text.partition(" ")[0]
    if number.isdigit() and len(number) < 3 and rng.random() < 0.5:
        half = face.write(number, tracking).ink.shape[1] // 2
        radius = int(max(half + 5, CAP_HEIGHT * rng.uniform(0.7, 1.1)))
        cv2.circle(
            page,
            (SIDE_ROOM + half, BASELINE_ROW - CAP_HEIGHT // 2),
            radius,
            int(rng.integers(90, 256)),
            2,
        )


def _reshaped(page: np.ndarray, face: Face, rng: Generator) -> np.ndarray:
    """Slanted or wobbly, so that each font stands for others."""
    slant = rng.uniform(0.08, 0.28) * (
        rng.random() < ITALIC_SHARE and "normal" in face.font.style
    )
    wobble = rng.uniform(0.02, 0.055) * CAP_HEIGHT * (rng.random() < 0.25)
    if not (slant or wobble):
        return page
    y, x = np.indices(page.shape, np.float32)
    knots = (*(np.array(page.shape) * 2.5 / CAP_HEIGHT + 2).astype(int), 2)
    drift = cv2.resize(
        rng.normal(0, wobble, knots).astype(np.float32), page.shape[::-1]
    )
    return cv2.remap(
        page,
        x + drift[..., 0] + slant * (y - len(page) / 2),
        y + drift[..., 1],
        cv2.INTER_LINEAR,
    )


def _scribble(rng: Generator) -> np.ndarray:
    """A piece of a drawing, a frame or the table's grain."""
    ink = np.zeros((CAP_HEIGHT, rng.integers(40, 160)), np.uint8)
    for _ in range(rng.integers(2, 9)):
        centre, axes = rng.integers(0, ink.shape[::-1]), rng.integers(1, (40, 22))
        thickness = -1 if rng.random() < 0.2 else int(rng.integers(1, 5))
        cv2.ellipse(
            ink,
            centre,
            axes,
            rng.uniform(0, 180),
            0,
            rng.uniform(60, 360),
            int(rng.integers(90, 256)),
            thickness,
        )
    return ink


def _stamp(shape: tuple[int, ...], face: Face, rng: Generator) -> np.ndarray:
    """Part of a word in large, paler letters, at an angle."""
    ink = face.write("".join(rng.choice(list(string.ascii_uppercase), 5))).ink
    middle = np.array(ink.shape[::-1]) / 2
    matrix = cv2.getRotationMatrix2D(middle, rng.uniform(-20, 40), rng.uniform(1.6, 4))
    matrix[:, 2] += rng.uniform(0.2, 0.8, 2) * shape[::-1] - middle
    darkness = rng.uniform(0.2, 0.65)
    return (cv2.warpAffine(ink, matrix, shape[::-1]) * darkness).astype(np.uint8)


def _worn(page: np.ndarray, rng: Generator) -> np.ndarray:
    """Strokes through the line and under it, a table's rules, and the
    picture's edge.
    """
    width = page.shape[1]
    if rng.random() < 0.17:
        through, under, over = (
            rng.uniform(-0.6, -0.3),
            rng.uniform(0.06, 0.45),
            rng.uniform(-1.35, -1.1),
        )
        level = BASELINE_ROW + CAP_HEIGHT * pick(
            rng, (through, through, through, under, under, under, over)
        )
        x = np.linspace(
            SIDE_ROOM * rng.uniform(0.2, 1), width - SIDE_ROOM * rng.uniform(0.2, 1), 5
        )
        shake = rng.normal(0, 0.04, 5) + np.linspace(-1, 1, 5) * rng.normal(0, 0.15)
        y = level + CAP_HEIGHT * shake * (rng.random() < 0.4)
        pen = np.zeros_like(page)
        darkness = min(int(rng.integers(130, 380)), 255)
        cv2.polylines(
            pen,
            [np.stack([x, y], 1).astype(np.int32)],
            False,
            darkness,
            int(rng.integers(1, 5)),
        )
        page = np.maximum(page, pen)
    if rng.random() < 0.08:
        inset = int(SIDE_ROOM - CAP_HEIGHT * rng.uniform(0.12, 0.6))
        column = pick(rng, (inset, width - inset, int(rng.integers(width))))
        page[:, column : column + rng.integers(1, 4)] = rng.integers(110, 256)
    if rng.random() < 0.03:
        page[: int(BASELINE_ROW - CAP_HEIGHT * rng.uniform(0.7, 1))] = 0
    elif rng.random() < 0.015:
        page[int(BASELINE_ROW - CAP_HEIGHT * rng.uniform(0, 0.2)) :] = 0
    return page
