"""Every benchmark, or those named. docs/measurements.md holds the figures and their
method.
"""

import argparse
import os
import tempfile
from pathlib import Path

from tools.bench import (
    accuracy,
    making,
    peer,
    release,
    school,
    site,
    speed,
    spreads,
    web,
    words,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = "photo large solver degenerate limits dense book proofs web abandoned release books peer grading clues"
    names += " spreads making site blots discover damage"
    parser.add_argument("parts", nargs="*", help=names)
    parser.add_argument(
        "--pages",
        type=int,
        default=6,
        help="synthetic pages at each strength of each damage",
    )
    parser.add_argument("--plot", type=Path, default=Path("build/damage.png"))
    parser.add_argument(
        "--labels",
        type=Path,
        default=Path("samples"),
        help="labelled puzzles, for discover, release, peer and site",
    )
    parser.add_argument(
        "--release",
        type=Path,
        help="the Python of an environment that holds another release",
    )
    parser.add_argument(
        "--books", type=Path, nargs="+", help="PDFs to solve beside that release"
    )
    parser.add_argument(
        "--spreads", type=Path, help="a born-digital book, to scan as spreads"
    )
    parser.add_argument(
        "--making",
        type=Path,
        help="the Python of an environment that holds word-search-generator",
    )
    parser.add_argument(
        "--peer", type=Path, help="the Python of an environment that holds rapidocr"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.setdefault("HF_HOME", str(Path.home() / ".cache/huggingface"))
        # Saved progress must not shorten a timed run.
        os.environ["XDG_CACHE_HOME"] = scratch
        parts = {
            "photo": lambda: speed.photo(folder),
            "solver": lambda: speed.solver(folder),
            "limits": lambda: speed.limits(folder),
            "book": lambda: speed.book(folder),
            "proofs": lambda: speed.proofs(folder),
            "web": lambda: web.web(folder),
            "abandoned": lambda: web.abandoned(folder),
            "large": speed.large,
            "degenerate": lambda: speed.degenerate(folder),
            "release": lambda: release.compare(folder, args.release, args.labels),
            "books": lambda: release.compare_books(folder, args.release, args.books),
            "spreads": lambda: spreads.compare(args.spreads),
            "making": lambda: making.compare(args.making),
            "site": lambda: site.measure(folder, args.labels),
            "grading": lambda: school.grading(folder),
            "clues": lambda: school.clues(folder),
            "dense": lambda: speed.dense(folder),
            "peer": lambda: peer.compare(folder, args.peer, args.labels),
            "blots": lambda: words.blots(100),
            "discover": lambda: words.discovery(args.labels),
            "damage": lambda: accuracy.damage(args.pages, args.plot),
        }
        if unknown := set(args.parts) - parts.keys():
            parser.error(f"no such part: {', '.join(sorted(unknown))}")
        for name in args.parts or (
            name for name in parts if vars(args).get(name, True)
        ):
            print(f"## {name}", flush=True)
            parts[name]()


if __name__ == "__main__":
    main()
