"""Runs the product's networks on NumPy, with the convolutions in WebAssembly.

ONNX Runtime's own web build can only be awaited, and reserves more memory than an
iPhone grants. The site's build has turned each ONNX file into a list of nodes and their
constants.
"""

import json
import math
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from bridge import convolve, filterOf
from pyodide.ffi import to_js

Array = np.ndarray
FLOAT = 1  # ONNX's code for the type
CHANNELS_LAST, CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)

# Both are by the identity of a constant, which lives as long as the worker.
_filters = dict[int, Any]()
_kernels = dict[int, Array]()


def _conv(
    x: Array, weight: Array, bias: Array | None = None, **settings: Sequence[int]
) -> Array:
    if id(weight) not in _filters:
        values = np.ascontiguousarray(weight.transpose(2, 3, 1, 0), np.float32)
        biases = (
            np.zeros(len(weight), np.float32)
            if bias is None
            else bias.astype(np.float32)
        )
        _filters[id(weight)] = filterOf(
            to_js(values.reshape(-1)), to_js(values.shape), to_js(biases)
        )
    x = np.ascontiguousarray(x.transpose(CHANNELS_LAST), np.float32)
    output = convolve(
        to_js(x.reshape(-1)), to_js(x.shape), _filters[id(weight)], to_js(settings)
    )
    y = np.empty(tuple(output.shape), np.float32)
    output.values.assign_to(y.reshape(-1))
    return y.transpose(CHANNELS_FIRST)


def _quantise(x: Array, scale: Array, zero: Array) -> Array:
    """Its 8-bit levels are kept as floats, which hold them exactly."""
    return np.clip(np.rint(x / scale) + zero, 0, 255)


def _dequantise(x: Array, scale: Array, zero: Array) -> Array:
    return (x - zero) * scale


def _rescaled(sums: Array, factor: Array, zero: Array) -> Array:
    return np.clip(np.rint(sums * factor) + zero, 0, 255)


def _quantised_conv(x: Array, *constants: Array, **settings: Sequence[int]) -> Array:
    scale, zero, weight, weight_scales, _, out_scale, out_zero, bias = constants
    sums = _conv(x - zero, weight, bias, **settings)
    return _rescaled(sums, (scale * weight_scales / out_scale)[:, None, None], out_zero)


def _dense(x: Array, weight: Array, bias: Array | None = None) -> Array:
    """A matrix product as a convolution: NumPy has no fast one here. `weight` has a
    column for each output.
    """
    kernel = _kernels.setdefault(id(weight), weight.T[..., None, None])
    rows = x.reshape(1, -1, 1, x.shape[-1]).transpose(CHANNELS_FIRST)
    y = _conv(rows, kernel, bias, pads=[0] * 4, strides=[1, 1], dilations=[1, 1])
    return y.transpose(CHANNELS_LAST).reshape(*x.shape[:-1], -1)


def _quantised_matmul(x: Array, *constants: Array) -> Array:
    scale, zero, weight, weight_scales, _, out_scale, out_zero = constants
    return _rescaled(
        _dense(x - zero, weight), scale * weight_scales / out_scale, out_zero
    )


def _quantised_gemm(x: Array, *constants: Array, **_: Any) -> Array:
    scale, zero, weight, weight_scales, _zeros, bias, out_scale, out_zero = constants
    sums = (x - zero) @ weight.T.astype(np.float32) + bias.astype(np.float32)
    return _rescaled(sums, scale * weight_scales / out_scale, out_zero)


def _slice(
    x: Array, starts: Array, ends: Array, axes: Array, steps: Array | None = None
) -> Array:
    cuts = [slice(None)] * x.ndim
    for at, axis in enumerate(axes.tolist()):
        cuts[axis] = slice(
            int(starts[at]), int(ends[at]), None if steps is None else int(steps[at])
        )
    return x[tuple(cuts)]


def _normalised(
    x: Array, gain: Array, bias: Array, *, axis: int, epsilon: float
) -> Array:
    return (x - x.mean(axis, keepdims=True)) / np.sqrt(
        x.var(axis, keepdims=True) + epsilon
    ) * gain + bias


def _batch_normalised(x: Array, *constants: Array, epsilon: float, **_: Any) -> Array:
    gain, bias, mean, variance = constants
    return (x - mean) / np.sqrt(variance + epsilon) * gain + bias


def _softmax(x: Array, axis: int) -> Array:
    powers = np.exp(x - x.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)


