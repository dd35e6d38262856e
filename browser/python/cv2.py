"""The calls of OpenCV's Python binding that sopaletras makes, answered by OpenCV.js."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np
from bridge import decodeJpeg, drawText, encodeJpeg, nearest, opencv
from pyodide.ffi import to_js

Array = np.ndarray
Pair = Sequence[int]
DEPTHS = list(map(np.dtype, ("u1", "i1", "u2", "i2", "i4", "f4", "f8")))
CHANNEL_STEP = opencv.CV_8UC2 - opencv.CV_8UC1
LINEAR, CONSTANT, DEFAULT_BORDER = (
    opencv.INTER_LINEAR,
    opencv.BORDER_CONSTANT,
    opencv.BORDER_DEFAULT,
)
IMREAD_GRAYSCALE, IMWRITE_JPEG_QUALITY = 0, 1
JPEG_QUALITY = 95
SMOOTHED_EDGE = 3  # pixels past a line's own
OUT = object()  # stands for an argument that the call fills in


def __getattr__(name: str) -> Any:
    """A constant."""
    return getattr(opencv, name if name.isupper() else f"no {name}")


def _mat(array: Array) -> Any:
    array = np.ascontiguousarray(array)
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = opencv.Mat.new(
        rows, columns, DEPTHS.index(array.dtype) + CHANNEL_STEP * (channels - 1)
    )
    mat.data.assign(array.reshape(-1).view(np.uint8))
    return mat


def _array(mat: Any) -> Array:
    array = np.empty((mat.rows, mat.cols, mat.channels()), DEPTHS[mat.depth()])
    mat.data.assign_to(array.reshape(-1).view(np.uint8))
    return array[..., 0] if array.shape[2] == 1 else array


def _taken(mat: Any) -> Array | None:
    """Its memory is freed."""
    array = None if mat.empty() else _array(mat)
    mat.delete()
    return array


def _passed(value: Any, stack: ExitStack) -> Any:
    if isinstance(value, list):
        made = opencv.MatVector.new()
        for array in value:
            made.push_back(_passed(array, stack))
    elif isinstance(value, np.ndarray) or value is OUT:
        made = _mat(value) if isinstance(value, np.ndarray) else opencv.Mat.new()
    elif isinstance(value, dict | tuple):
        return to_js(value)
    else:
        return value.item() if isinstance(value, np.generic) else value
    stack.callback(made.delete)
    return made


def _call(name: str, *arguments: Any, into: Array | None = None) -> Any:
    """What it returns, if anything, and each `OUT`.

    A call that draws `into` an array has that for its first argument.
    """
    with ExitStack() as stack:
        passed = [_passed(value, stack) for value in arguments]
        returned = getattr(opencv, name)(*passed)
        if into is not None:
            into[...] = _array(passed[0])
        pairs = zip(passed, arguments, strict=True)
        outputs = [_array(mat) for mat, value in pairs if value is OUT]
    outputs = outputs if returned is None else [returned, *outputs]
    return outputs[0] if len(outputs) == 1 else tuple(outputs)


def _size(size: Pair | None) -> dict[str, int]:
    width, height = (0, 0) if size is None else size
    return {"width": int(width), "height": int(height)}


def _point(point: Sequence[float]) -> dict[str, float]:
    return {"x": float(point[0]), "y": float(point[1])}


def _points(points: Array) -> Array:
    return points.reshape(-1, 1, 2)


def _colour(colour: Any) -> tuple[float, ...]:
    return (*np.ravel(colour).tolist(), 0, 0, 0)[:4]


def _like(value: Any, array: Array) -> Array:
    return value if isinstance(value, np.ndarray) else np.full_like(array, value)


def absdiff(first: Array, second: Array) -> Array:
    return _call("absdiff", first, _like(second, first), OUT)


def subtract(first: Array, second: Array) -> Array:
    return _call("subtract", first, _like(second, first), OUT)


def divide(first: Array, second: Array, scale: float = 1) -> Array:
    return _call("divide", first, second, OUT, scale)


def max(first: Array, second: Array | float) -> Array:
    return _call("max", first, _like(second, first), OUT)


def compare(first: Array, second: Array, operation: int) -> Array:
    return _call("compare", first, second, OUT, operation)


def convertScaleAbs(array: Array, alpha: float = 1, beta: float = 0) -> Array:
    return _call("convertScaleAbs", array, OUT, alpha, beta)


def LUT(array: Array, table: Array) -> Array:
    return _call("LUT", array, table, OUT)


def cvtColor(array: Array, code: int) -> Array:
    return _call("cvtColor", array, OUT, code)


def transform(array: Array, matrix: Array) -> Array:
    return _call("transform", array, OUT, matrix)


def split(array: Array) -> list[Array]:
    return list(np.moveaxis(array, 2, 0))


def copyTo(source: Array, mask: Array, target: Array) -> None:
    target[mask > 0] = source[mask > 0]


def mean(array: Array, mask: Array) -> Sequence[float]:
    return _call("mean", array, mask).to_py()


def integral(array: Array) -> Array:
    return _call("integral", array, OUT)


def blur(array: Array, size: Pair) -> Array:
    return _call("blur", array, OUT, _size(size))


def boxFilter(
    array: Array, depth: int, size: Pair, *, normalize: bool, borderType: int
) -> Array:
    window = (_size(size), _point((-1, -1)))
    return _call("boxFilter", array, OUT, depth, *window, normalize, borderType)


def GaussianBlur(array: Array, size: Pair, sigma: float) -> Array:
    return _call("GaussianBlur", array, OUT, _size(size), sigma)


def medianBlur(array: Array, side: int) -> Array:
    return _call("medianBlur", array, OUT, side)


def dilate(array: Array, kernel: Array, anchor: Pair = (-1, -1)) -> Array:
    return _call("dilate", array, OUT, kernel, _point(anchor))


def erode(array: Array, kernel: Array, anchor: Pair = (-1, -1)) -> Array:
    return _call("erode", array, OUT, kernel, _point(anchor))


def morphologyEx(array: Array, operation: int, kernel: Array) -> Array:
    return _call("morphologyEx", array, OUT, operation, kernel)


def resize(
    array: Array,
    size: Pair | None,
    *,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = LINEAR,
) -> Array:
    return _call("resize", array, OUT, _size(size), fx, fy, interpolation)


def remap(
    array: Array, x: Array, y: Array, interpolation: int, borderMode: int = CONSTANT
) -> Array:
    return _call("remap", array, OUT, x, y, interpolation, borderMode)


def warpPerspective(
    array: Array,
    matrix: Array,
    size: Pair,
    flags: int = LINEAR,
    borderMode: int = CONSTANT,
) -> Array:
    return _call("warpPerspective", array, OUT, matrix, _size(size), flags, borderMode)


def calcOpticalFlowFarneback(
    first: Array, second: Array, flow: Array, *settings: float
) -> Array:
    return _call("calcOpticalFlowFarneback", first, second, OUT, *settings)


def perspectiveTransform(points: Array, matrix: Array) -> Array:
    return _call("perspectiveTransform", points, OUT, matrix)


def getPerspectiveTransform(corners: Array, targets: Array) -> Array | None:
    return _taken(_call("getPerspectiveTransform", corners, targets))


def getRotationMatrix2D(middle: Pair, degrees: float, scale: float) -> Array | None:
    return _taken(_call("getRotationMatrix2D", _point(middle), degrees, scale))


def findHomography(points: Array, targets: Array) -> tuple[Array | None, None]:
    return _taken(_call("findHomography", _points(points), _points(targets))), None


def connectedComponentsWithStats(
    mask: Array, connectivity: int = 8, ltype: int = opencv.CV_32S
) -> tuple[Any, ...]:
    return _call(
        "connectedComponentsWithStats", mask, OUT, OUT, OUT, connectivity, ltype
    )


def findContours(
    mask: Array, mode: int, method: int
) -> tuple[list[Array | None], None]:
    with ExitStack() as stack:
        found = _passed([], stack)
        _call("findContours", mask, found, OUT, mode, method)
        return [_taken(found.get(at)) for at in range(found.size())], None


def boundingRect(array: Array) -> tuple[int, int, int, int]:
    box = _call("boundingRect", array)
    return box.x, box.y, box.width, box.height


def contourArea(points: Array) -> float:
    return _call("contourArea", _points(points))


def convexHull(points: Array) -> Array:
    return _call("convexHull", _points(points), OUT)


def intersectConvexConvex(first: Array, second: Array) -> tuple[float, Array]:
    return _call("intersectConvexConvex", _points(first), _points(second), OUT)


def pointPolygonTest(polygon: Array, point: Sequence[float], measures: bool) -> float:
    return _call("pointPolygonTest", _points(polygon), _point(point), measures)


def _covered(
    array: Array, points: Array, shift: int = 0, margin: int = 0
) -> tuple[Array, Array]:
    """The part that a drawing covers, which alone goes to OpenCV, and its corner."""
    pixels = points.reshape(-1, 2) >> shift
    left, top = corner = (pixels.min(0) - margin).clip(0)
    right, bottom = (pixels.max(0) + margin + 1).clip(0)
    return array[top:bottom, left:right], corner << shift


def fillConvexPoly(array: Array, points: Array, colour: Any) -> None:
    part, corner = _covered(array, points)
    if part.size:
        moved = _points(points - corner)
        _call("fillConvexPoly", part, moved, _colour(colour), into=part)


def fillPoly(
    array: Array,
    polygons: list[Array],
    colour: Any,
    lineType: int = opencv.LINE_8,
    shift: int = 0,
) -> None:
    polygons = list(map(_points, polygons))
    _call("fillPoly", array, polygons, _colour(colour), lineType, shift, into=array)


def polylines(
    array: Array, lines: list[Array], closed: bool, colour: Any, *style: int
) -> None:
    width, _, shift = style
    part, corner = _covered(array, np.vstack(lines), shift, width + SMOOTHED_EDGE)
    if part.size:
        moved = [_points(line - corner) for line in lines]
        _call("polylines", part, moved, closed, _colour(colour), *style, into=part)


# OpenCV.js lacks the rest, which the browser or a small library does.


def FontFace(name: str) -> str:
    return f"{name}-serif"


def putText(
    ink: Array, text: str, start: Pair, _: Any, face: str, size: int, weight: int
) -> None:
    """White, on a grey picture that is black."""
    drawn = drawText(text, *start, f"{weight} {size}px {face}", *ink.shape[::-1])
    ink[...] = np.frombuffer(drawn.to_bytes(), np.uint8)[3::4].reshape(ink.shape)


def imencode(
    suffix: str, array: Array, settings: Pair = (IMWRITE_JPEG_QUALITY, JPEG_QUALITY)
) -> tuple[bool, Array]:
    assert (suffix, settings[0]) == (".jpg", IMWRITE_JPEG_QUALITY)
    pixels = np.empty((*array.shape[:2], 4), np.uint8)  # RGBA
    for channel in range(3):
        pixels[..., channel] = array if array.ndim == 2 else array[..., 2 - channel]
    encoded = encodeJpeg(pixels, settings[1])
    return True, np.frombuffer(encoded.to_bytes(), np.uint8)


def imdecode(data: Array, mode: int) -> Array:
    """A grey JPEG."""
    assert mode == IMREAD_GRAYSCALE
    decoded = decodeJpeg(to_js(data))
    return np.frombuffer(decoded.data.to_bytes(), np.uint8)[1::4].reshape(
        decoded.height, decoded.width
    )


class flann:
    class Index:
        def __init__(self, points: Array, _: dict[str, int]) -> None:
            self._order = np.argsort(points[:, 0], kind="stable")
            self._points = to_js(points[self._order].reshape(-1))

        def knnSearch(
            self, queries: Array, count: int, params: dict[str, int]
        ) -> tuple[Array, None]:
            found = nearest(self._points, to_js(queries.reshape(-1)), count)
            return self._order[
                np.frombuffer(found.to_bytes(), np.int32).reshape(-1, count)
            ], None
