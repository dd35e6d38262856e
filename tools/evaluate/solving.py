"""Solve or grade some files, each alone, and keep each one's results as JSON.

A build of any release runs this, so it uses only the library's public names.
"""

import json
import multiprocessing
import sys
from pathlib import Path

import sopaletras


def keep_results(call: str, picture: str, target: str) -> None:
    results = getattr(sopaletras, call)(picture)
    partial = Path(f"{target}.partial")
    partial.write_text(json.dumps([result.to_dict() for result in results]))
    partial.replace(target)


if __name__ == "__main__":
    with multiprocessing.Pool() as pool:
        pool.starmap(keep_results, json.load(sys.stdin), 4)
