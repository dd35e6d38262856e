"""From what the user named to documents, each with an output name of its own."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sopaletras.inputs.files import page_count
from sopaletras.inputs.source import PICTURE_SUFFIXES, Kind, Source
from sopaletras.values import Notice, SopaError

READ_SUFFIXES = PICTURE_SUFFIXES | {".pdf", ".txt"}
OWN_OUTPUT = re.compile(
    r"\.((solved|graded)\.\w+|key\.pdf|read(-\d+)?\.txt|read|debug\.[\w-]+\.png)$",
    re.IGNORECASE,
)
CLASS_LIST = "class-list"
READINGS_FOLDER = ".readings"  # inside a folder that `sopa read` wrote


@dataclass(frozen=True)
class Document:
    source: Source
    # Unique in the run, with no suffix, and relative to the folder that was named.
    name: Path
    home: Path  # the folder that `name` is under, where outputs go by default
    page_count: int = 1
    pages: Sequence[int] = (1,)
    problem: Notice | None = None  # why it cannot be opened
    is_named: bool = True  # by the user, and not merely met in a folder
    kind: Kind | None = None

    @property
    def some_pages(self) -> Sequence[int]:
        """Its pages, unless they are all that it has."""
        return self.pages if len(self.pages) < self.page_count else ()

    def stems(self, plain: Path, pages: Sequence[int]) -> list[Path]:
        """The names that an output of these pages may have, the plainest first."""
        if pages:
            span = "-".join(map(str, dict.fromkeys((pages[0], pages[-1]))))
            return [plain, Path(f"{plain}.pages-{span}")]
        suffix = Path(self.source.name).suffix
        is_telling = suffix and self.kind != "pdf" and not plain.name.endswith(suffix)
        return [plain, Path(f"{plain}{suffix}")] if is_telling else [plain]


def natural_key(name: str) -> list[tuple[int, str]]:
    """So that page2 comes before page10."""
    return [
        (int(part), part) if part.isdecimal() else (-1, part.casefold())
        for part in re.split(r"(\d+)", name)
    ]


def _walk(folder: Path, skipped: set[Path], passed_over: list[Path]) -> Iterator[Path]:
    try:
        entries = sorted(
            os.scandir(folder), key=lambda entry: (natural_key(entry.name), entry.name)
        )
    except OSError:
        yield folder  # opening it gives the cause
        return
    for entry in entries:
        path = folder / entry.name
        is_unwanted = entry.name.startswith(".") or OWN_OUTPUT.search(entry.name)
        if is_unwanted or Path(os.path.realpath(path)) in skipped:
            continue
        if entry.is_dir(follow_symlinks=False):
            if not (path / READINGS_FOLDER).exists():
                yield from _walk(path, skipped, passed_over)
        elif path.suffix.lower() in READ_SUFFIXES and entry.is_file():
            yield path
        else:
            passed_over.append(path)


def list_documents(
    sources: Sequence[Source],
    pages: Sequence[range] | None,
    skipped: Iterable[Path] = (),
    *,
    one_folder: bool,
) -> tuple[list[Document], list[Path]]:
    """The documents, and the folders' files of other kinds.

    `one_folder` says that all outputs go under the same folder. Folders are walked
    without the `skipped` paths.
    """
    passed_over = list[Path]()
    found: list[tuple[Source, Path, Path]] = []
    skip = {Path(os.path.realpath(path)) for path in skipped}
    for source in _without_own_outputs(sources):
        path = Path("stdin" if source.name == "-" else source.name)
        if source.is_folder:
            files = [file for file in _walk(path, skip, passed_over) if file != path]
            found += [
                (replace(source, name=str(file)), file.relative_to(path), path)
                for file in files
            ]
            if not files:
                found.append((source, Path(path.name or "folder"), path.parent))
        else:
            home = path.parent if source.data is None else Path()
            found.append((source, Path(path.name or "input"), home))
    named = set(map(id, sources))
    documents, taken, seen = [], set[str](), set[str | int]()
    for source, relative, home in found:
        identity = os.path.abspath(source.name) if source.data is None else id(source)
        if identity not in seen:
            seen.add(identity)
            name = _unique_name(
                relative, Path() if one_folder else Path(os.path.realpath(home)), taken
            )
            documents.append(
                replace(_open(source, name, home, pages), is_named=id(source) in named)
            )
    return documents, passed_over


def _without_own_outputs(sources: Sequence[Source]) -> list[Source]:
    """A pattern such as *.jpg also names what the last run made of the same files."""
    on_disk = (source.name for source in sources if source.data is None)
    paths = {name: Path(os.path.abspath(name)) for name in on_disk}
    outputs = {
        name: path for name, path in paths.items() if OWN_OUTPUT.search(path.name)
    }
    originals = (path for name, path in paths.items() if name not in outputs)
    stems = {(path.parent, _first_part(path)) for path in originals}
    stems |= {(folder, CLASS_LIST) for folder, _ in stems}
    dropped = {
        name
        for name, path in outputs.items()
        if not stems.isdisjoint(
            (path.parent, own)
            for own in (_first_part(path), _first_part(path).rpartition("-")[0])
        )
    }
    return [source for source in sources if source.name not in dropped]


def _first_part(path: Path) -> str:
    return path.name.partition(".")[0]


def _unique_name(relative: Path, folder: Path, taken: set[str]) -> Path:
    """photo, then photo.png, then photo.png-2.

    Case is ignored, as some disks ignore it.
    """
    # A page's own name.
    stem = relative.stem if not re.search(r"\.p\d+$", relative.stem) else relative.name
    name, count = relative.with_name(stem), 0
    while str(folder / name).casefold() in taken:
        count += 1
        name = relative.with_name(relative.name + (f"-{count}" if count > 1 else ""))
    taken.add(str(folder / name).casefold())
    return name


def _open(
    source: Source, name: Path, home: Path, spans: Sequence[range] | None
) -> Document:
    try:
        if source.is_folder and os.access(source.name, os.R_OK):
            raise SopaError("empty_folder")
        source = source.stamped()
        count = page_count(source)
        pages = range(1, count + 1)
        wanted = spans or [pages]
        chosen = [page for page in pages if any(page in span for span in wanted)]
        if not chosen:
            raise SopaError("no_such_pages", count=count)
        return Document(source, name, home, count, chosen, kind=source.kind())
    except SopaError as error:
        return Document(source, name, home, problem=error.notice)
