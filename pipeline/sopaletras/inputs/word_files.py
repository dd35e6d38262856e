"""A list of words, from a text file or a document."""

import io
import re
import zipfile
from typing import Any

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.inputs.tables import without_lone_header
from sopaletras.inputs.text import clean_lines, decode_text, split_words
from sopaletras.inputs.word_documents import document_rows
from sopaletras.values import SopaError

# Deleted or hidden RTF text: up to the word that ends that, or to its group's end.
_GONE_UNTIL_OFF = re.compile(r"\\(deleted|v)1?(?![a-z0-9])[^{}]*?(?=\\\1[0]|\\plain)")
_GONE_GROUP = re.compile(r"(?<!\\)\\(deleted|v)1?(?![a-z0-9])")

Table = list[list[str]]


def read_word_file(source: Source) -> list[str]:
    return split_words(lines_of_file(source))


def lines_of_file(source: Source) -> list[str]:
    """Of a text file or a document. A table's cells have tabs between them."""
    content = tables_of_file(source, most=1)
    text = content if isinstance(content, str) else _as_text(content[0])
    return without_lone_header(clean_lines(text))


def tables_of_file(source: Source, most: int | None = None) -> list[Table] | str:
    """So many of a workbook's sheets, the open one first, or any other file's text."""
    data = source.read(limits.MAX_TEXT_BYTES)
    if not data.startswith((b"PK\3\4", b"{\\rtf")):
        return decode_text(data, source.encoding)
    try:
        return _unzipped(data, most) if data.startswith(b"PK") else _rich_text(data)
    except (SopaError, ImportError):  # a browser lacks some of the libraries
        raise
    except Exception:  # each library has errors of its own for a damaged file
        raise SopaError("damaged_document") from None


def _rich_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    shown = _GONE_UNTIL_OFF.sub("", data.decode("cp1252"))
    # A reader skips a group that is marked so.
    shown = _GONE_GROUP.sub(r"\\*\\gone", shown)
    return str(rtf_to_text(shown)).replace("|", "\t")  # type: ignore[no-untyped-call]


def _unzipped(data: bytes, most: int | None) -> list[Table] | str:
    file = io.BytesIO(data)
    with zipfile.ZipFile(file) as archive:
        limits.check_bytes(
            sum(part.file_size for part in archive.infolist()), limits.MAX_TEXT_BYTES
        )
        is_workbook = "xl/workbook.xml" in archive.namelist()
    return _sheets(file, most) if is_workbook else _as_text(document_rows(file))


def _as_text(rows: Table) -> str:
    return "\n".join(
        "\t".join(map(_as_field, row)) if len(row) > 1 else "".join(row) for row in rows
    )


def _as_field(text: str) -> str:
    """A line break or a tab within a table's cell is a space."""
    return " ".join(text.replace('"', "”").split())


def _sheets(file: io.BytesIO, most: int | None) -> list[Table]:
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    shown = (own for own in book.worksheets if own.sheet_state == "visible")
    sheets = list(dict.fromkeys([book.active, *shown]))
    return list(map(_sheet_rows, sheets[:most]))


def _sheet_rows(sheet: Any) -> Table:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs state them wrongly
    rows = [
        ["" if value is None else unescape(str(value)).strip(" ") for value in row]
        for row in sheet.iter_rows(values_only=True)
    ]
    width = max(
        (at for row in rows for at, text in enumerate(row, 1) if text), default=0
    )
    return [(row + [""] * width)[:width] for row in rows]
