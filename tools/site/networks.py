"""An ONNX file as plain nodes and arrays, for browser/python/onnxruntime.py to run."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

# The weights' shape says the first, and no network has groups.
IDLE_SETTINGS = ("kernel_shape", "group")


def convert(path: Path) -> None:
    """Its two files take its place."""
    graph = onnx.load(path).graph
    constants = {
        tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer
    }
    nodes = [step for node in graph.node if (step := _step(node, constants))]
    outputs = [output.name for output in graph.output]
    needed = {"", *constants, *outputs}
    for node in reversed(nodes):
        node["frees"] = sorted(set(node["inputs"]) - needed)
        needed.update(node["inputs"])
    np.savez(path.with_suffix(".npz"), **constants)
    path.with_suffix(".graph.json").write_text(
        json.dumps({"nodes": nodes, "outputs": outputs}), "utf-8"
    )
    path.unlink()


def _step(node: onnx.NodeProto, constants: dict[str, Any]) -> dict[str, Any] | None:
    """A tensor that the node holds joins the constants."""
    operation, inputs, settings = node.op_type, list(node.input), {}
    for attribute in node.attribute:
        value = helper.get_attribute_value(attribute)
        if isinstance(value, onnx.TensorProto):
            name = (
                node.output[0]
                if operation == "Constant"
                else f"{node.output[0]}.{attribute.name}"
            )
            constants[name] = numpy_helper.to_array(value)
            inputs.append(name)
        elif attribute.name not in IDLE_SETTINGS:
            settings[attribute.name] = (
                value.decode() if isinstance(value, bytes) else value
            )
    if operation == "MatMul" and inputs[1] in constants:
        operation = "Dense"
    step = {
        "operation": operation,
        "inputs": inputs,
        "outputs": list(node.output),
        "settings": settings,
    }
    return None if operation == "Constant" else step
