"""How strongly a grid bears a text out, and which rules bear a whole list out best."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from sopaletras.solver.anagrams import Anagrams
from sopaletras.solver.board import UNSURE, VOWELS, Board, Rules
from sopaletras.solver.conventions import SPELT_OUT
from sopaletras.solver.strings import GridStrings
from sopaletras.solver.walk import GaveUpError, Match, Walker
from sopaletras.values import NO_CELL, UNREADABLE, LetterGrid
from sopaletras.values.letters import capitals, fold

MAX_WALKED_CELLS = 42_000  # a larger grid is searched for straight, exact words alone
LISTED = 0.9  # the probability, before looking, that a word of the list is in the grid
# The share of a bending puzzle's words that happen to run straight.
STRAIGHT_AMONG_BENT = 0.15
# Log odds against bending words, and against blanks or rings as vowels.
ODD_RULE_COST = 5.0
# The most of a grid's letters that read as vowels, where it prints none.
MISREAD_AS_VOWELS = 0.08
MAX_SCREENED_LETTERS = 60  # of a word that the quick test is tried on first
# Of a grid, and of a word, that may show that words bend.
MIN_BENT_CELLS, MIN_BENT_LETTERS = 12, 4
MAX_WITNESSES = 40  # words that the rules are chosen by
FEW_LETTERS = 10  # distinct ones: so few may lack the vowels by chance


class Evidence:
    """Log odds that a text was hidden in a grid, against filler having spelt it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._exact: dict[str, float | None] = {}
        self.guesses: dict[str, float | None] = {}  # of the spellings that it lacks

    @cached_property
    def walker(self) -> Walker:
        return Walker(self.board)

    @cached_property
    def strings(self) -> GridStrings:
        return GridStrings(self.walker)

    @cached_property
    def anagrams(self) -> Anagrams:
        return Anagrams(self.board)

    @cached_property
    def _is_doubtful(self) -> bool:
        return bool((self.board.sureness < UNSURE).any())

    def odds(self, match: Match) -> float:
        board = self.board
        odds = match.score - math.log(board.placements(len(match.cells)))
        is_straight = board.rules.neighbours == "straight"
        if is_straight or board.place_through(match.cells).bent:
            return odds
        places = board.placements(len(match.cells), "straight")
        return max(odds, match.score + math.log(STRAIGHT_AMONG_BENT / places))

    def _walked(self, spelling: str, *, only_exact: bool) -> float | None:
        with suppress(GaveUpError):
            if matches := self.walker.walk(spelling, only_exact=only_exact):
                return float(
                    np.logaddexp.reduce([self.odds(match) for match in matches])
                )
        return None

    def exact(self, text: str) -> float | None:
        """None where no cells read so."""
        if text not in self._exact:
            board = self.board
            spelling = board.spelling(text)
            key = fold(spelling)
            if board.is_plain:
                is_held = key and (board.spells(key) or board.spaced_key(text))
                self._exact[text] = board.surprise(key) if is_held else None
            else:
                is_possible = len(key) > MAX_SCREENED_LETTERS or self.strings.holds(key)
                self._exact[text] = (
                    self._walked(spelling, only_exact=True) if is_possible else None
                )
        return self._exact[text]

    def likely(self, text: str) -> float | None:
        """The same, where doubtful cells may have been misread."""
        is_walked = self._is_doubtful and len(self.board.codes) <= MAX_WALKED_CELLS
        if self.exact(text) is not None or not is_walked:
            return self.exact(text)
        spelling = self.board.spelling(text)
        if spelling not in self.guesses:
            odds = self._walked(spelling, only_exact=False)
            self.guesses[spelling] = odds if odds is not None and odds > 0 else None
        return self.guesses[spelling]


def choose_rules(
    grid: LetterGrid, texts: Sequence[str], paths: str, listed: float = LISTED
) -> Rules:
    """For the puzzle as a whole.

    `listed` is the share of the texts that may be expected in the grid.

    An odd rule must win without its best word, so one word is never found round a
    corner in a straight puzzle.
    """
    usual = Rules("touching" if paths == "bent" else "straight")
    if len(grid.rows) * len(grid.rows[0]) > MAX_WALKED_CELLS:
        return usual
    # A word that is printed several times, as in captions, is one witness.
    sample = texts[:: len(texts) // MAX_WITNESSES + 1]
    texts = list({key: text for text in sample if (key := fold(text))}.values())
    gains = partial(_gains, grid, listed)
    own, best, margin = gains(usual, texts), usual, 0.0
    for rules in _odd_rules(grid, usual, paths) if texts else ():
        is_plainly_wild = _is_plainly_wild(grid, rules)
        if not is_plainly_wild and (own < 0).sum() < 2:
            continue
        ahead = gains(rules, texts) - own
        must_show = rules.neighbours != usual.neighbours and paths == "auto"
        if must_show and not _shows_bending(grid, texts, ahead):
            continue
        cost = -ODD_RULE_COST if is_plainly_wild else ODD_RULE_COST * (paths != "bent")
        if (lead := ahead.sum() - ahead.max() - cost) > margin:
            best, margin = rules, lead
    marked = [text for text in texts if not SPELT_OUT.keys().isdisjoint(capitals(text))]
    options = (best, replace(best, spelt_out=True))
    return (
        max(options, key=lambda rules: gains(rules, marked).sum()) if marked else best
    )


def _gains(
    grid: LetterGrid, listed: float, rules: Rules, texts: Sequence[str]
) -> np.ndarray:
    """For each text, the log of how much likelier these rules make the grid."""
    odds = map(Evidence(Board(grid, rules)).likely, texts)
    hidden = [-np.inf if each is None else math.log(listed) + each for each in odds]
    return np.logaddexp(math.log(1 - listed), hidden)


def _is_plainly_wild(grid: LetterGrid, rules: Rules) -> bool:
    """A grid of many consonants and no vowel speaks for itself."""
    has_many = len(set("".join(grid.rows))) > FEW_LETTERS
    return bool(rules.wild) and has_many and Board(grid, rules).lacks_vowels


def _shows_bending(grid: LetterGrid, texts: Sequence[str], gains: np.ndarray) -> bool:
    """In a tiny grid most cells touch, and three letters bend in any grid."""
    gaining = (text for text, gain in zip(texts, gains, strict=True) if gain > 0)
    telling = sum(len(fold(text)) >= MIN_BENT_LETTERS for text in gaining)
    return len(grid.rows) * len(grid.rows[0]) >= MIN_BENT_CELLS and telling >= 2


def _odd_rules(grid: LetterGrid, usual: Rules, paths: str) -> Iterator[Rules]:
    if paths != "straight":
        bent = (Rules("sides"), Rules("touching"))
        yield from (own for own in bent if own.neighbours != usual.neighbours)
    cells = "".join(grid.rows).replace(UNREADABLE, NO_CELL)
    for wild in (NO_CELL, "O"):
        others = sum(cells.count(vowel) for vowel in VOWELS if vowel != wild)
        letters = len(cells) - cells.count(NO_CELL)
        are_many = cells.count(wild) > len(VOWELS) / 4 + 4 * others
        if are_many and others <= MISREAD_AS_VOWELS * letters:
            yield replace(usual, wild=wild)
