"""One Chromium for each process, which lays out and prints any number of pages."""

import json
import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tools.synth.layout.fonts import Font

SHELL = Path(__file__).with_name("shell.html")
POINTS = 0.45  # of the PDF, for a pixel of CSS
OWN_POINTS = 0.75  # the same, as Chromium would have it
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# Without hinting, text is as wide on the screen as on paper.
FLAGS = [*QUIET, "--font-render-hinting=none", "--allow-file-access-from-files"]
PAGES_PER_TAB = 300  # after which it is loaded again, to let go of its fonts


class _Tab:
    """It has a thread of its own, since a thread can hold only one Playwright."""

    def __init__(self) -> None:
        self.thread, self._tab, self._printed = ThreadPoolExecutor(1), None, 0

    def print(self, html: str, faces: list[dict]) -> tuple[bytes, dict[str, Any]]:
        if not self._tab:
            chromium = sync_playwright().start().chromium
            path = shutil.which("chromium")
            self._tab = chromium.launch(executable_path=path, args=FLAGS).new_page()
        if self._printed % PAGES_PER_TAB == 0:
            self._tab.goto(SHELL.as_uri())
        self._printed += 1
        call = json.dumps({"html": html, "faces": faces})
        measures = json.loads(self._tab.evaluate("call => layOut(call)", call))
        scale = POINTS / OWN_POINTS
        width, height = (f"{scale * own + 2}px" for own in measures["size"])
        pdf = self._tab.pdf(width=width, height=height, scale=scale, page_ranges="1")
        return pdf, measures


@cache
def _tab_of(process: int) -> _Tab:
    return _Tab()


def lay_out(html: str, fonts: Iterable[Font]) -> tuple[bytes, dict[str, Any]]:
    """The page as a PDF, and what measure.js makes of it."""
    faces = [
        {
            "family": font.family,
            "style": font.style,
            "url": file.resolve().as_uri(),
            "emSize": font.em_size,
        }
        for font in fonts
        for file in reversed(font.files)  # the last face is tried first
    ]
    tab = _tab_of(os.getpid())
    return tab.thread.submit(tab.print, html, faces).result()
