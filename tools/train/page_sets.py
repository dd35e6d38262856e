"""The pages that the judge and the role model learn from, as the readers of this build
read them.
"""

import multiprocessing
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from tools.train.labelling import RoleSample, label
from tools.train.lattice_pages import (
    collect,
    collect_crowded,
    collect_lookalike,
    collect_next_row,
    collect_terminal,
)
from tools.train.list_pages import read_list_page
from tools.train.simulating import simulate

CHUNK = 50  # pages in one file, so that a stopped run goes on
# Between the pages of one seed and the next; evaluation draws below the first.
SEED_SPAN = 10_000_000
KIND_SPAN = 3_000_000  # between the seeds of one kind of page and the next


def read_examples(seed: int) -> list[RoleSample]:
    return label(read_list_page(seed), np.random.default_rng(seed))


def simulated_examples(seed: int) -> list[RoleSample]:
    return label(simulate(seed), np.random.default_rng(seed))


KINDS: dict[str, Callable[[int], list]] = {
    "lattices": collect,
    "read": read_examples,
    "simulated": simulated_examples,
    "terminals": collect_terminal,
    "lookalikes": collect_lookalike,
    "crowded": collect_crowded,
    "next_rows": collect_next_row,
}


def _draw(kind: str, folder: Path, seeds: range) -> Path:
    path = folder / f"{kind}-{seeds.start}-{seeds.stop}.pickle"
    if not path.exists():
        examples = [example for seed in seeds for example in KINDS[kind](seed)]
        path.with_suffix(".partial").write_bytes(pickle.dumps(examples))
        path.with_suffix(".partial").replace(path)
    return path


def examples(kind: str, pages: int, seed: int, folder: Path) -> list:
    """Those of so many pages of one of KINDS.

    The `folder` keeps them, and must be of these readers alone.
    """
    first = seed * SEED_SPAN + list(KINDS).index(kind) * KIND_SPAN
    chunks = [
        range(start, min(start + CHUNK, first + pages))
        for start in range(first, first + pages, CHUNK)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    with multiprocessing.Pool() as pool:
        paths = pool.map(partial(_draw, kind, folder), chunks, 1)
    return [example for path in paths for example in pickle.loads(path.read_bytes())]
