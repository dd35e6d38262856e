"""Answer typed words that have gaps, are scrambled or backwards, or are clues."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sopaletras.solver.board import Board
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.riddles.assignment import assign
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.clues import answer_clues
from sopaletras.solver.riddles.disguises import (
    Weigher,
    backward_options,
    gap_options,
    has_gaps,
    scramble_options,
)
from sopaletras.solver.riddles.lists import (
    MIN_ANSWERED,
    MIN_PIECES,
    are_bare_words,
    are_sure_enough,
    has_clear_answer,
    has_usual_rules,
)
from sopaletras.solver.riddles.pieces import MAX_PIECES, Piece
from sopaletras.solver.riddles.reworded import are_backwards
from sopaletras.values import Entry, LetterGrid
from sopaletras.values.letters import fold
from sopaletras.values.options import Meanings

# An underscore at a word's end is a blank, though the grid holds the rest. Between
# words it may be a space.
_SURE_GAP = re.compile(r"^\s*_+\s*[^\W_]+$|^[^\W_]{1,3}(\s*[_•●*]){2,}\s*$|^[^\W_]+_+$")

Answers = dict[str, Entry]  # by the text that was typed


def answer_typed(
    grid: LetterGrid, words: WordList, meanings: Meanings | None
) -> WordList:
    """A word that the grid holds as it stands is found so, unless all are backwards."""
    if len(words.entries) > MAX_PIECES or not has_usual_rules(words):
        return words
    candidates = Candidates(Evidence(Board(grid)))
    if not candidates.anagrams.is_searchable:
        return words
    texts = [entry.text for entry in words.entries]
    absent = [
        text for text in texts if not candidates.spells(text) or _SURE_GAP.search(text)
    ]

    answers = _gap_answers(_unanswered(absent, {}), candidates)
    if are_backwards(texts):
        answers |= _answers_if_clear(
            _unanswered(texts, answers), backward_options, candidates, MIN_PIECES
        )
    are_mostly_absent = 2 * len(absent) > len(texts)
    if are_mostly_absent and any(
        candidates.anagrams.of(candidates.board.key(text)) for text in absent
    ):
        least = max(2, MIN_ANSWERED * len(texts))
        answers |= _answers_if_clear(
            _unanswered(absent, answers), scramble_options, candidates, least
        )
    if meanings and 2 * len(clues := _unanswered(absent, answers)) > len(texts):
        answers |= _clue_answers(clues, len(texts), candidates, meanings)

    # An answer that is an entry too would stand for both, and one would be dropped.
    plain = {fold(text) for text in texts if text not in answers}
    for text, answer in answers.items():
        if fold(answer.text) in plain:
            answers[text] = replace(answer, text="", sureness=0.0)
        plain.add(fold(answer.text))
    entries = (
        replace(answers.get(own.text, own), note=own.note) for own in words.entries
    )
    return replace(words, entries=tuple(entries))


def _unanswered(texts: Sequence[str], answers: Answers) -> list[Piece]:
    return [Piece(text) for text in dict.fromkeys(texts) if text not in answers]


def _by_clue(answers: Sequence[Entry]) -> Answers:
    return {answer.clue or "": answer for answer in answers}


def _clue_answers(
    pieces: Sequence[Piece], typed: int, candidates: Candidates, meanings: Meanings
) -> Answers:
    """There are none for a plain list, over a grid that is blurred or is another's."""
    evidence = candidates.evidence
    clues = [piece for piece in pieces if evidence.likely(piece.text) is None]
    if 2 * len(clues) <= typed:
        return {}
    answers = answer_clues(clues, candidates, meanings, is_ordered=False)
    if are_bare_words(clues) and not are_sure_enough(answers, typed - len(clues)):
        return {}
    return _by_clue(answers)


def _gap_answers(pieces: Sequence[Piece], candidates: Candidates) -> Answers:
    """A typed gap is plain to see, so one is enough."""
    gapped = [
        piece for piece in pieces if has_gaps(piece.text) or _ends_in_a_gap(piece.text)
    ]
    options = [gap_options(piece, candidates) for piece in gapped]
    return _by_clue(assign(gapped, options)) if any(options) else {}


def _ends_in_a_gap(text: str) -> bool:
    return text.endswith("?") and " " not in text


def _answers_if_clear(
    pieces: Sequence[Piece], weigh: Weigher, candidates: Candidates, least: float
) -> Answers:
    """There are none unless so many pieces have a clear one."""
    options = [weigh(piece, candidates) for piece in pieces]
    are_clear = sum(map(has_clear_answer, options)) >= least
    return _by_clue(assign(pieces, options)) if are_clear else {}
