"""The routes. None keeps anything between requests."""

import json
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

import msgspec
from fastapi import FastAPI, Form, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import StreamingResponse
from fastapi.staticfiles import StaticFiles

from sopaletras.batch.run import PAGE_SECONDS, Run, RunOptions
from sopaletras.inputs import limits
from sopaletras.inputs.pupils import shown_columns
from sopaletras.inputs.source import Source
from sopaletras.report.printable import printable
from sopaletras.runtime.cores import usable_cores
from sopaletras.values import PageResult, SopaError, say
from sopaletras.values.options import Meanings
from sopaletras.values.records import json_schemas
from sopaletras.web import downloads, flat_copies, requests, schema
from sopaletras.web.guards import Access, Admission, language, refusal
from sopaletras.web.jobs import Job, Jobs

MAX_WORKERS = 4
PLACES_PER_WORKER = 3  # requests that are running, waiting or still uploading
LINES = "application/x-ndjson"
STATUSES = {
    "too_many_bytes": 413,
    "bad_record": 422,
    "bad_request": 422,
    "request_too_long": 504,
}
MAX_NAME = 200  # characters

Result = TypeVar("Result")
OptionalText = Annotated[str | None, Form()]
Switch = Annotated[bool, Form()]

REFERENCE = "#/components/schemas/{name}"
PAGES = {"type": "array", "items": {"$ref": REFERENCE.format(name="PageResult")}}
REPORTS = {
    "key": "The compact answer key of these page records, as a PDF.",
    "check": "The proof-reader's findings on these page records, as CSV.",
    "scores": "The scores of these graded page records, as CSV.",
    "workbook": "The scores of these graded page records, as an Excel workbook.",
}


def _named(name: str) -> dict[str, Any]:
    return {"$ref": REFERENCE.format(name=name)}


def _taking(shape: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"content": {"application/json": {"schema": shape}}}}


def _replying(shape: dict[str, Any]) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {"application/json": {"schema": shape}}}}


async def _source(file: UploadFile, password: str | None) -> Source:
    limits.check_bytes(file.size or 0, limits.MAX_UPLOAD_BYTES)
    name = PurePosixPath((file.filename or "").replace("\\", "/")).name[-MAX_NAME:]
    return Source(name or "upload", await file.read(), password or None)


def _json(content: object) -> Response:
    return Response(json.dumps(content), media_type="application/json")


def _file(made: downloads.Download) -> Response:
    return Response(made.content, media_type=made.media_type)


def _told(error: SopaError, request: Request) -> str:
    return requests.without_flags(say(error.notice, language(request)))


