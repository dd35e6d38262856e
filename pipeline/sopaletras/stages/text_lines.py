"""From a page's strips to its lines of text, with the grids' letters as evidence on the doubtful ones."""

import re
from dataclasses import replace
from functools import partial

from sopaletras.entries.spacing import respaced
from sopaletras.model import Grid, Page, Spelling, Strip, TextLine
from sopaletras.model.letters import fold
from sopaletras.ocr import layer
from sopaletras.ocr.engines import Reader
from sopaletras.ocr.rereading import merit, with_rivals
from sopaletras.solver.board import Board
from sopaletras.text.strips import along_ink, as_line

AS_DIGITS = str.maketrans("OoIlL", "00111")
GRID_TRUST = 0.4  # of the log odds that a grid gives a reading: the line reader is the better judge of a misprint
FIRST_ODDS = 0.3  # log odds for the reading at the line's own width, against the best of several others


def read_strips(
    page: Page, strips: list[Strip], reader: Reader, script: str | None, grids: list[Grid]
) -> list[TextLine]:
    """Of a doubtful line's readings, the reader's sureness and the grids' letters choose one together."""
    pictures, boards = [strip.picture for strip in strips], [Board(grid) for grid in grids]
    first = reader.read_lines(pictures, script)
    spellings = [along_ink(strip, spelling) for strip, spelling in zip(strips, first, strict=True)]
    if page.layer:
        spellings = layer.correct_lines(spellings, [page.to_units(strip.box) for strip in strips], page.layer)
    for at, others in enumerate(reader.reread_lines(pictures, spellings, script)):
        if others:
            spellings[at] = _best([spellings[at], *(along_ink(strips[at], other) for other in others)], boards)
    spellings = [respaced(each, partial(_surprise, boards)) for each in spellings]
    if boards and all(board.holds_digits for board in boards):
        spellings = list(map(with_numbers, spellings))
    return [as_line(page, strip, spelling) for strip, spelling in zip(strips, spellings, strict=True)]


def with_numbers(spelling: Spelling) -> Spelling:
    """Beside a grid of digits, a word of only digits, rings and bars is a number."""
    return replace(
        spelling, text=re.sub(r"\b[\dOoIlL]{3,}\b", lambda word: word[0].translate(AS_DIGITS), spelling.text)
    )


def _best(readings: list[Spelling], boards: list[Board]) -> Spelling:
    """A grid holds the pieces of a misprinted word too, so it speaks for no reading that is shorter than the first."""
    first = readings[0]

    def odds(reading: Spelling) -> float:
        is_whole = len(fold(reading.text)) >= len(fold(first.text))
        return merit(reading) + is_whole * _borne_out(reading.text, boards) + (reading is first) * FIRST_ODDS

    return with_rivals(max(readings, key=odds), readings)


def _borne_out(text: str, boards: list[Board]) -> float:
    """Log odds for a reading, from its words that a grid spells more surely than filler would."""
    return GRID_TRUST * sum(max(_surprise(boards, word) or 0, 0) for word in text.split())


def _surprise(boards: list[Board], word: str) -> float | None:
    keys = ((board, board.key(word)) for board in boards)
    return max((board.surprise(key) for board, key in keys if key and board.spells(key)), default=None)
