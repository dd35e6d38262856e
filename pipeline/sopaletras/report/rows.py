"""A report's file. Its suffix decides its format, and users' text stays text in each."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

from sopaletras.inputs import limits
from sopaletras.inputs.source import PICTURE_SUFFIXES, Source
from sopaletras.report.columns import FINDING_COLUMNS, GRADE_COLUMNS, WORD_COLUMNS
from sopaletras.report.printable import printable
from sopaletras.values import SopaError

WORKBOOK = ".xlsx"
OTHER_FORMATS = PICTURE_SUFFIXES | {".pdf", ".json", ".xls", ".xlsm", ".ods", ".doc", ".docx", ".rtf", ".html"}
MAKER = "sopaletras"
FIRST_COLUMNS = 9  # that every report has had, in every release
COLUMN_WIDTHS = (9, 40)  # in characters: the least and the most
# What a spreadsheet would run as a formula, or would change by taking it for a number.
_NOT_PLAIN = re.compile(r"\s*[=+\-@＝＋－＠]|0\d+$|\d{12,}$")
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=\s*[=+\-@])")  # where a Spanish spreadsheet would start a new cell


def check_report_suffix(path: Path) -> None:
    if path.suffix.lower() in OTHER_FORMATS:
        raise SopaError("bad_choice", name="--report", value=path.suffix, choices=".csv, .tsv, .xlsx")


def as_text(value: str) -> str:
    value = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(value))
    return "'" + value if _NOT_PLAIN.match(value) else value


class TextRows:
    """CSV, or the same with another delimiter."""

    def __init__(self, file: BinaryIO, delimiter: str = ",") -> None:
        file.write(codecs.BOM_UTF8)  # or Excel garbles Ñ
        self._rows = csv.writer(codecs.getwriter("utf-8")(file), delimiter=delimiter)

    def write(self, *values: object) -> None:
        self._rows.writerow([as_text(value) if isinstance(value, str) else value for value in values])

    def copy(self, fields: Sequence[str]) -> None:
        """A row of the user's own file, just as it was."""
        self._rows.writerow(fields)

    def close(self) -> None:
        """Each row was written at once."""


class WorkbookRows:
    """An Excel workbook. The first row of each of its sheets is a header."""

    def __init__(self, file: BinaryIO) -> None:
        from openpyxl import Workbook

        self._file, self.book = file, Workbook()
        self.book.properties.creator = self.book.properties.lastModifiedBy = MAKER
        self.sheet: Any = self.book.active
        self.count = 0  # of the rows of that sheet

    def begin_sheet(self, title: str) -> None:
        self.sheet, self.count = self.book.create_sheet(title), 0

    def write(self, *values: object) -> None:
        from openpyxl.styles import Font

        self.count += 1
        for column, value in enumerate(values, 1):
            cell = self.sheet.cell(self.count, column, printable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # or one that starts with = is a formula
                self._widen(cell.column_letter, len(value))
            if self.count == 1:
                cell.font = Font(bold=True)
        self.sheet.freeze_panes = "A2"

    def _widen(self, letter: str, characters: int) -> None:
        column = self.sheet.column_dimensions[letter]
        least = COLUMN_WIDTHS[0] if self.count == 1 else column.width
        column.width = max(least, min(characters + 3, COLUMN_WIDTHS[1]))

    def close(self) -> None:
        self.book.save(self._file)


Rows = TextRows | WorkbookRows


def open_rows(file: BinaryIO, suffix: str) -> Rows:
    if suffix.lower() == WORKBOOK:
        return WorkbookRows(file)
    return TextRows(file, "\t" if suffix.lower() == ".tsv" else ",")


def is_report(source: Source) -> bool:
    """Whether it is one of ours as we wrote it. One with a column added, or saved by a spreadsheet, is the user's."""
    data = source.read(limits.MAX_TEXT_BYTES)
    if zipfile.is_zipfile(io.BytesIO(data)):
        return _is_own_workbook(data)
    lines = data.decode("utf-8-sig", "replace").splitlines() or [""]
    rows = csv.reader(lines, delimiter="\t" if "\t" in lines[0] else ",")
    try:
        header = tuple(next(rows, ()))
        if len(header) >= FIRST_COLUMNS and header in (WORD_COLUMNS[: len(header)], FINDING_COLUMNS[: len(header)]):
            return True
        fixed = _shared_start(header, GRADE_COLUMNS)
        return fixed >= FIRST_COLUMNS and all(set(row[fixed:]) <= {"", "0", "1"} for row in rows)
    except csv.Error:
        return False


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    differing = (at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(first), len(second)))


def _is_own_workbook(data: bytes) -> bool:
    """A spreadsheet that saves it again puts another name to the last change."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("docProps/core.xml") as part:
            return f"lastModifiedBy>{MAKER}<".encode() in part.read(limits.MAX_TEXT_BYTES)
    except (KeyError, zipfile.BadZipFile, RuntimeError):
        return False