def create_app(key: str | None = None, meanings: Meanings | None = None) -> FastAPI:
    """With a `key`, any address of this machine is served, and only to requests that
    carry it.
    """
    workers = min(usable_cores(), MAX_WORKERS)
    jobs = Jobs(workers, 2 * workers * PLACES_PER_WORKER, PAGE_SECONDS)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        jobs.pool.warm_up()
        yield
        jobs.close()

    async def off_loop(request: Request, work: Callable[[], Result]) -> Result:
        async with jobs.serving(request) as job:
            return await job.run(work)

    # The interactive documentation is off: its page loads scripts from another site.
    app = FastAPI(
        title="sopaletras",
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )

    @app.exception_handler(SopaError)
    async def bad_input(request: Request, error: SopaError) -> Response:
        return refusal(STATUSES.get(error.notice.key, 400), _told(error, request))

    @app.exception_handler(RequestValidationError)
    async def bad_shape(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refusal(
            422, printable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
        )

    async def results_of(
        request: Request, source: Source, options: Callable[[], RunOptions]
    ) -> Response:
        """An array of records or, for the page, a line for each as it comes."""
        job = Job(jobs)
        if meanings:
            meanings.try_again()

        def start() -> Run:
            return Run(
                [source],
                replace(
                    own := options(),
                    executor=job,
                    solve=replace(own.solve, meanings=meanings),
                ),
            )

        async def lines(run: Run) -> AsyncIterator[str]:
            async with jobs.serving(request, job):
                try:
                    async for result in job.each(iter(run)):
                        yield (
                            json.dumps(
                                requests.for_the_page(
                                    result, run.page_count, language(request)
                                )
                            )
                            + "\n"
                        )
                except SopaError as error:
                    yield json.dumps({"detail": _told(error, request)}) + "\n"

        if LINES in request.headers.get("accept", ""):
            return StreamingResponse(lines(await job.run(start)), media_type=LINES)
        async with jobs.serving(request, job):
            return await job.run(
                lambda: _json([result.to_dict() for result in start()])
            )

    @app.post("/api/solve", responses=_replying(PAGES))
    async def solve(
        request: Request,
        file: UploadFile,
        words: OptionalText = None,
        region: OptionalText = None,
        pages: OptionalText = None,
        password: OptionalText = None,
        *,
        discover: Switch = False,
        marks: Switch = False,
    ) -> Response:
        """Solve a picture, a PDF or a text puzzle.

        A file that cannot be read gives one record with status `error`.
        """
        options = partial(
            requests.run_options,
            requests.Reading(words, region, pages, discover, marks),
            language(request),
        )
        return await results_of(request, await _source(file, password), options)

    @app.post("/api/grade", responses=_replying(PAGES))
    async def grade(
        request: Request,
        file: UploadFile,
        blank: UploadFile | None = None,
        words: OptionalText = None,
        pages: OptionalText = None,
        password: OptionalText = None,
    ) -> Response:
        """Say which words a pen has marked on each of a class's sheets."""
        sheet = await _source(blank, password) if blank else None

        def options() -> RunOptions:
            return requests.grading(
                requests.run_options(
                    requests.Reading(words, pages=pages), language(request)
                ),
                sheet,
            )

        return await results_of(request, await _source(file, password), options)

    @app.post(
        "/api/place",
        responses=_replying(_named("Puzzle")),
        openapi_extra=_taking(_named("Placing")),
    )
    async def place(request: Request) -> Response:
        """Place words in a corrected grid, with no OCR."""
        body = await request.body()
        return await off_loop(
            request, lambda: _json(requests.place(schema.parsed(body, schema.Placing)))
        )

    @app.post(
        "/api/make", response_class=Response, openapi_extra=_taking(_named("Making"))
    )
    async def make(request: Request) -> Response:
        """Worksheets or their key, as a PDF."""
        making = schema.parsed(await request.body(), schema.Making)
        return _file(
            await off_loop(
                request, lambda: downloads.worksheets(making, language(request))
            )
        )

    async def report(request: Request) -> Response:
        write, body = (
            downloads.REPORTS[request.url.path.rpartition("/")[2]],
            await request.body(),
        )
        return _file(
            await off_loop(
                request, lambda: write(schema.page_results(body), language(request))
            )
        )

    for name, about in REPORTS.items():
        app.post(
            f"/api/{name}",
            description=about,
            response_class=Response,
            openapi_extra=_taking(PAGES),
        )(report)

    @app.post("/api/names")
    async def names(
        request: Request, file: UploadFile, name_columns: OptionalText = None
    ) -> list[str]:
        """The pupils' names in a text file, a table or a document."""
        source = await _source(file, None)
        return await off_loop(request, partial(requests.names, source, name_columns))

    @app.post("/api/columns")
    async def columns(request: Request, file: UploadFile) -> list[str]:
        """The first cells of each column of a class list."""
        source = await _source(file, None)
        return await off_loop(request, partial(shown_columns, source))

    @app.post("/api/bind", response_class=Response)
    async def bind(request: Request, file: list[UploadFile]) -> Response:
        """Photos and scans as one PDF, which can be graded as one class."""
        sources = [await _source(each, None) for each in file]
        return _file(await off_loop(request, lambda: flat_copies.bound(sources)))

    @app.post("/api/draw", response_class=Response)
    async def draw(
        request: Request,
        file: UploadFile,
        records: Annotated[UploadFile | str, Form()],
        format: Annotated[Literal["pdf", "png", "jpg"] | None, Form()] = None,
        style: Annotated[Literal["colour", "bw"], Form()] = "colour",
        show: Annotated[Literal["answers", "remaining", "grades"], Form()] = "answers",
        sheet: Annotated[int | None, Form(ge=1)] = None,
        password: OptionalText = None,
        *,
        hint: Switch = False,
        upright: Switch = False,
    ) -> Response:
        """Mark a file from its page records: a JSON array, as a field or, past 1 MB, as
        a file.
        """
        source = await _source(file, password)
        data = records if isinstance(records, str) else await records.read()
        drawing = schema.Drawing(format, style, show, hint, upright, sheet)
        made = await off_loop(
            request,
            lambda: downloads.marked(
                source, schema.page_results(data), drawing, language(request)
            ),
        )
        label = "graded" if show == "grades" else "solved"
        name = quote(
            f"{Path(source.name).stem}.{label}{made.suffix}", safe="", errors="replace"
        )
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(made.content, headers=headers, media_type=made.media_type)

    @app.post("/api/preview", response_class=Response)
    async def preview(
        request: Request,
        file: UploadFile,
        page: Annotated[int, Form(ge=1)] = 1,
        password: OptionalText = None,
    ) -> Response:
        """One page as an upright JPEG with no marks, for showing under them."""
        source = await _source(file, password)
        return _file(await off_loop(request, lambda: flat_copies.preview(source, page)))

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
