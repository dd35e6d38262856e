"""Make the stock of pages, or one model, in a process of its own."""

import importlib
import subprocess
import sys
import time
from pathlib import Path

import cv2

from tools.train.job import Job
from tools.train.keys import model_key, stock_folder
from tools.train.recipes import BUILD, RECIPES, STOCK, WEIGHTS, Recipe, write_record
from tools.train.stock import Stock


def _released(recipe: Recipe, folder: Path) -> Path:
    """Put the files that it starts from in this folder. Gives the first."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in recipe.files(folder):
        name = f"{recipe.start}:pipeline/sopaletras/weights/{path.name}"
        path.write_bytes(subprocess.check_output(["git", "show", name]))
    return recipe.files(folder)[0]


def _make(recipe: Recipe, stock: Stock) -> None:
    key = model_key(recipe)
    if recipe.steps:
        scratch = BUILD / "steps" / f"{recipe.name}-{key}"
        scratch.mkdir(parents=True, exist_ok=True)
        start = _released(recipe, scratch / "start") if recipe.start else None
        job = Job(recipe, stock, start, recipe.files(WEIGHTS)[0], scratch)
        importlib.import_module(f"tools.train.{recipe.module}").train(job)
    else:
        _released(recipe, WEIGHTS)
    write_record(recipe, key)


def main(name: str) -> None:
    cv2.setNumThreads(0)
    stock, started = Stock(stock_folder(), STOCK), time.monotonic()
    if name == "stock":
        importlib.import_module("tools.train.printing").fill(stock)
    else:
        _make(RECIPES[name], stock)
    print(f"{name}: made in {(time.monotonic() - started) / 60:.1f} minutes")


if __name__ == "__main__":
    main(sys.argv[1])
