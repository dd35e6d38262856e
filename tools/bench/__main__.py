"""The benchmarks. docs/measurements.md holds their figures and their method."""

import argparse
import os
import tempfile
from pathlib import Path

from tools.bench import flat, making, peer, release, site

# What each is measured beside.
OTHERS = {
    "release": "another release",
    "making": "word-search-generator",
    "peer": "rapidocr",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    for name in (*OTHERS, "site", "flat"):
        part = parts.add_parser(name)
        if name in OTHERS:
            holder = f"the Python of an environment that holds {OTHERS[name]}"
            part.add_argument("python", type=Path, help=holder)
        if name == "site":
            part.add_argument(
                "--beside", type=Path, help="another release's built site"
            )
        if name != "making":
            part.add_argument(
                "--labels", type=Path, default=Path("samples"), help="a labelled folder"
            )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # Saved progress must not shorten a timed run.
        os.environ["XDG_CACHE_HOME"] = scratch
        if args.part == "making":
            making.compare(args.python)
        elif args.part == "site":
            site.measure(Path(scratch), args.labels, args.beside)
        elif args.part == "flat":
            flat.measure(Path(scratch), args.labels)
        else:
            compare = release.compare if args.part == "release" else peer.compare
            compare(Path(scratch), args.python, args.labels)


if __name__ == "__main__":
    main()
