"""Answer a printed list of scrambles, of words printed backwards, or of singulars whose
plurals are hidden.
"""

import re
from collections.abc import Sequence

from sopaletras.entries.hints import has_word_of
from sopaletras.entries.printed import WordList
from sopaletras.entries.riddles.assignment import assign
from sopaletras.entries.riddles.candidates import Candidates
from sopaletras.entries.riddles.disguises import (
    Weigher,
    backward_options,
    is_backwards,
    plural_options,
    scramble_options,
)
from sopaletras.entries.riddles.lists import (
    MAX_PIECES,
    MIN_ANSWERED,
    MIN_PIECES,
    answered_list,
    has_clear_answer,
    is_plain,
)
from sopaletras.entries.riddles.pieces import (
    Piece,
    in_list_order,
    is_heading,
    is_legible,
    piece_of,
    siblings,
)
from sopaletras.inputs.vocabulary import is_word
from sopaletras.values import TextLine
from sopaletras.values.letters import fold

MIN_LETTERS = 3  # of a piece
MIN_TELLING_LETTERS = 4  # of a word that speaks for scrambles
_WORD = re.compile(r"[^\W_]+")


def answer_reworded(
    words: WordList, lines: Sequence[TextLine], candidates: Candidates
) -> WordList | None:
    """None where the page has no such list."""
    weigh = _disguise_of(words, lines)
    if weigh is None:
        return None
    legible = [line for line in lines if is_legible(line) and not is_heading(line)]
    pieces = _single_words(legible)[:MAX_PIECES]
    if weigh is scramble_options:
        pieces = [piece for piece in pieces if not candidates.spells(piece.text)]
        # A quick test first, since weighing loads the vocabularies.
        if sum(_may_be_scrambled(piece, candidates) for piece in pieces) < 2:
            return None
    answered = [piece for piece in pieces if has_clear_answer(weigh(piece, candidates))]
    if len(answered) < max(MIN_PIECES, MIN_ANSWERED * len(words.entries)):
        return None

    members = list(dict.fromkeys(piece.lines[0] for piece in answered))
    own_lines = {*members, *siblings(members, lines)}
    pieces = in_list_order(_single_words([line for line in lines if line in own_lines]))
    options = [weigh(piece, candidates) for piece in pieces]
    if sum(map(has_clear_answer, options)) < MIN_ANSWERED * len(pieces):
        return None  # prose, a few of whose words fit by chance
    return answered_list(words, pieces, assign(pieces, options))


def are_backwards(texts: Sequence[str]) -> bool:
    """Whether most of them are words only when they are read from their ends."""
    count = sum(is_backwards(fold(text)) for text in texts)
    return count >= max(MIN_PIECES, MIN_ANSWERED * len(texts))


def _disguise_of(words: WordList, lines: Sequence[TextLine]) -> Weigher | None:
    """The one that is worth trying on this page."""
    if are_backwards([entry.text for entry in words.entries]):
        return backward_options
    if has_word_of("plurals", [line for line in lines if line not in words.lines]):
        return plural_options
    return None if is_plain(words) and words.held >= MIN_PIECES else scramble_options


def _may_be_scrambled(piece: Piece, candidates: Candidates) -> bool:
    anagrams = candidates.anagrams(candidates.board.key(piece.text))
    return any(len(key) >= MIN_TELLING_LETTERS and is_word(key) for key in anagrams)


def _single_words(lines: Sequence[TextLine]) -> list[Piece]:
    """Each line's words, or the whole of it where its letters stand apart."""
    pieces = []
    for line in lines:
        whole = piece_of(line)
        words = list(_WORD.finditer(line.text, len(line.text) - len(whole.text)))
        lone_letters = sum(len(word[0]) == 1 for word in words)
        if len(words) > 2 and 2 * lone_letters > len(words):
            pieces.append(whole)
        else:
            pieces += [
                piece_of(line, *word.span())
                for word in words
                if len(word[0]) >= MIN_LETTERS
            ]
    return pieces
