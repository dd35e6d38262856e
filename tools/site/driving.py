"""Asks a built site's engine for a file's pages, for tests and benchmarks."""

import base64
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

READY = "body[data-engine=ready]"
_READ = """async ([name, content, isGrading]) => {
  const api = await import("./api.js");
  const file = new File([Uint8Array.from(atob(content), (each) => each.charCodeAt(0))], name);
  const pages = [];
  for await (const page of (isGrading ? api.read : api.solve)({ file })) pages.push(page);
  const sheets = Object.fromEntries(pages.map(({ reading }, at) => [at + 1, reading]));
  if (isGrading) return (await api.pile({ sheets })).pages;
  return JSON.parse(JSON.stringify(pages));
}"""


def read_on_page(
    page: Page, path: Path, *, is_class: bool = False
) -> list[dict[str, Any]]:
    return page.evaluate(
        _READ, [path.name, base64.b64encode(path.read_bytes()).decode(), is_class]
    )


def outcome(record: dict[str, Any], *, with_marks: bool = False) -> list[Any]:
    """What two readings of a page must agree on."""
    fields = ("word", "found", "cells", *["marked"] * with_marks)
    return [
        (
            puzzle["grid"],
            [[word.get(field) for field in fields] for word in puzzle["words"]],
        )
        for puzzle in record["puzzles"]
    ]
