"""The four stages, called one by one."""

import io
import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import sopaletras
from sopaletras import SopaError
from tests.support import EXAMPLE, SAMPLES, found, keys, needs, page, rng, solve_one
from tools.synth.layout.plain import Style, typeset
from tools.synth.texts.puzzle import make_puzzle

PHOTO = SAMPLES / "photo.jpg"
TRUE = np.array([list(row) for row in EXAMPLE["grid"]])
MANUAL = [SAMPLES.parent / "README.md", *sorted(SAMPLES.parent.glob("docs/*.md"))]


@cache
def photo_grid():
    (grid,) = sopaletras.detect(PHOTO)
    return grid


def knowing(grid, matrix):
    """An OCR function that gives each of the grid's crops its text in the matrix."""
    texts = {grid.cells[at].tobytes(): text for at, text in np.ndenumerate(matrix)}
    return lambda cells: [texts[cell.tobytes()] for cell in cells]


def test_four_calls_give_the_picture_that_one_call_does(tmp_path):
    matrix = sopaletras.read(photo_grid())
    assert np.array_equal(matrix, TRUE)
    results = sopaletras.solve(matrix, EXAMPLE["words"])
    picture = sopaletras.draw(PHOTO, results, grid=photo_grid())
    sopaletras.solve(PHOTO, EXAMPLE["words"], out=tmp_path / "whole.png")
    assert np.array_equal(picture, Image.open(tmp_path / "whole.png"))
    assert not np.array_equal(picture, Image.open(PHOTO))


@pytest.mark.parametrize("turns", range(4))
def test_grid_is_upright_and_deskewed_however_the_picture_lies(turns):
    truth, sheet = page()
    pixels = np.ascontiguousarray(np.rot90(sheet.pixels, turns))
    (grid,) = sopaletras.detect(pixels)
    assert (grid.page, grid.shape) == (1, (8, 9))
    assert ["".join(row) for row in sopaletras.read(grid)] == list(truth.rows)
    (upright,) = sopaletras.detect(sheet.pixels)
    assert grid.cells.dtype == grid.image.dtype == np.uint8
    assert np.abs(grid.cells.astype(int) - upright.cells).mean() < 8
    assert np.median(grid.cells) == 255 and grid.cells.min((2, 3)).max() == 0
    small = (Image.fromarray(own.image).resize((90, 80)) for own in (grid, upright))
    first, second = (np.array(own, int) for own in small)
    assert np.abs(first - second).mean() < 4


def test_shaped_grid_has_no_centre_and_a_dot_where_it_has_no_cell():
    (grid,) = sopaletras.detect(SAMPLES / "heart.png")
    puzzle = solve_one(SAMPLES / "heart.png")
    assert np.array_equal(sopaletras.read(grid), puzzle.matrix)
    assert np.array_equal(np.isnan(grid.centres).all(2), puzzle.matrix == ".")
    assert tuple(grid.centres[7, 7]) == puzzle.centres[7][7]


def test_page_of_a_book_is_detected_and_drawn_on(tmp_path):
    book = SAMPLES / "book.pdf"
    label = json.loads((SAMPLES / "book.json").read_text())["puzzles"][1]
    assert [grid.page for grid in sopaletras.detect(book)] == [1, 2]
    (grid,) = sopaletras.detect(book, pages=2)
    results = sopaletras.solve(sopaletras.read(grid), label["words"])
    (drawn,) = sopaletras.draw(book, results, tmp_path / "out.pdf", grid=grid)
    assert (drawn.page, drawn.status) == (2, "solved")
    assert drawn.puzzles[0].centres == solve_one(book, pages=2).centres


def test_picture_with_no_grid_gives_none():
    assert sopaletras.detect(np.full((300, 300), 255, np.uint8)) == []


def test_own_ocr_has_the_last_word_and_the_list_is_still_read():
    texts = TRUE.astype(object)
    texts[0, :4] = [" ж\n", "ch", "", "|"]
    ocr = knowing(photo_grid(), texts)
    matrix = sopaletras.read(photo_grid(), ocr=ocr)
    assert matrix[0, :5].tolist() == ["Ж", "CH", "?", "?", TRUE[0, 4]]
    puzzle = solve_one(PHOTO, ocr=ocr)
    assert np.array_equal(puzzle.matrix, matrix)
    assert found(puzzle) == keys(EXAMPLE["words"])


def test_own_ocr_reads_a_script_that_ours_cannot():
    truth = make_puzzle(rng(), (10, 10), ["שלומ"], filler="אבגדהוזחטיכלמנסעפצקרשת")
    pixels = typeset(truth, Style(furniture=False)).pixels
    (grid,) = sopaletras.detect(pixels)
    assert grid.warnings == ("foreign_alphabet",)
    with pytest.raises(SopaError, match="script"):
        sopaletras.read(grid)
    ocr = knowing(grid, np.array([list(row) for row in truth.rows]))
    assert solve_one(pixels, ["שלומ"], ocr=ocr).words[0].place == truth.words["שלומ"]


def test_ocr_that_reads_nothing_is_not_called_solved():
    (result,) = sopaletras.solve(PHOTO, ["WEB"], ocr=lambda cells: [""] * len(cells))
    assert result.status != "solved" and "hard_to_read" in result.warnings


