"""A teacher's round on the page."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pypdfium2
from playwright.sync_api import expect

from tests.support import SAMPLES, encoded, needs, wait_for
from tests.web.browsing import (
    HOME,
    add_words,
    as_file,
    download,
    expect_count,
    grade,
    press,
)

pytestmark = needs("chromium")
MARKS = [line.split() for line in (SAMPLES / "class.marks").read_text().splitlines()]
FIXTURES = Path(__file__).parents[1] / "fixtures"
ROOM_FOR_ONE_FILE = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value.name === "1.png") throw new DOMException("", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""
IS_STORED = """async () => (await (await import("./store.js")).recent()).length"""
PUT = """async ([work, key, name, bytes]) => {
  const { using, answer } = await import("./database.js");
  const file = { name, type: "", bytes: new Uint8Array(bytes).buffer };
  await using("files", (shelf) => answer(shelf.put(file, key)));
  if (work) await using("work", (shelf) => answer(shelf.put(work, key)));
}"""


def expect_scores(page, *scores):
    expect(page.locator(".score")).to_have_count(len(scores))
    expect(page.locator(".score")).to_contain_text(scores)


def give_names(page, names):
    press(page, "Names…")
    page.locator("#roster-names").fill(names)
    press(page, "Save")


def photos(count):
    pdf = pypdfium2.PdfDocument(SAMPLES / "class.pdf")
    pictures = (encoded(pdf[at].render(150 / 72).to_pil()) for at in range(count))
    return [
        {"name": f"{at}.png", "mimeType": "image/png", "buffer": data}
        for at, data in enumerate(pictures)
    ]


def test_class_is_graded_and_a_corrected_mark_is_downloaded(visit, tmp_path):
    page, marked = visit(), MARKS[0]
    grade(page, SAMPLES / "class.pdf")
    expect(page.locator(".score")).to_have_count(6)
    page.locator(".score").first.click()
    expect_count(page, f"Marked: {len(marked)} of 10")
    page.locator("#words .tick[aria-pressed=true]").first.click()
    expect_count(page, f"Marked: {len(marked) - 1} of 10")
    table = download(page, "Scores (CSV)", tmp_path).read_text("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert (len(rows), rows[0]["marked"]) == (6, str(len(marked) - 1))
    graded = download(page, "Graded copy", tmp_path)
    assert len(pypdfium2.PdfDocument(graded.read_bytes())) == 7
    own_sheet = download(page, "This pupil's sheet (PDF)", tmp_path)
    assert len(pypdfium2.PdfDocument(own_sheet.read_bytes())) == 1


def test_photos_become_one_class_whose_list_names_and_sheets_she_corrects(
    visit, tmp_path
):
    page, (first, *others) = visit("android"), photos(3)
    press(page, "Grade a class's sheets")
    page.set_input_files("#sheet-camera", first)
    expect(page.locator("#pupils tr")).to_have_count(1)
    wait_for(lambda: page.evaluate(IS_STORED))
    page.reload()
    expect(page.locator("#pupils tr")).to_have_count(1)
    page.set_input_files("#sheets", others)
    expect(page.locator(".score")).to_contain_text(
        [f"{len(own)}/10" for own in MARKS[:3]]
    )
    expect(page.locator(".name-line")).to_have_count(3)
    give_names(page, "=Pupil 1\nPupil 2\nPupil 3")
    page.get_by_label("Name on Sheet 1").select_option("=Pupil 1")
    page.get_by_label("Name on Sheet 3").select_option("Pupil 3")
    expect(page.locator("#absent")).to_have_text("No sheet: Pupil 2")

    page.locator(".score").first.click()
    press(page, f"Remove {MARKS[0][0]}")
    expect(page.locator("#sure")).to_contain_text("from the list of every pupil?")
    press(page, "Delete")
    add_words(page, "HIDDEN")
    press(page, "Tick HIDDEN")
    expect_count(page, f"Marked: {len(MARKS[0])} of 10")
    page.get_by_label("Page", exact=True).select_option("2")
    press(page, "Set this sheet aside")
    press(page, "‹ The class")
    expect(page.locator(".score")).to_contain_text(["/10", "/9", "–"])

    scores = openpyxl.load_workbook(
        download(page, "Scores (Excel)", tmp_path)
    ).worksheets[0]
    rows = [row[:3] for row in scores.iter_rows(2, values_only=True)]
    assert (rows[0], rows[1][2]) == (("=Pupil 1", len(MARKS[0]), 10), 9)
    assert rows[2:] == [("Pupil 3", None, None), ("Pupil 2", None, None)]
    graded = download(page, "Graded copy", tmp_path)
    assert len(pypdfium2.PdfDocument(graded.read_bytes())) == 4


def test_class_takes_late_bad_and_retaken_sheets_and_keeps_its_corrections(
    visit, tmp_path
):
    page, sheets, read = visit("android"), photos(3), []
    counts = [len(own) for own in MARKS]
    page.on("request", lambda own: own.url.endswith("/read") and read.append(own))
    grade(page, [sheets[0], as_file("9.jpg", b"\xff\xd8\xff broken")])
    expect_scores(page, f"{counts[0]}/10")
    expect(page.locator("#pupils .fault")).to_contain_text("damaged")
    press(page, "Remove 9.jpg")
    page.locator(".score").click()
    press(page, f"Tick {MARKS[0][0]}")
    add_words(page, "HIDDEN")
    press(page, "Tick HIDDEN")
    press(page, "‹ The class")

    page.set_input_files("#sheets", sheets[1])
    page.set_input_files("#blank", SAMPLES / "photo.jpg")
    expect(page.locator("#blank-fault")).to_contain_text("graded without it")
    expect_scores(page, f"{counts[0]}/11", f"{counts[1]}/10")
    give_names(page, "Pupil 1")
    page.get_by_label("Name on Sheet 2").select_option("Pupil 1")
    with page.expect_file_chooser() as chooser:
        press(page, "Take Sheet 2 again")
    chooser.value.set_files(sheets[2])
    expect_scores(page, f"{counts[0]}/11", f"{counts[2]}/10")
    expect(page.get_by_label("Name on Sheet 2")).to_have_value("Pupil 1")
    page.locator("#class-name").click()
    page.get_by_label("The class's name").fill("Year 3")
    press(page, "Save")
    press(page, "Remove Sheet 1")
    page.reload()
    expect(page.locator("#choose-blank")).to_have_text("Blank: photo.jpg")
    expect_scores(page, f"{counts[2]}/10")
    page.locator(".score").click()
    expect(page.get_by_label("Edit HIDDEN")).to_be_visible()
    press(page, "‹ The class")
    press(page, "Undo")
    expect_scores(page, f"{counts[0]}/11", f"{counts[2]}/10")
    copy = download(page, "Graded copy", tmp_path)
    assert (copy.name, len(pypdfium2.PdfDocument(copy))) == ("Year 3.graded.pdf", 3)
    assert len(read) == 4  # three sheets and a blank, once each


def test_second_tab_keeps_the_names(visit, server):
    older = visit()
    grade(older, photos(1))
    expect(older.locator(".score")).to_be_visible()
    newer = older.context.new_page()
    newer.goto(server)
    give_names(older, "Pupil 1\nPupil 2")
    newer.get_by_label("Name on Sheet 1").select_option("Pupil 1")
    older.reload()
    expect(older.locator("#absent")).to_have_text("No sheet: Pupil 2")


def test_photo_that_cannot_be_stored_is_named_and_not_counted(visit):
    page = visit()
    page.evaluate(ROOM_FOR_ONE_FILE)
    grade(page, photos(2))
    expect(page.get_by_role("alert")).to_contain_text("Not added: 1.png.")
    expect(page.locator("#pupils tr")).to_have_count(1)


def test_class_of_format_4_opens_whole_and_takes_a_late_pupil(visit):
    page, file = visit(), io.BytesIO()
    work = json.loads((FIXTURES / "browser-4-class.json").read_text("utf-8"))
    first = pypdfium2.PdfDocument.new()
    first.import_pages(pypdfium2.PdfDocument(SAMPLES / "class.pdf"), [0])
    first.save(file)
    page.evaluate(PUT, [work, work["id"], work["name"], list(file.getvalue())])
    page.reload()
    press(page, "first")
    corrected = f"{len(MARKS[0]) - 1}/10"
    expect_scores(page, corrected)
    expect(page.locator("#absent")).to_have_text("No sheet: Pupil 2")
    page.set_input_files("#sheets", photos(2)[1])
    expect_scores(page, corrected, f"{len(MARKS[1])}/10")
    expect(page.get_by_label("Name on Sheet 1")).to_have_value("Pupil 1")


def test_sheets_that_an_earlier_release_held_back_become_one_class(visit):
    page = visit()
    page.evaluate(PUT, [None, ["tray", 1], "0.png", list(photos(1)[0]["buffer"])])
    for _ in range(2):
        page.reload()
        expect_scores(page, f"{len(MARKS[0])}/10")
    press(page, HOME)
    expect(page.locator(".card")).to_have_count(1)
    expect(page.locator(".card img[src^='data:image/jpeg']")).to_be_visible()
