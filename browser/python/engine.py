"""The page's requests, as the site's worker hands them over.

The server's routes call the same functions.
"""

import gc
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from pyodide.ffi import to_js

from sopaletras.batch.run import Run
from sopaletras.batch.workers import InProcess
from sopaletras.classroom.pupils.names import shown_columns
from sopaletras.inputs.source import Decoded, Source
from sopaletras.values import SopaError, text
from sopaletras.web import downloads, flat_copies, piles, requests, schema
from sopaletras.web.schema import parsed

Fields = dict[str, Any]
RGBA = 4
PLAIN_TIFF, TIFF_TAG_BYTES = 42, 12

gc.freeze()  # what was imported stays, and need not be gone through again


def answer(route: str, fields: str, files: Any, lang: str) -> Iterator[Any]:
    """Each reply as it comes: JSON, a file, or an error."""
    try:
        given = json.loads(fields)
        password = given.pop("password", None)
        sources = [_source(file, password) for file in files]
        for reply in _replies(route, given, sources, lang):
            if isinstance(reply, downloads.Download):
                yield to_js({"content": reply.content, "type": reply.media_type})
            else:
                yield to_js({"json": json.dumps(reply)})
    except SopaError as error:
        yield to_js({"detail": requests.told(error, lang)})
    except ModuleNotFoundError:  # such as the reader of Word files
        yield to_js({"detail": text("not_on_the_site", lang)})
    finally:
        gc.collect()  # or a picture that a cycle holds is still there beside the next


def _source(file: Any, password: str | None) -> Source:
    source = Source(file.name, file.bytes.to_bytes(), password or None)
    if source.kind() != "picture":
        return source
    _check_decoded(source.read(), is_decoded=hasattr(file, "strips"))
    pixels, top = np.empty((*file.shape, 3), np.uint8), 0
    for strip in file.strips():
        rows = np.frombuffer(strip.to_bytes(), np.uint8).reshape(
            -1, file.shape[1], RGBA
        )
        for channel in range(3):  # which is far quicker than all at once
            pixels[top : top + len(rows), :, channel] = rows[..., channel]
        top += len(rows)
    return replace(source, decoded=Decoded(pixels, *file.size))


def _check_decoded(data: bytes, *, is_decoded: bool) -> None:
    if not is_decoded:
        is_common = data.startswith((b"\xff\xd8", b"\x89PNG"))  # in every browser
        raise SopaError("damaged_picture" if is_common else "browser_cannot_decode")
    if data.startswith((b"II", b"MM")) and not _is_lone_tiff(data):
        raise SopaError("browser_cannot_decode")


def _is_lone_tiff(data: bytes) -> bool:
    """A browser that opens a TIFF gives its first page alone, and does not say so."""

    def number(at: int, size: int) -> int:
        order: Any = "little" if data.startswith(b"II") else "big"
        return int.from_bytes(data[at : at + size], order)

    tags = number(4, 4)
    after_tags = tags + 2 + TIFF_TAG_BYTES * number(tags, 2)
    return number(2, 2) == PLAIN_TIFF and not number(after_tags, 4)


def _replies(
    route: str, given: Fields, sources: list[Source], lang: str
) -> Iterable[object]:
    if route == "solve":
        options = requests.options_of(given, lang)
        return requests.pages_of(Run(sources, replace(options, executor=InProcess())))
    if route == "read":
        options = piles.reading_options(lang)
        return piles.readings_of(Run(sources, replace(options, executor=InProcess())))
    results = schema.page_results(given.get("records", []))
    routes: dict[str, Callable[[], object]] = {
        "bind": lambda: flat_copies.bound(sources),
        "columns": lambda: shown_columns(sources[0]),
        "draw": lambda: flat_copies.marked(
            sources[0], results, parsed(given, schema.Drawing), lang
        ),
        "flat": lambda: flat_copies.flat_view(sources[0], results),
        "list": lambda: requests.list_in(
            sources[0], parsed(given["puzzle"], schema.Placing)
        ),
        "make": lambda: downloads.worksheets(parsed(given, schema.Making), lang),
        "names": lambda: requests.names(sources[0], given.get("name_columns")),
        "pile": lambda: piles.graded(parsed(json.dumps(given), schema.Grading), lang),
        "place": lambda: requests.place(parsed(given, schema.Placing)),
        "preview": lambda: flat_copies.preview(sources[0], given["page"]),
    }
    return [
        routes[route]() if route in routes else downloads.REPORTS[route](results, lang)
    ]
