"""Joint reading over blotted cells, and word discovery."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

import sopaletras
from sopaletras.inputs.vocabulary import common_words
from sopaletras.values.letters import fold
from tools.synth.scenes import make_scene

BLOTTED = 0.03  # of the cells
STRANGERS = 400  # unrelated words tried in each grid


def _vocabulary(lang: str) -> list[str]:
    return [word.upper() for word in common_words(lang)[400:6000] if len(word) > 3]


def blots(pages: int) -> None:
    tallies: dict[int, Counter[str]] = {length: Counter() for length in (4, 5, 6, 7)}
    for seed in range(30_000, 30_000 + pages):
        scene = make_scene(seed, "blots", BLOTTED)
        truth = "\n".join(scene.truth.rows).encode()
        drawn = np.random.default_rng(seed).choice(
            _vocabulary(("es", "en")[seed % 2]), STRANGERS, replace=False
        )
        # A word that the grid holds, or nearly holds, such as the plural of a hidden
        # one, is not unrelated.
        on_paper = sopaletras.solve(truth, drawn.tolist())[0].puzzles[0].words
        hidden = [set(place.cells) for place in scene.truth.words.values()]
        strangers = [
            w.word
            for w in on_paper
            if not w.found
            and not any(
                w.suggestion and len(cells & set(w.suggestion.cells)) > 1
                for cells in hidden
            )
        ]
        for name, words in (
            ("listed", list(scene.truth.words)),
            ("unrelated", strangers),
        ):
            puzzles = sopaletras.solve(scene.pixels, words)[0].puzzles
            for word in puzzles[0].words if puzzles else map(sopaletras.Word, words):
                under = "".join(
                    "".join(scene.truth.rows)[
                        ((scene.centres - puzzles[0].centres[r - 1][c - 1]) ** 2)
                        .sum(2)
                        .argmin()
                    ]
                    for r, c in word.cells
                )
                is_right = under == fold(word.word) or under == fold(word.word).replace(
                    "Ñ", "N"
                )
                tallies[min(len(fold(word.word)), 7)].update(
                    {
                        name: 1,
                        f"{name} found": is_right if name == "listed" else word.found,
                    }
                )
    for length, tally in tallies.items():
        shares = (
            f"{tally[f'{name} found']} of {tally[name]} ({tally[f'{name} found'] / tally[name]:.3%})"
            for name in ("listed", "unrelated")
        )
        print(f"| {length}{' or more' * (length == 7)} | {' | '.join(shares)} |")


def discovery(labels: Path) -> None:
    """On labelled puzzles whose whole list is printed, with the list withheld; words of
    five letters or more.
    """
    total: Counter[str] = Counter()
    for path in sorted(labels.glob("*.json")):
        label = json.loads(path.read_text("utf-8"))
        for truth in (puzzle for puzzle in label["puzzles"] if puzzle["words_printed"]):
            rank = [
                own for own in label["puzzles"] if own.get("page") == truth.get("page")
            ].index(truth)
            (result,) = sopaletras.solve(
                path.with_name(label["file"]),
                [],
                discover=True,
                pages=str(truth.get("page", 1)),
            )
            words = [
                word
                for puzzle in result.puzzles[rank : rank + 1]
                for word in puzzle.words
            ]
            got = {key for word in words if len(key := fold(word.word)) >= 5}
            want = {
                key
                for word in truth["words"]
                if len(key := fold(word)) >= 5
                and word not in (truth.get("absent") or ())
            }
            total.update(right=len(got & want), got=len(got), want=len(want))
            print(
                f"{label['file']}: missed {sorted(want - got)}; beyond the list {sorted(got - want)}"
            )
    for name, whole in (("precision", total["got"]), ("recall", total["want"])):
        print(f"{name} {total['right'] / whole:.1%} of {whole}")
