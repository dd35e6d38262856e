"""The static site, in a real browser, with the network off after one visit."""

import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import openpyxl
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import sopaletras
from tests.support import EXAMPLE, SAMPLES, needs
from tests.web.browsing import (
    add_words,
    download,
    expect_count,
    grade,
    press,
    upload_photo,
)
from tools.site.__main__ import build
from tools.site.driving import READY, outcome, read_on_page
from tools.site.hosting import hosted

pytestmark = [needs("chromium"), needs("npm")]
ROOT = Path(__file__).parents[2]
HOME = "Start page and recent puzzles"
SLOW = {"timeout": 180_000}
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => (installing.onstatechange = resolve));
  return installing.state;
}"""
DIE_AT_NEXT_REQUEST = "() => { onmessage = () => postMessage({ hasDied: true }); }"
SHARE = """async (bytes) => {
  const form = new FormData();
  form.append("file", new File([new Uint8Array(bytes)], "shared one.txt"));
  await fetch("share", { method: "POST", body: form });
}"""


@pytest.fixture(scope="module")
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
        context.on(
            "request",
            lambda request: (
                request.url.startswith((url, "blob:", "data:"))
                or faults.append(request)
            ),
        )
        page.goto(url)
        page.wait_for_selector(READY, **SLOW)
    context.set_offline(True)
    page.reload()
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def installed(offline):
    """At its start screen."""
    yield offline
    offline.keyboard.press("Escape")
    press(offline, HOME)


@pytest.mark.parametrize(
    "name",
    [
        "animales.jpg",
        "photo.jpg",
        "heart.png",
        "open-book.jpg",
        "book.pdf",
        "example.txt",
        "class.pdf",
    ],
)
def test_samples_give_the_commands_grids_words_and_marks(installed, name):
    is_class = name == "class.pdf"
    native = (
        sopaletras.grade(SAMPLES / name)
        if is_class
        else sopaletras.solve(SAMPLES / name)
    )
    expected = [
        outcome(json.loads(json.dumps(page.to_dict())), with_marks=is_class)
        for page in native
    ]
    pages = read_on_page(installed, SAMPLES / name, is_class=is_class)
    assert [outcome(page, with_marks=is_class) for page in pages] == expected
    assert all(page["status"] == "solved" for page in pages)


def test_photo_is_corrected_and_downloaded(installed, tmp_path):
    upload_photo(installed)
    add_words(installed, "VVCK")
    expect_count(installed, "6 of 6")
    before = np.asarray(Image.open(SAMPLES / "photo.jpg"), int)
    after = np.asarray(
        Image.open(download(installed, "Download what is shown", tmp_path)), int
    )
    assert 0.01 < (np.abs(after - before).max(2) > 40).mean() < 0.2
    key = pypdfium2.PdfDocument(
        download(installed, "Compact answer key (PDF)", tmp_path).read_bytes()
    )
    assert "".join(EXAMPLE["grid"]) in "".join(
        key[0].get_textpage().get_text_range().split()
    )


def test_class_is_graded_and_downloaded(installed, tmp_path):
    pdf, files = (
        pypdfium2.PdfDocument(SAMPLES / "class.pdf"),
        [tmp_path / "1.jpg", tmp_path / "2.jpg"],
    )
    for at, path in enumerate(files):
        pdf[at].render(150 / 72).to_pil().convert("RGB").save(path)
    grade(installed, files)
    expect(installed.locator(".score")).to_have_count(2, **SLOW)
    scores = openpyxl.load_workbook(
        download(installed, "Scores (Excel)", tmp_path)
    ).worksheets[0]
    marks = [
        len(line.split()) for line in (SAMPLES / "class.marks").read_text().splitlines()
    ]
    assert [row[1] for row in scores.iter_rows(2, values_only=True)] == marks[:2]
    graded = download(installed, "Graded copy", tmp_path).read_bytes()
    _, _, class_list = pypdfium2.PdfDocument(graded)
    assert f"{marks[1]} of" in class_list.get_textpage().get_text_range()
    assert len(list(class_list.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 2


def test_worksheet_is_made(installed):
    press(installed, "Make a worksheet")
    installed.locator("[name=words]").fill("gato, perro, araña")
    with installed.expect_download(**SLOW) as event:
        press(installed, "Worksheet (PDF)")
    (sheet,) = sopaletras.solve(io.BytesIO(event.value.path().read_bytes()))
    assert [word.found for word in sheet.puzzles[0].words] == [True] * 3


def test_reading_can_be_stopped_and_a_dead_worker_starts_again(installed):
    grade(installed, SAMPLES / "class.pdf")
    press(installed, "Stop")
    expect(installed.locator("#busy")).to_be_hidden()
    upload_photo(installed)
    installed.workers[-1].evaluate(DIE_AT_NEXT_REQUEST)
    add_words(installed, "VVCK")
    expect(installed.get_by_role("alert")).to_contain_text("The reader stopped")
    expect(installed.get_by_role("status")).to_contain_text("6 of 6", **SLOW)


def test_shared_text_puzzle_opens_and_is_drawn_as_the_command_draws_it(
    installed, tmp_path
):
    installed.evaluate(SHARE, list((SAMPLES / "example.txt").read_bytes()))
    installed.reload()
    expect(installed.get_by_role("status")).to_contain_text(
        "shared one.txt: 5 of 5", **SLOW
    )
    drawn = Image.open(download(installed, "Download what is shown", tmp_path))
    sopaletras.solve(SAMPLES / "example.txt", out=tmp_path / "own.png")
    own = Image.open(tmp_path / "own.png")
    # The browser has another font, so the cells are compared from afar.
    first, second = (np.array(each.reduce(22), int) for each in (drawn, own))
    assert np.abs(first - second).mean() < 10 < (255 - second).mean()


def test_update_that_is_half_uploaded_is_not_installed(browser, site, tmp_path):
    shutil.copytree(site, copy := tmp_path / "site")
    with browser.new_context() as context, hosted(copy) as url:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(READY, **SLOW)
        worker = copy / "service-worker.js"
        worker.write_text(worker.read_text().replace('VERSION = "', 'VERSION = "next'))
        (copy / "main.js").write_text("document.title = 'mixed'")
        assert page.evaluate(UPDATE) == "redundant"
        page.reload()
        page.wait_for_selector(READY, **SLOW)
        assert page.title() == "sopaletras"


def test_states_functions():
    subprocess.run(
        [shutil.which("node"), "--test", "tests/web/state.test.js"],
        cwd=ROOT,
        check=True,
    )


def test_flat_picture_is_the_commands(installed, tmp_path):
    upload_photo(installed)
    press(installed, "Show it flat")
    own = Image.open(download(installed, "Download what is shown", tmp_path))
    expect(installed.locator("#photo")).to_have_attribute("width", str(own.width))
    press(installed, "Show it flat")
    results = sopaletras.solve(SAMPLES / "photo.jpg")
    native = Image.fromarray(sopaletras.draw(SAMPLES / "photo.jpg", results, flat=True))
    assert own.size == pytest.approx(native.size, rel=0.02)
    small = [np.asarray(each.resize((40, 56)), int) for each in (own, native)]
    assert np.abs(small[0] - small[1]).mean() < 8
