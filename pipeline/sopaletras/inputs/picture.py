"""Pictures, as phones and scanners save them."""

import io
import math
import struct
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.runtime.cores import thread_count
from sopaletras.values import Page, SopaError

FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "GIF", "WEBP", "AVIF")
MAX_PIXEL_ASPECT = 4.5
# Larger pictures are read at a smaller size, and marked at full size.
MAX_READING_PIXELS = 26_000_000
ORIENTATION_TAG = 0x0112
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
END_OF_JPEG = b"\xff\xd9"
SUBFILE_TAG = 254  # its lowest bit marks a TIFF frame as a thumbnail
# Mean grey level from which a transparent picture is taken to be drawn for a dark page.
LIGHT_INK = 200

# Pillow's own guard is below ours, and acts before our check can name the size.
Image.MAX_IMAGE_PIXELS = None
# Editors write megabytes of XMP.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
warnings.filterwarnings("ignore", module=r"PIL\.")


@contextmanager
def _opened(source: Source) -> Iterator[Image.Image]:
    with source.open() as file:
        head = file.read(12)
        formats: tuple[str, ...] = FORMATS
        if head[4:8] == b"ftyp" and head[8:11] != b"avi":
            import pi_heif

            pi_heif.register_heif_opener()
            formats = ("HEIF", *FORMATS)
        try:
            image = Image.open(file, formats=formats)
            limits.check_pixels(*image.size)
            yield image
        except SopaError:
            raise
        except MemoryError:
            raise SopaError("no_memory") from None
        except Exception:  # each decoder has errors of its own for a damaged file
            raise SopaError("damaged_picture") from None


def page_count(source: Source) -> int:
    with _opened(source) as image:
        return len(_frames(image))


def _frames(image: Image.Image, most: int | None = None) -> list[int]:
    """Only a TIFF's frames are pages: a phone's second frame is a depth map."""
    frames = [0]
    while image.format == "TIFF" and len(frames) != most:
        try:
            image.seek(image.tell() + 1)
        except EOFError:
            break
        if not image.getexif().get(SUBFILE_TAG, 0) & 1:
            frames.append(image.tell())
        limits.check_pages(image.tell() + 1)
    return frames


def _go_to(image: Image.Image, number: int) -> None:
    if number > 1:
        image.seek(_frames(image, number)[number - 1])
        limits.check_pixels(*image.size)


def _shrinkage(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / MAX_READING_PIXELS))


