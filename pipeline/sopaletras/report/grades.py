"""A class's results in words, and as a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from sopaletras.model import PageResult, Word, text
from sopaletras.model.letters import fold
from sopaletras.report.table import Rows

COLUMNS = ("source", "page", "status", "marked", "total", "strays", "check", "doubtful_marks", "message")
MOST_MISSED = 5  # words


def graded_words(result: PageResult) -> list[Word]:
    """A word that the grid lacks counts neither for a pupil nor against."""
    return [word for puzzle in result.puzzles for word in puzzle.words if word.marked is not None]


def _marked(result: PageResult) -> int:
    return sum(bool(word.marked) for word in graded_words(result))


def _strays(result: PageResult) -> int:
    return sum(len(puzzle.strays or ()) for puzzle in result.puzzles)


def needs_checking(result: PageResult) -> bool:
    return bool(result.warnings) or result.status != "solved"


def score_line(result: PageResult, lang: str) -> str:
    """Such as "7 of 10, 1 stray"."""
    if not graded_words(result):
        return text("not_graded", lang)
    score, strays = text("score", lang, marked=_marked(result), total=len(graded_words(result))), _strays(result)
    return f"{score}, {text('stray' if strays == 1 else 'strays', lang, count=strays)}" if strays else score


def class_lines(results: Sequence[PageResult], lang: str) -> Iterator[str]:
    """The mean, and the words that most pupils missed."""
    sheets = [result for result in results if graded_words(result)]
    if len(sheets) < 2:
        return
    marked = sum(map(_marked, sheets)) / len(sheets)
    total = sum(len(graded_words(sheet)) for sheet in sheets) / len(sheets)
    figures = {"marked": f"{marked:.1f}", "total": f"{round(total, 1):g}", "share": f"{marked / total:.0%}"}
    yield text("class_mean", lang, sheets=len(sheets), **figures)
    words = [word for sheet in sheets for word in graded_words(sheet)]
    names, counts = _names(words), Counter(fold(word.word) for word in words)
    missed = Counter(fold(word.word) for word in words if not word.marked).most_common(MOST_MISSED)
    if missed:
        parts = (f"{names[key]} ({text('score', lang, marked=count, total=counts[key])})" for key, count in missed)
        yield text("most_missed", lang, words=", ".join(parts))


def _names(words: Sequence[Word]) -> dict[str, str]:
    """Each folded word, as the first sheet has it."""
    names = dict[str, str]()
    for word in words:
        names.setdefault(fold(word.word), word.word)
    return names


def write_grades(file: BinaryIO, results: Sequence[PageResult]) -> None:
    """A row a sheet. Each word of a puzzle that sheets share has a column, with 1 where it is marked and 0 if not."""
    sheets = [result for result in results if result.status != "no_puzzle" or not result.solutions]
    lists = [frozenset(fold(word.word) for word in graded_words(sheet)) for sheet in sheets]
    copies = Counter(lists)
    shared = (sheet for sheet, own in zip(sheets, lists, strict=True) if copies[own] > 1 or len(sheets) == 1)
    names = _names([word for sheet in shared for word in graded_words(sheet)])
    rows = Rows(file, (*COLUMNS, *names.values()))
    for sheet in sheets:
        words = graded_words(sheet)
        marks = {fold(word.word): int(bool(word.marked)) for word in words}
        score = (_marked(sheet), len(words), _strays(sheet)) if words else (None,) * 3
        doubtful = ", ".join(word.word for word in words if word.mark_doubtful)
        notes = ("yes" if needs_checking(sheet) else "no", doubtful, sheet.message)
        rows.write(sheet.source, sheet.page, sheet.status, *score, *notes, *map(marks.get, names))
