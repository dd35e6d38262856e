"""The shape of a class list: its cells, and where its titles and its header end."""

import csv
import re
from collections.abc import Sequence
from itertools import dropwhile

from sopaletras.classroom.pupils.class_rows import (
    is_error,
    name_columns,
    names_other_columns,
)
from sopaletras.inputs.word_files import Table

MAX_TITLE_ROWS = 8
MARK = re.compile(r"^(#?\d{1,3}(\s*[.)-]|\s(?=\s*\w\w))|[a-z]\)|[-*•·])\s*")
# Neither a header "#,Name" nor an error "#N/A" is one.
_COMMENT = re.compile(r'\s*"?(#+ *$|#+ +[^\W\d]|#+[^\W\d][a-z]|sep=.$)')


def rows_of(lines: Sequence[str]) -> Table:
    lines = [line for line in lines if not _COMMENT.match(line)]
    delimiter = max("\t;,", key=lambda own: sum(own in line for line in lines))
    try:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter))
    except csv.Error:  # a field past its limit is no name
        return []
    shown = list(filter(filled, rows))
    if len(shown) == 1 and _is_a_class(shown[0]):
        return [[name] for name in shown[0]]
    return [[",".join(row)] for row in rows] if _has_surnames_first(shown) else rows


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def column_of(rows: Table, at: int) -> list[str]:
    return [row[at].strip() if at < len(row) else "" for row in rows]


def _is_a_class(row: list[str]) -> bool:
    """Whether a lone line holds all the names, and is no header or one pupil's row."""
    are_words = all(re.search(r"[^\W\d]{2}", cell) for cell in row)
    return len(row) > 2 and are_words and not name_columns(row)


def _has_surnames_first(rows: Table) -> bool:
    """Whether, under any title, each line is typed like "Surname, Name"."""
    pairs = list(dropwhile(lambda row: len(row) == 1, rows))
    if not pairs or name_columns(pairs[0]) or names_other_columns(pairs[0]):
        return False
    return all(len(row) == 2 and _is_one_name(*row) for row in pairs)


def _is_one_name(surname: str, name: str) -> bool:
    has_digits = re.search(r"\d", MARK.sub("", surname) + name)
    is_capitalised = name.startswith(" ") and name[1:2].isupper()
    return is_capitalised and name.isupper() == surname.isupper() and not has_digits


def parted(table: Table) -> tuple[Table, list[str], Table]:
    """Its titles, its header if it has one, and the rows under them."""
    rows = list(filter(filled, table))
    at = _known_header(rows)
    at = _unknown_header(rows) if at is None else at
    if at is None:
        count = _unnumbered(rows)
        return rows[:count], [], rows[count:]
    body = [row for row in rows[at + 1 :] if row != rows[at]]  # it may head each page
    return rows[:at], rows[at], body


def _known_header(rows: Table) -> int | None:
    """The fullest of the first rows that name a column of names.

    What pupils have in a column, such as the role "Student", is no heading.
    """

    def is_header(at: int) -> bool:
        others = [row for row in rows if row != rows[at] and filled(row) > 1]
        return any(
            rows[at][column].strip() not in column_of(others, column)
            for column in name_columns(rows[at])
        )

    headers = filter(is_header, range(min(len(rows), MAX_TITLE_ROWS + 1)))
    return max(headers, key=lambda at: filled(rows[at]), default=None)


def _unknown_header(rows: Table) -> int | None:
    """The first row of several cells, if it has known headings or is over codes."""
    at = next((at for at, row in enumerate(rows) if filled(row) > 1), len(rows))
    if at > MAX_TITLE_ROWS or at + 1 >= len(rows):
        return None
    first, below = rows[at], rows[at + 1 :]
    if any(re.search(r"\d", cell) or is_error(cell) for cell in first):
        return None
    is_over_codes = any(
        (cell.strip() == "#" or (cell.strip().istitle() and not _is_code(cell)))
        and all(map(_is_code, column_of(below, column)))
        for column, cell in enumerate(first)
    )
    return at if is_over_codes or names_other_columns(first) else None


def _is_code(cell: str) -> bool:
    """Such as a date, a number or a pupil's sex."""
    return len(cell.strip()) == 1 or any(map(str.isdigit, cell))


def _unnumbered(rows: Table) -> int:
    """How many titles stand over a list whose every other row has its number."""
    are_numbered = [bool(MARK.match(" ".join(row).strip())) for row in rows]
    first = are_numbered.index(True) if any(are_numbered) else 0
    are_titles = all(filled(row) == 1 for row in rows[:first])
    return first if are_titles and sum(are_numbered) == len(rows) - first > 1 else 0
