"""The role model's examples: a page's tokens as the product shows them, with their true roles."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from sopaletras.entries.features import page_features
from sopaletras.entries.roles import MAX_TOKENS
from sopaletras.entries.tokens import Token, split_tokens
from sopaletras.model import NO_CELL, WILDCARD
from sopaletras.solver.board import Board, Rules
from sopaletras.solver.evidence import Evidence
from tools.fit.collecting import ListSample
from tools.synth.sheets.output import Printed

ROLES = ("entry", "more", "note", "heading", "instruction", "furniture")  # "more" is an entry's later words
IGNORED = -100


@dataclass(frozen=True)
class RoleSample:
    features: np.ndarray
    relations: np.ndarray
    roles: np.ndarray
    owners: np.ndarray  # for a later word or a note, the first word of its entry


def _runs_under(tokens: list[Token], printed: Printed) -> list[int | None]:
    wordy = [at for at, run in enumerate(printed.runs) if any(map(str.isalnum, run.text))]
    if not wordy:
        return [None] * len(tokens)
    boxes, boxed = printed.boxes[wordy] @ (1, 1j), np.array([token.box for token in tokens]) @ (1, 1j)
    along, heights = boxes[:, 1] - boxes[:, 0] + 1e-6, np.abs(boxes[:, 3] - boxes[:, 0]) + 1e-6
    local = (boxed.mean(1)[:, None] - boxes.mean(1)) * np.abs(along) / along
    beyond = np.maximum(np.abs(local.real) - np.abs(along) / 2, 0)
    misses = (beyond + np.abs(local.imag)) / heights + np.abs(
        np.log(np.abs(boxed[:, 3] - boxed[:, 0])[:, None] / heights + 1e-6)
    ) / 2
    return [wordy[own.argmin()] if own.min() < 0.9 else None for own in misses]


def label(sample: ListSample, rng: Generator) -> list[RoleSample]:
    tokens = split_tokens(sample.lines)
    if not 0 < len(tokens) <= MAX_TOKENS:
        return []
    under, examples = _runs_under(tokens, sample.printed), []
    order = sorted(range(len(tokens)), key=lambda at: (under[at] or 0, tokens[at].sides[0]))
    for puzzle, (grid, content) in enumerate(zip(sample.grids[:2], sample.contents, strict=False)):
        runs = [None if at is None else sample.printed.runs[at] for at in under]
        roles, owners, firsts = np.full(len(tokens), ROLES.index("furniture")), np.full(len(tokens), IGNORED), {}
        for at in order:
            if (run := runs[at]) and run.role in ROLES and (run.item is None or run.item[0] == puzzle):
                is_later = run.role == "entry" and firsts.setdefault(run.item, at) != at
                roles[at] = ROLES.index("more" if is_later else run.role)
        for at, run in enumerate(runs):
            if run and ROLES[roles[at]] in ("more", "note"):
                owners[at] = firsts.get(run.item, IGNORED)
        has_blanks = WILDCARD in "".join(content.truth.rows) and WILDCARD not in "".join(grid.rows)
        rules = Rules(content.neighbours, wild=NO_CELL * has_blanks) if rng.random() < 0.6 else Rules()
        others = [Evidence(Board(other)) for other in sample.grids if other is not grid]
        features, relations = page_features(
            tokens, Evidence(Board(grid, rules)), others, bool(others) or rng.random() > 0.07
        )
        examples.append(RoleSample(features.astype(np.float16), relations, roles, owners))
    return examples
