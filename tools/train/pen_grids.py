"""The pen network's examples: pieces of grids, marked and photographed."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sopaletras.ocr.pen.pictures import grid_picture
from sopaletras.values import NO_CELL
from sopaletras.values.pen import TRACES, cell_traces, link_traces
from tools.synth.camera import wear
from tools.synth.camera.lens import Sheet, Shot, photograph, window
from tools.synth.camera.shots import random_shot
from tools.synth.layout.page import Page
from tools.synth.pen.hands import (
    LETTER_TOOLS,
    TOOLS,
    Hand,
    Run,
    Work,
    do_work,
    random_hand,
)
from tools.synth.pen.inking import Paper
from tools.synth.texts.puzzle import make_puzzle
from tools.synth.texts.words import pick, weighted

SIDE = 10  # cells
BORDER = 1.7  # cells, from the picture's edge to the first centre
UNMARKED_SHARE = 0.12
PACKED_SHARE = 0.2
CRUMPLED_SHARE = 0.06
WORN_LINES = (0,) * 6 + (1, 1, 2)
MEDIA = {"screenshot": 2.5, "photo": 4, "scan": 2, "copy": 0.9}

Example = tuple[np.ndarray, np.ndarray]  # a picture, and len(TRACES) x SIDE x SIDE


def cut_grids(page: Page, count: int, rng: Generator) -> list[Example]:
    """None, unless its grid is large enough, and is printed with no answers."""
    grid = page.grid_of(0)
    if min(grid.texts.shape) < SIDE or grid.is_marked:
        return []
    scale = rng.uniform(20, 30) / (grid.centres[1, 1] - grid.centres[0, 0]).min()
    pixels, examples = page.pixels(scale), []
    for top, left in rng.integers(
        np.subtract(grid.texts.shape, SIDE - 1), size=(count, 2)
    ):
        part = np.s_[top : top + SIDE, left : left + SIDE]
        centres = scale * grid.centres[part]
        border = BORDER * (centres[1, 1] - centres[0, 0])
        sheet = window(
            Sheet(pixels, centres), centres[0, 0] - border, centres[-1, -1] + border
        )
        examples.append(
            _marked(sheet, grid.texts[part] != NO_CELL, scale * grid.size, rng)
        )
    return examples


def _marked(sheet: Sheet, cells: np.ndarray, letter: float, rng: Generator) -> Example:
    hand = random_hand(rng, weighted(rng, TOOLS | {"tiles": 1.2, "signs": 2.2}))
    work, pixels = _work(rng, hand, cells), np.float32(sheet.pixels)
    pitch = sheet.centres[1, 1] - sheet.centres[0, 0]
    paper = Paper(pixels, sheet.centres[0, 0], pitch, rng)
    paper.mark(work, hand)
    for _ in range(pick(rng, (0, 0, 0, 1, 3))):
        paper.doodle(
            complex(*rng.uniform(-1.5, SIDE + 0.5, 2)), replace(hand, opacity=0.9)
        )
    traces = np.zeros((SIDE, SIDE, len(TRACES)), np.float32)
    for run in work.runs:
        for trace in (cell_traces if hand.tool in LETTER_TOOLS else link_traces)(run):
            traces[trace] = 1

    worn = Sheet(_worn(pixels, sheet.centres, rng), sheet.centres)
    photo = photograph(worn, letter, _shot(rng, letter), rng)
    slips = rng.normal(0, 0.04, 2) + rng.normal(0, 0.012, photo.centres.shape)
    centres = photo.centres + slips * np.abs(photo.centres[1, 1] - photo.centres[0, 0])
    colour = photo.pixels if photo.pixels.ndim == 3 else np.dstack([photo.pixels] * 3)
    return grid_picture(colour, centres - 0.5).astype(np.float16), traces.transpose(
        2, 0, 1
    )


def _shot(rng: Generator, letter: float) -> Shot:
    medium = weighted(rng, MEDIA)
    size = 1.6 if medium == "copy" else pick(rng, (1, 1, 1, rng.uniform(0.45, 0.75)))
    shot = replace(random_shot(rng, medium), letter=size * letter, margin=0, curl=0)
    if medium == "copy":
        return replace(shot, copier=pick(rng, ("dither", "dither", "threshold")))
    light, screen = rng.uniform(0.55, 1), rng.uniform(0.05, 0.2) * (rng.random() < 0.07)
    shot = replace(shot, light=light, screen=screen) if medium == "photo" else shot
    return replace(shot, turn=0, tilt=0, is_grey=medium == "scan" or rng.random() < 0.1)


def _work(rng: Generator, hand: Hand, cells: np.ndarray) -> Work:
    """The words that it marks are not those that are printed, which it cannot tell."""
    if rng.random() < UNMARKED_SHARE:
        return Work()
    if hand.tool not in LETTER_TOOLS and cells.all() and rng.random() < PACKED_SHARE:
        return Work(runs=_packed_runs(rng))
    count = pick(rng, (rng.integers(3, 10), rng.integers(6, 14), rng.integers(10, 22)))
    neighbours = pick(rng, ("straight",) * 12 + ("sides", "touching"))
    if hand.tool in LETTER_TOOLS or neighbours != "straight":
        count = min(count, 7)
    # Words of few letters cross and run side by side more often.
    words = [
        "".join(rng.choice(list("ABC"), rng.integers(3, SIDE))) for _ in range(count)
    ]
    truth = make_puzzle(rng, cells.shape, words, filler="X", neighbours=neighbours)
    runs = {
        word: place.cells
        for word, place in truth.words.items()
        if all(cells[row - 1, column - 1] for row, column in place.cells)
    }
    return do_work(rng, runs, cells, hand, pick(rng, (0.4, 0.8, 1)))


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


def _worn(pixels: np.ndarray, centres: np.ndarray, rng: Generator) -> np.ndarray:
    """Streaks, creases and shadows look most like a mark along a line of letters."""
    cell = float((centres[1, 1] - centres[0, 0]).min())
    for _ in range(pick(rng, WORN_LINES)):
        point = centres[tuple(rng.integers(SIDE, size=2))] + rng.normal(
            0, 0.2 * cell, 2
        )
        angle = pick(rng, (0, np.pi / 2, np.pi, -np.pi / 2)) + rng.normal(0, 0.012)
        kind = weighted(rng, {"streak": 4.5, "crease": 3, "shadow": 1.5})
        if kind == "streak":
            pixels = wear.streak(pixels, rng, point, angle)
        elif kind == "crease":
            angle += pick(rng, (0, 0, 0, rng.uniform(0, np.pi)))
            pixels = wear.crease(pixels, rng, point, angle, cell)
        else:
            pixels = wear.shadow_bar(
                pixels, rng, point, angle + rng.normal(0, 0.3), cell
            )
    return wear.crumpled(pixels, rng, cell) if rng.random() < CRUMPLED_SHARE else pixels
