"""Write a file whole or not at all."""

import os
import platform
import shutil
import stat
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sopaletras.values import SopaError

OWNER, EVERYONE, NEW_FILE = 0o700, 0o777, 0o666  # permissions
# A shared folder may hold another machine's unfinished files.
_MACHINE = zlib.crc32(platform.node().encode())


def user_folder(variable: str, default: str) -> Path:
    """Ours, in the folder that this XDG variable names, or the system's like it."""
    chosen = os.environ.get(variable) or os.environ.get("LOCALAPPDATA")
    home = chosen or os.path.expanduser(default)
    return Path(home, "sopaletras")


def remove_abandoned(folder: Path) -> None:
    """The unfinished files of this machine's runs that were killed."""
    for path in folder.glob(f".sopa-{_MACHINE}-*-*.part"):
        with suppress(OSError, ValueError, OverflowError):
            # Windows keeps an open file.
            if os.name != "posix" or not _is_running(int(path.name.split("-")[2])):
                path.unlink()


def _is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def readers_of(paths: Iterable[Path]) -> tuple[int, int | None]:
    """The permission bits that all these files grant, and the group that they mean."""
    granted, groups = EVERYONE, set[int]()
    for path in paths:
        with suppress(OSError, ValueError):
            status = os.stat(path)
            if not status.st_mode & stat.S_IRGRP:
                granted &= OWNER
            elif not status.st_mode & stat.S_IROTH:
                granted &= ~stat.S_IRWXO
                groups.add(status.st_gid)
    return (OWNER, None) if len(groups) > 1 else (granted, next(iter(groups), None))


@contextmanager
def write_atomically(
    path: Path, most: int = EVERYONE, group: int | None = None
) -> Iterator[BinaryIO]:
    """A link is followed, and a pipe is fed once all is written.

    A file that is replaced keeps its permissions. The file has none that `most` lacks,
    and is closed to any other group than `group`.
    """
    try:
        is_stream = path.exists() and not path.is_file() and not path.is_dir()
        real = Path(os.path.realpath(path))
        with _spooled(path) if is_stream else _replacing(real, most, group) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SopaError(
            "cannot_write", path=str(path), cause=error.strerror or str(error)
        ) from None


@contextmanager
def _replacing(path: Path, most: int, group: int | None) -> Iterator[BinaryIO]:
    partial = path.parent / f".sopa-{_MACHINE}-{os.getpid()}-{os.urandom(6).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(
            partial,
            "x+b",
            opener=lambda name, flags: os.open(name, flags, NEW_FILE & most),
        ) as file:
            if path.is_file():
                partial.chmod(path.stat().st_mode & most)
                _hand_to(path.stat().st_gid, partial)
            if group is not None:
                _hand_to(group, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()


def _hand_to(group: int, path: Path) -> None:
    """Failing that, its own group gets no more than strangers do."""
    status = path.stat()
    try:
        if status.st_gid != group:
            os.chown(path, -1, group)
    except OSError:
        if not status.st_mode & stat.S_IROTH:
            path.chmod(status.st_mode & OWNER)


@contextmanager
def _spooled(path: Path) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as file:
        yield file
        file.seek(0)
        with open(path, "wb") as stream:
            shutil.copyfileobj(file, stream)
