"""What a user does on the page."""

import json
from urllib.parse import urljoin

import numpy as np
from playwright.sync_api import expect

from sopaletras.web.routes import LINES
from tests.support import SAMPLES, wait_for

expect.set_options(timeout=30_000)
HOME = "Start page and recent puzzles"
SLOW = {"timeout": 180_000}
TOUCH = {"is_mobile": True, "has_touch": True}
SCREENS = {
    "android": {"viewport": {"width": 360, "height": 740}, **TOUCH},
    "iphone": {"viewport": {"width": 390, "height": 664}, **TOUCH},
    "desktop": {"viewport": {"width": 1280, "height": 860}},
}


def as_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def upload(page, name, data):
    page.set_input_files("#file", as_file(name, data))


def upload_misread(page, name, data, rewrite):
    """The file is read wrongly, as `rewrite` changes its one page's record."""
    address, parts = urljoin(page.url, "api/solve"), {"file": as_file(name, data)}
    reply = page.request.post(address, multipart=parts, headers={"Accept": LINES})
    rewrite(record := reply.json())
    lines = {"body": json.dumps(record) + "\n", "content_type": LINES}
    page.route("**/api/solve", lambda route: route.fulfill(**lines), times=1)
    upload(page, name, data)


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


def edit_word(page, old, new):
    page.get_by_label(f"Edit {old}", exact=True).last.click()
    page.locator("#editor-input").fill(new)
    press(page, "Save")


def expect_count(page, count):
    expect(page.get_by_role("status")).to_contain_text(count)


def fix_cell(page, screen, centres, row, column, letter):
    (page.mouse.click if screen == "desktop" else page.touchscreen.tap)(
        *on_screen(page, centres[row][column])
    )
    page.get_by_label(f"Letter at row {row + 1}, column {column + 1}").fill(letter)
    press(page, "Save")
    expect(page.locator("#marks .fixed").last).to_have_text(letter.upper())


def drag(page, *points):
    drag_on_screen(page, *(on_screen(page, own) for own in points))


def drag_on_screen(page, start, *others):
    page.mouse.move(*start)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def let_through(page, held):
    """The page sends a request a moment after the press, and it is held only then."""
    # Playwright runs a route's handler only during one of its own calls.
    wait_for(lambda: page.evaluate("true") and held)[0].continue_()


def saved(page, button):
    with page.expect_download(**SLOW) as event:
        page.get_by_role("button", name=button, exact=True).click(**SLOW)
    return event.value.path().read_bytes()


def download(page, button, folder):
    press(page, "Download…")
    with page.expect_download() as event:
        press(page, button)
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def grade(page, files):
    press(page, "Grade a class's sheets")
    page.set_input_files("#sheets", files)
