"""The picture that is shown, how it leaves the page, and a list in a second photo."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import sopaletras
from tests.support import (
    SAMPLES,
    encoded,
    found,
    keys,
    list_alone,
    needs,
    page,
    solve_one,
)
from tests.web.browsing import (
    add_words,
    download,
    expect_count,
    press,
    upload,
    upload_photo,
)
from tools.synth.camera import damage

pytestmark = needs("chromium")
TRUTH, BARE = page(list_at="none")
# A share sheet, which refuses so many times before it takes a file.
SHARE_SHEET = """(refusals) => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (refusals-- > 0) throw new DOMException("", "NotAllowedError");
    document.body.dataset.shared = `${file.name} ${file.type}`;
  };
}"""


def as_file(name, picture):
    return {"name": name, "mimeType": "image/png", "buffer": encoded(picture)}


GRID = as_file("grid.png", BARE.pixels)
LIST = as_file("list.png", list_alone(TRUTH.words))


def show_flat(page):
    width = page.locator("#photo[href]").get_attribute("width")
    press(page, "Show it flat")
    expect(page.locator("#photo[href]")).not_to_have_attribute("width", width)


def test_flat_picture_is_shown_corrected_and_downloaded(visit, photo, tmp_path):
    page = visit("android")
    upload_photo(page)
    show_flat(page)
    band = page.locator('.band[data-word="SEGURIDAD"]')
    x, y = np.reshape(
        np.float32(band.get_attribute("points").replace(",", " ").split()), (-1, 2)
    ).T
    assert np.ptp(y) < np.ptp(x) / 50
    box = band.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    row, column = next(own for own in photo.words if own.word == "SEGURIDAD").cells[4]
    expect(page.get_by_label(f"Letter at row {row}, column {column}")).to_be_visible()
    press(page, "Cancel")

    flat = Image.open(download(page, "Download what is shown", tmp_path))
    assert flat.width == float(page.get_attribute("#photo", "width"))
    press(page, "Show it flat")
    taken = Image.open(download(page, "Download what is shown", tmp_path))
    assert taken.size == Image.open(SAMPLES / "photo.jpg").size


def test_box_is_drawn_on_the_photo_as_it_was_taken(visit):
    page = visit()
    upload_photo(page)
    width = page.locator("#photo[href]").get_attribute("width")
    show_flat(page)
    press(page, "Box the grid")
    expect(page.locator("#photo[href]")).to_have_attribute("width", width)
    expect(page.get_by_role("button", name="Read this box")).to_be_visible()


@pytest.mark.parametrize("refusals", [0, 1], ids=["at once", "at a second tap"])
def test_files_go_to_the_share_sheet(visit, refusals):
    page = visit("iphone")
    page.evaluate(SHARE_SHEET, refusals)
    upload_photo(page)
    press(page, "Share")
    if refusals:
        page.click("#ready-share")
    expect(page.locator("body")).to_have_attribute(
        "data-shared", "photo.solved.jpg image/jpeg"
    )
    press(page, "Download…")
    press(page, "Proof-reader's report (CSV)")
    expect(page.locator("body")).to_have_attribute(
        "data-shared", "photo.findings.csv text/csv"
    )


@pytest.mark.parametrize("chooser", ["#list-photo", "#camera"])
def test_grid_with_no_list_takes_a_photo_of_it(visit, chooser):
    page = visit("android")
    page.set_input_files("#file", GRID)
    expect(page.get_by_role("button", name="Photograph its list")).to_be_visible()
    page.set_input_files(
        chooser, as_file("blank.png", np.full((400, 400), 255, np.uint8))
    )
    expect(page.get_by_role("alert")).to_contain_text("No list of this grid's words")
    page.set_input_files(chooser, LIST)
    expect_count(page, "grid.png: 6 of 6")
    page.reload()
    expect_count(page, "grid.png: 6 of 6")


@pytest.mark.parametrize("step", [1, -1])
def test_grid_and_its_list_that_are_chosen_together_are_one_puzzle(visit, step):
    page = visit()
    page.set_input_files("#file", [GRID, LIST][::step])
    expect_count(page, "grid.png: 6 of 6")


def test_two_grids_that_are_chosen_together_are_a_class(visit):
    page = visit()
    page.set_input_files("#file", [GRID, GRID | {"name": "other.png"}])
    expect(page.locator(".score")).to_have_count(2)


def test_text_and_key_hold_the_corrected_title_and_the_mended_letters(visit, tmp_path):
    longest = max(TRUTH.words, key=len)
    x, y = BARE.centres[tuple(np.subtract(TRUTH.words[longest].cells[2], 1))].astype(
        int
    )
    pixels, area = BARE.pixels.copy(), np.s_[y - 16 : y + 16, x - 16 : x + 16]
    pixels[area] = damage.blur(pixels[area], 9)
    assert sopaletras.solve(pixels)[0].puzzles[0].grid != TRUTH.rows
    page = visit()
    upload(page, "smudged.png", encoded(pixels))
    add_words(page, ",".join(TRUTH.words))
    expect_count(page, "6 of 6")
    page.click("#title")
    page.fill("#editor-input", "Castles & <b>kings")
    press(page, "Save")

    again = solve_one(download(page, "Download as text", tmp_path))
    assert (again.title, found(again)) == ("Castles & <b>kings", keys(TRUTH.words))
    key = pypdfium2.PdfDocument(
        download(page, "Compact answer key (PDF)", tmp_path).read_bytes()
    )
    printed = "".join(key[0].get_textpage().get_text_range().split())
    assert "Castles&<b>kings" in printed
    assert "".join(TRUTH.rows) in printed
