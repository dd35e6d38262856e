"""The role model's examples: a page's spans and hypotheses as the product shows them,
with the right answers.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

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
from sopaletras.values import NO_CELL, WILDCARD, TextLine
from sopaletras.values.letters import fold
from tools.synth.sheets.blocks import Run
from tools.synth.sheets.output import Printed
from tools.synth.words import weighted
from tools.train.list_pages import ListSample
from tools.train.lost_print import (
    at_a_fold,
    with_an_end_unread,
    with_an_entry_garbled,
    without_an_entry,
)

ROLES = ("entry", "note", "heading", "instruction", "furniture", *RIDDLES)
# No hypothesis has its entry's text; an entry beside it has no span at all.
FAULTS = ("misread", "gap")
IGNORED = -100
MAX_MISS = 0.9  # in heights of a run, from a span to the run that it is taken to be
# The share of pages that lose print in each way.
LOSSES = {
    without_an_entry: 0.12,
    with_an_entry_garbled: 0.08,
    with_an_end_unread: 0.1,
    at_a_fold: 0.12,
    None: 0.58,
}
MIN_ENTRIES = 4  # of a page that loses any


@dataclass(frozen=True)
class RoleSample:
    tables: dict[str, np.ndarray]
    columns: dict[str, list[str]]
    members: np.ndarray
    right: np.ndarray  # for each hypothesis
    may_be_none: np.ndarray  # for each span: whether taking it for no entry is right
    roles: np.ndarray
    # For a note, the first span of its entry. For a riddle, the span that it carries on.
    owners: np.ndarray
    faults: np.ndarray  # spans x FAULTS


def runs_under(spans: Sequence[Span], printed: Printed) -> list[Run | None]:
    """The run of text that each span was read from, if any."""
    wordy = [
        at for at, run in enumerate(printed.runs) if any(map(str.isalnum, run.text))
    ]
    if not wordy or not spans:
        return [None] * len(spans)
    boxes = printed.boxes[wordy] @ (1, 1j)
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
        printed.runs[wordy[row.argmin()]] if row.min() < MAX_MISS else None
        for row in misses
    ]


def label(sample: ListSample, rng: Generator) -> list[RoleSample]:
    """An example for each of the page's first two puzzles."""
    lines, entries = sample.lines, _entry_lines(sample)
    if (lose := weighted(rng, LOSSES)) and len(entries) >= MIN_ENTRIES:
        lines = lose(lines, entries, rng)
    if not 0 < sum(len(words_of(line)) for line in lines) <= MAX_WORDS:
        return []
    examples = []
    for puzzle, (grid, content) in enumerate(
        zip(sample.grids[:2], sample.contents, strict=False)
    ):
        has_blanks = WILDCARD in "".join(
            content.truth.rows
        ) and WILDCARD not in "".join(grid.rows)
        own_rules = Rules(content.neighbours, content.spelt_out, NO_CELL * has_blanks)
        evidence = Evidence(Board(grid, own_rules if rng.random() < 0.75 else Rules()))
        others = [Evidence(Board(other)) for other in sample.grids if other is not grid]
        setting = Setting(evidence, others, bool(others) or rng.random() > 0.07)
        examples.append(_example(lines, setting, sample, puzzle))
    return examples


def _entry_lines(sample: ListSample) -> list[TextLine]:
    lasts = [words_of(line)[-1] for line in sample.lines]
    runs = runs_under(lasts, sample.printed)
    return [
        span.line
        for span, run in zip(lasts, runs, strict=True)
        if run and run.role == "entry"
    ]


