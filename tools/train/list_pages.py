"""Put worksheets through the product's own detector and line reader, and keep what they
make of them, with the truth.

The grid is taken from the truth, with a few cells spoilt: finding it would take as long
as all the rest.
"""

import string
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sopaletras.detection.lines.flattening import FlatPage, flatten_by_lattice
from sopaletras.detection.lines.strips import cell_corners
from sopaletras.inputs.files import open_page
from sopaletras.inputs.source import Source
from sopaletras.ocr.engines import BuiltinReader
from sopaletras.stages.sheet import read_print
from sopaletras.values import Flat, Lattice, LetterGrid, Page, TextLine
from sopaletras.values.letters import fold_cell
from tools.synth.sheets.content import Content
from tools.synth.sheets.output import Printed, print_sheet, random_shot
from tools.synth.sheets.worksheet import (
    Recipe,
    Worksheet,
    make_worksheet,
    random_twists,
)
from tools.synth.words import SCRIPTS, pick, weighted
from tools.train.lattice_pages import fitting_fonts, random_recipe

MEDIA = {
    "pdf": 1,
    "screenshot": 3.2,
    "thumbnail": 1.6,
    "copy": 0.4,
    "scan": 0.8,
    "photo": 1.6,
    "soft": 0.7,
}
RIDDLE_SHARE = 0.25  # of the plain pages
RIDDLE_FORMS = {"clues": 5, "gaps": 4, "masks": 3, "scrambles": 2, "backwards": 0.5}
MISREAD_CELLS = (0,) * 10 + (1, 2, 4, 10)


@dataclass(frozen=True)
class ListSample:
    grids: list[LetterGrid]
    lines: list[TextLine]
    contents: list[Content]
    printed: Printed


@dataclass(frozen=True)
class FlatSheet:
    """A worksheet as the product has it when it begins to look for lines."""

    sheet: Worksheet
    printed: Printed
    page: Page
    flat: FlatPage
    cells: list[np.ndarray]  # the corners of each grid's cells


def random_worksheet(seed: int, rng: Generator) -> Worksheet:
    recipe = random_recipe(rng, lookalikes=0)
    if recipe == Recipe() and rng.random() < RIDDLE_SHARE:
        recipe = Recipe(weighted(rng, RIDDLE_FORMS))
    twists = random_twists(rng) if rng.random() < 0.85 else frozenset[str]()
    return make_worksheet(seed, fitting_fonts(), replace(recipe, twists=twists))


def flat_sheet(seed: int, media: dict[str, float] = MEDIA) -> FlatSheet:
    rng = np.random.default_rng([seed, 1])
    sheet, medium = random_worksheet(seed, rng), weighted(rng, media)
    if medium == "soft":
        shot = replace(
            random_shot(rng, "photo", False),
            defocus=rng.uniform(0.06, 0.2),
            shadow=pick(rng, (0, 0.6)),
        )
        printed = print_sheet(sheet, rng, "photo", shot, rng.uniform(8, 12))
    else:
        printed = print_sheet(
            sheet,
            rng,
            medium,
            letter=rng.uniform(8, 14) * (medium in ("scan", "photo")),
        )
    page = open_page(Source("page", printed.data), 1)
    lattices = [
        _lattice(sheet, printed, page, number) for number in range(len(sheet.puzzles))
    ]
    flat = flatten_by_lattice(page.grey, lattices[0], lattices[0].seen, (1, 1))
    cells = [cell_corners(lattice, lattice.seen) for lattice in lattices]
    return FlatSheet(sheet, replace(printed, data=b""), page, flat, cells)


def _lattice(sheet: Worksheet, printed: Printed, page: Page, number: int) -> Lattice:
    centres, present = next(grid[1:] for grid in printed.grids if grid[0] == number)
    drawn = next(
        shape.points
        for shape in sheet.page.shapes
        if shape.kind == "centres" and shape.tag[0] == number
    )
    middle = drawn[present].mean(0)
    cells = (run for run in sheet.page.runs if run.role == "cell")
    size = min(
        cells, key=lambda run: abs(run.x - middle[0]) + abs(run.y - middle[1])
    ).pen.size
    glyph = np.array([0.85, 1]) * size / (drawn[1, 1] - drawn[0, 0])
    nowhere = np.zeros_like(present)
    pixels = centres / page.scale - 0.5
    return Lattice(
        pixels,
        np.zeros_like(pixels),
        present * 1.0,
        ~nowhere,
        nowhere,
        nowhere,
        tuple(glyph),
    )


def read_list_page(seed: int) -> ListSample:
    own, rng = flat_sheet(seed), np.random.default_rng([seed, 2])
    lines = read_print(
        own.page,
        own.flat,
        own.cells,
        BuiltinReader(),
        SCRIPTS.get(own.sheet.lang, "latin"),
    )
    places = map(own.flat.bounds_of, own.cells)
    grids = [
        as_read(rng, content, place)
        for content, place in zip(own.sheet.puzzles, places, strict=True)
    ]
    return ListSample(grids, lines, own.sheet.puzzles, own.printed)


def as_read(rng: Generator, content: Content, place: Flat) -> LetterGrid:
    """The puzzle's grid as a reader might give it.

    Most of the cells that it misreads, it doubts.
    """
    grid = LetterGrid(
        content.truth.rows, tokens=content.truth.tokens, flat=Flat(*place)
    )
    cells = grid.cells()
    letters = np.vectorize(lambda text: fold_cell(text)[0], otypes=[object])(cells)
    alphabet = "".join(sorted({*letters.flat, *string.ascii_uppercase} - {"."}))
    probabilities = 0.999 * (letters[..., None] == np.array(list(alphabet), object))
    for cell in map(
        tuple, rng.integers(cells.shape, size=(pick(rng, MISREAD_CELLS), 2))
    ):
        other = pick(rng, letters.ravel())
        if letters[cell].isalpha() and other.isalpha() and not grid.tokens:
            doubt = pick(rng, (0.001, 0.05, 0.2, 0.4))
            probabilities[cell] *= doubt
            probabilities[cell][alphabet.index(other)] += 1 - doubt
            cells[cell] = other
    return replace(
        grid, probabilities=probabilities.astype(np.float16), alphabet=alphabet
    ).with_cells(cells)
