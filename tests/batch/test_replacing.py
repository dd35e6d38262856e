"""With default settings, no file of the user's is lost."""

import csv
import io
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import pikepdf
import pypdfium2
import pytest
from PIL import Image

import sopaletras
from sopaletras.batch import workers
from tests.support import COMMAND, SAMPLES, encoded, page, write_book

TEXT = SAMPLES / "example.txt"


def photos(*names):
    for seed, name in enumerate(names):
        Path(name).parent.mkdir(exist_ok=True)
        Image.fromarray(page(seed)[1].pixels).save(name, quality=92)
    return names


def workbook():
    file = io.BytesIO()
    openpyxl.Workbook().save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "call"),
    [
        (
            "a.jpg",
            lambda: encoded(page(5)[1].pixels, "JPEG"),
            "grade --report a.jpg b.jpg",
        ),
        ("book.xlsx", workbook, "grade b.jpg --report book.xlsx"),
        (
            "mine.csv",
            lambda: b"pupil,term\nPupil 1,7\n",
            "solve b.jpg --report mine.csv",
        ),
        ("a.pdf", (SAMPLES / "book.pdf").read_bytes, "key --out a.pdf b.jpg"),
        ("b.solved.jpg", (SAMPLES / "photo.jpg").read_bytes, "solve b.jpg"),
    ],
)
def test_strangers_file_is_refused_before_any_page_is_read(
    sopa, monkeypatch, name, content, call
):
    photos("b.jpg")
    Path(name).write_bytes(before := content())
    monkeypatch.setattr(workers.Task, "run", lambda *_: pytest.fail("a page was read"))
    outcome = sopa(*call.split())
    assert (outcome.code, Path(name).read_bytes()) == (2, before)
    assert name in outcome.err and "--force" in outcome.err


@pytest.mark.parametrize(
    "name", ["o.jpg", "o.png", "o.webp", "o.avif", "o.tif", "o.gif", "o.bmp", "o.pdf"]
)
def test_own_output_is_replaced(sopa, name):
    assert [sopa("solve", TEXT, "--out", name).code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["r.csv", "r.tsv", "r.xlsx"])
@pytest.mark.parametrize("command", ["solve", "check", "grade"])
def test_own_report_is_replaced(sopa, command, name):
    Path(name).touch()
    assert max(sopa(command, TEXT, "--report", name).code for _ in range(2)) < 2


def test_report_that_gained_a_column_is_the_users_until_it_is_forced(sopa):
    sopa("solve", TEXT, "--report", "r.csv")
    Path("r.csv").write_text(Path("r.csv").read_text().replace("folio", "folio,mine"))
    assert sopa("solve", TEXT, "--report", "r.csv").code == 2
    assert sopa("solve", TEXT, "--report", "r.csv", "--force").code == 0


def correct_a_score(path):
    path.write_bytes(path.read_bytes().replace(b",0,", b",1,", 1))


def add_a_note(path):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        note = pikepdf.Dictionary(Subtype=pikepdf.Name.Text, Contents="See this")
        pdf.pages[0].Annots = [note]
        pdf.save(path)


def draw_on(path):
    with Image.open(path) as picture:
        picture.paste((255, 0, 0), (0, 0, 9, 9))
        picture.save(path, comment=picture.info.get("comment"))


@pytest.mark.parametrize(
    ("call", "name", "edit"),
    [
        ("grade a.jpg --report scores.csv", "scores.csv", correct_a_score),
        ("solve a.jpg --format pdf", "a.solved.pdf", add_a_note),
        ("solve a.jpg", "a.solved.jpg", draw_on),
    ],
)
def test_output_that_was_worked_on_is_replaced_only_by_force(sopa, call, name, edit):
    photos("a.jpg")
    sopa(*call.split())
    edit(Path(name))
    edited = Path(name).read_bytes()
    assert (sopa(*call.split()).code, Path(name).read_bytes()) == (2, edited)
    assert sopa(*call.split(), "--force").code < 2
    assert Path(name).read_bytes() != edited


def test_output_that_is_edited_during_the_run_is_kept(sopa, monkeypatch):
    sopa("solve", *photos("a.jpg"))
    read = workers.Task.run

    def edit_and_read(task):
        Path("a.solved.jpg").write_bytes(b"mine")
        return read(task)

    monkeypatch.setattr(workers.Task, "run", edit_and_read)
    assert sopa("solve", "a.jpg").code == 2
    assert Path("a.solved.jpg").read_bytes() == b"mine"


def test_call_steps_round_an_edited_file_that_it_was_not_told_to_replace(sopa):
    (first,) = sopaletras.solve_all(photos("a.jpg")[0])
    draw_on(Path(first.output))
    edited = Path(first.output).read_bytes()
    outputs = {next(sopaletras.solve_all("a.jpg")).output for _ in range(2)}
    assert (outputs, Path(first.output).read_bytes()) == ({"a.jpg.solved.jpg"}, edited)


def test_folder_that_was_moved_can_be_solved_again(sopa):
    photos("old/a.jpg")
    sopa("solve", "old")
    os.rename("old", "new")
    assert sopa("solve", "new", "--json").records[0]["output"] == "new/a.solved.jpg"


