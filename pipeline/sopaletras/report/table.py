"""The reports that have a row a word, or a row a finding."""

from collections.abc import Iterator

from sopaletras.values import PageResult, Word

_ANSWERS = {True: "yes", False: "no", None: None}

Row = tuple[object, ...]
WORD_COLUMNS = (
    *("source", "page", "status", "puzzle", "word", "found"),
    *("start_row", "start_column", "end_row", "end_column", "direction", "confidence"),
    *("suggestion", "message", "note", "other_places", "warnings", "clue", "marked"),
    *("sheet", "title", "folio"),
)


def _cells(word: Word) -> list[object]:
    own = word.place
    place = [*own.start, *own.end, word.direction] if own else [None] * 5
    guess = word.suggestion and word.suggestion.text
    return [word.word, "yes" if word.found else "no", *place, word.confidence, guess]


def word_rows(result: PageResult) -> Iterator[Row]:
    """Of WORD_COLUMNS.

    A sheet with no words has one row, so that none goes missing from the report.
    """
    numbers = {id(puzzle): at for at, puzzle in enumerate(result.puzzles, 1)}
    for sheet in result.by_sheet():
        page = (sheet.source, sheet.page, sheet.status)
        warnings = " ".join(sheet.warnings)
        words = [(puzzle, word) for puzzle in sheet.puzzles for word in puzzle.words]
        for puzzle, word in words:
            places = ((*place.start, place.direction) for place in word.others)
            others = " ".join(f"({row},{column}) {way}" for row, column, way in places)
            marked = _ANSWERS[word.marked]
            notes = (sheet.message, word.note, others, warnings, word.clue, marked)
            names = (sheet.sheet, puzzle.title, sheet.folio)
            yield (*page, numbers[id(puzzle)], *_cells(word), *notes, *names)
        if not words:
            reasons = (sheet.message, None, None, warnings, None, None)
            yield *page, *[None] * 10, *reasons, sheet.sheet, None, sheet.folio
