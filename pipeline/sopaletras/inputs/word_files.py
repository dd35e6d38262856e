"""A list of words, from a text file or a document."""

import io
import zipfile

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import clean_lines, decode_lines, split_words
from sopaletras.model import SopaError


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
    if is_workbook:
        import openpyxl

        cells = openpyxl.load_workbook(file, read_only=True, data_only=True).active.iter_rows(values_only=True)
        rows = [["" if value is None else str(value) for value in row] for row in cells]
    else:
        import docx
        from docx.table import Table

        rows = []
        for part in docx.Document(file).iter_inner_content():
            rows += (
                [[cell.text for cell in row.cells] for row in part.rows] if isinstance(part, Table) else [[part.text]]
            )
    return "\n".join("\t".join(row) for row in rows)
