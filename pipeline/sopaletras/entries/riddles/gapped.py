"""Answer a printed list whose words have gaps or masks, such as CA__ALLO
and B _ _ _ _.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sopaletras.entries.printed import WordList
from sopaletras.entries.riddles.assignment import Options, assign
from sopaletras.entries.riddles.candidates import Candidates
from sopaletras.entries.riddles.disguises import gap_options, has_gaps, with_dots
from sopaletras.entries.riddles.lists import (
    CLEAR_ANSWER,
    MAX_PIECES,
    MIN_ANSWERED,
    MIN_PIECES,
    PLAIN_SHARE,
    answered_list,
    has_clear_answer,
)
from sopaletras.entries.riddles.pieces import (
    Piece,
    in_list_order,
    is_heading,
    piece_of,
    siblings,
)
from sopaletras.inputs.vocabulary import is_word
from sopaletras.values import Entry, TextLine
from sopaletras.values.letters import fold

MAX_PIECE = 45  # characters of a disguised word
MAX_CHUNKS = 14  # of one such word, whose letters and blanks may each stand apart
MAX_FRAGMENT = 3  # letters: so few prove nothing by being in the grid
SURELY_PRINT = 0.7  # the detector's probability
SURELY_READ = 0.8  # the mean confidence in a line's characters
_CHUNK = re.compile(r"[^\s,;|/]+")


class _Cutting(NamedTuple):
    """One way to cut the start of a line into pieces."""

    gain: float  # by how much the log odds of their answers pass those of a clear one
    pieces: list[Piece]


def answer_gapped(
    words: WordList, lines: Sequence[TextLine], candidates: Candidates
) -> WordList | None:
    """None where the page has no such list."""
    gapped_lines = [line for line in lines if _shows_gaps(line)]
    parts = [
        piece
        for line in gapped_lines[:MAX_PIECES]
        for piece in _split(line, candidates)
    ]
    gapped = [
        piece
        for piece in parts
        if has_gaps(piece.text) and len(piece.text) <= MAX_PIECE
    ]
    listed = {fold(entry.text) for entry in words.entries}
    if not _are_enough(gapped, listed, words.held):
        return None
    options = {piece: gap_options(piece, candidates) for piece in gapped}
    filled = [
        piece
        for piece in gapped
        if _fills_a_gap(piece, options[piece], listed, candidates)
    ]
    if len(filled) < max(MIN_ANSWERED * len(gapped), 2):
        return None

    members = list(dict.fromkeys(piece.lines[0] for piece in filled))
    # These are of the list too, though their blanks may have gone unseen.
    beside = siblings(members, lines)
    pieces = _of_the_list(parts, {*members, *beside}, options)
    pieces += [
        piece
        for line in beside
        if line not in gapped_lines
        for piece in _split(line, candidates)
    ]
    return _answered(words, in_list_order(pieces), options, candidates)


def _of_the_list(
    parts: Sequence[Piece], lines: set[TextLine], options: dict[Piece, Options]
) -> list[Piece]:
    """Those on the list's lines, and any other that has a clear answer."""
    return [
        piece
        for piece in parts
        if piece.lines[0] in lines or has_clear_answer(options.get(piece, {}))
    ]


def _answered(
    words: WordList,
    pieces: list[Piece],
    options: dict[Piece, Options],
    candidates: Candidates,
) -> WordList:
    """`options` are those of the pieces whose gaps were seen."""
    all_have_gaps = sum(piece in options for piece in pieces) >= PLAIN_SHARE * len(
        pieces
    )
    weighed = [
        options.get(piece)
        or gap_options(piece, candidates, must_have_gap=all_have_gaps)
        for piece in pieces
    ]
    answers = [_without_idle_clue(answer) for answer in assign(pieces, weighed)]
    return answered_list(
        words, pieces, answers, _printed_whole(words, answers, candidates)
    )


def _shows_gaps(line: TextLine) -> bool:
    """Wood grain and specks read as blanks too, but the detector and the reader both
    doubt them.
    """
    is_print = (
        line.probability > SURELY_PRINT or line.transcript.mean_confidence > SURELY_READ
    )
    return (
        is_print and not is_heading(line) and has_gaps(with_dots(piece_of(line)).text)
    )


def _are_enough(gapped: Sequence[Piece], listed: set[str], held: int) -> bool:
    """A plain list may have a bullet, or a line to write on, that reads as a blank.

    Its words do not count.
    """
    keys = [fold(piece.text) for piece in gapped]
    whole_words = sum(
        is_word(key) and key in listed and len(key) > MAX_FRAGMENT for key in keys
    )
    telling = len(gapped) - whole_words
    least = MIN_PIECES - 1 if held < telling else MIN_PIECES
    return telling >= least and 3 * telling >= len(gapped)


def _fills_a_gap(
    piece: Piece, options: Options, listed: set[str], candidates: Candidates
) -> bool:
    """A name after a line to tick, with the filler beside it in the grid, fits too.

    Only a known word beats it.
    """
    if not has_clear_answer(options):
        return False
    answer = max(options, key=options.__getitem__)
    is_known = candidates.board.key(answer) in candidates.words and " " not in answer
    is_whole = len(fold(piece.text)) > MAX_FRAGMENT and candidates.spells(piece.text)
    return fold(answer) not in listed and (is_known or not is_whole)


def _without_idle_clue(answer: Entry) -> Entry:
    """A piece that proves to have no gap is a plain entry."""
    is_itself = bool(answer.text) and fold(answer.text) == fold(answer.clue or "")
    return replace(answer, clue=None) if is_itself else answer


def _printed_whole(
    words: WordList, answers: Sequence[Entry], candidates: Candidates
) -> list[Entry]:
    """The plain entries that are hidden on purpose, and are no part of a piece or of
    its answer.
    """
    covered = " ".join(
        f"{fold(answer.text)} {fold(answer.clue or '')}" for answer in answers
    )
    others = (entry for entry in words.entries if fold(entry.text) not in covered)
    return [entry for entry in others if candidates.is_hidden(entry.text)]


def _split(line: TextLine, candidates: Candidates) -> list[Piece]:
    """A line's words, which may have spaces among their blanks: it is cut where its
    parts are answered best.
    """
    whole = with_dots(piece_of(line))
    chunks = list(_CHUNK.finditer(line.text, len(line.text) - len(whole.text)))
    if not 2 <= len(chunks) <= MAX_PIECE or has_clear_answer(
        gap_options(whole, candidates)
    ):
        return [whole]
    may_begin = [
        at == 0 or chunk[0][0].isalnum() or "," in line.text
        for at, chunk in enumerate(chunks)
    ]
    best = [_Cutting(0, [])]  # for each number of chunks
    for stop, last in enumerate(chunks, 1):
        starts = [at for at in range(max(stop - MAX_CHUNKS, 0), stop) if may_begin[at]]
        cuttings = []
        for start in starts or [0]:
            piece = with_dots(piece_of(line, chunks[start].start(), last.end()))
            gain = max([0, *gap_options(piece, candidates).values()]) - CLEAR_ANSWER
            cuttings.append(
                _Cutting(best[start].gain + gain, [*best[start].pieces, piece])
            )
        best.append(max(cuttings, key=lambda cutting: cutting.gain))
    return best[-1].pieces if best[-1].gain > 0 else [whole]
