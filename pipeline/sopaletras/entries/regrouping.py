"""Let the grid, and the rhythm of the list, correct how the role model grouped a page's words into entries."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from sopaletras.entries.features import SAME_ROW
from sopaletras.entries.mending import MIN_LETTERS, mend
from sopaletras.entries.roles import Item
from sopaletras.entries.tokens import Token, joined, text_of
from sopaletras.solver.evidence import Evidence

SEPARATORS = (", ", "; ", " | ", " · ", " • ", " - ")  # of a list that runs on
PLAUSIBLE = 0.02  # the probability of being an entry that a word needs, when it is set just like the entries
ALIKE = 0.12  # the share by which two lines' sizes, strokes or spacing may differ, and be set alike


def regrouped(items: list[Item], doubts: dict[Token, float], evidence: Evidence) -> list[Item]:
    """`doubts` holds every word of the page in order. Those that are settled here are brought up to date."""

    def holds(tokens: Sequence[Token]) -> bool:
        return bool(tokens) and evidence.exact(text_of(joined(tokens))) is not None

    def parted(item: Item) -> Iterator[Item]:
        """Two lines that the grid holds apart are two entries, as are two words in a list with only spaces."""
        hidden = _without_specks(item.hidden) or item.hidden
        notes, lines = _without_specks(item.notes), [list(own) for _, own in groupby(hidden, lambda t: id(t.line))]
        is_wrapped = hidden[-1].baseline - hidden[0].baseline > SAME_ROW * hidden[0].size
        is_maze = is_wrapped and evidence.board.rules.neighbours != "straight"  # whose words follow one another
        is_spaced = any(other.line is hidden[0].line and other.after == " " for other in lasts if other not in hidden)
        is_run_on = len(hidden) > 1 and all(t.after in SEPARATORS and holds([t]) for t in hidden[:-1])
        if len(lines) > 1 and (is_maze or not holds(hidden)) and all(map(holds, lines)):
            yield from (Item(own, notes if own is lines[-1] else []) for own in lines)
        elif (
            (is_spaced or is_run_on)
            and not holds(hidden)
            and any(holds([t]) and len(t.text) > MIN_LETTERS for t in hidden)
        ):
            yield from (Item([token]) for token in hidden)
        elif is_spaced and len(hidden) == 1 and not holds(hidden) and (halves := unglued(hidden[0])):
            yield from (Item([half]) for half in halves)
        else:
            yield Item(hidden, notes)

    def unglued(token: Token) -> tuple[Token, ...]:
        """Two words whose space was not read, if the grid holds either."""
        cuts = range(token.start + MIN_LETTERS + 1, token.stop - MIN_LETTERS)
        pairs = [(Token(token.line, token.start, cut), Token(token.line, cut, token.stop)) for cut in cuts]
        held = [(len(half.text), pair) for pair in pairs for half in pair if holds([half])]
        return max(held, key=lambda each: each[0])[1] if held and mend(token, evidence)[1] is None else ()

    lasts = [item.hidden[-1] for item in items]
    items = [part for item in items for part in parted(item)]
    held = [item.hidden[-1] for item in items if holds(item.hidden)]
    items = [item for item in items if item.hidden[-1] in held or not _is_no_entry(item.hidden, held)]
    owners, firsts = {token: item for item in items for token in item.hidden}, [item.hidden[0] for item in items]
    noted = {token for item in items for token in item.notes}
    for _, own in groupby(doubts, lambda token: id(token.line)):
        line = list(own)
        for at, token in enumerate(line):
            before, after = (line[k] if 0 <= k < len(line) else None for k in (at - 1, at + 1))
            if token in owners:
                continue
            is_between = before in held and after in owners and token.before == token.after in SEPARATORS
            is_alone = len(line) == 1 and token not in noted and (doubts[token] > PLAUSIBLE or len(token.text) < 2)
            is_sliced = token.line.clipped and len(token.text) > MIN_LETTERS and holds([token])  # its size says nothing
            if is_between or (is_alone and (is_sliced or _in_step(token, firsts))):
                items.append(Item([token]))
                doubts[token] = 0
            elif before and before in owners and before not in held and _is_second_word(token, line):
                owners[before].hidden.append(token)
    listed = {token for item in items for token in item.hidden}
    return [Item(item.hidden, [token for token in item.notes if token not in listed]) for item in items]


def _is_second_word(token: Token, line: Sequence[Token]) -> bool:
    """Of two, with nothing to mark it off as a note."""
    return len(line) == 2 and token.before == " " and token.case == line[0].case


def _without_specks(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if sum(map(str.isalnum, token.line.spelling.text)) > 1]


def _is_no_entry(tokens: Sequence[Token], held: Sequence[Token]) -> bool:
    is_numbering = len(tokens) == 1 and tokens[0].text.isdigit() and tokens[0].after[:1] in (".", ")")
    return is_numbering or _is_past_the_end(tokens[0], held)


def _is_past_the_end(token: Token, held: Sequence[Token]) -> bool:
    """Of a list that is a sentence: "pear and kiwi. Then, colour them in"."""
    before = [other for other in held if other.line is token.line]
    if not before or any(other.baseline > token.baseline + token.size / 2 for other in held):
        return False
    last = max(before, key=lambda other: other.stop)
    return last.after.startswith(". ") and token.start > last.stop + len(last.after)


def _in_step(token: Token, entries: Sequence[Token]) -> bool:
    """Whether it carries on a column of entries, in their type and at their spacing."""
    column = [
        other
        for other in entries
        if min(abs(other.sides[0] - token.sides[0]), abs(sum(other.sides) - sum(token.sides)) / 2) < token.size / 2
    ]
    if len(column) < 3 or token.after.strip():
        return False
    column.sort(key=lambda other: abs(other.baseline - token.baseline))
    step = np.median(np.diff(sorted(other.baseline for other in column)))
    usual = (step, *np.median([(other.size, other.weight) for other in column], 0))
    own = (abs(column[0].baseline - token.baseline), token.size, token.weight)
    if len(token.text) < 2 or np.mean(token.confidences) < 0.5:  # a smudge has no type, only its place and its length
        return bool(np.allclose(own[:2], usual[:2], 0.7) and np.ptp(token.sides) > MIN_LETTERS * token.size / 2)
    return token.text.isalpha() and token.case == column[0].case and bool(np.allclose(own, usual, ALIKE))
