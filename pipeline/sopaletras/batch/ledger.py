"""Remember what we have written, to tell it from a file that someone has worked on.

The ledger has a line for each output: a hash of its bytes, and the job that wrote it.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from sopaletras.runtime.files import OWNER, user_folder

NAMED = "named"  # the job of an output that the user named
ORIGINAL = "original"  # of one that no run can make again, such as a worksheet
HASH_DIGITS = 32


def job_of(folder: Path, inputs: Iterable[str], pages: Iterable[int] = ()) -> str:
    """A hash of what an output in this folder is made from.

    It holds if both are moved together.
    """
    names = sorted(_seen_from(folder, name) for name in inputs)
    described = repr((names, list(pages))).encode(errors="replace")
    return hashlib.sha256(described).hexdigest()[:HASH_DIGITS]


def _seen_from(folder: Path, name: str) -> str:
    try:
        return os.path.relpath(os.path.realpath(name), os.path.realpath(folder))
    except ValueError:  # it is on another drive
        return name


def record(file: BinaryIO, job: str) -> None:
    """A ledger that cannot be written does not stop the run."""
    digest = _digest(file)
    with suppress(OSError):
        _page(digest).parent.mkdir(OWNER, parents=True, exist_ok=True)
        with open(_page(digest), "ab") as page:
            page.write(f"{digest} {job}\n".encode())


def jobs_that_wrote(path: Path) -> set[str]:
    """Empty unless the file's bytes are just those that we wrote."""
    try:
        with open(path, "rb") as file:
            digest = _digest(file)
        lines = _page(digest).read_text("ascii", "replace").splitlines()
    except OSError:
        return set()
    return {line.split()[-1] for line in lines if line.startswith(digest)}


def _digest(file: BinaryIO) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()[:HASH_DIGITS]  # type: ignore[call-overload]


def _page(digest: str) -> Path:
    """The ledger is split by a hash's first digits, so that looking up stays quick."""
    return user_folder("XDG_STATE_HOME", "~/.local/state") / "outputs" / digest[:2]
