"""Print the stock's pages."""

import multiprocessing
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from tools.synth.layout.factory import KINDS, Recipe, make_page, random_twists
from tools.synth.layout.fonts import all_fonts
from tools.synth.texts.content import PARTED, VARIANTS
from tools.synth.texts.words import OTHER_LANGUAGES, pick, weighted
from tools.train.sample_cells import sample_cells
from tools.train.sample_lines import sample_lines
from tools.train.stock import Stock, keep

FIRST_SEED = 10_000_000  # tests and evaluation draw below it
TWISTED_SHARE = 0.8
# Riddles, and the lists that pass for them, are too rare to learn at their own rate.
RIDDLES = {"clues": 5, "gaps": 5, "masks": 4, "scrambles": 2, "backwards": 0.5}
MISTAKABLE = {"definitions": 1.5, "answers": 1, "capitals": 1, "paragraph": 1}
MISTAKABLE |= {"part hidden": 2.5, "scattered": 1, "run-on": 1, "row": 0.5}
CRAMPED_SHARE = 0.12  # of the specimens of cells
SAMPLES = {"cells": sample_cells, "lines": sample_lines}


def fill(stock: Stock) -> None:
    all_fonts(held_out=False)  # so that they are fetched only once
    lacking = [
        (path, kind, unseen)
        for kind in stock.counts
        for unseen in (False, True)
        for path in stock.paths(kind, unseen=unseen)
        if not path.exists()
    ]
    with multiprocessing.Pool() as pool:
        pool.starmap(_print, lacking, 10)


def _print(path: Path, kind: str, unseen: bool) -> None:
    seed = FIRST_SEED + zlib.crc32(path.stem.encode())
    rng, fonts = np.random.default_rng([seed, 1]), all_fonts(held_out=unseen)
    sample = SAMPLES.get(kind)
    page = make_page(seed, fonts, _recipe(kind, rng), sample=lambda: sample(rng))
    keep(page, path)


def _recipe(kind: str, rng: Generator) -> Recipe:
    if kind in KINDS:
        is_cramped = kind == "cells" and rng.random() < CRAMPED_SHARE
        return Recipe(kind, twists=frozenset(["cramped"] * is_cramped))
    twists = random_twists(rng) if rng.random() < TWISTED_SHARE else frozenset[str]()
    if kind == "riddles":
        form = weighted(rng, RIDDLES | MISTAKABLE | {"columns": 6})
        more = {pick(rng, ("answer lines", "slips"))} if form == "columns" else set()
        more |= {"phrases", "halves"} if form in PARTED else set()
        kind = weighted(rng, {"worksheet": 8, "website": 1, "phone": 1})
        return Recipe(kind, form, twists=twists | more)
    if kind == "crowded":
        more = {pick(rng, ("numbered", "tight list", "tight list")), "small words"}
        return Recipe(pick(rng, ("cutting", "cutting", "")), twists=frozenset(more))
    odd = {
        Recipe(variant=pick(rng, VARIANTS)): 14,
        Recipe(lang=pick(rng, OTHER_LANGUAGES)): 6,
    }
    return replace(weighted(rng, {Recipe(): 80} | odd), twists=twists)