def _draft(image: Image.Image, mode: str) -> None:
    """A JPEG can be decoded smaller, and without its colour, for much less work."""
    shrink = _shrinkage(image)
    image.draft(mode, (max(image.width // shrink, 1), max(image.height // shrink, 1)))


def _decoded(image: Image.Image, source: Source) -> Image.Image:
    """A JPEG that lacks only its end marker looks the same whatever follows it."""
    try:
        image.load()
    except OSError:
        if image.format not in ("JPEG", "MPO"):
            raise
        ended = (source.read() + own * 64 + END_OF_JPEG for own in (b"\0", b"\xaa"))
        whole, other = (Image.open(io.BytesIO(own)) for own in ended)
        for each in (whole, other):
            each.draft(image.mode, image.size)
        if whole.tobytes() != other.tobytes():
            raise
        return whole
    return image


def _upright(image: Image.Image) -> Image.Image:
    """By the one EXIF tag that matters, so that no mistyped other can stop it."""
    try:
        tag = image.getexif().get(ORIENTATION_TAG, 1)
        tag = tag[0] if isinstance(tag, tuple | bytes) else tag
        turn = TURNS.get(int(tag) % ord("0"))  # as a number, or as text
    except (ValueError, TypeError, SyntaxError, IndexError, struct.error):
        return image
    return image if turn is None else image.transpose(turn)


def _reduced(image: Image.Image) -> Image.Image:
    return image.reduce(_shrinkage(image)) if _shrinkage(image) > 1 else image


def load_page(source: Source, number: int, *, in_colour: bool = False) -> Page:
    """Its greys decode faster alone, so `in_colour` changes nothing."""
    with _opened(source) as image:
        _go_to(image, number)
        full_size = image.size
        _draft(image, "L")
        drafted = image.size != full_size
        image = _upright(_decoded(image, source))
        width, height = image.size
        if drafted:
            is_turned = (width >= height) != (full_size[0] >= full_size[1])
            width, height = full_size[::-1] if is_turned else full_size
        grey = _flattened(image).convert("L")
        pixels = np.asarray(_reduced(grey))
        return Page(number, pixels, width, height, pixel_shape=_pixel_shape(image))


def _pixel_shape(image: Image.Image) -> tuple[float, float]:
    """Square, where the file states no resolution that could be true."""
    across, down = map(float, image.info.get("dpi", (1, 1)))
    is_credible = 0 < across < MAX_PIXEL_ASPECT * down < MAX_PIXEL_ASPECT**2 * across
    return (1, across / down) if is_credible else (1, 1)


def load_colour(source: Source, number: int, *, reduced: bool = False) -> Image.Image:
    """The upright page in RGB.

    Of its metadata, only the colour profile and the resolution are kept.
    """
    with _opened(source) as image:
        _go_to(image, number)
        if reduced:
            _draft(image, "RGB")
        image = _upright(_decoded(image, source))
        names = filter(image.info.get, ("icc_profile", "dpi"))
        kept: dict[Any, Any] = {name: image.info[name] for name in names}
        profile = kept.get("icc_profile")
        image = _flattened(image)
        if profile and profile[16:20] != b"RGB ":
            image = _to_srgb(image, kept.pop("icc_profile"))
        image = image if image.mode == "RGB" else image.convert("RGB")
        image.info = kept
        return _reduced(image) if reduced else image


def colour_pixels(source: Source, number: int) -> np.ndarray:
    return np.asarray(load_colour(source, number, reduced=True))


def decode_ahead(source: Source) -> Callable[[], Image.Image]:
    """A single picture's colours are decoded on a spare core while its greys are read.

    The call gives them.
    """
    if thread_count() == 1:
        return lambda: load_colour(source, 1)
    executor = ThreadPoolExecutor(1)
    ahead = executor.submit(_load_if_small, source)
    executor.shutdown(wait=False)
    return lambda: ahead.result() or load_colour(source, 1)


def _load_if_small(source: Source) -> Image.Image | None:
    """A huge picture is not held in memory twice."""
    with _opened(source) as image:
        is_small = _shrinkage(image) == 1
    return load_colour(source, 1) if is_small else None


def _to_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    try:
        srgb = ImageCms.createProfile("sRGB")
        own = io.BytesIO(profile)
        return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    except ImageCms.PyCMSError:
        return image


def _flattened(image: Image.Image) -> Image.Image:
    """Eight bits a channel, with no transparency."""
    if image.mode.startswith("I") or image.mode == "F":
        levels = np.asarray(image)
        top = next(
            (top for top in (1, 255, 4095, 65535) if levels.max() <= top), levels.max()
        )
        return Image.fromarray(
            np.clip(levels * np.float32(255 / top), 0, 255).astype(np.uint8)
        )
    if not image.has_transparency_data:
        return image
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    if alpha.getextrema()[0] == 255:
        return image.convert("RGB")
    counts = np.array(image.convert("L").histogram(alpha))
    mostly_clear = counts.sum() < image.width * image.height / 2
    light_ink = mostly_clear and counts @ np.arange(256) > LIGHT_INK * counts.sum()
    ground = Image.new("RGB", image.size, "black" if light_ink else "white")
    ground.paste(image, mask=alpha)
    return ground


def excerpt(source: Source, number: int) -> bytes:
    with _opened(source) as image:
        if image.format != "TIFF":
            return source.read()
    return encode(load_colour(source, number))


def encode(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    # A fax needs it.
    image.save(
        buffer, "TIFF", **({"dpi": image.info["dpi"]} if "dpi" in image.info else {})
    )
    return buffer.getvalue()


def from_image(image: Image.Image) -> Source:
    limits.check_pixels(*image.size)
    try:
        return Source(
            "image", encode(_flattened(_upright(image)).convert("RGB")), is_pixels=True
        )
    except (OSError, ValueError):
        raise SopaError("damaged_picture") from None


def from_array(array: np.ndarray) -> Source:
    """Grey, RGB or RGBA: bytes, 16-bit integers, booleans, or floats up to 1."""
    if array.shape[2:] == (1,):
        array = array[..., 0]
    has_its_shape = array.ndim >= 2 and array.shape[2:] in ((), (3,), (4,))
    if not (array.size and has_its_shape and array.dtype.kind in "buif"):
        raise SopaError("bad_array", shape=str(array.shape))
    limits.check_pixels(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        top = next((top for top in (1, 255) if array.max() <= top), 65535)
        array = np.clip(np.nan_to_num(array * (255 / top)), 0, 255).astype(np.uint8)
    return Source("array", encode(Image.fromarray(array)), is_pixels=True)
