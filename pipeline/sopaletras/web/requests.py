"""What the page asks of the reader and the solver, as plain functions.

The server and the site's worker call them.
"""

import base64
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sopaletras.batch.options import RunOptions, run_options
from sopaletras.batch.run import Run
from sopaletras.classroom.options import parse_columns
from sopaletras.classroom.pupils.names import read_pupils
from sopaletras.inputs.source import Source
from sopaletras.inputs.text import split_words
from sopaletras.overlay.colours import choose_colours
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.evidence import choose_rules
from sopaletras.stages.files import read_list_picture
from sopaletras.stages.solving import borrowed_list, given_list, solve_grid
from sopaletras.values import Entry, PageResult, Puzzle, Sheet, SopaError, say, text
from sopaletras.values.letters import fold
from sopaletras.values.options import Given, ReadOptions, SolveOptions
from sopaletras.values.records import to_record
from sopaletras.web.schema import MAX_TEXT, MAX_WORDS, Placing

_FLAG = re.compile(r"(?<!\S)--[a-z]")


def options_of(fields: Given, lang: str) -> RunOptions:
    """A form's fields are as the command line takes them, and an empty one is unset."""
    given = {name: value for name, value in fields.items() if str(value or "").strip()}
    return run_options(given | {"lang": lang, "remaining": fields.get("marks")})


def without_flags(message: str) -> str:
    """The page has no flags, so a sentence of advice that names one is left out.

    The first gives the cause.
    """
    cause, *advice = re.split(r"(?<=\.) ", message)
    return " ".join(
        [cause, *(sentence for sentence in advice if not _FLAG.search(sentence))]
    )


def told(error: SopaError, lang: str) -> str:
    return without_flags(say(error.notice, lang))


def _coloured(puzzle: Puzzle) -> dict[str, Any]:
    """The page draws these colours, so that the download has the screen's."""
    record = to_record(puzzle)
    for word, colour in zip(record["words"], choose_colours(puzzle.words), strict=True):
        word["colour"] = f"#{bytes(colour).hex()}"
    return record


def for_the_page(result: PageResult, total: int, lang: str) -> dict[str, Any]:
    """With all that the page must send back to correct it or to download it."""
    record: dict[str, Any] = result.to_dict() | _name_line(result)
    record |= {"_print": result._print, "total": total}
    record["puzzles"] = [
        _coloured(own) | {"doubts": own._doubts, "pen": own._pen}
        for own in result.puzzles
    ]
    if result.sheets:
        record["sheets"] = [
            to_record(sheet) | _name_line(sheet) for sheet in result.sheets
        ]
    for own in (record, *record.get("sheets", ())):
        if own.get("message"):
            own["message"] = without_flags(own["message"])
    if result.status == "error":
        refusals = (text("needs_password", lang), text("wrong_password", lang))
        record["locked"] = result.message in refusals
    return record


def pages_of(run: Run) -> Iterator[dict[str, Any]]:
    return (for_the_page(own, run.page_count, run.options.solve.lang) for own in run)


def _name_line(sheet: PageResult | Sheet) -> dict[str, str]:
    return {"_name_line": base64.b64encode(sheet._name_line).decode()}


def names(source: Source, name_columns: str | None = None) -> list[str]:
    return list(read_pupils(source, parse_columns(name_columns)).names)


def list_in(source: Source, request: Placing) -> dict[str, list[str]]:
    """The grid's words in a picture of its list, and the warnings about them."""
    lines = read_list_picture(source, ReadOptions())
    listed = borrowed_list(request.read(), (), lines, SolveOptions())
    words = [entry.text for entry in listed.entries if entry.text]
    if not words:
        raise SopaError("not_its_list")
    return {"words": words, "warnings": sorted({own.code for own in listed.notices})}


def place(request: Placing) -> dict[str, Any]:
    given = {"paths": request.paths, "discover": request.discover}
    options = replace(run_options(given).solve, marks=request.pen is not None)
    grid, typed = request.read(), split_words(request.add.splitlines())[:MAX_WORDS]
    if any(len(word) > MAX_TEXT for word in typed):
        raise SopaError("word_too_long", limit=MAX_TEXT)
    added = [
        entry for word in typed for entry in given_list(grid, [word], options).entries
    ]
    entries = (*(Entry(word.strip()) for word in request.words), *added)
    answers = given_list(grid, request.clues, options).entries if request.clues else ()
    known = {fold(entry.text) for entry in entries} | {""}
    entries += tuple(own for own in answers if own.clue and fold(own.text) not in known)
    listed = WordList(
        entries, choose_rules(grid, [entry.text for entry in entries], request.paths)
    )
    puzzle, _ = solve_grid(grid, listed, options)
    rows, columns = len(puzzle.grid), len(puzzle.grid[0])
    still = {cell for cell in request.unsure if cell[0] <= rows and cell[1] <= columns}
    return _coloured(replace(puzzle, unsure=tuple(sorted(still | set(puzzle.unsure)))))
