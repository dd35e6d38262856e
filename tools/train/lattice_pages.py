"""Put synthetic pages through the product's own grid finder, and keep each lattice that
it reads, with the truth.
"""

import io
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image

from sopaletras.detection.grid.channels import Channels
from sopaletras.detection.grid.judge.features import lattice_features
from sopaletras.detection.grid.lattices import Finder
from sopaletras.detection.grid.views import VIEWS
from sopaletras.inputs.files import open_page
from sopaletras.inputs.source import Source
from sopaletras.ocr.cells import read_lattice
from sopaletras.values import NO_CELL, LatticeReading, Page
from sopaletras.values.pixels import turned
from tools.synth.fonts import Font, fetched_fonts
from tools.synth.page import Style, font_of, typeset
from tools.synth.puzzle import make_puzzle
from tools.synth.scenes import KINDS, Scene, list_in_next_row, make_scene
from tools.synth.sheets.blocks import Pen, framed
from tools.synth.sheets.content import VARIANTS
from tools.synth.sheets.crowding import CROWDINGS
from tools.synth.sheets.grids import LOOKALIKES, WHITE, set_lookalike
from tools.synth.sheets.output import Printed, print_sheet, random_shot
from tools.synth.sheets.worksheet import (
    Recipe,
    Worksheet,
    make_worksheet,
    random_twists,
)
from tools.synth.words import OTHER_LANGUAGES, OWN_LANGUAGES, pick, weighted

MAX_LATTICES = 4  # of one view
TWISTED_SHARE = 0.3  # of the pages


@dataclass(frozen=True)
class GridSample:
    features: np.ndarray
    members: np.ndarray
    is_puzzle: bool
    is_whole: bool


@cache
def fitting_fonts() -> list[Font]:
    return [font for font in fetched_fonts() if not font.held_out]


def random_recipe(rng: Generator, lookalikes: float = 1) -> Recipe:
    odd = {
        Recipe(variant=pick(rng, VARIANTS)): 20,
        Recipe(lang=pick(rng, OTHER_LANGUAGES)): 6,
        Recipe(worn=True): 9,
        Recipe("single"): 1.5,
    }
    return weighted(
        rng,
        {
            Recipe(): 60,
            **odd,
            Recipe("lookalike"): 20 * lookalikes,
            Recipe("prose"): 3 * lookalikes,
        },
    )


def _scene(rng: Generator, seed: int) -> Printed:
    kind = pick(rng, list(KINDS))
    strength = pick(
        rng,
        (4, 5, 30)
        if kind == "side"
        else [each for each in KINDS[kind] if each != "newspaper"],
    )
    return _printed(make_scene(seed, kind, strength))


def _printed(scene: Scene) -> Printed:
    present = np.array([list(row) for row in scene.truth.rows]) != NO_CELL
    return _encoded(
        scene.pixels,
        Printed(b"", "", [], np.zeros((0, 4, 2)), [(0, scene.centres, present)]),
    )


def _encoded(pixels: np.ndarray, printed: Printed) -> Printed:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "BMP")
    return replace(printed, data=file.getvalue(), suffix=".bmp")


def cropped(printed: Printed, low: np.ndarray, high: np.ndarray) -> Printed:
    pixels = np.asarray(Image.open(io.BytesIO(printed.data)))
    low, high = np.maximum(low, 0).astype(int), high.astype(int)
    grids = [
        (tag, centres - low, present & ((centres > low) & (centres < high)).all(2))
        for tag, centres, present in printed.grids
    ]
    return _encoded(
        pixels[low[1] : high[1], low[0] : high[0]],
        replace(printed, boxes=printed.boxes - low, grids=grids),
    )


def to_its_grid(printed: Printed, room: np.ndarray | float) -> Printed:
    """`room` is in cells, for the left and top, and for the right and bottom."""
    centres = printed.grids[-1][1]
    room = np.broadcast_to(room, (2, 2)) * np.linalg.norm(centres[1, 0] - centres[0, 0])
    return cropped(
        printed, centres.min((0, 1)) - room[0], centres.max((0, 1)) + room[1]
    )


