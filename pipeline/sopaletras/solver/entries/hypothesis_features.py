"""What the role model is shown of each hypothesis: its odds, text and joints."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.entries.hypotheses import Hypothesis
from sopaletras.solver.entries.span_features import ODDS_SCALE, Columns, squashed
from sopaletras.solver.entries.spans import SAME_ROW, Span, hidden_ends
from sopaletras.solver.evidence import Evidence
from sopaletras.values.letters import fold

MAX_ODDS = 25.0  # their log; a longer string is no surer to be an entry
_SEPARATOR = re.compile(r"[,;:|•·=→(\[]| [-–—/] ")


def hypothesis_features(
    spans: Sequence[Span], hypotheses: Sequence[Hypothesis], evidence: Evidence
) -> Columns:
    of_texts = _odds(hypotheses, evidence) | _texts(spans, hypotheses)
    return of_texts | _joints(spans, hypotheses) | _ends(spans, hypotheses)


def _odds(hypotheses: Sequence[Hypothesis], evidence: Evidence) -> Columns:
    rivals = defaultdict(list)
    for hypothesis in hypotheses:
        rivals[hypothesis.spans].append(hypothesis.odds)
    are_held = [each.grid_odds is not None for each in hypotheses]
    return {
        "reader's odds": [each.reader_odds / ODDS_SCALE for each in hypotheses],
        "grid's odds": [
            min(max(each.grid_odds or 0, -ODDS_SCALE), MAX_ODDS) / ODDS_SCALE
            for each in hypotheses
        ],
        "both odds": [squashed(each.odds) for each in hypotheses],
        "lag": [squashed(max(rivals[each.spans]) - each.odds) for each in hypotheses],
        "is as read": [each.is_as_read for each in hypotheses],
        "is held": are_held,
        "is held exactly": [
            is_held and evidence.exact(each.text) is not None
            for each, is_held in zip(hypotheses, are_held, strict=True)
        ],
    }


def _texts(spans: Sequence[Span], hypotheses: Sequence[Hypothesis]) -> Columns:
    keys = [fold(each.text) for each in hypotheses]
    read = [len(fold(span.text)) for span in spans]
    read_lengths = [sum(read[at] for at in each.spans) for each in hypotheses]
    gains = np.subtract([len(key) for key in keys], read_lengths)
    confidences = [min(span.confidences) for span in spans]
    are_words = [
        all(is_word(fold(word)) for word in each.text.split()) for each in hypotheses
    ]
    completed = {each.spans for each in hypotheses if each.is_completed}
    return {
        "length": [min(len(key), 24) / 8 for key in keys],
        "letters gained": gains.clip(0, 3),
        "letters lost": (-gains).clip(0, 3),
        "least confidence": [
            min(confidences[at] for at in each.spans) for each in hypotheses
        ],
        "is of words": are_words,
        "is one word": [is_word(key) for key in keys],
        "lacks an end": [
            each.spans in completed and not each.is_completed for each in hypotheses
        ],
    }


def _ends(spans: Sequence[Span], hypotheses: Sequence[Hypothesis]) -> Columns:
    runs = [[spans[at] for at in each.spans] for each in hypotheses]
    are_hidden = np.array([any(hidden_ends(run)) for run in runs])
    are_completed = np.array([each.is_completed for each in hypotheses])
    return {
        "is at a fold": are_hidden,
        "is completed at a fold": are_completed & are_hidden,
        "is completed elsewhere": are_completed & ~are_hidden,
    }


def _joints(spans: Sequence[Span], hypotheses: Sequence[Hypothesis]) -> Columns:
    runs = ([spans[at] for at in each.spans] for each in hypotheses)
    joints = [[_joint(*pair) for pair in pairwise(run)] for run in runs]
    kinds = ("glue", "space", "sign", "separator", "gap", "wrap", "hyphenation")
    columns: Columns = {
        f"{kind} joints": [min(own.count(kind), 3) for own in joints] for kind in kinds
    }
    return columns | {"is one span": [not own for own in joints]}


def _joint(first: Span, second: Span) -> str:
    """What lies between two spans that follow one another."""
    between = (
        first.after if first.line is second.line else f"{first.after} {second.before}"
    )
    if _SEPARATOR.search(between):
        return "separator"
    if first.line is second.line:
        return "sign" if between.strip() else "space" if between else "glue"
    if abs(second.baseline - first.baseline) < SAME_ROW * first.line.height:
        return "gap"
    return "hyphenation" if first.after.startswith("-") else "wrap"
