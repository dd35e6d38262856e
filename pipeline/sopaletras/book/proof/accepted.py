"""Findings that an editor has seen and accepted, so that a second proof shows only what is new."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path

from sopaletras.inputs import limits
from sopaletras.inputs.source import from_path
from sopaletras.inputs.text import decode_lines
from sopaletras.model import Finding, PageResult, SopaError
from sopaletras.report.table import FINDING_COLUMNS, Rows, finding_row
from sopaletras.runtime.files import write_atomically

NEEDED = ("kind", "page", "word", "row", "column")
DELIMITERS = ",;\t"  # a spreadsheet may have saved the file again


class Accepted:
    """The file has the columns of a report, so a report with some rows deleted will do."""

    def __init__(self, path: Path | None, may_be_new: bool = False) -> None:
        self._path, self._rows = path, list[dict[str, str]]()
        if path and (path.exists() or not may_be_new):
            lines = decode_lines(from_path(path).read(limits.MAX_TEXT_BYTES)) or [""]
            table = csv.DictReader(lines, delimiter=max(DELIMITERS, key=lines[0].count), restval="")
            if not set(NEEDED) <= set(table.fieldnames or ()):
                raise SopaError("bad_accepted")
            self._rows = list(table)
        self._known = set(map(_identity, self._rows))

    def holds(self, result: PageResult, finding: Finding) -> bool:
        row = _as_row(result, finding)
        return _identity(row) in self._known or _identity(row | {"title": ""}) in self._known

    def add(self, findings: Iterable[tuple[PageResult, Finding]]) -> None:
        assert self._path
        with write_atomically(self._path) as file:
            table = Rows(file, FINDING_COLUMNS)
            for row in (*self._rows, *(_as_row(*pair) for pair in findings)):
                table.write(*(row.get(name, "").removeprefix("'") for name in FINDING_COLUMNS))


def _as_row(result: PageResult, finding: Finding) -> dict[str, str]:
    values = ("" if value is None else str(value) for value in finding_row(result, finding))
    return dict(zip(FINDING_COLUMNS, values, strict=True))


def _identity(row: Mapping[str, str]) -> tuple[str, ...]:
    """A finding on a word stays the same when its page moves. With no word, or no title, only the page tells."""
    is_movable = row.get("title") and row["word"]
    fields = ("kind", "word", "row", "column", *(("title",) if is_movable else ("page",)))
    return tuple(row[name].removeprefix("'") for name in fields)
