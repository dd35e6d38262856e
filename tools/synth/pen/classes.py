"""A class that has worked on one worksheet, each pupil with a tool of their own."""

from collections.abc import Iterator, Sequence

import numpy as np
from pypdfium2 import PdfPage

from sopaletras.values import Puzzle
from tools.synth import damage
from tools.synth.fonts import bundled_fonts
from tools.synth.pen.hands import do_work, random_hand
from tools.synth.pen.inking import Paper
from tools.synth.pen.sheets import WorkedSheet, worked_sheet
from tools.synth.sheets.output import random_shot
from tools.synth.sheets.worksheet import Recipe, Worksheet, make_worksheet
from tools.synth.spreads import taken
from tools.synth.words import pick

TOOLS = ("loop", "highlighter", "line", "pencil", "rings", "band")
SCALE = 2  # pixels for a point
FARM_ANIMALS = 17  # the seed of a sheet with ten words and a line for a name


def class_sheet(seed: int = FARM_ANIMALS) -> Worksheet:
    return make_worksheet(seed, bundled_fonts(), Recipe("columns", lang="en"))


def worked_class(
    sheet: Worksheet, pupils: int, tools: Sequence[str] = TOOLS
) -> Iterator[WorkedSheet]:
    for pupil in range(pupils):
        rng = np.random.default_rng([pupil, 9])
        yield worked_sheet(
            rng,
            sheet,
            random_hand(rng, tools[pupil % len(tools)]),
            "scan",
            rng.uniform(0.5, 0.95),
        )


def marked_by_hand(
    page: PdfPage, puzzle: Puzzle, rng: np.random.Generator
) -> WorkedSheet:
    """A photo of a PDF's page, on which a pupil has marked most of the words.

    `puzzle` is as it was read from it.
    """
    pixels = np.array(page.render(SCALE).to_pil().convert("RGB"), np.float32)
    centres = np.array(puzzle.centres) * SCALE
    pitch = (centres[-1, -1] - centres[0, 0]) / (np.array(centres.shape[1::-1]) - 1)
    hand = random_hand(rng, pick(rng, TOOLS))
    places = {word.word: word.cells for word in puzzle.words}
    work = do_work(
        rng, places, np.ones(centres.shape[:2], bool), hand, rng.uniform(0.4, 1)
    )
    Paper(pixels, centres[0, 0], pitch, rng).mark(work, hand)
    return WorkedSheet(
        taken(damage.to_bytes(pixels), random_shot(rng, "photo", False), rng), work
    )
