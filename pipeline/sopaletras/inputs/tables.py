"""A list of words that was kept as a table: with a header, a column of numbers or bullets, or a column of clues."""

import csv
import re

from sopaletras.model.letters import fold

CLUE_WORDS = 2.5  # in a field, on average, from which a column holds clues and not entries
_MARK = re.compile(r"\(?(\d{1,4}|[^\W\d]|[ivx]{1,4})?\W*")
WORD_HEADERS = frozenset({"WORD", "WORDS", "PALABRA", "PALABRAS", "TERM", "TERMS", "TERMINO", "ANSWER", "RESPUESTA"})
_HEADERS = WORD_HEADERS | {"", "N", "NO", "NUM", "NUMBER", "NUMERO", "ID"}
_HEADERS |= {"CLUE", "CLUES", "HINT", "PISTA", "PISTAS", "DEFINITION", "DEFINICION"}
MAX_TITLE_ROWS = 4


def _is_header(row: list[str]) -> bool:
    names = [fold(field) for field in row]
    return not WORD_HEADERS.isdisjoint(names) and sum(name not in _HEADERS for name in names) < len(names) - 1


def table_entries(lines: list[str]) -> list[str]:
    """Each with its clue as a note. None where the lines are no such table, though they may be columns of words."""
    filled = [f"{line}\n" for line in lines if line.strip()]
    delimiter = next((each for each in "\t;," if filled and each in filled[-1]), "\t")
    if len(filled) < 2 or delimiter not in filled[-1]:
        return []
    try:
        fields = csv.reader(filled, delimiter=delimiter, skipinitialspace=True)
        rows = [[" ".join(field.split()) for field in row] for row in fields]
    except csv.Error:  # a field past its limit is no table's
        return []
    headers = [at for at, row in enumerate(rows[: MAX_TITLE_ROWS + 1]) if _is_header(row)]
    rows = rows[headers[-1] if headers else len(rows[0]) < len(rows[-1]) :]  # without its title
    names, has_header = [fold(field) for field in rows[0]], bool(headers)
    if len(set(map(len, rows))) > 1 or len(rows) < 2:
        return []
    columns = list(zip(*rows[has_header:], strict=True))
    kept = [at for at, column in enumerate(columns) if not all(map(_MARK.fullmatch, column))]
    clues = [at for at in kept if sum(len(field.split()) for field in columns[at]) >= CLUE_WORDS * len(columns[at])]
    words = [at for at in kept if (names[at] in WORD_HEADERS if has_header else at not in clues)]
    if not words or not (
        has_header or clues or any(any(column) for at, column in enumerate(columns) if at not in kept)
    ):
        return []
    notes = [at for at in kept if at not in words][:1] * (len(words) == 1)
    return [
        " = ".join(filter(None, (row[at], *(row[own] for own in notes))))
        for row in rows[has_header:]
        for at in words
        if fold(row[at])
    ]
