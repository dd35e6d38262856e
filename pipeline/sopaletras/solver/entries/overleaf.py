"""A list that begins under its grid and goes on at the top of the next page."""

from collections.abc import Sequence
from dataclasses import replace

from sopaletras.solver.board import Board
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.entries.span_features import CLEAR_ODDS
from sopaletras.solver.entries.spans import words_of
from sopaletras.solver.evidence import Evidence
from sopaletras.values import LetterGrid, TextLine
from sopaletras.values.letters import fold

MAX_SCREENED_WORDS = 300


def may_go_on(grid: LetterGrid, words: WordList) -> bool:
    """Whether the list ends below its grid."""
    return grid.flat is not None and any(
        line.flat.bottom > grid.flat.bottom for line in words.lines
    )


def shows_more(grid: LetterGrid, words: WordList, lines: Sequence[TextLine]) -> bool:
    """A quick test: whether the grid holds some word here that its list lacks."""
    listed = " ".join(fold(entry.text) for entry in words.entries)
    texts = [word.text for line in lines for word in words_of(line)][
        :MAX_SCREENED_WORDS
    ]
    evidence = Evidence(Board(grid, words.rules))
    unlisted = (text for text in texts if fold(text) not in listed)
    return any((evidence.exact(text) or 0) > CLEAR_ODDS for text in unlisted)


def continued(words: WordList, more: WordList) -> WordList:
    """The list with `more` after it, unless that mostly repeats it, as a key does."""
    listed = {fold(entry.text) for entry in words.entries}
    new = tuple(entry for entry in more.entries if fold(entry.text) not in listed)
    if 2 * len(new) <= len(more.entries):
        return words
    mended = ("list_cut_off", "list_gap")
    notices = tuple(notice for notice in words.notices if notice.key not in mended)
    return replace(
        words,
        entries=words.entries + new,
        notices=notices + more.notices,
        lines=words.lines + more.lines,
        held=words.held + more.held,
    )
