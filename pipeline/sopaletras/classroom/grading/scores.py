"""A class's results in words, and as a table.

Each function takes results of one sheet each, unless it says so.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from sopaletras.report.rows import open_rows
from sopaletras.values import PageResult, Puzzle, Word, text
from sopaletras.values.letters import distinct_keys, fold

MOST_MISSED = 5  # words
NAMING_WORDS = 3  # of an exercise's list
# A column for each word follows these.
GRADE_COLUMNS = (
    *("source", "page", "status", "marked", "total", "strays", "check"),
    *("doubtful_marks", "message", "sheet", "name", "title", "folio"),
)


def _graded(sheet: PageResult) -> list[Puzzle]:
    return [puzzle for puzzle in sheet.puzzles if not puzzle.set_aside]


def graded_words(sheet: PageResult) -> list[Word]:
    """A word that the grid lacks counts neither for a pupil nor against."""
    words = (word for puzzle in _graded(sheet) for word in puzzle.words)
    return [word for word in words if word.marked is not None]


def keyed_words(sheets: Sequence[PageResult]) -> list[tuple[str, Word]]:
    """The graded words, each with the key that it has on every sheet."""
    return [
        pair
        for words in map(graded_words, sheets)
        for pair in zip(distinct_keys([own.word for own in words]), words, strict=True)
    ]


def marks_by_key(sheet: PageResult) -> dict[str, int]:
    """1 where the word is marked, and 0 if not."""
    return {key: int(bool(word.marked)) for key, word in keyed_words([sheet])}


def marked_count(sheet: PageResult) -> int:
    return sum(bool(word.marked) for word in graded_words(sheet))


def stray_count(sheet: PageResult) -> int:
    return sum(len(puzzle.strays or ()) for puzzle in _graded(sheet))


def pupil_name(sheet: PageResult) -> str | None:
    return next((puzzle.name for puzzle in sheet.puzzles if puzzle.name), None)


def missing_pupils(sheets: Sequence[PageResult]) -> list[str]:
    """Without those whose names the teacher has since given to a sheet."""
    named = set(map(pupil_name, sheets))
    return [name for sheet in sheets for name in sheet.missing if name not in named]


def _has_unread(sheets: Sequence[PageResult]) -> bool:
    """Whether some sheet must be taken again. Nobody is then known to be missing."""
    return any(needs_checking(own) and not graded_words(own) for own in sheets)


def why_missing(sheets: Sequence[PageResult], lang: str) -> str:
    return text("sheet_untaken" if _has_unread(sheets) else "sheet_missing", lang)


def why_set_aside(sheet: PageResult, lang: str) -> str | None:
    """None for a pupil's sheet, and for one that may be but could not be read."""
    if sheet.puzzles and not _graded(sheet):
        first = sheet.puzzles[0]
        return text(f"set_aside_{first.set_aside}", lang, original=first.copy_of or "")
    if sheet.back:
        return text("blank_back", lang)
    is_plain_page = sheet.status == "no_puzzle" and not sheet.warnings
    return text("set_aside_no_puzzle", lang) if is_plain_page else None


def needs_checking(sheet: PageResult) -> bool:
    """A page with no puzzle may be a pupil's, whose grid was not found."""
    if sheet.back or (sheet.puzzles and not _graded(sheet)):
        return False
    return bool(sheet.warnings) or sheet.status != "solved"


def score_line(sheet: PageResult, lang: str) -> str:
    """Such as "7 of 10, 1 stray"."""
    if not graded_words(sheet):
        return why_set_aside(sheet, lang) or text("not_graded", lang)
    score = text(
        "score", lang, marked=marked_count(sheet), total=len(graded_words(sheet))
    )
    strays = stray_count(sheet)
    if not strays:
        return score
    of_strays = text("stray" if strays == 1 else "strays", lang, count=strays)
    return f"{score}, {of_strays}"


