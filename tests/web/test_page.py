from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.support import EXAMPLE, SAMPLES, encoded, needs, solve_one
from tests.support import page as puzzle_page
from tests.web.browsing import (
    SCREENS,
    add_words,
    download,
    drag,
    expect_count,
    fix_cell,
    on_screen,
    press,
    upload,
    upload_photo,
)
from tests.web.server import running_server

pytestmark = needs("chromium")
on_every_screen = pytest.mark.parametrize("screen", SCREENS)
on_phone_and_desktop = pytest.mark.parametrize("screen", ["android", "desktop"])


@on_every_screen
def test_corrections_survive_a_reload_and_are_downloaded(
    visit, screen, photo, tmp_path
):
    page = visit(screen)
    upload_photo(page)
    middle = on_screen(page, photo.centres[5][8])
    band = page.locator('.band[data-word="WEB"]').bounding_box()
    drawn_at = [band["x"] + band["width"] / 2, band["y"] + band["height"] / 2]
    assert np.abs(drawn_at - middle).max() < 3
    page_width = page.evaluate("document.documentElement.scrollWidth")
    assert page_width <= SCREENS[screen]["viewport"]["width"]
    add_words(page, "LUZ")
    expect(page.locator("#words .missing")).to_contain_text("LUZ")
    expect(page.locator("#view")).to_be_in_viewport(ratio=0.99)
    for column, letter in enumerate("luz"):
        fix_cell(page, screen, photo.centres, 0, column, letter)
    expect_count(page, "6 of 6")
    page.reload()
    expect_count(page, "6 of 6")
    as_text = solve_one(download(page, "Download as text", tmp_path))
    assert as_text.grid[0] == "LUZ" + EXAMPLE["grid"][0][3:]
    press(page, "Start page and recent puzzles")
    expect(page.get_by_role("button", name="photo.jpg", exact=True)).to_be_visible()
    press(page, "Clear the list")
    press(page, "Cancel")
    expect(page.get_by_role("button", name="photo.jpg", exact=True)).to_be_visible()
    press(page, "Clear the list")
    press(page, "Delete")
    expect(page.get_by_role("button", name="photo.jpg", exact=True)).to_be_hidden()


@on_phone_and_desktop
def test_change_made_while_the_server_is_down_is_sent_when_it_is_back(visit, screen):
    with running_server() as (url, _):
        page = visit(screen, server=url)
        upload(page, "example.txt", (SAMPLES / "example.txt").read_bytes())
        expect_count(page, "5 of 5")
    add_words(page, EXAMPLE["grid"][0][:4])
    expect(page.get_by_role("alert")).to_contain_text("Your change is kept")
    with running_server(urlsplit(url).port):
        expect_count(page, "6 of 6")
        expect(page.get_by_role("alert")).to_be_empty()


@on_phone_and_desktop
def test_double_click_removes_one_word_and_undo_brings_it_back(visit, screen):
    page = visit(screen)
    upload_photo(page)
    page.locator("#words li").first.get_by_text("✕").dblclick()
    expect_count(page, "4 of 4")
    for button, count in (("Undo", "5 of 5"), ("Redo", "4 of 4")):
        press(page, button)
        expect_count(page, count)


@on_phone_and_desktop
def test_boxing_keeps_corrections_and_a_miss_keeps_the_result(visit, screen, photo):
    page, centres = visit(screen), np.array(photo.centres)
    upload_photo(page)
    fix_cell(page, screen, centres, 0, 0, "z")
    press(page, "Box the grid")
    drag(page, centres[0, 0], centres[1, 1])
    expect(page.get_by_role("alert")).to_contain_text("nothing was changed")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    expect_count(page, "5 of 5")
    drag(page, centres.min((0, 1)) - 25, centres.max((0, 1)) + 25)
    expect(page.locator("#region")).to_be_hidden()
    expect_count(page, "5 of 5")
    expect(page.locator("#marks .fixed")).to_have_text("Z")


