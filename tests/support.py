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
from PIL import Image, ImageFont, ImageOps

import sopaletras
from sopaletras.values.letters import fold
from tools.synth.book import as_jpeg, write_scanned_pdf
from tools.synth.layout.factory import FORMS, Recipe, make_page
from tools.synth.layout.fonts import bundled_fonts, font_in
from tools.synth.layout.plain import Style, draw_list, typeset
from tools.synth.pictures import take
from tools.synth.texts.puzzle import make_puzzle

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
        listed = subprocess.run(
            [program, "--list-langs"], capture_output=True, text=True
        )
        is_there = language in listed.stdout.split()
    reason = f"{language or program} is not installed"
    return pytest.mark.skipif(not is_there and not os.environ.get("CI"), reason=reason)


DECORATIONS = ("scattered", "stamp", "outlines")  # a form of list, and two twists


def known_fault(*values, reason):
    """A case that the product gets wrong. The test fails once it is mended."""
    return pytest.param(*values, marks=pytest.mark.xfail(reason=reason, strict=True))


def rng(seed=0):
    return np.random.default_rng(seed)


@cache
def page(seed=0, size=(8, 9), words=6, **style):
    """A small clean page: its truth, and the sheet."""
    truth = make_puzzle(rng(seed), size, words)
    return truth, typeset(truth, Style(**{"letter": 22, "furniture": False} | style))


def list_alone(words):
    """A picture of these words, and no grid."""
    return ImageOps.expand(draw_list(words, Style(letter=22), 700), 80, "white")


def worksheet(seed, medium="screenshot", kind="worksheet", **recipe):
    """A whole page in the bundled fonts: its first puzzle's content, and the file."""
    sheet = make_page(seed, bundled_fonts(), Recipe(kind, **recipe))
    return sheet.puzzles[0], take(sheet, rng(seed), medium, letter=16).data


def laid_out(layout):
    """The recipe of a worksheet with this form of list, or this twist on a plain one."""
    if layout in FORMS:
        return {"form": layout}
    return {"form": "columns", "twists": frozenset({layout})}


def font_of(path, cap_height):
    return ImageFont.truetype(path, cap_height * font_in(path).em_size)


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
