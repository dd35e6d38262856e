"""A grid's printed list: its entries in order, their rules, and what is doubtful."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.entries.choice import Choice, Item, Riddle, choose_entries
from sopaletras.solver.entries.edges import cut_off
from sopaletras.solver.entries.holes import holes
from sopaletras.solver.entries.span_features import CLEAR_ODDS, Setting
from sopaletras.solver.entries.spans import (
    Span,
    hidden_ends,
    in_list_order,
    text_of,
    words_of,
)
from sopaletras.solver.entries.titles import title_spans
from sopaletras.solver.entries.wording import worded
from sopaletras.solver.evidence import Evidence, choose_rules
from sopaletras.values import Box, Entry, LetterGrid, Notice, TextLine
from sopaletras.values.letters import fold

MIN_LETTERS = 3  # of an entry that counts as held: any grid holds most pairs of letters
# Of the entries; with fewer, other rules are tried on all the page's words.
MOSTLY_HELD = 0.7
LISTED_AMONG_PRINT = 0.3  # the share of a page's longer words that are hidden
MIN_ENTRIES = 3  # of a list of which the grid holds none
MIN_BORROWED_SHARE = 0.4  # of a list on another page, that the grid must hold
DOUBT_TO_TELL = 0.1  # the probability of a wrong choice, from which the user is warned
# The probability that an entry went unseen, from which the user is warned.
GAP_TO_TELL = 0.4
# The mean confidence that print needs, if the grid does not bear it out.
LEGIBLE = 0.7
# In letters, from the middle of a line's last one: print that runs on so far has more.
UNREAD_ROOM = 1.2

# Of a list's characters: with less confidence on average, it is too small or blurred.
LEGIBLE_LIST = 0.62
MUCH_UNREAD = 0.25  # of its entries: the same

Size = tuple[float, float]


@dataclass(frozen=True)
class WordList:
    entries: tuple[Entry, ...] = ()
    rules: Rules = Rules()
    notices: tuple[Notice, ...] = ()
    lines: tuple[TextLine, ...] = ()  # that it is printed on
    held: int = 0  # entries that the grid bears out
    asked: int | None = None  # how many words the page says there are
    spans: tuple[list[Span], ...] = ()  # that each entry was read from
    riddles: tuple[Riddle, ...] = ()  # that the page prints, perhaps in place of a list
    # The place of each entry that could not be read, in a list that is hardly legible.
    # Such a list is taken to have lost one, at the least.
    illegible: tuple[Box | None, ...] = ()
    title: tuple[Span, ...] = ()  # that the same lines give the grid


def read_list(
    straight: Evidence,
    others: Sequence[LetterGrid],
    lines: Sequence[TextLine],
    paths: str,
    size: Size | None,
    *,
    is_borrowed: bool = False,
) -> WordList:
    """`straight` is of the grid under the usual rules.

    A borrowed list is on another sheet. One on another page has no `size`.
    """
    grid = straight.board.grid
    rivals = [Evidence(Board(other)) for other in others]
    first = Evidence(Board(grid, Rules("touching"))) if paths == "bent" else straight
    usual, setting = first.board.rules, Setting(first, rivals, not is_borrowed)
    choice = choose_entries(lines, setting)
    riddles = tuple(choice.riddles)  # under odd rules, a scramble passes for an entry
    words = [word.text for line in lines for word in words_of(line)]
    rules = _rules_of(grid, choice, words, paths, usual)
    if rules != usual:
        setting = replace(setting, evidence=Evidence(Board(grid, rules)))
        choice = choose_entries(lines, setting)
    found = _as_list(choice, grid, setting.evidence, size)
    if is_borrowed:
        least = max(
            MIN_BORROWED_SHARE * len(found.entries), 1 + (len(words) > MIN_ENTRIES)
        )
        is_a_list = found.held >= least
    else:
        long = sum(len(fold(entry.text)) >= MIN_LETTERS for entry in found.entries)
        is_a_list = found.held > 0 or long >= MIN_ENTRIES
    if not is_a_list:
        is_lost = len(found.illegible) >= MIN_ENTRIES and not is_borrowed
        found = WordList(notices=(Notice("list_illegible"),) * is_lost)
    return replace(found, riddles=riddles, title=title_spans(choice.titles))


def _rules_of(
    grid: LetterGrid, choice: Choice, words: list[str], paths: str, usual: Rules
) -> Rules:
    """By the entries or, where the usual rules give few, by all the page's words."""
    rules = choose_rules(grid, [item.hypothesis.text for item in choice.items], paths)
    if rules != usual or sum(map(_is_held, choice.items)) >= MOSTLY_HELD * max(
        len(choice.items), MIN_ENTRIES
    ):
        return rules
    telling = [word for word in words if len(word) > MIN_LETTERS]
    return choose_rules(grid, telling, paths, LISTED_AMONG_PRINT)


def _is_legible(spans: Sequence[Span]) -> bool:
    confidences = [confidence for span in spans for confidence in span.confidences]
    return len(confidences) > 1 and fmean(confidences) >= LEGIBLE


def _is_read_surely(line: TextLine) -> bool:
    confidences = [
        confidence for word in words_of(line) for confidence in word.confidences
    ]
    return len(confidences) > 1 and min(confidences) > LEGIBLE