def _enlarged(x: Array, _: None, scales: Array, **settings: Any) -> Array:
    """By whole factors, to the nearest pixel."""
    return (
        x.transpose(CHANNELS_LAST)
        .repeat(int(scales[2]), 1)
        .repeat(int(scales[3]), 2)
        .transpose(CHANNELS_FIRST)
    )


def _depth_to_space(x: Array, blocksize: int, mode: str) -> Array:
    count, _, rows, columns = x.shape
    blocks = x.reshape(count, -1, blocksize, blocksize, rows, columns).transpose(
        0, 1, 4, 2, 5, 3
    )
    return blocks.reshape(count, -1, rows * blocksize, columns * blocksize)


def _whole(numbers: Array) -> tuple[int, ...]:
    return tuple(numbers.tolist())


OPERATIONS: dict[str, Callable[..., Any]] = {
    "Abs": np.abs,
    "Add": np.add,
    "And": np.logical_and,
    "BatchNormalization": _batch_normalised,
    "Cast": lambda x, to: x.astype(np.float32 if to == FLOAT else np.int64),
    "Clip": np.clip,
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "ConstantOfShape": lambda shape, value: np.full(
        _whole(shape), value[0], value.dtype
    ),
    "Conv": _conv,
    "Dense": _dense,
    "DepthToSpace": _depth_to_space,
    "DequantizeLinear": _dequantise,
    "Div": lambda a, b: a // b if a.dtype.kind == "i" else a / b,
    "Equal": np.equal,
    "Expand": lambda x, shape: np.broadcast_to(
        x, np.broadcast_shapes(x.shape, _whole(shape))
    ),
    "Flatten": lambda x, axis: x.reshape(math.prod(x.shape[:axis]), -1),
    "Gather": lambda x, indices, axis: np.take(x, indices.astype(np.intp), axis),
    "GatherElements": lambda x, indices, axis: np.take_along_axis(
        x, indices.astype(np.intp), axis
    ),
    "Gemm": lambda x, weight, bias, **_: x @ weight.T + bias,
    "LayerNormalization": _normalised,
    "Log": np.log,
    "MatMul": np.matmul,
    "Max": lambda *parts: reduce(np.maximum, parts),
    "Mul": np.multiply,
    "Not": np.logical_not,
    "Pow": np.power,
    "QGemm": _quantised_gemm,
    "QLinearConv": _quantised_conv,
    "QLinearMatMul": _quantised_matmul,
    "QuantizeLinear": _quantise,
    "Reciprocal": np.reciprocal,
    "ReduceMax": lambda x, axes, keepdims: x.max(_whole(axes), keepdims=bool(keepdims)),
    "ReduceSum": lambda x, axes, keepdims: x.sum(_whole(axes), keepdims=bool(keepdims)),
    "Relu": lambda x: np.maximum(x, 0),
    "Reshape": lambda x, shape, **_: x.reshape(
        [side or x.shape[at] for at, side in enumerate(shape.tolist())]
    ),
    "Resize": _enlarged,
    "Shape": lambda x: np.array(x.shape, np.int64),
    "Sigmoid": lambda x: 0.5 + 0.5 * np.tanh(x / 2),
    "Sign": np.sign,
    "Slice": _slice,
    "Softmax": _softmax,
    "Split": lambda x, sizes, axis: np.split(x, np.cumsum(sizes)[:-1].tolist(), axis),
    "Squeeze": lambda x, axes: x.squeeze(_whole(axes)),
    "Sub": np.subtract,
    "Transpose": lambda x, perm: x.transpose(perm),
    "Unsqueeze": lambda x, axes: np.expand_dims(x, _whole(axes)),
    "Where": np.where,
}


class SessionOptions:
    def add_session_config_entry(self, name: str, value: str) -> None:
        """Those that the product sets are about threads, and there is one here."""


class InferenceSession:
    def __init__(self, path: str, _: SessionOptions, providers: Sequence[str]) -> None:
        self._graph = json.loads(
            Path(path).with_suffix(".graph.json").read_text("utf-8")
        )
        self._constants = dict(np.load(Path(path).with_suffix(".npz")))

    def run(self, _: None, inputs: dict[str, Array]) -> list[Array]:
        values: dict[str, Any] = {"": None, **self._constants, **inputs}
        for node in self._graph["nodes"]:
            result = OPERATIONS[node["operation"]](
                *(values[name] for name in node["inputs"]), **node["settings"]
            )
            values.update(
                zip(
                    node["outputs"],
                    result if isinstance(result, list) else [result],
                    strict=True,
                )
            )
            for name in node["frees"]:
                del values[name]
        return [np.ascontiguousarray(values[name]) for name in self._graph["outputs"]]