def exercises(sheets: Sequence[PageResult]) -> list[list[PageResult]]:
    """The pupils' sheets, grouped by their lists."""
    groups = defaultdict[frozenset[str], list[PageResult]](list)
    for sheet in filter(graded_words, sheets):
        listed = (word.word for puzzle in _graded(sheet) for word in puzzle.words)
        groups[frozenset(map(fold, listed))].append(sheet)
    return list(groups.values())


def class_lines(sheets: Sequence[PageResult], lang: str) -> Iterator[str]:
    """For each exercise, the mean and the words that most pupils missed."""
    groups = exercises(sheets)
    if missing := missing_pupils(sheets):
        key = "sheets_untaken" if _has_unread(sheets) else "sheets_missing"
        yield text(key, lang, names="; ".join(missing))
    if sum(map(len, groups)) < 2:
        return
    for number, group in enumerate(groups, 1):
        if len(groups) > 1:
            words = [word.word for word in graded_words(group[0])]
            name = _graded(group[0])[0].title or ", ".join(words[:NAMING_WORDS])
            yield text("exercise", lang, number=number, name=name, count=len(words))
        yield from _exercise_lines(group, lang)


def _exercise_lines(sheets: Sequence[PageResult], lang: str) -> Iterator[str]:
    marked = sum(map(marked_count, sheets)) / len(sheets)
    total = sum(len(graded_words(sheet)) for sheet in sheets) / len(sheets)
    figures = {
        "marked": f"{marked:.1f}",
        "total": f"{round(total, 1):g}",
        "share": f"{marked / total:.0%}",
    }
    yield text(
        "class_mean" if len(sheets) > 1 else "lone_score",
        lang,
        sheets=len(sheets),
        **figures,
    )
    words = keyed_words(sheets)
    names, counts = word_names(words), Counter(key for key, _ in words)
    misses = Counter(key for key, word in words if not word.marked)
    missed = misses.most_common(MOST_MISSED)
    if missed and len(sheets) > 1:
        parts = (
            f"{names[key]} ({text('score', lang, marked=count, total=counts[key])})"
            for key, count in missed
        )
        yield text("most_missed", lang, words=", ".join(parts))


def word_names(words: Sequence[tuple[str, Word]]) -> dict[str, str]:
    """Each key's word, as the first sheet has it."""
    names = dict[str, str]()
    for key, word in words:
        names.setdefault(key, word.word)
    return names


def write_grades(
    file: BinaryIO, suffix: str, sheets: Sequence[PageResult], lang: str
) -> None:
    """As CSV, with a row a sheet.

    Each word of a puzzle that sheets share has a column, with 1 where it is marked and
    0 if not.
    """
    groups = exercises(sheets)
    shared = [group[0] for group in groups if len(group) > 1 or len(groups) == 1]
    names = word_names(keyed_words(shared))
    rows = open_rows(file, suffix)
    rows.write(*GRADE_COLUMNS, *names.values())
    for sheet in sheets:
        words = graded_words(sheet)
        marks = marks_by_key(sheet)
        counts = (marked_count(sheet), len(words), stray_count(sheet))
        score = counts if words else (None,) * 3
        doubtful = ", ".join(word.word for word in words if word.mark_doubtful)
        message = why_set_aside(sheet, lang) or sheet.message
        notes = ("yes" if needs_checking(sheet) else "no", doubtful, message)
        title = sheet.puzzles[0].title if sheet.puzzles else None
        names_of_sheet = (sheet.sheet, pupil_name(sheet), title, sheet.folio)
        origin = (sheet.source, sheet.page, sheet.status)
        rows.write(*origin, *score, *notes, *names_of_sheet, *map(marks.get, names))
    reason = why_missing(sheets, lang)
    for name in missing_pupils(sheets):
        absent = {"check": "yes", "message": reason, "name": name}
        rows.write(*map(absent.get, GRADE_COLUMNS), *[None] * len(names))
    rows.close()
