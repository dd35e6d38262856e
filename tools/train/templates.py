"""Cut the template reader's letters, and fit how far to trust it beside the network."""

import hashlib
import json
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.detection.grid.lattices import Finder
from sopaletras.detection.grid.views import VIEWS
from sopaletras.ocr import templates
from sopaletras.ocr.cells import read_lattice, reread
from sopaletras.values import Letters
from tools.synth.camera.lens import photograph, window
from tools.synth.camera.shots import smudged
from tools.synth.layout.fonts import COMMON, all_fonts
from tools.synth.layout.plain import Style, typeset
from tools.synth.texts.puzzle import Truth, make_puzzle
from tools.synth.texts.words import OWN_LANGUAGES, pick
from tools.train.job import Job

FACES = ("NimbusSans", "arimo", "carlito", "dejavu-sans", "tinos", "cousine")
STYLES = ("400-normal", "700-normal")
SIDE = 40  # pixels: two heights of a capital
FINENESS = 4  # the letters are set so many times as large
BARE = Style(rules="none", list_at="none", title="", furniture=False, ink=(0, 0, 0))


def cut_bank() -> np.ndarray:
    """Cases x faces x letters x SIDE x SIDE, light on dark."""
    fonts = {
        (own.family, own.style): str(own.files[0]) for own in all_fonts(held_out=False)
    }
    truth, tiles = Truth((templates.LETTERS,), {}), []
    for lower, *font in product((False, True), FACES, STYLES):
        style = replace(
            BARE, font=fonts[tuple(font)], letter=SIDE * FINENESS // 2, lower=lower
        )
        sheet = typeset(truth, style)
        corner = np.array([3, 7]) * style.letter
        row = window(
            sheet, corner, corner + SIDE * FINENESS * np.array([len(truth.rows[0]), 1])
        )
        small = cv2.resize(
            ~row.pixels[..., 0], None, None, 1 / FINENESS, 1 / FINENESS, cv2.INTER_AREA
        )
        tiles.append(np.split(small, len(templates.LETTERS), 1))
    return np.reshape(tiles, (2, -1, len(templates.LETTERS), SIDE, SIDE))


def _smudged_grid(rng: Generator) -> tuple[np.ndarray, Truth]:
    """It fills its picture, and is out of focus or tiny."""
    fonts = [own for own in all_fonts(held_out=False) if own.style in STYLES]
    font = pick(
        rng,
        [own for own in fonts if own.family in COMMON] if rng.random() < 0.6 else fonts,
    )
    truth, pitch = (
        make_puzzle(rng, (12, 14), 20, pick(rng, OWN_LANGUAGES)),
        rng.uniform(1.8, 2.5),
    )
    rules = pick(rng, ("none", "none", "none", "cells"))
    style = replace(BARE, font=str(font.files[0]), pitch=(pitch, pitch), rules=rules)
    sheet, room = typeset(truth, style), pitch * style.letter / 2
    sheet = window(sheet, sheet.centres[0, 0] - room, sheet.centres[-1, -1] + room)
    tiny, soft = (
        (rng.uniform(4, 6), 0.05, 0.02),
        rng.uniform((10, 0.18, 0.07), (15, 0.33, 0.2)),
    )
    shot = smudged(*(tiny if rng.random() < 0.15 else soft), rng)
    return photograph(sheet, style.letter, shot, rng).pixels, truth


def _read(rng: Generator) -> tuple[Letters, np.ndarray, np.ndarray] | None:
    """What the network and the templates make of a grid, and its true letters."""
    grey, truth = _smudged_grid(rng)
    view = next(view for view in VIEWS if view.glyphs == "smudges")
    proposal = next(iter(Finder(grey, view)), None)
    reading = proposal and read_lattice(grey, proposal.lattice, "latin")
    cells = np.pad(np.ones((len(truth.rows), len(truth.rows[0])), bool), 1)
    if not reading or reading.turn or reading.lattice.seen.shape != cells.shape:
        return None
    letters = reread(reading, cells)
    logs, *_ = templates.log_likelihoods(reading, cells, is_lower=False)
    return (
        letters,
        logs,
        np.array(list(map(letters.alphabet.index, "".join(truth.rows)))),
    )


def train(job: Job) -> None:
    np.save(templates.BANK, cut_bank())
    read = filter(None, map(_read, map(job.rng, range(job.recipe.steps))))
    readings, logs, truths = zip(*read, strict=True)
    logs, truths = np.concatenate(logs), np.concatenate(truths)
    letters = replace(
        readings[0],
        probabilities=np.concatenate([own.probabilities for own in readings]),
        printed=np.concatenate([own.printed for own in readings]),
    )

    def outcome(weights: tuple[float, ...]) -> tuple[float, float]:
        """The log loss, and the share of cells that are right."""
        shares = templates.blend(letters, logs, list(weights)).probabilities
        loss = -np.log(shares[np.arange(len(truths)), truths] + 1e-5).mean()
        return loss, np.mean(shares.argmax(1) == truths)

    tried = product(np.arange(2, 9) / 10, np.arange(3, 12, 2) / 10, (3.0, 8.0, 20.0))
    weights = min(tried, key=outcome)
    digest = hashlib.sha256(templates.BANK.read_bytes() + repr(weights).encode())
    manifest = {"version": digest.hexdigest()[:12], "faces": FACES, "weights": weights}
    templates.BANK.with_suffix(".json").write_text(json.dumps(manifest) + "\n")
    blends = {"network": (1, 0, 1), "templates": (0, 1, 1e3), "both": weights}
    for name, own in blends.items():
        print(f"{name}: {outcome(own)[1]:.1%} of {len(truths)} cells are right")
