"""The static site, in a real browser, with the network off after one visit."""

import io
import json
import shutil
import subprocess

import numpy as np
import openpyxl
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import sopaletras
from tests.support import EXAMPLE, SAMPLES, encoded, needs, write_book
from tests.support import page as puzzle_page
from tests.web.browsing import (
    HOME,
    SLOW,
    add_words,
    as_file,
    download,
    expect_count,
    grade,
    press,
    saved,
    upload,
    upload_photo,
)
from tools.site.__main__ import ROOT
from tools.site.driving import outcome, read_on_page

pytestmark = [needs("chromium"), needs("npm")]

DIE_AT_NEXT_REQUEST = (
    "() => { onmessage = () => postMessage({ diedOf: 'engineDied' }); }"
)
# Once, as Safari decodes a TIFF.
DECODE_ANYTHING = """() => {
  const decode = createImageBitmap;
  createImageBitmap = () => (createImageBitmap = decode)(new ImageData(40, 40));
}"""
SHARE = """async (bytes) => {
  const form = new FormData();
  form.append("file", new File([new Uint8Array(bytes)], "shared one.txt"));
  await fetch("share", { method: "POST", body: form });
}"""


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
    native = (sopaletras.grade if is_class else sopaletras.solve)(SAMPLES / name)
    records = (json.loads(json.dumps(page.to_dict())) for page in native)
    expected = [outcome(record, with_marks=is_class) for record in records]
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
    pdf = pypdfium2.PdfDocument(SAMPLES / "class.pdf")
    files = [tmp_path / "1.jpg", tmp_path / "2.jpg"]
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


def test_long_download_is_drawn_whole_by_a_new_worker(installed, tmp_path):
    _, sheet = puzzle_page(0)
    book = write_book(tmp_path / "long.pdf", [sheet.pixels] * 10)
    installed.set_input_files("#file", book)
    expect_count(installed, "6 of 6")
    reader = installed.workers[-1]
    press(installed, "Download…")
    marked = saved(installed, "Download all the answers")
    assert len(pypdfium2.PdfDocument(marked)) == 10
    assert installed.workers[-1] is not reader


def test_worksheet_is_made_for_the_pupils_of_an_excel_list(installed):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name in ("Name", "Pupil 1"):
        book.active.append([name])
    book.save(file)
    press(installed, "Make a worksheet")
    installed.set_input_files("#make-file", as_file("a.xlsx", file.getvalue()))
    expect(installed.locator("#make-names")).to_have_value("Pupil 1", **SLOW)
    installed.locator("[name=words]").fill("gato, perro, araña")
    press(installed, "Make it")
    (sheet,) = sopaletras.solve(saved(installed, "Worksheet (PDF)"))
    assert [word.found for word in sheet.puzzles[0].words] == [True] * 3


def test_picture_that_is_cut_off_or_would_lose_pages_is_refused(installed):
    upload(installed, "half.jpg", (SAMPLES / "photo.jpg").read_bytes()[:30_000])
    expect(installed.get_by_role("alert")).to_contain_text("damaged or truncated")
    installed.workers[-1].evaluate(DECODE_ANYTHING)
    paper = Image.new("L", (40, 40), 255)
    upload(installed, "one.tif", encoded(paper, "TIFF"))
    expect(installed.get_by_role("alert")).to_contain_text("No word search")
    installed.workers[-1].evaluate(DECODE_ANYTHING)
    scan = encoded(paper, "TIFF", save_all=True, append_images=[paper])
    upload(installed, "two.tif", scan)
    expect(installed.get_by_role("alert")).to_contain_text("as a JPEG or a PDF")


def test_reading_can_be_stopped_and_a_dead_worker_starts_again(installed):
    installed.set_input_files("#file", SAMPLES / "class.pdf")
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


def test_states_functions():
    call = [shutil.which("node"), "--test", "tests/web/state.test.js"]
    subprocess.run(call, cwd=ROOT, check=True)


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
