"""A graded PDF for each pupil, which holds nothing of the others."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sopaletras.batch.drawing import PdfDrawing
from sopaletras.batch.ledger import job_of
from sopaletras.batch.outputs import Writer
from sopaletras.classroom.grading.scores import graded_words, pupil_name
from sopaletras.inputs.source import Source
from sopaletras.values import PageResult
from sopaletras.values.page_result import sheets_of

ENDING = ".graded.pdf"
MAX_NAME = 60  # characters of a file's name


def write_pupil_copies(
    results: Sequence[PageResult],
    sources: Sequence[Source],
    folder: Path,
    writer: Writer,
) -> None:
    by_name, protected = {source.name: source for source in sources}, writer.protected
    for sheet in filter(graded_words, sheets_of(results)):
        source = by_name.get(sheet.source, sources[0])
        job = job_of(folder, [source.name], [sheet.page, sheet.sheet or 0])
        stem = protected.default_stem([folder / _stem(sheet)], [ENDING], job)
        path = protected.claim(Path(f"{stem}{ENDING}"), job)
        with closing(PdfDrawing(None, writer.marker)) as drawing:
            drawing.add(source, sheet)
            with protected.writing(path) as file:
                drawing.save(file, protected.password)


def _stem(sheet: PageResult) -> str:
    """The pupil's name, without what a disk would take for a path or a device.

    Failing that, the sheet's place.
    """
    kept = (
        own if unicodedata.category(own)[0] in "LMN" or own in "_,'-()" else " "
        for own in pupil_name(sheet) or ""
    )
    name = " ".join("".join(kept).split())[:MAX_NAME].strip(" -")
    if name and not re.fullmatch(r"(?i:con|prn|aux|nul|com\d|lpt\d)", name):
        return name
    return f"{Path(sheet.source).stem}.p{sheet.page:03}" + f"-{sheet.sheet}" * bool(
        sheet.sheet
    )
