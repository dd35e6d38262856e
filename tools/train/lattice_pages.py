"""The judge's examples: the lattices that the product finds, with the truth."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from sopaletras.detection.grid.channels import Channels
from sopaletras.detection.grid.judge.features import lattice_features
from sopaletras.detection.grid.lattices import Finder
from sopaletras.detection.grid.views import VIEWS
from sopaletras.inputs.files import open_page
from sopaletras.inputs.source import Source
from sopaletras.ocr.cells import read_lattice
from sopaletras.values import NO_CELL, LatticeReading
from sopaletras.values import Page as SeenPage
from sopaletras.values.pixels import turned
from tools.synth.camera.lens import Sheet, window
from tools.synth.camera.shots import random_shot
from tools.synth.layout.page import Grid, Page
from tools.synth.pen.hands import random_hand
from tools.synth.pictures import Picture, take
from tools.synth.texts.words import weighted

MAX_LATTICES = 4  # of one view
MEDIA = {"pdf": 1, "screenshot": 4, "thumbnail": 0.7, "scan": 0.7, "slipped": 0.3}
MEDIA |= {"photo": 2, "harsh": 0.9, "soft": 1}
NEAR = 0.36  # in cells, from a lattice's centre to the true one
MARKED_SHARE = 0.08  # of the puzzles
# In cells, that a cropped picture leaves round its grid.
ROOMS = (-0.7, 0.2, 0.6, 1, 3, 5, 40)


@dataclass(frozen=True)
class GridSample:
    features: np.ndarray
    members: np.ndarray
    is_puzzle: bool
    is_whole: bool


def collect(page: Page, rng: Generator) -> list[GridSample]:
    medium = weighted(rng, MEDIA)
    views, glyphs = {0, int(rng.integers(1, len(VIEWS)))}, set()
    shot, letter = None, rng.uniform(9, 15) * (medium not in ("thumbnail", "soft"))
    if medium == "soft":
        shot = replace(random_shot(rng, medium), turn=rng.normal(0, 1.5), tilt=3)
        shot = replace(shot, defocus=rng.uniform(0.1, 0.42))
        glyphs.add("smudges")
    hand = random_hand(rng) if page.puzzles and rng.random() < MARKED_SHARE else None
    picture = take(page, rng, medium, letter, shot, hand)
    if page.grids and medium != "pdf" and rng.random() < (0.6 if shot else 0.12):
        room = rng.uniform(0.3, 0.8) if shot else rng.choice(ROOMS, (2, 2))
        picture = _cropped(picture, room)

    for grid in page.grids:
        glyphs |= {"joined"} if np.vectorize(len)(grid.texts).mean() > 1.5 else set()
        glyphs |= {"sparse"} if grid.present.mean() < 0.55 else set()
    views |= {at for at, view in enumerate(VIEWS) if view.glyphs in glyphs}
    # A table that is no puzzle must be refused as light on dark too.
    views |= set() if page.puzzles else {1}
    seen = open_page(Source("page", picture.data), 1)
    return _lattices(seen, picture.page.grids, views)


def _cropped(picture: Picture, room: np.ndarray | float) -> Picture:
    """`room` is in cells, for the left and top, and for the right and bottom."""
    centres = picture.page.grids[-1].centres
    room = np.broadcast_to(room, (2, 2)) * np.linalg.norm(centres[1, 0] - centres[0, 0])
    low, high = centres.min((0, 1)) - room[0], centres.max((0, 1)) + room[1]
    sheet = window(Sheet(picture.pixels, picture.page.points), low, high)
    page, size = picture.page.moved(sheet.centres), sheet.pixels.shape[1::-1]
    grids = []
    for grid in page.grids:
        is_shown = ((grid.centres > 0) & (grid.centres < size)).all(2)
        grids.append(replace(grid, texts=np.where(is_shown, grid.texts, NO_CELL)))
    return Picture(replace(page, grids=grids), sheet.pixels, ".png")


def _lattices(page: SeenPage, grids: list[Grid], views: set[int]) -> list[GridSample]:
    samples, channels = list[GridSample](), Channels(page)
    for at in [*sorted(views), *{1} - views]:
        if at not in views and (not grids or any(own.is_whole for own in samples)):
            break
        grey = channels.get(VIEWS[at].channel)
        for proposal in islice(Finder(grey, VIEWS[at]), MAX_LATTICES):
            if reading := read_lattice(grey, proposal.lattice):
                features = lattice_features(reading).astype(np.float16)
                samples.append(GridSample(features, *_truth_of(page, reading, grids)))
    return samples


def _truth_of(
    page: SeenPage, reading: LatticeReading, grids: list[Grid]
) -> tuple[np.ndarray, bool, bool]:
    """Its cells that lie on one table, whether that is a puzzle, and whether whole."""
    lattice = reading.lattice
    points = page.to_units(lattice.centres).reshape(-1, 2) @ (1, 1j)
    reach = NEAR * lattice.pitch.min() * page.scale
    found = (np.zeros_like(lattice.seen), False, False)
    for grid in (own for own in grids if own.present.any()):
        present = grid.present
        distances = np.abs(points - (grid.centres[present] @ (1, 1j))[:, None])
        near = (distances.min(0) < reach).reshape(lattice.seen.shape)
        if near.sum() < 8:
            continue
        true_cells = np.argwhere(present)[distances.argmin(0)].reshape(*near.shape, 2)
        for turn in range(8):
            own = np.moveaxis(np.indices(near.shape[:: -1 if turn % 2 else 1]), 0, -1)
            shifts = (true_cells - turned(own, turn)) @ (1000, 1)
            values, counts = np.unique(shifts[near], return_counts=True)
            members = near & (shifts == values[counts.argmax()])
            if members.sum() > max(0.7 * near.sum(), found[0].sum()):
                found = (
                    members,
                    grid.puzzle is not None,
                    members.sum() == present.sum(),
                )
    return found
