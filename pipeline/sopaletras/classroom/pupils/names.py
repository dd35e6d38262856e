"""A class's names, from a text file, a table or a document.

A list may hold birth dates and diagnoses, so only what is known to be a name is taken.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from sopaletras.classroom.pupils import class_rows
from sopaletras.classroom.pupils.class_tables import (
    MARK,
    column_of,
    filled,
    parted,
    rows_of,
)
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import first_stands_apart, without_controls
from sopaletras.inputs.word_files import Table, tables_of_file
from sopaletras.values import SopaError, text
from sopaletras.values.letters import fold

MAX_PUPILS = 500
MAX_SHOWN_COLUMNS, SHOWN_CELLS, SHOWN_LETTERS = 30, 2, 20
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
    return _class_in(rows_of(lines) if is_table else [[line] for line in lines], [])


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
        return rows_of(without_controls(tables).splitlines())
    tables = [table for table in tables if any(map(any, table))] or [[]]
    headed = {
        tuple(header): table
        for table in reversed(tables)
        if class_rows.name_columns(header := parted(table)[1])
    }
    if len(headed) == 1:
        return next(iter(headed.values()))
    if len(tables) > 1:
        raise SopaError("which_sheet")
    return tables[0]


def _class_in(table: Table, columns: Sequence[int]) -> ClassList:
    titles, header, body = parted(table)
    if body and columns and max(columns) >= max(map(len, body)):
        raise SopaError("no_such_column", number=max(columns) + 1)
    columns = columns or _name_columns(header, body)
    if body and not columns:
        shown = enumerate(_shown([header, *body]), 1)
        numbered = "; ".join(f"{number} = {own}" for number, own in shown if own)
        raise SopaError("which_columns", columns=numbered)
    named = [name for row in body if (name := _name_in(row, columns))]
    names = [name for name in named if not class_rows.is_no_pupil(name)]
    begins_with_a_name = names and names[0] == named[0] and not (titles or header)
    if begins_with_a_name and first_stands_apart(map(filled, table), over=3):
        raise SopaError("title_or_pupil", line=names[0])
    if header and not class_rows.name_columns(header):
        titles = [*titles, header]  # it was only guessed, so it is named
    left_out = [", ".join(filter(None, map(_plain, row))) for row in titles]
    return ClassList(
        told_apart(names), [*left_out, *filter(class_rows.is_no_pupil, named)]
    )


def _name_columns(header: list[str], body: Table) -> list[int]:
    """None where that is not sure."""
    width = max(map(len, body), default=0)
    # A row's own number, or a bullet, is no column to choose.
    is_numbering = re.compile(r"\d{0,3}\W?").fullmatch
    used = [
        at for at in range(width) if not all(map(is_numbering, column_of(body, at)))
    ]
    if not header:
        return used if len(used) == 1 else []
    named = [at for at in class_rows.name_columns(header) if at in used]
    has_overflowed = any(filled(row[len(header) :]) for row in body)
    is_repeated = len({fold(header[at]) for at in named}) < len(named)
    if has_overflowed or is_repeated:
        return []
    return [at for at in named if not _is_part_of_another(at, named, body)]


def _is_part_of_another(at: int, named: list[int], body: Table) -> bool:
    """As a column of first names is, beside one of full names."""
    own = column_of(body, at)
    others = (column_of(body, other) for other in named)
    return any(
        own != other and all(map(str.__contains__, other, own)) for other in others
    )


def _name_in(row: list[str], columns: Sequence[int]) -> str:
    parts = [row[at] for at in columns if at < len(row) and row[at].strip()]
    is_typed_with_comma = len(row) == len(parts) == 2 and parts[1].startswith(" ")
    joined = ("," if is_typed_with_comma else " ").join(parts)
    name = MARK.sub("", _plain(joined).strip(" ,"))
    has_error = any(class_rows.is_error(own.strip()) for own in parts)
    if has_error or (
        _DATE_OR_ADDRESS.search(name) and not class_rows.is_no_pupil(name)
    ):
        raise SopaError("no_name", cell=name)
    return name if fold(name) else ""


def _shown(rows: Table) -> list[str]:
    rows = [row for row in rows if filled(row) > 1] or rows
    width = min(max(map(len, rows), default=0), MAX_SHOWN_COLUMNS)
    cells = (list(filter(None, column_of(rows, at))) for at in range(width))
    firsts = (own[:SHOWN_CELLS] for own in cells)
    return [", ".join(_plain(cell)[:SHOWN_LETTERS] for cell in own) for own in firsts]
