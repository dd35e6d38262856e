"""Print that stands so close to a grid that it could pass for one more line of it."""

import string
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.synth.sheets.blocks import Block, Pen, Run
from tools.synth.words import pick

CROWDINGS = ("tight list", "numbered")  # twists, only on request
# Of a grid's four sides, those that bear labels: 0 is the top, and 1 the left.
LABELLED_SIDES = ((0, 1),) * 4 + ((0,), (1,), (1, 2), (2, 3), (0, 1, 2, 3))


def trimmed(block: Block) -> Block:
    """The block with no room round its ink."""
    ink = np.concatenate(
        [
            *(run.corners for run in block.runs),
            *(shape.points for shape in block.shapes if shape.kind != "centres"),
        ]
    )
    moved = Block()
    moved.put(block, *-ink.min(0))
    moved.width, moved.height = np.ptp(ink, axis=0).tolist()
    return moved


def with_labels(rng: Generator, grid: Block, pen: Pen) -> Block:
    """Numbers or letters along the grid's sides, outside its frame if it has one."""
    grid = trimmed(grid)
    centres = next(shape.points for shape in grid.shapes if shape.kind == "centres")
    pen = replace(
        pen,
        size=pen.size * pick(rng, (1, rng.uniform(0.55, 1))),
        colour=pick(rng, (pen.colour, pen.colour, (0.45,) * 3)),
    )
    first = pick(rng, (1, 1, 1, 0))
    numbers = [str(first + at) for at in range(max(centres.shape))]
    gap = pen.size * rng.uniform(0.9, 2)
    for side in pick(rng, LABELLED_SIDES):
        if side % 2:
            x = -gap if side == 1 else grid.width + gap
            places = [(x, y) for y in centres[:, 0, 1].tolist()]
        else:
            y = -gap if side == 0 else grid.height + gap
            places = [(x, y) for x in centres[0, :, 0].tolist()]
        names = pick(rng, (numbers, numbers, numbers, string.ascii_uppercase))
        for (x, y), name in zip(places, names, strict=False):
            start = (x - pen.width(name) / 2, y + pen.size / 2)
            grid.runs.append(Run(name, pen, "furniture", None, *start))
    return trimmed(grid)
