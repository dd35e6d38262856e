"""What every network's training shares: the loop, its checkpoints and its report."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from numpy.random import Generator
from torch import nn

from tools.train.job import Job
from tools.train.whitening import WhitenedSteps

WEIGHT_DECAY = 0.03
WIDE = 16  # channels, in and out, from which a kernel takes whitened steps
ROUND = 500  # steps between two checkpoints

torch.set_num_threads(1)  # so that the seed alone fixes the weights
torch.set_flush_denormal(True)
torch.manual_seed(0)

Losses = Callable[[Generator, int], Iterator[torch.Tensor]]
Run = Callable[..., list[np.ndarray]]  # a network's outputs, from its inputs by name


def fit(
    network: nn.Module, job: Job, losses: Losses, hidden: Sequence[nn.Parameter]
) -> None:
    """The `hidden` weights take whitened steps, and the rest Adam's.

    `losses` gives those of one round of so many steps. Each round has dice of its own,
    so a run that was stopped ends with the weights of one that was not.
    """
    steps, checkpoint = job.recipe.steps, job.scratch / "checkpoint.pt"
    rest = [
        own for own in network.parameters() if not any(own is each for each in hidden)
    ]
    adam = torch.optim.AdamW(rest, weight_decay=WEIGHT_DECAY, fused=True)
    optimisers = [adam, WhitenedSteps(hidden, WEIGHT_DECAY)]
    shape = {"pct_start": 0.06, "anneal_strategy": "linear", "final_div_factor": 20}
    schedules = [
        torch.optim.lr_scheduler.OneCycleLR(own, job.recipe.rate, steps, **shape)
        for own in optimisers
    ]
    parts = (network, *optimisers, *schedules)
    states = torch.load(checkpoint) if checkpoint.exists() else ()
    for part, state in zip(parts, states, strict=False):
        part.load_state_dict(state)

    network.train()
    for done in range(schedules[0].last_epoch, steps, ROUND):
        count, started, total = min(ROUND, steps - done), time.monotonic(), 0.0
        torch.manual_seed(job.rng(done).integers(2**32))
        for loss in islice(losses(job.rng(1, done), count), count):
            network.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 2)
            for own in (*optimisers, *schedules):
                own.step()
            total += loss.item()
        partial = checkpoint.with_suffix(".partial")
        torch.save([own.state_dict() for own in parts], partial)
        partial.replace(checkpoint)
        progress = f"step {done + count} of {steps}, loss {total / count:.3f}"
        print(f"{job.recipe.name}: {progress}, {time.monotonic() - started:.0f} s")
    network.eval()


def report(job: Job, score: Callable[[Run], str]) -> None:
    """Say how its start and its new weights do, in unseen fonts."""
    for name, path in (("before", job.start), ("after", job.out)):
        if path:
            print(f"{job.recipe.name}, {name}: {score(_runner(path))}")


def _runner(path: Path) -> Run:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return lambda **inputs: session.run(None, inputs)


def on_channels_last(array: np.ndarray) -> torch.Tensor:
    """The order in which the processor convolves fastest."""
    return torch.from_numpy(array).float().contiguous(memory_format=torch.channels_last)


def wide_kernels(network: nn.Module) -> list[nn.Parameter]:
    kernels = (own for own in network.parameters() if own.dim() == 4)
    return [own for own in kernels if min(own.shape[:2]) >= WIDE]


def batches_by_size(
    sizes: Sequence[int], batch: int, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Without end, and each of like sizes, so that little is padding."""
    while True:
        order = np.argsort(np.array(sizes) * rng.uniform(0.95, 1.05, len(sizes)))
        yield from rng.permutation(order[len(order) % batch :].reshape(-1, batch))
