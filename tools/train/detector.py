"""Train the text detector."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from numpy.random import Generator
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from tools.synth.texts.words import shuffled
from tools.train.exporting import export, restore_with_head
from tools.train.fitting import Run, fit, report, wide_kernels
from tools.train.job import Job
from tools.train.networks import DetectorNetwork
from tools.train.page_crops import Crop, CropCutter
from tools.train.stock import Stock

BATCH = 10
PAGES = {"any": 10, "riddles": 1.5, "crowded": 1, "terminal": 0.5}
CROPS = 20  # of a page
TEXT_WEIGHT = 2.0  # a line that is missed costs more than one that is imagined
TRAITS = ("log_height", "log_pitch", "light", "turned")
TEST_CROPS, EXAMPLES = 2000, 200


def _crops(
    stock: Stock, rng: Generator, count: int, unseen: bool = False
) -> list[Crop]:
    cutters = (
        CropCutter(stock.any(rng, PAGES, unseen=unseen))
        for _ in range(count // CROPS + 1)
    )
    return shuffled(rng, [cutter.cut(rng) for cutter in cutters for _ in range(CROPS)])


def _tensors(crops: list[Crop]) -> dict[str, torch.Tensor]:
    return {
        name: torch.tensor(np.stack([vars(crop)[name] for crop in crops])).float()
        for name in vars(crops[0])
    }


def _loss(network: DetectorNetwork, batch: dict[str, torch.Tensor]) -> torch.Tensor:
    core, traits = network(
        batch["grey"][:, None].contiguous(memory_format=torch.channels_last)
    )
    weights = batch["weights"] * (1 + (TEXT_WEIGHT - 1) * batch["core"])
    marking = binary_cross_entropy_with_logits(core[:, 0], batch["core"], weights)
    sizes = smooth_l1_loss(
        traits[:, :2], batch["traits"][:, :2], reduction="none", beta=0.05
    )
    kinds = binary_cross_entropy_with_logits(
        traits[:, 2:], batch["traits"][:, 2:], reduction="none"
    )
    errors = 2 * sizes[:, 0] + 0.6 * sizes[:, 1] + 0.5 * kinds.sum(1)
    return 10 * marking + (errors * batch["known"]).sum() / (batch["known"].sum() + 1)


def _losses(
    network: DetectorNetwork, stock: Stock, rng: Generator, steps: int
) -> Iterator[torch.Tensor]:
    crops = _crops(stock, rng, steps * BATCH)
    for first in range(0, steps * BATCH, BATCH):
        yield _loss(network, _tensors(crops[first : first + BATCH]))


def train(job: Job) -> None:
    network = DetectorNetwork()
    if job.start:
        example = _tensors(_crops(job.stock, job.rng(), EXAMPLES))["grey"][:, None]
        restore_with_head(network, job.start, example)
    network = network.to(memory_format=torch.channels_last)
    fit(network, job, partial(_losses, network, job.stock), wide_kernels(network))
    names = ("grey", "core", "traits")
    axes = {name: {2: f"{name}_rows", 3: f"{name}_columns"} for name in names}
    export(network, (torch.zeros(1, 1, 64, 64),), axes, job.out, traits=TRAITS)
    report(job, partial(_score, _crops(job.stock, job.rng(), TEST_CROPS, unseen=True)))


def _score(crops: list[Crop], run: Run) -> str:
    cores = [run(grey=np.float32(crop.grey[None, None]))[0][0, 0] for crop in crops]
    marked = (np.array(cores) > 0) & (np.array([own.weights for own in crops]) > 0.5)
    wanted = np.array([crop.core for crop in crops]) > 0.5
    right = (marked & wanted).sum()
    return f"{right / wanted.sum():.1%} of lines' pixels are marked, {right / marked.sum():.1%} rightly"
