"""A reading as it is stored, and the migrations that open the formats of earlier releases."""

import base64
import json
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from sopaletras.model import Flat, Grid, Notice, Reading, TextLine, Transcript
from sopaletras.model.lines import BLANK, Step

FORMAT = 3
FORMAT_1_RIVAL = 0.01  # the least probability that its rivals had
# A line of formats 1 and 2 was as tall as its letters, on average. These have no tall stroke.
SHORT_LETTERS = "aceimnorsuvwxzáéíóúüñ"
X_HEIGHT = 0.72  # in heights of a capital

Stored = dict[str, Any]


def to_json(reading: Reading) -> str:
    return json.dumps({"format": FORMAT, **_fields(reading)}, default=_pack)


def from_json(text: bytes) -> Reading | None:
    """None for a format that a later release wrote."""
    stored = json.loads(text)
    for migrate in (_from_format_1, _from_format_2)[stored["format"] - 1 :]:
        stored = migrate(stored)
    if stored["format"] != FORMAT:
        return None
    grids = tuple(map(_grid, stored["grids"]))
    lines = tuple(map(_line, stored["lines"]))
    size = (stored["width"], stored["height"], stored["unit"])
    notice = stored["notice"] and _notice(stored["notice"])
    reading = Reading(stored["number"], *size, grids, lines, notice=notice, models=stored["models"])
    return replace(reading, label=stored.get("label"), name_line=base64.b64decode(stored.get("name_line", "")))


def _fields(value: Any) -> Stored:
    """dataclasses.asdict would copy every step of every line."""
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _pack(value: Any) -> Stored | str:
    if is_dataclass(value):
        return _fields(value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return {"type": value.dtype.str, "shape": value.shape, "data": base64.b64encode(value.tobytes()).decode()}


def _unpack(packed: Stored) -> np.ndarray:
    return np.frombuffer(base64.b64decode(packed["data"]), packed["type"]).reshape(packed["shape"])


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _notice(stored: Stored) -> Notice:
    return Notice(stored["key"], stored["values"], _tuples(stored.get("box")))


def _grid(stored: Stored) -> Grid:
    values: Stored = {name: _unpack(own) if isinstance(own, dict) else _tuples(own) for name, own in stored.items()}
    values["notices"] = tuple(map(_notice, stored["notices"]))
    values["flat"] = stored.get("flat") and Flat(*stored["flat"])
    return Grid(**values)


def _line(stored: Stored) -> TextLine:
    values = {name: _tuples(value) for name, value in stored.items()}
    values["transcript"] = Transcript(**{name: _tuples(value) for name, value in stored["transcript"].items()})
    values["flat"] = Flat(*stored["flat"])
    return TextLine(**values)


def _from_format_1(stored: Stored) -> Stored:
    """Its lines had one stroke width each, and their rivals had no probabilities."""
    for line in stored["lines"]:
        spelling = line["spelling"]
        line["weights"] = [line.pop("weight")] * len(spelling["text"])
        pairs = zip(spelling["rivals"], spelling["confidences"], strict=True)
        spelling["rivals"] = [{rival: max(1 - sure, FORMAT_1_RIVAL) / len(own) for rival in own} for own, sure in pairs]
    return stored | {"format": 2, "models": ""}


def _from_format_2(stored: Stored) -> Stored:
    return stored | {"format": 3, "lines": list(map(_line_from_format_2, stored["lines"]))}


def _line_from_format_2(line: Stored) -> Stored:
    """It had a text, with each character's rivals, and its strokes' widths were in the unit of `flat`."""
    spelling = line["spelling"]
    characters = zip(spelling["text"], spelling["confidences"], spelling["rivals"], strict=True)
    steps = [step for character in characters for step in _steps_from_format_2(*character)]
    positions = [position for position in spelling["positions"] for _ in range(3)]
    left, top, right, baseline = line["flat"]
    heights = [X_HEIGHT if letter in SHORT_LETTERS else 1 for letter in spelling["text"] if letter.isalnum()] or [1]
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
    """The character, a blank, and what may have been missed after it: a rival of two characters."""
    confidence = max(confidence, FORMAT_1_RIVAL)
    others = {text: min(share, confidence) for text, share in rivals.items() if len(text) < 2 and text != character}
    missed = {text[1]: min(share, 0.5) for text, share in rivals.items() if len(text) == 2 and text[0] == character}
    return [{character: confidence, **others}, {BLANK: 1.0}, {BLANK: 1 - max(missed.values(), default=0), **missed}]