def _is_held(item: Item) -> bool:
    odds = item.hypothesis.grid_odds
    if odds is None or len(fold(item.hypothesis.text)) < MIN_LETTERS:
        return False
    return odds > CLEAR_ODDS or _is_legible(item.spans)


def _as_list(
    choice: Choice, grid: LetterGrid, evidence: Evidence, size: Size | None
) -> WordList:
    items = in_list_order(choice.items, lambda item: item.spans[0])
    # An entry of which nothing can be made out is a warning alone.
    readable = [item for item in items if _is_held(item) or _is_legible(item.spans)]
    unread = [item for item in items if item not in readable and not _is_digit(item)]
    notices = [_unread(item.spans) for item in unread]
    read = [item.hypothesis.text for item in readable]
    texts = worded(read, [item.spans for item in readable], "".join(grid.rows))
    entries = [
        Entry(text, _box(item.spans), text_of(item.notes) or None)
        for text, item in zip(texts, readable, strict=True)
    ]
    notices += _doubts(
        choice, readable, {span for item in items for span in item.spans}
    )
    checks = {"list_in_fold": _may_lack_an_end, "list_doubtful": _runs_on_unread}
    for key, applies in checks.items():
        notices += [
            Notice(key, box=_box(item.spans)) for item in readable if applies(item)
        ]
    lines = tuple(span.line for item in items for span in item.spans)
    if gaps := _holes_in(lines, choice):
        # These frame the place itself, and the model only an entry beside it.
        notices = [own for own in notices if own.key != "list_gap"] + gaps
    illegible = list[Box | None]()
    if _is_illegible(items, len(unread)):
        notices = [Notice("list_illegible")]
        illegible = [size and _box(item.spans) for item in unread] or [None]
    if size:
        notices += cut_off(
            [item.spans[0] for item in items], list(choice.doubts), grid, size
        )
    else:
        entries = [replace(entry, box=None) for entry in entries]
        notices = [replace(notice, box=None) for notice in notices]
    return WordList(
        tuple(entries),
        evidence.board.rules,
        tuple(notices),
        lines,
        sum(map(_is_held, items)),
        spans=tuple(item.spans for item in readable),
        illegible=tuple(illegible),
    )


def _is_digit(item: Item) -> bool:
    """It was read surely, and is the number of a list or of a puzzle."""
    text, confidences = item.hypothesis.text, item.spans[0].confidences
    return len(text) == 1 and text.isdigit() and min(confidences) > LEGIBLE


def _is_illegible(items: Sequence[Item], unread: int) -> bool:
    """Whether the fault is the whole picture's, and not that of one line."""
    spans = (span for item in items for span in item.spans)
    confidences = [confidence for span in spans for confidence in span.confidences]
    is_much_unread = unread >= max(MIN_ENTRIES, MUCH_UNREAD * len(items))
    return is_much_unread or fmean(confidences or [1]) < LEGIBLE_LIST


def _holes_in(listed: Sequence[TextLine], choice: Choice) -> list[Notice]:
    """Print that was read surely and left out is a heading or a note.

    Any other may be an entry, and so fills no hole.
    """
    firsts = (span for span in choice.doubts if span.is_first)
    sure = [span.line for span in firsts if _is_read_surely(span.line)]
    entries = list(dict.fromkeys(listed))
    return list(holes(entries, list(dict.fromkeys([*entries, *sure]))))


def _may_lack_an_end(item: Item) -> bool:
    """Whether it runs into a fold, and is not surely whole."""
    if not any(hidden_ends(item.spans)):
        return False
    text = item.hypothesis.text
    is_sure = _is_held(item) and item.hypothesis.is_as_read
    is_whole = is_sure and all(is_word(fold(word)) for word in text.split())
    return not is_whole or item.may_be_longer


def _runs_on_unread(item: Item) -> bool:
    """Whether there is print beyond what was read, and the grid has a word for it."""
    room = max(item.spans[0].room[0], item.spans[-1].room[1])
    is_hidden = any(hidden_ends(item.spans))
    return item.may_be_longer and room >= UNREAD_ROOM and not is_hidden


def _unread(spans: Sequence[Span]) -> Notice:
    return Notice(
        "list_cut_off" if spans[0].line.clipped else "list_unread", box=_box(spans)
    )


def _doubts(choice: Choice, entries: Sequence[Item], listed: set[Span]) -> list[Notice]:
    """Where the choice was close, and where it left something unexplained."""
    close = {span for span, doubt in choice.doubts.items() if doubt > DOUBT_TO_TELL}
    doubted = (item for item in entries if close.intersection(item.spans))
    notices = [Notice("list_doubtful", box=_box(item.spans)) for item in doubted]
    for span in (span for span in choice.doubts if span in close - listed):
        doubtful = Notice("list_doubtful", box=span.box)
        notices.append(doubtful if _is_legible([span]) else _unread([span]))
    if sum(choice.gaps.values()) > GAP_TO_TELL:
        notices.append(
            Notice("list_gap", box=max(choice.gaps, key=choice.gaps.__getitem__).box)
        )
    return notices


def _box(spans: Sequence[Span]) -> Box:
    """Round an entry's first row."""
    first = spans[0]
    row = [
        span
        for span in spans
        if span.line is first.line
        or abs(span.baseline - first.baseline) < span.line.height
    ]
    return first.box[0], *row[-1].box[1:3], first.box[3]