@pytest.mark.parametrize(
    ("ocr", "cause"),
    [
        (lambda cells: 1 / 0, "ZeroDivisionError"),
        (lambda cells: ["A"] * 99, "given 100 cells, and returned 99"),
        (lambda cells: [7] * len(cells), "not int"),
        (lambda cells: None, "NoneType"),
    ],
)
def test_faulty_ocr_is_named(ocr, cause):
    with pytest.raises(SopaError, match=cause):
        sopaletras.read(photo_grid(), ocr=ocr)
    with pytest.raises(SopaError, match=cause):
        sopaletras.solve(PHOTO, ocr=ocr)


def test_matrix_corrects_a_reading():
    matrix = solve_one(PHOTO).matrix
    matrix[0, 0], matrix[4, 8] = "LL", "Z"
    puzzle = solve_one(PHOTO, grid=matrix)
    assert np.array_equal(puzzle.matrix, matrix) and puzzle.matrix[0, 0] == "LL"
    assert found(puzzle) == keys(EXAMPLE["words"]) - {"WEB"}


def test_matrix_keeps_its_signs_and_its_syllables():
    rows = [["QUE", "BRA", "DOS"], [".", "*", "?"]]
    for matrix in (rows, np.array(rows), np.array(rows, object)):
        puzzle = solve_one(matrix, ["quebrados"])
        assert puzzle.matrix.tolist() == rows and puzzle.words[0].end == (1, 3)


def test_words_are_a_path_to_a_list_or_to_its_picture(tmp_path):
    listed = tmp_path / "words.csv"
    listed.write_text("Word,Clue\r\nweb,a net\r\nscada,a plant\r\n", "utf-16")
    assert found(solve_one(TRUE, listed)) == {"WEB", "SCADA"}
    assert found(solve_one(TRUE, PHOTO)) == keys(EXAMPLE["words"])
    with pytest.raises(SopaError, match="words.csv"):
        sopaletras.grade(PHOTO, listed, report=listed)


def solved(matrix=TRUE):
    return sopaletras.solve(matrix, ["WEB"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sopaletras.detect("absent.jpg"), "absent.jpg"),
        (lambda: sopaletras.detect(TRUE), "this is text"),
        (lambda: sopaletras.detect(PHOTO, ocr="builtin"), "'ocr'"),
        (lambda: sopaletras.read([photo_grid()]), "grid cannot be of type list"),
        (lambda: sopaletras.read(photo_grid(), ocr=3), "ocr cannot be of type int"),
        (lambda: solved(TRUE[None]), "A matrix is"),
        (lambda: solved([["A", "B"], ["C"]]), "as many cells"),
        (lambda: solved([["A", "B"], ["C", ""]]), r"\(2,2\) holds ''"),
        (lambda: sopaletras.solve(TRUE, Path("absent.txt")), "absent.txt"),
        (lambda: sopaletras.solve(PHOTO, grid=TRUE[1:]), "9 x 10 cells"),
        (lambda: sopaletras.solve(PHOTO, grid=np.zeros((10, 10))), "rows of strings"),
        (lambda: sopaletras.solve(SAMPLES / "book.pdf", grid=TRUE), "fits no grid"),
        (lambda: sopaletras.solve_all(PHOTO, ocr=list, jobs=2), "takes no jobs"),
        (lambda: sopaletras.draw(PHOTO, solved()), "Give the Grid"),
        (lambda: sopaletras.draw(PHOTO, solved(), grid=TRUE), "type ndarray"),
        (
            lambda: sopaletras.draw(PHOTO, solved(TRUE[1:]), grid=photo_grid()),
            "10 x 10",
        ),
        (
            lambda: sopaletras.draw(SAMPLES / "heart.png", solved(), grid=photo_grid()),
            "heart.png",
        ),
        (lambda: sopaletras.draw(TRUE, solved() * 2), "one page"),
    ],
)
def test_wrong_call_names_its_cause(call, cause):
    with pytest.raises(SopaError, match=cause):
        call()


def test_each_stage_shows_itself_in_a_notebook():
    grids = sopaletras.detect(PHOTO)
    assert "shape=(10, 10)" in grids._repr_html_() and "<img" in grids._repr_html_()
    matrix = sopaletras.read(grids[0])
    assert re.findall(r">(\w)</td>", matrix._repr_html_()) == list(TRUE.flat)
    results = sopaletras.solve(matrix, ["WEB", "<b>"])
    assert "&lt;b&gt;" in results._repr_html_()
    picture = sopaletras.draw(PHOTO, results, grid=grids[0])
    assert Image.open(io.BytesIO(picture._repr_png_())).mode == "RGB"
    assert type(picture.max()) is np.uint8


def examples():
    for path in MANUAL:
        text = path.read_text("utf-8")
        for at, code in enumerate(re.findall(r"```python\n(.*?)```", text, re.DOTALL)):
            marks = [needs("tesseract")] if "pytesseract" in code else []
            yield pytest.param(code, id=f"{path.name}-{at}", marks=marks)


@pytest.mark.parametrize("code", list(examples()))
def test_manuals_example_prints_what_it_says(code, tmp_path):
    (tmp_path / "samples").symlink_to(SAMPLES)
    command = [sys.executable, "-c", code]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert printed == re.findall(r"print\(.*\)  # (.*)", code) != []
