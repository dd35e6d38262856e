import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.support import SAMPLES, solve_one
from tests.web.browsing import SCREENS, SLOW
from tests.web.server import running_server
from tools.site.__main__ import ROOT, build
from tools.site.driving import READY
from tools.site.hosting import hosted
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
        ours = (server, "blob:", "data:")
        page.on("request", lambda own: own.url.startswith(ours) or faults.append(own))
        page.goto(server)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def photo():
    return solve_one(SAMPLES / "photo.jpg")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not (ROOT / "node_modules").exists():
        subprocess.run([shutil.which("npm"), "ci", "--silent"], cwd=ROOT, check=True)
    build(folder := tmp_path_factory.mktemp("host") / "some-path")
    return folder


@pytest.fixture(scope="module")
def offline(browser, site):
    """Its host is gone."""
    context = browser.new_context(locale="en-GB")
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    with hosted(site) as url:
        ours = (url, "blob:", "data:")
        context.on(
            "request", lambda own: own.url.startswith(ours) or faults.append(own)
        )
        page.goto(url)
        page.wait_for_selector(READY, **SLOW)
    context.set_offline(True)
    page.reload()
    page.wait_for_selector(READY, **SLOW)
    yield page
    context.close()
    assert faults == []
