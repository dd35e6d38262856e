"""Train the cell reader."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch.nn.functional import cross_entropy

from sopaletras.runtime.networks import softmax
from sopaletras.values.pixels import turned, undoing
from tools.synth.texts.words import pick
from tools.train.cell_crops import cut_cells
from tools.train.classes import MARKS, SHAPES, TURNED_SHARE, TURNS
from tools.train.exporting import export, exported_layers, restore_blocks
from tools.train.fitting import Run, fit, on_channels_last, report
from tools.train.job import Job
from tools.train.networks import CellNetwork
from tools.train.quantising import quantise
from tools.train.stock import SCALE, Stock

BATCH = 128
USES = 2  # of each crop: cutting one takes half as long as learning from it
PAGES = {"cells": 1, "any": 2}
PIECES = 4  # of a page that has few grids
SAMPLE, EXAMPLES = 30_000, 1500  # crops, to count classes in and to set ranges by
IGNORED = -100
# These are the same any way up.
UNTURNED = [SHAPES.index("blank"), SHAPES.index("junk")]
KINDS = {"upper case": (0, 26), "lower case": (26, 52), "digits": (52, 62)}  # of SHAPES


def _crops(
    stock: Stock, rng: Generator, count: int, unseen: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    pieces = []
    while sum(len(labels) for _, labels in pieces) < count:
        page = stock.any(rng, PAGES, unseen=unseen)
        pixels = page.pixels(SCALE)
        grids = (
            page.grids if len(page.grids) > PIECES else [pick(rng, page.grids)] * PIECES
        )
        pieces += [cut_cells(page, pixels, grid, rng) for grid in grids]
    ink, labels = map(np.concatenate, zip(*pieces, strict=True))
    return ink, labels


def _losses(
    network: CellNetwork, stock: Stock, rng: Generator, steps: int
) -> Iterator[torch.Tensor]:
    """Some crops are turned. Their label is the turn that undoes it, and no letter."""
    ink, labels = _crops(stock, rng, steps * BATCH // USES)
    turns = rng.integers(1, TURNS, len(ink)) * (rng.random(len(ink)) < TURNED_SHARE)
    for turn in range(1, TURNS):
        ink[turns == turn] = turned(ink[turns == turn], undoing(turn), (1, 2))
    targets = np.column_stack([labels, turns])
    targets[(turns > 0) & ~np.isin(labels[:, 0], UNTURNED), :2] = IGNORED
    order = np.concatenate([rng.permutation(len(ink)) for _ in range(USES)])
    for chosen in order[: steps * BATCH].reshape(-1, BATCH):
        shape, mark, turn, _ = network(on_channels_last(ink[chosen, None]))
        wanted = torch.from_numpy(targets[chosen]).T
        letter = cross_entropy(shape, wanted[0]) + cross_entropy(mark, wanted[1])
        yield letter + 0.5 * cross_entropy(turn, wanted[2])


@torch.no_grad()
def _go_on_from(network: CellNetwork, start: Path, ink: np.ndarray) -> None:
    layers = exported_layers(start)
    restore_blocks(network, layers, torch.from_numpy(ink[:, None]))
    network.trunk[7].weight.copy_(layers[6][0].T)
    for module, (weight, bias, *_) in zip(
        (network.trunk[8], network.shape, network.mark, network.turn),
        layers[7:],
        strict=True,
    ):
        module.weight[: len(weight)], module.bias[: len(bias)] = weight, bias


def train(job: Job) -> None:
    network = CellNetwork()
    ink, labels = _crops(job.stock, job.rng(), SAMPLE)
    examples = job.rng().permutation(ink)[:EXAMPLES]
    if job.start:
        _go_on_from(network, job.start, examples)
    network = network.to(memory_format=torch.channels_last)
    hidden = [
        *(block[0].weight for block in network.trunk[1:6]),
        network.trunk[7].weight,
    ]
    fit(network, job, partial(_losses, network, job.stock), hidden)

    # How often each class was seen, so that the product can put in a page's own odds.
    shape_shares, mark_shares = (
        ((np.bincount(of, minlength=len(names)) + 1) / len(of)).round(6).tolist()
        for of, names in zip(labels.T, (SHAPES, MARKS), strict=True)
    )
    names = ("ink", "shape", "mark", "turn", "features")
    export(
        network,
        (torch.zeros(2, 1, *ink.shape[1:]),),
        {name: {0: "cells"} for name in names},
        precise := job.scratch / job.out.name,
        input=ink.shape[1:],
        shapes=SHAPES,
        marks=MARKS,
        shape_shares=shape_shares,
        mark_shares=mark_shares,
        turned_share=TURNED_SHARE,
    )
    quantise(precise, job.out, np.array_split(examples[:, None], EXAMPLES // BATCH))
    report(job, partial(_score, *_crops(job.stock, job.rng(), SAMPLE, unseen=True)))


def _score(ink: np.ndarray, labels: np.ndarray, run: Run) -> str:
    """Of single crops, given the kind of grid, as the product first settles that."""
    batches = np.array_split(ink[:, None], len(ink) // BATCH)
    shapes, scores = np.concatenate([run(ink=own)[0] for own in batches]), []
    for name, (first, last) in KINDS.items():
        ours = (labels[:, 0] >= first) & (labels[:, 0] < last)
        shares = softmax(shapes[ours, first:last])
        right, sure = shares.argmax(1) + first == labels[ours, 0], shares.max(1) >= 0.99
        scores.append(
            f"{name} {right.mean():.2%} of {ours.sum()}, "
            f"and {right[sure].mean():.2%} of {sure.sum()} called 99% sure"
        )
    return "; ".join(scores)
