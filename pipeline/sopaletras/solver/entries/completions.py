"""The words that the grid completes an entry to, if it has lost an end."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.board import Board
from sopaletras.solver.entries.spans import Span, hidden_ends
from sopaletras.solver.evidence import Evidence
from sopaletras.values.letters import fold

MAX_HIDDEN = 4  # letters, at an end that runs into a fold or under a thumb
MAX_UNSEEN = 2  # letters, at any other
MIN_SEEN = 3  # letters: fewer begin some word anywhere
# Of one length. Wildcards allow any letters, and then say nothing of what was lost.
MAX_LENGTHENINGS = 20
FIRST, LAST = 0, -1


def completions(text: str, spans: Sequence[Span], evidence: Evidence) -> Iterator[str]:
    """The longer texts that the grid holds, and whose mended word is a known one.

    A whole word is lengthened only where its end is hidden.
    """
    if evidence.board.grid.tokens:
        return  # cells of several letters are read too loosely, and allow too many ends
    if len(fold(text)) < MIN_SEEN or not _is_held(text, evidence):
        return
    for end, is_hidden in zip((FIRST, LAST), hidden_ends(spans), strict=True):
        is_at_line_end = spans[end].is_first if end == FIRST else spans[end].is_last
        if is_hidden:
            yield from _lengthened(text, end, MAX_HIDDEN, evidence)
        elif is_at_line_end and not _has_word_at(text, end):
            yield from _lengthened(text, end, MAX_UNSEEN, evidence)


def is_part_of_a_word(text: str, board: Board) -> bool:
    """Whether the next cells lengthen its first or its last word to a known one."""
    key, words = board.key(text), list(map(fold, text.split()))
    for ray in (ray for ray in board.rays if key and key in ray):
        before, _, after = ray.partition(key)
        counts = range(1, MAX_UNSEEN + 1)
        longer = [before[-count:] + words[FIRST] for count in counts if before]
        longer += [words[LAST] + after[:count] for count in counts if after]
        if any(map(is_word, longer)):
            return True
    return False


def _lengthened(text: str, end: int, most: int, evidence: Evidence) -> Iterator[str]:
    letters = ascii_uppercase.lower() if text[1:].islower() else ascii_uppercase
    texts = [text]
    for _ in range(most):
        pairs = ((own, letter) for own in texts for letter in letters)
        longer = (new + own if end == FIRST else own + new for own, new in pairs)
        texts = [own for own in longer if _is_held(own, evidence)]
        if len(texts) > MAX_LENGTHENINGS:
            return
        yield from (own for own in texts if _has_word_at(own, end))


def _is_held(text: str, evidence: Evidence) -> bool:
    return evidence.strings.holds(evidence.board.key(text))


def _has_word_at(text: str, end: int) -> bool:
    return is_word(fold(text.split()[end]))
