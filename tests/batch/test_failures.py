import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import sopaletras
from sopaletras.batch import progress, workers
from sopaletras.batch.book.pages import solve_pages
from sopaletras.inputs.source import Source
from sopaletras.values.options import ReadOptions, SolveOptions
from tests.support import (
    COMMAND,
    EXAMPLE,
    FIXTURES,
    SAMPLES,
    found,
    keys,
    page,
    wait_for,
    write_book,
)

PAGES = 8


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    pages = [page(seed)[1].pixels for seed in range(PAGES)]
    return write_book(tmp_path_factory.mktemp("book") / "book.pdf", pages)


@pytest.fixture(scope="module")
def unbroken(book):
    return [result.puzzles for result in sopaletras.solve(book)]


def saved_pages():
    return len(list(progress.default_folder().glob("*/*.json.gz")))


def count_reads(monkeypatch):
    numbers, submit = [], workers.Pool.submit
    monkeypatch.setattr(
        workers.Pool,
        "submit",
        lambda pool, task: numbers.append(task.number) or submit(pool, task),
    )
    return numbers


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_stopped_run_goes_on_from_its_finished_pages(
    book, unbroken, tmp_path, monkeypatch, stop
):
    call = [*COMMAND, "solve", book, "--out", tmp_path / "key.pdf", "--jobs", "1"]

    def listen():  # a shell starts background jobs with SIGINT ignored
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(
        call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=listen
    ) as run:
        wait_for(lambda: saved_pages() >= 2)
        children = psutil.Process(run.pid).children()
        run.send_signal(stop)
        assert b"Traceback" not in run.stderr.read()
    for child in children:
        wait_for(lambda own=child: not own.is_running() or own.status() == "zombie")
    assert not (tmp_path / "key.pdf").exists()
    finished, read = saved_pages(), count_reads(monkeypatch)
    resumed = sopaletras.solve_all(book, out=tmp_path / "key.pdf")
    assert [result.puzzles for result in resumed] == unbroken
    assert read == list(range(finished + 1, PAGES + 1))
    assert ((tmp_path / "key.pdf").exists(), saved_pages()) == (True, 0)


def test_full_disk_leaves_no_output_and_keeps_the_progress(book, sopa, monkeypatch):
    def fill_up(_, file, *__):
        file.write(b"%PDF")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    call = ("solve", book, "--pages", "1-2", "--out", "key.pdf")
    with monkeypatch.context() as patch:
        patch.setattr("sopaletras.overlay.vector.MarkedPdf.save", fill_up)
        outcome = sopa(*call)
    assert (outcome.code, os.listdir()) == (2, [])
    assert "No space left" in outcome.err
    read = count_reads(monkeypatch)
    assert (sopa(*call).code, read) == (0, [])


def test_progress_is_keyed_on_content_and_options(tmp_path):
    reading = workers.Task(
        Source(str(SAMPLES / "photo.jpg")), 1, ReadOptions(lists=False)
    ).run()
    progress.Progress(tmp_path, Source("a", b"one"), ReadOptions()).save(reading)
    renamed = progress.Progress(tmp_path, Source("b", b"one"), ReadOptions())
    assert renamed.load(1).grids[0].rows == reading.grids[0].rows
    assert (
        progress.Progress(tmp_path, Source("a", b"two"), ReadOptions()).load(1) is None
    )
    other_ocr = ReadOptions(ocr="tesseract")
    assert progress.Progress(tmp_path, Source("a", b"one"), other_ocr).load(1) is None


def test_progress_of_format_2_still_opens():
    stored_book = Source(str(FIXTURES / "read-1/book.pdf"))
    store = progress.Progress(FIXTURES / "progress-2", stored_book, ReadOptions())
    (result,) = solve_pages("book.pdf", [store.load(1)], SolveOptions())
    hidden = {"CLASS", "LION", "NEST", "DRAW", "COLD", "CARPET"}
    assert found(result.puzzles[0]) == hidden


