import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support import EXAMPLE, SAMPLES, encoded, needs, solve_one
from tests.support import page as puzzle_page

pytestmark = needs("chromium")
expect.set_options(timeout=30_000)
SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 860}},
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def visit(browser, server):
    faults, contexts = [], []

    def open_page(screen="desktop", locale="en-GB"):
        contexts.append(browser.new_context(**SCREENS[screen], locale=locale))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda request: request.url.startswith((server, "blob:", "data:")) or faults.append(request.url)
        )
        page.goto(server)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def upload(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": data})


def upload_photo(page):
    page.set_input_files("#file", SAMPLES / "photo.jpg")
    expect(page.get_by_role("status")).to_contain_text("5 of 5")


def on_screen(page, point):
    """Where the picture's own pixel is shown, from the box of the picture alone."""
    page.locator("#view").scroll_into_view_if_needed()
    expect(page.locator("#photo[href]")).to_be_visible()
    box = page.locator("#photo").bounding_box()
    return np.array([box["x"], box["y"]]) + np.array(point) * box["width"] / float(
        page.get_attribute("#photo", "width")
    )


@pytest.mark.parametrize("screen", SCREENS)
def test_photo_is_solved_corrected_and_downloaded(visit, screen, tmp_path):
    page, centres = visit(screen), solve_one(SAMPLES / "photo.jpg", ["WEB"]).centres
    upload_photo(page)
    middle = on_screen(page, centres[5][8])
    band = page.locator('[data-word="WEB"] .band').bounding_box()
    assert np.abs([band["x"] + band["width"] / 2, band["y"] + band["height"] / 2] - middle).max() < 3
    assert page.evaluate("document.documentElement.scrollWidth") <= SCREENS[screen]["viewport"]["width"]

    page.get_by_label("A word to add").fill("LUZ")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#words .missing")).to_contain_text("LUZ")
    for column, letter in enumerate("luz"):
        page.mouse.click(*on_screen(page, centres[0][column]))
        page.get_by_label(f"Letter at row 1, column {column + 1}").fill(letter)
        page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("6 of 6")

    for button, name in (("Download answers", "photo.solved.jpg"), ("Download as text", "photo.read.txt")):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        assert download.value.suggested_filename == name
        download.value.save_as(tmp_path / name)
    assert Image.open(tmp_path / "photo.solved.jpg").size == Image.open(SAMPLES / "photo.jpg").size
    assert solve_one(tmp_path / "photo.read.txt").grid[0] == "LUZ" + EXAMPLE["grid"][0][3:]


@pytest.mark.parametrize("screen", SCREENS)
def test_bad_file_is_explained_in_spanish_with_its_name_as_text(visit, screen):
    page = visit(screen, "es-ES")
    expect(page.get_by_role("button", name="Hacer una foto")).to_be_visible()
    upload(page, "<b>x.jpg", (SAMPLES / "photo.jpg").read_bytes()[:2000])
    expect(page.get_by_role("alert")).to_have_text("<b>x.jpg: La imagen está dañada o incompleta.")


def test_word_is_shown_alone_and_spoiler_free_mode_reveals_it_in_three_steps(visit):
    page = visit()
    upload_photo(page)
    word = page.locator("#words .word", has_text="WEB")
    word.click()
    expect(page.locator(".band")).to_have_count(1)
    page.get_by_label("Spoiler-free").check()
    for counts in ((0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 0, 1)):
        assert tuple(page.locator(f"#marks .{name}").count() for name in ("start", "arrow", "band")) == counts
        word.click()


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
    (_, left), (truth, right) = puzzle_page(0, list_at="none"), puzzle_page(1, list_at="none")
    page, width = visit(), left.pixels.shape[1]
    upload(page, "two.png", encoded(np.hstack([left.pixels, right.pixels])))
    page.get_by_role("button", name="Box the grid").click()
    page.mouse.move(*on_screen(page, right.centres[0, 0] + (width - 40, -40)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, right.centres[-1, -1] + (width + 40, 40)), steps=3)
    page.mouse.up()
    expect(page.locator("#puzzle")).to_be_hidden()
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
    page.get_by_label("Page", exact=True).select_option(label="Page 2")
    expect(page.locator(".band")).to_have_count(10)
    before = on_screen(page, (100, 0)) - on_screen(page, (0, 0))
    page.get_by_label("Zoom in").click()
    assert (on_screen(page, (100, 0)) - on_screen(page, (0, 0)))[0] == pytest.approx(1.5 * before[0], 0.01)
