"""The pen network's examples: small grids, printed, marked, damaged and cut out as the
product cuts them.
"""

import string
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.ocr.pen.pictures import grid_picture
from sopaletras.values import NO_CELL
from sopaletras.values.pen import TRACES, cell_traces, link_traces
from tools.synth import damage, wear
from tools.synth.pen.hands import (
    INKS,
    LETTER_TOOLS,
    PALES,
    TOOLS,
    Hand,
    Run,
    Work,
    do_work,
    random_hand,
)
from tools.synth.pen.inking import Paper
from tools.synth.puzzle import SHAPES, make_puzzle
from tools.synth.words import pick, weighted
from tools.train.faces import CAP_HEIGHT, pick_face, press

SIDE = 10  # cells
BORDER = 1.7  # cells, from the picture's edge to the first centre
UNMARKED_SHARE = 0.12
PACKED_SHARE = 0.2
SHADED_SHARE = CRUMPLED_SHARE = 0.06
WORN_LINES = (0,) * 8 + (1, 1, 2)
# Of ruled grids: their rows are of unlike heights, as in a table made by hand.
UNEVEN_SHARE = 0.3


def draw_grid(rng: Generator, held_out: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The grid's picture, and len(TRACES) x SIDE x SIDE: which traces its
    marks leave.
    """
    hand = random_hand(rng, weighted(rng, TOOLS | {"tiles": 1.2, "signs": 2.2}))
    cells, work = _work(rng, hand)
    pitch = rng.uniform(20, 30) * np.array(
        [pick(rng, (1, 1, rng.uniform(0.75, 1.4))), 1]
    )
    pixels = _printed(rng, cells, pitch, held_out)
    paper = Paper(pixels, BORDER * pitch, pitch, rng)
    paper.mark(work, hand)
    for _ in range(pick(rng, (0, 0, 0, 1, 3))):
        paper.doodle(
            complex(*rng.uniform(-1.5, SIDE + 0.5, 2)), replace(hand, opacity=0.9)
        )

    traces = np.zeros((SIDE, SIDE, len(TRACES)), np.float32)
    for run in work.runs:
        for trace in (cell_traces if hand.tool in LETTER_TOOLS else link_traces)(run):
            traces[trace] = 1
    photo = _damaged(_worn(pixels, pitch, rng), float(pitch.min()), rng)
    places = np.moveaxis(np.indices((SIDE, SIDE))[::-1], 0, -1) + BORDER
    places = places + rng.normal(0, 0.04, 2) + rng.normal(0, 0.012, places.shape)
    centres = (places * pitch + 0.5) * photo.shape[0] / pixels.shape[0] - 0.5
    return grid_picture(photo, centres).astype(np.float16), traces.transpose(2, 0, 1)


def _work(rng: Generator, hand: Hand) -> tuple[np.ndarray, Work]:
    """Which cells the grid has, and what was done to them."""
    if hand.tool not in LETTER_TOOLS and rng.random() < PACKED_SHARE:
        return np.ones((SIDE, SIDE), bool), Work(runs=_packed_runs(rng))
    count = int(
        pick(rng, (rng.integers(3, 10), rng.integers(6, 14), rng.integers(10, 22)))
    )
    count = min(count, 8) if hand.tool in LETTER_TOOLS else count
    # Words of few letters cross and run side by side more often.
    words = [
        "".join(rng.choice(list("AAB"), rng.integers(3, SIDE))) + "A" * (at % 2)
        for at in range(count)
    ]
    neighbours = pick(rng, ("straight",) * 12 + ("sides", "touching"))
    truth = make_puzzle(
        rng,
        (SIDE, SIDE),
        words[: None if neighbours == "straight" else 7],
        "en",
        "rectangle",
        "X",
        str,
        neighbours,
    )
    cells = np.ones((SIDE, SIDE), bool)
    if rng.random() < 0.08:
        shaped = make_puzzle(
            rng, (SIDE, SIDE), words, "en", pick(rng, SHAPES), "X", str
        )
        if (len(shaped.rows), len(shaped.rows[0])) == cells.shape:
            truth, cells = (
                shaped,
                np.array(
                    [[letter != NO_CELL for letter in row] for row in shaped.rows]
                ),
            )
    runs = {word: place.cells for word, place in truth.words.items()}
    if rng.random() < UNMARKED_SHARE:
        return cells, Work()
    return cells, do_work(rng, runs, cells, hand, pick(rng, (0.4, 0.8, 1)))


def _packed_runs(rng: Generator) -> list[Run]:
    """As a magazine's puzzle looks when it is finished: words side by side on many of
    its lines.
    """
    numbers, runs = np.arange(SIDE**2).reshape(SIDE, SIDE), []
    slants = [
        [np.diagonal(own, offset) for offset in range(4 - SIDE, SIDE - 3)]
        for own in (numbers, numbers[::-1])
    ]
    for lines, most in (
        (numbers, 0.5),
        (numbers.T, 0.5),
        (slants[0], 0.75),
        (slants[1], 0.75),
    ):
        share = rng.uniform(0.1, most)
        for line in (line for line in lines if rng.random() < share):
            length = rng.integers(4, min(len(line), 8) + 1)
            start = rng.integers(len(line) - length + 1)
            runs.append(
                tuple(
                    (at // SIDE + 1, at % SIDE + 1)
                    for at in line[start : start + length].tolist()
                )
            )
    return runs


def _printed(
    rng: Generator, cells: np.ndarray, pitch: np.ndarray, held_out: bool
) -> np.ndarray:
    size = ((SIDE - 1 + 2 * BORDER) * pitch).astype(int)
    is_dark = rng.random() < 0.07
    ground = pick(
        rng,
        ((255,) * 3,) * 6
        + (255 - 0.3 * (255 - np.array(pick(rng, PALES))), pick(rng, PALES)),
    )
    ground = (
        np.array(pick(rng, INKS)) * rng.uniform(0.2, 1) if is_dark else np.array(ground)
    )
    page = np.empty((size[1], size[0], 3), np.uint8)
    page[:] = ground
    centres = (np.argwhere(cells)[:, ::-1] + BORDER) * pitch
    if not is_dark and rng.random() < SHADED_SHARE:
        _shade_lines(page, pitch, rng)
    _decorate(page, centres, pitch, is_dark, rng)

    colour = (
        np.full(3, 255.0)
        if is_dark
        else np.array(pick(rng, ((15,) * 3,) * 5 + ((80,) * 3, pick(rng, INKS))))
    )
    ink = _letters(page.shape[:2], centres, pitch, rng, held_out)
    pixels = page.astype(np.float32)
    where = np.nonzero(ink)
    if not is_dark and rng.random() < 0.03:  # each letter in a colour of its own
        palette = np.array(INKS)[rng.integers(len(INKS), size=(SIDE + 5, SIDE + 5))]
        colour = palette[
            tuple(
                (where[axis] / pitch[1 - axis] - BORDER + 2.5).astype(int)
                for axis in (0, 1)
            )
        ]
    pixels[where] += ink[where][:, None] / np.float32(255) * (colour - pixels[where])
    return pixels


def _letters(
    shape: tuple[int, ...],
    centres: np.ndarray,
    pitch: np.ndarray,
    rng: Generator,
    held_out: bool,
) -> np.ndarray:
    face, ink = pick_face(rng, held_out), np.zeros(shape, np.uint8)
    scale = pitch.min() * rng.uniform(0.3, 0.72) / CAP_HEIGHT
    alphabet = (
        string.ascii_lowercase if rng.random() < 0.15 else string.ascii_uppercase + "OO"
    )
    stamps = [face.write(letter) for letter in alphabet]
    sized = [
        cv2.resize(
            np.pad(each.ink, 2), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
        )
        for each in stamps
    ]
    beyond = [
        (x, y)
        for y in (0.1, SIDE + 2.3)
        for x in np.arange(rng.integers(0, 4), rng.integers(4, 12), 0.5)
    ]
    # A title, or the list.
    nearby = np.array(beyond if rng.random() < 0.25 else []).reshape(-1, 2) * pitch
    for (x, y), at in zip(
        [*centres, *nearby],
        rng.integers(len(stamps), size=SIDE**2 + len(nearby)),
        strict=False,
    ):
        press(
            ink,
            sized[at],
            x - sized[at].shape[1] / 2,
            y + scale * (stamps[at].top + CAP_HEIGHT / 2 - 2),
        )
    return ink


def _shade_lines(page: np.ndarray, pitch: np.ndarray, rng: Generator) -> None:
    """Every other row or column is tinted from end to end, as tables are."""
    tint = pick(
        rng,
        (
            np.full(3, rng.uniform(165, 235)),
            255 - rng.uniform(0.3, 1) * (255 - np.array(pick(rng, PALES))),
        ),
    )
    order, reach = pick(rng, (1, 1, 1, -1)), pick(rng, (0.5, rng.uniform(0.38, 0.5)))
    for line in range(rng.integers(2), SIDE, 2):
        corners = np.array([(-0.5, line - reach), (SIDE - 0.5, line + reach)])[
            :, ::order
        ]
        cv2.rectangle(
            page,
            *np.round((corners + BORDER) * pitch).astype(int).tolist(),
            tint.tolist(),
            -1,
        )


def _worn(pixels: np.ndarray, pitch: np.ndarray, rng: Generator) -> np.ndarray:
    """Streaks, creases and shadows mostly run along a line of letters, where they look
    most like a mark.
    """
    cell = float(pitch.min())
    for _ in range(pick(rng, WORN_LINES)):
        point = (rng.integers(SIDE, size=2) + BORDER + rng.normal(0, 0.2, 2)) * pitch
        angle = pick(rng, (0, np.pi / 2, np.pi, -np.pi / 2)) + rng.normal(0, 0.012)
        kind = weighted(rng, {"streak": 2, "crease": 3, "shadow": 1.5})
        if kind == "streak":
            pixels = wear.streak(pixels, rng, point, angle)
        elif kind == "crease":
            pixels = wear.crease(
                pixels,
                rng,
                point,
                angle + pick(rng, (0, 0, 0, rng.uniform(0, np.pi))),
                cell,
            )
        else:
            pixels = wear.shadow_bar(
                pixels, rng, point, angle + rng.normal(0, 0.3), cell
            )
    return np.float32(
        wear.crumpled(pixels, rng, cell) if rng.random() < CRUMPLED_SHARE else pixels
    )


def _decorate(
    page: np.ndarray,
    centres: np.ndarray,
    pitch: np.ndarray,
    is_dark: bool,
    rng: Generator,
) -> None:
    """Rules, frames, tiles and drawings, none of which is a mark."""
    style = weighted(
        rng,
        {"none": 4, "frame": 4, "rules": 7, "tiles": 1.4, "discs": 0.8, "rows": 0.4},
    )
    colour = np.multiply(
        pick(
            rng, ((20,) * 3, (20,) * 3, (150,) * 3, pick(rng, INKS), pick(rng, PALES))
        ),
        1.0,
    ).tolist()
    thickness, shift = pick(rng, (1, 1, 1, 2, 3)), rng.normal(0, 0.04, 2) * pitch
    tints = [
        np.multiply(pick(rng, INKS if is_dark else PALES), 1.0)
        for _ in range(pick(rng, (1, 2, 6)))
    ]
    tints = (
        tints
        if is_dark
        else [255 - rng.uniform(0.3, 1) * (255 - tint) for tint in tints]
    )
    reach, is_filled = (
        pitch * (0.5 if style in ("rules", "rows") else rng.uniform(0.4, 0.5)),
        rng.random() < 0.6,
    )
    slips = (
        rng.normal(0, 0.09, (SIDE + 1, 2))
        * pitch
        * (style == "rules" and rng.random() < UNEVEN_SHARE)
    )
    for centre in centres if style not in ("none", "frame") else ():
        column, row = np.round(centre / pitch - BORDER).astype(int)
        moves = [(slips[column + at, 0], slips[row + at, 1]) for at in (0, 1)]
        corners = (
            np.round(centre + shift + [-reach, reach] + moves).astype(int).tolist()
        )
        tint = (
            pick(rng, tints) if len(tints) > 2 else tints[(row + column) % len(tints)]
        ).tolist()
        if style == "discs":
            look = (tint, -1) if is_filled else (colour, 1)
            cv2.ellipse(
                page,
                np.round(centre).astype(int),
                reach.astype(int),
                0,
                0,
                360,
                *look,
                cv2.LINE_AA,
            )
        elif style == "rules":
            cv2.rectangle(page, *corners, colour, thickness)
        elif style == "tiles" or (row % 2 and is_filled):
            cv2.rectangle(
                page,
                *corners,
                *((tint, -1) if is_filled and style == "tiles" else (colour, 1)),
            )
    if style == "frame" or rng.random() < 0.2:
        room = pitch * rng.uniform(0.5, 1.1)
        corners = (
            np.round([centres.min(0) - room, centres.max(0) + room])
            .astype(int)
            .tolist()
        )
        cv2.rectangle(page, *corners, colour, pick(rng, (1, 2, 4, 8)))
    if rng.random() < 0.1:  # a pale picture behind the letters
        art = page.copy()
        for _ in range(rng.integers(1, 5)):
            middle, axes = (
                rng.integers(len(page), size=2).tolist(),
                rng.integers(25, 120, 2).tolist(),
            )
            cv2.ellipse(
                art,
                middle,
                axes,
                rng.uniform(0, 180),
                0,
                360,
                pick(rng, PALES + INKS),
                pick(rng, (-1, -1, 2)),
            )
        cv2.addWeighted(page, 0.8, art, 0.2, 0, page)


def _damaged(pixels: np.ndarray, pitch: float, rng: Generator) -> np.ndarray:
    medium = weighted(rng, {"clean": 2.5, "photo": 4, "grey": 2, "copy": 0.9})
    if medium != "clean" and rng.random() < 0.25:
        pixels = damage.show_through(
            pixels, rng, rng.uniform(0.04, 0.22), rng.uniform(0.5, 1.6)
        )
    if medium in ("grey", "copy") or rng.random() < 0.1:
        pixels = cv2.cvtColor(pixels.astype(np.float32), cv2.COLOR_RGB2GRAY)
    if medium == "copy":
        fine = cv2.resize(pixels, None, fx=1.6, fy=1.6)
        is_dithered = rng.random() < 0.6
        pixels = (
            damage.dither(fine, rng)
            if is_dithered
            else np.float32(255) * (fine > rng.uniform(170, 215))
        )
    elif rng.random() < 0.25:
        shrink = rng.uniform(11, 19) / pitch
        pixels = cv2.resize(
            pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA
        )
    elif medium != "clean":
        pixels = damage.blur(pixels, pitch * rng.uniform(0.1, 0.26) ** 2)
    if medium == "photo":
        light = rng.uniform(0.45, 1) * (
            rng.uniform(0.8, 1, 3) if pixels.ndim == 3 else 1
        )
        pixels = damage.shadow(
            (pixels * 0.85 + 30) * np.float32(light),
            rng,
            rng.uniform(0, 0.3),
            len(pixels),
        )
        if rng.random() < 0.3:
            pixels = damage.shadow(
                pixels, rng, rng.uniform(0.15, 0.6), pitch * rng.uniform(0.1, 3)
            )
        if rng.random() < 0.07:
            pixels = damage.moire(
                pixels, rng, rng.uniform(0.05, 0.2), rng.uniform(2.5, 25)
            )
    if medium in ("photo", "grey"):
        pixels = damage.noise(pixels, rng, 10 * rng.random() ** 2)
    if medium != "copy" and rng.random() < 0.5:
        pixels = damage.jpeg(pixels, int(rng.integers(45, 95)))
    photo = damage.to_bytes(pixels)
    return photo if photo.ndim == 3 else cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB)
