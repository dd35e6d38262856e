"""Score every hypothesis, and keep the best ones that do not overlap.

One score adds the reader's, the grid's and the layout's log odds, with fitted weights.
At each span the hypotheses that cover it compete with each other and with its being no
entry, which gives the margin of what was chosen.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sopaletras.runtime.networks import ROLES, sigmoid, softmax
from sopaletras.solver.entries.hypotheses import Hypothesis, propose
from sopaletras.solver.entries.hypothesis_features import hypothesis_features
from sopaletras.solver.entries.span_features import (
    CLEAR_ODDS,
    Columns,
    Setting,
    span_features,
    span_relations,
)
from sopaletras.solver.entries.spans import Span, in_reading_order, words_of
from sopaletras.values import TextLine

MAX_WORDS = 400  # that the model relates at once
NOTE_PROBABILITY = RIDDLE_PROBABILITY = 0.5  # from which a span has that role
RIDDLES = ("clue", "gapped", "scrambled")  # the roles of print that stands for a word
# Of a line's words: where the grid clearly holds so many, it may be of the list.
LISTED_SHARE = 0.3


@dataclass(frozen=True)
class Item:
    """An entry as it is printed."""

    hypothesis: Hypothesis
    spans: list[Span]
    notes: list[Span]
    may_be_longer: bool  # the grid completes its print to a word that was not chosen


@dataclass(frozen=True)
class Riddle:
    """Print that stands in the place of one word."""

    kind: str  # one of RIDDLES
    spans: list[Span]


@dataclass(frozen=True)
class Choice:
    items: list[Item] = field(default_factory=list)
    # For every span: that what was made of it is wrong.
    doubts: dict[Span, float] = field(default_factory=dict)
    # The same: that an entry beside it was not seen at all.
    gaps: dict[Span, float] = field(default_factory=dict)
    riddles: list[Riddle] = field(default_factory=list)
    # For every span: that it is of the grid's title.
    titles: dict[Span, float] = field(default_factory=dict)


def choose_entries(lines: Sequence[TextLine], setting: Setting) -> Choice:
    whole = Choice()
    for band in _bands(lines, setting):
        spans = [span for line in band for span in words_of(line)]
        choice = _choose(spans, propose(spans, setting.evidence), setting)
        whole = Choice(
            whole.items + choice.items,
            whole.doubts | choice.doubts,
            whole.gaps | choice.gaps,
            whole.riddles + choice.riddles,
            whole.titles | choice.titles,
        )
    return whole


def model_inputs(
    spans: Sequence[Span], hypotheses: Sequence[Hypothesis], setting: Setting
) -> dict[str, Columns]:
    """The model's tables, by their names."""
    return {
        "spans": span_features(spans, hypotheses, setting),
        "relations": span_relations(spans, hypotheses),
        "hypotheses": hypothesis_features(spans, hypotheses, setting.evidence),
    }


def members_of(hypotheses: Sequence[Hypothesis]) -> np.ndarray:
    """Hypotheses x the most spans that one has. A shorter one repeats its last."""
    most = max(2, *(len(each.spans) for each in hypotheses))
    padded = [
        own.spans + own.spans[-1:] * (most - len(own.spans)) for own in hypotheses
    ]
    return np.array(padded, np.int64)


def _choose(
    spans: list[Span], hypotheses: list[Hypothesis], setting: Setting
) -> Choice:
    tables = {
        name: np.array(
            [columns[column] for column in ROLES.manifest[name]], np.float32
        ).T[None]
        for name, columns in model_inputs(spans, hypotheses, setting).items()
    }
    outputs = ROLES.run(**tables, members=members_of(hypotheses)[None])
    scores, roles, owners, faults = (output[0] for output in outputs)
    misread, gaps = sigmoid(faults).T

    chosen = select(hypotheses, scores)
    doubts = 1 - _probabilities(len(spans), hypotheses, scores, chosen) * (1 - misread)
    shares = dict(zip(ROLES.manifest["roles"], softmax(roles).T, strict=True))
    is_note = shares["note"] > NOTE_PROBABILITY
    items = _items(spans, hypotheses, chosen, is_note, owners)
    return Choice(
        items,
        dict(zip(spans, doubts.tolist(), strict=True)),
        dict(zip(spans, gaps.tolist(), strict=True)),
        _riddles(spans, np.array([shares[kind] for kind in RIDDLES]), owners),
        dict(zip(spans, shares["title"].tolist(), strict=True)),
    )


