"""What every training run shares: the loop, and saving a network with its manifest."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from tools.train.whitening import WhitenedSteps

WEIGHT_DECAY = 0.03
STEPS_PER_SAVE = 500  # so that an interrupted run still leaves a network


def fit(
    network: nn.Module,
    losses: Iterator[torch.Tensor],
    steps: int,
    rate: float,
    save: Callable[[], None],
    hidden: Sequence[nn.Parameter] = (),
) -> None:
    """The `hidden` weights take whitened steps, and the rest Adam's."""
    rest = [
        each
        for each in network.parameters()
        if not any(each is other for other in hidden)
    ]
    optimisers = [torch.optim.AdamW(rest, weight_decay=WEIGHT_DECAY, fused=True)]
    optimisers += [WhitenedSteps(hidden, WEIGHT_DECAY)] if hidden else []
    schedules = [
        torch.optim.lr_scheduler.OneCycleLR(
            each,
            rate,
            total_steps=steps,
            pct_start=0.06,
            anneal_strategy="linear",
            final_div_factor=20,
        )
        for each in optimisers
    ]
    started, running = time.monotonic(), 0.0
    for step, loss in zip(range(1, steps + 1), losses, strict=False):
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        for each in (*optimisers, *schedules):
            each.step()
        running += max(0.005, 1 / step) * (loss.item() - running)
        if step % STEPS_PER_SAVE == 0 or step == steps:
            network.eval()
            save()
            network.train()
            print(
                f"step {step} of {steps}: loss {running:.3f} after {time.monotonic() - started:.0f} s",
                flush=True,
            )
    network.eval()


def exported_layers(path: Path) -> list[list[torch.Tensor]]:
    """The weights of each of its layers that has any, in order and in full
    precision.
    """
    graph = onnx.load(path).graph
    known = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each))
        for each in graph.initializer
    }
    layers = []
    for node in graph.node:
        own = [known[name] for name in node.input if name in known]
        if node.op_type in ("QLinearConv", "QLinearMatMul", "QGemm"):
            layers.append(_widened(own, node.op_type))
        elif own and node.op_type not in ("QuantizeLinear", "DequantizeLinear"):
            layers.append(own)
    return layers


def _widened(inputs: list[torch.Tensor], operation: str) -> list[torch.Tensor]:
    """An 8-bit layer's weight and bias. Each output has a scale of its own."""
    input_scale, _, weight, scales, _, *rest = inputs
    biases = [each * scales * input_scale for each in rest if each.dtype == torch.int32]
    if operation == "QLinearMatMul":
        return [weight * scales]
    return [weight * scales.reshape(-1, *[1] * (weight.dim() - 1)), *biases]


def restore_by_name(network: nn.Module, path: Path) -> None:
    """For a network of linear layers.

    Exporting turns their weights round, and leaves their names on the nodes. A layer
    may have gained inputs or outputs since, which come last and begin at 0.
    """
    graph = onnx.load(path).graph
    known = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each))
        for each in graph.initializer
    }
    for node in (
        node
        for node in graph.node
        if node.op_type == "MatMul" and node.input[1] in known
    ):
        steps = node.name.split("/")[1:-1]
        module = ".".join(
            step
            for step, inner in zip_longest(steps, steps[1:], fillvalue="")
            if f"{step}." not in inner
        )
        known[f"{module}.weight"] = known[node.input[1]].T
    for name, weights in network.state_dict().items():
        weights.zero_()[tuple(map(slice, known[name].shape))] = known[name]


@torch.no_grad()
def restore_blocks(
    network: nn.Module, layers: list[list[torch.Tensor]], example: torch.Tensor
) -> None:
    """Give each convolution with a normalisation its exported weights, in the order
    that the network runs them.

    Exporting folds the normalisation into the convolution, so it is measured again on
    the `example`.
    """
    waiting = iter(layers)

    def restore(block: nn.Sequential, inputs: tuple[torch.Tensor]) -> None:
        (convolution, norm, _), (weight, bias) = block, next(waiting)
        convolution.weight.copy_(weight)
        passing = convolution(*inputs)
        norm.weight.copy_((passing.var((0, 2, 3)) + norm.eps).sqrt())
        norm.bias.copy_(passing.mean((0, 2, 3)) + bias)
        convolution.weight.mul_(
            1.5 / weight.flatten(1).norm(dim=1).clamp(min=1e-6)[:, None, None, None]
        )

    blocks = [
        each
        for each in network.modules()
        if isinstance(each, nn.Sequential) and isinstance(each[0], nn.Conv2d)
    ]
    hooks = [block.register_forward_pre_hook(restore) for block in blocks]
    network.train()(example)
    for hook in hooks:
        hook.remove()


def export(
    network: nn.Module,
    example: tuple[torch.Tensor, ...],
    axes: dict[str, dict[int, str]],
    out: Path,
    **manifest: object,
) -> None:
    """`axes` names the inputs and then the outputs, each with the axes that
    may vary.
    """
    names, partial = list(axes), out.with_suffix(".partial")
    inputs, outputs = names[: len(example)], names[len(example) :]
    torch.onnx.export(
        network,
        example,
        partial,
        input_names=inputs,
        output_names=outputs,
        dynamic_axes=axes,
        dynamo=False,
    )
    partial.replace(out)
    write_manifest(out, manifest)


def write_manifest(weights: Path, manifest: dict[str, object]) -> None:
    versioned = manifest | {
        "version": hashlib.sha256(weights.read_bytes()).hexdigest()[:12]
    }
    weights.with_suffix(".json").write_text(
        json.dumps(versioned, ensure_ascii=False) + "\n", "utf-8"
    )


def batches_by_size(
    sizes: Sequence[int], batch: int, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Without end, and each of like sizes, so that little is padding."""
    while True:
        order = np.argsort(np.array(sizes) * rng.uniform(0.95, 1.05, len(sizes)))
        yield from rng.permutation(order[len(order) % batch :].reshape(-1, batch))
