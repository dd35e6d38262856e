"""A reading as it is stored, and the migrations from earlier formats."""

import base64
import json
from typing import Any

import msgspec
import numpy as np

from sopaletras.values import Reading
from sopaletras.values.lines import BLANK, Step

FORMAT = 4
FORMAT_1_RIVAL = 0.01  # the least probability that its rivals had
# A line of formats 1 and 2 was as tall as its mean letter. These are the short ones.
SHORT_LETTERS = "aceimnorsuvwxzáéíóúüñ"
X_HEIGHT = 0.72  # in heights of a capital

Stored = dict[str, Any]


def to_json(reading: Reading) -> str:
    return json.dumps(
        {"format": FORMAT} | msgspec.to_builtins(reading, enc_hook=_packed)
    )


def from_json(text: bytes) -> Reading | None:
    """None for a format that a later release wrote."""
    stored = json.loads(text)
    for migrate in (_from_format_1, _from_format_2, _from_format_3)[
        stored["format"] - 1 :
    ]:
        stored = migrate(stored)
    if stored["format"] != FORMAT:
        return None
    return msgspec.convert(stored, Reading, dec_hook=_unpacked)


def _packed(value: np.ndarray | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    return {"type": value.dtype.str, "shape": value.shape, "data": value.tobytes()}


def _unpacked(_: type, packed: Stored | None) -> np.ndarray | None:
    if packed is None:
        return None
    return np.frombuffer(base64.b64decode(packed["data"]), packed["type"]).reshape(
        packed["shape"]
    )


def _from_format_1(stored: Stored) -> Stored:
    """Its lines had one stroke width each, and their rivals had no probabilities."""
    for line in stored["lines"]:
        spelling = line["spelling"]
        line["weights"] = [line.pop("weight")] * len(spelling["text"])
        pairs = zip(spelling["rivals"], spelling["confidences"], strict=True)
        spelling["rivals"] = [
            {rival: max(1 - sure, FORMAT_1_RIVAL) / len(own) for rival in own}
            for own, sure in pairs
        ]
    return stored | {"format": 2, "models": ""}


def _from_format_2(stored: Stored) -> Stored:
    lines = list(map(_line_from_format_2, stored["lines"]))
    return stored | {"format": 3, "lines": lines}


def _line_from_format_2(line: Stored) -> Stored:
    """It had a text with rivals, and its strokes' widths in the unit of `flat`."""
    spelling = line["spelling"]
    characters = zip(
        spelling["text"], spelling["confidences"], spelling["rivals"], strict=True
    )
    steps = [
        step for character in characters for step in _steps_from_format_2(*character)
    ]
    positions = [position for position in spelling["positions"] for _ in range(3)]
    left, top, right, baseline = line["flat"]
    letters = filter(str.isalnum, spelling["text"])
    heights = [X_HEIGHT if letter in SHORT_LETTERS else 1 for letter in letters] or [1]
    height = max(baseline - top, 1) * len(heights) / sum(heights)
    return {
        "transcript": {"steps": steps, "positions": positions},
        "box": line["box"],
        "flat": [left, baseline - height, right, baseline],
        "weights": [weight / height for weight in line["weights"]],
        "underlines": [0.0] * len(spelling["text"]),
        "clipped": line["clipped"],
        "ink": 1 - line.get("darkness", 1),
    }


def _steps_from_format_2(character: str, confidence: float, rivals: Step) -> list[Step]:
    """The character, a blank, and what a rival of two characters adds to it."""
    confidence = max(confidence, FORMAT_1_RIVAL)
    single = (text for text in rivals if len(text) < 2 and text != character)
    others = {text: min(rivals[text], confidence) for text in single}
    double = (text for text in rivals if len(text) == 2 and text[0] == character)
    missed = {text[1]: min(rivals[text], 0.5) for text in double}
    gap = {BLANK: 1 - max(missed.values(), default=0), **missed}
    return [{character: confidence, **others}, {BLANK: 1.0}, gap]


def _from_format_3(stored: Stored) -> Stored:
    """Each page was one sheet, and what is new has defaults."""
    return stored | {"format": 4}
