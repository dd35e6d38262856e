"""Nothing is lost where an output, or the input, is not the plain file that was
expected.
"""

import os
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sopaletras
from sopaletras.batch import progress
from tests.support import COMMAND, SAMPLES, page, write_book

TEXT = SAMPLES / "example.txt"


def test_book_that_is_replaced_during_its_run_gets_no_marks(tmp_path):
    book = write_book(
        tmp_path / "book.pdf", [page(seed)[1].pixels for seed in range(3)]
    )
    results = sopaletras.solve_all(book, jobs=1)
    next(results)
    write_book(
        tmp_path / "other.pdf", [page(seed)[1].pixels for seed in range(3, 6)]
    ).replace(book)
    assert [result.error for result in results][-1] == "changed_file"
    assert os.listdir(tmp_path) == ["book.pdf"]


@pytest.mark.parametrize("command", ["solve", "key"])
def test_limit_on_file_size_is_one_line_and_keeps_the_progress(tmp_path, command):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, 15_000))

    flags = ("--out", tmp_path / "out.pdf", "--jobs", "1")
    call = [*COMMAND, command, SAMPLES / "book.pdf", *flags]
    run = subprocess.run(call, preexec_fn=limit, capture_output=True, text=True)
    assert (run.returncode, os.listdir(tmp_path)) == (2, [])
    assert "File too large" in run.stderr and "Traceback" not in run.stderr
    assert len(list(progress.default_folder().glob("*/*.json.gz"))) == 2


def test_one_name_for_two_outputs_is_refused(sopa):
    outcome = sopa("solve", SAMPLES / "book.pdf", "--out", "x.pdf", "--report", "x.pdf")
    assert (outcome.code, "two outputs" in outcome.err, os.listdir()) == (2, True, [])


def test_link_is_followed_and_a_private_file_stays_private(sopa):
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    sopa("solve", TEXT, "--report", "link.csv")
    assert (
        Path("link.csv").is_symlink() and b"HACKING" in Path("private.csv").read_bytes()
    )
    assert Path("private.csv").stat().st_mode & 0o777 == 0o600


def test_pipe_is_fed_and_stays_a_pipe(sopa):
    os.mkfifo("pipe.csv")
    with ThreadPoolExecutor() as pool:
        fed = pool.submit(Path("pipe.csv").read_bytes)
        sopa("solve", TEXT, "--report", "pipe.csv")
    assert b"HACKING" in fed.result() and Path("pipe.csv").is_fifo()


def test_earlier_key_in_a_folder_is_no_input(sopa):
    Path("pile").mkdir()
    shutil.copy(TEXT, "pile")
    sopa("key", "pile/example.txt")
    assert Path("pile/example.key.pdf").exists()
    records = sopa("check", "pile", "--json").records
    assert [Path(record["source"]).name for record in records] == ["example.txt"]


def test_closed_stdout_gives_no_traceback():
    call = [*COMMAND, "solve", TEXT]
    run = subprocess.run(call, preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (0, b"")
