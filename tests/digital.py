"""Born-digital PDFs, written by hand, so that a test can choose every operator."""

from collections.abc import Sequence

import pikepdf
from pikepdf import Dictionary, Name

from tools.synth.texts.puzzle import Truth

CELL = 28  # points


def show_text(
    page: pikepdf.Page,
    pieces: Sequence[tuple[str, float, float]],
    size: float,
    visible: bool = True,
) -> None:
    """Text at (x, y) in user space. Invisible text is what a scanner's OCR leaves."""
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    font.Encoding = Name.WinAnsiEncoding
    page.add_resource(font, Name.Font, Name.Text)
    shown = (
        f"1 0 0 1 {x:.2f} {y:.2f} Tm <{text.encode('cp1252').hex()}> Tj"
        for text, x, y in pieces
    )
    page.contents_add(
        f"BT /Text {size} Tf {0 if visible else 3} Tr {' '.join(shown)} ET".encode()
    )


def add_digital_page(pdf: pikepdf.Pdf, truth: Truth) -> pikepdf.Page:
    page = pdf.add_blank_page(page_size=(595, 842))
    cells = [
        (letter, 90 + CELL * c, 740 - CELL * r)
        for r, row in enumerate(truth.rows)
        for c, letter in enumerate(row)
    ]
    top = 720 - CELL * len(truth.rows)
    show_text(page, cells, 16)
    listed = enumerate(truth.words)
    entries = [(word, 90 + 150 * (at % 3), top - 22 * (at // 3)) for at, word in listed]
    show_text(page, entries, 12)
    return page
