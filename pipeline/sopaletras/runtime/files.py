"""Write a file whole or not at all."""

import os
import platform
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sopaletras.model import SopaError

_MACHINE = zlib.crc32(platform.node().encode())  # a shared folder may hold another machine's unfinished files


def remove_abandoned(folder: Path) -> None:
    """The unfinished files of this machine's runs that were killed."""
    for path in folder.glob(f".sopa-{_MACHINE}-*-*.part"):
        with suppress(OSError, ValueError, OverflowError):
            if os.name != "posix" or not _is_running(int(path.name.split("-")[2])):  # Windows keeps an open file
                path.unlink()


def _is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """A link is followed, and a file that is replaced keeps its permissions. A pipe is fed once all is written."""
    try:
        is_stream = path.exists() and not path.is_file() and not path.is_dir()
        with _spooled(path) if is_stream else _replacing(Path(os.path.realpath(path))) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SopaError("cannot_write", path=str(path), cause=error.strerror or str(error)) from None


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    partial = path.parent / f".sopa-{_MACHINE}-{os.getpid()}-{os.urandom(6).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "xb") as file:
            if path.is_file():
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _spooled(path: Path) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as file:
        yield file
        file.seek(0)
        with open(path, "wb") as stream:
            shutil.copyfileobj(file, stream)
