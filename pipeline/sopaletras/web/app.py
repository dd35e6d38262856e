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

from fastapi import FastAPI, Form, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from sopaletras.batch.arguments import solve_options
from sopaletras.batch.grading import for_grading
from sopaletras.batch.run import PAGE_SECONDS, Run, RunOptions
from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.report.printable import printable
from sopaletras.runtime.cores import usable_cores
from sopaletras.values import PageResult, SopaError, say
from sopaletras.values.options import DrawOptions, Meanings, ReadOptions, parse_pages, parse_region
from sopaletras.values.records import json_schemas
from sopaletras.web import schema, work
from sopaletras.web.guards import Access, Admission, language, refusal
from sopaletras.web.jobs import Job, Jobs

MAX_WORKERS = 4
PLACES_PER_WORKER = 3  # requests that are running, waiting or still uploading
LINES = "application/x-ndjson"
STATUSES = {"too_many_bytes": 413, "bad_record": 422, "request_too_long": 504}
MAX_NAME = 200  # characters

Result = TypeVar("Result")
OptionalText = Annotated[str | None, Form()]
Switch = Annotated[bool, Form()]
Records = list[dict[str, Any]]

REFERENCE = "#/components/schemas/{name}"
PAGES = {"type": "array", "items": {"$ref": REFERENCE.format(name="PageResult")}}
TAKES_PAGES = {"requestBody": {"content": {"application/json": {"schema": PAGES}}}}


def _replying(shape: dict[str, Any]) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {"application/json": {"schema": shape}}}}


def _results(records: Records) -> list[PageResult]:
    return list(map(schema.page_result, records))


def _run_options(
    words: str | None, region: str | None, pages: str | None, discover: bool, marks: bool, lang: str
) -> RunOptions:
    typed = words if words and words.strip() else None
    return RunOptions(
        ReadOptions(region=parse_region(region) if region else None, lists=typed is None, pen=marks),
        replace(solve_options(typed, discover, None, lang), marks=marks),
        DrawOptions(format="none"),
        parse_pages(pages) if pages else None,
    )


async def _source(file: UploadFile, password: str | None) -> Source:
    limits.check_bytes(file.size or 0, limits.MAX_UPLOAD_BYTES)
    name = PurePosixPath((file.filename or "").replace("\\", "/")).name[-MAX_NAME:]
    return Source(name or "upload", await file.read(), password or None)


def _json(content: object) -> Response:
    return Response(json.dumps(content), media_type="application/json")


