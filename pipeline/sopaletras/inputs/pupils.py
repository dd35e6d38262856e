"""A class's names, from a text file, a table or a document.

A list may hold birth dates and diagnoses, so only what is known to be a name is taken.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from sopaletras.inputs import class_rows
from sopaletras.inputs.source import Source
from sopaletras.inputs.word_files import Table, tables_of_file
from sopaletras.values import SopaError, text
from sopaletras.values.letters import fold

MAX_PUPILS = 500
MAX_TITLE_ROWS = 8
MAX_SHOWN_COLUMNS, SHOWN_CELLS, SHOWN_LETTERS = 30, 2, 20
_MARK = re.compile(r"^(#?\d{1,3}(\s*[.)-]|\s(?=\s*\w\w))|[-*•·])\s*")
_COMMENT = re.compile(r'\s*"?(#+ *$|#+ +[^\W\d]|#+[^\W\d][a-z]|sep=.$)')
_DATE_OR_ADDRESS = re.compile(r"\d[/.-]\d\d?[/.-]\d|\w@\w")
# Persian spells with the joiners, so they stay.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a-\u202e]")


@dataclass(frozen=True)
class ClassList:
    names: Sequence[str] = ()
    left_out: Sequence[str] = ()  # titles, and rows that are no pupil's

    def remarks(self, lang: str) -> Iterator[str]:
        if self.names:
            names = "; ".join(self.names)
            yield text("names_taken", lang, count=len(self.names), names=names)
        if self.left_out:
            yield text("no_pupils", lang, rows="; ".join(self.left_out))


def read_pupils(source: Source, columns: Sequence[int] = ()) -> ClassList:
    """`columns` hold the names, and count from 1."""
    return _class_in(_table_of(source), [column - 1 for column in columns])


def typed_pupils(typed: str) -> ClassList:
    """A name a line. Whoever typed them can see that a comma is a name's own."""
    lines = typed.strip().splitlines()
    is_table = re.search(r"[\t;]|,\S", typed) or len(lines) == 1 < typed.count(",")
    return _class_in(_rows(lines) if is_table else [[line] for line in lines], [])


def shown_columns(source: Source) -> list[str]:
    """The first cells of each column, for the user to choose by."""
    return _shown(_table_of(source))


def told_apart(names: Iterable[str]) -> list[str]:
    """Pupils of one name are numbered, in the order of the list."""
    names = list(map(_plain, names))
    if not 0 < len(names) <= MAX_PUPILS:
        raise SopaError("bad_pupils", limit=MAX_PUPILS)
    counts = Counter(name.casefold() for name in names)
    for at, name in enumerate(names):
        if counts[name.casefold()] > 1:
            numbered = (f"{name} ({number})" for number in count(1))
            names[at] = next(own for own in numbered if not counts[own.casefold()])
            counts[names[at].casefold()] = 1
    return names


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _table_of(source: Source) -> Table:
    """Of a workbook, the sheet that holds the class. Its first may be a cover."""
    tables = tables_of_file(source)
    if isinstance(tables, str):
        return _rows(tables.splitlines())
    tables = [table for table in tables if any(map(any, table))] or [[]]
    headers = [(table, at) for table in tables if (at := _header_at(table)) is not None]
    if len({tuple(table[at]) for table, at in headers}) == 1:
        return headers[0][0]
    if len(tables) > 1:
        raise SopaError("which_sheet")
    return tables[0]


def _rows(lines: Sequence[str]) -> Table:
    lines = [line for line in lines if not _COMMENT.match(line)]
    filled = [line for line in lines if line.strip()]
    delimiter = next((own for own in "\t;" if any(own in line for line in filled)), ",")
    if sum("," in line for line in filled) > sum(delimiter in line for line in filled):
        delimiter = ","
    try:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter))
    except csv.Error:  # a field past its limit is no name
        return []
    if len(filled) == 1 and len(names := max(rows, key=len)) > 2:
        return [[name] for name in names] if all(map(_is_wordy, names)) else rows
    return [[",".join(row)] for row in rows] if _has_surnames_first(rows) else rows


