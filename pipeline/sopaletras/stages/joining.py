"""The results of a page's sheets become the page's one result."""

from collections.abc import Sequence
from dataclasses import fields, replace

from sopaletras.report.places import sheet_name
from sopaletras.stages.solving import status_of
from sopaletras.values import PageResult, Sheet
from sopaletras.values.options import SolveOptions


def joined(sheets: Sequence[PageResult], options: SolveOptions) -> PageResult:
    """`PageResult.by_sheet` gives them back."""
    if len(sheets) == 1:
        return replace(sheets[0], outline=None)
    numbered = [replace(own, sheet=number) for number, own in enumerate(sheets, 1)]
    puzzles = tuple(
        replace(puzzle, sheet=own.sheet) for own in numbered for puzzle in own.puzzles
    )
    return replace(
        sheets[0],
        status=status_of(puzzles, shared_words=options.words is not None),
        message=_message(numbered, options.lang),
        puzzles=puzzles,
        warnings=tuple(dict.fromkeys(code for own in sheets for code in own.warnings)),
        frames=tuple(frame for own in sheets for frame in own.frames),
        solutions=tuple(
            replace(each, sheet=own.sheet) for own in numbered for each in own.solutions
        ),
        back=all(own.back for own in sheets),
        sheets=tuple(_summary(own, number) for number, own in enumerate(sheets, 1)),
        _print=tuple(box for own in sheets for box in own._print),
        _name_line=b"",
        name_box=None,
        list_of=next((own.list_of for own in sheets if own.list_of), None),
        outline=None,
    )


def _summary(own: PageResult, number: int) -> Sheet:
    shared = (field.name for field in fields(Sheet) if field.name != "sheet")
    return Sheet(number, **{name: getattr(own, name) for name in shared})


def _message(sheets: Sequence[PageResult], lang: str) -> str | None:
    """Each sheet's, under its name. That a facing page has no puzzle is no news."""
    telling = [own for own in sheets if own.puzzles or own.warnings]
    if not telling:
        return next(
            (own for own in sheets if own.solutions or own.list_of), sheets[0]
        ).message
    named = [(sheet_name(own, lang), own.message) for own in telling if own.message]
    return (
        " ".join(f"{name.capitalize()}: {message}" for name, message in named) or None
    )
