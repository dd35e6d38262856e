"""Which files the texts of a `sopa read` folder are of, and which are unedited."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sopaletras.batch.documents import READINGS_FOLDER, Document
from sopaletras.runtime.files import OWNER, write_atomically
from sopaletras.values import SopaError

_TEXT_ENDING = re.compile(r"(\.p\d+)?\.read(-\d+)?\.txt$")


class Origins:
    """For each text, its source's digest and its own. An early folder has none."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / READINGS_FOLDER / "origins.json"
        self._texts = dict[str, list[str]]()
        with suppress(OSError, ValueError, AttributeError, TypeError):
            stored = json.loads(self._path.read_bytes())
            self._texts = {
                name: [source, text] for name, (source, text) in stored.items()
            }

    def check(self, documents: Sequence[Document]) -> None:
        """Refuses a folder that was read from other content than these have now."""
        readable = {
            each.name.as_posix(): each for each in documents if not each.problem
        }
        for name, (source, _) in self._texts.items():
            document = readable.get(_TEXT_ENDING.sub("", name))
            if (
                document
                and source != document.source.digest
                and (self._folder / name).exists()
            ):
                folder, changed = str(self._folder), document.source.name
                raise SopaError("stale_folder", folder=folder, source=changed)

    def is_unedited(self, name: Path) -> bool:
        _, text = self._texts.get(name.as_posix(), (None, None))
        with suppress(OSError):
            return text == _digest((self._folder / name).read_bytes())
        return False

    def add(self, name: Path, document: Document, content: bytes) -> None:
        self._texts[name.as_posix()] = [document.source.digest, _digest(content)]

    def save(self) -> None:
        if self._texts:
            with write_atomically(self._path, OWNER) as file:
                file.write(json.dumps(self._texts).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
