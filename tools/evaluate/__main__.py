"""Score the product, stage by stage. docs/measurements.md holds the figures."""

import argparse
import multiprocessing
import os
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from sopaletras.runtime.cores import THREAD_VARIABLES

# Before NumPy starts its threads.
os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))

from tools.evaluate.cases import Scored, Suite, score_labelled, score_worksheet
from tools.evaluate.folders import Labelled, labelled_in
from tools.evaluate.making import score_made, score_named_class
from tools.evaluate.school import score_clue_sheet, score_pupil
from tools.evaluate.scoring import summary
from tools.synth.layout.factory import Recipe
from tools.synth.pen.hands import TOOLS
from tools.synth.texts.content import VARIANTS
from tools.synth.texts.riddles import DISGUISES
from tools.synth.texts.words import OTHER_LANGUAGES

PAGES = {
    "worksheets": 1000,
    "twists": 300,
    "variants": 100,
    "languages": 30,
    "pupils": 300,
    "made": 500,
    "named": 1,
    "disguises": 32,
    "clues": 32,
}  # of each kind
SUITES = {
    "worksheets": {"worksheets": Suite()},
    "twists": {"twists": Suite(is_twisted=True)},
    "variants": {own: Suite(Recipe(variant=own), "photo") for own in VARIANTS},
    "languages": {own: Suite(Recipe(lang=own), "photo") for own in OTHER_LANGUAGES},
}


def _run(
    name: str,
    score: Callable[..., list[Scored]],
    cases: Iterable[object],
    args: argparse.Namespace,
) -> Counter[str]:
    total: Counter[str] = Counter()
    with multiprocessing.Pool(args.jobs) as pool:
        for page, tally, faults in chain.from_iterable(pool.imap(score, cases)):
            total.update(tally)
            if faults and args.faults:
                print(f"  {page}: {'; '.join(faults)}", flush=True)
    print(f"{name}: {summary(total)}", flush=True)
    return total


def _traits(labelled: Labelled) -> set[str]:
    record = labelled.record
    return {record.get("kind"), record.get("lang"), *record.get("tags", ())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("parts", nargs="*", help=f"labelled folders, or any of: {' '.join(PAGES)}")
    option("--pages", type=int, help="synthetic pages of each kind")
    option("--seed", type=int, default=500_000, help="of the first page")
    option("--typed", action="store_true", help="give a label's words")
    option("--skip", default="", help="tags, kinds or languages to leave out: pdf,hard")
    option("--faults", action="store_true", help="name each page that fails, and why")
    option("--keep", type=Path, help="a folder for the synthetic pages that fail")
    option("--jobs", type=int)
    args = parser.parse_args()
    for part in args.parts or PAGES:
        seeds = range(args.seed, args.seed + (args.pages or PAGES.get(part, 0)))
        if part not in PAGES:
            skipped, labelled = args.skip.split(","), labelled_in(Path(part))
            paths = [own for own in labelled if _traits(own).isdisjoint(skipped)]
            _run(part, partial(score_labelled, typed=args.typed), paths, args)
        elif part == "pupils":
            tallies = [
                _run(tool, partial(score_pupil, tool), seeds[at :: len(TOOLS)], args)
                for at, tool in enumerate(TOOLS)
            ]
            print(f"all tools: {summary(sum(tallies, Counter()))}")
        elif part in ("made", "named"):
            _run(part, score_made if part == "made" else score_named_class, seeds, args)
        elif part in ("disguises", "clues"):
            for form in DISGUISES if part == "disguises" else ("clues", "themes"):
                _run(form, partial(score_clue_sheet, form), seeds, args)
        else:
            for name, suite in SUITES[part].items():
                _run(name, partial(score_worksheet, suite, args.keep), seeds, args)


if __name__ == "__main__":
    main()
