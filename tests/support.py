import io
import json
import os
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import sopaletras
from sopaletras.values.letters import fold
from tools.synth.book import as_jpeg, write_scanned_pdf
from tools.synth.fonts import bundled_fonts
from tools.synth.page import Style, typeset
from tools.synth.puzzle import make_puzzle
from tools.synth.sheets.output import print_sheet
from tools.synth.sheets.worksheet import Recipe, make_worksheet

SAMPLES = Path(__file__).parent.parent / "samples"
FIXTURES = Path(__file__).parent / "fixtures"
COMMAND = [sys.executable, "-m", "sopaletras"]
EXAMPLE = json.loads((SAMPLES / "photo.json").read_text("utf-8"))["puzzles"][0]


def needs(program, language=None):
    """Skips without the program, or without Tesseract's data for the language.

    In CI the test fails instead.
    """
    is_there = shutil.which(program)
    if is_there and language:
        is_there = (
            language
            in subprocess.run(
                [program, "--list-langs"], capture_output=True, text=True
            ).stdout.split()
        )
    return pytest.mark.skipif(
        not is_there and not os.environ.get("CI"),
        reason=f"{language or program} is not installed",
    )


DECORATIONS = ("scattered", "stamp", "outlines")  # twists of a worksheet


def rng(seed=0):
    return np.random.default_rng(seed)


@cache
def page(seed=0, size=(8, 9), words=6, **style):
    """A small clean page: its truth, and the sheet."""
    truth = make_puzzle(rng(seed), size, words)
    return truth, typeset(
        truth, Style(**{"letter": 22, "furniture": False} | style), rng(seed)
    )


def worksheet(seed, medium="screenshot", **recipe):
    """A whole worksheet in the bundled fonts: its first puzzle's content,
    and the file.
    """
    sheet = make_worksheet(seed, bundled_fonts(), Recipe(**recipe))
    return sheet.puzzles[0], print_sheet(sheet, rng(seed), medium, letter=16).data


def solve_one(source, words=None, **options):
    (result,) = sopaletras.solve(source, words, **options)
    assert len(result.puzzles) == 1, result.message
    return result.puzzles[0]


def solve_rows(rows, words, **options):
    return solve_one(
        "\n".join([f"{len(rows)} {len(rows[0])}", *rows]).encode(), words, **options
    )


def found(puzzle):
    return {fold(word.word) for word in puzzle.words if word.found}


def keys(words):
    return set(map(fold, words))


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(
        data, kind, **options
    )
    return data.getvalue()


def write_book(path, pages):
    write_scanned_pdf(Path(path), map(as_jpeg, pages), 100)
    return Path(path)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value
