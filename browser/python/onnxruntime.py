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
from bridge import add, convolve, enlarge, hold, toLevels, view
from pyodide.ffi import to_js

Array = np.ndarray
CHANNELS_LAST, CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
MAX_LEVEL = 255
# Pixels. A filter that is kept also keeps a table as large as the last map that it saw.
LARGE_MAP = 10_000
POINTWISE: dict[str, Any] = {"pads": [0] * 4, "strides": [1, 1], "dilations": [1, 1]}

# By the identity of the weights, which live as long as the worker.
_filters = dict[int, tuple["Held", "Held"]]()


class Held:
    """Maps that stay in WebAssembly from one convolution to the next, channels last."""

    def __init__(self, tensor: Any) -> None:
        self.tensor = tensor

    def __del__(self) -> None:
        self.tensor.dispose()

    @classmethod
    def of(cls, array: Array) -> "Held":
        return cls(hold(np.ascontiguousarray(array, np.float32)))

    def array(self) -> Array:
        maps = np.empty(tuple(self.tensor.shape), np.float32)
        view(self.tensor).assign_to(maps.reshape(-1))
        return maps.transpose(CHANNELS_FIRST)


def _held(x: Array | Held) -> Held:
    return x if isinstance(x, Held) else Held.of(x.transpose(CHANNELS_LAST))


def _plain(x: Any) -> Any:
    return x.array() if isinstance(x, Held) else x


def _conv(
    x: Array | Held, weight: Array, bias: Array | None = None, **settings: Any
) -> Held:
    """A weight of two axes is a matrix, with a column for each output."""
    if id(weight) not in _filters:
        kernel = weight.transpose(2, 3, 1, 0) if weight.ndim > 2 else weight[None, None]
        biases = np.zeros(kernel.shape[-1]) if bias is None else bias
        _filters[id(weight)] = Held.of(kernel), Held.of(biases)
    held = (_held(x), *_filters[id(weight)])
    if math.prod(tuple(held[0].tensor.shape)[1:3]) > LARGE_MAP:
        del _filters[id(weight)]
    return Held(convolve(*(own.tensor for own in held), to_js(settings)))


def _dense(x: Array, weight: Array, **settings: Any) -> Array:
    """A matrix product as a convolution: NumPy has no fast one here."""
    rows = Held.of(x.reshape(1, -1, 1, x.shape[-1]))
    y = _conv(rows, weight, **POINTWISE, **settings).array()
    return y.transpose(CHANNELS_LAST).reshape(*x.shape[:-1], -1)


def _add(a: Array | Held, b: Array | Held) -> Array | Held:
    if isinstance(a, Held) and isinstance(b, Held):
        return Held(add(a.tensor, b.tensor))
    return _plain(a) + _plain(b)


def _enlarged(x: Array | Held, _: None, scales: Array) -> Held:
    """By whole factors, to the nearest pixel."""
    held = _held(x)
    return Held(enlarge(held.tensor, *scales[2:].tolist()))


def _levels(zero: Array) -> tuple[int, int]:
    """An 8-bit level is kept as a float, and counted from its zero."""
    return -int(zero), MAX_LEVEL - int(zero)


def _quantise(x: Array, scale: Array, zero: Array) -> Array:
    return np.clip(np.rint(x / scale), *_levels(zero))


def _quantised_conv(x: Array | Held, *constants: Array, **settings: Any) -> Held:
    """Whole numbers are summed before they are scaled, or some would round otherwise."""
    scale, _, weight, weight_scales, _, out_scale, out_zero, bias = constants
    sums = _conv(x, weight, bias, **settings)
    gains = Held.of(scale * weight_scales / out_scale)
    return Held(toLevels(sums.tensor, gains.tensor, *_levels(out_zero)))


def _quantised_matmul(x: Array, *constants: Array) -> Array:
    scale, _, weight, weight_scales, _, out_scale, out_zero = constants
    return _quantise(_dense(x, weight) * scale * weight_scales, out_scale, out_zero)


def _quantised_gemm(x: Array, *constants: Array) -> Array:
    scale, _, weight, weight_scales, _, bias, out_scale, out_zero = constants
    sums = x @ weight.T.astype(np.float32) + bias.astype(np.float32)
    return _quantise(sums * scale * weight_scales, out_scale, out_zero)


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


def _batch_normalised(x: Array, *constants: Array, epsilon: float) -> Array:
    gain, bias, mean, variance = constants
    return (x - mean) / np.sqrt(variance + epsilon) * gain + bias


def _softmax(x: Array, axis: int) -> Array:
    powers = np.exp(x - x.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)


def _depth_to_space(x: Array, blocksize: int) -> Array:
    count, _, rows, columns = x.shape
    blocks = x.reshape(count, -1, blocksize, blocksize, rows, columns).transpose(
        0, 1, 4, 2, 5, 3
    )
    return blocks.reshape(count, -1, rows * blocksize, columns * blocksize)


def _whole(numbers: Array) -> tuple[int, ...]:
    return tuple(numbers.tolist())


# These take maps as they are held. All the others take arrays.
ON_HELD = ("Add", "Conv", "QLinearConv", "Resize")
OPERATIONS: dict[str, Callable[..., Any]] = {
    "Abs": np.abs,
    "Add": _add,
    "And": np.logical_and,
    "BatchNormalization": _batch_normalised,
    "Cast": lambda x: x.astype(np.float32),
    "Clip": np.clip,
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "ConstantOfShape": lambda shape, value: np.full(
        _whole(shape), value[0], value.dtype
    ),
    "Conv": _conv,
    "Dense": _dense,
    "DepthToSpace": _depth_to_space,
    "DequantizeLinear": lambda x, scale, _: x * scale,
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
    "Gemm": lambda x, weight, bias: x @ weight.T + bias,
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
    "Reshape": lambda x, shape: x.reshape(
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
            given = [values[name] for name in node["inputs"]]
            if node["operation"] not in ON_HELD:
                given = list(map(_plain, given))
            result = OPERATIONS[node["operation"]](*given, **node["settings"])
            results = result if isinstance(result, list) else [result]
            values.update(zip(node["outputs"], results, strict=True))
            for name in node["frees"]:
                del values[name]
        outputs = (_plain(values[name]) for name in self._graph["outputs"])
        return list(map(np.ascontiguousarray, outputs))
