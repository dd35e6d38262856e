"""A copy of the book, with each finding as a note."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from sopaletras.batch.drawing import check_proportions, pdf_errors
from sopaletras.batch.protection import Protected
from sopaletras.inputs.source import Source
from sopaletras.overlay.cell_map import CellMap
from sopaletras.overlay.marks import padded
from sopaletras.values import Finding, PageResult, Place


def annotate_pdf(
    source: Source, results: Sequence[PageResult], path: Path, protected: Protected
) -> None:
    """A copy of the PDF, with each finding as a note on its cells or its entry."""
    from sopaletras.inputs.pdf import to_user_space
    from sopaletras.overlay.vector import MarkedPdf

    with (
        pdf_errors(),
        source.open() as original,
        closing(MarkedPdf(original, source.password, None)) as pdf,
    ):
        for result in (own for own in results if own.findings):
            matrix, size = to_user_space(source, result.page)
            check_proportions(result, *size)
            for at, finding in enumerate(result.findings or ()):
                for outline in finding_outlines(result, finding, at):
                    pdf.annotate(result.page, finding.message, outline, matrix)
        with protected.writing(path) as file:
            pdf.save(file)


def finding_outlines(
    result: PageResult, finding: Finding, rank: int
) -> list[np.ndarray]:
    """Round its cells, or its entry, or else in the corner after `rank` others."""
    puzzle = result.puzzles[finding.puzzle - 1] if result.puzzles else None
    if puzzle and puzzle.centres and finding.cells:
        half = len(finding.cells) // 2
        halves = [finding.cells[:half], finding.cells[half:]]
        runs = halves if finding.kind == "hidden_twice" else [finding.cells]
        return [CellMap(puzzle).band(Place.through(run)) for run in runs]
    words = puzzle.words if puzzle else ()
    boxes = [word.box for word in words if word.word == finding.word and word.box]
    corner = np.array([(12, 12), (32, 12), (32, 32), (12, 32)]) + np.array(
        (26 * rank, 0)
    )
    return [padded(boxes[0], 2) if boxes else corner]
