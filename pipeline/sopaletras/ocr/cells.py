"""Run the cell reader over a lattice: find which way is up, and read every cell."""

from dataclasses import replace
from functools import partial

import numpy as np

from sopaletras.ocr.crops import CROP_SIDE, CellCutter
from sopaletras.ocr.spelling import SURE, of_class, spell
from sopaletras.runtime.networks import CELLS, softmax
from sopaletras.values import Lattice, LatticeReading, Letters
from sopaletras.values.pixels import Probe

BATCH = 32  # crops; more only spills the cache
SAMPLE = 32  # cells that settle the turn and the size
# No cell can veto a turn, nor, as H and I fit several, favour one by a hair.
TURN_LIKELIHOODS = (0.02, 0.25)
TURN_PRIOR = (1, 0.2, 0.2, 0.2, 0.02, 0.01, 0.01, 0.01)
MIN_LETTERNESS = 0.4  # the sample's mean, for the lattice to be worth reading
# The share of the sample that has one shape: dots, rings and bars read as letters too.
MAX_COMMONEST = 0.8
RESIZING = 1.2  # of the measured glyph, either way
MAX_REREAD = 600  # cells
WIDER = RESIZING**0.6
# Factors on a doubtful glyph's width, its height and its offset.
OTHER_CROPS = (
    (WIDER, WIDER, 0),
    (1 / WIDER, 1 / WIDER, 1),
    (1 / WIDER, 1, 0),
    (WIDER, 1, 1.4),
)
# For a cell in dispute: a factor on its glyph's size, and a shift across and down, in
# glyphs. A letter that touches a rule is cut off centre, and may surely read as another.
CLOSE_CROPS = (
    *(
        (size, across, 0)
        for size in (1, RESIZING)
        for across in (-0.4, -0.2, 0, 0.2, 0.4)
    ),
    *((1, 0, down) for down in (-0.2, 0.2)),
)
SURE_CROP_POWER = 4  # a crop counts by its confidence, to this power
# Of a stroke's darkness: a crop with nothing darker near its middle is paper.
BARE = 0.3
MIDDLE = slice(CROP_SIDE // 5, -CROP_SIDE // 5)

Outputs = list[np.ndarray]  # shapes, marks, turns and looks, with a row a cell


def _run(ink: np.ndarray) -> Outputs:
    """One crop of bare paper stands for them all."""
    is_bare = ink[:, MIDDLE, MIDDLE].max((1, 2)) < BARE
    own, stands_for = np.unique(
        np.where(is_bare, is_bare.argmax(), np.arange(len(ink))), return_inverse=True
    )
    batches = (own[first : first + BATCH] for first in range(0, len(own), BATCH))
    runs = [CELLS.run(ink=ink[batch, None]) for batch in batches]
    *logits, looks = map(np.concatenate, zip(*runs, strict=True))
    unit_looks = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)
    outputs = (*map(softmax, logits), unit_looks)
    return [each[stands_for] for each in outputs]


def _letterness(shapes: np.ndarray) -> np.ndarray:
    return 1 - of_class(shapes, "blank") - of_class(shapes, "junk")


def _sample(cutter: CellCutter, lattice: Lattice) -> Outputs:
    where = np.zeros(lattice.seen.shape, bool)
    where.flat[
        np.random.default_rng(0).permutation(np.flatnonzero(lattice.seen))[:SAMPLE]
    ] = True
    return _run(cutter.ink(lattice, where))


def _likely_turns(sample: Outputs) -> list[int]:
    """The likeliest first; upright alone, where that is likeliest."""
    turned, (floor, tie) = CELLS.manifest["turned_share"], TURN_LIKELIHOODS
    likelihoods = sample[2] / np.array([1 - turned] + [turned / 7] * 7)
    likelihoods = np.minimum(likelihoods / (tie * likelihoods.max(1, keepdims=True)), 1)
    order = np.argsort(
        -np.log(likelihoods + floor).sum(0) - np.log(TURN_PRIOR)
    ).tolist()
    return order[: 3 if order[0] else 1]


