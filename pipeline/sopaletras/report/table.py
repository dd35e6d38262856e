"""The CSV report: a row a word."""

import codecs
import csv
import re
from typing import BinaryIO

from sopaletras.model import PageResult, Word
from sopaletras.report.printable import printable

COLUMNS = (
    *("source", "page", "status", "puzzle", "word", "found", "start_row", "start_column", "end_row", "end_column"),
    *("direction", "confidence", "suggestion", "message"),
)
# What a spreadsheet would run as a formula, or would change by taking it for a number.
_NOT_PLAIN = re.compile(r"\s*[=+\-@＝＋－＠]|0\d+$|\d{12,}$")
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=\s*[=+\-@])")  # where a Spanish spreadsheet would start a new cell


def _as_text(value: str) -> str:
    value = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(value))
    return "'" + value if _NOT_PLAIN.match(value) else value


def _cells(word: Word) -> list[object]:
    place = [*word.place.start, *word.place.end, word.direction] if word.place else [None] * 5
    return [word.word, "yes" if word.found else "no", *place, word.confidence, word.suggestion and word.suggestion.text]


class Table:
    def __init__(self, file: BinaryIO) -> None:
        file.write(codecs.BOM_UTF8)  # or Excel garbles Ñ
        self._rows = csv.writer(codecs.getwriter("utf-8")(file))
        self._rows.writerow(COLUMNS)

    def add(self, result: PageResult) -> None:
        """A page with no words has one row, so that none goes missing from the report."""
        rows = [[at, *_cells(word)] for at, puzzle in enumerate(result.puzzles, 1) for word in puzzle.words]
        for row in rows or [[None] * 10]:
            values = [result.source, result.page, result.status, *row, result.message]
            self._rows.writerow([_as_text(value) if isinstance(value, str) else value for value in values])
