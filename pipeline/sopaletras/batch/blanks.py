"""Read the blank sheets of a class, with what our own PDFs say of them."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sopaletras.batch.inputs import list_documents
from sopaletras.batch.workers import Task
from sopaletras.book.pages import listed_pages
from sopaletras.book.pile.copies import Blank
from sopaletras.inputs.source import Source
from sopaletras.values import Notice, SopaError, say
from sopaletras.values.options import ReadOptions, SolveOptions


def key_beside(sheets: Path) -> Path:
    return sheets.with_name(f"{sheets.stem}.key{sheets.suffix}")


def read_blank(source: Source, read: ReadOptions, solve: SolveOptions) -> Blank:
    (document, *_), _ = list_documents([source], None, one_folder=False)
    tasks = (
        Task(source, number, replace(read, pile=False), document.page_count > 1)
        for number in document.pages
    )
    pages = list(listed_pages(source.name, map(Task.run, tasks), solve, None))
    if not any(sheet.puzzles for page in pages for sheet in page.sheets):
        cause = pages[0].sheets[0].reading.notice or Notice("blank_has_no_puzzle")
        raise SopaError("in_file", path=source.name, cause=say(cause, solve.lang))
    notes = _notes(source)
    if solve.words:
        return Blank(pages, notes.get("names", {}))
    if notes.get("has_clues") and source.data is None:
        key = key_beside(Path(source.name))
        of_key = _notes(Source(str(key), password=source.password))
        notes["answers"] = of_key.get("answers", [])
        if not (notes["answers"] or solve.meanings):
            raise SopaError("needs_its_key", path=source.name, key_path=str(key))
    return Blank(pages, notes.get("names", {}), notes.get("answers", []))


def _notes(source: Source) -> dict[str, Any]:
    """As `overlay.handouts` wrote them. Any other file has none."""
    from sopaletras.inputs.pdf import keywords

    with suppress(SopaError, ValueError, KeyError, TypeError, AttributeError):
        if source.kind() == "pdf":
            notes = json.loads(keywords(source))["sopaletras"]
            names, answers = notes.get("names", {}), notes.get("answers", [])
            return {
                "names": {label: str(name) for label, name in names.items()},
                "answers": [list(map(str, words)) for words in answers],
                "has_clues": notes.get("has_clues"),
            }
    return {}