def select(hypotheses: Sequence[Hypothesis], scores: np.ndarray) -> list[int]:
    """The numbers of the best hypotheses that share no span.

    A score of 0 is that of being no entry.
    """
    chosen, taken = [], set[int]()
    for at in np.argsort(-scores, kind="stable")[
        : np.count_nonzero(scores > 0)
    ].tolist():
        if taken.isdisjoint(hypotheses[at].spans):
            chosen.append(at)
            taken.update(hypotheses[at].spans)
    return chosen


def _probabilities(
    count: int, hypotheses: Sequence[Hypothesis], scores: np.ndarray, chosen: list[int]
) -> np.ndarray:
    """For each span, the probability of what was chosen for it."""
    weights = np.exp(scores.astype(float).clip(max=300))
    totals, own = np.ones(count), np.ones(count)
    for hypothesis, weight in zip(hypotheses, weights, strict=True):
        totals[list(hypothesis.spans)] += weight
    for at in chosen:
        own[list(hypotheses[at].spans)] = weights[at]
    return own / totals


def _riddles(spans: list[Span], shares: np.ndarray, owners: np.ndarray) -> list[Riddle]:
    """`shares` are kinds x spans. Each span goes with the one that it carries on."""
    own = np.flatnonzero(shares.sum(0) > RIDDLE_PROBABILITY)
    groups = np.arange(len(spans))
    for at in own:
        earlier = own[owners[at, own].argmax()]
        groups[groups == groups[at]] = groups[earlier]
    riddles = []
    for group in np.unique(groups[own]):
        members = np.flatnonzero(groups == group)
        kind = RIDDLES[shares[:, members].sum(1).argmax()]
        riddles.append(Riddle(kind, in_reading_order([spans[at] for at in members])))
    return riddles


def _items(
    spans: list[Span],
    hypotheses: list[Hypothesis],
    best: list[int],
    is_note: np.ndarray,
    owners: np.ndarray,
) -> list[Item]:
    """Each note goes to the entry that the model ties it to most strongly."""
    chosen = [hypotheses[at] for at in best]
    completed = {each.spans for each in hypotheses if each.is_completed}
    firsts = [each.spans[0] for each in chosen]
    listed = {at for each in chosen for at in each.spans}
    notes = [list[Span]() for _ in chosen]
    for at in np.flatnonzero(is_note).tolist():
        if chosen and at not in listed and spans[at].text:
            notes[owners[at, firsts].argmax()].append(spans[at])
    pairs = zip(chosen, notes, strict=True)
    return [
        Item(
            each,
            [spans[at] for at in each.spans],
            in_reading_order(own),
            each.is_as_read and each.spans in completed,
        )
        for each, own in pairs
    ]


def _bands(lines: Sequence[TextLine], setting: Setting) -> list[list[TextLine]]:
    """The lines, in parts that the model can take.

    Of long prose, only what is nearest to the list is kept.
    """
    words = [words_of(line) for line in lines]
    counts = np.array([len(own) for own in words])
    if counts.sum() <= MAX_WORDS:
        return [list(lines)] if lines else []
    held = np.array([_held_words(own, setting) for own in words])
    is_listed = held > LISTED_SHARE * counts
    middles = np.array([line.flat.middle for line in lines])
    anchors = middles[is_listed] if is_listed.any() else middles[:1]
    distances = [np.linalg.norm(anchors - middle, axis=1).min() for middle in middles]
    nearest = np.argsort(distances, kind="stable")
    room = max(MAX_WORDS, 2 * counts[is_listed].sum())
    kept = np.sort(nearest[np.cumsum(counts[nearest]) <= room])
    band_count = max(math.ceil(counts[kept].sum() / MAX_WORDS), 1)
    bands = (band for band in np.array_split(kept, band_count) if len(band))
    return [[lines[at] for at in band] for band in bands]


def _held_words(words: Sequence[Span], setting: Setting) -> int:
    """How many of them the grid clearly holds."""
    return sum((setting.evidence.exact(word.text) or 0) > CLEAR_ODDS for word in words)