def _is_wordy(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", cell)) and not _DATE_OR_ADDRESS.search(cell)


def _has_surnames_first(rows: Table) -> bool:
    """Whether, under any title, each line is typed like "Surname, Name"."""
    filled = [row for row in rows if any(row)]
    pairs = filled[len(list(takewhile(lambda row: len(row) == 1, filled))) :]
    for row in pairs:
        if len(row) != 2 or re.search(r"\d", _MARK.sub("", "".join(row))):
            return False
        surname, name = row
        is_cased_alike = name.isupper() == surname.isupper()
        if not (name[:1] == " " and name[1:2].isupper() and is_cased_alike):
            return False
    if pairs and class_rows.name_columns(pairs[0]):
        return False
    return bool(pairs) and not class_rows.names_other_columns(pairs[0])


def _class_in(table: Table, columns: Sequence[int]) -> ClassList:
    rows = [row for row in table if any(map(str.strip, row))]
    header = _header_at(rows)
    if header is None:
        header = _unknown_header_at(rows)
    titles, body = rows[: header or 0], rows[0 if header is None else header + 1 :]
    if header is not None:
        body = [row for row in body if row != rows[header]]  # atop each printed page
    if not columns:
        columns = _name_columns([] if header is None else rows[header], body)
    if body and not (columns and max(columns) < max(map(len, body))):
        raise SopaError("which_columns", columns="; ".join(_numbered(_shown(rows))))
    titles, body = titles + body[: _unnumbered(body)], body[_unnumbered(body) :]
    names = [name for row in body if (name := _name_in(row, columns))]
    is_in_doubt = names and body[0] is rows[0] and _stands_apart(table)
    if is_in_doubt and not class_rows.is_no_pupil(names[0]):
        raise SopaError("title_or_pupil", line=names[0])
    return ClassList(
        told_apart(name for name in names if not class_rows.is_no_pupil(name)),
        [_plain(next(filter(str.strip, row))) for row in titles]
        + list(filter(class_rows.is_no_pupil, names)),
    )


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _header_at(rows: Table) -> int | None:
    """The fullest of the first rows that name a column of names.

    What a whole column says, such as "Student", is no heading.
    """

    def is_header(at: int) -> bool:
        below = rows[at + 1] if at + 1 < len(rows) else []
        above = rows[at - 1] if at else []
        return any(
            rows[at][column] not in (*below[column:][:1], *above[column:][:1])
            for column in class_rows.name_columns(rows[at])
        )

    headers = filter(is_header, range(min(len(rows), MAX_TITLE_ROWS + 1)))
    return max(headers, key=lambda at: _filled(rows[at]), default=None)


def _unknown_header_at(rows: Table) -> int | None:
    """The table's first row, if it has a known heading, or words over numbers."""
    at = next((at for at, row in enumerate(rows) if _filled(row) > 1), len(rows))
    if at > MAX_TITLE_ROWS or at + 1 >= len(rows):
        return None
    first, below = rows[at], rows[at + 1 :]
    if any(re.search(r"\d", cell) or class_rows.is_error(cell) for cell in first):
        return None
    is_over_numbers = any(
        cell.strip()[:1] in ("#", *filter(str.isupper, cell))
        and all(re.search(r"\d", "".join(row[column:][:1])) for row in below)
        for column, cell in enumerate(first)
    )
    return at if is_over_numbers or class_rows.names_other_columns(first) else None


def _column(rows: Table, at: int) -> list[str]:
    return [row[at].strip() if at < len(row) else "" for row in rows]


def _name_columns(header: list[str], body: Table) -> list[int]:
    """None where that is not sure."""
    width = max(map(len, body), default=0)
    # A row's own number, or a bullet, is no column to choose.
    used = [
        at
        for at in range(width)
        if not all(re.fullmatch(r"\d{0,3}\W?", cell) for cell in _column(body, at))
    ]
    named = [at for at in class_rows.name_columns(header) if at in used]
    if not header or (_filled(header) == 1 < len(header) + len(used) and not named):
        return used if len(used) == 1 else []
    has_overflowed = any(_filled(row[len(header) :]) for row in body)
    is_repeated = len({fold(header[at]) for at in named}) < len(named)
    if has_overflowed or is_repeated:
        return []
    return [at for at in named if not _is_part_of_another(at, named, body)]


def _is_part_of_another(at: int, named: list[int], body: Table) -> bool:
    """As a column of first names is, beside one of full names."""
    own = _column(body, at)
    others = (_column(body, other) for other in named)
    return any(
        own != other and all(map(str.__contains__, other, own)) for other in others
    )


def _unnumbered(rows: Table) -> int:
    """How many titles stand over a list whose every other row has its number."""
    are_numbered = [
        bool(_MARK.match(_plain(" ".join(row)))) and _filled(row) > 0 for row in rows
    ]
    first = are_numbered.index(True) if any(are_numbered) else 0
    are_titles = all(_filled(row) == 1 for row in rows[:first])
    return first if are_titles and sum(are_numbered) == len(rows) - first > 1 else 0


def _stands_apart(table: Table) -> bool:
    """Whether the list's one empty line follows its first."""
    lines = "".join("x" if _filled(row) else " " for row in table)
    return bool(re.fullmatch(" *x +xxx+ *", lines))


def _name_in(row: list[str], columns: Sequence[int]) -> str:
    """A space after a comma shows that the comma is the name's own."""
    parts = [row[at] for at in columns if at < len(row) and row[at].strip()]
    joined = "".join(f",{own}" if own[0] == " " else f" {own}" for own in parts)
    name = _MARK.sub("", _plain(joined).strip(" ,"))
    if any(class_rows.is_error(own.strip()) for own in parts):
        raise SopaError("no_name", cell=name)
    if _DATE_OR_ADDRESS.search(name) and not class_rows.is_no_pupil(name):
        raise SopaError("no_name", cell=name)
    return name if fold(name) else ""


def _shown(rows: Table) -> list[str]:
    rows = [row for row in rows if _filled(row) > 1] or rows
    width = min(max(map(len, rows), default=0), MAX_SHOWN_COLUMNS)
    cells = (list(filter(None, _column(rows, at))) for at in range(width))
    return [
        ", ".join(_plain(cell)[:SHOWN_LETTERS] for cell in own[:SHOWN_CELLS])
        for own in cells
    ]


def _numbered(columns: list[str]) -> list[str]:
    return [f"{number} = {own}" for number, own in enumerate(columns, 1) if own]
