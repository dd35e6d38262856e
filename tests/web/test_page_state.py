"""What is drawn, what is saved and what is downloaded are one state."""

import io
import json
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.press.test_solutions import write_book as write_book_with_solutions
from tests.support import SAMPLES, encoded, needs, wait_for, write_book
from tests.support import page as puzzle_page
from tests.web.browsing import (
    HOME,
    add_words,
    download,
    drag,
    expect_count,
    fix_cell,
    let_through,
    press,
    upload,
    upload_photo,
)
from tests.web.server import running_server

pytestmark = needs("chromium")
TEXT_PUZZLE = (SAMPLES / "example.txt").read_bytes()
UNTIL_STORED = """async () => {
  const store = await import("./store.js");
  while (!(await store.recent()).length);
}"""
FORGET_SOLUTION_PAGES = """() => new Promise((resolve) => {
  indexedDB.open("sopaletras").onsuccess = ({ target }) => {
    target.result.transaction("work", "readwrite").objectStore("work").openCursor().onsuccess = (event) => {
      const cursor = event.target.result;
      cursor.update({ ...cursor.value, readings: cursor.value.readings.slice(0, 3) }).onsuccess = () => resolve();
    };
  };
})"""
FIXTURES = Path(__file__).parents[1] / "fixtures"
PUT_WORK = """async ([work, bytes]) => {
  const { using, answer } = await import("./database.js");
  const file = { name: work.name, type: "", bytes: new Uint8Array(bytes).buffer };
  await using("files", (shelf) => answer(shelf.put(file, work.id)));
  await using("work", (shelf) => answer(shelf.put(work, work.id)));
}"""
KEEP_DATABASE_BUSY = """() => new Promise((resolve) => {
  indexedDB.open("sopaletras").onsuccess = ({ target }) => {
    const work = target.result.transaction("work", "readwrite").objectStore("work");
    const again = () => { resolve(); work.count().onsuccess = again; };
    work.count().onsuccess = again;
  };
})"""
SLOW_TO_STORE = """() => {
  const read = Blob.prototype.arrayBuffer;
  Blob.prototype.arrayBuffer = async function () {
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return read.call(this);
  };
}"""
HOLD_FIRST_LOOK_UP = """
  const get = IDBObjectStore.prototype.get;
  IDBObjectStore.prototype.get = () => {
    IDBObjectStore.prototype.get = get;
    return (window.held = {});
  };"""
FINISH_STARTING = """async () => {
  window.held.onsuccess();
  await import("./main.js");
}"""


def open_text(page):
    upload(page, "example.txt", TEXT_PUZZLE)
    expect_count(page, "5 of 5")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    pages = [puzzle_page(seed)[1].pixels for seed in range(6)]
    return write_book(tmp_path_factory.mktemp("book") / "book.pdf", pages)


def test_typed_words_are_for_one_photo_only(visit):
    page = visit()
    page.locator("#typed").fill("WEB, GATO")
    page.set_input_files("#file", SAMPLES / "photo.jpg")
    expect_count(page, "1 of 2")
    page.set_input_files("#file", SAMPLES / "animales.jpg")
    expect_count(page, "animales.jpg: 12 of 12")


def test_download_waits_for_a_book_that_is_read_across_a_reload(visit, book, tmp_path):
    page = visit()
    page.set_input_files("#file", book)
    expect_count(page, "6 of 6")
    expect(page.locator("#photo[href]")).to_be_visible()
    page.reload()
    expect_count(page, "6 of 6")
    key = pypdfium2.PdfDocument(
        download(page, "Compact answer key (PDF)", tmp_path).read_bytes()
    )
    text = "".join(sheet.get_textpage().get_text_range() for sheet in key)
    assert [f"p. {number}" in text for number in range(1, 8)] == [True] * 6 + [False]


def test_change_outlasts_a_reload_that_comes_before_the_database_has_it(visit):
    page = visit()
    open_text(page)
    page.evaluate(UNTIL_STORED)
    page.evaluate(KEEP_DATABASE_BUSY)
    add_words(page, "VVCK")
    expect_count(page, "6 of 6")
    page.reload()
    expect_count(page, "6 of 6")


def test_result_is_stored_by_the_time_that_it_is_shown(visit):
    page = visit()
    page.evaluate(SLOW_TO_STORE)
    open_text(page)
    page.reload()
    expect_count(page, "5 of 5")


def test_slow_start_does_not_close_a_file_that_was_opened_meanwhile(visit):
    page = visit()
    open_text(page)
    page.add_init_script(HOLD_FIRST_LOOK_UP)
    page.reload()
    wait_for(lambda: page.evaluate("Boolean(window.held)"))
    upload_photo(page)
    page.evaluate(FINISH_STARTING)
    assert "photo.jpg" in page.get_by_role("status").inner_text()


def test_reload_keeps_the_position_of_the_list(visit):
    page = visit("android")
    open_text(page)
    add_words(page, ",".join(f"WORD{number}" for number in range(40)))
    expect_count(page, "5 of 45")
    page.locator("#scroller").evaluate(
        "list => { list.scrollTop = 300; list.onscroll(); }"
    )
    page.reload()
    expect(page.locator("#scroller")).to_have_js_property("scrollTop", 300)


