"""What the library's calls give back, and where they write."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from sopaletras.batch.keywords import PathLike
from sopaletras.batch.options import RunOptions, run_options
from sopaletras.batch.outputs import default_suffix
from sopaletras.inputs.files import page_count
from sopaletras.inputs.source import Source
from sopaletras.inputs.stored import holds_results
from sopaletras.values import PageResult, SopaError
from sopaletras.values.options import Given

SHOWN_ITEMS = 20

Output = PathLike | BinaryIO
Item = TypeVar("Item", bound=Any)


class Shown(list[Item]):
    """A list whose first items a notebook shows."""

    def _repr_html_(self) -> str | None:
        return "".join(item._repr_html_() for item in self[:SHOWN_ITEMS]) or None


Results = Shown[PageResult]


def as_path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


@contextmanager
def into(
    out: Output | None,
    results: list[PageResult],
    suffix: Callable[[], str] = lambda: ".pdf",
) -> Iterator[Path | None]:
    """The path to write to.

    A file object gets that file's bytes afterwards, and `results` then name no output.
    """
    if isinstance(out, str | os.PathLike | None):
        yield as_path(out)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"out{suffix()}")
        yield path
        if path.exists():
            with open(path, "rb") as file:
                try:
                    shutil.copyfileobj(file, out)
                except (OSError, TypeError, ValueError) as error:
                    raise SopaError(
                        "cannot_write", path=type(out).__name__, cause=str(error)
                    ) from None
        elif any(result.output for result in results):
            raise SopaError(
                "bad_choice", name="format", value=path.suffix[1:], choices="pdf"
            )
    results[:] = [replace(result, output=None) for result in results]


def suffix_of(sources: Sequence[Source], format: str | None) -> str:
    """Of the one file that a file object gets."""
    if format:
        return f".{format}"
    try:
        is_one_file = len(sources) == 1 and not holds_results(sources[0])
        is_one_page = is_one_file and page_count(sources[0]) == 1
        return default_suffix(sources[0]) if is_one_page else ".pdf"
    except SopaError:  # the run will say why
        return ".png"


def marking(given: Given, out: Path | None) -> RunOptions:
    """For a run that writes its marked files only where the call names a place."""
    format = given.get("format") if out else "none"
    return run_options({**given, "out": out, "format": format}, marking=True)
