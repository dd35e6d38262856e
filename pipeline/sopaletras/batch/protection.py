"""No output may take the place of an input, or of another output."""

import os
from collections.abc import Iterable
from pathlib import Path

from sopaletras.model import SopaError


class Protected:
    """The run's inputs, known by inode, so that no link or other spelling of a name gets one overwritten."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._files = {identity for path in paths if (identity := _identity(path))}
        self._outputs: set[str] = set()

    def check(self, path: Path) -> Path:
        if _identity(path) in self._files:
            raise SopaError("overwrites_input", path=str(path))
        if os.path.realpath(path) in self._outputs and path != Path(os.devnull):
            raise SopaError("same_output", path=str(path))
        return path

    def claim(self, path: Path) -> Path:
        """For a report: no later output of the run may have its name."""
        self._outputs.add(os.path.realpath(self.check(path)))
        return path


def _identity(path: str | Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
