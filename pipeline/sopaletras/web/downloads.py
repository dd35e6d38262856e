"""The files that the page offers, made from its records."""

import io
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

import msgspec
from msgspec.structs import asdict

from sopaletras.batch.drawing import PdfDrawing, check_origin, marked_picture
from sopaletras.batch.outputs import default_suffix, format_of
from sopaletras.classroom.grading.scores import write_grades
from sopaletras.classroom.grading.workbook import write_workbook
from sopaletras.classroom.making import worksheets as sheets
from sopaletras.classroom.making.handouts import clue_answers, key_pdf, sheets_pdf
from sopaletras.classroom.making.materials import Material
from sopaletras.classroom.options import make_options
from sopaletras.classroom.pupils.names import ClassList, typed_pupils
from sopaletras.inputs.files import check_has_pages, needs_password, page_count
from sopaletras.inputs.source import Source
from sopaletras.press.key.layout import KeySheet
from sopaletras.press.key.writer import KeyWriter
from sopaletras.press.options import PAPERS, KeyOptions
from sopaletras.press.places import key_label
from sopaletras.press.proof.books import proofread
from sopaletras.press.proof.findings import Proofreader, gravest_first
from sopaletras.press.proof.rude_words import rude_words
from sopaletras.press.proof.table import FINDING_COLUMNS, finding_row
from sopaletras.report.rows import TextRows
from sopaletras.values import PageResult, SopaError
from sopaletras.values.page_result import sheets_of
from sopaletras.web.schema import Drawing, Making, page_results

MEDIA_TYPES = {
    ".csv": "text/csv",
    ".jpg": "image/jpeg",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Download:
    content: bytes
    suffix: str

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES.get(self.suffix, "image/jpeg")


def scores(results: Sequence[PageResult], lang: str) -> Download:
    file = io.BytesIO()
    write_grades(file, ".csv", sheets_of(results), lang)
    return Download(file.getvalue(), ".csv")


def workbook(results: Sequence[PageResult], lang: str) -> Download:
    file = io.BytesIO()
    write_workbook(file, sheets_of(results), lang)
    return Download(file.getvalue(), ".xlsx")


def key(results: Sequence[PageResult], lang: str) -> Download:
    file = io.BytesIO()
    writer = KeyWriter(
        file, KeySheet(PAPERS["a4"], KeyOptions().per_page), KeyOptions(), lang
    )
    for sheet in sheets_of(results):
        writer.add(sheet, key_label(sheet, lang))
    if not writer.count:
        raise SopaError("no_words")
    writer.close()
    return Download(file.getvalue(), ".pdf")


def findings(results: Sequence[PageResult], lang: str) -> Download:
    file = io.BytesIO()
    table = TextRows(file)
    table.write(*FINDING_COLUMNS)
    for result, finding in gravest_first(
        proofread(results, Proofreader(rude_words(), lang))
    ):
        table.write(*finding_row(result, finding))
    return Download(file.getvalue(), ".csv")


REPORTS: dict[str, Callable[[Sequence[PageResult], str], Download]] = {
    "key": key,
    "check": findings,
    "scores": scores,
    "workbook": workbook,
}


def worksheets(request: Making, lang: str) -> Download:
    pupils = typed_pupils(request.pupils) if request.pupils.strip() else ClassList()
    given = asdict(request) | {"title": request.title.strip(), "lang": lang}
    options = make_options(given, pupils.names)
    stored = sheets_of(page_results(request.records))
    read = [(puzzle, sheet) for sheet in stored for puzzle in sheet.puzzles]
    materials = [
        Material.of_puzzle(*own) for own in read if own[0].words or request.keep_grid
    ]
    materials = materials or [Material.of_lines(request.words.splitlines())]
    sets = (sheets.worksheets(own, options, at) for at, own in enumerate(materials))
    made = [sheet for own in sets for sheet in own]
    remarks = "\n".join([*pupils.remarks(lang), *sheets.remarks_on(made)])
    if request.part == "remarks":
        return Download(remarks.encode(), ".txt")
    if request.part != "all":
        write = key_pdf if request.part == "key" else sheets_pdf
        return Download(write(made, request.paper), ".pdf")
    whole = {
        "sheets": sheets_pdf(made, request.paper),
        "key": key_pdf(made, request.paper),
        "title": made[0].puzzle.title,
        "grids": [own.puzzle.grid for own in made],
        "names": pupils.names,
        "answers": clue_answers(made),
        "remarks": remarks,
    }
    return Download(msgspec.json.encode(whole), ".json")


def results_to_draw(
    source: Source, results: list[PageResult], request: Drawing
) -> list[PageResult]:
    """Those that were asked for, once they are known to be of this file."""
    check_origin(source, results)
    chosen = request.chosen(results)
    check_has_pages(source, [result.page for result in chosen])
    return chosen


def marked(
    source: Source, results: list[PageResult], request: Drawing, lang: str
) -> Download:
    """As the command line marks it. Several pages make a PDF."""
    results = results_to_draw(source, results, request)
    own_suffix = ".pdf" if len(results) > 1 else default_suffix(source).lower()
    suffix = f".{request.format}" if request.format else own_suffix
    if suffix == ".pdf":
        return Download(_marked_pdf(source, results, request, lang), suffix)
    from sopaletras.overlay import raster

    file = io.BytesIO()
    picture = marked_picture(source, results[0], request.marker(lang))
    raster.save(picture, file, format_of(suffix))
    return Download(file.getvalue(), suffix)


def _marked_pdf(
    source: Source, results: Sequence[PageResult], request: Drawing, lang: str
) -> bytes:
    marker, pages = request.marker(lang), {result.page: result for result in results}
    drops_pages = marker.options.only_pages and len(pages) < page_count(source)
    whole = None if drops_pages or request.sheet else source
    file = io.BytesIO()
    with closing(PdfDrawing(whole, marker)) as drawing:
        for result in pages.values():
            drawing.add(source, result)
        drawing.add_last_pages(results)
        drawing.save(file, source.password if needs_password(source) else None)
    return file.getvalue()