def _example(
    lines: Sequence[TextLine], setting: Setting, sample: ListSample, puzzle: int
) -> RoleSample:
    spans = [span for line in lines for span in words_of(line)]
    hypotheses = propose(spans, setting.evidence)
    runs = [
        run if run and _is_of(run, puzzle) else None
        for run in runs_under(spans, sample.printed)
    ]
    roles = np.array(
        [
            ROLES.index(run.role if run and run.role in ROLES else "furniture")
            for run in runs
        ]
    )
    by_entry = defaultdict(list)
    for at, run in enumerate(runs):
        if run and run.role == "entry":
            by_entry[run.item[1]].append(at)

    right, may_be_none = np.zeros(len(hypotheses), bool), np.ones(len(spans), bool)
    faults, firsts = np.zeros((len(spans), len(FAULTS)), bool), {}
    keys = [setting.evidence.board.key(each.text) for each in hypotheses]
    for entry, word in enumerate(sample.contents[puzzle].words):
        own = set(by_entry[entry])
        key = setting.evidence.board.key(word)
        found = [
            at
            for at, each in enumerate(hypotheses)
            if keys[at] == key and own.intersection(each.spans)
        ]
        if own and not found:
            faults[list(own), FAULTS.index("misread")] = True
            found = [_closest(hypotheses, own)]
        if found:
            right[found] = True
            may_be_none[
                list(set.intersection(*(set(hypotheses[at].spans) for at in found)))
            ] = False
            firsts[entry] = hypotheses[found[0]].spans[0]
    items = {run.item for run in sample.printed.runs if run.role == "entry"}
    printed = {entry for own, entry in items if own == puzzle}
    for entry in sorted(printed - set(firsts)):
        if (
            firsts
            and (
                neighbour := _nearest(
                    spans, list(firsts.values()), sample.printed, (puzzle, entry)
                )
            )
            is not None
        ):
            faults[neighbour, FAULTS.index("gap")] = True

    owners = [
        firsts.get(run.item[1], IGNORED) if run and run.role == "note" else IGNORED
        for run in runs
    ]
    for at, earlier in _carried_on(spans, runs):
        owners[at] = earlier
    inputs = model_inputs(spans, hypotheses, setting)
    tables = {
        name: np.array(list(columns.values()), np.float32).T
        for name, columns in inputs.items()
    }
    columns = {name: list(own) for name, own in inputs.items()}
    return RoleSample(
        tables,
        columns,
        members_of(hypotheses),
        right,
        may_be_none,
        roles,
        np.array(owners),
        faults,
    )


def _carried_on(
    spans: Sequence[Span], runs: Sequence[Run | None]
) -> Iterator[tuple[int, int]]:
    """Each span of a riddle, with the one before it in its row, or with the first of the
    row above. The first of all has itself.
    """
    numbers = {span: at for at, span in enumerate(spans)}
    riddles = defaultdict(list)
    for span, run in zip(spans, runs, strict=True):
        if run and run.role in RIDDLES:
            riddles[run.item].append(span)
    for own in map(in_reading_order, riddles.values()):
        row_start = previous = own[0]
        for span in own:
            if span.baseline - previous.baseline > SAME_ROW * span.line.height:
                previous, row_start = row_start, span
            yield numbers[span], numbers[previous]
            previous = span


def _is_of(run: Run, puzzle: int) -> bool:
    return run.item is None or run.item[0] == puzzle


def _closest(hypotheses: Sequence[Hypothesis], spans: set[int]) -> int:
    """The text as it was read, of as nearly these spans as there is one."""
    as_read = [
        at
        for at, each in enumerate(hypotheses)
        if each.is_as_read and spans.issuperset(each.spans)
    ]
    return max(as_read, key=lambda at: len(fold(hypotheses[at].text)))


def _nearest(
    spans: Sequence[Span], entries: list[int], printed: Printed, item: tuple[int, int]
) -> int | None:
    """Of the entries' spans, the nearest to where an unseen entry is printed."""
    places = [
        box[3]
        for run, box in zip(printed.runs, printed.boxes, strict=True)
        if run.item == item
    ]
    return (
        min(entries, key=lambda at: np.linalg.norm(spans[at].box[3] - places[0]))
        if places
        else None
    )
