"""The fitted networks. Each is an ONNX file, with a manifest of what it gives."""

import json
import os
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from sopaletras.runtime.cores import thread_count

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read on import

# The build of the models points this at the weights that it is making.
WEIGHTS = Path(
    os.environ.get("SOPALETRAS_WEIGHTS") or Path(__file__).parent.parent / "weights"
)
STAGES_VERSION = "5"  # it rises when the same networks come to read a page otherwise


class Network:
    """Loaded on first use, once a process."""

    def __init__(self, name: str) -> None:
        self.path = WEIGHTS / f"{name}.onnx"

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return json.loads(self.path.with_suffix(".json").read_text("utf-8"))

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = thread_count()
        options.log_severity_level = 3
        # It would keep the memory of the largest page.
        options.enable_cpu_mem_arena = False
        # See cores.NO_SPINNING.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return onnxruntime.InferenceSession(
            str(self.path), options, providers=["CPUExecutionProvider"]
        )

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, inputs)


CELLS = Network("cells")
LINES = Network("lines")
GRIDS = Network("grids")
DETECTOR = Network("detector")
PEN = Network("pen")
ROLES = Network("roles")
DISCOVERY = Network("discovery")  # these two are a few weights, in a manifest alone
CLUES = Network("clues")
# A manifest and an array of letters, with no ONNX file.
TEMPLATES = Network("templates")


@cache
def reading_version() -> str:
    """Of the stages and the networks that a saved reading depends on."""
    networks = (CELLS, TEMPLATES, LINES, GRIDS, DETECTOR, PEN)
    return "-".join(
        [STAGES_VERSION, *(network.manifest["version"] for network in networks)]
    )


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def sigmoid(logits: np.ndarray | float) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(np.asarray(logits) / 2)
