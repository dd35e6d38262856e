"""A list of words, from a text file or a document."""

import io
import re
import zipfile

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.inputs.tables import without_lone_header
from sopaletras.inputs.text import clean_lines, decode_lines, split_words
from sopaletras.inputs.word_documents import document_rows
from sopaletras.values import SopaError

# RTF text that is deleted or hidden: up to the word that turns that off, or else to the
# end of its group.
_GONE_UNTIL_OFF = re.compile(r"\\(deleted|v)1?(?![a-z0-9])[^{}]*?(?=\\\1[0]|\\plain)")
_GONE_GROUP = re.compile(r"(?<!\\)\\(deleted|v)1?(?![a-z0-9])")


def read_word_file(source: Source) -> list[str]:
    return split_words(without_lone_header(lines_of_file(source)))


def lines_of_file(source: Source) -> list[str]:
    """Of a text file or a document. A table's cells have tabs between them."""
    data = source.read(limits.MAX_TEXT_BYTES)
    is_document = data.startswith((b"PK\3\4", b"{\\rtf"))
    return (
        clean_lines(_document_text(data))
        if is_document
        else decode_lines(data, source.encoding)
    )


def _document_text(data: bytes) -> str:
    try:
        return _unzipped(data) if data.startswith(b"PK") else _rich_text(data)
    except SopaError:
        raise
    except Exception:  # each library has errors of its own for a damaged file
        raise SopaError("damaged_document") from None


def _rich_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    shown = _GONE_UNTIL_OFF.sub("", data.decode("cp1252"))
    # A reader skips a group that is marked so.
    shown = _GONE_GROUP.sub(r"\\*\\gone", shown)
    return str(rtf_to_text(shown)).replace("|", "\t")  # type: ignore[no-untyped-call]


def _unzipped(data: bytes) -> str:
    """A Word or Excel file's text, with a tab between a table's cells."""
    file = io.BytesIO(data)
    with zipfile.ZipFile(file) as archive:
        limits.check_bytes(
            sum(part.file_size for part in archive.infolist()), limits.MAX_TEXT_BYTES
        )
        is_workbook = "xl/workbook.xml" in archive.namelist()
    rows = _sheet_rows(file) if is_workbook else document_rows(file)
    return "\n".join(
        "\t".join(map(_as_field, row)) if len(row) > 1 else "".join(row) for row in rows
    )


def _as_field(text: str) -> str:
    """A line break or a tab within a table's cell is a space."""
    return " ".join(text.replace('"', "”").split())


def _sheet_rows(file: io.BytesIO) -> list[list[str]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).active
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = [
        ["" if value is None else unescape(str(value)) for value in row]
        for row in sheet.iter_rows(values_only=True)
    ]
    width = max(
        (at for row in rows for at, text in enumerate(row, 1) if text), default=0
    )
    return [(row + [""] * width)[:width] for row in rows]
