"""Make worksheets from typed words, lists and pictured puzzles, and write them with
their key.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from sopaletras.batch.blanks import key_beside
from sopaletras.batch.ledger import ORIGINAL
from sopaletras.batch.protection import Protected
from sopaletras.batch.run import Run, RunOptions
from sopaletras.book.materials import Material
from sopaletras.book.worksheets import worksheets
from sopaletras.inputs.source import Source
from sopaletras.inputs.word_files import lines_of_file
from sopaletras.overlay.handouts import key_pdf, sheets_pdf
from sopaletras.overlay.worksheet import Worksheet
from sopaletras.report.places import place_name
from sopaletras.runtime.files import write_atomically
from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact
from sopaletras.stages.page import read_text
from sopaletras.values import PageResult, SopaError, say, text
from sopaletras.values.options import DrawOptions, MakeOptions


@dataclass
class Made:
    sheets: list[Worksheet] = field(default_factory=list)
    # Of pages that were doubtful, or that gave no sheet.
    notices: list[str] = field(default_factory=list)
    saved: list[Path] = field(default_factory=list)

    def results(self) -> list[PageResult]:
        """One for each page of the worksheets, as reading them back would give it."""
        output = str(self.saved[0]) if self.saved else None
        return [
            PageResult(
                output or "",
                number,
                "partial" if own.doubt else "solved",
                " ".join([own.doubt, *own.remarks]).strip() or None,
                output,
                puzzles=(own.puzzle,),
            )
            for number, own in enumerate(self.sheets, 1)
        ]


def make_sheets(
    sources: Sequence[Source] | Material,
    reading: RunOptions,
    options: MakeOptions,
    out: Path | None,
    on_read: Callable[[], None] = lambda: None,
) -> Made:
    """Nothing is written without `out`.

    Typed words go with the pictured puzzles, if there are any.
    """
    files = [] if isinstance(sources, Material) else sources
    protected = Protected(files, reading.other_inputs, reading.replaces)
    if out and out.suffix.lower() != ".pdf":
        raise SopaError(
            "bad_choice", name="--out", value=out.suffix or str(out), choices=".pdf"
        )
    paths = [out, key_beside(out)] if out else []
    for path in paths:
        protected.claim(path, ORIGINAL)
        if options.seed is None and not options.keep_grid:  # it is sure to differ
            _keep_original(path, None, protected)
    made = Made()
    materials = _materials(files, replace(reading, output=out), made, on_read)
    typed = [("", sources)] if isinstance(sources, Material) else []
    for number, (name, material) in enumerate(chain(typed, materials)):
        if material.read and not material.entries and not options.keep_grid:
            made.notices.append(f"{name}: {text('no_list_to_set', options.lang)}")
            continue
        own = worksheets(material, options, number)
        made.sheets += own
        made.notices += [f"{name}: {own[0].doubt}"] * bool(own[0].doubt)
    if made.sheets and paths:
        contents = [
            _locked(write(made.sheets, options.paper), protected.password)
            for write in (sheets_pdf, key_pdf)
        ]
        for path, content in zip(paths, contents, strict=True):
            _keep_original(path, content, protected)
        _write_together(paths, contents, protected)
        made.saved = paths
    return made


def _keep_original(path: Path, content: bytes | None, protected: Protected) -> None:
    """The sheets that are there may have been handed out."""
    if protected.would_lose(path) and content != _content(path):
        raise SopaError("sheet_exists", path=str(path))


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""


def _write_together(
    paths: Sequence[Path], contents: Sequence[bytes], protected: Protected
) -> None:
    """If the sheets cannot follow their key into place, the old key is put back."""
    (sheets_path, key_path), (sheets, key) = paths, contents
    old_key = _content(key_path)
    with ExitStack() as undoing:
        with protected.writing(sheets_path) as sheets_file:
            sheets_file.write(sheets)
            sheets_file.flush()  # so that a full disk shows while nothing is in place
            with protected.writing(key_path) as key_file:
                key_file.write(key)
            undoing.callback(_put_back, key_path, old_key)
        undoing.pop_all()


def _put_back(path: Path, content: bytes) -> None:
    if content:
        with write_atomically(path) as file:
            file.write(content)
    elif path.is_file():
        path.unlink()


def _locked(content: bytes, password: str | None) -> bytes:
    if not password:
        return content
    from sopaletras.overlay.vector import MarkedPdf

    file = io.BytesIO()
    with closing(MarkedPdf(io.BytesIO(content), None, None)) as pdf:
        pdf.save(file, password)
    return file.getvalue()


def _materials(
    sources: Sequence[Source],
    reading: RunOptions,
    made: Made,
    on_read: Callable[[], None],
) -> Iterator[tuple[str, Material]]:
    """Each with the name of where it comes from."""
    lang = reading.solve.lang
    lists = [source for source in sources if _is_a_list(source, reading)]
    for source in lists:
        try:
            yield source.name, Material.of_lines(lines_of_file(source))
        except SopaError as error:
            raise SopaError(
                "in_file", path=source.name, cause=say(error.notice, lang)
            ) from None
    pictured = [source for source in sources if source not in lists]
    if pictured:
        run = Run(pictured, replace(reading, draw=DrawOptions(format="none")))
        yield from _puzzles_of(run, made, on_read, lang)


def _puzzles_of(
    run: Run, made: Made, on_read: Callable[[], None], lang: str
) -> Iterator[tuple[str, Material]]:
    with closing(run.pages(on_read)) as pages:
        for document, page in pages:
            for sheet in page.by_sheet():
                name = place_name(sheet, lang, in_book=document.page_count > 1)
                if sheet.status == "error":
                    raise SopaError("in_file", path=name, cause=sheet.message or "")
                if not sheet.puzzles and (
                    sheet.warnings or run.page_count == 1 and not page.puzzles
                ):
                    made.notices.append(f"{name}: {sheet.message}")
                yield from (
                    (name, Material.of_puzzle(puzzle, sheet))
                    for puzzle in sheet.puzzles
                )
    run.finish()


def _is_a_list(source: Source, reading: RunOptions) -> bool:
    """Whether it is a file of words.

    Words of one length pass for a grid's rows, but such a grid holds no list.
    """
    try:
        if source.kind() != "text":
            return False
    except SopaError:  # a folder, or a file whose fault the run will name
        return False
    try:
        puzzle = read_text(source)
    except SopaError:
        return True
    board = Board(puzzle.grids[0])
    places = find_exact(
        board, list({board.key(word) for word in puzzle.written[0] or ()})
    )
    return not reading.solve.words and 2 * sum(map(bool, places)) <= len(places)
