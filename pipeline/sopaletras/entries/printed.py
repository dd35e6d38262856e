"""A grid's printed list: its entries in order, the rules that they follow, and what is doubtful about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sopaletras.entries.edges import cut_off
from sopaletras.entries.mending import MIN_LETTERS, completed, lost_letter, mend
from sopaletras.entries.regrouping import regrouped
from sopaletras.entries.roles import Item, find_items, in_order
from sopaletras.entries.tokens import Token, joined, split_tokens, text_of
from sopaletras.model import Box, Entry, Grid, Notice, TextLine
from sopaletras.model.alphabets import in_alphabet
from sopaletras.model.letters import fold
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.evidence import Evidence, choose_rules

MOSTLY_HELD = 0.7  # of the entries; with fewer, other rules are tried on all the page's words
MOSTLY_KNOWN = 0.7  # of the entries; with fewer in our vocabularies, the list is of names or in another language
LISTED_AMONG_PRINT = 0.3  # the share of a page's longer words that are hidden
MIN_ENTRIES = 3  # of a list of which the grid holds none
MIN_BORROWED_SHARE = 0.4  # of a list on another page, that the grid must hold
DOUBTFUL_ROLE = 0.25  # the probability of a wrong role, from which the user is told
CHANCE_ODDS = 3.0  # log odds below which a grid that spells an illegible entry may do so by chance
UNREAD, MISREAD = 0.7, 0.75  # the mean confidence, and the least, in an entry that the grid lacks


@dataclass(frozen=True)
class WordList:
    entries: tuple[Entry, ...] = ()
    rules: Rules = Rules()
    notices: tuple[Notice, ...] = ()
    lines: tuple[TextLine, ...] = ()  # that it is printed on
    held: int = 0  # entries that the grid bears out


def read_list(
    grid: Grid, others: Sequence[Grid], lines: Sequence[TextLine], paths: str, size: tuple[float, float] | None
) -> WordList:
    """`size` is the page's, or None where the lines are on another page than the grid."""
    tokens, rivals = split_tokens(lines), [Evidence(Board(other)) for other in others]

    def under(rules: Rules) -> WordList:
        evidence = Evidence(Board(grid, rules))
        items, doubts = find_items(tokens, evidence, rivals, same_page=size is not None)
        return _as_list(regrouped(items, doubts, evidence), doubts, grid, evidence, paths, size)

    usual = Rules("touching" if paths == "bent" else "straight")
    found = under(usual)
    if found.rules.neighbours != usual.neighbours or found.rules.wild:
        found = under(found.rules)
    elif found.held < MOSTLY_HELD * max(len(found.entries), MIN_LETTERS):
        texts = [token.text for token in tokens if len(token.text) > MIN_LETTERS]
        rules = replace(choose_rules(grid, texts, paths, LISTED_AMONG_PRINT), spelt_out=False)
        found = found if rules == usual else under(rules)
    if size is None:
        return (
            found
            if found.held >= max(MIN_BORROWED_SHARE * len(found.entries), 1 + (len(tokens) > MIN_LETTERS))
            else WordList()
        )
    words = [entry for entry in found.entries if len(fold(entry.text)) >= MIN_LETTERS]
    return found if found.held or len(words) >= MIN_ENTRIES else WordList()


