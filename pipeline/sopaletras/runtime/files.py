"""Write a file whole or not at all."""

import os
import platform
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
    partial = path.parent / f".sopa-{_MACHINE}-{os.getpid()}-{os.urandom(6).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SopaError("cannot_write", path=str(path), cause=error.strerror or str(error)) from None
    finally:
        with suppress(OSError):
            partial.unlink()
