"""The role model's examples: what the product reads on a page, with the truth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sopaletras.inputs.source import Source
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.entries.choice import (
    MAX_WORDS,
    RIDDLES,
    members_of,
    model_inputs,
)
from sopaletras.solver.entries.hypotheses import Hypothesis, propose
from sopaletras.solver.entries.span_features import Setting
from sopaletras.solver.entries.spans import SAME_ROW, Span, in_reading_order, words_of
from sopaletras.solver.evidence import Evidence
from sopaletras.stages.files import read_page
from sopaletras.values import NO_CELL, WILDCARD, LetterGrid, TextLine
from sopaletras.values.letters import fold
from sopaletras.values.options import ReadOptions
from tools.synth.layout.page import Page, Word
from tools.synth.pen.hands import random_hand
from tools.synth.pictures import take
from tools.synth.texts.words import weighted
from tools.train.lost_print import (
    at_a_fold,
    with_an_end_unread,
    with_an_entry_garbled,
    without_an_entry,
)

ROLES = ("entry", "note", "heading", "instruction", "furniture", *RIDDLES, "title")
# No hypothesis has its entry's text; an entry beside it has no span at all.
FAULTS = ("misread", "gap")
IGNORED = -100
MAX_MISS = 0.9  # in heights of a word, from a span to the word that it is taken to be
# The share of pages that lose print in each way.
LOSSES = {
    without_an_entry: 0.12,
    with_an_entry_garbled: 0.08,
    with_an_end_unread: 0.1,
    at_a_fold: 0.12,
    None: 0.58,
}
MIN_ENTRIES = 4  # of a page that loses any
MEDIA = {"pdf": 1.2, "screenshot": 3.4, "thumbnail": 1, "copy": 0.3, "scan": 0.8}
MEDIA |= {"photo": 2.2, "harsh": 0.3, "soft": 0.5}
MARKED_SHARE = 0.05  # of the pages
# Of the lists of one puzzle, and of several: they are shown as if on the facing page.
BORROWED_SHARES = (0.07, 0.3)
MAX_OFFSET = 1.5  # in cells, between the middle of a grid as it is and as it was read


@dataclass(frozen=True)
class RoleSample:
    tables: dict[str, np.ndarray]
    columns: dict[str, list[str]]
    members: np.ndarray
    right: np.ndarray  # for each hypothesis
    may_be_none: np.ndarray  # for each span: whether taking it for no entry is right
    roles: np.ndarray
    # For a note, the first span of its entry. For a riddle, the span before it.
    owners: np.ndarray
    faults: np.ndarray  # spans x FAULTS


def words_under(spans: Sequence[Span], page: Page) -> list[Word | None]:
    """The printed word that each span was read from, if any."""
    wordy = [
        at
        for at, word in enumerate(page.words)
        if word.role in RIDDLES or any(map(str.isalnum, word.text))
    ]
    if not wordy or not spans:
        return [None] * len(spans)
    boxes = page.boxes[wordy] @ (1, 1j)
    own = np.array([span.box for span in spans]) @ (1, 1j)
    along = boxes[:, 1] - boxes[:, 0] + 1e-6
    heights = np.abs(boxes[:, 3] - boxes[:, 0]) + 1e-6
    local = (own.mean(1)[:, None] - boxes.mean(1)) * np.abs(along) / along
    beyond = np.maximum(np.abs(local.real) - np.abs(along) / 2, 0)
    size_errors = np.abs(
        np.log(np.abs(own[:, 3] - own[:, 0])[:, None] / heights + 1e-6)
    )
    misses = (beyond + np.abs(local.imag)) / heights + size_errors / 2
    return [
        page.words[wordy[row.argmin()]] if row.min() < MAX_MISS else None
        for row in misses
    ]


def collect(page: Page, rng: Generator) -> list[RoleSample]:
    """An example for each of the page's first two puzzles, if its grid is found."""
    medium = weighted(rng, MEDIA)
    letter = rng.uniform(9, 15) * (medium in ("scan", "photo", "harsh"))
    hand = random_hand(rng) if rng.random() < MARKED_SHARE else None
    picture = take(page, rng, medium, letter, hand=hand)
    source, page = Source("page", picture.data), picture.page
    reading = read_page(source, 1, ReadOptions(asks_solver=False))
    lines, entries = reading.lines, _entry_lines(reading.lines, page)
    if (lose := weighted(rng, LOSSES)) and len(entries) >= MIN_ENTRIES:
        lines = lose(lines, entries, rng)
    if not 0 < sum(len(words_of(line)) for line in lines) <= MAX_WORDS:
        return []

    grids = [_as_read(page, own.number, reading.grids) for own in page.puzzles]
    examples = []
    for content, grid in zip(page.puzzles[:2], grids, strict=False):
        if grid is None:
            continue
        printed, read = "".join(content.truth.rows), "".join(grid.rows)
        has_blanks = WILDCARD in printed and WILDCARD not in read
        own_rules = Rules(content.neighbours, content.spelt_out, NO_CELL * has_blanks)
        evidence = Evidence(Board(grid, own_rules if rng.random() < 0.75 else Rules()))
        others = [Evidence(Board(own)) for own in grids if own and own is not grid]
        is_borrowed = rng.random() < BORROWED_SHARES[bool(others)]
        setting = Setting(evidence, others, not is_borrowed)
        examples.append(_example(lines, setting, page, content.number))
    return examples


