"""The grid judge: a small network over a lattice's map of evidence."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from sopaletras.detection.grid.judge.scoring import choose_cells
from tools.train.exporting import export, restore_by_name
from tools.train.fitting import Run, batches_by_size, fit, report
from tools.train.job import Job
from tools.train.lattice_pages import GridSample, collect

CHANNELS = 24
BATCH = 16


def _mean(
    values: torch.Tensor, weights: torch.Tensor, axes: tuple[int, ...]
) -> torch.Tensor:
    return (values * weights).sum(axes, keepdim=True) / (
        weights.sum(axes, keepdim=True) + 0.5
    )


class _Layer(nn.Module):
    """Each cell hears from its neighbours, and from the likely letters of its row, its
    column and the whole lattice.
    """

    def __init__(self) -> None:
        super().__init__()
        self.near, self.out = (
            nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1),
            nn.Conv2d(CHANNELS, CHANNELS, 1),
        )
        self.far, self.gate = (
            nn.ModuleList(
                nn.Conv2d(CHANNELS, CHANNELS, 1, bias=False) for _ in range(3)
            ),
            nn.Conv2d(CHANNELS, 1, 1),
        )

    def forward(self, state: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        weights = self.gate(state).sigmoid() * mask
        heard = sum(
            far(_mean(state, weights, axes))
            for far, axes in zip(self.far, ((2,), (3,), (2, 3)), strict=True)
        )
        return (state + self.out((self.near(state) + heard).relu())) * mask


class GridJudge(nn.Module):
    """Gives each cell's log odds of belonging, and the lattice's of being a word search
    and of being whole.
    """

    def __init__(self, features: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Conv2d(features, 2 * CHANNELS, 1),
            nn.ReLU(),
            nn.Conv2d(2 * CHANNELS, CHANNELS, 1),
        )
        self.layers = nn.ModuleList(_Layer() for _ in range(4))
        self.cell = nn.Conv2d(CHANNELS, 1, 1)
        self.totals = nn.Sequential(
            nn.Linear(2 * CHANNELS, 2 * CHANNELS), nn.ReLU(), nn.Linear(2 * CHANNELS, 2)
        )

    def forward(
        self, features: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        mask = torch.ones_like(features[:, :1]) if mask is None else mask
        state = self.embed(features) * mask
        for layer in self.layers:
            state = layer(state, mask)
        belonging = self.cell(state)
        pooled = [
            _mean(state, belonging.detach().sigmoid() * mask, (2, 3)).flatten(1),
            state.relu().amax((2, 3)),
        ]
        return belonging[:, 0], self.totals(torch.cat(pooled, 1))


def _losses(
    network: GridJudge, samples: list[GridSample], rng: np.random.Generator, _: int
) -> Iterator[torch.Tensor]:
    for chosen in batches_by_size(
        [
            each.members.shape[0] * 100 + each.members.shape[1] // 4 * 2000
            for each in samples
        ],
        BATCH,
        rng,
    ):
        batch = [samples[at] for at in chosen]
        rows, columns = np.max([each.members.shape for each in batch], 0)
        stacked = np.zeros(
            (len(batch), len(batch[0].features) + 2, rows, columns), np.float32
        )
        for slot, each in zip(stacked, batch, strict=True):
            own = slot[:, : each.members.shape[0], : each.members.shape[1]]
            own[0], own[1], own[2:] = 1, each.members, each.features
            # Another page's reading is never quite the same.
            own[2:] += rng.normal(0, 0.04, (len(each.features), 1, 1))
        mask, members, features = torch.from_numpy(stacked).split(
            [1, 1, stacked.shape[1] - 2], 1
        )
        belonging, totals = network(
            features.contiguous(memory_format=torch.channels_last), mask
        )
        by_cell = (
            surprise(belonging, members[:, 0], reduction="none") * mask[:, 0]
        ).sum((1, 2))
        wanted = torch.tensor(
            [(each.is_puzzle, each.is_whole) for each in batch], dtype=torch.float32
        )
        # One wrong cell spoils a grid, so a lattice that is hopeless must not drown out
        # those that are nearly right.
        yield torch.log1p(by_cell / 3).mean() + 0.6 * surprise(totals, wanted)


def train(job: Job) -> None:
    samples, unseen = job.examples(collect), job.examples(collect, unseen=True)
    features = len(samples[0].features)
    network = GridJudge(features)
    if job.start:
        restore_by_name(network, job.start)
    network = network.to(memory_format=torch.channels_last)
    hidden = [
        own for own in network.layers.parameters() if own.dim() > 1 and len(own) > 1
    ]
    fit(network, job, partial(_losses, network, samples), hidden)
    axes = {
        "features": {2: "rows", 3: "columns"},
        "belonging": {1: "rows", 2: "columns"},
    }
    example = (torch.zeros(1, features, 5, 6),)
    export(network, example, axes | {"totals": {}}, job.out, features=features)
    report(job, partial(_score, unseen))


def _score(samples: list[GridSample], run: Run) -> str:
    kinds, shapes = [], []
    for sample in samples:
        (belonging,), (totals,) = run(features=np.float32(sample.features[None]))
        kinds.append((totals[0] > 0) == sample.is_puzzle)
        if sample.is_puzzle and sample.is_whole:
            shapes.append((choose_cells(belonging) == sample.members).all())
    return (
        f"{np.mean(kinds):.2%} of {len(kinds)} lattices are rightly taken or refused, "
        f"and {np.mean(shapes):.2%} of {len(shapes)} outlines are exact"
    )
