"""Pictures of pages become a scanned workbook."""

import io
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pikepdf
from pikepdf import Name
from PIL import Image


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
