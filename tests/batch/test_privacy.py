"""Pupils' work goes no further than its input did."""

import gzip
import os
import time
from pathlib import Path
from unittest.mock import Mock

import pikepdf
import pytest
from pikepdf import Dictionary, Name

import sopaletras
from sopaletras.batch import progress, workers
from tests.support import SAMPLES, page, write_book


def book(name="class.pdf", password=None):
    write_book(name, [page(seed)[1].pixels for seed in range(3)])
    if password:
        with pikepdf.open(name, allow_overwriting_input=True) as pdf:
            pdf.save(name, encryption=pikepdf.Encryption(user=password, owner="other"))
    return name


def scans_in(name):
    with pikepdf.open(name) as pdf:
        streams = (own for own in pdf.objects if isinstance(own, pikepdf.Stream))
        return sum(own.get(Name.Subtype) == Name.Image for own in streams)


@pytest.mark.parametrize("call", ["solve --only-pages", "grade"])
def test_output_of_one_page_holds_no_other_pages_scan(sopa, call):
    with pikepdf.open(book()) as pdf:
        shared = {
            f"/Scan{at}": own.Resources.XObject.Scan for at, own in enumerate(pdf.pages)
        }
        resources = pdf.make_indirect(Dictionary(XObject=Dictionary(shared)))
        for at, own in enumerate(pdf.pages):
            own.Contents = pdf.make_stream(
                own.Contents.read_bytes().replace(b"/Scan", b"/Scan%d" % at)
            )
            own.Resources = resources
        with pdf.open_outline() as outline:
            outline.root.extend(
                pikepdf.OutlineItem(f"Pupil {at + 1}", at) for at in range(3)
            )
        pdf.save("shared.pdf")
    sopa(*call.split(), "shared.pdf", "--pages", "3", "--out", "one.pdf")
    assert scans_in("one.pdf") == 1
    assert sopaletras.solve("one.pdf")[0].puzzles[0].grid == page(2)[0].rows


@pytest.mark.parametrize(
    ("call", "output"),
    [
        ("key a.pdf", "a.key.pdf"),
        ("grade a.pdf b.pdf", "class-list.graded.pdf"),
        ("grade a.pdf --pages 2", "a.graded.pdf"),
        ("solve a.pdf b.pdf --out all.pdf", "all.pdf"),
    ],
)
def test_what_is_made_from_a_protected_pdf_is_protected(sopa, call, output):
    book("a.pdf", "año"), book("b.pdf")
    assert [sopa(*call.split(), "--password", "año").code for _ in range(2)] == [0, 0]
    with pytest.raises(pikepdf.PasswordError):
        pikepdf.open(output)
    with pikepdf.open(output, password="año") as pdf:
        assert len(pdf.pages)


def test_outputs_are_closed_to_those_whom_the_input_is_closed_to(sopa):
    os.chmod(book(), 0o600)
    sopa("key", "class.pdf")
    sopa("grade", "class.pdf", "--report", "scores.csv")
    assert {path.stat().st_mode & 0o777 for path in Path().iterdir()} == {0o600}


@pytest.mark.parametrize("may_change_group", [True, False])
def test_output_is_open_to_no_other_group_than_its_inputs(
    sopa, monkeypatch, may_change_group
):
    others = {4242} if os.getuid() == 0 else set(os.getgroups()) - {os.getgid()}
    if not others:
        pytest.skip("this user is in one group alone")
    Path("class.txt").write_text("Pupil 1\nPupil 2\n")
    os.chown("class.txt", -1, group := min(others))
    os.chmod("class.txt", 0o640)
    if not may_change_group:
        monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    sopa("make", "--words", "cat,dog", "--pupils", "class.txt", "--out", "s.pdf")
    for status in map(os.stat, ("s.pdf", "s.key.pdf")):
        assert (status.st_mode & 0o777, status.st_gid) == (
            (0o640, group) if may_change_group else (0o600, os.getgid())
        )


def stop_after_one_page(name, **options):
    results = sopaletras.solve_all(name, format="none", jobs=1, **options)
    next(results)
    results.close()
    return list(progress.default_folder().rglob("*"))


def test_saved_progress_is_private(sopa):
    saved = stop_after_one_page(book())
    assert saved and not any(path.stat().st_mode & 0o077 for path in saved)


def test_protected_pdf_resumes_and_leaves_nothing_in_the_clear(sopa, monkeypatch):
    paths = stop_after_one_page(book(password="año"), password="año")
    files = [path for path in paths if path.is_file()]
    assert files and not any(
        path.read_bytes().startswith(gzip.compress(b"")[:2]) for path in files
    )
    for path in files:
        with pytest.raises(pikepdf.PasswordError):
            pikepdf.open(path)
    read, submit = [], workers.Pool.submit
    monkeypatch.setattr(
        workers.Pool,
        "submit",
        lambda pool, task: read.append(task.number) or submit(pool, task),
    )
    assert (
        len(list(sopaletras.solve_all("class.pdf", format="none", password="año"))) == 3
    )
    assert 1 not in read


def test_any_command_deletes_stale_progress(sopa):
    stale = progress.default_folder() / "old"
    stale.mkdir(parents=True)
    os.utime(stale, (time.time() - progress.STALE_SECONDS - 60,) * 2)
    sopa("solve", SAMPLES / "example.txt")
    assert not stale.exists()
