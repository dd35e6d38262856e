"""A class's names, from a text file, a table or a document."""

import csv
import re

from sopaletras.inputs.source import Source
from sopaletras.inputs.word_files import lines_of_file
from sopaletras.values import SopaError
from sopaletras.values.letters import fold

MAX_PUPILS = 500
MAX_TITLE_ROWS = 4
_NAME_HEADER = re.compile(
    r"((FIRST|LAST|GIVEN|FAMILY|FULL|SUR|FORE|PUPILS?|STUDENTS?)?NAMES?|PUPILS?|STUDENTS?|ESTUDIANTES?"
    r"|ALUMN[OA]S?|ALUMNOS?AS?|ALUMNADO|NOMBRES?(COMPLETO|YAPELLIDOS|DELALUMNOA?)?"
    r"|(PRIMER|SEGUNDO)?APELLIDOS?[12]?(YNOMBRES?)?)"
)
_MARK = re.compile(r"^(\d{1,3}\s*[.)-]|[-*•·])\s*")


def read_pupils(source: Source) -> list[str]:
    return pupils_in(lines_of_file(source))


def pupils_in(lines: list[str]) -> list[str]:
    """A name a line, with a header or none.

    One line alone may have them all, with commas between.
    """
    rows = _rows([line for line in lines if line.strip()])
    headers = [
        at for at, row in enumerate(rows[: MAX_TITLE_ROWS + 1]) if _name_columns(row)
    ]
    if headers:
        columns, rows = _name_columns(rows[headers[0]]), rows[headers[0] + 1 :]
    elif len(rows) == 1 and len(rows[0]) > 2:
        columns, rows = [0], [[name] for name in rows[0]]
    else:
        columns = _unnamed_columns(rows)
    names = [_joined([row[at] for at in columns if at < len(row)]) for row in rows]
    names = [name for name in names if fold(name)]
    if not 0 < len(names) <= MAX_PUPILS:
        raise SopaError("bad_pupils", limit=MAX_PUPILS)
    return names


def _rows(lines: list[str]) -> list[list[str]]:
    delimiter = next((each for each in "\t;" if _parts_most(each, lines)), ",")
    try:
        return list(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter))
    except csv.Error:  # a field past its limit is no name
        return []


def _parts_most(delimiter: str, lines: list[str]) -> bool:
    return 2 * sum(delimiter in line for line in lines) >= len(lines)


def _name_columns(row: list[str]) -> list[int]:
    """Those whose heading says that they hold a name, or part of one."""
    return [at for at, field in enumerate(row) if _NAME_HEADER.fullmatch(fold(field))]


def _unnamed_columns(rows: list[list[str]]) -> list[int]:
    """With no header: those that are no numbers, addresses or dates, nor the same all
    the way down.
    """
    columns = list[int]()
    for at in range(max(map(len, rows), default=0)):
        fields = [row[at].strip() for row in rows if at < len(row) and row[at].strip()]
        is_text = any(
            re.search(r"[^\W\d]{2}", field) and "@" not in field for field in fields
        )
        is_constant = len(fields) > 2 and len(set(fields)) == 1
        if is_text and not (is_constant and columns):
            columns.append(at)
    return columns


def _joined(parts: list[str]) -> str:
    """A space after a comma shows that the comma is the name's own, as where the
    surname comes first.
    """
    name = "".join(
        f",{part}" if part.startswith(" ") else f" {part}"
        for part in parts
        if part.strip()
    )
    return " ".join(_MARK.sub("", name.strip(" ,")).split())