def _upright(
    cutter: CellCutter, lattice: Lattice, sample: Outputs
) -> tuple[Lattice, int, Outputs]:
    """A turn must also read better, since blur misleads, and so do b, d, p and q."""

    def merit(option: tuple[Lattice, int, Outputs]) -> float:
        _, way, outputs = option
        uprightness = float(outputs[2][:, 0].mean())
        return _legibility(outputs) * uprightness * TURN_PRIOR[way] ** (1 - SURE)

    options = [(lattice, 0, sample)]
    for turn in filter(None, _likely_turns(sample)):
        if len(options) == 1 or merit(options[-1]) < SURE**4:
            options.append(
                (other := lattice.turned(turn), turn, _sample(cutter, other))
            )
    return max(options, key=merit)


def _resized(lattice: Lattice, across: float, down: float) -> Lattice:
    return replace(lattice, glyph=(lattice.glyph[0] * across, lattice.glyph[1] * down))


def _legibility(sample: Outputs) -> float:
    """Some letters have two likely shapes, as C and c do."""
    return float(
        (np.sort(sample[0], axis=1)[:, -2:].sum(1) * _letterness(sample[0])).mean()
    )


def set_upright(cutter: CellCutter, lattice: Lattice) -> tuple[Lattice, int] | None:
    """The lattice upright and the turn that did it, or None where it holds no letters.

    Blur and broken strokes mislead the measure of the letters, and ruled cells give
    none, so where a sample reads badly, other sizes are tried.
    """
    if lattice.from_boxes:
        lattice = _resized(lattice, *lattice.pitch.min() / lattice.pitch)
    sample = _sample(cutter, lattice)
    if _letterness(sample[0]).mean() < MIN_LETTERNESS / 2:
        return None
    lattice, turn, sample = _upright(cutter, lattice, sample)
    if _legibility(sample) < SURE:
        others = [
            _resized(lattice, factor, factor) for factor in (RESIZING, 1 / RESIZING)
        ]
        tried = [(lattice, sample)]
        tried += [(other, _sample(cutter, other)) for other in others]
        lattice, sample = max(
            tried,
            key=lambda pair: (
                _legibility(pair[1]) * (1 if pair[1] is sample else SURE**0.3)
            ),
        )
        if not turn and lattice is not tried[0][0]:
            lattice, turn, sample = _upright(cutter, lattice, sample)
    shapes = sample[0]
    if _letterness(shapes).mean() < MIN_LETTERNESS or _is_pattern(shapes):
        return None
    return lattice, turn


def _is_pattern(shapes: np.ndarray) -> bool:
    """Whether nearly all the cells show one shape.

    A halftone's dots read partly as wildcards and partly as junk.
    """
    shares = dict(zip(CELLS.manifest["shapes"], shapes.mean(0).tolist(), strict=True))
    shares["wild"] += shares["junk"]
    del shares["several"], shares["foreign"]  # each stands for many shapes
    return bool(max(shares.values()) > MAX_COMMONEST)


def cell_probe(alphabet: str = "latin") -> Probe:
    """With the default alphabet, the letters tell their own script."""
    script = None if alphabet == "latin" else alphabet
    return Probe(holds_letters, partial(read_lattice, script=script), read_some)


def holds_letters(grey: np.ndarray, lattice: Lattice) -> bool:
    return set_upright(CellCutter(grey, lattice), lattice) is not None


def read_some(grey: np.ndarray, lattice: Lattice, where: np.ndarray) -> Letters:
    """These cells of an upright lattice of Latin letters."""
    shapes, marks, _, looks = _run(CellCutter(grey, lattice).ink(lattice, where))
    return spell(shapes, marks, looks, np.ones(len(shapes), bool), "latin")[0]


