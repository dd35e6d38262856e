"""Take some pages of a PDF into another, with nothing of the pages that stay behind."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO

import pikepdf
from pikepdf import Array, Dictionary, Name

# All else that a page has, such as its links, may lead to other pages.
PAGE_KEYS = frozenset(
    ("/Type", "/Parent", "/Contents", "/Resources", "/Group", "/Rotate", "/UserUnit")
    + ("/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox")
)
NAMED_RESOURCES = (
    "/XObject",
    "/Font",
    "/Pattern",
    "/Shading",
    "/ExtGState",
    "/Properties",
)


def unlocked(original: BinaryIO, password: str | None) -> pikepdf.Pdf:
    # Before AES-256, a password was Latin-1. And the run's may be for other files.
    typed = password or ""
    attempts: tuple[str | bytes, ...] = (typed, typed.encode("latin-1", "replace"))
    for attempt in attempts:
        with suppress(pikepdf.PasswordError):
            return pikepdf.open(original, password=attempt)
    return pikepdf.open(original)


def lock(
    password: str | None, originals: Sequence[pikepdf.Pdf]
) -> pikepdf.Encryption | None:
    """For a new PDF: its inputs' password, and no right that one of them withholds."""
    rights = [original.allow for original in originals if original.is_encrypted]
    if not password and not rights:
        return None
    allowed = pikepdf.Permissions(*map(all, zip(*rights, strict=True)))
    return pikepdf.Encryption(
        user=password or "", owner=password or secrets.token_urlsafe(), allow=allowed
    )


def flatten(original: pikepdf.Pdf) -> None:
    """Make its fields and stamps part of its pages, so that they need no form."""
    original.generate_appearance_streams()
    original.flatten_annotations("all")


def isolated(page: pikepdf.Page) -> pikepdf.Page:
    """The same page, changed so that it refers only to what it draws."""
    for key in set(page.obj.keys()) - PAGE_KEYS:
        del page.obj[key]
    _keep_used_resources(page.obj, page.obj.get(Name.Resources, Dictionary()), set())
    return page


def _keep_used_resources(
    holder: pikepdf.Object, inherited: pikepdf.Object, seen: set[tuple[int, int]]
) -> None:
    """Pages often share one dictionary that names every scan of the file."""
    instructions = pikepdf.parse_content_stream(holder)
    operands = (operand for each in instructions for operand in each.operands)
    used = {str(operand) for operand in operands if isinstance(operand, Name)}
    offered = holder.get(Name.Resources, inherited)
    kept = Dictionary(dict(offered.items()))
    for kind in (
        kind for kind in NAMED_RESOURCES if isinstance(offered.get(kind), Dictionary)
    ):
        kept[kind] = Dictionary(
            {name: own for name, own in offered[kind].items() if name in used}
        )
        for inner in _drawings(own for _, own in kept[kind].items()):
            if inner.objgen not in seen:
                seen.add(inner.objgen)
                _keep_used_resources(inner, offered, seen)
    holder.Resources = kept


def _drawings(resources: Iterable[pikepdf.Object]) -> Iterable[pikepdf.Object]:
    """Those with resources of their own: forms, patterns and soft masks' groups."""
    for own in resources:
        mask = own.get(Name.SMask) if isinstance(own, Dictionary) else None
        drawing = mask.get(Name.G) if isinstance(mask, Dictionary) else own
        if isinstance(drawing, pikepdf.Stream) and Name.BBox in drawing:
            yield drawing


def hidden_layers(original: pikepdf.Pdf) -> list[pikepdf.Object]:
    """Those that a viewer does not show at first."""
    layers = original.Root.get(Name.OCProperties, Dictionary())
    hidden = layers.get(Name.D, Dictionary()).get(Name.OFF, Array())
    return [each for each in hidden if each.is_indirect]


def give_margins(page: pikepdf.Page, model: pikepdf.Page) -> None:
    """Give a page of the trimmed size the bleed and the margin of a book's page."""
    if Name.TrimBox not in model.obj:
        return
    trim = pikepdf.Rectangle(Array(model.trimbox))
    own = pikepdf.Rectangle(Array(page.mediabox))
    unit = float(model.obj.get(Name.UserUnit, 1))
    turns = int(model.obj.get(Name.Rotate, 0)) // 90 % 4
    page.obj.TrimBox = own.as_array()
    for name in (
        name for name in ("/MediaBox", "/CropBox", "/BleedBox") if name in model.obj
    ):
        box = pikepdf.Rectangle(Array(model.obj[name]))
        margins = [
            trim.llx - box.llx,
            trim.lly - box.lly,
            box.urx - trim.urx,
            box.ury - trim.ury,
        ]
        left, bottom, right, top = (
            unit * margin for margin in margins[turns:] + margins[:turns]
        )
        page.obj[name] = Array(
            [own.llx - left, own.lly - bottom, own.urx + right, own.ury + top]
        )


def enlarge(page: pikepdf.Page, points: Iterable[Sequence[float]]) -> None:
    """So that it shows these points too."""
    xs, ys = zip(*points, strict=True)
    for name, old in (("/CropBox", page.cropbox), ("/MediaBox", page.mediabox)):
        across, down = (
            [*map(float, list(old)[at::2]), *own] for at, own in enumerate((xs, ys))
        )
        page.obj[name] = Array([min(across), min(down), max(across), max(down)])


def trimmed_size(page: pikepdf.Page) -> tuple[float, float]:
    """In points, as the page is displayed once it is cut."""
    trim = pikepdf.Rectangle(Array(page.trimbox))
    unit = float(page.obj.get(Name.UserUnit, 1))
    width, height = abs(trim.width) * unit, abs(trim.height) * unit
    is_turned = int(page.obj.get(Name.Rotate, 0)) % 180
    return (height, width) if is_turned else (width, height)
