"""The static site in Chromium, beside another release's: start, speed and memory."""

import gzip
import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import sopaletras
from tools.bench import pictures
from tools.site.__main__ import build
from tools.site.driving import READY, outcome, read_on_page
from tools.site.hosting import hosted
from tools.synth.book import as_jpeg, write_scanned_pdf

PHOTOS, BOOK_PAGES = 30, 60
MEGABYTE = 1e6
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".pdf")


def measure(folder: Path, labels: Path, other: Path | None) -> None:
    """`other` is a site that another release has built."""
    build(site := folder / "site")
    photos = [folder / f"{seed}.jpg" for seed in range(PHOTOS)]
    for seed, path in enumerate(photos):
        Image.fromarray(pictures.photo((4000, 3000), seed)).save(path, quality=90)
    Image.open(photos[0]).resize((8160, 6120)).save(huge := folder / "50.jpg")
    scans = [as_jpeg(pictures.scanned_page(seed)) for seed in range(4)]
    write_scanned_pdf(book := folder / "book.pdf", scans * (BOOK_PAGES // len(scans)))
    for own in filter(None, (other, site)):
        files = (path.read_bytes() for path in own.rglob("*") if path.is_file())
        size = sum(len(gzip.compress(content, 6)) for content in files)
        print(f"{own}: {size / MEGABYTE:.1f} MB with gzip", flush=True)
        for job in (_photos(photos), _photos([huge]), _book(book), _class(photos)):
            with _visit(own) as page:
                print("  ", job(page), flush=True)
    with _visit(site) as page:
        _agreement(page, labels)


@contextmanager
def _visit(site: Path) -> Iterator[Page]:
    """A later visit, in a new tab."""
    with sync_playwright() as playwright, hosted(site) as url:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(locale="en-GB")
        for visit in ("first", "later"):
            for earlier in context.pages:
                earlier.close()
            page, start = context.new_page(), time.monotonic()
            page.goto(url)
            page.wait_for_selector(READY, timeout=0)
            print(f"   {visit} visit {time.monotonic() - start:.1f} s;", end="")
        yield page


def _peak_until(is_done: Callable[[], object]) -> int:
    """In MB: the tab's own memory, without what it shares with other processes."""
    processes = psutil.Process().children(recursive=True)
    tabs = [own for own in processes if "--type=renderer" in " ".join(own.cmdline())]
    peak = 0
    while not (peak and is_done()):
        for _ in range(5):
            usages = (own.memory_info() for own in tabs if own.is_running())
            peak = max(peak, *(own.rss - own.shared for own in usages))
            time.sleep(0.02)
    return round(peak / MEGABYTE)


def _photos(paths: list[Path]) -> Callable[[Page], str]:
    def job(page: Page) -> str:
        peaks, times = [], []
        for path in paths:
            page.set_input_files("#file", path)
            start = time.monotonic()
            peak = _peak_until(page.locator("#busy").is_hidden)
            times.append(time.monotonic() - start)
            peaks.append(max(peak, _peak_until(page.locator("#photo[href]").count)))
        tens = [max(peaks[at : at + 10]) for at in range(0, len(peaks), 10)]
        return (
            f"{len(paths)} photos: {median(times):.2f} s each; peak MB by tens {tens}"
        )

    return job


def _downloading(page: Page, button: str) -> int:
    saved = list[object]()
    page.on("download", lambda download: saved.append(download))
    page.click("#more", timeout=0)
    page.click(button)
    return _peak_until(lambda: page.title() and saved)


def _book(path: Path) -> Callable[[Page], str]:
    def job(page: Page) -> str:
        page.set_input_files("#file", path)
        peak = _downloading(page, "#download-all")
        return f"{BOOK_PAGES} pages, with their download: peak {peak} MB"

    return job


def _class(paths: list[Path]) -> Callable[[Page], str]:
    def job(page: Page) -> str:
        page.click("#grade")
        page.set_input_files("#sheets", paths)
        if page.locator("#tray-grade").count():  # version 0.4.0 waits to be told
            page.click("#tray-grade")
        peak = _peak_until(lambda: page.locator(".score").count() == len(paths))
        peak = max(peak, _downloading(page, "#download-graded"))
        return f"a class of {len(paths)}, with its graded copy: peak {peak} MB"

    return job


def _agreement(page: Page, folder: Path) -> None:
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    differing = []
    for path in paths:
        native = [
            outcome(json.loads(json.dumps(result.to_dict())))
            for result in sopaletras.solve(path)
        ]
        if list(map(outcome, read_on_page(page, path))) != native:
            differing.append(path.name)
    print(
        f"the same grids and words as native: {len(paths) - len(differing)} of {len(paths)}",
        *differing,
    )
