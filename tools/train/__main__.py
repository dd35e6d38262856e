"""Build the models: `python -m tools.train`, with doit's own arguments.

    readers, detector, pen ─▶ read pages ─▶ judge, roles ─▶ manifest ─▶ comparison ─▶ the package

With TOY=1 in the environment, every step runs at a tiny size, and nothing is shipped.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import doit
from doit.action import CmdAction
from doit.tools import config_changed

from sopaletras.runtime.cores import THREAD_VARIABLES
from tools.train.recipes import MANIFEST, SHIPPED, recipes, record_path, write_manifest

IS_TOY = bool(os.environ.get("TOY"))
BUILD = Path("build/toy" if IS_TOY else "build/models")
WEIGHTS, PASSED = BUILD / "weights", BUILD / "passed.txt"
RECIPES = recipes(is_toy=IS_TOY)
FILES = [path for recipe in RECIPES.values() for path in recipe.files(WEIGHTS)]
DOIT_CONFIG = {
    "dep_file": str(BUILD / "state"),
    "verbosity": 2,
    "default_tasks": ["compare" if IS_TOY else "ship"],
}

Task = dict[str, object]


def _module(name: str, *arguments: object) -> CmdAction:
    """It reads with the build's weights, on one thread."""
    variables = dict.fromkeys(THREAD_VARIABLES, "1") | {
        "SOPALETRAS_WEIGHTS": str(WEIGHTS.resolve())
    }
    return CmdAction(
        [sys.executable, "-m", name, *map(str, arguments)],
        shell=False,
        env=os.environ | variables,
    )


def task_model() -> Iterator[Task]:
    """Make each model, from its recipe and its parents."""
    for name, recipe in RECIPES.items():
        yield {
            "name": name,
            "actions": [_module("tools.train.step", name, *["--toy"] * IS_TOY)],
            "file_dep": [
                path
                for parent in recipe.parents
                for path in RECIPES[parent].files(WEIGHTS)
            ],
            "uptodate": [config_changed(asdict(recipe))],
            "targets": [*recipe.files(WEIGHTS), record_path(name, WEIGHTS)],
        }


def task_manifest() -> Task:
    """Say what each model was made from."""
    records = [record_path(name, WEIGHTS) for name in RECIPES]
    return {
        "actions": [(write_manifest, [WEIGHTS])],
        "file_dep": records,
        "targets": [WEIGHTS / MANIFEST],
    }


def task_compare() -> Task:
    """Score the frozen pages under the last commit and under the new weights.

    It fails if the new ones are worse.
    """
    size = ("--worksheets", 4, "--twisted", 2, "--marked", 2) if IS_TOY else ()
    return {
        "actions": [
            _module("tools.evaluate.paired", "HEAD", WEIGHTS, *size),
            PASSED.touch,
        ],
        "file_dep": [*FILES, WEIGHTS / MANIFEST],
        "targets": [PASSED],
    }


def _ship() -> None:
    for path in (*FILES, WEIGHTS / MANIFEST):
        shutil.copy(path, SHIPPED)


def task_ship() -> Task:
    """Copy the weights that passed into the package."""
    return {
        "actions": [] if IS_TOY else [_ship],
        "file_dep": [PASSED, WEIGHTS / MANIFEST],
    }


if __name__ == "__main__":
    WEIGHTS.mkdir(parents=True, exist_ok=True)
    doit.run(globals())