def _as_read(page: Page, puzzle: int, grids: Sequence[LetterGrid]) -> LetterGrid | None:
    true = page.grid_of(puzzle)
    reach = MAX_OFFSET * np.linalg.norm(true.centres[1, 0] - true.centres[0, 0])
    for grid in grids:
        centres = grid.centres[grid.cells() != NO_CELL]
        offset = np.linalg.norm(centres.mean(0) - true.centres[true.present].mean(0))
        if offset < reach and 0.8 < len(centres) / true.present.sum() < 1.4:
            return grid
    return None


def _entry_lines(lines: Sequence[TextLine], page: Page) -> list[TextLine]:
    lasts = [words_of(line)[-1] for line in lines]
    words = zip(lasts, words_under(lasts, page), strict=True)
    return [span.line for span, word in words if word and word.role == "entry"]


def _example(
    lines: Sequence[TextLine], setting: Setting, page: Page, puzzle: int
) -> RoleSample:
    spans = [span for line in lines for span in words_of(line)]
    hypotheses = propose(spans, setting.evidence)
    words = [own if _is_of(own, puzzle) else None for own in words_under(spans, page)]
    roles = [own.role if own and own.role in ROLES else "furniture" for own in words]
    right, may_be_none = np.zeros(len(hypotheses), bool), np.ones(len(spans), bool)
    faults, firsts = np.zeros((len(spans), len(FAULTS)), bool), {}
    key_of = setting.evidence.board.key
    keys = [key_of(own.text) for own in hypotheses]
    for entry, text in enumerate(page.puzzles[puzzle].words):
        own = {at for at, word in enumerate(words) if _is_entry(word, (puzzle, entry))}
        alike = (at for at, key in enumerate(keys) if key == key_of(text))
        found = [at for at in alike if own.intersection(hypotheses[at].spans)]
        if own and not found:
            faults[list(own), FAULTS.index("misread")] = True
            found = [_closest(hypotheses, own)]
        if found:
            needed = set.intersection(*(set(hypotheses[at].spans) for at in found))
            right[found], may_be_none[list(needed)] = True, False
            firsts[entry] = hypotheses[found[0]].spans[0]
    for at in _beside_unseen(spans, firsts, page, puzzle):
        faults[at, FAULTS.index("gap")] = True

    owners = np.full(len(spans), IGNORED)
    for at in (at for at, role in enumerate(roles) if role == "note"):
        owners[at] = firsts.get(words[at].item[1], IGNORED)
    for at, earlier in _carried_on(spans, words):
        owners[at] = earlier
    inputs = model_inputs(spans, hypotheses, setting)
    tables = {name: np.float32(list(own.values())).T for name, own in inputs.items()}
    columns = {name: list(own) for name, own in inputs.items()}
    answers = (right, may_be_none, np.array(list(map(ROLES.index, roles))), owners)
    return RoleSample(tables, columns, members_of(hypotheses), *answers, faults)


def _carried_on(
    spans: Sequence[Span], words: Sequence[Word | None]
) -> Iterator[tuple[int, int]]:
    """Each span of a riddle, with the one before it in its row or the first above.

    The first of all has itself.
    """
    numbers = {span: at for at, span in enumerate(spans)}
    riddles = defaultdict(list)
    for span, word in zip(spans, words, strict=True):
        if word and word.role in RIDDLES:
            riddles[word.item].append(span)
    for own in map(in_reading_order, riddles.values()):
        row_start = previous = own[0]
        for span in own:
            if span.baseline - previous.baseline > SAME_ROW * span.line.height:
                previous, row_start = row_start, span
            yield numbers[span], numbers[previous]
            previous = span


def _is_of(word: Word | None, puzzle: int) -> bool:
    return bool(word) and (word.item is None or word.item[0] == puzzle)


def _is_entry(word: Word | None, item: tuple[int, int]) -> bool:
    return bool(word) and (word.role, word.item) == ("entry", item)


def _closest(hypotheses: Sequence[Hypothesis], spans: set[int]) -> int:
    """The text as it was read, of as nearly these spans as there is one."""
    as_read = [
        at
        for at, each in enumerate(hypotheses)
        if each.is_as_read and spans.issuperset(each.spans)
    ]
    return max(as_read, key=lambda at: len(fold(hypotheses[at].text)))


def _beside_unseen(
    spans: Sequence[Span], firsts: dict[int, int], page: Page, puzzle: int
) -> Iterator[int]:
    """For each entry that has no span, the first span of the nearest that has one."""
    for entry in set(range(len(page.puzzles[puzzle].words))) - firsts.keys():
        boxes = page.boxes[[_is_entry(word, (puzzle, entry)) for word in page.words]]
        if firsts and len(boxes):
            away = {at: spans[at].box[3] - boxes[0, 3] for at in firsts.values()}
            yield min(away, key=lambda at: np.linalg.norm(away[at]))
