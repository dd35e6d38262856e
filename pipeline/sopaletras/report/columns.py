"""The columns of each report.

A new one goes at the end, since programs read them by their places.
"""

WORD_COLUMNS = (
    *("source", "page", "status", "puzzle", "word", "found"),
    *("start_row", "start_column", "end_row", "end_column", "direction", "confidence"),
    *("suggestion", "message", "note", "other_places", "warnings", "clue", "marked"),
    *("sheet", "title", "folio"),
)
FINDING_COLUMNS = (
    *("source", "page", "puzzle", "kind", "word", "row", "column", "other_page"),
    *("message", "title", "folio", "direction", "sheet", "first_row"),
)
# A column for each word follows these.
GRADE_COLUMNS = (
    *("source", "page", "status", "marked", "total", "strays", "check"),
    *("doubtful_marks", "message", "sheet", "name", "title", "folio"),
)
