"""Score the product, stage by stage. docs/measurements.md holds the figures."""

import argparse
import multiprocessing
import os
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from sopaletras.runtime.cores import THREAD_VARIABLES

# Before NumPy starts its threads.
os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))

from tools.evaluate.cases import (
    BANDS,
    Scored,
    Suite,
    score_damaged,
    score_labelled,
    score_worksheet,
)
from tools.evaluate.folders import Labelled, labelled_in
from tools.evaluate.making import score_made, score_named_class
from tools.evaluate.school import score_clue_sheet, score_pupil
from tools.evaluate.scoring import summary
from tools.evaluate.several_sheets import score_several
from tools.synth.pen.hands import TOOLS
from tools.synth.sheets.content import VARIANTS
from tools.synth.sheets.riddles import DISGUISES
from tools.synth.sheets.worksheet import Recipe
from tools.synth.words import OTHER_LANGUAGES

PAGES = {
    "worksheets": 1000,
    "twists": 300,
    "worn": 100,
    "lookalikes": 100,
    "variants": 100,
    "languages": 30,
    "calibration": 200,
    "pupils": 300,
    "several": 200,
    "made": 500,
    "named": 1,
    "disguises": 32,
    "clues": 32,
}  # of each kind


def _run(
    name: str,
    score: Callable[..., list[Scored]],
    cases: Iterable[object],
    args: argparse.Namespace,
) -> Counter[str]:
    total: Counter[str] = Counter()
    with multiprocessing.Pool(args.jobs) as pool:
        for page, tally, faults in (
            each for scored in pool.imap(score, cases) for each in scored
        ):
            total.update(tally)
            if faults and args.faults:
                print(f"  {page}: {'; '.join(faults)}", flush=True)
    print(f"{name}: {summary(total)}", flush=True)
    return total


def _suites(part: str) -> dict[str, Suite]:
    return {
        "worksheets": {part: Suite()},
        "twists": {part: Suite(is_twisted=True)},
        "worn": {part: Suite(Recipe(worn=True))},
        "lookalikes": {part: Suite(Recipe("lookalike"))},
        "variants": {
            variant: Suite(Recipe(variant=variant), "photo") for variant in VARIANTS
        },
        "languages": {
            lang: Suite(Recipe(lang=lang), "photo") for lang in OTHER_LANGUAGES
        },
    }[part]


def _traits(labelled: Labelled) -> set[str]:
    record = labelled.record
    return {record.get("kind", ""), record.get("lang", ""), *record.get("tags", ())} - {
        ""
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        help=f"folders of labels, or any of: {' '.join(PAGES)}; default: all those",
    )
    parser.add_argument("--pages", type=int, help="synthetic pages of each kind")
    parser.add_argument(
        "--seed",
        type=int,
        default=500_000,
        help="of the first page; fitting draws from 10,000,000 up",
    )
    parser.add_argument("--typed", action="store_true", help="give a label's words")
    parser.add_argument(
        "--skip",
        default="",
        help="no labels with any of these tags, kinds or languages: pdf,hard",
    )
    parser.add_argument(
        "--faults", action="store_true", help="name each page that fails, and why"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder for the synthetic pages that fail"
    )
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    for part in args.parts or PAGES:
        seeds = range(args.seed, args.seed + (args.pages or PAGES.get(part, 0)))
        if part not in PAGES:
            skipped = args.skip.split(",")
            paths = [
                own
                for own in labelled_in(Path(part))
                if _traits(own).isdisjoint(skipped)
            ]
            _run(part, partial(score_labelled, typed=args.typed), paths, args)
        elif part == "pupils":
            tallies = [
                _run(tool, partial(score_pupil, tool), seeds[at :: len(TOOLS)], args)
                for at, tool in enumerate(TOOLS)
            ]
            print(f"all tools: {summary(sum(tallies, Counter()))}")
        elif part in ("made", "named"):
            _run(part, score_made if part == "made" else score_named_class, seeds, args)
        elif part == "several":
            _run(part, partial(score_several, args.keep), seeds, args)
        elif part in ("disguises", "clues"):
            for form in DISGUISES if part == "disguises" else ("clues", "themes"):
                _run(form, partial(score_clue_sheet, form), seeds, args)
        elif part == "calibration":
            tally = _run(part, score_damaged, seeds, args)
            for low, high in pairwise(BANDS):
                count = max(tally[f"{low} words"], 1)
                print(
                    f"| {low} to {high:.2f} | {count} | {tally[f'{low} said'] / count:.1%} | "
                    f"{tally[f'{low} right'] / count:.1%} |"
                )
        else:
            for name, suite in _suites(part).items():
                _run(
                    name,
                    partial(score_worksheet, replace(suite, keep=args.keep)),
                    seeds,
                    args,
                )


if __name__ == "__main__":
    main()
