"""From a list of words, or a puzzle that was read, to its worksheets."""

import io
import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sopaletras.classroom.making.materials import Material
from sopaletras.classroom.making.printing import BULLET, Worksheet, WorksheetWriter
from sopaletras.classroom.options import GRID_SIDES, MakeOptions
from sopaletras.classroom.setter.levels import LEVELS
from sopaletras.classroom.setter.puzzles import Setter
from sopaletras.inputs.vocabulary import language_of
from sopaletras.press.options import parse_paper
from sopaletras.press.proof.rude_words import unfit_for_filler
from sopaletras.press.typesetter import (
    MIN_TYPE,
    lacking,
    printable_words,
    runs_leftward,
)
from sopaletras.values import Puzzle, SopaError, Word, text
from sopaletras.values.letters import fold

GRID_WARNINGS = (
    "grid_cut_off",
    "hard_to_read",
    "small_print",
    "guesses",
    "bending_inferred",
)
PEN_WARNINGS = ("mark_doubtful",)


def worksheets(
    material: Material, options: MakeOptions, number: int = 0
) -> list[Worksheet]:
    """`number` is its place in the run, so that one seed gives each another grid."""
    keys = [fold(word) for entry in material.entries for word in entry.text.split()]
    lang = language_of(keys, options.lang)
    setter = None
    if not options.keep_grid:
        level = LEVELS[options.level]
        setter = Setter(material.entries, level, lang, unfit_for_filler())
        words = tuple(Word(own.text, note=own.note) for own in setter.hidden)
        puzzle = Puzzle((), None, (), words, "")
    elif material.read:
        puzzle = replace(material.read, sheet=None, folio=None, centres=None, name=None)
    else:
        raise SopaError("no_grid_to_keep")
    title = options.title or material.title or text("sheet_title", lang)
    title = " ".join(unicodedata.normalize("NFC", title).split())
    draft = Worksheet(
        replace(puzzle, title=title),
        lang,
        _instruction(puzzle, options, lang),
        _listed(puzzle, options),
        _doubt(material, options),
    )
    _check_printable(draft)
    copies = [draft] * (len(options.pupils) or 1)
    sheets = _with_grids(draft, setter, options, number) if setter else copies
    remarks = list(_remarks(material, sheets[0], options))
    sheets = [replace(sheet, remarks=remarks) for sheet in sheets]
    return list(_named(sheets, options)) if options.pupils else sheets


def remarks_on(sheets: Sequence[Worksheet]) -> list[str]:
    return list(dict.fromkeys(remark for own in sheets for remark in own.remarks))


def _check_printable(sheet: Worksheet) -> None:
    lines = [sheet.puzzle.title or "", *sheet.listed]
    if leftward := next(filter(runs_leftward, lines), None):
        raise SopaError("runs_leftward", line=leftward.removeprefix(BULLET))
    answers = [word.word for word in sheet.puzzle.words]
    if characters := lacking("".join([*lines, *answers, *sheet.puzzle.grid])):
        raise SopaError("font_lacks", characters=characters)


def _measure(options: MakeOptions) -> WorksheetWriter:
    return WorksheetWriter(io.BytesIO(), parse_paper(options.paper), "")


def _with_grids(
    draft: Worksheet, setter: Setter, options: MakeOptions, number: int
) -> list[Worksheet]:
    """One for each pupil. What does not fit the paper is refused after the first."""
    chosen = secrets.randbits(64) if options.seed is None else options.seed % 2**64
    seed = [chosen, number]
    shape = setter.shape_for(options.size, _measure(options).legible_shape(draft), seed)
    while True:
        empty = replace(draft.puzzle, grid=(" " * shape[1],) * shape[0])
        _measure(options).letter_size(replace(draft, puzzle=empty))
        if puzzles := setter.puzzles(len(options.pupils) or 1, shape, seed):
            titled = (replace(own, title=draft.puzzle.title) for own in puzzles)
            return [replace(draft, puzzle=own) for own in titled]
        # The words fit, but not in so many ways.
        if options.size or min(shape) == GRID_SIDES[1]:
            raise SopaError("too_few_grids", size="{}x{}".format(*shape))
        shape = (min(shape[0] + 1, GRID_SIDES[1]), min(shape[1] + 1, GRID_SIDES[1]))


def _named(sheets: Sequence[Worksheet], options: MakeOptions) -> Iterator[Worksheet]:
    """A name that cannot be printed gives way to the pupil's number in the list."""
    for number, (sheet, name) in enumerate(zip(sheets, options.pupils, strict=True), 1):
        label, remarks = printable_words(name), list(sheet.remarks)
        if label != name:
            label = f"#{number} {label}".strip()
            remarks.append(text("stand_in", options.lang, name=name, label=label))
        puzzle = replace(sheet.puzzle, name=name)
        yield replace(sheet, puzzle=puzzle, label=label, remarks=remarks)


def _remarks(
    material: Material, sheet: Worksheet, options: MakeOptions
) -> Iterator[str]:
    """What was typed, and is not on the sheet as one might expect."""
    lang, hidden = options.lang, {word.word.casefold() for word in sheet.puzzle.words}
    if material.headings:
        yield text("taken_for_headings", lang, lines="; ".join(material.headings))
    if alike := [
        own.text for own in material.entries if own.text.casefold() not in hidden
    ]:
        yield text("spelt_alike", lang, words=", ".join(alike))
    listing = [own.note for own in material.entries if own.note and "," in own.note]
    if listing and not (options.clues or material.read):
        yield text("taken_for_clues", lang, notes="; ".join(listing))
    if _measure(options).letter_size(sheet) < MIN_TYPE:
        yield text("sheet_too_small", lang, size=f"{MIN_TYPE:g}")


def _clues(puzzle: Puzzle, options: MakeOptions) -> list[str | None]:
    """What stands in each word's place, if anything does.

    A puzzle that is kept keeps its own clues.
    """
    return [
        word.clue or (word.note if options.clues else None) for word in puzzle.words
    ]


def _listed(puzzle: Puzzle, options: MakeOptions) -> list[str]:
    clues = _clues(puzzle, options)
    if not any(clues):
        if options.clues and puzzle.words:
            raise SopaError("no_clues_to_print")
        return [BULLET + word.word for word in puzzle.words]
    pairs = enumerate(zip(clues, puzzle.words, strict=True), 1)
    return [f"{number}. {clue or word.word}" for number, (clue, word) in pairs]


def _instruction(puzzle: Puzzle, options: MakeOptions, lang: str) -> str:
    task = text("sheet_clues" if any(_clues(puzzle, options)) else "sheet_words", lang)
    if not puzzle.words:
        return text("sheet_no_list", lang)
    return (
        task if options.keep_grid else f"{task} {text(f'sheet_{options.level}', lang)}"
    )


def _doubt(material: Material, options: MakeOptions) -> str:
    """What the teacher must check before she hands it out.

    A new grid owes nothing to the old one's letters.
    """
    if material.read is None:
        return ""
    lang = options.lang
    idle = PEN_WARNINGS + (() if options.keep_grid else GRID_WARNINGS)
    missing = ", ".join(word.word for word in material.read.words if not word.found)
    causes = [
        text("doubt_of_words", lang, words=missing) if missing else "",
        text("doubt_of_reading", lang) if set(material.warnings) - set(idle) else "",
        text("key_unsure", lang) if options.keep_grid and material.read.unsure else "",
        text("key_no_words", lang) if not material.read.words else "",
    ]
    sentences = [text("sheet_doubt", lang), *filter(None, causes)]
    return " ".join(sentences) if any(causes) else ""
