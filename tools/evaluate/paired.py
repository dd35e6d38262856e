"""Compare two builds on the same pictures, and name each that is gained or lost.

A build is a commit, a checkout such as `.`, or a folder of weights for this checkout.
It exits with 1 if the second gets fewer pages right, more wrong in silence or more
false alarms than chance explains, or if it loses a real page in every way.
"""

import argparse
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tools.evaluate.builds import Build
from tools.evaluate.folders import Labelled, labelled_in, photographed, scaled
from tools.evaluate.frozen import frozen

CHANCE = 0.05  # the probability under which a loss is not put down to chance
SCALES = (0.9, 1.3)
MEASURES = {"right": 1, "silent": -1, "alarms": -1}  # and which way is better
COUNTS = {"worksheets": 1000, "twisted": 200, "marked": 300}  # of the frozen pages


@dataclass
class Outcome:
    """Of one page, over all the ways in which it was shown."""

    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


Outcomes = dict[str, Outcome]


def outcomes(build: Build, pictures: Sequence[Labelled]) -> Outcomes:
    """Pictures of one name are one page."""
    results = build.results([(own.call, own.picture) for own in pictures])
    pages = defaultdict[str, Outcome](Outcome)
    for labelled, own in zip(pictures, results, strict=True):
        tally, faults = labelled.score(own)
        page = pages[labelled.picture.stem]
        page.counts.update(shown=1, right=not tally["failed"])
        page.counts.update(silent=bool(tally["silent"]), alarms=bool(tally["alarms"]))
        page.faults = page.faults or faults
    return pages


def chance_of_losing(gained: int, lost: int) -> float:
    """That builds of equal worth give so many losses or more: a one-sided sign test."""
    changed = gained + lost
    ways = sum(math.comb(changed, count) for count in range(lost, changed + 1))
    return ways / 2**changed


def verdicts(before: Outcomes, after: Outcomes) -> Iterator[tuple[str, bool]]:
    """Each line of the report on one set of pages, and whether it passes."""
    shown = sum(page.counts["shown"] for page in before.values())
    for measure, better in MEASURES.items():
        old = {name: page.counts[measure] for name, page in before.items()}
        new = {name: page.counts[measure] for name, page in after.items()}
        gained = [name for name in old if better * new[name] > better * old[name]]
        lost = [name for name in old if better * new[name] < better * old[name]]
        chance = chance_of_losing(len(gained), len(lost))
        totals = f"{sum(old.values())} -> {sum(new.values())} of {shown}"
        yield f"{measure}: {totals}; by chance {chance:.2f}", chance >= CHANCE
        if gained:
            yield f"  gained: {' '.join(gained)}", True
        for name in lost:
            ways = before[name].counts["shown"]
            # Chance may turn a page in one way of showing it, but not in several.
            is_outright = measure != "alarms" and abs(new[name] - old[name]) == ways > 1
            change = f"{old[name]:d} -> {new[name]:d} of {ways}"
            faults = "; ".join(after[name].faults)
            yield f"  lost: {name}, {change}: {faults}", not is_outright


def real_pages(folder: Path, camera: Path | None, cache: Path) -> list[Labelled]:
    """Its pages as they are, at other sizes, and through the camera."""
    ways = [folder, *(scaled(folder, factor, cache) for factor in SCALES)]
    ways += [photographed(folder, camera, cache)] if camera else []
    return [own for way in ways for own in labelled_in(way)]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before")
    parser.add_argument("after", nargs="?", default=".")
    for kind, count in COUNTS.items():
        parser.add_argument(f"--{kind}", type=int, default=count, metavar="N")
    parser.add_argument(
        "--real", type=Path, nargs="*", default=[], help="labelled folders"
    )
    parser.add_argument(
        "--camera", type=Path, help="a script that photographs a folder"
    )
    parser.add_argument("--cache", type=Path, default=Path("build/compared"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    builds = [Build(name, args.cache / "builds") for name in (args.before, args.after)]
    sets = {kind: frozen(kind, vars(args)[kind], args.cache) for kind in COUNTS}
    for folder in args.real:
        sets[str(folder)] = real_pages(folder, args.camera, args.cache / "real")
    passes = True
    for name, pictures in ((name, own) for name, own in sets.items() if own):
        print(f"## {name}", flush=True)
        for line, is_fine in verdicts(*(outcomes(own, pictures) for own in builds)):
            print(line if is_fine else f"{line}  FAILS", flush=True)
            passes &= is_fine
    print("It passes." if passes else "It is worse, by more than chance.")
    return int(not passes)


if __name__ == "__main__":
    sys.exit(main())
