"""The static site's first download and start, and what it says when they fail."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import SAMPLES, needs, wait_for
from tests.web.browsing import SLOW, expect_count, press
from tools.site.driving import READY
from tools.site.hosting import hosted

pytestmark = [needs("chromium"), needs("npm")]
HOLDS_OPENCV = "caches.match('engine/opencv.wasm').then(Boolean)"
PHOTO = SAMPLES / "photo.jpg"
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => (installing.onstatechange = resolve));
  return installing.state;
}"""
UNTIL_WAITING = """async () => {
  const name = `shared ${location.href}`;
  while (!(await caches.has(name)) || !(await (await caches.open(name)).keys()).length);
}"""


@pytest.fixture
def visitor(browser):
    with browser.new_context(locale="en-GB") as context:
        yield context.new_page()


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


def test_photo_waits_through_a_stop_a_lost_network_a_reload_and_wrong_types(
    visitor, site
):
    page, held, asked, note = visitor, [], [], visitor.locator("#installing")
    page.route("**/python.bin", lambda route: held.append(route), times=1)
    with hosted(site, unknown=(".wasm", ".mjs", ".json")) as url:
        page.goto(url)
        expect(note).to_contain_text("Downloading the reader")
        wait_for(lambda: page.evaluate(HOLDS_OPENCV))
        page.set_input_files("#file", PHOTO)
        with page.expect_event("requestfailed", lambda own: "python.bin" in own.url):
            press(page, "Stop")
        expect(note).to_contain_text("is stopped")
        expect(page.locator("#busy")).to_be_hidden()

        page.route("**/python.bin", lambda route: route.abort())
        page.set_input_files("#file", PHOTO)
        expect(note).to_contain_text("The network is gone")
        page.evaluate(UNTIL_WAITING)
        page.on("request", lambda request: asked.append(request.url))
        page.reload()
        expect(note).to_contain_text("The network is gone")
        page.unroute("**/python.bin")
        expect(page.get_by_role("status")).to_contain_text("photo.jpg: 5 of 5", **SLOW)
    expect(page.locator("#offline")).to_have_text("The app is ready for use offline.")
    assert not any(own.endswith("index.html") for own in asked)  # it went on
    assert list(site.rglob("*.mjs")) == []


def test_browser_that_is_too_old_is_told_so_and_downloads_nothing(visitor, site):
    asked = []
    visitor.add_init_script("delete window.DecompressionStream")
    visitor.on("request", lambda request: asked.append(request.url))
    with hosted(site) as url:
        visitor.goto(url)
        visitor.set_input_files("#file", PHOTO)
        expect(visitor.get_by_role("alert")).to_contain_text("browser is too old")
    assert not any("engine" in own for own in asked)


def test_host_that_does_not_know_scripts_is_named(visitor, site):
    with hosted(site, unknown=(".js",)) as url:
        visitor.goto(url)
        expect(visitor.get_by_text("sends .js files as")).to_be_visible()


def test_start_with_no_offline_copy_tells_each_fault_and_never_hangs(visitor, copy):
    visitor.add_init_script("delete Navigator.prototype.serviceWorker")
    wasm = copy / "engine" / "pyodide.asm.wasm"
    wasm.unlink()
    with hosted(copy, unknown=(".wasm",)) as url:
        visitor.goto(url)
        visitor.set_input_files("#file", PHOTO)
        expect(visitor.locator("#installing")).to_contain_text("lacks part of")
        wasm.write_bytes(b"\0asm\x63\0\0\0")  # of a version that it does not know
        expect(visitor.get_by_role("alert")).to_contain_text("browser is too old")


def test_update_that_is_half_uploaded_is_not_installed(visitor, copy):
    with hosted(copy) as url:
        visitor.goto(url)
        visitor.wait_for_selector(READY, **SLOW)
        worker = copy / "service-worker.js"
        worker.write_text(
            worker.read_text().replace('"version": "', '"version": "next')
        )
        (copy / "main.js").write_text("document.title = 'mixed'")
        assert visitor.evaluate(UPDATE) == "redundant"
        visitor.reload()
        visitor.set_input_files("#file", SAMPLES / "example.txt")
        expect_count(visitor, "5 of 5")


def test_licences_name_what_the_site_is_made_of(site):
    text = (site / "licences.txt").read_text("utf-8")
    works = (
        "Pyodide",
        "CPython",
        "@opencvjs/web",
        "jpeg-js",
        "= sopaletras =",
        "numpy",
    )
    assert [own for own in works if own not in text] == []
    assert "github.com/pyodide/pyodide/tree/3" in text
