"""Answer a list of scrambles, of reversed words, or of hidden plurals' singulars."""

from collections.abc import Sequence

from sopaletras.solver.entries.hints import has_word_of
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.entries.spans import text_of
from sopaletras.solver.riddles.assignment import assign
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.disguises import (
    Weigher,
    backward_options,
    is_backwards,
    plural_options,
    scramble_options,
)
from sopaletras.solver.riddles.lists import (
    MIN_ANSWERED,
    MIN_PIECES,
    answered_list,
    has_clear_answer,
)
from sopaletras.solver.riddles.pieces import (
    SPELLING_RIDDLES,
    pieces_of,
    printed_items,
)
from sopaletras.values import TextLine
from sopaletras.values.letters import fold


def answer_reworded(
    words: WordList, lines: Sequence[TextLine], candidates: Candidates
) -> WordList | None:
    """None where the page has no such list, or the grid does not bear it out."""
    weigh = _disguise_of(words, lines)
    if weigh is None:
        return None
    pieces = pieces_of(words, SPELLING_RIDDLES)
    options = [weigh(piece, candidates) for piece in pieces]
    if sum(map(has_clear_answer, options)) < max(
        MIN_PIECES, MIN_ANSWERED * len(pieces)
    ):
        return None
    return answered_list(words, pieces, assign(pieces, options))


def are_backwards(texts: Sequence[str]) -> bool:
    """Whether most of them are words only when they are read from their ends."""
    count = sum(is_backwards(fold(text)) for text in texts)
    return count >= max(MIN_PIECES, MIN_ANSWERED * len(texts))


def _disguise_of(words: WordList, lines: Sequence[TextLine]) -> Weigher | None:
    """The one that is worth trying on this page."""
    if are_backwards(list(map(text_of, printed_items(words, SPELLING_RIDDLES)))):
        return backward_options
    if has_word_of("plurals", [line for line in lines if line not in words.lines]):
        return plural_options
    has_scrambles = any(riddle.kind == "scrambled" for riddle in words.riddles)
    return scramble_options if has_scrambles else None
