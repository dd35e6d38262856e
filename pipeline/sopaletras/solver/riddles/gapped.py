"""Answer a printed list whose words have gaps or masks: CA__ALLO and B _ _ _ _."""

from dataclasses import replace

from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.riddles.assignment import assign
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.disguises import gap_options, has_gaps, with_dots
from sopaletras.solver.riddles.lists import (
    MIN_ANSWERED,
    PLAIN_SHARE,
    answered_list,
    has_clear_answer,
)
from sopaletras.solver.riddles.pieces import SPELLING_RIDDLES, pieces_of
from sopaletras.values import Entry, TextLine
from sopaletras.values.letters import fold

MIN_FILLED = 2  # pieces, on a page that prints no whole word
SURELY_PRINT = 0.7  # the detector's probability
SURELY_READ = 0.8  # the mean confidence in a line's characters


def answer_gapped(words: WordList, candidates: Candidates) -> WordList | None:
    """None where the page has no such list, or the grid does not bear it out."""
    if not any(riddle.kind == "gapped" for riddle in words.riddles):
        return None
    pieces = [with_dots(piece) for piece in pieces_of(words, SPELLING_RIDDLES)]
    pieces = [piece for piece in pieces if _is_print(piece.lines[0])]
    gapped = [piece for piece in pieces if has_gaps(piece.text)]
    all_have_gaps = len(gapped) >= PLAIN_SHARE * len(pieces)
    options = {
        piece: gap_options(
            piece, candidates, must_have_gap=all_have_gaps and piece not in gapped
        )
        for piece in pieces
    }
    filled = sum(has_clear_answer(options[piece]) for piece in gapped)
    if filled < max(MIN_ANSWERED * len(gapped), 1 if words.held else MIN_FILLED):
        return None
    answers = assign(pieces, list(options.values()))
    return answered_list(words, pieces, list(map(_without_idle_clue, answers)))


def _is_print(line: TextLine) -> bool:
    """Wood grain reads as blanks too, but the detector and the reader both doubt it."""
    return (
        line.probability > SURELY_PRINT or line.transcript.mean_confidence > SURELY_READ
    )


def _without_idle_clue(answer: Entry) -> Entry:
    """A piece that proves to have no gap is a plain entry."""
    is_itself = bool(answer.text) and fold(answer.text) == fold(answer.clue or "")
    return replace(answer, clue=None) if is_itself else answer
