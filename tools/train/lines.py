"""Train the line reader, and report its accuracy on font families that it never saw."""

from collections.abc import Iterator
from itertools import count, groupby
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import ctc_loss

from tools.train.classes import CHARACTERS
from tools.train.cut_strips import cut_strips
from tools.train.fitting import export, exported_layers, fit, restore_blocks
from tools.train.line_strips import HEIGHT, draw_strip, draw_token
from tools.train.networks import LineNetwork

BATCH = 32
POOL = 6400  # strips drawn at a time, and batched by width
CUT_SHARE = 0.2  # of a pool: strips that the detector has cut from whole pages
TOKEN_SHARE = 0.08  # of a pool: cells of several letters
PAGE_SEEDS = (100_000_000, 200_000_000)  # apart from those of every test
USES = 2  # of each strip: drawing one takes as long as learning from it
WIDTH_STEP = 16  # pixels; few distinct widths let the convolutions reuse their plans


def _batches(
    seed: list[int], held_out: bool = False, cut: float = 0
) -> list[tuple[torch.Tensor, list[list[int]]]]:
    rng = np.random.default_rng(seed)
    strips = []
    while len(strips) < cut * POOL:
        strips += cut_strips(int(rng.integers(*PAGE_SEEDS)))
    strips += [draw_token(rng, held_out) for _ in range(int(TOKEN_SHARE * POOL))]
    strips += [draw_strip(rng, held_out) for _ in range(POOL - len(strips))]
    strips.sort(key=lambda strip: strip[0].shape[1])
    batches = []
    for first in range(0, POOL, BATCH):
        pictures, codes = zip(*strips[first : first + BATCH], strict=True)
        ink = np.zeros(
            (BATCH, 1, HEIGHT, -(-pictures[-1].shape[1] // WIDTH_STEP) * WIDTH_STEP),
            np.float32,
        )
        for row, picture in zip(ink, pictures, strict=True):
            row[0, :, : picture.shape[1]] = 1 - picture / np.float32(255)
        batches.append((torch.from_numpy(ink), list(codes)))
    return batches


def _examples(seed: int) -> list[np.ndarray]:
    return [ink.numpy() for ink, _ in _batches([seed, 0])[::25]]


def _losses(network: LineNetwork, seed: int) -> Iterator[torch.Tensor]:
    rng = np.random.default_rng(seed)
    for pool in count(1):
        batches = _batches([seed, pool], cut=CUT_SHARE)
        for at in np.concatenate([rng.permutation(len(batches)) for _ in range(USES)]):
            ink, codes = batches[at]
            logs = (
                network(ink.contiguous(memory_format=torch.channels_last))
                .log_softmax(2)
                .transpose(0, 1)
            )
            wanted, lengths = (
                torch.tensor([code for line in codes for code in line]),
                list(map(len, codes)),
            )
            yield ctc_loss(
                logs,
                wanted,
                [len(logs)] * BATCH,
                lengths,
                reduction="sum",
                zero_infinity=True,
            ) / (10 * BATCH)


@torch.no_grad()
def _go_on_from(network: LineNetwork, start: Path, batches: list[np.ndarray]) -> None:
    *layers, (pieces, _), (bias,) = exported_layers(start)
    restore_blocks(network, layers, torch.from_numpy(np.concatenate(batches, 3)))
    network.pieces.copy_(pieces)
    network.bias.copy_(bias)


def train(out: Path, steps: int, seed: int, rate: float, start: Path | None) -> None:
    network = LineNetwork()
    if start:
        _go_on_from(network, start, _examples(seed))
    network = network.to(memory_format=torch.channels_last)
    axes = {"ink": {0: "lines", 3: "width"}, "logits": {0: "lines", 1: "steps"}}

    def save() -> None:
        export(
            network,
            (torch.zeros(2, 1, HEIGHT, 64),),
            axes,
            out,
            height=HEIGHT,
            characters=CHARACTERS,
        )

    hidden = [
        block[0].weight
        for block in (
            *network.trunk[1:],
            network.detail,
            network.columns,
            *network.context,
        )
    ]
    fit(network, _losses(network, seed), steps, rate, save, hidden)
    with torch.no_grad():
        right = [
            [code for code, _ in groupby(best) if code] == line
            for ink, codes in _batches([seed], held_out=True)
            for best, line in zip(network(ink).argmax(2).tolist(), codes, strict=True)
        ]
    print(f"{np.mean(right):.2%} of {len(right)} lines are read exactly")
