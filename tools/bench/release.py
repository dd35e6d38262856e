"""This checkout beside another release, in one run: warm calls on labelled photos, and
a scanned book.
"""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from sopaletras.values.letters import fold
from tools.bench.timing import command_cost
from tools.synth.book import as_jpeg, scanned_page, write_scanned_pdf

BOOK_PAGES = 24
# It uses the public API alone, so that any release can run it.
WARM_CALLS = """
import json, sys, time, sopaletras
times = []
for path, words in json.loads(sys.argv[1]):
    own = []
    for _ in range(3):
        start = time.perf_counter()
        sopaletras.solve(path, words)
        own.append(time.perf_counter() - start)
    times.append(min(own))
print(sum(times) / len(times))
"""


def compare(folder: Path, other: Path, labels: Path) -> None:
    records = [
        json.loads(path.read_text("utf-8")) for path in sorted(labels.glob("*.json"))
    ]
    photos = [
        (str(labels / each["file"]), each["puzzles"][0]["words"])
        for each in records
        if each["kind"] == "photo"
    ]
    pythons = {"the other release": other, "this one": Path(sys.executable)}
    for name, calls in (
        ("nothing typed", [(path, None) for path, _ in photos]),
        ("words typed", photos),
    ):
        runs = (
            subprocess.check_output([python, "-P", "-c", WARM_CALLS, json.dumps(calls)])
            for python in pythons.values()
        )
        before, after = map(float, runs)
        print(
            f"{len(calls)} photos, {name}: {before:.3f} s, now {after:.3f} s ({before / after:.2f} times as fast)",
            flush=True,
        )
    write_scanned_pdf(
        book := folder / "book.pdf",
        (as_jpeg(scanned_page(seed)[0]) for seed in range(BOOK_PAGES)),
    )
    for name, python in pythons.items():
        book.with_suffix(".solved.pdf").unlink(missing_ok=True)
        print(
            f"{BOOK_PAGES} scanned pages, {name}: {command_cost('solve', book, runs=1, expect=(0, 1), python=python)}",
            flush=True,
        )


def compare_books(folder: Path, other: Path, books: Sequence[Path]) -> None:
    for book in books:
        (before, theirs), (after, ours) = (
            _solved(python, book, folder) for python in (other, Path(sys.executable))
        )
        print(
            f"{book.name}: {before:.1f} s, now {after:.1f} s ({before / after:.2f} times as fast); "
            f"{len(ours & theirs)} answers alike, {len(theirs - ours)} lost, {len(ours - theirs)} gained",
            flush=True,
        )


def _solved(
    python: Path, book: Path, folder: Path
) -> tuple[float, set[tuple[int, str, str]]]:
    """The command's seconds, and the page, letters and cells of each word that it
    found.
    """
    call = [
        python.with_name("sopa"),
        "solve",
        book,
        "--json",
        "--out",
        folder / "solved.pdf",
    ]
    start = time.perf_counter()
    lines = subprocess.run(call, capture_output=True, check=False).stdout.splitlines()
    seconds, pages = time.perf_counter() - start, map(json.loads, lines)
    words = (
        (page["page"], word)
        for page in pages
        for puzzle in page["puzzles"]
        for word in puzzle["words"]
    )
    return seconds, {
        (number, fold(word["word"]), str(word["cells"]))
        for number, word in words
        if word["found"]
    }
