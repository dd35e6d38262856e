"""Compare two builds, or one with a rule and without it, on the same frozen pages.

A build is a git commit, with its own code and weights, or a folder of weights for the
code as it now stands.

It names the pages gained and lost, and exits with 1 if the second is worse by more than
chance.
"""

import argparse
import io
import json
import math
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

from sopaletras.runtime.cores import THREAD_VARIABLES
from tools.evaluate.frozen import FOLDER
from tools.evaluate.rules import RULES

CHANCE = 0.1  # the probability under which a loss is not put down to chance
Outcomes = dict[str, dict[str, int]]


def chance_of_losing(gained: int, lost: int) -> float:
    """That two builds of equal worth would give so many losses or more: a one-sided
    sign test.
    """
    changed = gained + lost
    return (
        sum(math.comb(changed, count) for count in range(lost, changed + 1))
        / 2**changed
    )


def _scored(variables: dict[str, str], arguments: list[str], record: Path) -> None:
    call = [sys.executable, "-m", "tools.evaluate.frozen", *arguments]
    one_thread = dict.fromkeys(THREAD_VARIABLES, "1")
    outcomes = subprocess.check_output(call, env=os.environ | one_thread | variables)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_bytes(outcomes)


def _outcomes(build: str, counts: list[str], rule: str | None = None) -> Outcomes:
    """Those of a commit are worked out once."""
    arguments = [*counts, *(["--off", rule] if rule else [])]
    if Path(build).is_dir():
        record = FOLDER / "latest.json"
        _scored({"SOPALETRAS_WEIGHTS": str(Path(build).resolve())}, arguments, record)
        return json.loads(record.read_bytes())
    commit = subprocess.check_output(["git", "rev-parse", build], text=True).strip()
    folder = FOLDER.resolve() / "commits" / commit
    record = folder / f"{'-'.join(arguments)}.json"
    if not record.exists():
        archive = subprocess.check_output(
            ["git", "archive", commit, "pipeline", "tools"]
        )
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        paths = os.pathsep.join(map(str, (folder / "pipeline", folder)))
        own_code = {
            "PYTHONPATH": paths,
            "PYTHONSAFEPATH": "1",
            "SOPALETRAS_WEIGHTS": "",
        }
        _scored(own_code, arguments, record)
    return json.loads(record.read_bytes())


def verdicts(before: Outcomes, after: Outcomes) -> Iterator[tuple[str, bool]]:
    """A line for each kind of page and each measure, and whether it passes.

    Alarms are told, and fail nothing.
    """
    for kind in dict.fromkeys(name.split()[0] for name in before):
        names = [name for name in before if name.startswith(kind)]
        for measure, better in (("right", 1), ("silent", -1), ("alarms", -1)):
            changes = {
                name.split()[1]: better * (after[name][measure] - before[name][measure])
                for name in names
            }
            gained, lost = (
                [page for page, change in changes.items() if change == way]
                for way in (1, -1)
            )
            totals = [
                sum(own[name][measure] for name in names) for own in (before, after)
            ]
            chance = chance_of_losing(len(gained), len(lost))
            line = f"{kind}, {measure}: {totals[0]} -> {totals[1]} of {len(names)}; by chance {chance:.2f}"
            line += f"\n  gained: {' '.join(gained)}\n  lost: {' '.join(lost)}"
            yield line, chance >= CHANCE or measure == "alarms"
        if marks := sum(before[name]["marks"] for name in names):
            first, second = (
                sum(own[name]["marks right"] for name in names) / marks
                for own in (before, after)
            )
            yield f"{kind}, marks right: {first:.1%} -> {second:.1%}", True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", help="a commit, or a folder of weights")
    parser.add_argument("after", nargs="?", help="another; default: the same")
    parser.add_argument(
        "--off",
        choices=RULES,
        nargs="+",
        default=[None],
        help="rules to go without, each in turn",
    )
    parser.add_argument("--pages", type=int, default=1000, help="worksheets")
    parser.add_argument("--twisted", type=int, default=200, help="unusual worksheets")
    parser.add_argument("--marked", type=int, default=300, help="marked sheets")
    parser.add_argument(
        "--out", type=Path, help="a file for the report, written only if it passes"
    )
    args = parser.parse_args()
    counts = [str(args.pages), str(args.twisted), str(args.marked)]
    before, report = _outcomes(args.before, counts), []
    for rule in args.off:
        own = list(verdicts(before, _outcomes(args.after or args.before, counts, rule)))
        print(
            f"## without {rule}" if rule else "## the new build",
            *(line for line, _ in own),
            sep="\n",
            flush=True,
        )
        report += own
    if not all(passes for _, passes in report):
        sys.exit("That is worse, by more than chance.")
    if args.out:
        args.out.write_text("".join(f"{line}\n" for line, _ in report))


if __name__ == "__main__":
    main()
