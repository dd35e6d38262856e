"""Train the pen network, and report how well it sees marks on grids in font families
that it never saw.
"""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from sopaletras.values.pen import TRACES
from tools.train.fitting import export, exported_layers, fit, restore_blocks
from tools.train.networks import PenNetwork
from tools.train.pen_grids import draw_grid

BATCH = 12
NEW_GRIDS = 3  # for each batch: drawing a grid takes longer than learning from it
POOL = 1500
TRACE_WEIGHT = 1.5
TEST_GRIDS = 300
RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT = range(1, 5)

Example = tuple[np.ndarray, np.ndarray]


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
    ink, traces = (
        torch.from_numpy(np.stack(part)).float() for part in zip(*examples, strict=True)
    )
    return ink.contiguous(memory_format=torch.channels_last), traces


def _losses(network: PenNetwork, rng: np.random.Generator) -> Iterator[torch.Tensor]:
    pool = deque((draw_grid(rng) for _ in range(POOL // 10)), POOL)
    while True:
        pool.extend(draw_grid(rng) for _ in range(NEW_GRIDS))
        ink, traces = _tensors(
            [_varied(pool[at], rng) for at in rng.integers(len(pool), size=BATCH)]
        )
        yield 20 * binary_cross_entropy_with_logits(
            network(ink), traces, pos_weight=torch.tensor(TRACE_WEIGHT)
        )


@torch.no_grad()
def _go_on_from(network: PenNetwork, start: Path, rng: np.random.Generator) -> None:
    *layers, (weight, bias) = exported_layers(start)
    restore_blocks(network, layers, _tensors([draw_grid(rng) for _ in range(100)])[0])
    network.head.weight.copy_(weight)
    network.head.bias.copy_(bias)


def train(out: Path, steps: int, seed: int, rate: float, start: Path | None) -> None:
    network, rng = PenNetwork(), np.random.default_rng(seed)
    if start:
        _go_on_from(network, start, rng)
    network = network.to(memory_format=torch.channels_last)
    axes = {
        name: {2: f"{name}_rows", 3: f"{name}_columns"} for name in ("ink", "traces")
    }

    def save() -> None:
        export(network, (torch.zeros(1, 3, 96, 96),), axes, out, traces=TRACES)

    hidden = [
        weight
        for weight in network.parameters()
        if weight.dim() == 4 and min(weight.shape[:2]) >= 16
    ]
    fit(network, _losses(network, rng), steps, rate, save, hidden)
    ink, traces = _tensors([draw_grid(rng, held_out=True) for _ in range(TEST_GRIDS)])
    with torch.no_grad():
        seen = torch.cat([network(part) > 0 for part in ink.split(BATCH)])
    right = (seen * traces).sum()
    print(
        f"{right / traces.sum():.1%} of the traces are seen, and {right / seen.sum():.1%} of those seen are there"
    )
