"""What was stored of one file is never applied to another."""

import json
import shutil
from pathlib import Path

import pytest

from sopaletras.batch import progress
from sopaletras.inputs.source import Source
from sopaletras.values.options import ReadOptions
from tests.support import FIXTURES, encoded, page, write_book


def book(*seeds):
    write_book("book.pdf", [page(seed)[1].pixels for seed in seeds])


@pytest.mark.parametrize(
    "call",
    [
        "solve book.pdf --grid book.read",
        "check book.pdf --grid book.read",
        "read book.pdf",
        "draw book.json",
        "key book.json",
        "check book.json",
        "grade book.json --format none",
        "key book.json --append",
        "check book.json --out notes.pdf",
    ],
)
def test_results_of_a_replaced_book_are_refused(sopa, call):
    book(0, 1)
    sopa("read", "book.pdf")
    flags = ("--grid", "book.read", "--json", "--format", "none")
    Path("book.json").write_text(sopa("solve", "book.pdf", *flags).out)
    book(2, 3)
    outcome = sopa(*call.split())
    assert (outcome.code, "has changed" in outcome.err) == (2, True)
    assert list(Path().glob("*.pdf")) == [Path("book.pdf")]


def test_results_need_no_book_for_a_key(sopa):
    book(0)
    Path("book.json").write_text(sopa("solve", "book.pdf", "--json").out)
    Path("book.pdf").unlink()
    assert (sopa("key", "book.json").code, Path("book.key.pdf").exists()) == (0, True)


def test_text_of_a_replaced_photo_is_refused(sopa):
    Path("a.png").write_bytes(encoded(page(0)[1].pixels))
    sopa("read", "a.png")
    Path("a.png").write_bytes(encoded(page(1)[1].pixels))
    assert sopa("solve", "a.png", "--grid", "a.read.txt").code == 2


def test_results_with_no_digest_still_open(sopa):
    book(0)
    (record,) = sopa("solve", "book.pdf", "--json", "--format", "none").records
    del record["digest"]
    Path("book.json").write_text(json.dumps(record))
    assert sopa("draw", "book.json").code == 0


@pytest.mark.parametrize("where", [(), ("--out", "folder")])
def test_reading_that_nobody_edited_keeps_its_warnings(sopa, where):
    pixels = page(0, words=9)[1].pixels
    last_print = (pixels < 128).any((1, 2)).nonzero()[0][-1]
    Path("a.png").write_bytes(encoded(pixels[: last_print - 2]))
    (first,) = sopa("solve", "a.png", "--json").records
    sopa("read", "a.png", *where)
    (again,) = sopa(
        "solve", "a.png", "--grid", where[1] if where else "a.read.txt", "--json"
    ).records
    assert again["warnings"] == first["warnings"] != []


@pytest.mark.parametrize("version", [3, 4])
def test_progress_and_folder_of_an_earlier_release_still_open(sopa, version):
    source = Source(str(FIXTURES / "read-1/book.pdf"))
    reading = progress.Progress(
        FIXTURES / f"read-{version}/book.read/.readings", source, ReadOptions()
    ).load(1)
    assert reading.grids and reading.lines
    shutil.copy(source.name, ".")
    shutil.copytree(FIXTURES / f"read-{version}/book.read", "book.read")
    assert sopa("solve", "book.pdf", "--grid", "book.read").code == 0


def test_accepted_finding_does_not_hide_the_same_one_in_another_puzzle(sopa):
    book(0)
    accepting = ("--kinds", "absent", "--accepted", "seen.csv")
    checking = ("check", "book.pdf", "--words", "ZEPPELIN", *accepting)
    sopa(*checking, "--accept")
    book(1, 0)
    assert [
        len(record["findings"]) for record in sopa(*checking, "--json").records
    ] == [1, 0]
