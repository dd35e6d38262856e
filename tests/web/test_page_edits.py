"""Edits outlive their grid, and all that follows from them is derived again."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import EXAMPLE, SAMPLES, encoded, needs
from tests.support import page as puzzle_page
from tests.web.browsing import (
    add_words,
    download,
    drag,
    edit_word,
    expect_count,
    fix_cell,
    let_through,
    press,
    upload,
    upload_misread,
)

pytestmark = needs("chromium")
(LEFT, LEFT_SHEET), (RIGHT, RIGHT_SHEET) = (
    puzzle_page(seed, list_at="none") for seed in (0, 1)
)
PHOTO = (SAMPLES / "photo.jpg").read_bytes()
SHIFT = np.array([LEFT_SHEET.pixels.shape[1], 0])


def box(page, centres):
    press(page, "Box the grid")
    drag(page, centres.min((0, 1)) - 22, centres.max((0, 1)) + 22)
    expect(page.locator("#region")).to_be_hidden()


def open_both_grids(page, rewrite):
    both = np.hstack([LEFT_SHEET.pixels, RIGHT_SHEET.pixels])
    upload_misread(page, "two.png", encoded(both), rewrite)


def only_the_left(record):
    record.pop("sheets", None)
    del record["puzzles"][1:]
    record["puzzles"][0].pop("sheet", None)


def as_one_grid(record):
    left, right = record["puzzles"]
    for name in ("grid", "centres"):
        left[name] = [a + b for a, b in zip(left[name], right[name], strict=True)]
    left.update(pen=None, doubts=[], unsure=[])
    only_the_left(record)


def test_words_go_to_a_grid_that_is_boxed_elsewhere(visit):
    page = visit()
    open_both_grids(page, only_the_left)
    add_words(page, ",".join(RIGHT.words))
    expect_count(page, "0 of 6")
    box(page, RIGHT_SHEET.centres + SHIFT)
    expect_count(page, "6 of 6")


def test_page_says_that_a_box_is_being_read_until_it_is(visit):
    page, held = visit(), []
    open_both_grids(page, only_the_left)
    press(page, "Box the grid")
    page.route("**/api/solve", lambda route: held.append(route))
    press(page, "Read this box")
    expect_count(page, "Reading the box…")
    page.locator("#view").press("ArrowDown")  # draws the page again
    expect(page.locator("#cursor")).not_to_be_empty()
    expect_count(page, "Reading the box…")
    let_through(page, held)
    expect(page.get_by_role("status")).not_to_contain_text("Reading the box…")


def test_edits_stay_with_their_own_grid_when_one_is_boxed_as_two(visit):
    page = visit()
    open_both_grids(page, as_one_grid)
    (left, *_), (right, removed, *_) = LEFT.words, RIGHT.words
    add_words(page, f"{left},{right},{removed}")
    expect_count(page, "3 of 3")
    press(page, f"Remove {removed}")
    both = np.hstack([LEFT_SHEET.centres, RIGHT_SHEET.centres + SHIFT])
    fix_cell(page, "desktop", both, 7, 17, "7")
    box(page, LEFT_SHEET.centres)
    box(page, RIGHT_SHEET.centres + SHIFT)
    expect_count(page, "2 of 2")
    expect(page.locator("#words .word span")).to_have_text([right])
    expect(page.locator("#marks .fixed")).to_have_text(["7"])


def test_removed_grid_is_boxed_again_with_its_edits_and_none_is_doubled(visit, photo):
    def misread(record):
        (word,) = (own for own in record["puzzles"][0]["words"] if own["word"] == "WEB")
        word["word"] = "WE8"

    page = visit()
    upload_misread(page, "photo.jpg", PHOTO, misread)
    expect_count(page, "5 of 5")
    edit_word(page, "WE8", "WEB")
    add_words(page, "ZVCK")
    fix_cell(page, "desktop", photo.centres, 0, 0, "z")
    press(page, "Remove this grid")
    box(page, np.array(photo.centres))
    expect_count(page, "6 of 6")


def test_cell_fix_answers_the_gapped_word_through_it(visit):
    page = visit()
    rows = "\n".join(EXAMPLE["grid"]).replace("DADIRUG", "DADIKUG")
    upload(page, "gaps.txt", f"10 10\n{rows}\nS_GUR_DAD,HAC_ING".encode())
    expect_count(page, "1 of 2")
    page.locator("#marks > text").nth(94).click(force=True)
    page.get_by_label("Letter at row 10, column 5").fill("r")
    press(page, "Save")
    expect(page.locator("#words")).to_contain_text("S_GUR_DAD → SEGURIDAD")
    press(page, "Undo")
    expect_count(page, "1 of 2")


def test_swapped_answers_are_not_listed_twice(visit, tmp_path):
    page = visit()
    upload(page, "a.txt", b"3 5\nGATOS\nPERRO\nXQZKW\nGATOS,PERRO")
    edit_word(page, "GATOS", "PERRO")
    expect(page.locator(".band")).to_have_count(2)
    edit_word(page, "PERRO", "GATOS")
    report = download(page, "Proof-reader's report (CSV)", tmp_path)
    assert "twice" not in report.read_text("utf-8-sig")


@pytest.fixture
def warned(visit):
    def doubt(record):
        boxes = {own["word"]: own["box"] for own in record["puzzles"][0]["words"]}
        record["warnings"] = ["list_doubtful", "list_cut_off", "grid_cut_off"]
        record["frames"] = [{"warning": "list_doubtful", "box": boxes["SCADA"]}]

    page = visit("android")
    upload_misread(page, "photo.jpg", PHOTO, doubt)
    expect_count(page, "5 of 5")
    return page


def test_warning_ends_only_with_its_own_entry(warned):
    press(warned, "Remove WEB")
    add_words(warned, "VVCK")
    expect_count(warned, "5 of 5")
    expect(warned.get_by_role("alert")).to_contain_text("is doubtful")
    edit_word(warned, "SCADA", "SCADA")
    expect(warned.get_by_role("alert")).to_contain_text("may go on past")


def test_three_warnings_take_turns_and_leave_room_for_the_list(warned):
    assert warned.locator("#scroller").bounding_box()["height"] > 130
    for place in ("1/3", "2/3"):
        press(warned, f"Warning {place}. Show the next")
    expect(warned.get_by_role("alert")).to_contain_text("The grid is cut off")
