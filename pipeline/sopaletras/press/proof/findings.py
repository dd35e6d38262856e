"""The faults of one page's puzzles.

What may be a slip of our own reading is called a doubt, and not a fault.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sopaletras.press.places import PrintedPage
from sopaletras.solver.board import Board
from sopaletras.solver.exact import find_exact
from sopaletras.values import (
    Cell,
    Finding,
    LetterGrid,
    PageResult,
    Place,
    Puzzle,
    Word,
    text,
)
from sopaletras.values.letters import fold

# The gravest first.
KINDS = (
    "wrong_list",
    "absent",
    "misprint",
    "rude",
    "wrong_solution",
    "no_solution",
    "repeated_puzzle",
    "only_inside",
    "hidden_twice",
    "listed_twice",
    "doubt",
)
MIN_OWN_SHARE = 0.4  # of a list's words, that its own grid holds
MIN_LIST = 4  # words; a shorter list is not judged as a whole


@dataclass(frozen=True)
class Proofreader:
    rude: Sequence[str]
    lang: str

    def finding(
        self,
        kind: str,
        puzzle: int,
        word: str | None = None,
        cells: tuple[Cell, ...] = (),
        key: str = "",
        other: PrintedPage | None = None,
        **values: str | int,
    ) -> Finding:
        places = {"row": cells[0][0], "column": cells[0][1]} if cells else {}
        values |= {"word": word or "", "other": other.number if other else ""}
        message = text(f"finding_{key or kind}", self.lang, **places, **values)
        return Finding(
            kind, puzzle, message, word, cells, other.page if other else None
        )

    def page(self, result: PageResult) -> list[Finding]:
        puzzles = enumerate(result.puzzles, 1)
        findings = [
            each for at, own in puzzles for each in self._puzzle(result, own, at)
        ]
        if result.warnings or not all(puzzle.words for puzzle in result.puzzles):
            findings.append(
                self.finding("doubt", 1, key="doubt_page", cause=result.message or "")
            )
        return findings

    def _puzzle(self, result: PageResult, puzzle: Puzzle, at: int) -> Iterator[Finding]:
        found = [word for word in puzzle.words if word.found]
        count = len(puzzle.words)
        is_plain = count >= MIN_LIST and not any(word.clue for word in puzzle.words)
        is_legible = (
            len(puzzle.unsure) < count and "grid_cut_off" not in result.warnings
        )
        if is_plain and is_legible and len(found) < MIN_OWN_SHARE * count:
            yield self.finding(
                "wrong_list", at, found=len(found), total=len(puzzle.words)
            )
        else:
            for word in puzzle.words:
                is_cut = "grid_cut_off" in result.warnings or _is_framed(word, result)
                if word.found:
                    yield from self._placed(word, found, at, is_cut=is_cut)
                else:
                    yield self._missing(word, puzzle, result, at)
        repeated = (word.word for word in puzzle.words if word.repeats)
        yield from (self.finding("listed_twice", at, word) for word in repeated)
        board = Board(LetterGrid(puzzle.grid, tokens=puzzle.tokens))
        sought = zip(self.rude, find_exact(board, self.rude), strict=True)
        for rude, places in sorted(sought, key=lambda pair: pair[0]):
            for place in (place for place in places if not _hosts(place, found)):
                is_sure = set(place.cells).isdisjoint(puzzle.unsure)
                kind, key = ("rude", "") if is_sure else ("doubt", "doubt_rude")
                yield self.finding(kind, at, rude, place.cells, key=key)

    def _missing(
        self, word: Word, puzzle: Puzzle, result: PageResult, at: int
    ) -> Finding:
        if word.clue:
            return self.finding("doubt", at, word.clue, key="doubt_clue")
        guess = word.suggestion
        is_misread = _is_framed(word, result)
        if guess:
            letters = zip(guess.cells, fold(word.word), fold(guess.text), strict=False)
            differing = {cell for cell, ours, theirs in letters if ours != theirs}
            is_misread |= guess.confidence is not None or not differing.isdisjoint(
                puzzle.unsure
            )
        excuses = {"grid_cut_off", "hard_to_read", "small_print", "search_gave_up"}
        if is_misread or excuses & set(result.warnings):
            return self.finding(
                "doubt", at, word.word, guess.cells if guess else (), key="doubt_word"
            )
        if not guess:
            return self.finding("absent", at, word.word)
        return self.finding("misprint", at, word.word, guess.cells, spelt=guess.text)

    def _placed(
        self, word: Word, found: list[Word], at: int, *, is_cut: bool
    ) -> Iterator[Finding]:
        """`is_cut` says that the picture may lack part of the grid or the entry."""
        others = [other for other in found if len(other.cells) > len(word.cells)]
        places = [place for place in (word.place, *word.others) if place]
        own = [place for place in places if not _hosts(place, others)]
        if not own and is_cut:
            yield self.finding("doubt", at, word.word, word.cells, key="doubt_word")
        elif not own:
            host = _hosts(places[0], others)[0].word
            yield self.finding("only_inside", at, word.word, word.cells, host=host)
        # A bent word that swaps one cell for its like neighbour is hidden once.
        elif not is_cut and (
            apart := [
                place
                for place in own[1:]
                if not word.bent or set(place.cells).isdisjoint(own[0].cells)
            ]
        ):
            second = "({},{})".format(*apart[0].start)
            both = own[0].cells + apart[0].cells
            yield self.finding("hidden_twice", at, word.word, both, second=second)


def _is_framed(word: Word, result: PageResult) -> bool:
    """Whether a warning speaks of its entry."""
    return any(word.box and frame.box[0] == word.box[0] for frame in result.frames)


def gravest_first(results: Iterable[PageResult]) -> list[tuple[PageResult, Finding]]:
    pairs = [
        (result, finding) for result in results for finding in result.findings or ()
    ]
    return sorted(pairs, key=lambda pair: (KINDS.index(pair[1].kind), pair[1]._rank))


def _hosts(place: Place, words: Sequence[Word]) -> list[Word]:
    """The words that lie over all of it."""
    cells = set(place.cells)
    return [
        word
        for word in words
        if any(each and cells <= set(each.cells) for each in (word.place, *word.others))
    ]
