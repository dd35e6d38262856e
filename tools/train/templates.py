"""Draw the template reader's letters, and fit how far to trust it beside
the network.
"""

import hashlib
import json
from dataclasses import replace
from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from sopaletras.detection.grid.lattices import Finder
from sopaletras.detection.grid.views import VIEWS
from sopaletras.ocr import templates
from sopaletras.ocr.cells import read_lattice, reread
from sopaletras.values import LatticeReading, Letters
from tools.synth.fonts import postscript_fonts
from tools.synth.page import font_of
from tools.synth.smudges import smudged_grid
from tools.train.lattice_pages import fitting_fonts

FACES = ("NimbusSans", "arimo", "carlito", "dejavu-sans", "tinos", "cousine")
SIDE = 40  # pixels


def draw_bank() -> np.ndarray:
    fonts = {
        (font.family, font.style): font
        for font in (*fitting_fonts(), *postscript_fonts())
    }
    chosen = [
        fonts[family, style]
        for family in FACES
        for style in ("400-normal", "700-normal")
    ]
    bank = np.zeros((2, len(chosen), len(templates.LETTERS), SIDE, SIDE), np.uint8)
    for (case, lower), (face, font), (at, letter) in product(
        enumerate((False, True)), enumerate(chosen), enumerate(templates.LETTERS)
    ):
        tile = Image.new("L", (4 * SIDE,) * 2)
        foot = (2 * SIDE, 2 * SIDE + SIDE * (0.75 if lower else 1))
        ImageDraw.Draw(tile).text(
            foot,
            letter.lower() if lower else letter,
            255,
            font_of(font.files[0], 2 * SIDE),
            "ms",
        )
        bank[case, face, at] = tile.reduce(4)
    return bank


def _read(seed: int) -> tuple[Letters, np.ndarray, np.ndarray] | None:
    grey, truth = smudged_grid(seed)
    proposal = next(
        iter(Finder(grey, next(view for view in VIEWS if view.glyphs == "smudges"))),
        None,
    )
    reading: LatticeReading | None = proposal and read_lattice(
        grey, proposal.lattice, "latin"
    )
    if (
        not reading
        or reading.turn
        or reading.lattice.seen.shape != (len(truth.rows) + 2, len(truth.rows[0]) + 2)
    ):
        return None
    cells = np.pad(np.ones(np.subtract(reading.lattice.seen.shape, 2), bool), 1)
    letters = reread(reading, cells)
    return (
        letters,
        templates.log_likelihoods(reading, cells, is_lower=False)[0],
        np.array([letters.alphabet.index(c) for c in "".join(truth.rows)]),
    )


def train(pages: int, seed: int) -> None:
    np.save(templates.BANK, draw_bank())
    read = list(filter(None, map(_read, range(seed * pages, (seed + 1) * pages))))
    letters = replace(
        read[0][0],
        probabilities=np.concatenate([each[0].probabilities for each in read]),
        printed=np.concatenate([each[0].printed for each in read]),
    )
    logs, truths = (np.concatenate([each[at] for each in read]) for at in (1, 2))

    def outcome(weights: tuple[float, ...]) -> tuple[float, float]:
        probabilities = templates.blend(letters, logs, list(weights)).probabilities
        return -float(
            np.log(probabilities[np.arange(len(truths)), truths] + 1e-5).mean()
        ), float(np.mean(probabilities.argmax(1) == truths))

    weights = min(
        product(np.arange(2, 9) / 10, np.arange(3, 12, 2) / 10, (3.0, 8.0, 20.0)),
        key=outcome,
    )
    version = hashlib.sha256(
        templates.BANK.read_bytes() + repr(weights).encode()
    ).hexdigest()[:12]
    templates.BANK.with_suffix(".json").write_text(
        json.dumps({"version": version, "faces": FACES, "weights": weights}) + "\n"
    )
    for name, own in (
        ("network", (1, 0, 1)),
        ("templates", (0, 1, 1e3)),
        ("both", weights),
    ):
        print(
            f"{name}: {outcome(own)[1]:.1%} of {len(truths)} cells right, with a log loss of {outcome(own)[0]:.2f}"
        )
