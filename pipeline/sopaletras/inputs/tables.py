"""A list of words that was kept as a table: with a header, a column of numbers or bullets, or a column of clues."""

import csv
import re

from sopaletras.model.letters import fold

CLUE_WORDS = 2.5  # in a field, on average, from which a column holds clues and not entries
_MARK = re.compile(r"\(?(\d{1,4}|[^\W\d]|[ivx]{1,4})?\W*")
WORD_HEADERS = frozenset({"WORD", "WORDS", "PALABRA", "PALABRAS", "TERM", "TERMS", "TERMINO", "ANSWER", "RESPUESTA"})
_HEADERS = WORD_HEADERS | {"", "N", "NO", "NUM", "NUMBER", "NUMERO", "ID"}
_HEADERS |= {"CLUE", "CLUES", "HINT", "PISTA", "PISTAS", "DEFINITION", "DEFINICION"}
_HEADERS |= {"POINTS", "PUNTOS", "SCORE", "LEVEL", "NIVEL", "LENGTH", "LETTERS", "LETRAS", "NOTES", "NOTAS"}
_HEADERS |= {"CATEGORY", "CATEGORIA", "MEANING", "SIGNIFICADO", "TRANSLATION", "TRADUCCION"}
MAX_TITLE_ROWS = 4


def _is_header(row: list[str], numbered: int = 0) -> bool:
    names = [fold(field) for field in row]
    return not WORD_HEADERS.isdisjoint(names) and sum(name not in _HEADERS for name in names) < len(names) - 1 + bool(
        numbered
    )


def table_entries(lines: list[str]) -> list[str]:
    """Each with its clue as a note. None where the lines are no such table, though they may be columns of words."""
    filled = [f"{line}\n" for line in lines if line.strip()]
    sample = "".join(
        filled[-1:] + [line for line in filled[: MAX_TITLE_ROWS + 1] if _is_header(re.split("[\t;,]", line))]
    )
    delimiter = next((each for line in sample.splitlines()[::-1] for each in "\t;," if each in line), None)
    if len(filled) < 2 or delimiter is None:
        return []
    try:
        fields = csv.reader(filled, delimiter=delimiter, skipinitialspace=True)
        rows = [[" ".join(field.split()) for field in row] for row in fields]
    except csv.Error:  # a field past its limit is no table's
        return []
    numbered = sum(field.isdecimal() for field in rows[-1])  # columns of numbers, which may have any name
    headers = [at for at, row in enumerate(rows[: MAX_TITLE_ROWS + 1]) if _is_header(row, numbered)]
    rows = rows[headers[-1] if headers else len(rows[0]) < len(rows[-1]) :]  # without its title
    names, has_header = [fold(field) for field in rows[0]], bool(headers)
    if has_header:  # a spreadsheet may leave a row's last, empty fields out
        rows = [row + [""] * (len(names) - len(row)) for row in rows]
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
