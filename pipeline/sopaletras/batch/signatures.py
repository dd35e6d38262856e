"""Tell an earlier output of ours from a file of the user's own."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sopaletras.inputs.source import Source
from sopaletras.report.rows import is_report
from sopaletras.values import SopaError

NO_JOB = "0" * 16  # of an output that the user named
_SIGNATURE = re.compile(r"sopaletras ([0-9a-f]{16})")


def job_of(folder: Path, inputs: Iterable[str], pages: Iterable[int] = ()) -> str:
    """A hash of what an output in this folder is made from.

    It holds if both are moved together.
    """
    names = sorted(_seen_from(folder, name) for name in inputs)
    described = repr((names, list(pages))).encode(errors="replace")
    return hashlib.sha256(described).hexdigest()[: len(NO_JOB)]


def _seen_from(folder: Path, name: str) -> str:
    try:
        return os.path.relpath(os.path.realpath(name), os.path.realpath(folder))
    except ValueError:  # it is on another drive
        return name


def signature(job: str) -> str:
    """What a picture or a PDF of ours says of itself, in its metadata."""
    return f"sopaletras {job}"


def job_that_wrote(path: Path, password: str | None) -> str | None:
    """None where the file is not ours, or cannot be opened to tell."""
    source = Source(str(path), password=password)
    with suppress(SopaError):
        if source.kind() == "text":
            return NO_JOB if is_report(source) else None
        from sopaletras.inputs.files import maker

        match = _SIGNATURE.search(maker(source))
        return match[1] if match else None
    return None
