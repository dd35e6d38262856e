"""The cell reader's examples: a few cells, photographed and cut as in the product."""

import string
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.detection.grid.lattices import TYPICAL_PERCENTILES
from sopaletras.ocr.crops import OWN_OFFSET, CellCutter
from sopaletras.values import DIRECTIONS, NO_CELL, Lattice
from sopaletras.values.lookalikes import look_of
from sopaletras.values.pictures import with_margin
from tools.synth.camera import damage, wear
from tools.synth.camera.lens import Sheet, Shot, photograph, window
from tools.synth.camera.shots import rough_shot
from tools.synth.layout.fonts import as_it_looks
from tools.synth.layout.page import Grid, Page
from tools.synth.pen.hands import Work, random_hand
from tools.synth.pen.inking import Paper
from tools.synth.texts.words import pick
from tools.train.classes import LETTERS, MARKS, SHAPES, parts
from tools.train.sample_cells import SIDE, SMALL_PRINT, WILDCARDS
from tools.train.stock import SCALE

RING_SHARE = 0.2  # of the pieces may show the ring round a grid, which is read too
WORKED_SHARE = 0.22  # of the pieces: a pupil has marked many of their cells
BLOTTED_SHARE = 0.01  # of the cells
JUNK = "■"  # the text of a cell that holds a blot, or print from outside the grid


