"""The browser's OpenCV and ONNX Runtime give what the real ones give."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import onnx
import pytest

from sopaletras.runtime.networks import WEIGHTS
from tests.support import needs
from tests.web import stand_in_calls
from tools.site.__main__ import BROWSER
from tools.site.networks import convert

# As a share of the largest value. Text is drawn in the browser's own font.
LOOSE = {"putText FontFace": 0.1}
CLOSE = 0.01


def arrays(packed):
    return dict(np.load(io.BytesIO(base64.b64decode(packed))))


@needs("chromium")
@needs("npm")
def test_each_call_and_each_network_gives_the_real_ones_result(offline):
    code = Path(stand_in_calls.__file__).read_text("utf-8") + "\nresults()"
    theirs = arrays(
        offline.workers[-1].evaluate("code => python.runPython(code)", code)
    )
    real = arrays(stand_in_calls.results())
    assert {name: own.shape for name, own in theirs.items()} == {
        name: own.shape for name, own in real.items()
    }
    errors = {
        name: np.abs(theirs[name] - own).max() / (np.abs(own).max() or 1)
        for name, own in real.items()
    }
    limits = {name: LOOSE.get(name.partition("/")[0], CLOSE) for name in errors}
    assert {name: own for name, own in errors.items() if not own < limits[name]} == {}
    stand_in = (BROWSER / "python" / "cv2.py").read_text("utf-8")
    offered = re.findall(r"^(?:def|class) ([a-zA-Z]\w*)", stand_in, re.MULTILINE)
    compared = {word for name in real for word in name.partition("/")[0].split()}
    assert compared == {*offered, *(path.stem for path in WEIGHTS.glob("*.onnx"))}


@pytest.mark.parametrize(
    ("network", "operation", "setting", "value"),
    [
        ("detector", "Resize", "mode", "linear"),
        ("detector", "Conv", "group", 2),
        ("detector", "Conv", "auto_pad", "SAME_UPPER"),
        ("detector", "Conv", "pads", None),
        ("grids", "Gemm", "transB", None),
    ],
)
def test_build_refuses_a_setting_that_would_be_ignored(
    tmp_path, network, operation, setting, value
):
    model = onnx.load(WEIGHTS / f"{network}.onnx")
    node = next(own for own in model.graph.node if own.op_type == operation)
    others = [own for own in node.attribute if own.name != setting]
    changed = [onnx.helper.make_attribute(setting, value)] if value else []
    del node.attribute[:]
    node.attribute.extend(others + changed)
    onnx.save(model, tmp_path / "changed.onnx")
    with pytest.raises(ValueError, match=f"cannot run {operation}"):
        convert(tmp_path / "changed.onnx")