def collect(seed: int) -> list[GridSample]:
    rng = np.random.default_rng([seed, 1])
    views = {0, int(rng.integers(1, len(VIEWS)))}
    if rng.random() < 0.1:
        printed = _scene(rng, seed)
    else:
        recipe, fonts = random_recipe(rng), fitting_fonts()
        if recipe.form == "prose" or (
            not recipe.lang and rng.random() < 0.06
        ):  # typewritten print makes lattices of its own
            fonts = [font for font in fonts if font.is_typewritten]
        if rng.random() < TWISTED_SHARE:
            recipe = replace(recipe, twists=random_twists(rng))
        sheet = make_worksheet(seed, fonts, recipe)
        medium = weighted(
            rng,
            {
                "pdf": 2,
                "screenshot": 3.5,
                "scan": 0.7,
                "slipped": 0.4,
                "photo": 2,
                "soft": 1.1,
                "tiny": 0.7,
            },
        )
        if medium == "soft":
            shot = replace(
                random_shot(rng, "photo", False),
                turn=rng.normal(0, 1.5),
                tilt=3,
                defocus=rng.uniform(0.1, 0.42),
                mottle=rng.uniform(0, 0.04),
            )
            printed = print_sheet(sheet, rng, "photo", shot, rng.uniform(8, 12))
            views |= {at for at, view in enumerate(VIEWS) if view.glyphs == "smudges"}
        elif medium == "slipped":
            slip = pick(rng, (rng.uniform(0.55, 0.8), rng.uniform(1.2, 1.6)))
            shot = replace(random_shot(rng, "scan", False), slip=slip)
            printed = print_sheet(sheet, rng, "scan", shot, rng.uniform(11, 15))
        else:
            letter = rng.uniform(4, 7) if medium == "tiny" else rng.uniform(9, 15)
            printed = print_sheet(
                sheet,
                rng,
                "screenshot" if medium == "tiny" else medium,
                letter=letter,
                worn=recipe.worn,
            )
        if (
            medium != "pdf"
            and printed.grids
            and rng.random() < (0.6 if medium == "soft" else 0.12)
        ):
            printed = to_its_grid(
                printed,
                rng.uniform(0.3, 0.8)
                if medium == "soft"
                else rng.choice([-0.7, 0.2, 0.6, 1, 3, 5, 40], (2, 2)),
            )
        wanted = (
            {"joined"}
            if recipe.variant == "syllables"
            else {"sparse"}
            if printed.grids and printed.grids[-1][2].mean() < 0.55
            else set()
        )
        views |= {at for at, view in enumerate(VIEWS) if view.glyphs in wanted}
    return _lattices(open_page(Source("page", printed.data), 1), printed, views)


def collect_lookalike(seed: int) -> list[GridSample]:
    """A table that is no word search, dark on light or light on dark, seen both ways."""
    rng = np.random.default_rng([seed, 3])
    kind = pick(rng, (*LOOKALIKES, *["crossword"] * 5))
    pen = Pen(pick(rng, fitting_fonts()), 13)
    table = framed(set_lookalike(rng, kind, pen, pick(rng, OWN_LANGUAGES)), 20)
    sheet = Worksheet(table, WHITE, [], "lookalike", "", pen.size)
    printed = print_sheet(sheet, rng, "screenshot", letter=rng.uniform(10, 20))
    if rng.random() < 0.4:
        printed = _encoded(~np.asarray(Image.open(io.BytesIO(printed.data))), printed)
    views = {0, 1, int(rng.integers(len(VIEWS)))}
    return _lattices(open_page(Source("page", printed.data), 1), printed, views)


def collect_crowded(seed: int) -> list[GridSample]:
    """A worksheet whose list, or whose row and column numbers, touch on its grid."""
    rng = np.random.default_rng([seed, 4])
    twists = {pick(rng, (*CROWDINGS, "tight list")), pick(rng, ("small words", ""))}
    form = weighted(rng, {"columns": 8, "run-on": 1, "captions": 0.3})
    sheet = make_worksheet(
        seed, fitting_fonts(), Recipe(form, twists=frozenset(twists) - {""})
    )
    medium = pick(rng, ("screenshot", "screenshot", "scan", "photo", "photo"))
    printed = print_sheet(sheet, rng, medium, letter=rng.uniform(9, 16))
    views = {0, 1 + seed % (len(VIEWS) - 1)}
    return _lattices(open_page(Source("page", printed.data), 1), printed, views)