def test_download_waits_for_words_that_were_just_added(visit, tmp_path):
    page, held = visit(), []
    open_text(page)
    page.route("**/api/place", lambda route: held.append(route), times=1)
    add_words(page, "GATO")
    press(page, "Download…")
    press(page, "Proof-reader's report (CSV)")
    expect_count(page, "The download will start then.")
    with page.expect_download() as event:
        let_through(page, held)
    assert "GATO" in event.value.path().read_text("utf-8-sig")


def test_box_round_one_of_two_touching_grids_gets_its_own_list(visit):
    (_, left), (truth, right) = puzzle_page(0), puzzle_page(1)
    height = min(len(left.pixels), len(right.pixels))
    page, width = visit(), left.pixels.shape[1]
    both = np.hstack([left.pixels[:height], right.pixels[:height]])
    upload(page, "two.png", encoded(both))
    press(page, "Box the grid")
    shifted = right.centres + (width, 0)
    drag(page, shifted[0, 0] - 30, shifted[-1, -1] + 30)
    expect(page.locator("#region")).to_be_hidden()
    found = page.locator("#words .word span")
    expect(found).to_have_count(len(truth.words))
    assert set(found.all_inner_texts()) == set(truth.words)


def test_boxing_keeps_an_edited_entry_and_a_removed_one_and_a_grid_can_be_removed(
    visit, photo
):
    page, centres = visit(), np.array(photo.centres)
    upload_photo(page)
    press(page, "Remove WEB")
    press(page, "Edit SCADA")
    page.locator("#editor-input").fill("SCAD")
    press(page, "Save")
    press(page, "Box the grid")
    drag(page, centres.min((0, 1)) - 25, centres.max((0, 1)) + 25)
    expect(page.locator("#region")).to_be_hidden()
    expect_count(page, "4 of 4")
    expect(page.get_by_label("Edit SCAD", exact=True)).to_be_visible()
    press(page, "Remove this grid")
    expect(page.locator(".band")).to_have_count(0)
    press(page, "Undo")
    expect_count(page, "4 of 4")


def test_seventh_file_pushes_no_work_out(visit):
    page = visit()
    for number in range(8):
        upload(page, f"{number}.txt", TEXT_PUZZLE)
        expect_count(page, f"{number}.txt: 5 of 5")
    press(page, HOME)
    expect(page.locator("#recent-list b")).to_have_text(
        [f"{number}.txt" for number in range(7, -1, -1)]
    )


def test_change_outlasts_a_fault_of_the_server(visit):
    page = visit()
    open_text(page)
    failure = {"status": 500, "body": "Internal Server Error"}
    page.route("**/api/place", lambda route: route.fulfill(**failure), times=2)
    add_words(page, "VVCK")
    expect(page.get_by_role("alert")).to_contain_text("Your change is kept")
    expect_count(page, "6 of 6")
    expect(page.get_by_role("alert")).to_be_empty()


def test_typed_words_outlast_a_retake(visit):
    page, (truth, sheet) = visit(), puzzle_page(0, list_at="none")
    page.locator("#typed").fill(", ".join(truth.words))
    upload(page, "blank.png", encoded(np.full((200, 200), 200, np.uint8)))
    expect(page.get_by_role("alert")).to_contain_text("Take another photo")
    for name in ("second.png", "third.png"):
        upload(page, name, encoded(sheet.pixels))
        expect_count(page, f"{name}: {len(truth.words)} of {len(truth.words)}")


def test_wrong_password_is_asked_for_again(visit):
    page, locked = visit(), io.BytesIO()
    with pikepdf.open(SAMPLES / "book.pdf") as pdf:
        pdf.save(locked, encryption=pikepdf.Encryption(user="right", owner="owner"))
    upload(page, "locked.pdf", locked.getvalue())
    prompts = {"The PDF's password": "wrong", "That password is wrong": "right"}
    for label, password in prompts.items():
        page.get_by_label(label).fill(password)
        press(page, "Save")
    expect_count(page, "locked.pdf: 10 of 10")


@pytest.mark.parametrize("version", [2, 3, 4])
def test_work_of_an_earlier_release_opens_whole(visit, version):
    page = visit()
    stored = json.loads((FIXTURES / f"browser-{version}.json").read_text("utf-8"))
    expect(page.locator("#take")).to_be_visible()
    page.evaluate(PUT_WORK, [stored, list(TEXT_PUZZLE)])
    page.reload()
    press(page, "example.txt")
    expect_count(page, "You have found 1 of 6")
    expect(page.locator("#marks > text").first).to_have_text("Z")
    expect(page.locator("#words .done span")).to_have_text(["WEB"])
    expect(page.locator("#marks .hint")).to_have_count(1)


