"""An ONNX file as plain nodes and arrays, for browser/python/onnxruntime.py to run."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_WINDOW = ("dilations", "pads", "strides")
# The settings that the stand-in obeys. A node must give each of them.
OBEYED = {
    **dict.fromkeys(("Conv", "QLinearConv"), _WINDOW),
    **dict.fromkeys(("ReduceMax", "ReduceSum"), ("keepdims",)),
    **dict.fromkeys(("Concat", "Flatten", "Gather", "GatherElements"), ("axis",)),
    **dict.fromkeys(("Softmax", "Split"), ("axis",)),
    "BatchNormalization": ("epsilon",),
    "DepthToSpace": ("blocksize",),
    "LayerNormalization": ("axis", "epsilon"),
    "Transpose": ("perm",),
}
# Those for which it knows one value alone.
FIXED: dict[str, dict[str, object]] = {
    "Cast": {"to": onnx.TensorProto.FLOAT},
    "DepthToSpace": {"mode": "CRD"},
    "Gemm": {"transB": 1},
    "QGemm": {"transB": 1},
    "Resize": {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"},
}
# ONNX's defaults, which a node may spell out.
DEFAULTS = {
    "allowzero": 0,
    "alpha": 1,
    "beta": 1,
    "group": 1,
    "mode": "nearest",
    "training_mode": 0,
}
IDLE = ("kernel_shape", "momentum", "cubic_coeff_a")  # they change no result

Node = dict[str, Any]


def convert(path: Path) -> None:
    """Its two files take its place."""
    graph = onnx.load(path).graph
    constants = {
        tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer
    }
    nodes = [step for node in graph.node if (step := _step(node, constants))]
    outputs = [output.name for output in graph.output]
    nodes = _with_relus_fused(nodes, outputs)
    needed = {"", *constants, *outputs}
    for node in reversed(nodes):
        node["frees"] = sorted(set(node["inputs"]) - needed)
        needed.update(node["inputs"])
    np.savez(path.with_suffix(".npz"), **constants)
    path.with_suffix(".graph.json").write_text(
        json.dumps({"nodes": nodes, "outputs": outputs}), "utf-8"
    )
    path.unlink()


def _step(node: onnx.NodeProto, constants: dict[str, Any]) -> Node | None:
    """A tensor that the node holds joins the constants."""
    operation, inputs, settings = node.op_type, list(node.input), {}
    for attribute in node.attribute:
        value = helper.get_attribute_value(attribute)
        if isinstance(value, onnx.TensorProto):
            suffix = "" if operation == "Constant" else f".{attribute.name}"
            name = node.output[0] + suffix
            constants[name] = numpy_helper.to_array(value)
            inputs.append(name)
        elif attribute.name not in IDLE:
            settings[attribute.name] = (
                value.decode() if isinstance(value, bytes) else value
            )
    if operation == "MatMul" and inputs[1] in constants:
        operation = "Dense"
    step = {"operation": operation, "inputs": inputs, "outputs": list(node.output)}
    step["settings"] = _obeyed(node.op_type, settings)
    return None if operation == "Constant" else step


def _obeyed(operation: str, settings: dict[str, Any]) -> dict[str, Any]:
    """Any setting that the stand-in would get wrong ends the build."""
    obeyed = OBEYED.get(operation, ())
    wanted = DEFAULTS | FIXED.get(operation, {})
    given = DEFAULTS | settings
    others = {name: value for name, value in given.items() if name not in obeyed}
    if others != wanted or not given.keys() >= set(obeyed):
        raise ValueError(f"The browser cannot run {operation} with {settings}.")
    return {name: settings[name] for name in obeyed}


def _with_relus_fused(nodes: list[Node], outputs: list[str]) -> list[Node]:
    """A convolution that only a ReLU reads does that too, at no cost."""
    reads = Counter([*outputs, *(name for node in nodes for name in node["inputs"])])
    convs = {own["outputs"][0]: own for own in nodes if own["operation"] == "Conv"}
    kept = []
    for node in nodes:
        read = node["inputs"][0]
        if node["operation"] == "Relu" and read in convs and reads[read] == 1:
            convs[read]["outputs"] = node["outputs"]
            convs[read]["settings"]["activation"] = "relu"
        else:
            kept.append(node)
    return kept