def test_progress_of_format_1_still_opens():
    reading = progress.Progress(
        FIXTURES / "progress-1", Source("any", b"format 1"), ReadOptions()
    ).load(1)
    (result,) = solve_pages("photo.jpg", [reading], SolveOptions())
    assert found(result.puzzles[0]) == keys(EXAMPLE["words"])


def test_reading_of_other_networks_is_not_resumed_from(book, unbroken, monkeypatch):
    source = Source(str(book))
    store = progress.Progress(progress.default_folder(), source, ReadOptions())
    reading = workers.Task(source, 1, ReadOptions()).run()
    store.save(replace(reading, models="older"))
    store.save(replace(reading, number=2))
    read = count_reads(monkeypatch)
    list(sopaletras.solve_all(book, pages="1-2", format="none"))
    assert read == [1]


@pytest.mark.parametrize("folder", ["read-1", "read-2"])
def test_read_folder_of_an_earlier_format_opens_with_its_corrections(
    sopa, monkeypatch, folder
):
    shutil.copy(FIXTURES / "read-1/book.pdf", ".")
    shutil.copytree(FIXTURES / folder, ".", dirs_exist_ok=True)
    monkeypatch.setattr(
        workers.Pool, "submit", lambda *_: pytest.fail("a page was read again")
    )
    records = sopa("solve", "book.pdf", "--grid", "book.read", "--json").records
    first, second = (record["puzzles"][0] for record in records)
    assert len(first["words"]) == 6
    assert all(word["found"] and word["box"] for word in first["words"])
    added = second["words"][-1]
    assert (added["word"], added["start"]) == ("ZZYZX", [1, 1])


class Calls:
    """Unpickling it in the worker makes the call."""

    def __init__(self, *call):
        self.call = call

    def __reduce__(self):
        return self.call[0], self.call[1:]


@pytest.mark.parametrize(
    ("call", "seconds", "key"),
    [((os._exit, 9), 60, "worker_died"), ((signal.pause,), 0.3, "timed_out")],
)
def test_page_that_kills_or_hangs_its_worker_costs_that_page_only(call, seconds, key):
    worker = workers.Worker()
    try:
        task = workers.Task(Calls(*call), 1, ReadOptions())
        assert worker.run(task, seconds).notice.key == key
        good = workers.Task(Source(str(SAMPLES / "example.txt")), 1, ReadOptions())
        assert list(worker.run(good, 60).grids[0].rows) == EXAMPLE["grid"]
    finally:
        worker.retire()


@pytest.fixture
def cluster(book, tmp_path, monkeypatch):
    """The scheduler, its workers, and the book's results as they come from them."""
    dask, address_file = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    dashboard = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared = ["--host", "127.0.0.1", *dashboard, "--scheduler-file", address_file]
    with ExitStack() as stack:

        def start(*arguments):
            call = [*dask, *arguments, *shared]
            process = subprocess.Popen(call, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        flags = ("--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        nodes = [start("worker", *flags) for _ in range(2)]
        wait_for(address_file.exists)
        wait_for(lambda: address_file.read_text().rstrip().endswith("}"))
        monkeypatch.chdir(book.parent)  # the workers' folder has no file of this name
        address = json.loads(address_file.read_text())["address"]
        results = sopaletras.solve_all(
            Path(book.name), format="none", scheduler=address
        )
        yield scheduler, nodes, results


def test_dask_cluster_finishes_the_book_with_a_worker_killed_midway(cluster, unbroken):
    _, nodes, results = cluster
    puzzles = [next(results).puzzles]
    wait_for(lambda: [node for node in nodes if psutil.Process(node.pid).children()])[
        0
    ].kill()
    assert puzzles + [result.puzzles for result in results] == unbroken


def test_losing_the_scheduler_midway_is_one_plain_error(cluster, monkeypatch):
    monkeypatch.setattr("sopaletras.batch.cluster.CONNECT_SECONDS", 3)
    scheduler, _, results = cluster
    next(results)
    scheduler.kill()
    with pytest.raises(sopaletras.SopaError, match="was lost"):
        list(results)