def collect_next_row(seed: int) -> list[GridSample]:
    font = pick(np.random.default_rng(seed), fitting_fonts())
    printed = _printed(list_in_next_row(seed, str(_latin_file(font))))
    views = {0, 1 + seed % (len(VIEWS) - 1)}
    return _lattices(open_page(Source("page", printed.data), 1), printed, views)


def _latin_file(font: Font) -> Path:
    plain = (
        own for own in font.files if "-latin-" in own.name and "-ext-" not in own.name
    )
    return next(plain, font.files[0])


def collect_terminal(seed: int) -> list[GridSample]:
    """A grid as a program prints it: in a fixed-width font, with no room between letters."""
    rng = np.random.default_rng([seed, 2])
    font = pick(rng, [font for font in fitting_fonts() if font.is_typewritten])
    path = _latin_file(font)
    letter = int(rng.integers(12, 40))
    advance = font_of(str(path), letter).getlength("M") / letter
    pitch = (advance * pick(rng, (1, 1, 1, 2)), rng.uniform(1.35, 2))
    is_lower, list_at = rng.random() < 0.5, pick(rng, ("below", "none"))
    style = Style(str(path), letter, pitch, is_lower, "none", list_at, furniture=False)
    if rng.random() < 0.3:
        style = replace(style, ink=(220, 220, 220), paper=(25, 25, 30))
    truth = make_puzzle(rng, tuple(rng.integers(8, 18, 2).tolist()), 6)
    sheet = typeset(truth, style, rng)
    grids = [(0, sheet.centres, np.ones(sheet.centres.shape[:2], bool))]
    printed = _encoded(sheet.pixels, Printed(b"", "", [], np.zeros((0, 4, 2)), grids))
    views = {0, int(rng.integers(1, len(VIEWS)))}
    return _lattices(open_page(Source("page", printed.data), 1), printed, views)


def _lattices(page: Page, printed: Printed, views: set[int]) -> list[GridSample]:
    samples, channels = list[GridSample](), Channels(page)
    for at in [*sorted(views), *{1} - views]:
        if at not in views and (
            any(sample.is_whole for sample in samples) or not printed.grids
        ):
            break
        grey = channels.get(VIEWS[at].channel)
        for proposal in islice(Finder(grey, VIEWS[at]), MAX_LATTICES):
            if reading := read_lattice(grey, proposal.lattice):
                tag, members, is_whole = _truth_of(page, reading, printed)
                features = lattice_features(reading).astype(np.float16)
                samples.append(GridSample(features, members, tag is not None, is_whole))
    return samples


def _truth_of(
    page: Page, reading: LatticeReading, printed: Printed
) -> tuple[object, np.ndarray, bool]:
    """The table that the lattice lies on, cell for cell, and which of its cells do."""
    lattice = reading.lattice
    points, found = (
        page.to_units(lattice.centres).reshape(-1, 2),
        (None, np.zeros_like(lattice.seen), False),
    )
    for tag, centres, present in printed.grids:
        distances = (
            np.abs(points @ (1, 1j) - (centres[present] @ (1, 1j))[:, None])
            if present.any()
            else np.full((1, len(points)), np.inf)
        )
        near = (distances.min(0) < 0.36 * lattice.pitch.min() * page.scale).reshape(
            lattice.seen.shape
        )
        if near.sum() < 8:
            continue
        true_cells = np.argwhere(present)[distances.argmin(0)].reshape(*near.shape, 2)
        for turn in range(8):
            own = np.moveaxis(np.indices(near.shape[:: -1 if turn % 2 else 1]), 0, -1)
            shifts = (true_cells - turned(own, turn)) @ (1000, 1)
            values, counts = np.unique(shifts[near], return_counts=True)
            members = near & (shifts == values[counts.argmax()])
            if members.sum() > max(0.7 * near.sum(), found[1].sum()):
                found = (tag, members, bool(members.sum() == present.sum()))
    return found
