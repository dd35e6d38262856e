"""The static site in Chromium: its download, its start, a photo beside the native
package, and its memory.
"""

import gzip
import json
import shutil
import time
from pathlib import Path
from statistics import median

import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import sopaletras
from tools.bench import pictures
from tools.bench.timing import median_seconds
from tools.site.__main__ import build
from tools.site.driving import READY, outcome, read_on_page
from tools.site.hosting import hosted

PHOTO = Path("samples/animales.jpg")
PHOTOS = 30
MEGABYTE = 1e6
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".pdf")


def measure(folder: Path, labels: Path) -> None:
    build(site := folder / "site")
    size = sum(
        len(gzip.compress(path.read_bytes(), 6))
        for path in site.rglob("*")
        if path.is_file()
    )
    print(f"download, with gzip: {size / MEGABYTE:.1f} MB")
    with sync_playwright() as playwright, hosted(site) as url:
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium")
        ).new_page()
        for visit in ("first", "later"):
            start = time.monotonic()
            page.goto(url)
            page.wait_for_selector(READY, timeout=0)
            print(f"ready at a {visit} visit: {time.monotonic() - start:.1f} s")
        first, *warm = (read_on_page(page, PHOTO)[0]["seconds"] for _ in range(6))
        native = median_seconds(lambda: sopaletras.solve(PHOTO))
        print(
            f"first photo {first:.2f} s; warm {median(warm):.2f} s, against {native:.2f} s native"
        )
        _memory(page, folder / "12mp.jpg")
        _agreement(page, labels)


def _memory(page: Page, photo: Path) -> None:
    """Through the page itself.

    The figure is the tab's own memory, without what it shares with other processes.
    """
    Image.fromarray(pictures.photo((4000, 3000))).save(photo, quality=90)
    peaks = []
    for _ in range(PHOTOS):
        page.set_input_files("#file", photo)
        peaks.append(_tab_megabytes())
        while page.locator("#busy").is_visible():
            peaks[-1] = max(peaks[-1], _tab_megabytes())
            time.sleep(0.05)
    thirds = [max(peaks[at : at + PHOTOS // 3]) for at in range(0, PHOTOS, PHOTOS // 3)]
    print(
        f"peak MB at 12 megapixels: first photo {peaks[0]:.0f}; by thirds of {PHOTOS}: {[round(t) for t in thirds]}"
    )


def _tab_megabytes() -> float:
    tabs = [
        own
        for own in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(own.cmdline())
    ]
    return (
        max(own.memory_info().rss - own.memory_info().shared for own in tabs) / MEGABYTE
    )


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
