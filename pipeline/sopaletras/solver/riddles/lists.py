"""What every kind of riddle asks of a list, and how its answers become one."""

from collections.abc import Sequence

from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.riddles.assignment import Options
from sopaletras.solver.riddles.pieces import Piece
from sopaletras.solver.riddles.results import SURE_ANSWER
from sopaletras.values import Entry

MIN_PIECES = 3  # that a page must answer in one way to be of that kind
MIN_ANSWERED = 0.5  # the share of its pieces that it must answer so
# Of bare words, that must have a sure answer. Another puzzle's list gets a fifth.
MIN_SURE_OF_BARE = 1 / 3
# Of a list's entries: one of which the grid holds so many is a plain list.
PLAIN_SHARE = 0.7
CLEAR_ANSWER = 4.0  # log odds, of an answer that speaks for a kind


def is_plain(words: WordList) -> bool:
    """Whether the grid holds most of the entries as they are printed."""
    return words.held >= max(PLAIN_SHARE * len(words.entries), 1)


def has_usual_rules(words: WordList) -> bool:
    """Whether the words run straight, over no wildcards."""
    return words.rules.neighbours == "straight" and not words.rules.wild


def has_clear_answer(options: Options) -> bool:
    return max(options.values(), default=0) > CLEAR_ANSWER


def are_bare_words(pieces: Sequence[Piece]) -> bool:
    """Whether they look like a plain list, as translations and opposites do too."""
    return 2 * sum(len(piece.text.split()) == 1 for piece in pieces) > len(pieces)


def are_sure_enough(answers: Sequence[Entry], held: int) -> bool:
    """Bare words are clues only then. Any grid has something like some of them."""
    sure = sum(answer.sureness >= SURE_ANSWER for answer in answers)
    return sure > max(MIN_SURE_OF_BARE * len(answers), held)


def answered_list(
    words: WordList,
    pieces: Sequence[Piece],
    answers: Sequence[Entry],
    kept: Sequence[Entry] = (),
) -> WordList:
    """The list of these answers.

    `kept` are those of its entries that are printed plainly beside the pieces.
    """
    lines = tuple(line for piece in pieces for line in piece.lines)
    sure_answers = sum(answer.sureness >= SURE_ANSWER for answer in answers)
    return WordList(
        entries=(*kept, *answers),
        rules=words.rules,
        notices=tuple(
            notice for notice in words.notices if notice.key == "list_cut_off"
        ),
        lines=lines + words.lines if kept else lines,
        held=len(kept) + sure_answers,
        asked=words.asked,
    )
