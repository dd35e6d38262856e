"""What grading and clues cost."""

from pathlib import Path

import numpy as np

from tools.bench.timing import command_cost
from tools.synth.book import as_jpeg, write_scanned_pdf
from tools.synth.fonts import bundled_fonts
from tools.synth.pen.classes import class_sheet, worked_class
from tools.synth.sheets.clue_sheets import make_clue_sheet, texts
from tools.synth.sheets.output import print_sheet

PUPILS = 30


def grading(folder: Path) -> None:
    sheets = worked_class(class_sheet(), PUPILS)
    write_scanned_pdf(
        path := folder / "class.pdf", (as_jpeg(sheet.pixels) for sheet in sheets), 130
    )
    solved, graded = (
        command_cost(command, path, runs=1, expect=(0, 1))
        for command in ("solve", "grade")
    )
    print(
        f"{PUPILS} sheets: solve {solved}; grade {graded} ({graded.seconds / solved.seconds:.2f} times)"
    )


def clues(folder: Path) -> None:
    """The model must be on disk already."""
    rng, text = (
        np.random.default_rng(0),
        max(texts("clues"), key=lambda own: len(own.clues)),
    )
    sheet = make_clue_sheet(rng, bundled_fonts(), text, "clues")
    (path := folder / "clues.jpg").write_bytes(print_sheet(sheet, rng, "photo").data)
    print(
        f"{len(text.clues)} clues: {command_cost('solve', path, '--clues', runs=3, expect=(0, 1))}"
    )
