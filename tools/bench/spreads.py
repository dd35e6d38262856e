"""A book as scanned spreads: its key and its findings beside the PDF's own, and its
time beside single pages.
"""

import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pypdfium2

import sopaletras
from sopaletras.values import PageResult
from tools.synth.book import as_jpeg, write_scanned_pdf
from tools.synth.spreads import Binding, open_book, scanned

DPI = 200
BINDING = Binding(reach=0.06, squeeze=0.35, sag=0.015, shadows=(0.5, 0.45))
LID = (110, 110, 110)
TIMED_SPREADS = slice(3, 13)


def _facing_pages(book: Path) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The first page lies on the right, with a blank one facing it."""
    document = pypdfium2.PdfDocument(book)
    pages = (
        np.array(page.render(DPI / 72).to_pil().convert("RGB")) for page in document
    )
    first = next(pages)
    yield np.full_like(first, 255), first
    for left in pages:
        yield left, next(pages, np.full_like(left, 255))


def _key(results: Sequence[PageResult]) -> Counter[object]:
    """All that a key prints of each word."""
    puzzles = [puzzle for result in results for puzzle in result.puzzles]
    return Counter(
        (own.folio, own.title, hash(own.grid), word.word, word.cells)
        for own in puzzles
        for word in own.words
    )


def _findings(results: Sequence[PageResult]) -> Counter[object]:
    findings = [finding for result in results for finding in result.findings or ()]
    return Counter((own.folio, own.title, own.kind, own.message) for own in findings)


def _seconds(pictures: Sequence[bytes]) -> float:
    start = time.perf_counter()
    for picture in pictures:
        sopaletras.solve(picture)
    return time.perf_counter() - start


def compare(book: Path) -> None:
    rng = np.random.default_rng(0)
    spreads, singles = [], []
    for at, pair in enumerate(_facing_pages(book)):
        spreads.append(as_jpeg(scanned(open_book(*pair, BINDING, LID), rng)))
        if TIMED_SPREADS.start <= at < TIMED_SPREADS.stop:
            singles += [as_jpeg(scanned(page, rng)) for page in pair]
    with tempfile.TemporaryDirectory() as scratch:
        write_scanned_pdf(scan := Path(scratch, "spreads.pdf"), spreads, DPI)
        theirs, ours = sopaletras.check(book), sopaletras.check(scan)
    for name, part in (("answers of the key", _key), ("findings", _findings)):
        lost, gained = part(theirs) - part(ours), part(ours) - part(theirs)
        print(
            f"{len(spreads)} spreads: {part(theirs).total()} {name}, {lost.total()} lost, {gained.total()} gained"
        )
        for item in (*lost, *gained):
            print(" ", "-" if item in lost else "+", item)
    _seconds(singles[:1])
    print(
        f"ten spreads: {_seconds(spreads[TIMED_SPREADS]):.2f} s; their pages apart: {_seconds(singles):.2f} s"
    )
