"""An input, known by its content and never by its suffix."""

import codecs
import hashlib
import io
import os
import stat
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

import numpy as np

from sopaletras.inputs import limits
from sopaletras.values import LetterGrid, SopaError

Kind = Literal["picture", "pdf", "text"]

PICTURE_SUFFIXES = frozenset(
    {
        ".jpg",
        ".jpeg",
        ".jpe",
        ".jfif",
        ".png",
        ".tif",
        ".tiff",
        ".bmp",
        ".gif",
        ".webp",
        ".heic",
        ".heif",
        ".avif",
    }
)
_PICTURE_MAGIC = (
    b"\xff\xd8\xff",
    b"\x89PNG",
    b"GIF87a",
    b"GIF89a",
    b"II*\0",
    b"MM\0*",
    b"II+\0",
    b"MM\0+",
)
_HEAD_BYTES = 1024


class Decoded(NamedTuple):
    pixels: np.ndarray  # upright, in RGB, and perhaps smaller than the picture
    width: int
    height: int


@dataclass(frozen=True)
class Source:
    """A file on disk, or bytes under a name."""

    name: str
    data: bytes | None = None
    password: str | None = None
    encoding: str | None = None  # of a text file, where the user names it
    # Of the file when the run began; one that has changed since does not open.
    stamp: tuple[int, ...] | None = None
    # An array or an image of the caller's, whose bytes here are our own encoding.
    is_pixels: bool = False
    decoded: Decoded | None = field(default=None, compare=False)  # by a browser
    letters: LetterGrid | None = field(default=None, compare=False)  # of a matrix

    def open(self) -> BinaryIO:
        if self.data is not None:
            return io.BytesIO(self.data)
        try:
            file = open(self.name, "rb")  # noqa: SIM115
        except FileNotFoundError:
            raise SopaError("missing_file") from None
        except (OSError, ValueError) as error:
            raise SopaError(
                "unreadable_file", cause=getattr(error, "strerror", None) or str(error)
            ) from None
        if self.stamp and self.stamp != _stamp(os.fstat(file.fileno())):
            file.close()
            raise SopaError("changed_file")
        return file

    def stamped(self) -> "Source":
        if self.data is not None:
            return self
        with self.open() as file:
            return replace(self, stamp=_stamp(os.fstat(file.fileno())))

    def read(self, limit: int = limits.MAX_FILE_BYTES) -> bytes:
        with self.open() as file:
            limits.check_bytes(file.seek(0, os.SEEK_END), limit)
            file.seek(0)
            return file.read()

    def kind(self) -> Kind:
        with self.open() as file:
            head = file.read(_HEAD_BYTES)
            limits.check_bytes(file.seek(0, os.SEEK_END))
        if not head:
            raise SopaError("empty_file")
        if self.decoded:
            return "picture"
        is_bitmap = head.startswith(b"BM") and head[6:10] == bytes(4)
        is_container = head[8:12] == b"WEBP" or (head[4:8] == b"ftyp" and head[0] == 0)
        if head.startswith(_PICTURE_MAGIC) or is_bitmap or is_container:
            return "picture"
        return "pdf" if b"%PDF-" in head else "text"

    @property
    def is_folder(self) -> bool:
        return self.data is None and os.path.isdir(self.name)

    def named_as_text(self) -> bool:
        return Path(self.name).suffix.lower() not in PICTURE_SUFFIXES | {".pdf"}

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of its content."""
        with self.open() as file:
            return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def with_encoding(source: Source, encoding: str | None) -> Source:
    try:
        return replace(source, encoding=encoding and codecs.lookup(encoding).name)
    except (LookupError, ValueError):
        raise SopaError("unknown_encoding", encoding=str(encoding)) from None


def from_stream(name: str, stream: BinaryIO, password: str | None = None) -> Source:
    data = stream.read(limits.MAX_FILE_BYTES + 1)
    return Source(name, data, password)


def as_file(
    file: str | os.PathLike[str] | Source, password: str | None = None
) -> Source:
    return file if isinstance(file, Source) else from_path(file, password)


def from_path(path: str | os.PathLike[str], password: str | None = None) -> Source:
    """A pipe can be read only once, so its bytes are kept."""
    source = Source(os.fspath(path), None, password)
    try:
        is_pipe = stat.S_ISFIFO(os.stat(path).st_mode)
    except (OSError, ValueError):
        return source
    if not is_pipe:
        return source
    with source.open() as stream:
        return from_stream(source.name, stream, password)
