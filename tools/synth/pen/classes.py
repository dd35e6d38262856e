"""A class that has worked on one worksheet, each pupil with a tool of their own."""

from collections.abc import Iterator, Sequence

import numpy as np

from tools.synth.fonts import bundled_fonts
from tools.synth.pen.hands import random_hand
from tools.synth.pen.sheets import WorkedSheet, worked_sheet
from tools.synth.sheets.worksheet import Recipe, Worksheet, make_worksheet

TOOLS = ("loop", "highlighter", "line", "pencil", "rings", "band")
FARM_ANIMALS = 17  # the seed of a sheet with ten words and a line for a name


def class_sheet(seed: int = FARM_ANIMALS) -> Worksheet:
    return make_worksheet(seed, bundled_fonts(), Recipe("columns", lang="en"))


def worked_class(sheet: Worksheet, pupils: int, tools: Sequence[str] = TOOLS) -> Iterator[WorkedSheet]:
    for pupil in range(pupils):
        rng = np.random.default_rng([pupil, 9])
        yield worked_sheet(rng, sheet, random_hand(rng, tools[pupil % len(tools)]), "scan", rng.uniform(0.5, 0.95))
