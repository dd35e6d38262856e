"""Fit the template reader, the grid judge and the role model. Drawn pages are kept, so a stopped run goes on."""

import argparse
import multiprocessing
import os
import pickle
from functools import partial
from pathlib import Path

from sopaletras.runtime.cores import THREAD_VARIABLES

os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))  # before NumPy starts its threads

import numpy as np  # noqa: E402

from sopaletras.runtime.networks import GRIDS, ROLES  # noqa: E402
from tools.fit import templates  # noqa: E402
from tools.fit.collecting import collect  # noqa: E402
from tools.fit.labelling import label  # noqa: E402
from tools.fit.simulating import simulate  # noqa: E402

TEMPLATE_PAGES = 60
CHUNK = 50  # pages in one file
SEED_SPAN = 10_000_000  # between the pages of one seed and the next; evaluation draws below the first


def _chunk(kind: str, folder: Path, first: int) -> list:
    path = folder / f"{kind}-{first}.pickle"
    if not path.exists():
        seeds = range(first, first + CHUNK)
        made = [
            collect(seed) if kind == "read" else label(simulate(seed), np.random.default_rng(seed)) for seed in seeds
        ]
        path.with_suffix(".partial").write_bytes(pickle.dumps(made))
        path.with_suffix(".partial").replace(path)
    return pickle.loads(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        default=["templates", "grids", "roles"],
        help="templates, grids, roles; or none, to draw the pages only",
    )
    parser.add_argument(
        "--folder", type=Path, default=Path("build/pages"), help="empty it when the product's readers change"
    )
    parser.add_argument("--read", type=int, default=3700, help="pages that are drawn and read")
    parser.add_argument("--simulated", type=int, default=11_000, help="pages that are only laid out")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if "templates" in args.parts:
        templates.train(TEMPLATE_PAGES, args.seed)
    if args.parts == ["templates"]:
        return
    args.folder.mkdir(parents=True, exist_ok=True)
    first, counts, pages = (
        args.seed * SEED_SPAN,
        {"read": args.read, "simulated": args.simulated * (args.parts != ["grids"])},
        {},
    )
    with multiprocessing.Pool(args.jobs) as pool:
        for at, (kind, count) in enumerate(counts.items()):
            starts = range(first + at * SEED_SPAN // 2, first + at * SEED_SPAN // 2 + count, CHUNK)
            pages[kind] = [page for chunk in pool.imap(partial(_chunk, kind, args.folder), starts) for page in chunk]
    if {"grids", "roles"} & set(args.parts):
        _fit(args, pages)


def _fit(args: argparse.Namespace, pages: dict[str, list]) -> None:
    import torch

    from tools.fit import grid_judge, role_model

    torch.set_flush_denormal(True)
    if "grids" in args.parts:
        torch.manual_seed(args.seed)
        grid_judge.train(
            [sample for samples, _ in pages["read"] for sample in samples], GRIDS.path, args.steps or 10_000, args.seed
        )
    if "roles" in args.parts:
        torch.manual_seed(args.seed)
        rng = np.random.default_rng(args.seed)
        read = [each for _, sample in pages["read"] if sample for each in label(sample, rng)]
        simulated = [each for samples in pages["simulated"] for each in samples]
        role_model.train({"read": read, "simulated": simulated}, ROLES.path, args.steps or 18_000, args.seed)


if __name__ == "__main__":
    main()
