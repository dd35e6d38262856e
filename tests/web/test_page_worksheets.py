"""A worksheet is made, kept, and found by its class."""

import numpy as np
import pypdfium2
from PIL import ImageDraw
from playwright.sync_api import expect

import sopaletras
from tests.support import encoded, needs
from tests.web.browsing import HOME, as_file, grade, press, saved, upload_photo

pytestmark = needs("chromium")


def texts(pdf):
    return [own.get_textpage().get_text_range() for own in pypdfium2.PdfDocument(pdf)]


def begin(page, words):
    press(page, "Make a worksheet")
    page.locator("[name=words]").fill(words)


def with_one_word_marked(pdf, at, word):
    puzzle = sopaletras.solve(pdf, word, pages=str(at + 1))[0].puzzles[0]
    picture = pypdfium2.PdfDocument(pdf)[at].render(2).to_pil().convert("RGB")
    ends = (puzzle.words[0].start, puzzle.words[0].end)
    points = 2 * np.array([puzzle.centres[row - 1][column - 1] for row, column in ends])
    pen = ImageDraw.Draw(picture, "RGBA")
    pen.line(points.ravel().tolist(), (255, 230, 0, 110), 50)
    return as_file("photo.png", encoded(picture))


def test_worksheet_is_shown_kept_with_its_key_and_is_the_blank_of_its_class(visit):
    page = visit("android")
    begin(page, "gato: maúlla\nperro: ladra\ncaballo: relincha\naraña: teje")
    page.locator("[name=title]").fill("Pets")
    page.locator("[name=clues]").check()
    page.set_input_files("#make-file", as_file("a.csv", b"Name\nPupil 1\nPupil 2\n"))
    expect(page.locator("#make-names")).to_have_value("Pupil 1\nPupil 2")
    press(page, "Make it")
    expect(page.locator("#worksheet-picture[src]")).to_be_visible()
    sheets = saved(page, "Worksheet (PDF)")
    page.reload()
    press(page, "Pets")
    key = "".join(texts(saved(page, "Its key (PDF)"))[0].split())
    grids = ["".join(own.puzzles[0].grid) for own in sopaletras.solve(sheets)]
    assert [grid in key for grid in set(grids)] == [True, True]
    press(page, "Close")

    grade(page, with_one_word_marked(sheets, 1, "caballo"))
    expect(page.locator("#choose-blank")).to_have_text("Blank: Pets")
    expect(page.get_by_label("Name on Sheet 1")).to_have_value("Pupil 2")
    expect(page.locator(".score")).to_contain_text("1/4")
    expect(page.locator("#absent")).to_have_text("No sheet: Pupil 1")


def test_next_worksheet_has_its_own_title_and_a_kept_grid_its_pupils(visit, photo):
    page = visit()
    begin(page, "cat, dog")
    page.locator("[name=title]").fill("Pets")
    press(page, "Make it")
    expect(page.locator("#worksheet-name")).to_have_text("Pets")
    press(page, "Close")
    upload_photo(page)
    press(page, "Download…")
    press(page, "Make a worksheet of it…")
    page.get_by_label("Keep the same grid").check()
    page.locator("#make-names").fill("Pupil 1\nPupil 2")
    press(page, "Make it")
    for number, text in enumerate(texts(saved(page, "Worksheet (PDF)")), 1):
        assert text.startswith(f"Nombre: Pupil {number}")
        assert "".join(photo.grid) in "".join(text.split())
        assert "Pets" not in text
    assert number == 2
    press(page, "Close")
    press(page, HOME)
    expect(page.locator(".card")).to_have_count(3)


def test_columns_that_are_not_known_are_ticked_and_no_other_is_printed(visit):
    page = visit("android")
    begin(page, "Pets\n1. cat\n2. dog")
    table = b"#,Kid,Health\n1,Pupil 1,asthma\n2,Pupil 1,\n"
    page.set_input_files("#make-file", as_file("a.csv", table))
    expect(page.locator("#make-message")).to_contain_text("Tick the columns")
    page.get_by_label("Kid, Pupil 1").check()
    expect(page.locator("#make-message")).to_contain_text("Pupil 1 (1); Pupil 1 (2)")
    press(page, "Make it")
    names = [own.splitlines()[0] for own in texts(saved(page, "Worksheet (PDF)"))]
    assert names == ["Name: Pupil 1 (1)", "Name: Pupil 1 (2)"]
    expect(page.locator("#worksheet-remarks")).to_contain_text("a heading: Pets")
