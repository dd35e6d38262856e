"""Make one model of the build, in a process whose product reads with the build's own
weights.
"""

import argparse
import hashlib
import subprocess
from itertools import chain
from pathlib import Path

import cv2

from sopaletras.runtime.networks import WEIGHTS
from tools.train.recipes import Recipe, recipes, write_record


def released(recipe: Recipe, folder: Path) -> Path | None:
    """Put the files of the release that it starts from in this folder.

    Gives the first.
    """
    if not recipe.start:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    listing = subprocess.check_output(
        ["git", "ls-tree", "-r", "--name-only", recipe.start, "pipeline"], text=True
    )
    for path in recipe.files(folder):
        (name,) = (
            line for line in listing.splitlines() if line.endswith(f"/{path.name}")
        )
        path.write_bytes(
            subprocess.check_output(["git", "show", f"{recipe.start}:{name}"])
        )
    return recipe.files(folder)[0]


def _examples(recipe: Recipe) -> dict[str, list]:
    """They are kept under the hash of the readers that read them."""
    from tools.train import page_sets

    parents = "".join(recipes()[name].digest(WEIGHTS) for name in recipe.parents)
    folder = (
        WEIGHTS.parent / "pages" / hashlib.sha256(parents.encode()).hexdigest()[:12]
    )
    return {
        kind: page_sets.examples(kind, count, recipe.seed, folder)
        for kind, count in recipe.pages.items()
    }


def _train(recipe: Recipe) -> None:
    examples, out = _examples(recipe), recipe.files(WEIGHTS)[0]
    start = released(recipe, WEIGHTS.parent / "released")

    import torch  # only now, since its threads do not survive a fork

    from tools.train import (
        cells,
        detector,
        grid_judge,
        lines,
        pen,
        role_fitting,
        templates,
        word_weights,
    )
    from tools.train.quantising import quantise

    cv2.setNumThreads(0)
    torch.set_num_threads(1)  # so that the seed alone fixes the weights
    torch.set_flush_denormal(True)
    torch.manual_seed(recipe.seed)
    settings = (recipe.steps, recipe.seed, recipe.rate, start)
    if recipe.name == "cells":
        precise = WEIGHTS.parent / "cells.onnx"
        cells.train(precise, *settings)
        quantise(precise, out, cells.examples(recipe.seed))
    elif recipe.name == "templates":
        templates.train(recipe.steps, recipe.seed)
    elif recipe.name in ("discovery", "clues"):
        word_weights.main()
    elif recipe.name == "grids":
        grid_judge.train(list(chain(*examples.values())), out, *settings)
    elif recipe.name == "roles":
        role_fitting.train(examples, out, *settings)
    else:
        {"detector": detector, "lines": lines, "pen": pen}[recipe.name].train(
            out, *settings
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=recipes())
    parser.add_argument("--toy", action="store_true")
    args = parser.parse_args()
    recipe = recipes(is_toy=args.toy)[args.model]
    if recipe.steps:
        _train(recipe)
    else:
        released(recipe, WEIGHTS)
    write_record(recipe, WEIGHTS)


if __name__ == "__main__":
    main()
