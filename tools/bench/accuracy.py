"""Accuracy on synthetic scenes, against each kind of damage as it grows."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import sopaletras
from sopaletras.values.letters import fold
from tools.bench import baseline
from tools.evaluate.scoring import Label, score_page
from tools.synth.scenes import KINDS, make_scene

CROP_MARGIN = 0.7  # in the diagonal of a cell, from the outer centres
BASELINE_WORDS = 2  # of each page


def measure(kind: str, strength: float | str, seeds: Sequence[int]) -> Counter[str]:
    """With the words typed."""
    total: Counter[str] = Counter()
    for seed in seeds:
        scene = make_scene(seed, kind, strength)
        label = Label(scene.truth.rows, list(scene.truth.words))
        (result,) = sopaletras.solve(scene.pixels, label.words)
        total.update(score_page([label], result, None, typed=True)[0])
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
        tallies = [measure(kind, strength, seeds) for strength in strengths]
        ours = [100 * tally["words placed"] / tally["words"] for tally in tallies]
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
