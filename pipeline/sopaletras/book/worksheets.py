"""From a list of words, or a puzzle that was read, to the worksheets that are made of
it.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sopaletras.book.proof.rude_words import rude_words
from sopaletras.entries.typed import entries_with_notes
from sopaletras.inputs.vocabulary import language_of
from sopaletras.overlay.worksheet import BULLET, Worksheet
from sopaletras.setter.levels import LEVELS
from sopaletras.setter.puzzles import Setter
from sopaletras.values import Entry, PageResult, Puzzle, SopaError, text
from sopaletras.values.letters import fold
from sopaletras.values.options import MakeOptions

GRID_WARNINGS = (
    "grid_cut_off",
    "hard_to_read",
    "small_print",
    "guesses",
    "bending_inferred",
)
PEN_WARNINGS = ("mark_doubtful",)


@dataclass(frozen=True)
class Material:
    """What one worksheet, or one for each pupil, is made of."""

    entries: Sequence[Entry]  # each one's note is its clue
    title: str | None = None
    read: Puzzle | None = None  # that it comes from
    warnings: Sequence[str] = field(default=())  # of that reading

    @staticmethod
    def of_words(words: Sequence[str]) -> "Material":
        return Material(entries_with_notes(words))

    @staticmethod
    def of_puzzle(puzzle: Puzzle, sheet: PageResult) -> "Material":
        answered = (
            word for word in puzzle.words if word.found or word.word != word.clue
        )
        entries = [Entry(word.word, note=word.clue or word.note) for word in answered]
        return Material(entries, puzzle.title, puzzle, sheet.warnings)


def worksheets(
    material: Material, options: MakeOptions, number: int = 0
) -> list[Worksheet]:
    """`number` is the material's place in its run, so that one seed gives each another
    grid.
    """
    keys = [fold(word) for entry in material.entries for word in entry.text.split()]
    lang = language_of(keys, options.lang)
    title = options.title or material.title or text("sheet_title", lang)
    names: Sequence[str | None] = options.pupils or [None]
    if options.keep_grid:
        if material.read is None:
            raise SopaError("no_grid_to_keep")
        puzzles = [replace(material.read, sheet=None, folio=None, centres=None)]
    else:
        seed = secrets.randbits(64) if options.seed is None else options.seed % 2**64
        setter = Setter(material.entries, LEVELS[options.level], lang, rude_words())
        puzzles = setter.puzzles(len(names), options.size, [seed, number])
    doubt = _doubt(material, options)
    named = (
        replace(puzzle, title=title, name=name)
        for puzzle, name in zip(puzzles, names, strict=True)
    )
    return [
        Worksheet(
            puzzle,
            lang,
            _instruction(puzzle, options, lang),
            _listed(puzzle, options),
            doubt,
        )
        for puzzle in named
    ]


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
    lang, idle = (
        options.lang,
        PEN_WARNINGS + (() if options.keep_grid else GRID_WARNINGS),
    )
    missing = ", ".join(word.word for word in material.read.words if not word.found)
    causes = [
        text("doubt_of_words", lang, words=missing) if missing else "",
        text("doubt_of_reading", lang) if set(material.warnings) - set(idle) else "",
        text("key_unsure", lang) if options.keep_grid and material.read.unsure else "",
        text("key_no_words", lang) if not material.read.words else "",
    ]
    return (
        " ".join([text("sheet_doubt", lang), *filter(None, causes)])
        if any(causes)
        else ""
    )
