"""Train the text detector, and report how well it marks lines in font families that it
never saw.
"""

from collections import deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from tools.synth.words import pick
from tools.train.fitting import export, exported_layers, fit, restore_blocks
from tools.train.networks import DetectorNetwork
from tools.train.page_crops import Crop, cut_crop, draw_page

BATCH = 10
POOL = 80  # pages that crops are cut from at a time
STEPS_PER_PAGE = 9
SEED_SPAN = 10_000_000  # between the pages of one seed and the next
TEXT_WEIGHT = 2.0  # a line that is missed costs more than one that is imagined
TRAITS = ("log_height", "log_pitch", "light", "turned")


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


def _losses(network: DetectorNetwork, seed: int) -> Iterator[torch.Tensor]:
    rng, seeds = np.random.default_rng(seed), count(seed * SEED_SPAN)
    pages = deque((draw_page(next(seeds)) for _ in range(POOL // 2)), POOL)
    while True:
        pages.append(draw_page(next(seeds)))
        for _ in range(STEPS_PER_PAGE):
            yield _loss(
                network,
                _tensors([cut_crop(pick(rng, pages), rng) for _ in range(BATCH)]),
            )


@torch.no_grad()
def _go_on_from(
    network: DetectorNetwork, start: Path, rng: np.random.Generator
) -> None:
    *layers, (weight, bias) = exported_layers(start)
    pages = [
        draw_page(int(seed)) for seed in rng.integers(SEED_SPAN, 2 * SEED_SPAN, 20)
    ]
    restore_blocks(
        network,
        layers,
        _tensors([cut_crop(page, rng) for page in pages * 3])["grey"][:, None],
    )
    network.head.weight.copy_(weight)
    network.head.bias.copy_(bias)


def train(out: Path, steps: int, seed: int, rate: float, start: Path | None) -> None:
    network = DetectorNetwork()
    if start:
        _go_on_from(network, start, np.random.default_rng(seed))
    network = network.to(memory_format=torch.channels_last)
    axes = {
        name: {2: f"{name}_rows", 3: f"{name}_columns"}
        for name in ("grey", "core", "traits")
    }

    def save() -> None:
        export(network, (torch.zeros(1, 1, 64, 64),), axes, out, traits=TRAITS)

    hidden = [
        weight
        for weight in network.parameters()
        if weight.dim() == 4 and min(weight.shape[:2]) >= 16
    ]
    fit(network, _losses(network, seed), steps, rate, save, hidden)
    _report(network, np.random.default_rng(seed))


@torch.no_grad()
def _report(network: DetectorNetwork, rng: np.random.Generator) -> None:
    pages = [draw_page(seed, held_out=True) for seed in range(30)]
    batch = _tensors([cut_crop(page, rng) for page in pages for _ in range(10)])
    marked = (network(batch["grey"][:, None])[0][:, 0] > 0) & (batch["weights"] > 0.5)
    wanted = batch["core"] > 0.5
    right = (marked & wanted).sum()
    print(
        f"{right / wanted.sum():.1%} of the lines' pixels are marked, and {right / marked.sum():.1%} of marks are right"
    )
