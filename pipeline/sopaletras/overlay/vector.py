"""Add marks to a PDF, on a layer that a viewer can switch off.

The pages' own streams are not touched.
"""

import io
import warnings
import zlib
from collections.abc import Sequence
from typing import Any, BinaryIO, cast

import numpy as np
import pikepdf
from pikepdf import Array, Dictionary, Name
from PIL import Image

from sopaletras.overlay.colours import Colour, deep, pale
from sopaletras.overlay.marks import DASH, Mark
from sopaletras.overlay.pdf_pages import (
    enlarge,
    flatten,
    give_margins,
    hidden_layers,
    isolated,
    lock,
    unlocked,
)

HUE_OPACITY = 0.85  # the rest keeps letters that differ from their paper only in hue
DEFAULT_DPI = 150
JPEG_QUALITY = 90
PRINTED, LOCKED = 4, 128  # an annotation's flags
READ_ONLY, PUSH_BUTTON = 1, 1 << 16  # a field's flags
ICON_ONLY = 1  # where a button has its caption
FIELD_SHARE = 0.05  # of the marks' area: fields that cover more may be the grid
MIN_DPI, MAX_DPI = 100, 2400  # that a picture is believed to have
# Annotations that may paint over a page's content, and so over marks that join it.
COVERING = (Name.Stamp, Name.Widget, Name.FreeText, Name.Square)

# One password serves a whole run.
warnings.filterwarnings("ignore", "A password was provided")


