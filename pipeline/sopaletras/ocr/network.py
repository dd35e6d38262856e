"""Run the built-in network over a lattice's cells."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from sopaletras.model import Lattice
from sopaletras.ocr import crops
from sopaletras.ocr.classes import BLANK, JUNK, TURN_COUNT, TURNED_SHARE
from sopaletras.ocr.runtime import session

MODEL = Path(__file__).with_name("cells.onnx")
BATCH = 64  # crops; more only spills the cache
OWN_OFFSET = 0.7  # how far a crop moves from the smooth map toward its own glyph, which may be a broken piece
ALIASING_SIZE = 1.6  # in crop pixels: a page with larger letters is shrunk before it is sampled
SAMPLE = 40  # cells that settle the turn
TURN_FLOOR = 0.02  # so that no single cell can veto a turn
TURN_TIE = 0.25  # of a cell's likeliest turn: H and I fit several turns, and must not favour one by a hair
TURN_PRIOR = np.log([1, 0.2, 0.2, 0.2, 0.02, 0.01, 0.01, 0.01])
BOXED_SIZES = (0.45, 0.55, 0.68, 0.8)  # in cells


@dataclass(frozen=True)
class Look:
    """What the network makes of some cells. Each field has a row for each cell."""

    shapes: np.ndarray
    marks: np.ndarray
    turns: np.ndarray
    features: np.ndarray
    ink: np.ndarray

    @property
    def letterness(self) -> np.ndarray:
        return np.asarray(1 - self.shapes[:, BLANK] - self.shapes[:, JUNK])

    def of(self, cells: np.ndarray) -> "Look":
        return Look(*(field[cells] for field in vars(self).values()))


class CellCutter:
    """Cuts a lattice's cells out of a page, as ink."""

    def __init__(self, grey: np.ndarray, lattice: Lattice) -> None:
        reach = 2 * max(lattice.letter_size())
        points = lattice.centres.reshape(-1, 2)
        self._origin = np.clip(points.min(0) - reach, 0, np.array(grey.shape[::-1]) - 2).astype(int)
        right, bottom = np.maximum(points.max(0) + reach, self._origin + 2).astype(int)
        self._grey = grey[self._origin[1] : bottom, self._origin[0] : right]
        self._scale = 1.0
        while min(lattice.letter_size()) * self._scale > ALIASING_SIZE * crops.GLYPH_SIDE and min(self._grey.shape) > 3:
            self._grey = cv2.resize(self._grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._scale /= 2

    def ink(self, lattice: Lattice, where: np.ndarray, side: int = crops.CROP_SIDE) -> np.ndarray:
        across, down = (step[where] * self._scale for step in lattice.steps())
        centres = (lattice.centres + OWN_OFFSET * lattice.offsets)[where]
        centres = (centres - self._origin + 0.5) * self._scale - 0.5
        squares = crops.cut(self._grey, centres, across * lattice.glyph[0], down * lattice.glyph[1], side)
        squares = ~squares if lattice.light else squares
        lettered = lattice.seen[where] if lattice.seen[where].any() else slice(None)
        return crops.as_ink(squares, float(np.median(crops.paper_and_contrast(squares[lettered])[1])))


def _softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(powers / powers.sum(1, keepdims=True))


def look_at(ink: np.ndarray) -> Look:
    runs = [session(MODEL).run(None, {"ink": ink[first : first + BATCH, None]}) for first in range(0, len(ink), BATCH)]
    shapes, marks, turns, features = map(np.concatenate, zip(*runs, strict=True))
    return Look(_softmax(shapes), _softmax(marks), _softmax(turns), features, ink)


def sample_cells(lattice: Lattice) -> np.ndarray:
    seen = np.flatnonzero(lattice.seen)
    where = np.zeros(lattice.seen.size, bool)
    where[np.random.default_rng(0).permutation(seen)[:SAMPLE]] = True
    return where.reshape(lattice.seen.shape)


def find_turn(look: Look) -> int:
    """The turn that sets the letters upright."""
    trained = np.array([1 - TURNED_SHARE] + [TURNED_SHARE / (TURN_COUNT - 1)] * (TURN_COUNT - 1))
    likelihoods = look.turns / trained
    likelihoods = np.minimum(likelihoods / (TURN_TIE * likelihoods.max(1, keepdims=True)), 1)
    return int((np.log(likelihoods + TURN_FLOOR).sum(0) + TURN_PRIOR).argmax())


def fit_boxed_glyph(cutter: CellCutter, lattice: Lattice) -> Lattice:
    """Ruled cells do not tell the size of their letters, so take the size that reads best."""
    pitch = np.divide(lattice.letter_size(), lattice.glyph)
    options = [replace(lattice, glyph=tuple(size * pitch.min() / pitch)) for size in BOXED_SIZES]
    looks = [look_at(cutter.ink(option, sample_cells(lattice))) for option in options]
    return options[int(np.argmax([(look.shapes[:, :BLANK].max(1) * look.turns.max(1)).mean() for look in looks]))]
