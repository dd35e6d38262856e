"""The server's parts, put together: its workers, guards, routes and page."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from sopaletras.batch.readings import PAGE_SECONDS
from sopaletras.report.printable import printable
from sopaletras.runtime.cores import usable_cores
from sopaletras.values import PageResult, SopaError
from sopaletras.values.options import Meanings
from sopaletras.values.records import json_schemas
from sopaletras.web import schema
from sopaletras.web.guards import Access, Admission, language, refusal
from sopaletras.web.jobs import Jobs
from sopaletras.web.requests import told
from sopaletras.web.routes import REFERENCE, router

MAX_WORKERS = 4
PLACES_PER_WORKER = 3  # requests that are running, waiting or still uploading
STATUSES = {
    "too_many_bytes": 413,
    "bad_record": 422,
    "bad_request": 422,
    "request_too_long": 504,
}


async def _bad_input(request: Request, error: SopaError) -> Response:
    return refusal(STATUSES.get(error.notice.key, 400), told(error, language(request)))


async def _bad_shape(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"]))
    return refusal(422, printable(f"{field}: {first['msg']}"))


def create_app(key: str | None = None, meanings: Meanings | None = None) -> FastAPI:
    """With a `key`, any address of this machine serves the requests that carry it."""
    workers = min(usable_cores(), MAX_WORKERS)
    jobs = Jobs(workers, 2 * workers * PLACES_PER_WORKER, PAGE_SECONDS)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        jobs.pool.warm_up()
        yield
        jobs.close()

    # The interactive documentation is off: its page loads scripts from another site.
    app = FastAPI(
        title="sopaletras",
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )

    app.state.jobs, app.state.meanings = jobs, meanings
    app.exception_handler(SopaError)(_bad_input)
    app.exception_handler(RequestValidationError)(_bad_shape)
    app.include_router(router)
    # FastAPI keeps the document that it made.
    schemas = app.openapi()["components"]["schemas"]
    schemas |= json_schemas(PageResult, REFERENCE)
    schemas |= msgspec.json.schema_components(
        [schema.Placing, schema.Making], ref_template=REFERENCE
    )[1]
    # Some Windows registries say otherwise, and modules then fail to load.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Admission, places=workers * PLACES_PER_WORKER)
    app.add_middleware(Access, key=key)
    return app
