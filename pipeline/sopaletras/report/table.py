"""The CSV reports: a row a word, or a row a finding."""

import codecs
import csv
import re
from typing import BinaryIO

from sopaletras.model import Finding, PageResult, Word
from sopaletras.report.printable import printable

COLUMNS = (
    *("source", "page", "status", "puzzle", "word", "found", "start_row", "start_column", "end_row", "end_column"),
    *("direction", "confidence", "suggestion", "message", "note", "other_places", "warnings", "clue", "marked"),
    *("sheet", "title", "folio"),
)
FINDING_COLUMNS = (
    *("source", "page", "puzzle", "kind", "word", "row", "column", "other_page", "message"),
    *("title", "folio", "direction", "sheet"),
)
_ANSWERS = {True: "yes", False: "no", None: None}
# What a spreadsheet would run as a formula, or would change by taking it for a number.
_NOT_PLAIN = re.compile(r"\s*[=+\-@＝＋－＠]|0\d+$|\d{12,}$")
_FORMULA_AFTER_SEMICOLON = re.compile(r";(?=\s*[=+\-@])")  # where a Spanish spreadsheet would start a new cell


def as_text(value: str) -> str:
    value = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(value))
    return "'" + value if _NOT_PLAIN.match(value) else value


def _cells(word: Word) -> list[object]:
    place = [*word.place.start, *word.place.end, word.direction] if word.place else [None] * 5
    return [word.word, "yes" if word.found else "no", *place, word.confidence, word.suggestion and word.suggestion.text]


class Rows:
    def __init__(self, file: BinaryIO, columns: tuple[str, ...]) -> None:
        file.write(codecs.BOM_UTF8)  # or Excel garbles Ñ
        self._rows = csv.writer(codecs.getwriter("utf-8")(file))
        self.write(*columns)

    def write(self, *values: object) -> None:
        self._rows.writerow([as_text(value) if isinstance(value, str) else value for value in values])


class FindingsTable(Rows):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, FINDING_COLUMNS)

    def add(self, result: PageResult, finding: Finding) -> None:
        self.write(*finding_row(result, finding))


def finding_row(result: PageResult, finding: Finding) -> tuple[object, ...]:
    """Its value for each of FINDING_COLUMNS."""
    row, column = finding.cells[0] if finding.cells else (None, None)
    what = (finding.puzzle, finding.kind, finding.word, row, column, finding.other_page, finding.message)
    return result.source, result.page, *what, finding.title, finding.folio, finding.direction, finding.sheet


class Table(Rows):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, COLUMNS)

    def add(self, result: PageResult) -> None:
        """A sheet with no words has one row, so that none goes missing from the report."""
        numbers = {id(puzzle): at for at, puzzle in enumerate(result.puzzles, 1)}
        for sheet in result.by_sheet():
            page, warnings = (sheet.source, sheet.page, sheet.status), " ".join(sheet.warnings)
            words = [(puzzle, word) for puzzle in sheet.puzzles for word in puzzle.words]
            for puzzle, word in words:
                others = " ".join("({},{})".format(*place.start) + f" {place.direction}" for place in word.others)
                notes = (sheet.message, word.note, others, warnings, word.clue, _ANSWERS[word.marked])
                self.write(*page, numbers[id(puzzle)], *_cells(word), *notes, sheet.sheet, puzzle.title, sheet.folio)
            if not words:
                reasons = (sheet.message, None, None, warnings, None, None)
                self.write(*page, *[None] * 10, *reasons, sheet.sheet, None, sheet.folio)
