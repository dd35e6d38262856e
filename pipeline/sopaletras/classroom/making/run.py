"""Make worksheets from typed words, lists and pictured puzzles."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from sopaletras.batch.options import RunOptions, Tell, run_options
from sopaletras.batch.protection import Protected
from sopaletras.batch.run import Run
from sopaletras.classroom.making.files import claimed_paths, write_handouts
from sopaletras.classroom.making.materials import Material
from sopaletras.classroom.making.printing import Worksheet
from sopaletras.classroom.making.worksheets import worksheets
from sopaletras.classroom.options import make_options, parse_columns
from sopaletras.classroom.pupils.names import ClassList, read_pupils, told_apart
from sopaletras.inputs.source import Source, as_file
from sopaletras.inputs.word_files import lines_of_file
from sopaletras.report.places import place_name
from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact
from sopaletras.stages.files import read_text
from sopaletras.values import PageResult, SopaError, text
from sopaletras.values.notices import naming
from sopaletras.values.options import Given


@dataclass
class Made:
    pupils: ClassList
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


def make_sheets(sources: Sequence[Source], given: Given, tell: Tell) -> Made:
    """Nothing is written without `out`. Typed words go with the pictured puzzles."""
    words = given.get("words")
    if not sources and words is None:
        raise SopaError("nothing_to_make")
    if not sources and isinstance(words, os.PathLike | Source):
        # It may be a picture of a puzzle too.
        sources = [as_file(words, given.get("password"))]
        given = {**given, "words": None}
    reading = run_options(given, tell)
    made = Made(_class_list(given, reading.solve.lang))
    options = make_options(given, made.pupils.names)
    protected = Protected(sources, reading.other_inputs, reading.replaces)
    paths = claimed_paths(reading.out, options, protected)
    materials = (
        _materials(sources, reading, made) if sources else _typed(words, reading)
    )
    for number, (name, material) in enumerate(materials):
        if material.read and not material.entries and not options.keep_grid:
            made.notices.append(f"{name}: {text('no_list_to_set', options.lang)}")
            continue
        own = worksheets(material, options, number)
        made.sheets += own
        made.notices += [f"{name}: {own[0].doubt}"] * bool(own[0].doubt)
    if made.sheets and paths:
        write_handouts(made.sheets, options.paper, paths, protected)
        made.saved = paths
    return made


def _class_list(given: Given, lang: str) -> ClassList:
    pupils = given.get("pupils")
    columns = parse_columns(given.get("name_columns"))
    if isinstance(pupils, str | os.PathLike | Source):
        file = as_file(pupils)
        with naming(file.name, lang):
            return read_pupils(file, columns)
    if columns:
        raise SopaError("bad_columns")
    names = [] if pupils is None else list(map(str, pupils))
    return ClassList(told_apart(filter(str.strip, names)) if names else ())


def _typed(words: object, reading: RunOptions) -> Iterator[tuple[str, Material]]:
    """A text is split as on the command line, and a list is taken entry by entry."""
    if isinstance(words, str):
        yield "", Material.of_lines(words.splitlines())
    else:
        yield "", Material.of_words(reading.solve.words or ())


def _materials(
    sources: Sequence[Source], reading: RunOptions, made: Made
) -> Iterator[tuple[str, Material]]:
    """Each with the name of where it comes from."""
    lang = reading.solve.lang
    lists = [source for source in sources if _is_a_list(source, reading)]
    for source in lists:
        with naming(source.name, lang):
            material = Material.of_lines(lines_of_file(source))
        yield source.name, material
    pictured = [source for source in sources if source not in lists]
    if pictured:
        yield from _puzzles_of(Run(pictured, reading), made, lang)


def _puzzles_of(run: Run, made: Made, lang: str) -> Iterator[tuple[str, Material]]:
    with closing(run.pages()) as pages:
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
