"""A whole page decides whether its list is of disguised words, clues or a theme."""

from collections.abc import Sequence
from dataclasses import replace

from sopaletras.solver.board import Rules
from sopaletras.solver.entries.hints import asked_count, numbered_blanks
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.entries.spans import MIN_WHOLE
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.riddles.by_meaning import answer_by_meaning, asks_for_other_words
from sopaletras.solver.riddles.candidates import Candidates
from sopaletras.solver.riddles.gapped import answer_gapped
from sopaletras.solver.riddles.lists import has_usual_rules, is_plain
from sopaletras.solver.riddles.pieces import SPELLING_RIDDLES
from sopaletras.solver.riddles.reworded import answer_reworded
from sopaletras.values import Notice, TextLine
from sopaletras.values.options import Meanings

MAX_CHANCE_WORDS = 5  # scrambles or fragments that may pass for words that bend
# Of its entries: such a list is a plain one over a grid that is cut or misread.
PARTLY_HELD = 1 / 3
MAX_EXAMPLES = 2  # answers that a sheet prints, to show how it is done


def answer_page(
    evidence: Evidence,
    plain: WordList,
    lines: Sequence[TextLine],
    meanings: Meanings | None,
    *,
    is_same_page: bool = True,
) -> WordList:
    """The `plain` list, unless the page prints something in its words' place."""
    words = replace(plain, asked=_asked(plain, lines))
    candidates = Candidates(evidence)
    has_odd_rules = not has_usual_rules(words)
    are_rules_proven = (
        has_odd_rules and is_plain(words) and words.held > MAX_CHANCE_WORDS
    )
    if are_rules_proven or not candidates.anagrams.is_searchable:
        return words

    straight = replace(words, rules=Rules(), held=0) if has_odd_rules else words
    disguised = answer_gapped(straight, candidates) or answer_reworded(
        straight, lines, candidates
    )
    if disguised:
        return disguised

    are_only_examples = words.held <= max(MAX_EXAMPLES, (words.asked or 0) / 2)
    is_partly_held = straight.held >= PARTLY_HELD * len(words.entries)
    is_a_list = (is_plain(words) or is_partly_held) and not are_only_examples
    if (
        meanings
        and not is_a_list
        and (
            answered := answer_by_meaning(
                straight, lines, candidates, meanings, is_same_page=is_same_page
            )
        )
    ):
        return answered

    are_mostly_absent = 2 * words.held <= len(words.entries)
    if words.entries and are_mostly_absent and asks_for_other_words(lines):
        return replace(words, notices=(*words.notices, Notice("clues_unanswered")))
    return replace(words, notices=(*words.notices, *_left_over(words)))


def _left_over(words: WordList) -> list[Notice]:
    """Beside a plain list, what passed for a disguised word may be one more entry."""
    listed = {span.line for spans in words.spans for span in spans}
    firsts = (
        riddle.spans[0] for riddle in words.riddles if riddle.kind in SPELLING_RIDDLES
    )
    return [
        Notice("list_doubtful", box=span.box)
        for span in firsts
        if listed and span.line not in listed and len(span.text) >= MIN_WHOLE
    ]


def _asked(plain: WordList, lines: Sequence[TextLine]) -> int | None:
    """How many words the page asks for, by its instruction or its numbered lines."""
    if stated := asked_count(lines):
        return stated
    return numbered_blanks(lines) if plain.held <= MAX_EXAMPLES else None
