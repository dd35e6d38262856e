"""What a pupil does to a whole sheet: marks, a name, and words crossed off."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.synth.layout.page import Page
from tools.synth.pen import strokes
from tools.synth.pen.hands import Hand, Work, do_work, random_hand
from tools.synth.pen.inking import Paper
from tools.synth.texts.words import pick

BIRO = np.array([30, 45, 150])


def work_on(
    pixels: np.ndarray, page: Page, rng: Generator, hand: Hand, share: float
) -> Work:
    """It draws on the picture in place. The page's places are in its pixels."""
    grid, puzzle = page.grid_of(0), page.puzzles[0]
    origin = grid.centres[0, 0]
    pitch = (grid.centres[-1, -1] - origin) / (np.array(grid.texts.shape[::-1]) - 1)
    places = {word: place.cells for word, place in puzzle.truth.words.items()}
    work = do_work(rng, places, grid.present, hand, share)
    paper = Paper(pixels, origin, pitch, rng)
    paper.mark(work, hand)

    pen = replace(hand, tool="line", shake=0.02, opacity=0.9)
    colour = hand.colours[0] if hand.colours[0].mean() < 130 else BIRO
    crosses_off = rng.random() < 0.5
    corners = (page.boxes - origin) / pitch @ (1, 1j)
    for word, ends in zip(
        page.words, (corners[:, :2] + corners[:, :1:-1]) / 2, strict=True
    ):
        if word.role == "entry" and word.item[0] == 0 and crosses_off:
            # Some cross off a word that they have not marked.
            if puzzle.words[word.item[1]] in work.marked or rng.random() < 0.2:
                paper.draw([strokes.line(ends, rng, 0.02, 0.1)], 0.045, colour, pen)
        elif word.text.startswith("____"):
            name = _handwriting(ends[0], min(abs(ends[1] - ends[0]), 5), rng)
            paper.draw([name], 0.05, colour, pen)
    if rng.random() < 0.3:
        paper.doodle(complex(-1.2, rng.uniform(0, len(grid.texts))), pen)
    return work


def crossed_off(
    pixels: np.ndarray, boxes: Sequence[np.ndarray], rng: Generator
) -> np.ndarray:
    """With a stroke through most of these lines of print."""
    hand, marked = random_hand(rng, pick(rng, ("line", "pencil"))), np.float32(pixels)
    for box in (own for own in boxes if rng.random() < 0.7):
        cell = np.full(2, 2 * np.linalg.norm(box[3] - box[0]))
        ends = (box[:2] + box[:1:-1]) / 2 / cell @ (1, 1j) + 1j * rng.uniform(
            -0.03, 0.08
        )
        stroke = strokes.line(ends, rng, 0.025, 0.1)
        Paper(marked, np.zeros(2), cell, rng).draw(
            [stroke], min(hand.width, 0.08), hand.colours[0], hand
        )
    return np.uint8(marked)


def _handwriting(start: complex, length: float, rng: Generator) -> np.ndarray:
    turns = np.linspace(0, 12 * length, int(60 * length) + 2)
    heights = np.interp(
        turns, np.linspace(0, turns[-1], 14), rng.uniform(0.08, 0.3, 14)
    )
    return (
        start
        + 0.2
        + turns / 13
        + 0.12 * np.sin(turns)
        + 1j * heights * (np.cos(turns) - 0.8)
    )