def read_lattice(
    grey: np.ndarray, lattice: Lattice, script: str | None = None
) -> LatticeReading | None:
    """With no `script`, the letters tell it."""
    cutter = CellCutter(grey, lattice)
    if not (upright := set_upright(cutter, lattice)):
        return None
    lattice, turn = cutter.recentred(upright[0]), upright[1]
    seen = lattice.seen.ravel()
    ink = cutter.ink(lattice, np.ones_like(lattice.seen))
    shapes, marks, turns, looks = outputs = _run(ink)
    inner = np.pad(np.ones_like(lattice.seen)[1:-1, 1:-1], 1)
    # Perhaps a worked example.
    if (
        junk := inner & (of_class(shapes, "junk") > 1 - SURE).reshape(inner.shape)
    ).any():
        inverted = _run(cutter.ink(replace(lattice, light=not lattice.light), junk))
        better = (1 - _letterness(inverted[0]) < (1 - SURE) ** 2) & (
            inverted[2][:, 0] > SURE
        )
        for ours, theirs in zip(outputs, inverted, strict=True):
            ours[np.flatnonzero(junk)[better]] = theirs[better]
    letters, kinds = spell(shapes, marks, looks, seen, script)
    middle = ink[
        :, CROP_SIDE // 4 : -CROP_SIDE // 4, CROP_SIDE // 4 : -CROP_SIDE // 4
    ].reshape(len(ink), -1)
    mass = middle.clip(0).mean(1)
    peers = looks[seen][:: seen.sum() // MAX_REREAD + 1]
    evidence = [
        _letterness(shapes),
        *(
            of_class(shapes, name)
            for name in ("blank", "junk", "wild", "several", "foreign")
        ),
        *kinds.T,
        letters.probabilities.max(1),
        shapes.max(1),
        turns[:, 0],
        turns[:, 4:].sum(1),
        # Below 1 only where the ink is far paler than the page's.
        np.sort(middle, axis=1)[:, -middle.shape[1] // 20],
        np.minimum(mass / (np.median(mass[seen]) + 1e-3), 3),
        # How like some other cell it is.
        np.partition(looks @ peers.T, -2, axis=1)[:, -2] ** 4,
    ]
    return LatticeReading(
        grey, lattice, turn, letters, shapes, marks, looks, np.stack(evidence, 1)
    )


def reread(reading: LatticeReading, cells: np.ndarray) -> Letters:
    """These cells' letters, once the doubtful ones are read again at other sizes."""
    chosen = cells.ravel()
    shapes, marks = reading.shapes.copy(), reading.marks.copy()
    sureness = np.where(chosen, reading.letters.probabilities.max(1) * marks.max(1), 1)
    worst = np.argsort(sureness)[:MAX_REREAD]
    doubtful = np.zeros_like(chosen)
    doubtful[worst[1 - sureness[worst] > (1 - SURE) ** 2]] = True
    if doubtful.any():
        shapes[doubtful], marks[doubtful] = _averaged(reading, doubtful)
    looks, script = reading.looks[chosen], reading.letters.script
    return spell(shapes[chosen], marks[chosen], looks, chosen[chosen], script)[0]


def _averaged(reading: LatticeReading, which: np.ndarray) -> Outputs:
    """The shapes and the marks of these cells, over several crops of each."""
    lattice = reading.lattice
    cutter, where = CellCutter(reading.grey, lattice), which.reshape(lattice.seen.shape)
    runs = [[reading.shapes[which], reading.marks[which]]]
    for across, down, offset in OTHER_CROPS:
        other = replace(
            _resized(lattice, across, down), offsets=offset * lattice.offsets
        )
        runs.append(_run(cutter.ink(other, where))[:2])
    weights = np.array([_letterness(shapes) for shapes, _ in runs]) + 1e-3
    weights = (weights / weights.sum(0))[..., None]
    logs = (np.log(np.array(own) + 1e-12) for own in zip(*runs, strict=True))
    return [softmax((own * weights).sum(0)) for own in logs]


def read_closely(
    reading: LatticeReading, cells: np.ndarray, where: np.ndarray
) -> dict[str, float]:
    """One cell's share of each letter, over many crops. `cells` are the whole grid's."""
    lattice = reading.lattice
    cutter, crops = CellCutter(reading.grey, lattice), []
    for size, *shift in CLOSE_CROPS:
        steps = np.multiply(shift, lattice.glyph)
        centres = lattice.centres + np.tensordot(steps, lattice.steps, 1)
        moved = replace(_resized(lattice, size, size), centres=centres)
        crops.append(cutter.ink(moved, where))
    shapes, marks, _, looks = _run(np.concatenate(crops))
    # The other cells tell the page's case, and how each letter looks on it.
    own = (reading.shapes, reading.marks, reading.looks)
    pairs = zip(own, (shapes, marks, looks), strict=True)
    shapes, marks, looks = (np.vstack([old[cells.ravel()], new]) for old, new in pairs)
    typical = np.arange(len(shapes)) < cells.sum()
    letters = spell(shapes, marks, looks, typical, reading.letters.script)[0]
    shares = letters.probabilities[~typical]
    mean = np.average(shares, 0, shares.max(1) ** SURE_CROP_POWER + 1e-9)
    return dict(zip(letters.alphabet, mean.tolist(), strict=True))
