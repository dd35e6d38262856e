"""Accuracy on synthetic scenes, against each kind of damage as it grows."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import sopaletras
from sopaletras.values import NO_CELL, PageResult
from sopaletras.values.letters import fold
from tools.bench import baseline
from tools.synth.page import FONTS
from tools.synth.scenes import KINDS, Scene, make_scene

CROP_MARGIN = 0.7  # in the diagonal of a cell, from the outer centres
BASELINE_WORDS = 2  # of each page


def score(scene: Scene, result: PageResult) -> Counter[str]:
    """A word is wrong where its band lies on printed letters that do not spell it,
    whatever the grid's shape.
    """
    truth = scene.truth
    tally = Counter(
        pages=1,
        cells=len("".join(truth.rows)),
        words=len(truth.words),
        extra=max(len(result.puzzles) - 1, 0),
    )
    tally["refused"] += not result.puzzles
    for puzzle in result.puzzles[:1]:
        if list(map(len, puzzle.grid)) == list(map(len, truth.rows)):
            pairs = list(zip("".join(puzzle.grid), "".join(truth.rows), strict=True))
            tally["shapes"] += all((a == NO_CELL) == (b == NO_CELL) for a, b in pairs)
            tally["cells_right"] = sum(fold(a) == fold(b) for a, b in pairs)
        listed = set(map(fold, truth.words))
        for word in puzzle.words:
            tally["listed" if fold(word.word) in listed else "invented"] += 1
            if word.found:
                points = [
                    puzzle.centres[row - 1][column - 1] for row, column in word.cells
                ]
                under = [
                    ((scene.centres - point) ** 2).sum(2).argmin() for point in points
                ]
                is_right = "".join("".join(truth.rows)[at] for at in under) == fold(
                    word.word
                )
                tally["words_right" if is_right else "wrong"] += (
                    fold(word.word) in listed or not is_right
                )
    return tally


def measure(
    kind: str,
    strength: float | str,
    seeds: Sequence[int],
    typed: bool,
    fonts: Sequence[str] = FONTS,
) -> Counter[str]:
    total: Counter[str] = Counter()
    for seed in seeds:
        scene = make_scene(seed, kind, strength, fonts)
        total.update(
            score(
                scene,
                sopaletras.solve(
                    scene.pixels, list(scene.truth.words) if typed else None
                )[0],
            )
        )
    return total


def _baseline_words(kind: str, strength: float | str, seeds: Sequence[int]) -> float:
    """It is told the grid's size, and given a crop, or it would take the page's edge.

    Being slow, it gets a sample.
    """
    right = total = 0
    for seed in seeds:
        scene = make_scene(seed, kind, strength)
        margin = CROP_MARGIN * np.linalg.norm(scene.centres[1, 1] - scene.centres[0, 0])
        corners = [
            scene.centres.min((0, 1)) - margin,
            scene.centres.max((0, 1)) + margin,
        ]
        (left, top), (right_side, bottom) = np.maximum(corners, 0).astype(int)
        cells = baseline.cut_cells(
            scene.pixels[top:bottom, left:right_side], *scene.centres.shape[:2]
        )
        for word, place in list(scene.truth.words.items())[:BASELINE_WORDS]:
            letters = zip(place.cells, fold(word), strict=True)
            right += all(
                baseline.read_cell(cells[r - 1][c - 1]) == letter.replace("Ñ", "N")
                for (r, c), letter in letters
            )
            total += 1
    return right / total


def damage(pages: int, plot: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(13, 9), layout="constrained")
    overall: Counter[str] = Counter()
    for at, (axes, (kind, strengths)) in enumerate(
        zip(figure.subplots(4, 5, sharey=True).flat, KINDS.items(), strict=True)
    ):
        seeds = range(10_000 + 100 * at, 10_000 + 100 * at + pages)
        tallies = [measure(kind, strength, seeds, typed=True) for strength in strengths]
        ours = [100 * tally["words_right"] / tally["words"] for tally in tallies]
        usual = [100 * _baseline_words(kind, strength, seeds) for strength in strengths]
        for tally in tallies:
            overall.update(tally)
        steps = (
            f"{strength}: {share:.0f}%"
            for strength, share in zip(strengths, ours, strict=True)
        )
        print(
            f"| {kind} | {' | '.join(steps)} | {sum(tally['wrong'] for tally in tallies)} | {np.mean(usual):.0f}% |",
            flush=True,
        )
        line = "" if isinstance(strengths[0], str) else "-"
        labels = [str(strength).replace(" ", "\n") for strength in strengths]
        axes.plot(labels, ours, "o" + line, color="#0072b2", label="sopaletras")
        axes.plot(labels, usual, "s" + line, color="#d55e00", label="usual recipe")
        axes.set(title=kind.replace("_", "-"), ylim=(-4, 104))
        axes.tick_params(labelsize=8)
    figure.supylabel("words placed right (%)")
    figure.axes[0].legend(loc="center left")
    plot.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(plot, dpi=80)
    print(dict(overall))
