"""Run the built-in network over a lattice's cells."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from sopaletras.model import Lattice
from sopaletras.ocr import crops
from sopaletras.ocr.classes import BLANK, FOREIGN, JUNK, KIND_SPANS, TURN_COUNT, TURNED_SHARE
from sopaletras.ocr.runtime import session

MODEL = Path(__file__).with_name("cells.onnx")
BATCH = 64  # crops; more only spills the cache
OWN_OFFSET = 0.7  # how far a crop moves from the smooth map toward its own glyph, which may be a broken piece
ALIASING_SIZE = 1.6  # in crop pixels: a page with larger letters is shrunk before it is sampled
SAMPLE = 40  # cells that settle the turn
TURN_FLOOR = 0.02  # so that no single cell can veto a turn
TURN_TIE = 0.25  # of a cell's likeliest turn: H and I fit several turns, and must not favour one by a hair
TURN_PRIOR = np.log([1, 0.2, 0.2, 0.2, 0.02, 0.01, 0.01, 0.01])
SURE = 0.9  # the probability from which a cell counts as read
SURE_OF_KIND = 0.7
CLEARLY_LEGIBLE = 0.93
WORTH_RESIZING = 0.3  # mean letterness
OTHER_SIZES = (1.25, 0.8)  # of the measured glyph
RESIZING_GAIN = 0.03  # in legibility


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

    def patched(self, cells: np.ndarray, other: "Look") -> "Look":
        """With `other` in place of these cells."""
        fields = [field.copy() for field in vars(self).values()]
        for field, values in zip(fields, vars(other).values(), strict=True):
            field[cells] = values
        return Look(*fields)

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


def _upright(cutter: CellCutter, lattice: Lattice) -> tuple[Lattice, int, Look]:
    sample = look_at(cutter.ink(lattice, sample_cells(lattice)))
    turn = find_turn(sample)
    lattice = lattice.turned(turn)
    return lattice, turn, look_at(cutter.ink(lattice, sample_cells(lattice))) if turn else sample


def _legibility(sample: Look) -> float:
    """How surely the cells are upright letters of one kind."""
    kinds = (sample.shapes[:, first:last].max(1) for first, last in KIND_SPANS)
    of_one_kind = max((np.minimum(best / SURE_OF_KIND, 1) + sample.shapes[:, FOREIGN] for best in kinds), key=np.sum)
    return float((np.minimum(of_one_kind, 1) * np.minimum(sample.turns[:, 0] / SURE_OF_KIND, 1)).mean())


def set_upright(cutter: CellCutter, lattice: Lattice) -> tuple[Lattice, int, Look]:
    """The lattice upright, the turn that did it, and a look at a sample of its cells.

    Broken or joined strokes mislead the measure of the letters, and ruled cells give none, so where the
    sample reads badly, other sizes are tried.
    """
    if lattice.from_boxes:
        pitch = lattice.pitch()
        lattice = replace(lattice, glyph=tuple(np.array(lattice.glyph) * pitch.min() / pitch))
    options = [_upright(cutter, lattice)]
    first = options[0][2]
    if _legibility(first) < CLEARLY_LEGIBLE and (lattice.from_boxes or first.letterness.mean() > WORTH_RESIZING):
        for factor in OTHER_SIZES:
            options.append(
                _upright(cutter, replace(lattice, glyph=(lattice.glyph[0] * factor, lattice.glyph[1] * factor)))
            )
    return max(options, key=lambda option: _legibility(option[2]) + RESIZING_GAIN * (option[2] is first))
