"""What a model's `train` is given."""

import multiprocessing
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from tools.synth.layout.page import Page
from tools.train.keys import reading_key
from tools.train.recipes import BUILD, Recipe
from tools.train.stock import Stock, keep

CHUNK = 50  # pages in one file, so that a stopped run goes on

Collect = Callable[[Page, Generator], list]


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    stock: Stock
    start: Path | None  # the weights that it goes on from
    out: Path
    scratch: Path  # a folder of this job's alone, which outlives a stopped run

    def rng(self, *more: int) -> Generator:
        return np.random.default_rng([self.recipe.seed, *more])

    def examples(self, collect: Collect, *, unseen: bool = False) -> list:
        """What the model's parents read on the recipe's pages. It is kept."""
        folder = BUILD / "read" / reading_key(self.recipe, collect.__module__)
        chunks = []
        for kind, count in self.recipe.pages.items():
            paths = self.stock.paths(kind, unseen=unseen)[:count]
            chunks += [paths[at : at + CHUNK] for at in range(0, len(paths), CHUNK)]
        with multiprocessing.Pool() as pool:
            files = pool.map(partial(self._collected, collect, folder), chunks, 1)
        return [
            example for file in files for example in pickle.loads(file.read_bytes())
        ]

    def _collected(self, collect: Collect, folder: Path, paths: list[Path]) -> Path:
        file = folder / f"{paths[0].stem}-{len(paths)}.pickle"
        if not file.exists():
            rng = self.rng(*file.stem.encode())
            pages = (pickle.loads(path.read_bytes()) for path in paths)
            keep([example for page in pages for example in collect(page, rng)], file)
        return file
