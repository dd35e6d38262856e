"""What every training run shares: the loop, and saving a network with its manifest."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

STEPS_PER_SAVE = 500  # so that an interrupted run still leaves a network


def fit(network: nn.Module, losses: Iterator[torch.Tensor], steps: int, rate: float, save: Callable[[], None]) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.06, anneal_strategy="linear", final_div_factor=20
    )
    started, running = time.monotonic(), 0.0
    for step, loss in zip(range(1, steps + 1), losses, strict=False):
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        running += max(0.005, 1 / step) * (loss.item() - running)
        if step % STEPS_PER_SAVE == 0 or step == steps:
            network.eval()
            save()
            network.train()
            print(f"step {step} of {steps}: loss {running:.3f} after {time.monotonic() - started:.0f} s", flush=True)
    network.eval()


def export(
    network: nn.Module,
    example: tuple[torch.Tensor, ...],
    axes: dict[str, dict[int, str]],
    out: Path,
    **manifest: object,
) -> None:
    """`axes` names the inputs and then the outputs, each with the axes that may vary."""
    names, partial = list(axes), out.with_suffix(".partial")
    inputs, outputs = names[: len(example)], names[len(example) :]
    torch.onnx.export(
        network, example, partial, input_names=inputs, output_names=outputs, dynamic_axes=axes, dynamo=False
    )
    partial.replace(out)
    version = hashlib.sha256(out.read_bytes()).hexdigest()[:12]
    out.with_suffix(".json").write_text(
        json.dumps({"version": version, **manifest}, ensure_ascii=False) + "\n", "utf-8"
    )


def batches_by_size(sizes: Sequence[int], batch: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Without end, and each of like sizes, so that little is padding."""
    while True:
        order = np.argsort(np.array(sizes) * rng.uniform(0.95, 1.05, len(sizes)))
        yield from rng.permutation(order[len(order) % batch :].reshape(-1, batch))
