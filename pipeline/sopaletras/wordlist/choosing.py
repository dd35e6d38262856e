"""Choose a grid's list among a page's phrases.

Phrases that the grid holds are anchors: they show where the list is and how it is set. A phrase that the
grid does not hold is an entry only if it is set like them, and stands among them.
"""

from collections.abc import Sequence

import numpy as np

from sopaletras.model import TextLine
from sopaletras.solver.board import Board
from sopaletras.wordlist.furniture import is_furniture
from sopaletras.wordlist.layout import (
    ROW_REACH,
    beside,
    blocks,
    is_aligned,
    join_wrapped,
    same_line,
    same_size,
    stacked,
)
from sopaletras.wordlist.matching import Candidate, Matcher
from sopaletras.wordlist.mending import DOUBTFUL
from sopaletras.wordlist.phrases import Phrase, split_phrases

MIN_ANCHORS = 2
MIN_EVIDENCE = 5.0  # log odds, summed over a list
LONE_EVIDENCE = 2.0  # for an anchor that stands apart from the rest
MIN_HELD_SHARE = 0.4  # of a list's entries
MIN_CONFIDENCE = 0.8  # of the reading of an entry that the grid does not hold
PITCH_SLACK = 1.35  # of the list's usual distance between lines
HEAVIER = 1.28  # a heading's strokes, against the entries'
EXACT_SIZE = 1.2  # size ratio, for a phrase with nothing but its looks to speak for it
SENTENCE_SPACE = 1.6  # in letter heights
MIN_RIVAL_SHARE = 0.6  # of the best grid's evidence: a block that fits several grids this well serves them all


def choose_lists(boards: Sequence[Board], lines: Sequence[TextLine]) -> list[list[Candidate]]:
    """Each grid's entries, in the list's order; none where the lines hold no list for it."""
    phrases = split_phrases(lines)
    lists = []
    for board in boards:
        matcher = Matcher(board)
        lists.append(_choose(join_wrapped(matcher.candidates(phrases), matcher, board)))
    if len(boards) > 1:
        lists = _settle_rivals(lists)
    return [_in_order(entries) if _is_list(entries) else [] for entries in lists]


def _evidence(entries: Sequence[Candidate]) -> float:
    return sum(max(entry.evidence, 0.2) for entry in entries if entry.evidence is not None)


def _is_list(entries: Sequence[Candidate]) -> bool:
    held = len({entry.text for entry in entries if entry.held})
    return held >= max(MIN_ANCHORS, MIN_HELD_SHARE * len(entries)) and _evidence(entries) >= MIN_EVIDENCE


def _is_stump(candidate: Candidate) -> bool:
    """A bracket, or what the picture's edge leaves of a line, can read as any short word."""
    phrase = candidate.phrase
    is_scrap = phrase.line.clipped or len(phrase.key) < 3
    return is_scrap and phrase.confidence < DOUBTFUL and (candidate.evidence or 0) < LONE_EVIDENCE


def _choose(candidates: list[Candidate]) -> list[Candidate]:
    candidates = [each for each in candidates if not _is_stump(each)]
    anchors = [
        each for each in candidates if each.held and len(each.phrase.key) > 2 and not _in_sentence(each, candidates)
    ]
    if not anchors:
        return []
    model = max(anchors, key=lambda one: _evidence([each for each in anchors if same_size(one.phrase, each.phrase)]))
    alike = [each.phrase for each in anchors if same_size(model.phrase, each.phrase)]
    size = float(np.median([phrase.size for phrase in alike]))
    cases = [phrase.case for phrase in alike]
    usual_cases = {case for case in cases if cases.count(case) >= 0.2 * len(cases)}

    def is_set_alike(phrase: Phrase) -> bool:
        return phrase.case in usual_cases and abs(np.log(phrase.size / size)) < np.log(EXACT_SIZE)

    groups = blocks(anchors)
    mostly_alone = sum(len(group) == 1 for group in groups) > len(anchors) / 2
    listed = []
    for group in groups:
        needed = 0.0 if is_set_alike(group[0].phrase) and len(group) > 2 else LONE_EVIDENCE
        needed = needed if any(is_set_alike(each.phrase) for each in group) else 2 * MIN_EVIDENCE
        if len(group) > 1 and _evidence(group) >= needed:
            listed += group
    for group in groups:
        for each in group if group[0] not in listed else ():
            in_row = any(beside(each.phrase, other.phrase) for other in listed)
            telling = (each.evidence or 0) >= LONE_EVIDENCE and not is_furniture(each.phrase)
            is_usual = mostly_alone and not is_furniture(each.phrase)
            if (
                (is_set_alike(each.phrase) and (telling or in_row or is_usual))
                or (in_row and telling)
                or _is_undersized(each, listed, size)
            ):
                listed.append(each)
    return _with_absent(
        listed, [each for each in candidates if each not in listed and _may_be_entry(each, usual_cases)]
    )