def cut_cells(
    page: Page, pixels: np.ndarray, grid: Grid, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Crops as ink, with their shapes and marks. `pixels` are the page's at SCALE."""
    grey, lattice, texts = seen_cells(page, pixels, grid, rng)
    ink = CellCutter(grey, lattice).ink(lattice, lattice.in_frame)
    return ink, np.array(list(map(_label, texts.flat)))


def seen_cells(
    page: Page, pixels: np.ndarray, grid: Grid, rng: Generator, ruined: float = 0.28
) -> tuple[np.ndarray, Lattice, np.ndarray]:
    """A photo of a piece of the grid, its lattice and its texts."""
    glyph = _typical_glyph(grid)
    grid = _piece(_with_ring(page, grid) if rng.random() < RING_SHARE else grid, rng)
    pitch, texts = grid.centres[1, 1] - grid.centres[0, 0], grid.texts.copy()
    inks = grid.centres + (grid.inks[..., :2] + grid.inks[..., 2:]) / 2
    places = SCALE * np.stack([grid.centres, inks])
    letter, reach = SCALE * grid.size, SCALE * 1.5 * np.maximum(glyph, grid.size)
    low, high = places[0, 0, 0] - reach, places[0, -1, -1] + reach
    sheet = window(Sheet(pixels, places), low, high)

    printed = np.float32(sheet.pixels)
    if rng.random() < WORKED_SHARE:
        paper = Paper(printed, sheet.centres[0, 0, 0], SCALE * pitch, rng)
        paper.mark(Work(runs=_runs(rng)), random_hand(rng))
        # The pen joins letters, which then measure larger.
        glyph, ruined = glyph * rng.uniform(1, 1.15, 2), ruined / 4
    for cell in map(tuple, np.argwhere(rng.random(texts.shape) < BLOTTED_SHARE)):
        tone = abs(255 * grid.is_light - rng.uniform(0, 130))
        printed = wear.blot(printed, rng, sheet.centres[1][cell], letter, tone)
        texts[cell] = JUNK

    shot = rough_shot(rng, tiny=0.22 * ruined, soft=0.78 * ruined)
    grey = cv2.cvtColor(damage.to_bytes(printed), cv2.COLOR_RGB2GRAY)
    sheet = replace(sheet, pixels=~grey if grid.is_light else grey)
    photo = photograph(sheet, letter, shot, rng)
    measured = (glyph + grid.size * _spread(shot, rng)) / pitch
    seen = ~np.isin(texts, ("", NO_CELL))
    lattice = _lattice(*photo.centres - 0.5, seen, measured, rng)
    return (
        photo.pixels,
        lattice,
        np.vectorize(as_it_looks, [object])(texts, grid.family),
    )


def _typical_glyph(grid: Grid) -> np.ndarray:
    """Its width and height, as the product measures them."""
    sizes = (grid.inks[..., 2:] - grid.inks[..., :2])[grid.inks.any(2)]
    typical, tall = np.percentile(sizes, TYPICAL_PERCENTILES, axis=0)
    return np.maximum(typical, 0.92 * tall)


def _with_ring(page: Page, grid: Grid) -> Grid:
    inks = np.pad(grid.inks, ((1, 1), (1, 1), (0, 0)))
    texts = np.pad(grid.texts, 1, constant_values=NO_CELL)
    centres = with_margin(grid.centres, 1)
    print_places = page.letters.mean(1) @ (1, 1j)
    distances = np.abs((centres @ (1, 1j))[..., None] - print_places)
    texts[(texts == NO_CELL) & (distances < 1.5 * grid.size).any(2)] = JUNK
    return replace(grid, texts=texts, centres=centres, inks=inks)


def _piece(grid: Grid, rng: Generator) -> Grid:
    top, left = rng.integers(np.maximum(np.subtract(grid.texts.shape, SIDE), 0) + 1)
    part = np.s_[top : top + SIDE, left : left + SIDE]
    return replace(
        grid, texts=grid.texts[part], centres=grid.centres[part], inks=grid.inks[part]
    )


def _runs(rng: Generator) -> list[tuple]:
    """They may begin and end beyond the piece."""
    runs = []
    for row, column in rng.integers(1, SIDE + 1, (rng.integers(2, 8), 2)).tolist():
        down, across = pick(rng, list(DIRECTIONS.values()))
        steps = range(-rng.integers(3), rng.integers(2, 5))
        runs.append(tuple((row + down * at, column + across * at) for at in steps))
    return runs


def _spread(shot: Shot, rng: Generator) -> np.ndarray:
    """In heights of a capital: how much larger the blur makes a letter measure."""
    blur = shot.blur + shot.defocus / 3 + shot.shake / 5
    spread = blur * rng.uniform(0.3, 2.2) + rng.uniform(0, 0.7) / shot.letter
    return spread / np.array([shot.stretch, 1])


def _lattice(
    centres: np.ndarray,
    inks: np.ndarray,
    seen: np.ndarray,
    glyph: np.ndarray,
    rng: Generator,
) -> Lattice:
    """With the errors of a fitted one: in place, size, angle and shear."""
    pitch = centres[1, 1] - centres[0, 0]
    fitted = centres + rng.normal(0, 0.05, centres.shape) * pitch
    slips = rng.normal(0, rng.uniform(0.02, 0.11), centres.shape).clip(-0.25, 0.25)
    followed = (inks - centres) * (rng.uniform(0.6, 1), rng.uniform(0, 1))
    offsets = (centres + followed + slips * glyph * pitch - fitted) / OWN_OFFSET
    glyph = glyph * np.exp(rng.normal(0, 0.05) + rng.normal(0, (0.09, 0.045)))
    nowhere = np.zeros_like(seen)
    sizes = np.float64(seen | ~seen.any())
    return Lattice(fitted, offsets, sizes, ~nowhere, nowhere, nowhere, tuple(glyph))


def _label(text: str) -> tuple[int, int]:
    if len(text) == 1 and look_of(text) in LETTERS + string.digits:
        shape, mark = parts(text)
        return SHAPES.index(shape), MARKS.index(mark)
    if text in ("", NO_CELL):
        kind = "blank"
    elif text in WILDCARDS:
        kind = "wild"
    elif text.isalpha() and len(text) < SMALL_PRINT:
        kind = "foreign" if len(text) == 1 else "several"
    else:
        kind = "junk"
    return SHAPES.index(kind), 0
