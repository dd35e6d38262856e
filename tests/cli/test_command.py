import hashlib
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import sopaletras
from tests.support import COMMAND, EXAMPLE, SAMPLES

COLOUR_TERMINAL = {"TERM": "xterm", "COLORTERM": "truecolor"}
PHOTO = (SAMPLES / "photo.jpg").read_bytes()
SPANISH = """\
La palabra SEGURIDAD está ubicada partiendo de la posición (10,9) hacia la izquierda.
La palabra HACKING está ubicada partiendo de la posición (8,2) en forma de diagonal superior derecha.
La palabra WEB está ubicada partiendo de la posición (5,9) hacia abajo.
La palabra OCULTO está ubicada partiendo de la posición (4,1) en forma de diagonal inferior derecha.
La palabra SCADA está ubicada partiendo de la posición (6,1) en forma de diagonal superior derecha.
"""


def test_example_prints_the_spanish_sentences_by_flag_or_locale(sopa, monkeypatch):
    outcome = sopa("solve", SAMPLES / "example.txt", "--lang", "es")
    assert vars(outcome) == {"code": 0, "out": SPANISH, "err": ""}
    monkeypatch.setenv("LC_ALL", "es_AR.UTF-8")
    assert sopa("solve", SAMPLES / "example.txt").out == SPANISH


def test_photo_is_solved_beside_itself_with_the_contracts_record(sopa):
    Path("mi año 1.JPG").write_bytes(PHOTO)
    outcome = sopa("solve", "mi año 1.JPG", "--words", "WEB,GATO", "--json")
    (record,) = outcome.records
    (puzzle,) = record.pop("puzzles")
    width, height = Image.open("mi año 1.solved.JPG").size
    assert outcome.code == 1
    assert record == {
        "format": 1,
        "source": "mi año 1.JPG",
        "page": 1,
        "status": "partial",
        "message": None,
        "output": "mi año 1.solved.JPG",
        "width": width,
        "height": height,
        "unit": "px",
        "warnings": [],
        "frames": [],
        "digest": hashlib.sha256(PHOTO).hexdigest(),
    }
    assert puzzle["grid"] == EXAMPLE["grid"]
    assert puzzle["words"][0].pop("confidence") > 0.99
    assert puzzle["words"] == [
        {
            "word": "WEB",
            "found": True,
            "start": [5, 9],
            "end": [7, 9],
            "direction": "down",
            "cells": [[5, 9], [6, 9], [7, 9]],
        },
        {"word": "GATO", "found": False},
    ]


def test_word_that_is_not_found_is_named(sopa):
    printed = sopa("solve", SAMPLES / "example.txt", "--words", "GATO").out
    assert printed == "The word GATO was not found.\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (PHOTO[:9000], "truncated"),
        (b"hello\n", "not a picture"),
    ],
    ids=["missing", "empty", "truncated", "text"],
)
def test_bad_file_gets_one_line_and_exit_2(sopa, content, cause):
    if content is not None:
        Path("bad.jpg").write_bytes(content)
    outcome = sopa("solve", "bad.jpg", "--json")
    (line,) = outcome.err.splitlines()
    assert outcome.code == 2
    assert line.startswith("bad.jpg: ") and cause in line
    assert [
        (r["page"], r["status"], r["output"], r["puzzles"]) for r in outcome.records
    ] == [(1, "error", None, [])]


@pytest.mark.parametrize(
    "flags",
    [
        "--jobs 0",
        "--pages 3-1",
        "--region 1,2",
        "--words ,",
        "--paths curly",
        "--ocr x",
        "--words-file none.txt",
        "--out a.png --format jpg",
    ],
)
def test_wrong_call_gets_one_line_and_exit_2(sopa, flags):
    outcome = sopa("solve", SAMPLES / "example.txt", *flags.split())
    assert (outcome.code, outcome.out, len(outcome.err.splitlines())) == (2, "", 1)


