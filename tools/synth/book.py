"""Synthetic workbooks: scanned PDFs, and born-digital ones."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name
from PIL import Image

from tools.synth.camera import Shot, photograph
from tools.synth.page import Style, typeset
from tools.synth.puzzle import Truth, make_puzzle

A4 = (2480, 3508)  # pixels at 300 dpi
CELL = 28  # points, on a born-digital page


def scanned_page(seed: int) -> tuple[np.ndarray, Truth]:
    """A4 at 300 dpi: a 15 x 15 grid and 15 words, a little askew."""
    rng = np.random.default_rng(seed)
    truth = make_puzzle(rng, (15, 15), 15, ("es", "en")[seed % 2])
    style = Style(letter=52, pitch=(2.3, 2.3), list_size=0.7)
    shot = Shot(letter=52, turn=rng.uniform(-1.2, 1.2), size=A4, noise=2)
    return photograph(typeset(truth, style, rng), style.letter, shot, rng).pixels, truth


def as_jpeg(pixels: np.ndarray) -> bytes:
    data = io.BytesIO()
    Image.fromarray(pixels).convert("L").save(data, "JPEG", quality=75)
    return data.getvalue()


def write_scanned_pdf(path: Path, jpegs: Iterable[bytes], dpi: float = 300) -> None:
    with pikepdf.new() as pdf:
        for data in jpegs:
            columns, rows = Image.open(io.BytesIO(data)).size
            width, height = columns * 72 / dpi, rows * 72 / dpi
            image = pdf.make_stream(
                data,
                Subtype=Name.Image,
                Width=columns,
                Height=rows,
                Filter=Name.DCTDecode,
            )
            image.ColorSpace, image.BitsPerComponent = Name.DeviceGray, 8
            page = pdf.add_blank_page(page_size=(width, height))
            page.add_resource(image, Name.XObject, Name.Scan)
            page.Contents = pdf.make_stream(
                f"q {width} 0 0 {height} 0 0 cm /Scan Do Q".encode()
            )
        pdf.save(path)


def show_text(
    page: pikepdf.Page,
    pieces: Sequence[tuple[str, float, float]],
    size: float,
    visible: bool = True,
) -> None:
    """Text at (x, y) in user space. Invisible text is what a scanner's OCR leaves."""
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type1,
        BaseFont=Name.Helvetica,
        Encoding=Name.WinAnsiEncoding,
    )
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
    show_text(
        page,
        [
            (word, 90 + 150 * (at % 3), top - 22 * (at // 3))
            for at, word in enumerate(truth.words)
        ],
        12,
    )
    return page