@on_phone_and_desktop
def test_download_has_the_screens_colours_and_only_the_words_revealed(
    visit, screen, photo, tmp_path
):
    page, before = visit(screen), np.asarray(Image.open(SAMPLES / "photo.jpg"), float)
    upload_photo(page)
    page.get_by_label("Play", exact=True).check()
    web = next(word for word in photo.words if word.word == "WEB")
    backwards = web.place.cells[::-2]
    drag(page, *(photo.centres[row - 1][column - 1] for row, column in backwards))
    expect(page.locator(".band")).to_have_count(1)

    def tint(picture, word):
        """The share of red, green and blue that is left at the word's second cell."""
        row, column = word.place.cells[1]
        x, y = map(int, photo.centres[row - 1][column - 1])
        ratios = np.asarray(picture) / np.maximum(before, 1)
        return np.median(ratios[y - 6 : y + 6, x - 6 : x + 6], (0, 1))

    shown = Image.open(download(page, "Download what is shown", tmp_path))
    assert [word.word for word in photo.words if np.ptp(tint(shown, word)) > 0.1] == [
        "WEB"
    ]
    page.get_by_label("Play", exact=True).uncheck()
    whole = Image.open(download(page, "Download all the answers", tmp_path))
    colour = ImageColor.getrgb(page.get_attribute('[data-word="WEB"]', "stroke"))
    assert np.corrcoef(tint(whole, web), colour)[0, 1] > 0.98
    assert all(np.ptp(tint(whole, word)) > 0.1 for word in photo.words)


@on_phone_and_desktop
def test_refused_file_is_explained_in_view_in_spanish_and_leaves_the_puzzle(
    visit, screen
):
    page = visit(screen, "es-ES")
    page.set_input_files("#file", SAMPLES / "photo.jpg")
    expect_count(page, "5 de 5")
    upload(page, "<b>x.jpg", (SAMPLES / "photo.jpg").read_bytes()[:2000])
    expect(page.get_by_role("alert")).to_contain_text(
        "<b>x.jpg: La imagen está dañada o incompleta. Prueba con otro"
    )
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    expect_count(page, "5 de 5")


@on_phone_and_desktop
def test_word_is_shown_alone_and_spoiler_free_mode_reveals_it_in_three_steps(
    visit, screen
):
    page = visit(screen)
    upload_photo(page)
    word = page.locator("#words .word", has_text="WEB")
    word.click()
    expect(page.locator(".band")).to_have_count(1)
    page.get_by_label("Play", exact=True).check()
    place = word.bounding_box()
    for counts in ((0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 0, 1)):
        parts = (page.locator(f"#marks .{own}") for own in ("start", "arrow", "band"))
        assert tuple(own.count() for own in parts) == counts
        assert word.bounding_box() == place
        press(page, "Hint") if counts[0] else word.click()


def test_keyboard_fixes_a_cell_and_words_are_edited_as_text(visit):
    page = visit()
    upload(page, "example.txt", (SAMPLES / "example.txt").read_bytes())
    expect(page.get_by_role("status")).to_contain_text("5 of 5")
    page.locator("#view").focus()
    for key in ["ArrowDown"] * 4 + ["Enter", "X", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#words .missing")).to_contain_text("OCULTO")
    page.get_by_label("Edit OCULTO").click()
    page.get_by_label("Word", exact=True).fill("<i>CULTO")
    page.keyboard.press("Enter")
    page.get_by_label("Remove <i>CULTO").click()
    expect(page.get_by_role("status")).to_contain_text("4 of 4")


def test_grid_is_boxed_by_hand_and_discovered_words_are_accepted(visit):
    _, left = puzzle_page(0, list_at="none")
    truth, right = puzzle_page(1, list_at="none")
    page, width = visit(), left.pixels.shape[1]
    upload(page, "two.png", encoded(np.hstack([left.pixels, right.pixels])))
    press(page, "Box the grid")
    shifted = right.centres + (width, 0)
    drag(page, shifted[0, 0] - 40, shifted[-1, -1] + 40)
    expect(page.locator("#region")).to_be_hidden()
    expect(page.locator("#puzzle option")).to_have_count(2)
    page.get_by_label(f"Accept {max(truth.words, key=len)}").click()
    expect(page.locator(".band")).to_have_count(1)


def test_dropped_pdf_shows_each_page_and_zooms(visit):
    page = visit()
    drop = """(bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "book.pdf"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, list((SAMPLES / "book.pdf").read_bytes()))
    press(page, "Next page")
    expect(
        page.get_by_label("Page", exact=True).locator("option:checked")
    ).to_have_text("2 of 2")
    expect(page.locator(".band")).to_have_count(10)
    before = on_screen(page, (100, 0)) - on_screen(page, (0, 0))
    page.locator("#view").press("+")
    assert (on_screen(page, (100, 0)) - on_screen(page, (0, 0)))[0] == pytest.approx(
        1.5 * before[0], 0.01
    )
