"""A report's file.

Its suffix decides its format, and users' text stays text in each.
"""

import codecs
import csv
import io
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from sopaletras.inputs.source import PICTURE_SUFFIXES
from sopaletras.report.printable import printable
from sopaletras.values import SopaError

WORKBOOK = ".xlsx"
OTHER_FORMATS = PICTURE_SUFFIXES | {
    ".pdf",
    ".json",
    ".xls",
    ".xlsm",
    ".ods",
    ".doc",
    ".docx",
    ".rtf",
    ".html",
}
MAX_WIDTH, PICTURE_COLUMN = 40, 46  # characters
PICTURE_ROOM = 4  # pixels
PICTURE_SCALE = 0.35
MOVES_WITH_CELL = 1
# What a spreadsheet would run as a formula, or would change by taking it for a number.
_NOT_PLAIN = re.compile(r"\s*[=+\-@＝＋－＠]|0\d+$|\d{12,}$")
# Where a Spanish spreadsheet would start a new cell.
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=\s*[=+\-@])")


def check_report_suffix(path: Path) -> None:
    if path.suffix.lower() in OTHER_FORMATS:
        value, choices = path.suffix, ".csv, .tsv, .xlsx"
        raise SopaError("bad_choice", name="--report", value=value, choices=choices)


def as_text(value: str) -> str:
    value = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(value))
    return "'" + value if _NOT_PLAIN.match(value) else value


class TextRows:
    """CSV, or the same with another delimiter."""

    def __init__(self, file: BinaryIO, delimiter: str = ",") -> None:
        file.write(codecs.BOM_UTF8)  # or Excel garbles Ñ
        self._rows = csv.writer(codecs.getwriter("utf-8")(file), delimiter=delimiter)

    def write(self, *values: object) -> None:
        self._rows.writerow(
            [as_text(value) if isinstance(value, str) else value for value in values]
        )

    def copy(self, fields: Sequence[str]) -> None:
        """A row of the user's own file, just as it was."""
        self._rows.writerow(fields)

    def close(self) -> None:
        """Each row was written at once."""


class Percentage(float):
    """A share from 0 to 1, which a workbook shows as a percentage."""


class Picture(bytes):
    """A JPEG, which a workbook shows in its cell."""


class WorkbookRows:
    """An Excel workbook. The first row of each of its sheets is a header."""

    def __init__(self, file: BinaryIO, title: str | None = None) -> None:
        from xlsxwriter import Workbook

        # XlsxWriter turns a disk's errors into its own, so it never meets the disk.
        self._file, self._content = file, io.BytesIO()
        self._book = Workbook(self._content, {"in_memory": True})
        self._heading = self._book.add_format({"bold": True, "align": "center"})
        self._number = self._book.add_format({"align": "center"})
        self._percentage = self._book.add_format(
            {"num_format": "0%", "align": "center"}
        )
        self.begin_sheet(title)

    def begin_sheet(self, title: str | None) -> None:
        self._sheet, self._row = self._book.add_worksheet(title), 0
        self._sheet.freeze_panes(1, 1)
        self._widths = dict[int, int]()

    def write(self, *values: object) -> None:
        for column, value in enumerate(values):
            if isinstance(value, str):
                self._write_text(column, value)
            elif isinstance(value, Picture):
                self._show(column, value)
            elif value is not None:
                look = (
                    self._percentage if isinstance(value, Percentage) else self._number
                )
                self._sheet.write_number(self._row, column, value, look)
        self._row += 1

    def _write_text(self, column: int, text: str) -> None:
        """As a string, or one that starts with = would be a formula."""
        look = None if self._row else self._heading
        self._sheet.write_string(self._row, column, printable(text), look)
        self._widen(column, min(len(text) + 3, MAX_WIDTH))

    def _show(self, column: int, picture: Picture) -> None:
        """Its row is as tall as it is, or the next pupil's would cover it."""
        from xlsxwriter.image import Image

        image = Image(io.BytesIO(picture))
        self._sheet.set_row_pixels(
            self._row, math.ceil(image.height * PICTURE_SCALE) + PICTURE_ROOM
        )
        look = {
            "x_scale": PICTURE_SCALE,
            "y_scale": PICTURE_SCALE,
            "object_position": MOVES_WITH_CELL,
        }
        self._sheet.insert_image(self._row, column, image, look)
        self._widen(column, PICTURE_COLUMN)

    def _widen(self, column: int, characters: int) -> None:
        if characters > self._widths.get(column, 0):
            self._widths[column] = characters
            self._sheet.set_column(column, column, characters)

    def close(self) -> None:
        self._book.close()
        self._file.write(self._content.getvalue())


Rows = TextRows | WorkbookRows


def open_rows(file: BinaryIO, suffix: str) -> Rows:
    if suffix.lower() == WORKBOOK:
        return WorkbookRows(file)
    return TextRows(file, "\t" if suffix.lower() == ".tsv" else ",")
