"""A first try at a sheet's puzzles, which tells what should be read again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sopaletras.detection.sheets.seen import SeenSheet
from sopaletras.solver.board import Board
from sopaletras.solver.entries.completions import is_part_of_a_word
from sopaletras.solver.evidence import Evidence
from sopaletras.solver.near import find_near
from sopaletras.stages.solving import find_puzzles
from sopaletras.values import Box, Cell, Entry, LetterGrid, Page, Reading
from sopaletras.values.letters import fold
from sopaletras.values.options import SolveOptions

OF_READING = ("list_doubtful", "list_unread")  # the warnings that a second look may end
# Words that a grid lacks. With more, the list is another grid's, or the page is lost.
MAX_LACKING = 30


@dataclass
class Dispute:
    """The boxes are round a sheet's print."""

    grids: list[Evidence] = field(default_factory=list)  # under their puzzles' rules
    warned: list[Box] = field(default_factory=list)
    lacking: list[Entry] = field(default_factory=list)  # that their grid does not spell
    short: list[Box] = field(default_factory=list)  # the grid lengthens them to a word
    has_lists: bool = False
    entries: int = 0
    placed_odds: float = 0  # their log, for all the entries that have a place
    is_lost: bool = False  # some entry has no place, not even a misprinted one

    @property
    def boxes(self) -> list[Box]:
        lacking = (entry.box for entry in self.lacking if entry.box)
        return [*self.warned, *lacking, *self.short]

    @property
    def is_sure(self) -> bool:
        return self.has_lists and not self.warned and not self.lacking


def dispute_of(sheet: SeenSheet, page: Page) -> Dispute:
    grids, lines = tuple(sheet.grids), tuple(sheet.lines)
    reading = Reading(page.number, page.width, page.height, page.unit, grids, lines)
    puzzles = find_puzzles(reading, SolveOptions())
    dispute = Dispute(has_lists=min((own.held for _, own in puzzles), default=0) > 0)
    for grid, words in puzzles:
        board = Board(grid, words.rules)
        evidence = Evidence(board)
        dispute.grids.append(evidence)
        dispute.entries += len(words.entries)
        dispute.warned += (
            own.box for own in words.notices if own.box and own.code in OF_READING
        )
        for entry in words.entries:
            odds = evidence.likely(entry.text)
            dispute.placed_odds += max(odds or 0, 0)
            if odds is None and not dispute.is_lost:
                dispute.is_lost = not find_near(board, board.key(entry.text))
            if evidence.exact(entry.text) is None:
                dispute.lacking.append(entry)
            elif entry.box and is_part_of_a_word(entry.text, board):
                dispute.short.append(entry.box)
    return dispute


def disputed_cells(grid: LetterGrid, texts: Sequence[str]) -> dict[Cell, str]:
    """Where it nearly spells one of these words, and the letter that the word wants."""
    if not texts:
        return {}
    board, wanted = Board(grid), dict[Cell, str]()
    lacking = [key for key in map(board.key, texts) if not board.spells(key)]
    for key in lacking if len(lacking) <= MAX_LACKING else ():
        if (near := find_near(board, key)) and near.length == len(key):
            letters = zip(near.cells, key, near.text, strict=True)
            wanted |= {cell: own for cell, own, read in letters if own != fold(read)}
    return wanted
