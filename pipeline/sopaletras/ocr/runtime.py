"""ONNX Runtime sessions, loaded once a process."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from sopaletras.cores import thread_count

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read on import


@cache
def session(model: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # OpenCV needs the cores between runs
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
