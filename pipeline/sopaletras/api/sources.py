"""What a program may pass to the library as a source."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    Any,
    BinaryIO,
    TextIO,
    TypeAlias,
)

import numpy as np

from sopaletras.api.checking import wrong_type
from sopaletras.batch.documents import READ_SUFFIXES
from sopaletras.batch.keywords import PathLike
from sopaletras.batch.options import RunOptions
from sopaletras.batch.stored import AnyRun, StoredRun, open_run
from sopaletras.inputs import limits
from sopaletras.inputs.matrices import from_matrix
from sopaletras.inputs.source import Source, from_path
from sopaletras.values import PageResult, SopaError

if TYPE_CHECKING:
    from PIL.Image import Image
else:
    Image = object  # Pillow loads only when it is needed

Bytes = bytes | bytearray | memoryview
Input: TypeAlias = (
    PathLike | Bytes | np.ndarray | Image | BinaryIO | TextIO | Sequence[Sequence[str]]
)
Inputs: TypeAlias = Input | Iterable[Input]
Stored = PageResult | Sequence[PageResult]


def _is_image(source: object) -> bool:
    return "PIL.Image" in sys.modules and isinstance(
        source, sys.modules["PIL.Image"].Image
    )


def _names_a_file(row: object) -> bool:
    """A row of letters may have dots in it too."""
    if not isinstance(row, str):
        return isinstance(row, os.PathLike | bytes)
    return Path(row).suffix.lower() in READ_SUFFIXES and (
        Path(row).suffix.islower() or os.path.exists(row)
    )


def as_source(source: Any, password: str | None) -> Source:
    if isinstance(source, str | os.PathLike):
        return from_path(source, password)
    if isinstance(source, Bytes):
        return Source("bytes", bytes(source), password)
    if isinstance(source, np.ndarray) and source.dtype.kind in "OSUT":
        return from_matrix(source, "rows")
    if isinstance(source, np.ndarray) or _is_image(source):
        from sopaletras.inputs.picture import from_array, from_image

        is_array = isinstance(source, np.ndarray)
        return from_array(source) if is_array else from_image(source)
    if hasattr(source, "read"):
        try:
            data = source.read(limits.MAX_FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            raise SopaError("unreadable_file", cause=str(error)) from None
        name = os.path.basename(str(getattr(source, "name", "file")))
        return Source(name, data.encode() if isinstance(data, str) else data, password)
    if not isinstance(source, list | tuple) or not source:
        raise wrong_type("source", source)
    if all(map(_names_a_file, source)):
        raise SopaError("several_files")
    return from_matrix(source, "rows")


def as_sources(sources: object, password: str | None) -> list[Source]:
    """Here a list is several sources, so rows of letters go in a list of their own."""
    is_one = isinstance(sources, str | Bytes | np.ndarray) or hasattr(sources, "read")
    own = sources if isinstance(sources, Iterable) and not is_one else [sources]
    names, found = Counter[str](), []
    for source in (as_source(each, password) for each in own):
        names[source.name] += source.data is not None
        if names[source.name] > 1:
            source = replace(source, name=f"{source.name}-{names[source.name]}")
        found.append(source)
    return found


def stored_results(given: object) -> list[PageResult] | None:
    """None unless it is a result, or a sequence of them."""
    results: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    are_results = results and all(isinstance(own, PageResult) for own in results)
    return results if are_results else None


def run_of(sources: object, options: RunOptions) -> AnyRun:
    """Earlier results stand in for a run."""
    if results := stored_results(sources):
        return StoredRun(results, options)
    return open_run(as_sources(sources, options.password), options)
