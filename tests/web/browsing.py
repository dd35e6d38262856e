"""What a user does on the page."""

import numpy as np
from playwright.sync_api import expect

from tests.support import SAMPLES

expect.set_options(timeout=30_000)
TOUCH = {"is_mobile": True, "has_touch": True}
SCREENS = {
    "android": {"viewport": {"width": 360, "height": 740}, **TOUCH},
    "iphone": {"viewport": {"width": 390, "height": 664}, **TOUCH},
    "desktop": {"viewport": {"width": 1280, "height": 860}},
}


def upload(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": data})


def upload_photo(page):
    page.set_input_files("#file", SAMPLES / "photo.jpg")
    expect(page.get_by_role("status")).to_contain_text("5 of 5")


def on_screen(page, point):
    """Where the picture's own pixel is shown, from the box of the picture alone."""
    expect(page.locator("#photo[href]")).to_be_visible()
    box = page.locator("#photo").bounding_box()
    return np.array([box["x"], box["y"]]) + np.array(point) * box["width"] / float(
        page.get_attribute("#photo", "width")
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add_words(page, words):
    page.get_by_label("Words to add").fill(words)
    press(page, "Add")


def expect_count(page, count):
    expect(page.get_by_role("status")).to_contain_text(count)


def fix_cell(page, screen, centres, row, column, letter):
    (page.mouse.click if screen == "desktop" else page.touchscreen.tap)(
        *on_screen(page, centres[row][column])
    )
    page.get_by_label(f"Letter at row {row + 1}, column {column + 1}").fill(letter)
    press(page, "Save")
    expect(page.locator("#marks .fixed").last).to_have_text(letter.upper())


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=3)
    page.mouse.up()


def download(page, button, folder):
    press(page, "Download…")
    with page.expect_download() as event:
        press(page, button)
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def grade(page, files):
    press(page, "Grade a class's sheets")
    page.set_input_files("#sheets", files)
    press(page, "Grade")
