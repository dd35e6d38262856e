import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support import SAMPLES, solve_one
from tests.web.browsing import SCREENS
from tests.web.server import running_server
from tools.synth.layout.browser import QUIET


@pytest.fixture(scope="package")
def server():
    with running_server() as (url, _):
        yield url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )


@pytest.fixture
def visit(browser, server):
    faults, contexts = [], []

    def open_page(screen="desktop", locale="en-GB", server=server):
        contexts.append(browser.new_context(**SCREENS[screen], locale=locale))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: (
                request.url.startswith((server, "blob:", "data:"))
                or faults.append(request.url)
            ),
        )
        page.goto(server)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def photo():
    return solve_one(SAMPLES / "photo.jpg")
