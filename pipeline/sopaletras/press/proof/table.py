"""The report that has a row for each finding."""

from sopaletras.report.table import Row
from sopaletras.values import Finding, PageResult

FINDING_COLUMNS = (
    *("source", "page", "puzzle", "kind", "word", "row", "column", "other_page"),
    *("message", "title", "folio", "direction", "sheet", "first_row"),
)


def finding_row(result: PageResult, finding: Finding) -> Row:
    """Its value for each of FINDING_COLUMNS."""
    row, column = finding.cells[0] if finding.cells else (None, None)
    what = (
        finding.puzzle,
        finding.kind,
        finding.word,
        row,
        column,
        finding.other_page,
        finding.message,
    )
    where = (
        finding.title,
        finding.folio,
        finding.direction,
        finding.sheet,
        finding._first_row,
    )
    return result.source, result.page, *what, *where
