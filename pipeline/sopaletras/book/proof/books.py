"""The faults that only a whole book shows: a puzzle printed twice, and one with no solution."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sopaletras.book.proof.findings import KINDS, Proofreader
from sopaletras.book.repeats import GridIndex, Seen
from sopaletras.model import Finding, PageResult

SAME_PUZZLE = 0.95  # the share of equal cells


def proofread(results: Iterable[PageResult], reader: Proofreader) -> Iterator[PageResult]:
    """The results with their findings, once the last is in. Until then they wait on disk, so memory stays flat."""
    index, puzzles, solved_on, slots, count = (
        GridIndex(),
        list[tuple[str, int]](),
        dict[tuple[str, int], tuple[str, int]](),
        Counter[tuple[str, int]](),
        0,
    )
    with tempfile.TemporaryFile() as waiting:
        for result in results:
            findings, here = reader.page(result), (result.source, result.page)
            for at, puzzle in enumerate(result.puzzles, 1):
                findings += [
                    reader.finding("repeated_puzzle", at, other=seen.page, source=seen.source)
                    for seen in index.find(puzzle.grid, SAME_PUZZLE)[:1]
                ]
            for puzzle in result.puzzles:
                index.add(puzzle.grid, Seen(*here, 1))
            puzzles += [here] * any(puzzle.words for puzzle in result.puzzles)
            slots[here] = len(result.solutions)
            solved_on |= {(str(each.source), page): here for each in result.solutions for page in each.pages}
            pickle.dump(replace(result, findings=tuple(findings)), waiting)
            count += 1
        waiting.seek(0)
        unsolved = _unsolved(puzzles, solved_on, +slots, reader)
        for _ in range(count):
            result = pickle.load(waiting)
            findings = [*result.findings, *unsolved.get((result.source, result.page), ())]
            yield replace(result, findings=tuple(sorted(findings, key=lambda finding: KINDS.index(finding.kind))))


def _unsolved(
    puzzles: list[tuple[str, int]],
    solved_on: dict[tuple[str, int], tuple[str, int]],
    slots: Counter[tuple[str, int]],
    reader: Proofreader,
) -> dict[tuple[str, int], list[Finding]]:
    """Where a page of solutions came out short of the usual count, we may have failed to read the missing one."""
    if 2 * len(solved_on) < len(puzzles) or not slots:
        return {}
    usual, last, findings = Counter(slots.values()).most_common(1)[0][0], list(slots)[-1], {}
    for at, puzzle in enumerate(puzzles):
        if puzzle not in solved_on:
            near = [solved_on.get(other) for other in puzzles[max(at - 1, 0) : at + 2] if other != puzzle]
            is_sure = slots.total() >= len(puzzles) or all(
                page and (slots[page] >= usual or page == last) for page in near
            )
            findings[puzzle] = [
                reader.finding("no_solution", 1) if is_sure else reader.finding("doubt", 1, key="doubt_solution")
            ]
    return findings
