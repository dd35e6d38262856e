"""Fit the template reader, the grid judge and the role model. Drawn pages are kept, so a stopped run goes on."""

import argparse
import multiprocessing
import os
import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sopaletras.runtime.cores import THREAD_VARIABLES

os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))  # before NumPy starts its threads

import numpy as np  # noqa: E402

from sopaletras.runtime.networks import GRIDS, ROLES  # noqa: E402
from tools.fit import templates  # noqa: E402
from tools.fit.labelling import RoleSample, label  # noqa: E402
from tools.fit.lattice_pages import collect  # noqa: E402
from tools.fit.list_pages import read_list_page  # noqa: E402
from tools.fit.simulating import simulate  # noqa: E402

TEMPLATE_PAGES = 60
CHUNK = 50  # pages in one file
SEED_SPAN = 10_000_000  # between the pages of one seed and the next; evaluation draws below the first
KIND_SPAN = 3_000_000  # between the seeds of one kind of page and the next


def read_examples(seed: int) -> list[RoleSample]:
    return label(read_list_page(seed), np.random.default_rng(seed))


def simulated_examples(seed: int) -> list[RoleSample]:
    return label(simulate(seed), np.random.default_rng(seed))


KINDS: dict[str, Callable[[int], list]] = {"lattices": collect, "read": read_examples, "simulated": simulated_examples}


def chunk(kind: str, folder: Path, first: int) -> list:
    path = folder / f"{kind}-{first}.pickle"
    if not path.exists():
        examples = [example for seed in range(first, first + CHUNK) for example in KINDS[kind](seed)]
        path.with_suffix(".partial").write_bytes(pickle.dumps(examples))
        path.with_suffix(".partial").replace(path)
    return pickle.loads(path.read_bytes())


def _examples(kind: str, args: argparse.Namespace) -> list:
    first = args.seed * SEED_SPAN + list(KINDS).index(kind) * KIND_SPAN
    args.folder.mkdir(parents=True, exist_ok=True)
    with multiprocessing.Pool(args.jobs) as pool:
        chunks = pool.imap(partial(chunk, kind, args.folder), range(first, first + vars(args)[kind], CHUNK))
        return [example for own in chunks for example in own]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", default=["templates", "grids", "roles"], help="templates, grids, roles; default: all")
    add("--folder", type=Path, default=Path("build/pages"), help="empty it when a reader or a feature changes")
    add("--lattices", type=int, default=3700, help="pages for the grid judge")
    add("--read", type=int, default=5000, help="pages for the role model that are drawn and read")
    add("--simulated", type=int, default=9000, help="pages for the role model that are only laid out")
    add("--steps", type=int)
    add("--start", type=Path, help="a role model to go on from")
    add("--jobs", type=int)
    add("--seed", type=int, default=1)
    args = parser.parse_args()
    if "templates" in args.parts:
        templates.train(TEMPLATE_PAGES, args.seed)
    lattices = _examples("lattices", args) if "grids" in args.parts else []
    lists = {kind: _examples(kind, args) for kind in ("read", "simulated") if "roles" in args.parts}

    import torch  # only now, since its threads do not survive a fork

    from tools.fit import grid_judge, role_fitting

    torch.set_flush_denormal(True)
    if lattices:
        torch.manual_seed(args.seed)
        grid_judge.train(lattices, GRIDS.path, args.steps or 10_000, args.seed)
    if lists:
        torch.manual_seed(args.seed)
        role_fitting.train(lists, ROLES.path, args.steps or 18_000, args.seed, args.start)


if __name__ == "__main__":
    main()
