"""How phrases stand to each other on the flattened page. Distances are in letter heights."""

from collections.abc import Sequence
from dataclasses import replace

from sopaletras.solver.board import Board
from sopaletras.wordlist.matching import Candidate, Matcher
from sopaletras.wordlist.phrases import Phrase

SIZE_RATIO = 1.38
SAME_BASELINE = 0.6
MAX_LINE_PITCH = 4.6
ALIGNMENT = 0.9
WORD_SPACE = 2.2  # the widest, in a typewriter font or in justified text
ROW_REACH = 30
WRAP_PITCH = 2.2


def same_size(a: Phrase, b: Phrase) -> bool:
    return max(a.size, b.size) < SIZE_RATIO * min(a.size, b.size)


def _gap(a: Phrase, b: Phrase) -> float:
    return max(a.sides[0] - b.sides[1], b.sides[0] - a.sides[1]) / max(a.size, b.size)


def same_line(a: Phrase, b: Phrase, reach: float = WORD_SPACE) -> bool:
    return a.line is b.line or (abs(a.baseline - b.baseline) < SAME_BASELINE * a.size and _gap(a, b) < reach)


def beside(a: Phrase, b: Phrase) -> bool:
    return same_size(a, b) and same_line(a, b, ROW_REACH)


def stacked(a: Phrase, b: Phrase) -> bool:
    return SAME_BASELINE < abs(a.baseline - b.baseline) / min(a.size, b.size) < MAX_LINE_PITCH and _gap(a, b) < 0


def is_aligned(a: Phrase, b: Phrase) -> bool:
    """On the left, with or without their bullets, in the middle or on the right."""
    left, right = a.sides[0] - b.sides[0], a.sides[1] - b.sides[1]
    shifts = (left, a.line.flat[0] - b.line.flat[0], (left + right) / 2, 2 * right)
    return min(map(abs, shifts)) < ALIGNMENT * a.size


def blocks(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """Columns and paragraphs, each in the order given."""
    waiting, found = list(range(len(candidates))), []
    while waiting:
        block = [waiting.pop(0)]
        for member in block:
            a = candidates[member].phrase
            joined = [
                at for at in waiting if same_size(a, b := candidates[at].phrase) and (stacked(a, b) or a.line is b.line)
            ]
            block += joined
            waiting = [at for at in waiting if at not in joined]
        found.append([candidates[at] for at in sorted(block)])
    return found


def join_wrapped(candidates: list[Candidate], matcher: Matcher, board: Board) -> list[Candidate]:
    """Join the halves of an entry that a wide space or a line break parted, where the grid holds it whole."""
    starts = [each for each in candidates if each.phrase.span[0] == 0]
    joined, absorbed = [], set()
    for first in candidates:
        if id(first) in absorbed:
            continue
        last = first.phrase
        while not last.after.strip("-."):
            followers = (
                each for each in starts if id(each) not in absorbed and _may_follow(last, each.phrase, candidates)
            )
            second = next((each for each in followers if matcher.holds(first.text + each.text)), None)
            if second is None:
                break
            text = first.text + {"": " ", ".": ". "}.get(last.after, "") + second.text
            first, last = replace(first, text=text, evidence=board.surprise(board.key(text))), second.phrase
            absorbed.add(id(second))
        joined.append(first)
    return [each for each in joined if id(each) not in absorbed]


def _may_follow(first: Phrase, second: Phrase, candidates: list[Candidate]) -> bool:
    if first.line is second.line or not same_size(first, second):
        return False
    if same_line(first, second):
        return second.sides[0] > first.sides[0]
    if not SAME_BASELINE < (second.baseline - first.baseline) / first.size < WRAP_PITCH:
        return False
    if first.span[0] > 0 and first.start > 3 and first.line.flat[0] < second.line.flat[2]:  # a list that runs on
        return second.line.flat[0] < first.line.flat[2]
    # In a column, two short entries may chance to lie end to end in the grid, so the lines must be unusually close.
    gaps = sorted(
        abs(each.phrase.baseline - other.baseline)
        for other in (first, second)
        for each in candidates
        if each.phrase not in (first, second) and stacked(each.phrase, other)
    )
    return stacked(first, second) and bool(gaps) and second.baseline - first.baseline < 0.85 * gaps[0]
