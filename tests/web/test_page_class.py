"""A teacher's round on the page."""

import csv
import io

import openpyxl
import pypdfium2
from playwright.sync_api import expect

import sopaletras
from tests.support import SAMPLES, encoded, needs
from tests.web.browsing import add_words, download, expect_count, grade, press

pytestmark = needs("chromium")
MARKS = [line.split() for line in (SAMPLES / "class.marks").read_text().splitlines()]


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
    rows = list(
        csv.DictReader(
            io.StringIO(download(page, "Scores (CSV)", tmp_path).read_text("utf-8-sig"))
        )
    )
    assert (len(rows), rows[0]["marked"]) == (6, str(len(marked) - 1))
    assert (
        len(pypdfium2.PdfDocument(download(page, "Graded copy", tmp_path).read_bytes()))
        == 7
    )
    assert (
        len(
            pypdfium2.PdfDocument(
                download(page, "This pupil's sheet (PDF)", tmp_path).read_bytes()
            )
        )
        == 1
    )


def test_photos_become_one_class_whose_list_names_and_sheets_she_corrects(
    visit, tmp_path
):
    page, (first, *others) = visit("android"), photos(3)
    page.set_input_files("#sheet-camera", first)
    page.wait_for_timeout(500)  # for the database
    page.reload()
    grade(page, others)
    expect(page.locator(".score")).to_contain_text(
        [f"{len(own)}/10" for own in MARKS[:3]]
    )
    expect(page.locator("#pupils img")).to_have_count(3)
    press(page, "Names…")
    page.locator("#roster-names").fill("=Pupil 1\nPupil 2")
    press(page, "Save")
    page.get_by_label("Name on Sheet 1").select_option("=Pupil 1")
    expect(page.locator("#absent")).to_have_text("No sheet: Pupil 2")

    page.locator(".score").first.click()
    press(page, f"Remove {MARKS[0][0]}")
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
    assert [rows[0], rows[1][2], *rows[2:]] == [
        ("=Pupil 1", len(MARKS[0]), 10),
        9,
        ("Pupil 2", None, None),
    ]
    assert (
        len(pypdfium2.PdfDocument(download(page, "Graded copy", tmp_path).read_bytes()))
        == 4
    )


def test_named_worksheets_are_made_with_a_key_that_fits_them(visit, tmp_path):
    page, made = visit(), {}
    press(page, "Make a worksheet")
    page.locator("[name=words]").fill("gato, perro, oso polar, araña")
    page.set_input_files(
        "#make-file",
        {"name": "a.csv", "mimeType": "", "buffer": b"Name\nPupil 1\nPupil 2\n"},
    )
    expect(page.locator("#make-names")).to_have_value("Pupil 1\nPupil 2")
    for button in ("Worksheet (PDF)", "Its key (PDF)"):
        with page.expect_download() as event:
            press(page, button)
        made[button] = event.value.path().read_bytes()
    sheets = [result.puzzles[0] for result in sopaletras.solve(made["Worksheet (PDF)"])]
    assert [[word.found for word in sheet.words] for sheet in sheets] == [
        [True] * 4
    ] * 2
    key = "".join(
        pypdfium2.PdfDocument(made["Its key (PDF)"])[0]
        .get_textpage()
        .get_text_range()
        .split()
    )
    assert all("".join(sheet.grid) in key for sheet in sheets)


def test_columns_that_are_not_known_are_ticked_and_no_other_is_printed(visit):
    page = visit("android")
    press(page, "Make a worksheet")
    page.locator("[name=words]").fill("Pets\n1. cat\n2. dog")
    table = b"#,Kid,Health\n1,Pupil 1,asthma\n2,Pupil 1,\n"
    page.set_input_files(
        "#make-file", {"name": "a.csv", "mimeType": "", "buffer": table}
    )
    expect(page.locator("#make-message")).to_contain_text("Tick the columns")
    page.get_by_label("Kid, Pupil 1").check()
    expect(page.locator("#make-message")).to_contain_text("Pupil 1 (1); Pupil 1 (2)")
    with page.expect_download() as event:
        press(page, "Worksheet (PDF)")
    sheets = pypdfium2.PdfDocument(event.value.path().read_bytes())
    assert [own.get_textpage().get_text_range().splitlines()[0] for own in sheets] == [
        "Name: Pupil 1 (1)",
        "Name: Pupil 1 (2)",
    ]
    expect(page.locator("#make-message")).to_contain_text("a heading: Pets")
