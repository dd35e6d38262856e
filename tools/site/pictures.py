"""Take the manual's picture of the app, at a phone's size."""

import io
import shutil

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Page, sync_playwright

from tools.site.__main__ import ROOT
from tools.site.hosting import hosted

PHONE = {"width": 360, "height": 700}
SETTLE_MS = 800


def _shot(page: Page) -> np.ndarray:
    page.wait_for_selector("#busy", state="hidden", timeout=0)
    page.wait_for_timeout(SETTLE_MS)
    framed = ImageOps.expand(
        Image.open(io.BytesIO(page.screenshot())).convert("RGB"), 2, "grey"
    )
    return np.array(ImageOps.expand(framed, 12, "white"))


def _screens(page: Page) -> list[np.ndarray]:
    page.set_input_files("#file", ROOT / "samples" / "animales.jpg")
    solved = _shot(page)
    page.check("#spoiler")
    for at in (0, 3, 5):
        page.locator(".tick").nth(at).click()
    page.click("#hint")
    game = _shot(page)
    page.click("#home")
    page.click("#grade")
    page.set_input_files("#sheets", ROOT / "samples" / "class.pdf")
    page.wait_for_selector(".score", timeout=0)
    graded = _shot(page)
    page.click("#home")
    return [_shot(page), solved, game, graded]


if __name__ == "__main__":
    with sync_playwright() as playwright, hosted(ROOT / "build" / "site") as url:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_page(
            viewport=PHONE, device_scale_factor=1.25, locale="en-GB"
        )
        phone.goto(url)
        Image.fromarray(np.hstack(_screens(phone))).save(
            ROOT / "docs" / "app.jpg", quality=82
        )
