"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sopaletras.model import SopaError


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    partial = path.parent / f".sopa-{os.urandom(6).hex()}.part"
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
