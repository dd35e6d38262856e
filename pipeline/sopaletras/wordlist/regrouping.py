"""Let the grid, and the rhythm of the list, correct how the role model grouped a page's words into entries."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from sopaletras.solver.evidence import Evidence
from sopaletras.wordlist.roles import Item
from sopaletras.wordlist.tokens import Token, joined, text_of

PLAUSIBLE = 0.02  # the probability of being an entry that a word needs, when it is set just like the entries
ALIKE = 0.12  # the share by which two lines' sizes, strokes or spacing may differ, and be set alike


def regrouped(items: list[Item], doubts: dict[Token, float], evidence: Evidence) -> list[Item]:
    def holds(tokens: Sequence[Token]) -> bool:
        return bool(tokens) and (evidence.exact(text_of(joined(tokens))) or 0) > 0

    def parted(item: Item) -> Iterator[Item]:
        """A speck beside an entry is no part of it, and two lines that the grid holds apart are two entries."""
        lines = [list(own) for _, own in groupby(item.hidden, lambda token: id(token.line))]
        words = [own for own in lines if len(text_of(own)) > 1]
        if len(lines) < 2 or holds(item.hidden):
            yield item
        elif holds(whole := [token for own in words for token in own]):
            yield Item(whole, item.notes)
        elif words and all(evidence.exact(text_of(joined(own))) is not None for own in words):
            yield from (Item(own, item.notes if own is words[-1] else []) for own in words)
        else:
            yield item

    items = [part for item in items for part in parted(item)]
    held = [item.hidden[-1] for item in items if evidence.exact(text_of(joined(item.hidden))) is not None]
    items = [item for item in items if item.hidden[-1] in held or not _is_past_the_end(item.hidden[0], held)]
    used = {id(token.line) for item in items for token in (*item.hidden, *item.notes)}
    firsts = [item.hidden[0] for item in items]
    for _, own in groupby(doubts, lambda token: id(token.line)):
        line = list(own)
        if (
            len(line) == 1
            and id(line[0].line) not in used
            and doubts[line[0]] > PLAUSIBLE
            and _in_step(line[0], firsts)
        ):
            items.append(Item(line))
            doubts[line[0]] = 0
    return items


def _is_past_the_end(token: Token, held: Sequence[Token]) -> bool:
    """Of a list that is a sentence: "pear and kiwi. Then, colour them in"."""
    before = [other for other in held if other.line is token.line]
    return bool(before) and all(other.stop < token.start for other in before) and before[-1].after.startswith(". ")


def _in_step(token: Token, entries: Sequence[Token]) -> bool:
    """Whether it carries on a column of entries, in their type and at their spacing."""
    column = [
        other
        for other in entries
        if min(abs(other.sides[0] - token.sides[0]), abs(sum(other.sides) - sum(token.sides)) / 2) < token.size / 2
    ]
    if len(column) < 3 or not token.text.isalpha() or token.after.strip():
        return False
    column.sort(key=lambda other: abs(other.baseline - token.baseline))
    step = np.median(np.diff(sorted(other.baseline for other in column)))
    usual = (step, *np.median([(other.size, other.weight) for other in column], 0))
    own = (abs(column[0].baseline - token.baseline), token.size, token.weight)
    return token.case == column[0].case and bool(np.allclose(own, usual, ALIKE))