MAKE = ("make", "--words", "cat,dog,horse", "--out", "s.pdf")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_worksheet_is_replaced_only_by_itself_or_by_force(sopa):
    assert [sopa(*MAKE, "--seed", 1).code for _ in range(2)] == [0, 0]
    before = files()
    others = [MAKE, (*MAKE, "--seed", 2), ("solve", TEXT, "--out", "s.pdf")]
    assert [sopa(*call).code for call in others] == [2, 2, 2]
    with pytest.raises(sopaletras.SopaError, match="handed out"):
        sopaletras.make(words="cat,dog", out="s.pdf")
    assert files() == before
    assert sopa(*MAKE, "--force").code == 0
    assert not set(files().values()) & set(before.values())


@pytest.mark.parametrize("blocked", ["s.pdf", "s.key.pdf"])
@pytest.mark.parametrize("is_first", [True, False])
def test_sheet_and_key_are_written_together_or_not_at_all(sopa, blocked, is_first):
    if not is_first:
        sopa(*MAKE)
        os.remove(blocked)
    os.mkdir(blocked)
    before = files()
    assert (sopa(*MAKE, "--force").code, files()) == (2, before)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device is full")
def test_workbook_on_a_full_disk_gets_one_line(sopa, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: open("/dev/full", "w+b", 0))  # noqa: SIM115
    os.symlink(os.devnull, "r.xlsx")
    outcome = sopa("solve", TEXT, "--report", "r.xlsx")
    assert (outcome.code, outcome.err.count("No space left")) == (2, 1)


def test_suffix_decides_the_reports_format(sopa):
    sopa("solve", TEXT, "--words", "WEB,=1+1", "--report", "r.xlsx")
    _, first, second = openpyxl.load_workbook("r.xlsx").active.rows
    assert (first[6].value, second[4].value, second[4].data_type) == (5, "=1+1", "s")
    assert sopa("solve", TEXT, "--report", "r.jpg").code == 2
    assert not Path("r.jpg").exists()


def test_pictures_of_one_name_get_an_answer_each_and_keep_it(sopa):
    runs = [*photos("x.png", "x.webp")] * 2
    outputs = [sopa("solve", name, "--json").records[0]["output"] for name in runs]
    assert outputs == ["x.solved.png", "x.webp.solved.png"] * 2


def test_late_sheets_and_single_pages_leave_the_whole_classs_files_alone(sopa):
    sopa("grade", *photos("a.jpg", "b.jpg", "c.jpg", "d.jpg")[:2])
    sopa("grade", write_book("class.pdf", [page(seed)[1].pixels for seed in range(2)]))
    outputs = ("class-list.graded.pdf", "class.graded.pdf")
    before = {name: Path(name).read_bytes() for name in outputs}
    sopa("grade", "c.jpg", "d.jpg")
    sopa("grade", "class.pdf", "--pages", "2")
    assert before == {name: Path(name).read_bytes() for name in before}
    assert Path("class-list-2.graded.pdf").exists()
    assert len(pypdfium2.PdfDocument("class.pages-2.graded.pdf")) == 1


def test_each_folder_gets_its_own_class_list(sopa):
    photos("5A/1.jpg", "5A/2.jpg", "5B/1.jpg", "5B/2.jpg")
    sopa("grade", "5A", "5B")
    class_lists = Path().glob("*/class-list*")
    assert sorted(path.parent.name for path in class_lists) == ["5A", "5B"]


def test_second_run_over_a_pattern_leaves_out_the_first_runs_outputs(sopa):
    photos("a.jpg", "b.jpg")
    sopa("grade", "*.jpg")
    assert Path("a.graded.jpg").exists()
    records = sopa("grade", "*", "--json").records
    assert [record["source"] for record in records] == ["a.jpg", "b.jpg"]


def test_key_inside_its_own_folder_can_be_made_again(sopa):
    Path("scans").mkdir()
    shutil.copy(TEXT, "scans")
    assert [sopa("key", "scans", "--out", "scans/key.pdf").code for _ in range(2)] == [
        0,
        0,
    ]


def test_accepting_keeps_the_editors_own_column(sopa):
    accept = ("--kinds", "absent", "--accepted", "seen.csv", "--accept")
    sopa("check", TEXT, "--words", "WEB,GATO", *accept)
    header, row = Path("seen.csv").read_text("utf-8-sig").splitlines()
    Path("seen.csv").write_text(f'notes,{header}\n"# asked,\ntwice",{row}\n')
    sopa("check", TEXT, "--words", "WEB,GATO,PERRO", *accept)
    with open("seen.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(own["word"], own["notes"]) for own in csv.DictReader(file)]
    assert rows == [("GATO", "# asked,\ntwice"), ("PERRO", "")]


def test_pdf_that_could_not_be_written_is_not_called_saved(sopa):
    write_book("class.pdf", [page(seed)[1].pixels for seed in range(2)])
    Path("file").write_text("in the way")
    outcome = sopa("grade", "class.pdf", "--out", "file/graded.pdf")
    assert outcome.code == 2
    assert "Cannot write" in outcome.err and "Saved" not in outcome.err


def test_pipe_gets_utf_8_whatever_the_code_page():
    call = [*COMMAND, "solve", TEXT, "--words", "AÑO"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.run(call, capture_output=True, env=environment).stdout
    assert "AÑO".encode() in printed