class MarkedPdf:
    def __init__(
        self, original: BinaryIO | None, password: str | None, layer_name: str | None
    ) -> None:
        """With no original, it starts with no pages.

        With no `layer_name`, it takes notes and no marks.
        """
        self._pdf = unlocked(original, password) if original else pikepdf.new()
        # Of pages, which must stay open until this one is saved.
        self._lenders = dict[BinaryIO, pikepdf.Pdf]()
        if layer_name is None:
            return
        self._layer = self._pdf.make_indirect(
            Dictionary(Type=Name.OCG, Name=layer_name)
        )
        self._add_layer(self._layer, Name.ON)
        # A tint takes the place of the paper's hue, and crossing ones do not add up.
        hue = Dictionary(ca=HUE_OPACITY, BM=Name.Color)
        tint = Dictionary(ca=1, BM=Name.Darken)
        self._resources = self._pdf.make_indirect(
            Dictionary(ExtGState=Dictionary(Hue=hue, Tint=tint))
        )

    def _add_layer(self, layer: pikepdf.Object, state: Name) -> None:
        if Name.OCProperties not in self._pdf.Root:
            self._pdf.Root.OCProperties = Dictionary()
        layers = self._pdf.Root.OCProperties
        if Name.D not in layers:
            layers.D = Dictionary()
        lists = ((layers, Name.OCGs), (layers.D, Name.Order), (layers.D, state))
        for holder, key in lists:
            holder[key] = Array([*holder.get(key, Array()), layer])

    def add_page_of(self, other: BinaryIO, password: str | None, number: int) -> int:
        """That page of another PDF, and nothing of the rest. Gives its number here."""
        if other not in self._lenders:
            self._lenders[other] = unlocked(other, password)
            flatten(self._lenders[other])
            for layer in hidden_layers(self._lenders[other]):
                self._add_layer(self._pdf.copy_foreign(layer), Name.OFF)
        self._pdf.pages.append(isolated(self._lenders[other].pages[number - 1]))
        return len(self._pdf.pages)

    def add_picture(self, picture: Image.Image, marks: Sequence[Mark]) -> int:
        """Gives the new page's number."""
        # A fax has twice as many across as down.
        dpi = np.array(picture.info.get("dpi", (0, 0)), float)
        is_credible = MIN_DPI <= dpi.max() <= min(MAX_DPI, 4 * dpi.min())
        across, down = 72 / dpi if is_credible else [72 / DEFAULT_DPI] * 2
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
        page.Contents = self._pdf.make_stream(
            f"q {width:.3f} 0 0 {height:.3f} 0 0 cm {name} Do Q".encode()
        )
        self.mark(
            len(self._pdf.pages), marks, np.array([[across, 0, 0], [0, -down, height]])
        )
        return len(self._pdf.pages)

    def mark(
        self, number: int, marks: Sequence[Mark], to_user_space: np.ndarray
    ) -> None:
        if not marks:
            return
        page = self._pdf.pages[number - 1]
        if legend := [mark.outline for mark in marks if mark.is_print]:
            enlarge(page, _mapped(legend[0], to_user_space).tolist())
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
        if _annotations(page, *COVERING):
            stamp = self._pdf.make_indirect(
                self._as_stamp(form, points, reach, to_user_space)
            )
            if _lies_under_fields(stamp, page):
                self._make_field(stamp, number)
            self._add_annotation(page, stamp)
            return
        # Pages may share their resources, and an answer key may be marked again.
        resources = Dictionary(page.obj.get(Name.Resources, Dictionary()))  # type: ignore[arg-type]
        forms = resources.XObject = Dictionary(
            resources.get(Name.XObject, Dictionary())  # type: ignore[arg-type]
        )
        names = (f"/SopaMarks{count}" for count in range(len(forms) + 1))
        name = next(name for name in names if name not in forms)
        resources.XObject[name] = form
        page.obj.Resources = resources
        opened, closed = _state_guards(page)
        page.contents_add(self._pdf.make_stream(b"q\n" * opened), prepend=True)
        page.contents_add(
            self._pdf.make_stream(b"\nQ" * closed + f"\nq {name} Do Q\n".encode())
        )

    def _as_stamp(
        self,
        form: pikepdf.Stream,
        points: np.ndarray,
        reach: float,
        to_user_space: np.ndarray,
    ) -> Dictionary:
        corners = _mapped(
            np.array([points.min(0) - reach, points.max(0) + reach]), to_user_space
        )
        rectangle = [*corners.min(0).tolist(), *corners.max(0).tolist()]
        stamp = Dictionary(Type=Name.Annot, Subtype=Name.Stamp, Rect=rectangle)
        stamp.F, stamp.OC = PRINTED | LOCKED, self._layer
        stamp.AP = Dictionary(N=form)
        return stamp

    def _make_field(self, stamp: pikepdf.Object, number: int) -> None:
        """Viewers draw fields over all else, so the marks become an idle button."""
        stamp.Subtype = Name.Widget
        stamp.FT = Name.Btn
        stamp.Ff = PUSH_BUTTON | READ_ONLY
        # A button that a viewer draws afresh keeps only its icon.
        box = pikepdf.Rectangle(stamp.Rect)  # type: ignore[call-overload]
        icon = self._pdf.make_stream(
            f"1 0 0 1 {-box.llx:.2f} {-box.lly:.2f} cm /Marks Do".encode(),
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=[0, 0, box.width, box.height],
            Resources=Dictionary(XObject=Dictionary(Marks=stamp.AP.N)),
        )
        stamp.MK = Dictionary(I=icon, TP=ICON_ONLY, IF=Dictionary(FB=True))
        stamp.BS = Dictionary(W=0)
        stamp.T = pikepdf.String(f"sopaletras {number}")
        if Name.AcroForm in self._pdf.Root:
            form = self._pdf.Root.AcroForm
            form.Fields = Array([*form.get(Name.Fields, Array()), stamp])

    def annotate(
        self, number: int, note: str, outline: np.ndarray, to_user_space: np.ndarray
    ) -> None:
        points = _mapped(outline, to_user_space).round(1)
        rectangle = [*(points.min(0) - 2).tolist(), *(points.max(0) + 2).tolist()]
        drawing = f"0.8 0.1 0.1 RG 1.5 w 1 j {_path(points)} s"
        look = self._pdf.make_stream(
            drawing.encode(), Subtype=Name.Form, BBox=rectangle
        )
        frame = Dictionary(Type=Name.Annot, Subtype=Name.Polygon, Rect=rectangle)
        frame.C, frame.F = [0.8, 0.1, 0.1], PRINTED
        frame.Vertices, frame.AP = Array(points.ravel().tolist()), Dictionary(N=look)
        frame.Contents, frame.T = pikepdf.String(note), pikepdf.String("sopaletras")
        self._add_annotation(self._pdf.pages[number - 1], frame)

    def _add_annotation(self, page: pikepdf.Page, annotation: Dictionary) -> None:
        page.obj.Annots = Array(
            [*page.obj.get(Name.Annots, Array()), self._pdf.make_indirect(annotation)]
        )

    def append(self, other: BinaryIO) -> None:
        """All the pages of another PDF, with the margins of this one's last page."""
        self._lenders[other], last = pikepdf.open(other), self._pdf.pages[-1]
        for page in self._lenders[other].pages:
            self._pdf.pages.append(page)
            give_margins(self._pdf.pages[-1], last)

    def save(self, file: BinaryIO, password: str | None = None) -> None:
        """An original keeps its own encryption.

        `password` locks a PDF that has none.
        """
        version = max(self._pdf.pdf_version, "1.5")  # layers need it
        settings: dict[str, Any] = {
            "stream_decode_level": pikepdf.StreamDecodeLevel.none,
            "deterministic_id": True,
        }
        if encryption := self._pdf.is_encrypted or lock(
            password, list(self._lenders.values())
        ):
            settings = {"encryption": encryption}
        guarded = _DeferredErrors(file)
        stream = cast(BinaryIO, guarded)
        self._pdf.save(stream, min_version=version, compress_streams=False, **settings)
        if guarded.error:
            raise guarded.error

    def close(self) -> None:
        for pdf in (self._pdf, *self._lenders.values()):
            pdf.close()