def _is_undersized(anchor: Candidate, listed: list[Candidate], size: float) -> bool:
    """Broken letters measure small. A title that the grid holds is larger than the list, never smaller."""
    phrase = anchor.phrase
    touches = any(stacked(each.phrase, phrase) or same_line(each.phrase, phrase, ROW_REACH) for each in listed)
    return touches and phrase.size < size and (anchor.evidence or 0) >= 2 * MIN_EVIDENCE and not is_furniture(phrase)


def _in_sentence(anchor: Candidate, candidates: list[Candidate]) -> bool:
    """A word of an instruction or a title, which the grid happens to hold."""
    level = [
        each for each in candidates if beside(anchor.phrase, each.phrase) or each.phrase.line is anchor.phrase.line
    ]
    line = [anchor]
    for member in line:  # a typewriter's wide spaces part a sentence into several lines
        line += [each for each in level if each not in line and same_line(member.phrase, each.phrase, SENTENCE_SPACE)]
    held = sum(len(each.phrase.key) for each in line if each.held)
    return held < 0.35 * sum(len(each.phrase.key) for each in line)


def _may_be_entry(candidate: Candidate, cases: set[str]) -> bool:
    phrase = candidate.phrase
    if candidate.held:
        return True
    legible = phrase.confidence >= MIN_CONFIDENCE and not phrase.line.clipped and len(phrase.key) >= 3
    cased = phrase.case in cases or ({phrase.case} | cases) <= {"lower", "title"}
    return legible and cased and not is_furniture(phrase)


def _with_absent(listed: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    if not listed:
        return []
    phrases = [each.phrase for each in listed]
    gaps = [
        min((b.baseline - a.baseline for b in phrases if stacked(a, b) and b.baseline > a.baseline), default=0)
        for a in phrases
    ]
    pitch = float(np.median([gap for gap in gaps if gap] or [2 * phrases[0].size]))
    weight = float(np.median([phrase.line.weight for phrase in phrases]))
    runs_on = sum(any(a is not b and same_line(a, b) for b in phrases) for a in phrases) > 0.7 * len(phrases)

    def belongs(candidate: Candidate) -> bool:
        phrase = candidate.phrase
        peers = [other for other in phrases if same_size(phrase, other)]
        if any(other.line is phrase.line for other in peers):
            return True
        column = [
            other.baseline - phrase.baseline
            for other in peers
            if stacked(phrase, other) and (is_aligned(phrase, other) or (runs_on and candidate.held))
        ]
        above = any(-PITCH_SLACK * pitch < gap < 0 for gap in column)
        below = any(0 < gap < PITCH_SLACK * pitch for gap in column)
        in_row = any(beside(phrase, other) for other in peers)
        if (above and below) or (in_row and (above or below or candidate.held)):
            return True
        as_light = 1 / HEAVIER < phrase.line.weight / weight < HEAVIER
        if in_row and not any(gaps):  # a list on one line
            return as_light and any(same_line(phrase, other, reach=8) for other in peers)
        return as_light and (above or below)

    while joined := [each for each in others if belongs(each)]:
        listed = listed + joined
        phrases += [each.phrase for each in joined]
        others = [each for each in others if each not in joined]
    return listed


def _settle_rivals(lists: list[list[Candidate]]) -> list[list[Candidate]]:
    """A block of entries goes to the grid that holds most of it."""

    def claim(entries: list[Candidate], block: list[Candidate]) -> float:
        lines = {id(each.phrase.line) for each in block}
        return _evidence([each for each in entries if id(each.phrase.line) in lines])

    strong = [[each for block in blocks(entries) if _is_list(block) for each in block] for entries in lists]
    settled = []
    for entries in lists:
        kept = []
        for block in blocks(entries):
            lines = {id(each.phrase.line) for each in block}
            rivals = [b for other in strong if other for b in blocks(other) if lines & {id(e.phrase.line) for e in b}]
            if all(claim(entries, rival) >= MIN_RIVAL_SHARE * _evidence(rival) for rival in rivals):
                kept += block
        settled.append(kept)
    return settled


def _in_order(entries: list[Candidate]) -> list[Candidate]:
    """Column by column, or line by line where the entries run on."""
    by_line = sorted(entries, key=lambda each: (each.phrase.line.flat[1::-1], each.phrase.start))
    columns = sorted(blocks(by_line), key=lambda block: min(each.phrase.sides[0] for each in block))
    return [each for column in columns for each in column]
