"""Finished readings on disk, so that a broken or corrected run needs no new OCR."""

import gzip
import hashlib
import io
import json
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

from sopaletras.inputs.files import needs_password
from sopaletras.inputs.source import Source
from sopaletras.runtime.files import OWNER, user_folder, write_atomically
from sopaletras.values import Reading, SopaError
from sopaletras.values.options import ReadOptions

STALE_SECONDS = 30 * 24 * 3600


def default_folder() -> Path:
    return user_folder("XDG_CACHE_HOME", "~/.cache") / "progress"


def tidy_up() -> None:
    """Delete the saved progress that is stale, and close the rest to other users."""
    with suppress(OSError):
        default_folder().chmod(OWNER)
        for entry in default_folder().iterdir():
            if entry.stat().st_mtime < time.time() - STALE_SECONDS:
                shutil.rmtree(entry, ignore_errors=True)


class Progress:
    """One document's readings, keyed on its content and on how it is read."""

    def __init__(self, folder: Path, source: Source, options: ReadOptions) -> None:
        region = options.region and [float(number) for number in options.region]
        usual = [source.digest, options.ocr, options.alphabet, region, options.lists]
        modes = ["pen"] * options.pen + ["pile"] * options.pile
        chosen = [*modes, options.sheets] if options.sheets else modes
        digest = hashlib.sha256(json.dumps([*usual, *chosen]).encode()).hexdigest()
        self._folder = folder / digest[:32]
        self._password = (
            source.password if source.password and needs_password(source) else None
        )

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json.gz"

    def _locked_path(self, number: int) -> Path:
        return self._folder / f"{number}.locked"

    def load(self, number: int) -> Reading | None:
        """None if it is unfinished, damaged, or from a later release."""
        from sopaletras.batch.formats import from_json

        try:
            if self._password and self._locked_path(number).exists():
                packed = _unlocked(self._locked_path(number), self._password)
                return from_json(gzip.decompress(packed))
            return from_json(gzip.decompress(self._path(number).read_bytes()))
        except (OSError, EOFError, ValueError, KeyError, TypeError, zlib.error):
            return None

    def save(self, reading: Reading) -> None:
        """A failed page is tried again next time.

        A cache that cannot be written does not stop the run.
        """
        from sopaletras.batch.formats import to_json

        if reading.failed:
            return
        data = gzip.compress(to_json(reading).encode(), 1)
        path = self._path(reading.number)
        with suppress(SopaError, OSError):
            for folder in (self._folder.parent, self._folder):
                folder.mkdir(OWNER, parents=True, exist_ok=True)
            if self._password:
                path.unlink(missing_ok=True)
                data = _locked(data, self._password)
                path = self._locked_path(reading.number)
            with write_atomically(path, OWNER) as file:
                file.write(data)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _locked(data: bytes, password: str) -> bytes:
    """Encrypted as the one stream of a PDF, whose AES-256 is at hand."""
    import pikepdf

    file = io.BytesIO()
    with pikepdf.new() as pdf:
        pdf.Root.Reading = pdf.make_stream(data)
        pdf.save(file, encryption=pikepdf.Encryption(user=password, owner=password))
    return file.getvalue()


def _unlocked(path: Path, password: str) -> bytes:
    import pikepdf

    try:
        with pikepdf.open(path, password=password) as pdf:
            return pdf.Root.Reading.read_bytes()
    except (pikepdf.PdfError, pikepdf.PasswordError, AttributeError):
        return b""