def create_app(key: str | None = None, meanings: Meanings | None = None) -> FastAPI:
    """With a `key`, any address of this machine is served, and only to requests that carry it."""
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
    app = FastAPI(title="sopaletras", version="1", docs_url=None, redoc_url=None, lifespan=lifespan)

    @app.exception_handler(SopaError)
    async def bad_input(request: Request, error: SopaError) -> Response:
        return refusal(STATUSES.get(error.notice.key, 400), say(error.notice, language(request)))

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(ValidationError)
    async def bad_shape(_: Request, error: ValidationError) -> Response:
        first = error.errors()[0]
        return refusal(422, printable(f"{'.'.join(map(str, first['loc']))}: {first['msg']}"))

    async def results_of(request: Request, source: Source, options: Callable[[], RunOptions]) -> Response:
        """An array of records or, for the page, a line for each as it comes."""
        job = Job(jobs)
        if meanings:
            meanings.try_again()

        def start() -> Run:
            return Run([source], replace(own := options(), executor=job, solve=replace(own.solve, meanings=meanings)))

        async def lines(run: Run) -> AsyncIterator[str]:
            async with jobs.serving(request, job):
                try:
                    async for result in job.each(iter(run)):
                        yield json.dumps(work.for_the_page(result) | {"total": run.page_count}) + "\n"
                except SopaError as error:
                    yield json.dumps({"detail": say(error.notice, language(request))}) + "\n"

        if LINES in request.headers.get("accept", ""):
            return StreamingResponse(lines(await job.run(start)), media_type=LINES)
        async with jobs.serving(request, job):
            return await job.run(lambda: _json([result.to_dict() for result in start()]))

    @app.post("/api/solve", responses=_replying(PAGES))
    async def solve(
        request: Request,
        file: UploadFile,
        words: OptionalText = None,
        region: OptionalText = None,
        pages: OptionalText = None,
        password: OptionalText = None,
        discover: Switch = False,
        marks: Switch = False,
    ) -> Response:
        """Solve a picture, a PDF or a text puzzle. A file that cannot be read gives one record with status `error`."""
        options = partial(_run_options, words, region, pages, discover, marks, language(request))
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
            return replace(for_grading(_run_options(words, None, pages, False, True, language(request))), blank=sheet)

        return await results_of(request, await _source(file, password), options)

    @app.post("/api/place", responses=_replying({"$ref": REFERENCE.format(name="Puzzle")}))
    async def place(request: Request, placing: schema.Placing) -> Response:
        """Place words in a corrected grid, with no OCR."""
        return await off_loop(request, lambda: _json(work.place(placing)))

    @app.post("/api/key", response_class=Response, openapi_extra=TAKES_PAGES)
    async def key_of(request: Request, records: Records) -> Response:
        """The compact answer key of these page records, as a PDF."""
        content = await off_loop(request, lambda: work.key(_results(records), language(request)))
        return Response(content, media_type="application/pdf")

    @app.post("/api/check", response_class=Response, openapi_extra=TAKES_PAGES)
    async def check(request: Request, records: Records) -> Response:
        """The proof-reader's findings on these page records, as CSV."""
        content = await off_loop(request, lambda: work.report(_results(records), language(request)))
        return Response(content, media_type="text/csv")

    @app.post("/api/scores", response_class=Response, openapi_extra=TAKES_PAGES)
    async def scores(request: Request, records: Records) -> Response:
        """The scores of these graded page records, as CSV."""
        content = await off_loop(request, lambda: work.grades(_results(records), language(request)))
        return Response(content, media_type="text/csv")

    @app.post("/api/draw", response_class=Response)
    async def draw(
        request: Request,
        file: UploadFile,
        records: Annotated[UploadFile | str, Form()],
        format: Annotated[Literal["pdf", "png", "jpg"] | None, Form()] = None,
        style: Annotated[Literal["colour", "bw"], Form()] = "colour",
        show: Annotated[Literal["answers", "remaining", "grades"], Form()] = "answers",
        hint: Switch = False,
        upright: Switch = False,
        password: OptionalText = None,
    ) -> Response:
        """Mark a file from its page records: a JSON array, as a field or, past 1 MB, as a file."""
        source = await _source(file, password)
        data = records if isinstance(records, str) else await records.read()
        options = DrawOptions(format=format, style=style, hint=hint, show=show)

        def drawn() -> tuple[bytes, str]:
            return work.draw(source, _results(schema.RECORDS.validate_json(data)), options, upright, language(request))

        content, suffix = await off_loop(request, drawn)
        label = "graded" if show == "grades" else "solved"
        name = quote(f"{Path(source.name).stem}.{label}{suffix}", safe="", errors="replace")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(content, headers=headers, media_type=mimetypes.types_map.get(suffix, "image/jpeg"))

    @app.post("/api/preview", response_class=Response)
    async def preview(
        request: Request, file: UploadFile, page: Annotated[int, Form(ge=1)] = 1, password: OptionalText = None
    ) -> Response:
        """One page as an upright JPEG with no marks, for showing under them."""
        source = await _source(file, password)
        return Response(await off_loop(request, lambda: work.preview(source, page)), media_type="image/jpeg")

    app.openapi()["components"]["schemas"] |= json_schemas(
        PageResult, REFERENCE
    )  # FastAPI keeps the document that it made
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say otherwise, and modules then fail to load
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Admission, places=workers * PLACES_PER_WORKER)
    app.add_middleware(Access, key=key)
    return app
