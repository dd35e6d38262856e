"""The page's requests, as the site's worker hands them over.

The server's routes call the same functions.
"""

import gc
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from pyodide.ffi import to_js

from sopaletras.batch.run import Run
from sopaletras.batch.workers import InProcess
from sopaletras.classroom.grading.run import for_grading
from sopaletras.classroom.pupils.names import shown_columns
from sopaletras.inputs.source import Decoded, Source
from sopaletras.values import SopaError, say, text
from sopaletras.web import downloads, flat_copies, requests, schema

Fields = dict[str, Any]
Sources = dict[str, list[Source]]
RGBA = 4


def answer(
    route: str, fields: str, files: Any, lang: str, on_read: Callable[[], None]
) -> Iterator[Any]:
    """Each reply as it comes: JSON, a file, or an error. `on_read` is called for each
    page that has been read.
    """
    try:
        given = json.loads(fields)
        password = given.pop("password", None)
        sources = {
            name: [_source(file, password) for file in own]
            for name, own in files.object_entries()
        }
        if route in ("solve", "grade"):
            yield from (
                to_js({"json": json.dumps(page)})
                for page in _pages(route, given, sources, lang, on_read)
            )
        elif route in ("place", "names", "columns", "flat", "list"):
            yield to_js({"json": json.dumps(_json(route, given, sources))})
        else:
            made = _download(route, given, sources.get("file", []), lang)
            yield to_js({"content": made.content, "type": made.media_type})
    except SopaError as error:
        yield to_js({"detail": requests.without_flags(say(error.notice, lang))})
    except ModuleNotFoundError:  # such as the reader of Word files
        yield to_js({"detail": text("not_on_the_site", lang)})
    finally:
        gc.collect()  # or a picture that a cycle holds is still there beside the next


def _source(file: Any, password: str | None) -> Source:
    source = Source(file.name, file.bytes.to_bytes(), password or None)
    if not hasattr(file, "pixels"):
        return source
    pixels = np.empty((file.pixels.height, file.pixels.width, RGBA), np.uint8)
    file.pixels.data.assign_to(pixels.reshape(-1))
    del file.pixels
    return replace(source, decoded=Decoded(pixels[..., :3], *file.size))


def _pages(
    route: str, given: Fields, sources: Sources, lang: str, on_read: Callable[[], None]
) -> Iterator[Fields]:
    for source in (each for own in sources.values() for each in own):
        _check_decoded(source)
    options = requests.options_of(given, lang)
    if route == "grade":
        options = for_grading(options, *sources.get("blank", []))
    run = Run(sources["file"], replace(options, executor=InProcess()))
    for _, result in run.pages(on_read):
        yield requests.for_the_page(result, run.page_count, lang)


def _check_decoded(source: Source) -> None:
    if source.decoded is None and source.kind() == "picture":
        raise SopaError("browser_cannot_decode")


def _json(route: str, given: Fields, sources: Sources) -> object:
    if route == "names":
        return requests.names(sources["file"][0], given.get("name_columns"))
    if route == "columns":
        return shown_columns(sources["file"][0])
    if route == "flat":
        results = schema.page_results(given["records"])
        return flat_copies.flat_view(sources["file"][0], results)
    if route == "list":
        _check_decoded(sources["file"][0])
        placing = schema.parsed(given["puzzle"], schema.Placing)
        return requests.list_in(sources["file"][0], placing)
    return requests.place(schema.parsed(given, schema.Placing))


def _download(
    route: str, given: Fields, sources: list[Source], lang: str
) -> downloads.Download:
    for source in sources:
        _check_decoded(source)
    if route == "preview":
        return flat_copies.preview(sources[0], given["page"])
    if route == "bind":
        return flat_copies.bound(sources)
    if route == "make":
        return downloads.worksheets(schema.parsed(given, schema.Making), lang)
    results = schema.page_results(given.pop("records"))
    if route == "draw":
        return flat_copies.marked(
            sources[0], results, schema.parsed(given, schema.Drawing), lang
        )
    return downloads.REPORTS[route](results, lang)