@pytest.mark.parametrize("flag", ["--out", "--report"])
def test_input_is_never_overwritten_even_through_a_link(sopa, flag):
    Path("photo.jpg").write_bytes(PHOTO)
    Path("here").symlink_to(".")
    assert (
        sopa("solve", "photo.jpg", "--words", "WEB", flag, "here/photo.jpg").code == 2
    )
    assert Path("photo.jpg").read_bytes() == PHOTO


def test_text_puzzle_starts_without_opencv():
    program = "import sys; from sopaletras.cli.main import main; main(sys.argv[1:]); sys.exit('cv2' in sys.modules)"
    call = [sys.executable, "-c", program, "solve", SAMPLES / "example.txt"]
    done = subprocess.run(call, capture_output=True)
    assert (done.returncode, done.stdout.count(b"\n")) == (0, 5)


def test_standard_input_is_solved(tmp_path):
    call = [*COMMAND, "solve", "-", "--words", "WEB"]
    done = subprocess.run(call, input=PHOTO, capture_output=True, cwd=tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (0, ["stdin.solved.jpg"])


def test_terminal_shows_the_grid_in_colour_and_a_progress_bar(tmp_path):
    shutil.copy(SAMPLES / "example.txt", tmp_path)
    ours, theirs = pty.openpty()
    environment = {
        name: value for name, value in os.environ.items() if name != "NO_COLOR"
    } | COLOUR_TERMINAL
    shown = b""
    call = [*COMMAND, "solve", SAMPLES / "example.txt", tmp_path]
    with subprocess.Popen(call, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        while b"Pages: 2" not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)
    assert b";48;2;" in shown
    assert b"2/2" in shown


def test_control_characters_in_a_word_do_not_reach_the_terminal(sopa):
    assert (
        "\x1b" not in sopa("solve", SAMPLES / "example.txt", "--words", "A\x1b[2JB").out
    )


def test_debug_saves_each_stage(sopa):
    sopa("solve", SAMPLES / "photo.jpg", "--debug", "stages", "--format", "none")
    stages = [name.split(".")[-2] for name in sorted(os.listdir("stages"))]
    assert stages == ["1-page", "2-ink", "3-lattice", "4-cells-1", "5-lines"]


def test_read_then_correct_then_draw(sopa):
    Path("photo.jpg").write_bytes(PHOTO)
    text = sopa("read", "photo.jpg").out
    assert text == Path("photo.read.txt").read_text()
    assert text.split()[2:12] == EXAMPLE["grid"]
    Path("photo.read.txt").write_text(text.replace("VVCK", "GATO").rstrip() + ",GATO")
    assert "was kept" in sopa("read", "photo.jpg").err
    outcome = sopa("solve", "photo.jpg", "--grid", "photo.read.txt", "--json")
    assert outcome.code == 0
    assert outcome.records[0]["puzzles"][0]["words"][-1]["end"] == [1, 4]
    Path("small.txt").write_text("AB\nCD")
    assert "2 x 2" in sopa("solve", "photo.jpg", "--grid", "small.txt").err


def test_library_raises_for_a_wrong_call_and_writes_nothing_unasked(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(PHOTO)
    with pytest.raises(sopaletras.SopaError, match="builtin, tesseract"):
        sopaletras.solve(PHOTO, ocr="other")
    (result,) = sopaletras.solve(tmp_path / "photo.jpg", "WEB, SCADA")
    assert (result.status, result.output) == ("solved", None)
    assert os.listdir(tmp_path) == ["photo.jpg"]


def test_accents_survive_an_ascii_locale():
    plain_c = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment = os.environ | plain_c
    call, typed = [*COMMAND, "solve", "-"], "2 3\nAÑO\nXYZ\naño".encode()
    done = subprocess.run(call, input=typed, capture_output=True, env=environment)
    assert "The word año starts" in done.stdout.decode()