def test_script_error_is_told(browser, server):
    with browser.new_page() as page:
        page.goto(server)
        open_text(page)
        page.evaluate("setTimeout(() => { throw new Error('boom'); })")
        expect(page.get_by_role("alert")).to_contain_text(
            "Something went wrong on this page"
        )


def test_failed_photos_push_no_game_out_and_get_advice(visit):
    page = visit()
    open_text(page)
    for grey in range(7):
        upload(page, f"{grey}.png", encoded(np.full((200, 200), 200 + grey, np.uint8)))
        expect(page.get_by_role("alert")).to_contain_text("Take another photo")
        page.go_back()
        expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("#recent-list b")).to_have_text(["example.txt"])


def test_two_tabs_keep_each_others_ticks(visit, server):
    older = visit()
    open_text(older)
    older.get_by_label("Play", exact=True).check()
    newer = older.context.new_page()
    newer.goto(server)
    press(newer, "Tick WEB")
    expect_count(older, "found 1 of 5")
    press(older, "Tick SCADA")
    expect_count(newer, "found 2 of 5")


def test_download_is_upright_and_has_the_corrected_letter(visit, photo, tmp_path):
    page, picture = visit(), Image.open(SAMPLES / "photo.jpg")
    upload_photo(page)
    before = np.asarray(
        Image.open(download(page, "Download what is shown", tmp_path)), float
    )
    fix_cell(page, "desktop", photo.centres, 0, 0, "z")
    after = np.asarray(
        Image.open(download(page, "Download what is shown", tmp_path)), float
    )
    changed = np.argwhere(np.abs(after - before).max(2) > 60)
    assert np.abs(changed.mean(0)[::-1] - photo.centres[0][0]).max() < 15

    upload(page, "sideways.png", encoded(picture.transpose(Image.Transpose.ROTATE_90)))
    expect_count(page, "sideways.png: 5 of 5")
    marked = Image.open(download(page, "Download what is shown", tmp_path))
    assert marked.size == picture.size


def test_edited_entry_keeps_its_colour_in_the_download(visit, tmp_path):
    page = visit()
    upload_photo(page)
    before = np.asarray(
        Image.open(download(page, "Download what is shown", tmp_path)), float
    )
    press(page, "Edit SCADA")
    page.locator("#editor-input").fill("Scada")
    press(page, "Save")
    expect(page.locator('.band[data-word="Scada"]')).to_be_visible()
    after = np.asarray(
        Image.open(download(page, "Download what is shown", tmp_path)), float
    )
    assert np.abs(after - before).max() == 0


def test_book_that_was_left_half_read_keeps_its_solutions_apart(visit, tmp_path):
    page = visit()
    page.set_input_files("#file", write_book_with_solutions(tmp_path / "book.pdf"))
    expect(page.locator("#page option")).to_have_count(6)
    page.evaluate(UNTIL_STORED)
    press(page, HOME)
    expect(page.locator("#recent-list b")).to_be_visible()
    page.evaluate(FORGET_SOLUTION_PAGES)
    press(page, "book.pdf")
    key = pypdfium2.PdfDocument(
        download(page, "Compact answer key (PDF)", tmp_path).read_bytes()
    )
    text = "".join(sheet.get_textpage().get_text_range() for sheet in key)
    assert text.count("p. ") == 3


def test_overlong_word_is_refused_and_breaks_nothing_later(visit):
    page = visit()
    open_text(page)
    add_words(page, "A" * 5000)
    expect(page.get_by_role("alert")).to_contain_text("limit")
    add_words(page, "VVCK")
    expect_count(page, "6 of 6")
    expect(page.get_by_role("alert")).to_be_empty()


def test_page_that_was_turned_to_with_the_server_down_gets_its_picture(visit):
    with running_server() as (url, _):
        page = visit(server=url)
        page.set_input_files("#file", SAMPLES / "book.pdf")
        expect(page.locator("#page option")).to_have_count(2)
        expect(page.locator("#photo[href]")).to_be_visible()
    press(page, "Next page")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with running_server(urlsplit(url).port):
        expect(page.locator("#photo[href]")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_empty()


def test_replaced_key_is_not_called_a_dead_server(visit):
    page = visit()
    open_text(page)
    refusal = {"status": 403, "json": {"detail": "The key is wrong."}}
    page.route("**/api/place", lambda route: route.fulfill(**refusal))
    add_words(page, "GATO")
    expect(page.get_by_role("alert")).to_contain_text("The key is wrong.")
    expect(page.get_by_role("alert")).not_to_contain_text("does not answer")


def test_half_solved_photo_offers_what_is_left_and_play_starts_from_it(visit):
    page = visit()
    marked = (SAMPLES / "class.marks").read_text().splitlines()[0].split()
    picture = pypdfium2.PdfDocument(SAMPLES / "class.pdf")[0].render(130 / 72).to_pil()
    upload(page, "half.png", encoded(picture))
    page.get_by_label("Only what is left").check()
    expect(page.locator(".band")).to_have_count(10 - len(marked))
    page.get_by_label("Play", exact=True).check()
    expect_count(page, f"You have found {len(marked)} of 10")
