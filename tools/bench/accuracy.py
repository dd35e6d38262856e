"""Accuracy on synthetic scenes, against each kind of damage as it grows."""

from collections import Counter
from collections.abc import Sequence

import sopaletras
from sopaletras.letters import fold
from sopaletras.model import NO_CELL, PageResult
from tools.synth.page import FONTS
from tools.synth.scenes import Scene, make_scene


def score(scene: Scene, result: PageResult) -> Counter[str]:
    """A word is wrong where its band lies on printed letters that do not spell it, whatever the grid's shape."""
    truth = scene.truth
    tally = Counter(pages=1, cells=len("".join(truth.rows)), words=len(truth.words), extra=max(len(result.puzzles) - 1, 0))
    tally["refused"] = not result.puzzles
    for puzzle in result.puzzles[:1]:
        if list(map(len, puzzle.grid)) == list(map(len, truth.rows)):
            pairs = list(zip("".join(puzzle.grid), "".join(truth.rows), strict=True))
            tally["shapes"] = all((a == NO_CELL) == (b == NO_CELL) for a, b in pairs)
            tally["cells_right"] = sum(fold(a) == fold(b) for a, b in pairs)
        listed = set(map(fold, truth.words))
        for word in puzzle.words:
            tally["listed" if fold(word.word) in listed else "invented"] += 1
            if word.found:
                points = [puzzle.centres[row - 1][column - 1] for row, column in word.cells]
                under = [((scene.centres - point) ** 2).sum(2).argmin() for point in points]
                is_right = "".join("".join(truth.rows)[at] for at in under) == fold(word.word)
                tally["words_right" if is_right else "wrong"] += fold(word.word) in listed or not is_right
    return tally


def measure(kind: str, strength: float | str, seeds: Sequence[int], typed: bool, fonts: Sequence[str] = FONTS) -> Counter[str]:
    total: Counter[str] = Counter()
    for seed in seeds:
        scene = make_scene(seed, kind, strength, fonts)
        total.update(score(scene, sopaletras.solve(scene.pixels, list(scene.truth.words) if typed else None)[0]))
    return total
