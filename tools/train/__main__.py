"""Build the models: `python -m tools.train`, with doit's own arguments.

    pages ─▶ readers, detector, pen ─▶ judge ─▶ roles ─▶ comparison ─▶ the package

With TOY=1 in the environment, every step runs at a tiny size, and nothing is shipped.
COMPARE holds more arguments for the comparison, such as its folders of real pages.
"""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from functools import partial

import doit
from doit.action import CmdAction

from sopaletras.runtime.cores import THREAD_VARIABLES
from tools.train.keys import is_fresh
from tools.train.recipes import BUILD, IS_TOY, RECIPES, SHIPPED, WEIGHTS, write_manifest

DOIT_CONFIG = {
    "dep_file": str(BUILD / "state"),
    "verbosity": 2,
    "default_tasks": ["compare" if IS_TOY else "ship"],
}
TOY_COMPARISON = ("--worksheets", 4, "--twisted", 2, "--marked", 2)

Task = dict[str, object]


def _module(name: str, *arguments: object) -> CmdAction:
    """It reads with the build's weights, on one thread."""
    variables = dict.fromkeys(THREAD_VARIABLES, "1")
    variables["SOPALETRAS_WEIGHTS"] = str(WEIGHTS.resolve())
    command = [sys.executable, "-u", "-m", name, *map(str, arguments)]
    return CmdAction(command, shell=False, env=os.environ | variables)


def task_pages() -> Task:
    """Print whichever pages the stock lacks."""
    return {"actions": [_module("tools.train.step", "stock")]}


def task_model() -> Iterator[Task]:
    """Make each model whose recipe, code, pages or parents have changed."""
    for name, recipe in RECIPES.items():
        yield {
            "name": name,
            "actions": [_module("tools.train.step", name)],
            "task_dep": ["pages", *(f"model:{parent}" for parent in recipe.parents)],
            "uptodate": [partial(is_fresh, recipe)],
        }


def task_compare() -> Task:
    """Fail if the new weights are worse than those of the last commit."""
    more = TOY_COMPARISON if IS_TOY else shlex.split(os.environ.get("COMPARE", ""))
    comparison = _module("tools.evaluate.paired", "HEAD", WEIGHTS, *more)
    return {"actions": [write_manifest, comparison], "task_dep": ["model"]}


def task_ship() -> Task:
    """Copy the weights that passed into the package."""
    copy = partial(shutil.copytree, WEIGHTS, SHIPPED, dirs_exist_ok=True)
    return {
        "actions": [] if IS_TOY else [lambda: bool(copy())],
        "task_dep": ["compare"],
    }


if __name__ == "__main__":
    # The product needs every model to read a page, even those that are yet to be made.
    if not WEIGHTS.exists():
        shutil.copytree(SHIPPED, WEIGHTS)
    doit.run(globals())
