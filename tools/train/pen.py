"""Train the pen network."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from numpy.random import Generator
from torch.nn.functional import binary_cross_entropy_with_logits

from sopaletras.values.pen import TRACES
from tools.train.exporting import export, restore_with_head
from tools.train.fitting import Run, fit, on_channels_last, report, wide_kernels
from tools.train.job import Job
from tools.train.networks import PenNetwork
from tools.train.pen_grids import Example, cut_grids
from tools.train.stock import Stock

BATCH = 12
NEW_GRIDS = 3  # for each batch: marking a grid takes longer than learning from it
PIECES = 2  # of a page
TRACE_WEIGHT = 1.5
TEST_GRIDS, EXAMPLES = 400, 100
RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT = range(1, 5)


def _grids(
    stock: Stock, rng: Generator, count: int, unseen: bool = False
) -> list[Example]:
    grids = list[Example]()
    while len(grids) < count:
        grids += cut_grids(stock.any(rng, {"any": 1}, unseen=unseen), PIECES, rng)
    return grids


def _transposed(ink: np.ndarray, traces: np.ndarray) -> Example:
    turned = traces.transpose(0, 2, 1)[[0, DOWN, RIGHT, DOWN_RIGHT, DOWN_LEFT]]
    # A link is kept at its upper cell.
    turned[DOWN_LEFT] = np.roll(turned[DOWN_LEFT], (-1, 1), (0, 1))
    return ink.transpose(0, 2, 1), turned


def _mirrored(ink: np.ndarray, traces: np.ndarray) -> Example:
    turned = traces[[0, RIGHT, DOWN, DOWN_LEFT, DOWN_RIGHT], :, ::-1]
    turned[RIGHT] = np.roll(turned[RIGHT], -1, 1)
    return ink[..., ::-1], turned


def _varied(example: Example, rng: np.random.Generator) -> Example:
    """A grid is used several times, so it is turned and its colours are swapped."""
    for change in (_transposed, _mirrored, _transposed):
        example = change(*example) if rng.random() < 0.4 else example
    ink, traces = example
    return ink[rng.permutation(3)] if rng.random() < 0.3 else ink, traces


def _tensors(examples: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    ink, traces = map(np.stack, zip(*examples, strict=True))
    return on_channels_last(ink), torch.from_numpy(traces)


def _losses(
    network: PenNetwork, stock: Stock, rng: Generator, steps: int
) -> Iterator[torch.Tensor]:
    grids, weight = _grids(stock, rng, steps * NEW_GRIDS), torch.tensor(TRACE_WEIGHT)
    for chosen in rng.integers(len(grids), size=(steps, BATCH)):
        ink, traces = _tensors([_varied(grids[at], rng) for at in chosen])
        yield 20 * binary_cross_entropy_with_logits(
            network(ink), traces, pos_weight=weight
        )


def train(job: Job) -> None:
    network = PenNetwork()
    if job.start:
        example, _ = _tensors(_grids(job.stock, job.rng(), EXAMPLES))
        restore_with_head(network, job.start, example)
    network = network.to(memory_format=torch.channels_last)
    fit(network, job, partial(_losses, network, job.stock), wide_kernels(network))
    axes = {
        name: {2: f"{name}_rows", 3: f"{name}_columns"} for name in ("ink", "traces")
    }
    export(network, (torch.zeros(1, 3, 96, 96),), axes, job.out, traces=TRACES)
    report(job, partial(_score, _grids(job.stock, job.rng(), TEST_GRIDS, unseen=True)))


def _score(grids: list[Example], run: Run) -> str:
    seen = np.array([run(ink=np.float32(ink[None]))[0][0] > 0 for ink, _ in grids])
    traces = np.array([own for _, own in grids])
    right = (seen * traces).sum()
    return f"{right / traces.sum():.1%} of the traces are seen, {right / seen.sum():.1%} rightly"