def _as_list(
    items: list[Item],
    doubts: dict[Token, float],
    grid: Grid,
    evidence: Evidence,
    paths: str,
    size: tuple[float, float] | None,
) -> WordList:
    items = _in_list_order(items)
    runs = [joined(item.hidden) for item in items]
    texts = [_mended(own, evidence) for own in runs]
    rules = choose_rules(grid, texts, paths)
    if rules != evidence.board.rules:
        evidence = Evidence(Board(grid, rules))
        texts = [_mended(own, evidence) for own in runs]
    entries, notices, held = [], [], 0
    for item, own, text in zip(items, runs, texts, strict=True):
        confidences, box = [each for run in own for each in run.confidences], _box(own) if size else None
        odds = evidence.likely(text) if len(fold(text)) > 1 else None
        is_held = odds is not None and (odds > CHANCE_ODDS or bool(np.mean(confidences) >= UNREAD))
        held += is_held and len(fold(text)) >= MIN_LETTERS  # any grid holds most pairs of letters
        if not is_held and (own[0].line.clipped or np.mean(confidences) < UNREAD or len(fold(text)) < 2):
            notices.append(Notice("list_cut_off" if own[0].line.clipped else "list_unread", box=box))
            continue
        is_piece = text == text_of(own) and max(map(lost_letter, own)) > DOUBTFUL_ROLE
        if is_piece or (not is_held and min(confidences) < MISREAD):
            notices.append(Notice("list_doubtful", box=box))
        entries.append(Entry(text, box, text_of(joined(item.notes)) or None))
    if 2 * held < len(items) < 2 * sum(map(_runs_on, items)):  # clues, whose first words stand as entries do
        return WordList(rules=rules)
    listed = {token for item in items for token in item.hidden}
    for token in (token for token, doubt in doubts.items() if doubt > DOUBTFUL_ROLE and len(token.text) > 1):
        is_read = token in listed or np.mean(token.confidences) >= UNREAD
        notices.append(Notice("list_doubtful" if is_read else "list_unread", box=token.box if size else None))
    if size:
        notices += cut_off([own[0] for own in runs], list(doubts), evidence.board.grid, size)
    return WordList(tuple(entries), rules, tuple(notices), tuple(run.line for own in runs for run in own), held)


def _runs_on(item: Item) -> bool:
    """Into its note, with nothing to mark where one ends."""
    last = item.hidden[-1]
    return len(item.notes) > 1 and item.notes[0].line is last.line and last.after == " "


def with_whole_words(words: WordList, grid: Grid, is_word: Callable[[str], bool]) -> WordList:
    """A PDF's own text, of which every character is certain, loses no letters."""
    if all(min(line.spelling.confidences, default=1) == 1 for line in words.lines):
        return words
    known = [all(is_word(fold(word)) for word in entry.text.split()) for entry in words.entries]
    if sum(known) < MOSTLY_KNOWN * len(known):  # MOWE is no piece of MOWED
        return words
    board = Board(grid, words.rules)
    return replace(words, entries=tuple(replace(e, text=completed(e.text, board, is_word)) for e in words.entries))


def _mended(runs: list[Token], evidence: Evidence) -> str:
    """Mending is kept only where the grid then holds the whole entry."""
    text = text_of(runs)
    mended = text_of(runs, [mend(run, evidence)[0] for run in runs])
    if (own := in_alphabet(text, evidence.board.grid.alphabet)) != text and evidence.exact(own) is not None:
        return own  # Greek or Cyrillic, in letters that Latin has too
    text = mended if evidence.exact(mended) is not None else text
    return (
        text.replace("l", "I")
        if text.replace("l", "").isupper() and len(text) > MIN_LETTERS and evidence.exact(text) is None
        else text
    )


def _box(runs: list[Token]) -> Box:
    """Round the entry's first row."""
    last = [run for run in runs if abs(run.baseline - runs[0].baseline) < run.size][-1]
    return runs[0].box[0], *last.box[1:3], runs[0].box[3]


def _in_list_order(items: list[Item]) -> list[Item]:
    """Column by column, or row by row where the entries run on."""
    by_first = {item.hidden[0]: item for item in items}
    firsts = in_order(list(by_first))
    if 2 * len({id(token.line) for token in firsts}) > len(firsts):
        right, count, column = -np.inf, 0, dict[Token, int]()
        for token in sorted(firsts, key=lambda token: token.line.flat[0]):
            count += token.line.flat[0] > right
            column[token], right = count, max(right, token.line.flat[2])
        firsts.sort(key=column.__getitem__)
    return [by_first[token] for token in firsts]
