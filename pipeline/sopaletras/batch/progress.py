"""Finished readings on disk, so that a broken run, or a corrected one, needs no new OCR."""

import gzip
import hashlib
import json
import os
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

from sopaletras.inputs.source import Source
from sopaletras.model import Reading, SopaError
from sopaletras.model.options import ReadOptions
from sopaletras.runtime.files import write_atomically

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
        usual = [source.digest(), options.ocr, options.alphabet, region, options.lists]
        chosen = ["pen"] * options.pen + ["pile"] * options.pile + [options.sheets] * bool(options.sheets)
        key = json.dumps(usual + chosen)
        self._folder = folder / hashlib.sha256(key.encode()).hexdigest()[:32]

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json.gz"

    def load(self, number: int) -> Reading | None:
        """None for a page that was not finished, or whose file is damaged or from a later release."""
        from sopaletras.batch.formats import from_json

        try:
            return from_json(gzip.decompress(self._path(number).read_bytes()))
        except (OSError, EOFError, ValueError, KeyError, TypeError, zlib.error):
            return None

    def save(self, reading: Reading) -> None:
        """A failed page is tried again next time. A cache that cannot be written does not stop the run."""
        from sopaletras.batch.formats import to_json

        if not reading.failed:
            with suppress(SopaError), write_atomically(self._path(reading.number)) as file:
                file.write(gzip.compress(to_json(reading).encode(), 1))

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
