"""Answer a page's definitions and questions, or its theme, with the language model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sopaletras.solver.entries.blanks import (
    without_line_after,
)
from sopaletras.solver.entries.choice import RIDDLES
from sopaletras.solver.entries.hints import has_word_of, instructions, lexicon
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.entries.titles import title_text
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.clues import answer_clues
from sopaletras.solver.riddles.lists import (
    MIN_ANSWERED,
    MIN_PIECES,
    answered_list,
    are_bare_words,
    are_sure_enough,
)
from sopaletras.solver.riddles.pieces import Piece, pieces_of
from sopaletras.solver.riddles.themes import answer_theme
from sopaletras.values import TextLine
from sopaletras.values.letters import fold
from sopaletras.values.options import Meanings

# Of the lexicon: they name no theme.
IDLE_GROUPS = ("puzzle", "asking", "numbers_en", "numbers_es", "chores")


def answer_by_meaning(
    words: WordList,
    lines: Sequence[TextLine],
    candidates: Candidates,
    meanings: Meanings,
    *,
    is_same_page: bool,
) -> WordList | None:
    """None where the grid bears out neither."""
    pieces = _clues(words, candidates)
    theme = _stated_theme(lines)
    may_be_plain = are_bare_words(pieces) and not asks_for_other_words(lines)
    asks_for_more_than_its_clues = bool(
        theme and words.asked and words.asked > len(pieces) + 1
    )
    if pieces and not asks_for_more_than_its_clues:
        is_ordered = has_word_of("alphabetical", lines)
        answers = answer_clues(pieces, candidates, meanings, is_ordered=is_ordered)
        least_share = MIN_ANSWERED / 2 if is_same_page else MIN_ANSWERED
        least = max(least_share * len(pieces), words.held)
        is_borne_out = not may_be_plain or are_sure_enough(answers, words.held)
        if is_borne_out and sum(answer.sureness for answer in answers) > least:
            return answered_list(words, pieces, answers)

    if not theme and not pieces:
        theme = title_text(words.title)
    is_listed = may_be_plain and len(words.entries) >= MIN_PIECES
    is_as_asked = words.asked in (None, len(words.entries))
    has_own_list = (words.held or is_listed) and is_as_asked
    if not theme or not is_same_page or has_own_list:
        return None
    return _of_theme(theme, words, candidates, meanings)


def asks_for_other_words(lines: Sequence[TextLine]) -> bool:
    return has_word_of("opposites", lines) or has_word_of("plurals", lines)


def _clues(words: WordList, candidates: Candidates) -> list[Piece]:
    """Without the lines to write their answers on, and without a worked example."""
    pieces = [
        replace(piece, text=_without_answer_line(piece.text), steps=())
        for piece in pieces_of(words, RIDDLES)
        if not candidates.is_hidden(piece.text)
    ]
    return pieces if len(pieces) >= MIN_PIECES else []


def _without_answer_line(clue: str) -> str:
    clue = re.sub(r"_{4,}", "___", clue).strip()
    return without_line_after(clue) or clue


def _of_theme(
    theme: str, words: WordList, candidates: Candidates, meanings: Meanings
) -> WordList | None:
    examples = [entry for entry in words.entries if candidates.is_hidden(entry.text)]
    count = words.asked and words.asked - len(examples)
    if count == 0:
        return None
    answers = answer_theme(
        theme, count, [example.text for example in examples], candidates, meanings
    )
    if not answers:
        return None
    answered = answered_list(words, (), answers, examples)
    # With no count the page may only have a title, and its list may be overleaf.
    return answered if words.asked else replace(answered, held=0)


def _stated_theme(lines: Sequence[TextLine]) -> str | None:
    """What an instruction asks for, such as "fruits"."""
    counted = [line for line, _ in instructions(lines)]
    phrases = (line for line in lines if len(line.text.split()) > 1)
    asking = [line for line in phrases if has_word_of("asking", [line])]
    return next(filter(None, map(_object_of, counted or asking)), None)


def _object_of(instruction: TextLine) -> str:
    """Its words after the verb, less those on the puzzle and small ones at an end."""
    idle = {word for group in IDLE_GROUPS for word in lexicon()[group]}
    small = {*lexicon()["small"], *lexicon()["joiner"]}
    words = re.findall(r"[^\W\d_]+", instruction.text)
    verb = next(
        (at for at, word in enumerate(words) if fold(word) in lexicon()["asking"]), 0
    )
    named = list[str]()
    for word in words[verb + 1 :]:
        if fold(word) in idle:
            if named:
                break
        elif named or fold(word) not in small:
            named.append(word)
    while named and fold(named[-1]) in small:
        named.pop()
    return " ".join(named)
