"""Add marks to a PDF, on a layer that a viewer can switch off. The pages' own streams are not touched."""

import io
import warnings
import zlib
from collections.abc import Container, Sequence
from typing import BinaryIO

import numpy as np
import pikepdf
from pikepdf import Array, Dictionary, Name
from PIL import Image

from sopaletras.overlay.marks import DASH, FILL_OPACITY, Mark

DEFAULT_DPI = 150
JPEG_QUALITY = 90
PRINTED = 4  # an annotation's flag

warnings.filterwarnings("ignore", "A password was provided")  # one password serves a whole run


class MarkedPdf:
    def __init__(self, original: BinaryIO | None, password: str | None, layer_name: str | None) -> None:
        """With no original, pages are added as pictures. With no `layer_name`, it takes notes and no marks."""
        self._pdf = _unlocked(original, password or "") if original else pikepdf.new()
        if layer_name is None:
            return
        self._layer = self._pdf.make_indirect(Dictionary(Type=Name.OCG, Name=layer_name))
        if Name.OCProperties not in self._pdf.Root:
            self._pdf.Root.OCProperties = Dictionary()
        layers = self._pdf.Root.OCProperties
        if Name.D not in layers:
            layers.D = Dictionary()
        for holder, key in ((layers, Name.OCGs), (layers.D, Name.Order), (layers.D, Name.ON)):
            holder[key] = Array([*holder.get(key, Array()), self._layer])
        tint = Dictionary(ca=FILL_OPACITY, BM=Name.Multiply)
        self._resources = self._pdf.make_indirect(Dictionary(ExtGState=Dictionary(Tint=tint)))

    def add_picture(self, picture: Image.Image, marks: Sequence[Mark]) -> None:
        dpi = np.array(picture.info.get("dpi", (0, 0)), float)  # a fax has twice as many across as down
        across, down = 72 / dpi if 100 <= dpi.max() <= min(2400, 4 * dpi.min()) else [72 / DEFAULT_DPI] * 2
        width, height = float(picture.width * across), float(picture.height * down)
        data = io.BytesIO()
        picture.save(data, "JPEG", quality=JPEG_QUALITY)
        image = self._pdf.make_stream(
            data.getvalue(),
            Subtype=Name.Image,
            Width=picture.width,
            Height=picture.height,
            ColorSpace=Name.DeviceRGB,
            BitsPerComponent=8,
            Filter=Name.DCTDecode,
        )
        page = self._pdf.add_blank_page()
        page.MediaBox = Array([0, 0, width, height])
        name = page.add_resource(image, Name.XObject, Name.Page)
        page.Contents = self._pdf.make_stream(f"q {width:.3f} 0 0 {height:.3f} 0 0 cm {name} Do Q".encode())
        self.mark(len(self._pdf.pages), marks, np.array([[across, 0, 0], [0, -down, height]]))

    def mark(self, number: int, marks: Sequence[Mark], to_user_space: np.ndarray) -> None:
        if not marks:
            return
        page = self._pdf.pages[number - 1]
        points = np.concatenate([mark.outline for mark in marks])
        reach = 2 * max(mark.line_width for mark in marks)
        form = self._pdf.make_stream(
            zlib.compress(_drawing(marks).encode()),
            Filter=Name.FlateDecode,
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=[*(points.min(0) - reach).tolist(), *(points.max(0) + reach).tolist()],
            Matrix=to_user_space.T.ravel().tolist(),
            Resources=self._resources,
            OC=self._layer,
        )
        # Pages may share their resources, and an answer key may be marked again.
        resources = Dictionary(page.obj.get(Name.Resources, Dictionary()))  # type: ignore[arg-type]
        forms = resources.XObject = Dictionary(resources.get(Name.XObject, Dictionary()))  # type: ignore[arg-type]
        name = next(name for count in range(len(forms) + 1) if (name := f"/SopaMarks{count}") not in forms)
        resources.XObject[name] = form
        page.obj.Resources = resources
        opened, closed = _state_guards(page)
        page.contents_add(self._pdf.make_stream(b"q\n" * opened), prepend=True)
        page.contents_add(self._pdf.make_stream(b"\nQ" * closed + f"\nq {name} Do Q\n".encode()))

    def annotate(self, number: int, note: str, points: np.ndarray, to_user_space: np.ndarray) -> None:
        corners = points @ to_user_space[:, :2].T + to_user_space[:, 2]
        (left, bottom), (right, top) = corners.min(0).tolist(), corners.max(0).tolist()
        drawing = (
            f"0.8 0.1 0.1 RG 1.5 w {left + 1:.1f} {bottom + 1:.1f} {right - left - 2:.1f} {top - bottom - 2:.1f} re S"
        )
        look = self._pdf.make_stream(drawing.encode(), Subtype=Name.Form, BBox=[left, bottom, right, top])
        frame = Dictionary(
            Type=Name.Annot, Subtype=Name.Square, Rect=[left, bottom, right, top], C=[0.8, 0.1, 0.1], F=PRINTED
        )
        frame.Contents, frame.T, frame.AP = pikepdf.String(note), pikepdf.String("sopaletras"), Dictionary(N=look)
        page = self._pdf.pages[number - 1].obj
        page.Annots = Array([*page.get(Name.Annots, Array()), self._pdf.make_indirect(frame)])

    def keep_only(self, numbers: Container[int]) -> None:
        for number in range(len(self._pdf.pages), 0, -1):
            if number not in numbers:
                del self._pdf.pages[number - 1]

    def save(self, file: BinaryIO) -> None:
        encrypted = self._pdf.is_encrypted
        version = max(self._pdf.pdf_version, "1.5")  # layers need it
        if encrypted:
            self._pdf.save(file, encryption=True, min_version=version, compress_streams=False)
        else:
            level = pikepdf.StreamDecodeLevel.none
            self._pdf.save(
                file, min_version=version, compress_streams=False, stream_decode_level=level, deterministic_id=True
            )

    def close(self) -> None:
        self._pdf.close()


def _unlocked(original: BinaryIO, password: str) -> pikepdf.Pdf:
    try:
        return pikepdf.open(original, password=password)
    except pikepdf.PasswordError:  # before AES-256, a password was kept as Latin-1
        return pikepdf.open(original, password=password.encode("latin-1", "replace"))


def _state_guards(page: pikepdf.Page) -> tuple[int, int]:
    """How many q and Q isolate the page's content, even where its own are unbalanced."""
    depth = lowest = 0
    for instruction in pikepdf.parse_content_stream(page, "q Q"):
        depth += 1 if str(instruction.operator) == "q" else -1
        lowest = min(lowest, depth)
    return 1 - lowest, 1 - lowest + depth


def _drawing(marks: Sequence[Mark]) -> str:
    fills, strokes = ["q /Tint gs"], ["Q 1 j 1 J"]
    for mark in marks:
        path = " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(mark.outline.tolist()))
        colour = " ".join(f"{level / 255:.3f}" for level in mark.colour)
        if mark.solid:
            strokes.append(f"{colour} rg {path} f*")
            continue
        if mark.filled:
            fills.append(f"{colour} rg {path} f")
        dash = f"{DASH * mark.line_width:.2f}" if mark.dashed else ""
        strokes.append(f"{colour} RG {mark.line_width:.2f} w [{dash}] 0 d {path} s")
    return "\n".join(fills + strokes)
