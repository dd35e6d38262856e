"""Train the line reader."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch.nn.functional import ctc_loss

from tools.train.classes import CHARACTERS
from tools.train.exporting import export, exported_layers, restore_blocks
from tools.train.fitting import Run, fit, on_channels_last, report
from tools.train.job import Job
from tools.train.line_strips import HEIGHT, Example, cut_lines, cut_tokens, is_token
from tools.train.networks import LineNetwork
from tools.train.stock import SCALE, Stock

BATCH = 32
USES = 2  # of each strip: cutting one takes as long as learning from it
PAGES = {"lines": 1, "any": 2.5, "riddles": 0.5}
PHOTOS = {"lines": 24}  # of each kind of page; 4 of any other
TOKEN_SHARE = 0.06  # of the strips: cells of several letters
WIDTH_STEP = 16  # pixels; few distinct widths let the convolutions reuse their plans
TEST_BATCHES, EXAMPLE_BATCHES = 200, 8

Batch = tuple[np.ndarray, list[list[int]]]


def _strips(stock: Stock, rng: Generator, count: int, unseen: bool) -> list[Example]:
    strips = list[Example]()
    while len(strips) < TOKEN_SHARE * count:
        page = stock.any(rng, {"cells": 1}, unseen=unseen)
        pixels = page.pixels(SCALE)
        for grid in (own for own in page.grids if any(map(is_token, own.texts.flat))):
            strips += cut_tokens(page, pixels, grid, rng)
    while len(strips) < count:
        page = stock.any(rng, PAGES, unseen=unseen)
        strips += cut_lines(page, PHOTOS.get(page.kind, 4), rng)
    return strips[:count]


def _batches(
    stock: Stock, rng: Generator, count: int, unseen: bool = False
) -> list[Batch]:
    """Each is of strips of like widths."""
    strips = _strips(stock, rng, count * BATCH, unseen)
    strips.sort(key=lambda own: own[0].shape[1])
    batches = []
    for first in range(0, len(strips), BATCH):
        pictures, codes = zip(*strips[first : first + BATCH], strict=True)
        width = -(-pictures[-1].shape[1] // WIDTH_STEP) * WIDTH_STEP
        ink = np.zeros((BATCH, 1, HEIGHT, width), np.float32)
        for row, picture in zip(ink, pictures, strict=True):
            row[0, :, : picture.shape[1]] = 1 - picture / np.float32(255)
        batches.append((ink, list(codes)))
    return batches


def _losses(
    network: LineNetwork, stock: Stock, rng: Generator, steps: int
) -> Iterator[torch.Tensor]:
    batches = _batches(stock, rng, -(-steps // USES))
    for at in np.concatenate([rng.permutation(len(batches)) for _ in range(USES)]):
        ink, codes = batches[at]
        logs = network(on_channels_last(ink)).log_softmax(2).transpose(0, 1)
        wanted = torch.tensor([code for line in codes for code in line]).long()
        lengths = ([len(logs)] * BATCH, list(map(len, codes)))
        total = ctc_loss(logs, wanted, *lengths, reduction="sum", zero_infinity=True)
        yield total / (10 * BATCH)


@torch.no_grad()
def _go_on_from(network: LineNetwork, start: Path, batches: list[Batch]) -> None:
    *layers, (pieces, _), (bias,) = exported_layers(start)
    example = np.concatenate([ink for ink, _ in batches], 3)
    restore_blocks(network, layers, torch.from_numpy(example))
    network.pieces.copy_(pieces)
    network.bias.copy_(bias)


def train(job: Job) -> None:
    network = LineNetwork()
    if job.start:
        _go_on_from(network, job.start, _batches(job.stock, job.rng(), EXAMPLE_BATCHES))
    network = network.to(memory_format=torch.channels_last)
    blocks = (*network.trunk[1:], network.detail, network.columns, *network.context)
    hidden = [block[0].weight for block in blocks]
    fit(network, job, partial(_losses, network, job.stock), hidden)
    axes = {"ink": {0: "lines", 3: "width"}, "logits": {0: "lines", 1: "steps"}}
    example = (torch.zeros(2, 1, HEIGHT, 64),)
    export(network, example, axes, job.out, height=HEIGHT, characters=CHARACTERS)
    unseen = _batches(job.stock, job.rng(), TEST_BATCHES, unseen=True)
    report(job, partial(_score, unseen))


def _score(batches: list[Batch], run: Run) -> str:
    right = [
        [code for code, _ in groupby(best) if code] == line
        for ink, codes in batches
        for best, line in zip(run(ink=ink)[0].argmax(2).tolist(), codes, strict=True)
    ]
    return f"{np.mean(right):.2%} of {len(right)} lines are read exactly"
