"""The lists of one grid's copies.

A sheet's own print decides, and the others fill in what it hides.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from sopaletras.classroom.pile.copies import Copy
from sopaletras.classroom.pile.layouts import MIN_SHARED, Layout
from sopaletras.solver.board import Board
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.evidence import Evidence
from sopaletras.values import Entry, LetterGrid

# The share of the sheets that must list an entry that the grid holds.
MIN_HELD_VOTES = 0.25
MIN_SAME_ENTRIES = 2 / 3  # of a list whose layout is not known, that the same list has
# A pen's scrawl may be read as a word of the grid that is this short.
CHANCE_LETTERS = 4


class PrintedList:
    """The copies that print their lists alike, though some may stop sooner."""

    def __init__(self, first: Layout) -> None:
        self.layouts = list[Layout]()
        self.entries = dict[str, Entry]()  # in the order of the cleanest copy
        self._places = dict[str, np.ndarray]()
        self._held = set[str]()
        self.add(first)

    @property
    def copies(self) -> list[Copy]:
        return [layout.copy for layout in self.layouts]

    def add(self, layout: Layout) -> None:
        self.layouts.append(layout)
        for key, entry in layout.copy.entries.items():
            self.entries.setdefault(key, entry)
        self._places = dict(layout.places) | self._places
        self._held |= layout.held

    def admits(self, layout: Layout) -> bool:
        """A copy with hardly any places for its entries goes by its words alone."""
        own = layout.copy.entries.keys()
        if min(len(layout.places), len(self._places)) < MIN_SHARED:
            return len(layout.held & self.entries.keys()) >= MIN_SAME_ENTRIES * len(
                layout.held
            )
        lacking = (self._held & self._places.keys()) - own
        if not self._overlays(layout):
            return not lacking and layout.held <= self.entries.keys()
        return not any(layout.has_other_word(key, self._places) for key in lacking)

    def _overlays(self, layout: Layout) -> bool:
        return layout.matches(self._places, self.layouts[0].copy.letters.shape)

    def _may_print(self, layout: Layout, *, has_twin: bool) -> set[str]:
        """The entries that it lists, and those that may be hidden on it.

        A twin bears out a gap in its list.
        """
        own = layout.copy.entries.keys()
        if not self._overlays(layout):
            return set(own if has_twin else self.entries)
        order = list(self.entries)
        before_its_end = order[: max(order.index(key) for key in own)]
        lacking = [key for key in order if key not in own]
        hidden = {
            key
            for key in lacking
            if key not in self._places or layout.may_hide(key, self._places)
        }
        return {*own, *hidden, *(() if has_twin else before_its_end)}

    def word_lists(self, letters: LetterGrid) -> list[WordList]:
        """For each of its copies. `letters` is the grid that they agree on."""
        unwarned = (copy for copy in self.copies if not copy.words.notices)
        clean = Counter(frozenset(copy.entries) for copy in unwarned if copy.entries)
        printable = [
            self._may_print(each, has_twin=clean[frozenset(each.copy.entries)] > 1)
            for each in self.layouts
        ]
        listed = [copy.words.rules for copy in self.copies if copy.entries] or [
            self.copies[0].words.rules
        ]
        rules = Counter(listed).most_common(1)[0][0]
        kept = self._agreed(printable, Evidence(Board(letters, rules)))
        lists = []
        for copy, own in zip(self.copies, printable, strict=True):
            keys = [key for key in kept if key in own]
            boxes = {key: entry.box for key, entry in copy.entries.items()}
            entries = tuple(
                replace(self.entries[key], box=boxes.get(key)) for key in keys
            )
            notices = () if clean[frozenset(keys)] else copy.words.notices
            lists.append(
                replace(copy.words, entries=entries, rules=rules, notices=notices)
            )
        return lists

    def _agreed(self, printable: Sequence[set[str]], evidence: Evidence) -> list[str]:
        """The entries that enough of the copies list, of those that may print them."""
        votes = dict.fromkeys(self.entries, 0.0)
        voters = dict.fromkeys(self.entries, 0.0)
        for copy, own in zip(self.copies, printable, strict=True):
            for key in own if copy.entries else ():
                voters[key] += copy.votes
                votes[key] += copy.votes * (key in copy.entries)
        total = sum(copy.votes for copy in self.copies if copy.entries)

        # A pen garbles entries, and seldom makes up a word that the grid holds.
        legible = (key for key, entry in self.entries.items() if entry.text)
        in_grid = (key for key in legible if evidence.likely(key) is not None)
        held = {key for key in in_grid if votes[key] >= MIN_HELD_VOTES * voters[key]}
        short = (key for key in held if len(key) < CHANCE_LETTERS)
        scrawls = {key for key in short if votes[key] == 1 < MIN_HELD_VOTES * total}
        # But it may leave a piece of one, which is then listed for the whole.
        pairs = permutations(held, 2)
        nested = ((part, whole) for part, whole in pairs if part in whole)
        pieces = {part for part, whole in nested if not self._lists_both(part, whole)}
        borne_out = held - scrawls - pieces
        return [
            key for key in self.entries if key in borne_out or 2 * votes[key] > total
        ]

    def _lists_both(self, first: str, second: str) -> bool:
        return any(
            first in copy.entries and second in copy.entries for copy in self.copies
        )


def printed_lists(version: Sequence[Copy]) -> list[PrintedList]:
    """A copy that fits several joins the one that has most of its entries."""
    lists = list[PrintedList]()
    for layout in map(Layout, sorted(version, key=_cleanest_first)):
        fitting = [own for own in lists if own.admits(layout)]
        if fitting:
            keys = layout.copy.entries.keys()
            max(
                fitting, key=lambda own: (len(keys & own.entries), len(own.layouts))
            ).add(layout)
        else:
            lists.append(PrintedList(layout))
    return lists


def _cleanest_first(copy: Copy) -> tuple[bool, bool, int, int]:
    count = len(copy.entries)
    return count < MIN_SHARED, not copy.is_blank, len(copy.words.notices), -count
