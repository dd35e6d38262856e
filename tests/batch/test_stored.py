"""Results go back in."""

import io
import json
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

import sopaletras
from sopaletras import PageResult, SopaError
from sopaletras.batch import workers
from tests.support import SAMPLES

PHOTO, TEXT = SAMPLES / "photo.jpg", SAMPLES / "example.txt"


@pytest.fixture(scope="module")
def result():
    return sopaletras.solve(PHOTO, "WEB,OCULTA,GATO,SEGURIDAD")[0]


def test_record_comes_back_as_the_same_result(result):
    graded = sopaletras.grade(SAMPLES / "class.pdf", pages="1")[0]
    checked = sopaletras.check(TEXT, words="WEB,GATO")
    for own in (result, graded, *checked, *sopaletras.solve(b"\x89PNG")):
        assert PageResult.from_dict(json.loads(json.dumps(own.to_dict()))) == own


@pytest.mark.parametrize(
    "change", [{"status": "fine"}, {"puzzles": [{}]}, {"format": 99}, {"page": 0}]
)
def test_damaged_record_is_one_plain_error(result, change):
    with pytest.raises(SopaError, match="not a result"):
        PageResult.from_dict(result.to_dict() | change)


def test_drawing_a_stored_result_gives_the_same_bytes_into_a_file_object(result):
    direct, drawn = io.BytesIO(), io.BytesIO()
    sopaletras.solve(PHOTO, "WEB,OCULTA,GATO,SEGURIDAD", out=direct)
    sopaletras.draw(PHOTO, PageResult.from_dict(result.to_dict()), drawn)
    assert direct.getvalue() == drawn.getvalue() != b""


def test_commands_take_stored_results_and_read_no_page(sopa, monkeypatch):
    shutil.copy(PHOTO, ".")
    flags = ("--words", "WEB,GATO", "--json", "--format", "none")
    Path("all.json").write_text(sopa("solve", "photo.jpg", *flags).out)
    monkeypatch.setattr(
        workers.Task, "run", lambda *_: pytest.fail("a page was read again")
    )
    sopa("draw", "all.json")
    sopa("key", "all.json", "--out", "key.pdf")
    assert Path("photo.solved.jpg").exists() and Path("key.pdf").exists()
    assert "GATO" in sopa("check", "all.json").out


def test_corrected_grid_is_taken_by_the_library(tmp_path):
    (tmp_path / "fixed.txt").write_text(TEXT.read_text().replace("VVCK", "GATO"))
    (result,) = sopaletras.solve(PHOTO, "GATO", grid=tmp_path / "fixed.txt")
    assert result.puzzles[0].words[0].start == (1, 1)


def test_several_paths_are_sent_to_solve_all_and_bytes_are_told_apart():
    with pytest.raises(SopaError, match="solve_all"):
        sopaletras.solve([PHOTO, TEXT])
    first, second = sopaletras.solve_all([TEXT.read_bytes()] * 2, format="none", jobs=1)
    assert first.source != second.source


def test_folder_counts_what_it_passed_over_and_an_error_page_is_an_error(sopa):
    Path("pile").mkdir()
    Path("pile/scan.png").write_text("<!doctype html><title>404</title><p>Not found")
    Path("pile/song.mp3").write_bytes(b"ID3")
    outcome = sopa("solve", "pile", "--json")
    assert [
        (record["status"], bool(record["error"])) for record in outcome.records
    ] == [("error", True)]
    assert "passed over: 1" in outcome.err


def test_version_is_the_packages():
    assert sopaletras.__version__ == version("sopaletras")
