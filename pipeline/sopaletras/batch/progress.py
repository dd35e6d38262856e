"""Finished readings on disk, so that a broken run, or a corrected one, needs no new OCR."""

import base64
import gzip
import hashlib
import json
import os
import shutil
import time
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from sopaletras.inputs.source import Source
from sopaletras.model import Grid, Notice, Reading, SopaError, Spelling, TextLine
from sopaletras.model.options import ReadOptions
from sopaletras.runtime.files import write_atomically

FORMAT = 2
FORMAT_1_RIVAL = 0.01  # the least probability that its rivals had
STALE_SECONDS = 30 * 24 * 3600


def default_folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return Path(cache, "sopaletras", "progress")


def drop_stale(folder: Path) -> None:
    with suppress(OSError):
        for entry in folder.iterdir():
            if entry.stat().st_mtime < time.time() - STALE_SECONDS:
                shutil.rmtree(entry, ignore_errors=True)


class Progress:
    """One document's readings, keyed on its content and on the options that bear on reading."""

    def __init__(self, folder: Path, source: Source, options: ReadOptions) -> None:
        region = options.region and [float(number) for number in options.region]
        key = json.dumps([source.digest(), options.ocr, options.alphabet, region, options.lists])
        self._folder = folder / hashlib.sha256(key.encode()).hexdigest()[:32]

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json.gz"

    def load(self, number: int) -> Reading | None:
        """None for a page that was not finished, or whose file is damaged or from a later release."""
        try:
            stored = json.loads(gzip.decompress(self._path(number).read_bytes()))
            if stored["format"] == 1:
                return _reading(_from_format_1(stored))
            return _reading(stored) if stored["format"] == FORMAT else None
        except (OSError, EOFError, ValueError, KeyError, TypeError, zlib.error):
            return None

    def save(self, reading: Reading) -> None:
        """A failed page is tried again next time. A cache that cannot be written does not stop the run."""
        if not reading.failed:
            with suppress(SopaError), write_atomically(self._path(reading.number)) as file:
                file.write(gzip.compress(json.dumps({"format": FORMAT, **asdict(reading)}, default=_pack).encode(), 1))

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _pack(array: np.ndarray) -> dict[str, Any]:
    return {"type": array.dtype.str, "shape": array.shape, "data": base64.b64encode(array.tobytes()).decode()}


def _unpack(packed: dict[str, Any]) -> np.ndarray:
    return np.frombuffer(base64.b64decode(packed["data"]), packed["type"]).reshape(packed["shape"])


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _notice(stored: dict[str, Any]) -> Notice:
    return Notice(stored["key"], stored["values"], _tuples(stored.get("box")))


def _grid(stored: dict[str, Any]) -> Grid:
    fields: dict[str, Any] = {
        name: _unpack(value) if isinstance(value, dict) else _tuples(value) for name, value in stored.items()
    }
    fields["notices"] = tuple(map(_notice, stored["notices"]))
    return Grid(**fields)


def _line(stored: dict[str, Any]) -> TextLine:
    fields = {name: _tuples(value) for name, value in stored.items()}
    fields["spelling"] = Spelling(**{name: _tuples(value) for name, value in stored["spelling"].items()})
    return TextLine(**fields)


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Its lines had one stroke width each, and their rivals had no probabilities."""
    for line in stored["lines"]:
        spelling = line["spelling"]
        line["weights"] = [line.pop("weight")] * len(spelling["text"])
        pairs = zip(spelling["rivals"], spelling["confidences"], strict=True)
        spelling["rivals"] = [{rival: max(1 - sure, FORMAT_1_RIVAL) / len(own) for rival in own} for own, sure in pairs]
    return stored | {"models": ""}


def _reading(stored: dict[str, Any]) -> Reading:
    grids, lines = tuple(map(_grid, stored["grids"])), tuple(map(_line, stored["lines"]))
    size, notice = (stored["width"], stored["height"], stored["unit"]), stored["notice"] and _notice(stored["notice"])
    return Reading(stored["number"], *size, grids, lines, notice=notice, models=stored["models"])
