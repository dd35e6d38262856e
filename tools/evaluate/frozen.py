"""Score the frozen pages, on which nothing is fitted, with this process's weights.

It prints each page's outcome.

A page is drawn once and kept, and so is what each set of readers makes of it.
"""

import argparse
import json
import multiprocessing
import pickle
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from sopaletras.batch.book.pages import solve_pages
from sopaletras.inputs.source import Source
from sopaletras.runtime.networks import (
    CELLS,
    DETECTOR,
    GRIDS,
    LINES,
    STAGES_VERSION,
    TEMPLATES,
)
from sopaletras.stages.files import read_page
from sopaletras.values.options import ReadOptions, SolveOptions
from tools.evaluate.cases import label_of, unseen_fonts
from tools.evaluate.rules import RULES, switch_off
from tools.evaluate.school import draw_pupil, score_marks
from tools.evaluate.scoring import Label, score_page
from tools.synth.pen.hands import TOOLS
from tools.synth.sheets.output import print_sheet
from tools.synth.sheets.worksheet import Recipe, make_worksheet, random_twists

FOLDER = Path("build/frozen")
FIRST_WORKSHEET, FIRST_TWISTED, FIRST_MARKED = 800_000, 805_000, 820_000  # seeds
COUNTS = ("silent", "alarms", "marks", "marks right")

Kept = TypeVar("Kept")
Outcome = dict[str, int | str]


def _kept(name: str, make: Callable[[], Kept]) -> Kept:
    path = FOLDER / f"{name}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".partial").write_bytes(pickle.dumps(make()))
        path.with_suffix(".partial").replace(path)
    return pickle.loads(path.read_bytes())


def _draw_worksheet(seed: int) -> tuple[bytes, list[Label]]:
    twists = random_twists(np.random.default_rng([seed, 5]))
    recipe = Recipe(twists=twists) if seed >= FIRST_TWISTED else Recipe()
    sheet = make_worksheet(seed, unseen_fonts(), recipe)
    printed = print_sheet(sheet, np.random.default_rng([seed, 3]))
    return printed.data, list(map(label_of, sheet.puzzles))


def _worksheet(rule: str | None, seed: int) -> tuple[str, Outcome]:
    data, labels = _kept(f"worksheets/{seed}", partial(_draw_worksheet, seed))
    readers = [
        STAGES_VERSION,
        *(
            own.manifest["version"]
            for own in (CELLS, TEMPLATES, LINES, GRIDS, DETECTOR)
        ),
    ]
    readers += [rule] if rule and RULES[rule].reads_pixels else []
    reading = _kept(
        f"{'-'.join(readers)}/{seed}",
        partial(read_page, Source("page", data), 1, ReadOptions()),
    )
    (result,) = solve_pages("page", [reading], SolveOptions())
    tally, faults = score_page(labels, result, None, False)
    is_right = tally["pages right"] or (not labels and not faults)
    kind = "twisted" if seed >= FIRST_TWISTED else "worksheet"
    return f"{kind} {seed}", _outcome(tally, faults, is_right=bool(is_right))


def _marked(seed: int) -> tuple[str, Outcome]:
    tool = list(TOOLS)[(seed - FIRST_MARKED) % len(TOOLS)]
    pupil = _kept(f"marked/{seed}", partial(draw_pupil, tool, seed))
    tally, faults = score_marks(pupil)
    return f"marked {seed}", _outcome(tally, faults, is_right=tally["sheets right"] > 0)


def _outcome(tally: Counter[str], faults: list[str], *, is_right: bool) -> Outcome:
    counts = {name: int(tally[name]) for name in COUNTS}
    return {"right": int(is_right), **counts, "faults": "; ".join(faults)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=int)
    parser.add_argument("twisted", type=int)
    parser.add_argument("marked", type=int)
    parser.add_argument("--off", choices=RULES)
    args = parser.parse_args()
    with multiprocessing.Pool(initializer=switch_off, initargs=[args.off]) as pool:
        seeds = [
            *range(FIRST_WORKSHEET, FIRST_WORKSHEET + args.pages),
            *range(FIRST_TWISTED, FIRST_TWISTED + args.twisted),
        ]
        outcomes = pool.map(partial(_worksheet, args.off), seeds, 5)
        outcomes += pool.map(
            _marked, range(FIRST_MARKED, FIRST_MARKED + args.marked), 5
        )
    print(json.dumps(dict(outcomes)))


if __name__ == "__main__":
    main()
