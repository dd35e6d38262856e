"""Train the cell reader, and report its accuracy on font families that it never saw."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from sopaletras.values.pixels import turned, undoing
from tools.train.cell_crops import draw_sheet
from tools.train.classes import MARKS, SHAPES, TURNED_SHARE, TURNS
from tools.train.fitting import export, exported_layers, fit, restore_blocks
from tools.train.networks import CellNetwork

BATCH = 128
POOL_SHEETS = 3000  # drawn at a time, and shuffled together
USES = 2  # of each crop: drawing one takes half as long as learning from it
TEST_SHEETS, EXAMPLE_SHEETS = 1200, 60
IGNORED = -100
# These are the same any way up.
UNTURNED = [SHAPES.index("blank"), SHAPES.index("junk")]


def draw_crops(
    seed: list[int], sheets: int, held_out: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    ink, labels = map(
        np.concatenate,
        zip(*(draw_sheet(rng, held_out) for _ in range(sheets)), strict=True),
    )
    return ink, labels


def examples(seed: int) -> list[np.ndarray]:
    return np.array_split(
        draw_crops([seed, 0], EXAMPLE_SHEETS)[0][:, None], EXAMPLE_SHEETS // 4
    )


def _losses(network: CellNetwork, seed: int) -> Iterator[torch.Tensor]:
    """Some crops are turned.

    Their label is the turn that sets them upright again, and no letter.
    """
    rng = np.random.default_rng(seed)
    for pool in count(1):
        ink, labels = draw_crops([seed, pool], POOL_SHEETS)
        turns = np.where(
            rng.random(len(ink)) < TURNED_SHARE, rng.integers(1, TURNS, len(ink)), 0
        )
        for turn in range(1, TURNS):
            ink[turns == turn] = turned(ink[turns == turn], undoing(turn), (1, 2))
        targets = np.column_stack([labels, turns])
        targets[(turns > 0) & ~np.isin(labels[:, 0], UNTURNED), :2] = IGNORED
        order = np.concatenate([rng.permutation(len(ink)) for _ in range(USES)])
        for chosen in order[: len(order) // BATCH * BATCH].reshape(-1, BATCH):
            outputs = network(
                torch.from_numpy(ink[chosen, None]).contiguous(
                    memory_format=torch.channels_last
                )
            )
            wanted = torch.from_numpy(targets[chosen]).T
            yield sum(
                w * cross_entropy(*pair)
                for w, *pair in zip((1, 1, 0.5), outputs, wanted, strict=False)
            )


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


def train(out: Path, steps: int, seed: int, rate: float, start: Path | None) -> None:
    network = CellNetwork()
    ink, labels = draw_crops([seed, 0], POOL_SHEETS)
    if start:
        _go_on_from(network, start, ink[::50])
    network = network.to(memory_format=torch.channels_last)
    # How often each class was seen, so that the product can put a page's own odds in
    # place of these.
    shares = [
        ((np.bincount(of, minlength=len(names)) + 1) / len(of)).round(6).tolist()
        for of, names in zip(labels.T, (SHAPES, MARKS), strict=True)
    ]

    def save() -> None:
        axes = {
            name: {0: "cells"} for name in ("ink", "shape", "mark", "turn", "features")
        }
        export(
            network,
            (torch.zeros(2, 1, *ink.shape[1:]),),
            axes,
            out,
            input=ink.shape[1:],
            shapes=SHAPES,
            marks=MARKS,
            shape_shares=shares[0],
            mark_shares=shares[1],
            turned_share=TURNED_SHARE,
        )

    hidden = [
        *(block[0].weight for block in network.trunk[1:6]),
        network.trunk[7].weight,
    ]
    fit(network, _losses(network, seed), steps, rate, save, hidden)
    _report(network, *draw_crops([seed], TEST_SHEETS, held_out=True))


@torch.no_grad()
def _report(network: CellNetwork, ink: np.ndarray, labels: np.ndarray) -> None:
    """Single crops, given the kind of grid, as the product first settles that."""
    shapes = torch.cat(
        [
            network(torch.from_numpy(part[:, None]))[0]
            for part in np.array_split(ink, len(ink) // BATCH)
        ]
    )
    for name, (first, last) in {
        "upper case": (0, 26),
        "lower case": (26, 52),
        "digits": (52, 62),
    }.items():
        ours = (labels[:, 0] >= first) & (labels[:, 0] < last)
        sureness, best = (
            each.numpy() for each in shapes[ours, first:last].softmax(1).max(1)
        )
        right, sure = best + first == labels[ours, 0], sureness >= 0.99
        print(
            f"{name}: {right.mean():.2%} of {ours.sum()} crops; "
            f"{right[sure].mean():.2%} of {sure.sum()} called 99% sure"
        )
