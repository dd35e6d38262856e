"""A list of words, from a text file or a document."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import clean_lines, decode_lines, split_words
from sopaletras.model import SopaError

# In a Word file: what was deleted with changes tracked, settings, and a second copy for older programs.
_GONE = ("del", "moveFrom", "pPr", "Fallback")
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "txbxContent": "\n", "p": "\n"}


def read_word_file(source: Source) -> list[str]:
    data = source.read(limits.MAX_TEXT_BYTES)
    if not data.startswith((b"PK\3\4", b"{\\rtf")):
        return split_words(decode_lines(data, source.encoding))
    try:
        text = _unzipped(data) if data.startswith(b"PK") else _rich_text(data)
    except SopaError:
        raise
    except Exception:  # each library has errors of its own for a damaged file
        raise SopaError("damaged_document") from None
    return split_words(clean_lines(text))


def _rich_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    return str(rtf_to_text(data.decode("cp1252"))).replace("|", "\t")  # type: ignore[no-untyped-call]


def _unzipped(data: bytes) -> str:
    """A Word or Excel file's text, with a tab between a table's cells."""
    file = io.BytesIO(data)
    with zipfile.ZipFile(file) as archive:
        limits.check_bytes(sum(part.file_size for part in archive.infolist()), limits.MAX_TEXT_BYTES)
        is_workbook = "xl/workbook.xml" in archive.namelist()
    rows = _sheet_rows(file) if is_workbook else _document_rows(file)
    return "\n".join("\t".join(map(_as_field, row)) if len(row) > 1 else "".join(row) for row in rows)


def _as_field(text: str) -> str:
    """A line break or a tab within a table's cell is a space."""
    return " ".join(text.replace('"', "”").split())


def _sheet_rows(file: io.BytesIO) -> list[list[str]]:
    import openpyxl

    sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).active
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = [["" if value is None else str(value) for value in row] for row in sheet.iter_rows(values_only=True)]
    width = max((at for row in rows for at, text in enumerate(row, 1) if text), default=0)
    return [(row + [""] * width)[:width] for row in rows]


def _document_rows(file: io.BytesIO) -> list[list[str]]:
    import docx

    return list(_rows_within(docx.Document(file).element.body))


def _rows_within(element: Any) -> Iterator[list[str]]:
    """Paragraphs and table rows, however deep they lie in content controls, tracked changes or other tables."""
    for child in element:
        name = _name(child)
        if name == "p":
            yield [_text_of(child).lstrip("\n")]
        elif name == "tr" and not any(_name(inner) == "tbl" for inner in child.iter()):
            cells = [["".join(row) for row in _rows_within(cell)] for cell in child.iter() if _name(cell) == "tc"]
            # A cell of several paragraphs is a column of words, unless it stands beside a cell of one.
            if all(sum(map(bool, cell)) != 1 for cell in cells):
                yield from ([paragraph] for cell in cells for paragraph in cell if paragraph)
            else:
                yield [" ".join(cell) for cell in cells]
        elif name not in _GONE:
            yield from _rows_within(child)


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _text_of(element: Any) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name in _GONE:
        return ""
    return _SIGNS.get(name, "") + "".join(map(_text_of, element))