class _DeferredErrors(io.RawIOBase):
    """An error that is raised while QPDF writes aborts the process, so it waits."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            if not self.error:
                self._file.write(data)
        except OSError as error:
            self.error = error
        return len(data)

    def seekable(self) -> bool:
        return True


def _annotations(page: pikepdf.Page, *kinds: Name) -> list[Dictionary]:
    every = page.obj.get(Name.Annots, Array())
    notes = (own for own in every if isinstance(own, Dictionary))
    return [own for own in notes if own.get(Name.Subtype) in kinds]


def _lies_under_fields(stamp: pikepdf.Object, page: pikepdf.Page) -> bool:
    """Whether they cover so much of it that they may be the grid, or its cells."""
    low, high = np.reshape([float(side) for side in stamp.Rect], (2, 2))
    covered = 0.0
    for field in (own for own in _annotations(page, Name.Widget) if Name.Rect in own):
        corners = np.reshape([float(side) for side in field.Rect], (2, 2))
        shared = np.minimum(high, corners.max(0)) - np.maximum(low, corners.min(0))
        covered += shared.clip(0).prod()
    return bool(covered > FIELD_SHARE * (high - low).prod())


def _mapped(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return points @ matrix[:, :2].T + matrix[:, 2]


def _path(points: np.ndarray) -> str:
    numbered = enumerate(points.tolist())
    return " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in numbered)


def _state_guards(page: pikepdf.Page) -> tuple[int, int]:
    """How many q and Q isolate the page's content, even if its own are unbalanced."""
    depth = lowest = 0
    for instruction in pikepdf.parse_content_stream(page, "q Q"):
        depth += 1 if str(instruction.operator) == "q" else -1
        lowest = min(lowest, depth)
    return 1 - lowest, 1 - lowest + depth


def _levels(colour: Colour) -> str:
    return " ".join(f"{level / 255:.3f}" for level in colour)


def _drawing(marks: Sequence[Mark]) -> str:
    printed, fills, strokes = list[str](), ["q"], ["Q 1 j 1 J"]
    for mark in marks:
        if mark.solid:
            paths = " ".join(map(_path, mark.contours))
            layer = printed if mark.is_print else strokes
            layer.append(f"{_levels(mark.colour)} rg {paths} f*")
            continue
        path = _path(mark.outline)
        if mark.filled:
            tint = _levels(pale(mark.colour))
            fills.append(f"{tint} rg /Hue gs {path} f /Tint gs {path} f")
        dash = f"{DASH * mark.line_width:.2f}" if mark.dashed else ""
        line = _levels(deep(mark.colour) if mark.filled else mark.colour)
        strokes.append(f"{line} RG {mark.line_width:.2f} w [{dash}] 0 d {path} s")
    return "\n".join(printed + fills + strokes)
