"""The routes. None keeps anything between requests."""

import json
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import StreamingResponse

from sopaletras.batch.options import RunOptions
from sopaletras.batch.run import Run
from sopaletras.classroom.grading.run import for_grading
from sopaletras.classroom.pupils.names import shown_columns
from sopaletras.inputs import limits
from sopaletras.inputs.source import Source
from sopaletras.values import SopaError
from sopaletras.web import downloads, flat_copies, piles, requests, schema
from sopaletras.web.guards import language
from sopaletras.web.jobs import Job, Jobs

LINES = "application/x-ndjson"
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

router = APIRouter()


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


async def _off_loop(request: Request, work: Callable[[], Result]) -> Result:
    jobs: Jobs = request.app.state.jobs
    async with jobs.serving(request) as job:
        return await job.run(work)


async def _results(
    request: Request, source: Source, options: Callable[[], RunOptions]
) -> Response:
    """An array of records or, for the page, a line for each as it comes."""
    jobs, meanings = request.app.state.jobs, request.app.state.meanings
    job = Job(jobs)
    if meanings:
        meanings.try_again()

    def start() -> Run:
        own = options()
        solve = replace(own.solve, meanings=meanings)
        return Run([source], replace(own, executor=job, solve=solve))

    if LINES in request.headers.get("accept", ""):
        records = requests.pages_of(await job.run(start))
        lines = _lines(request, job, records)
        return StreamingResponse(lines, media_type=LINES)
    async with jobs.serving(request, job):
        return await job.run(lambda: _json([result.to_dict() for result in start()]))


async def _lines(
    request: Request, job: Job, records: Iterator[object]
) -> AsyncIterator[str]:
    async with request.app.state.jobs.serving(request, job):
        try:
            async for record in job.each(records):
                yield json.dumps(record) + "\n"
        except SopaError as error:
            yield json.dumps({"detail": requests.told(error, language(request))}) + "\n"


@router.post("/api/solve", responses=_replying(PAGES))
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
    fields: dict[str, object] = {"words": words, "region": region, "pages": pages}
    fields |= {"discover": discover, "marks": marks}
    options = partial(requests.options_of, fields, language(request))
    return await _results(request, await _source(file, password), options)


@router.post("/api/grade", responses=_replying(PAGES))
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
        fields = {"words": words, "pages": pages}
        return for_grading(requests.options_of(fields, language(request)), sheet)

    return await _results(request, await _source(file, password), options)


@router.post("/api/read", include_in_schema=False)
async def read(
    request: Request, file: UploadFile, password: OptionalText = None
) -> Response:
    source, job = await _source(file, password), Job(request.app.state.jobs)
    options = replace(piles.reading_options(language(request)), executor=job)
    readings = piles.readings_of(await job.run(lambda: Run([source], options)))
    return StreamingResponse(_lines(request, job, readings), media_type=LINES)


@router.post("/api/pile", include_in_schema=False)
async def pile(request: Request) -> Response:
    grading = schema.parsed(await request.body(), schema.Grading)
    return await _off_loop(
        request, lambda: _json(piles.graded(grading, language(request)))
    )


@router.post(
    "/api/place",
    responses=_replying(_named("Puzzle")),
    openapi_extra=_taking(_named("Placing")),
)
async def place(request: Request) -> Response:
    """Place words in a corrected grid, with no OCR."""
    body = await request.body()
    return await _off_loop(
        request, lambda: _json(requests.place(schema.parsed(body, schema.Placing)))
    )


@router.post(
    "/api/make", response_class=Response, openapi_extra=_taking(_named("Making"))
)
async def make(request: Request) -> Response:
    """Worksheets or their key, as a PDF."""
    making = schema.parsed(await request.body(), schema.Making)
    lang = language(request)
    return _file(await _off_loop(request, lambda: downloads.worksheets(making, lang)))


async def report(request: Request) -> Response:
    write = downloads.REPORTS[request.url.path.rpartition("/")[2]]
    body = await request.body()
    return _file(
        await _off_loop(
            request, lambda: write(schema.page_results(body), language(request))
        )
    )


for name, about in REPORTS.items():
    router.post(
        f"/api/{name}",
        description=about,
        response_class=Response,
        openapi_extra=_taking(PAGES),
    )(report)


@router.post("/api/names")
async def names(
    request: Request, file: UploadFile, name_columns: OptionalText = None
) -> list[str]:
    """The pupils' names in a text file, a table or a document."""
    source = await _source(file, None)
    return await _off_loop(request, partial(requests.names, source, name_columns))


@router.post("/api/columns")
async def columns(request: Request, file: UploadFile) -> list[str]:
    """The first cells of each column of a class list."""
    source = await _source(file, None)
    return await _off_loop(request, partial(shown_columns, source))


@router.post("/api/bind", response_class=Response)
async def bind(request: Request, file: list[UploadFile]) -> Response:
    """Photos and scans as one PDF, which can be graded as one class."""
    sources = [await _source(each, None) for each in file]
    return _file(await _off_loop(request, lambda: flat_copies.bound(sources)))


@router.post("/api/draw", response_class=Response)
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
    flat: Switch = False,
) -> Response:
    """Mark a file from its page records: a JSON array, as a file if past 1 MB."""
    source = await _source(file, password)
    data = records if isinstance(records, str) else await records.read()
    drawing = schema.Drawing(format, style, show, hint, upright, sheet, flat)
    made = await _off_loop(
        request,
        lambda: downloads.marked(
            source, schema.page_results(data), drawing, language(request)
        ),
    )
    label = drawing.marker(language(request)).label
    name = quote(
        f"{Path(source.name).stem}.{label}{made.suffix}", safe="", errors="replace"
    )
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(made.content, headers=headers, media_type=made.media_type)


@router.post("/api/preview", response_class=Response)
async def preview(
    request: Request,
    file: UploadFile,
    page: Annotated[int, Form(ge=1)] = 1,
    password: OptionalText = None,
) -> Response:
    """One page as an upright JPEG with no marks, for showing under them."""
    source = await _source(file, password)
    return _file(await _off_loop(request, lambda: flat_copies.preview(source, page)))


@router.post("/api/flat")
async def flat(
    request: Request,
    file: UploadFile,
    records: UploadFile,
    password: OptionalText = None,
) -> dict[str, Any]:
    """One page's flat picture with no marks, and its cells' centres on that."""
    source, data = await _source(file, password), await records.read()
    return await _off_loop(
        request, lambda: flat_copies.flat_view(source, schema.page_results(data))
    )


@router.post("/api/list")
async def list_in(
    request: Request, file: UploadFile, puzzle: Annotated[str, Form()]
) -> dict[str, list[str]]:
    """A grid's words, from a picture of its list. `puzzle` is as `place` takes it."""
    source, placing = await _source(file, None), schema.parsed(puzzle, schema.Placing)
    return await _off_loop(request, partial(requests.list_in, source, placing))
