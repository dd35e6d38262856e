"""Findings that an editor has accepted, so that a second proof shows only new ones."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import BinaryIO

from sopaletras.inputs import limits
from sopaletras.inputs.source import from_path
from sopaletras.inputs.text import decode_text
from sopaletras.press.proof.table import FINDING_COLUMNS, finding_row
from sopaletras.report.rows import TextRows
from sopaletras.values import Finding, PageResult, SopaError

NEEDED = ("kind", "page", "word", "row", "column")
DELIMITERS = ",;\t"  # a spreadsheet may have saved the file again

Identity = tuple[str, ...]


class Accepted:
    """The file has a report's columns, so a report with rows deleted will do."""

    def __init__(self, path: Path | None, *, may_be_new: bool = False) -> None:
        self._header, self._rows, self._delimiter = list[str](), list[list[str]](), ","
        if path and (path.exists() or not may_be_new):
            lines = decode_text(from_path(path).read(limits.MAX_TEXT_BYTES)).splitlines(
                keepends=True
            ) or [""]
            self._delimiter = max(DELIMITERS, key=lines[0].count)
            self._header, *self._rows = csv.reader(lines, delimiter=self._delimiter)
            if not set(NEEDED) <= set(self._header):
                raise SopaError("bad_accepted")
        named = (dict(zip(self._header, row, strict=False)) for row in self._rows)
        self._unused = Counter(_identities(row)[0] for row in named)

    def takes(self, result: PageResult, finding: Finding) -> bool:
        """Whether a row of the file stands for this finding.

        Each row stands for one only.
        """
        identities = _identities(_as_row(result, finding))
        identity = next((own for own in identities if self._unused[own] > 0), None)
        if identity:
            self._unused[identity] -= 1
        return identity is not None

    def write(
        self, file: BinaryIO, findings: Iterable[tuple[PageResult, Finding]]
    ) -> None:
        """The file as it was, with the editor's columns, and then these findings."""
        width = max(map(len, [self._header, *self._rows]))
        header = self._header + [""] * (width - len(self._header))
        header += [name for name in FINDING_COLUMNS if name not in header]
        table = TextRows(file, self._delimiter)
        for row in (header, *self._rows):
            table.copy(row + [""] * (len(header) - len(row)))
        for values in (_as_row(*pair) for pair in findings):
            table.write(*(values.get(name, "") for name in header))


def _as_row(result: PageResult, finding: Finding) -> dict[str, str]:
    values = (
        "" if value is None else str(value) for value in finding_row(result, finding)
    )
    return dict(zip(FINDING_COLUMNS, values, strict=True))


def _identities(row: Mapping[str, str]) -> list[Identity]:
    """The ways to know a finding, the surest first.

    One on a word stays the same when its page moves.
    """
    columns = ("kind", "word", "row", "column")
    fault = tuple(row.get(name, "").removeprefix("'") for name in columns)
    places = [
        name for name in ("first_row", "title") if row.get(name) and row.get("word")
    ] + ["page"]
    return [(*fault, name, row.get(name, "").removeprefix("'")) for name in places]
