"""A list of words as a table, with a header, or a column of numbers or of clues."""

import csv
import re

from sopaletras.values.letters import fold

# In a field, on average, from which a column holds clues and not entries.
CLUE_WORDS = 2.5
_MARK = re.compile(r"\(?(\d{1,4}|[^\W\d]|[ivx]{1,4})?\W*")
WORD_HEADERS = frozenset(
    {
        "WORD",
        "WORDS",
        "PALABRA",
        "PALABRAS",
        "TERM",
        "TERMS",
        "TERMINO",
        "ANSWER",
        "RESPUESTA",
    }
)
_HEADERS = WORD_HEADERS | {"", "N", "NO", "NUM", "NUMBER", "NUMERO", "ID"}
_HEADERS |= {"CLUE", "CLUES", "HINT", "PISTA", "PISTAS", "DEFINITION", "DEFINICION"}
_HEADERS |= {
    "POINTS",
    "PUNTOS",
    "SCORE",
    "LEVEL",
    "NIVEL",
    "LENGTH",
    "LETTERS",
    "LETRAS",
    "NOTES",
    "NOTAS",
}
_HEADERS |= {
    "CATEGORY",
    "CATEGORIA",
    "MEANING",
    "SIGNIFICADO",
    "TRANSLATION",
    "TRADUCCION",
}
MAX_TITLE_ROWS = 4
_DELIMITERS = "\t;,"
_TOTAL = re.compile(
    r"(GRAND)?(TOTAL|TOTALS|TOTALES|SUM|SUMA)(DE|OF)?(WORDS|PALABRAS|POINTS|PUNTOS|GENERAL)?"
)

Row = list[str]
Column = tuple[str, ...]


def _is_header(row: Row, *, has_numbers: bool = False) -> bool:
    """It names the words' column, and another that we know.

    A column of numbers may have any name.
    """
    names = [fold(field) for field in row]
    known = sum(name in _HEADERS for name in names)
    return not WORD_HEADERS.isdisjoint(names) and known >= (1 if has_numbers else 2)


def _fields(line: str) -> Row:
    return re.split(f"[{_DELIMITERS}]", line)


def without_lone_header(lines: list[str]) -> list[str]:
    """Without a first row of headings, where no table follows it."""
    filled = [line for line in lines if line.strip()]
    names = {fold(field) for field in _fields(filled[0])} - {""} if filled else set()
    is_header = (
        len(names) > 1 and names <= _HEADERS and not WORD_HEADERS.isdisjoint(names)
    )
    if not is_header or table_entries(lines):
        return lines
    return lines[lines.index(filled[0]) + 1 :]


def table_entries(lines: list[str]) -> list[str]:
    """Each with its clue as a note.

    None where the lines are no such table, though they may be columns of words.
    """
    names, rows = _split_header(_rows(lines))
    rows = _without_total(rows)
    if not rows or len(set(map(len, rows))) > 1 or len(rows) + bool(names) < 2:
        return []
    columns: list[Column] = list(zip(*rows, strict=True))
    marks = [
        at for at, column in enumerate(columns) if all(map(_MARK.fullmatch, column))
    ]
    texts = [at for at in range(len(columns)) if at not in marks]
    clues = [at for at in texts if _holds_clues(columns[at])]
    is_marked = any(any(columns[at]) for at in marks)
    if not (names or clues or is_marked):
        return []
    words = [
        at for at in texts if (names[at] in WORD_HEADERS if names else at not in clues)
    ]
    notes = [at for at in texts if at not in words][:1] if len(words) == 1 else []
    entries = (
        [row[at], *(row[note] for note in notes)] for row in rows for at in words
    )
    return [" = ".join(filter(None, parts)) for parts in entries if fold(parts[0])]


def _rows(lines: list[str]) -> list[Row]:
    """None where the lines have no delimiter.

    A header tells which it is, or else the last line.
    """
    filled = [line for line in lines if line.strip()]
    headers = [
        line for line in filled[: MAX_TITLE_ROWS + 1] if _is_header(_fields(line))
    ]
    telling = [*headers[::-1], *filled[-1:]]
    delimiter = next(
        (each for line in telling for each in _DELIMITERS if each in line), None
    )
    if len(filled) < 2 or delimiter is None:
        return []
    try:
        rows = csv.reader(
            (f"{line}\n" for line in filled), delimiter=delimiter, skipinitialspace=True
        )
        return [[" ".join(field.split()) for field in row] for row in rows]
    except csv.Error:  # a field past its limit is no table's
        return []


def _split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The columns' folded names, if it has any, and the rows under them.

    A title is dropped.
    """
    if not rows:
        return [], []
    has_numbers = any(field.isdecimal() for row in rows[-2:] for field in row)
    top = enumerate(rows[: MAX_TITLE_ROWS + 1])
    headers = [at for at, row in top if _is_header(row, has_numbers=has_numbers)]
    if not headers:
        has_title = len(rows[0]) < len(rows[-1]) and not _clues_run_on(rows)
        rows = rows[has_title:]
        return [], [_within(own, 2) for own in rows] if _clues_run_on(rows) else rows
    names = [fold(field) for field in rows[headers[-1]]]
    # A spreadsheet may leave a row's last, empty fields out.
    body = [row + [""] * (len(names) - len(row)) for row in rows[headers[-1] + 1 :]]
    if names[-1] not in WORD_HEADERS:
        body = [_within(row, len(names)) for row in body]
    return (names, body) if all(len(row) == len(names) for row in body) else ([], [])


def _clues_run_on(rows: list[Row]) -> bool:
    """Whether each is a word and its clue, with what followed the clue's commas."""
    widths = set(map(len, rows))
    if len(widths) == 1 or min(widths) < 2:
        return False
    are_sentences = all(row[1][:1].isupper() and " " in row[1] for row in rows)
    return are_sentences and all(own[:1].islower() for row in rows for own in row[2:])


def _within(row: Row, width: int) -> Row:
    """What runs past the last column is more of its clue, which had a comma."""
    return [*row[: width - 1], ", ".join(filter(None, row[width - 1 :]))]


def _without_total(rows: list[Row]) -> list[Row]:
    """A last row that sums the others up.

    TOTAL may be an entry too, with a clue or points of its own.
    """
    if len(rows) < 2:
        return rows
    *body, last = rows
    texts = [field for field in last if any(map(str.isalpha, field))]
    if len(texts) != 1 or not _TOTAL.fullmatch(fold(texts[0]).rstrip("0123456789")):
        return rows
    sums = {len(body), *map(_sum, zip(*body, strict=False))}
    is_bare = sum(map(bool, last)) < min(sum(map(bool, row)) for row in body)
    figures = (int(field[:9]) for field in last[1:] if field.isdecimal())
    return body if is_bare or any(figure in sums for figure in figures) else rows


def _sum(column: Column) -> int:
    return sum(int(field[:9]) for field in column if field.isdecimal())


def _holds_clues(column: Column) -> bool:
    return sum(len(field.split()) for field in column) >= CLUE_WORDS * len(column)
