"""A network to its ONNX file and manifest, and back."""

import hashlib
import json
from itertools import zip_longest
from pathlib import Path

import onnx
import torch
from torch import nn


def _opened(path: Path) -> tuple[onnx.GraphProto, dict[str, torch.Tensor]]:
    graph, as_array = onnx.load(path).graph, onnx.numpy_helper.to_array
    return graph, {own.name: torch.tensor(as_array(own)) for own in graph.initializer}


def exported_layers(path: Path) -> list[list[torch.Tensor]]:
    """The weights of each layer that has any, in order and in full precision."""
    graph, known = _opened(path)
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
    graph, known = _opened(path)
    products = (node for node in graph.node if node.op_type == "MatMul")
    for node in [node for node in products if node.input[1] in known]:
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
    """Give each convolution its exported weights, in the order that they run.

    Exporting folds its normalisation into it, so that is measured again on the `example`.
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
    """`axes` names the inputs and then the outputs, each with the axes that vary."""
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


@torch.no_grad()
def restore_with_head(network: nn.Module, start: Path, example: torch.Tensor) -> None:
    """For a network of such blocks, and one last convolution."""
    *layers, (weight, bias) = exported_layers(start)
    restore_blocks(network, layers, example)
    network.head.weight.copy_(weight)
    network.head.bias.copy_(bias)
