"""The options of a run, from those that a command, a call or a request gives."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from sopaletras.batch.book.pages import Solver, solve_documents
from sopaletras.batch.drawing import Marker
from sopaletras.batch.keywords import Words
from sopaletras.batch.protection import Replaces
from sopaletras.batch.workers import InProcess, PageExecutor
from sopaletras.inputs import limits
from sopaletras.inputs.matrices import from_matrix
from sopaletras.inputs.source import Source, as_file
from sopaletras.inputs.text import split_words
from sopaletras.inputs.vocabulary import load_vocabularies
from sopaletras.inputs.word_files import read_word_file
from sopaletras.stages.files import read_list_picture
from sopaletras.values import Notice, SopaError, say
from sopaletras.values.letters import fold
from sopaletras.values.notices import naming
from sopaletras.values.options import (
    DrawOptions,
    Given,
    Meanings,
    ReadOptions,
    SolveOptions,
    parse_pages,
    parse_region,
    picked,
)

MAX_NUMBER = 1e6  # of jobs, or of seconds
# The options that may name a file which the run reads, so that no output replaces it.
FILE_OPTIONS = ("vocabulary", "grid", "blank", "pupils", "accepted")
LIST_OPTIONS = ("words", "rude", "allow")  # the same, but a string here is the list

Tell = Callable[[Notice], None]


@dataclass(frozen=True)
class RunOptions:
    read: ReadOptions = ReadOptions()
    solve: SolveOptions = SolveOptions()
    draw: DrawOptions = DrawOptions(format="none")
    pages: tuple[range, ...] | None = None
    password: str | None = None
    jobs: int | None = None
    page_timeout: float | None = None  # seconds
    scheduler: str | None = None
    # The caller's own, which outlive the run; no progress is saved then.
    executor: PageExecutor | None = None
    grid: Path | Source | None = None  # a corrected text, a folder of them, or a matrix
    debug: Path | None = None
    other_inputs: tuple[Path, ...] = ()  # such as the words' file
    out: Path | None = None  # whether the run writes there, or its caller does
    replaces: Replaces = "named"
    # A caller may bring its own way to solve the pages, and to mark them.
    solver: Solver = solve_documents
    marker: type[Marker] = Marker

    def __post_init__(self) -> None:
        for name, number in (("jobs", self.jobs), ("page timeout", self.page_timeout)):
            if number is not None and not 0 < number < MAX_NUMBER:
                raise SopaError("bad_number", name=name)
        if callable(self.read.ocr) and (
            self.jobs or self.page_timeout or self.scheduler
        ):
            raise SopaError("ocr_needs_no_workers")


def warn(notice: Notice) -> None:
    warnings.warn(say(notice, "en"), stacklevel=2)


def run_options(
    given: Given, tell: Tell = warn, *, marking: bool = False
) -> RunOptions:
    """Only a `marking` run writes marked files. `tell` gets the model's news."""
    region, pages, grid = map(given.get, ("region", "pages", "grid"))
    read = picked(
        ReadOptions,
        given,
        region=None if region is None else parse_region(region),
        lists=given.get("words") is None,
        pen=bool(given.get("remaining")),
    )
    solve = _solve_options(given, read, tell)
    return picked(
        RunOptions,
        given,
        read=replace(read, sought=solve.words or ()),
        solve=solve,
        draw=picked(DrawOptions, given) if marking else RunOptions.draw,
        pages=None if pages is None else parse_pages(pages),
        grid=None if grid is None else _corrections(grid, solve.lang),
        executor=InProcess() if callable(read.ocr) else None,
        other_inputs=_files_among(given),
    )


def _corrections(grid: object, lang: str) -> Path | Source:
    if not isinstance(grid, str | os.PathLike):
        return from_matrix(grid, "grid")
    if not os.path.exists(grid):
        with naming(grid, lang):
            raise SopaError("missing_file")
    return Path(grid)


def _solve_options(given: Given, read: ReadOptions, tell: Tell) -> SolveOptions:
    meanings = open_meanings(given, tell)
    options = picked(SolveOptions, given, words=None, marks=read.pen, meanings=meanings)
    words, vocabulary = given.get("words"), given.get("vocabulary")
    if given.get("discover") or vocabulary is not None:
        with naming(vocabulary, options.lang):
            choice = None if vocabulary is None else os.fspath(vocabulary)
            options = replace(options, vocabularies=load_vocabularies(choice))
    if isinstance(words, os.PathLike | Source):
        return _with_words_of(as_file(words, given.get("password")), options, read)
    typed = None if words is None else listed_words(words, options.lang)
    if typed == () and not given.get("discover"):
        raise SopaError("no_typed_words")
    return replace(options, words=typed)


def _with_words_of(
    file: Source, options: SolveOptions, read: ReadOptions
) -> SolveOptions:
    with naming(file.name, options.lang):
        if file.kind() != "text":
            return replace(options, list_lines=read_list_picture(file, read))
        if words := read_word_file(file):
            return replace(options, words=tuple(words))
        raise SopaError("no_typed_words")


def listed_words(words: Words | Source, lang: str) -> tuple[str, ...]:
    """From a file of words, a text with commas, or the words one by one."""
    if isinstance(words, os.PathLike | Source):
        file = as_file(words)
        with naming(file.name, lang):
            return tuple(read_word_file(file))
    words = split_words(words.splitlines()) if isinstance(words, str) else list(words)
    if strays := [word for word in words if not isinstance(word, str)]:
        raise SopaError("bad_argument", name="words", value=type(strays[0]).__name__)
    limits.check_words(len(words))
    return tuple(word.strip() for word in words if fold(word))


def open_meanings(given: Given, tell: Tell) -> Meanings | None:
    """The language model, if it is asked for. It loads when a clue first needs it."""
    folder = given.get("model")
    if folder is None and not given.get("clues"):
        return None
    from sopaletras.solver.meanings.loading import LazyModel

    return LazyModel(None if folder is None else Path(folder), tell)


def _files_among(given: Given) -> tuple[Path, ...]:
    named = (given.get(name) for name in FILE_OPTIONS)
    lists = (own for own in map(given.get, LIST_OPTIONS) if not isinstance(own, str))
    files = list[Path]()
    for value in (*named, *lists):
        if isinstance(value, Source) and value.data is None:
            files.append(Path(value.name))
        elif isinstance(value, str | os.PathLike):
            files.append(Path(value))
    return tuple(files)
