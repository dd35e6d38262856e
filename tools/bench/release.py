"""This checkout beside another release, on labelled photos and a scanned book."""

import json
import subprocess
import sys
from pathlib import Path

from tools.bench.pictures import scanned_page
from tools.bench.timing import command_cost
from tools.synth.book import as_jpeg, write_scanned_pdf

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
    taken = (each for each in records if each["kind"] == "photo")
    photos = [(str(labels / own["file"]), own["puzzles"][0]["words"]) for own in taken]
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
        (as_jpeg(scanned_page(seed)) for seed in range(BOOK_PAGES)),
    )
    for name, python in pythons.items():
        book.with_suffix(".solved.pdf").unlink(missing_ok=True)
        cost = command_cost(python.with_name("sopa"), "solve", book)
        print(f"{BOOK_PAGES} scanned pages, {name}: {cost}", flush=True)
