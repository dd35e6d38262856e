"""One pupil: the tool and its colours, which words get marked, and the mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from sopaletras.values import DIRECTIONS, Cell
from tools.synth.texts.words import pick, weighted

TOOLS = {
    "loop": 5,
    "pencil": 2,
    "line": 3,
    "rings": 1.6,
    "highlighter": 2.6,
    "crayon": 1.8,
    "band": 3.2,
}
LETTER_TOOLS = ("rings", "crayon", "tiles", "signs")  # these mark each cell on its own
INKS = (
    (25, 45, 150),
    (30, 60, 190),
    (25, 25, 30),
    (200, 30, 40),
    (20, 130, 60),
    (120, 40, 160),
    (230, 90, 150),
)
PALES = (
    (255, 240, 40),
    (255, 250, 120),
    (120, 240, 90),
    (255, 130, 190),
    (255, 170, 60),
    (110, 200, 250),
)
MIN_STRAY = 3  # cells

Run = tuple[Cell, ...]


@dataclass(frozen=True)
class Hand:
    """Lengths are in cells."""

    tool: str
    colours: list[np.ndarray]
    width: float
    shake: float
    radius: float  # of a loop
    squareness: float
    opacity: float
    grain: float  # how much of the paper's tooth shows through
    is_opaque: bool  # it covers the letters, and does not tint them
    style: float  # from 0 to 1: it settles the lesser habits


@dataclass
class Work:
    """What a pupil did to a grid."""

    marked: list[str] = field(default_factory=list)
    # Every mark that stands, as it was drawn.
    runs: list[Run] = field(default_factory=list)
    strays: list[Run] = field(default_factory=list)
    scribbled: list[Run] = field(default_factory=list)  # marked, and then scribbled out


def random_hand(rng: Generator, tool: str = "") -> Hand:
    tool = tool or weighted(rng, TOOLS)
    is_broad = tool in ("highlighter", "crayon", "band", "tiles")
    colours = [
        _colour(rng, tool, is_broad)
        for _ in range(pick(rng, (1, 1, 1, 6) + (6, 6) * is_broad))
    ]
    fine = np.exp(rng.uniform(np.log(0.025), np.log(0.11)))
    widths = {
        "line": pick(rng, (fine, fine, rng.uniform(0.1, 0.3))),
        "crayon": rng.uniform(0.09, 0.24),
    }
    is_ruled = tool in ("band", "tiles") or (
        tool in ("loop", "line") and rng.random() < 0.2
    )
    return Hand(
        tool=tool,
        colours=colours,
        width=widths.get(tool, rng.uniform(0.38, 0.9) if is_broad else fine),
        shake=0 if is_ruled else rng.uniform(0.015, 0.075),
        radius=rng.uniform(0.33, 0.52),
        squareness=pick(rng, (1, 1, 1, 0.6, 0.15)),
        opacity=rng.uniform(0.4, 0.95) if is_broad else rng.uniform(0.7, 1),
        grain=rng.uniform(0.3, 0.9)
        if tool in ("pencil", "crayon")
        else pick(rng, (0, 0, 0.3)) * (not is_ruled),
        is_opaque=rng.random() < 0.3,
        style=rng.random(),
    )


def _colour(rng: Generator, tool: str, is_broad: bool) -> np.ndarray:
    if tool == "pencil" or (tool in ("band", "tiles") and rng.random() < 0.3):
        return np.full(3, rng.uniform(130, 215) if is_broad else rng.uniform(70, 150))
    usual = pick(rng, PALES if is_broad else INKS)
    own = rng.uniform(60, 255, 3) if is_broad else rng.uniform(0, 200, 3)
    return np.clip(
        (own if rng.random() < 0.25 else usual) + rng.normal(0, 12, 3), 0, 255
    )


def do_work(
    rng: Generator, words: dict[str, Run], cells: np.ndarray, hand: Hand, share: float
) -> Work:
    """`cells` says which cells the grid has.

    The pupil finds about `share` of the words.
    """
    work, carelessness = Work(), pick(rng, (0, 0.1, 0.2))
    for word, run in words.items():
        if rng.random() < share:
            work.marked.append(word)
            work.runs.append(
                _misjudged(rng, run, cells) if rng.random() < carelessness else run
            )
    taken = list(words.values())
    for _ in range(pick(rng, (0, 0, 0, 1, 1, 2))):
        if run := _wrong_run(rng, cells, taken):
            is_taken_back = (
                hand.tool in ("loop", "pencil", "line") and rng.random() < 0.35
            )
            (work.scribbled if is_taken_back else work.strays).append(run)
            taken.append(run)
    work.runs += work.strays
    return work


def _has(cells: np.ndarray, cell: Cell) -> bool:
    return (
        0 < cell[0] <= cells.shape[0]
        and 0 < cell[1] <= cells.shape[1]
        and bool(cells[cell[0] - 1, cell[1] - 1])
    )


def _misjudged(rng: Generator, run: Run, cells: np.ndarray) -> Run:
    """A letter short, or a letter too long."""
    run = run[:: pick(rng, (1, -1))]
    if len(run) > 4 and rng.random() < 0.5:
        return run[:-1]
    beyond = (2 * run[-1][0] - run[-2][0], 2 * run[-1][1] - run[-2][1])
    return (*run, beyond) if _has(cells, beyond) else run


def _wrong_run(rng: Generator, cells: np.ndarray, taken: Sequence[Run]) -> Run:
    """A run that crosses the others at most."""
    for _ in range(30):
        (row, column), (down, across) = (
            rng.integers(cells.shape).tolist(),
            pick(rng, list(DIRECTIONS.values())),
        )
        run = tuple(
            (row + 1 + down * at, column + 1 + across * at)
            for at in range(rng.integers(MIN_STRAY, 7))
        )
        crossings = [len(set(run) & set(other)) for other in taken]
        if (
            all(_has(cells, cell) for cell in run)
            and max(crossings, default=0) < 2
            and sum(crossings) < len(run) - 1
        ):
            return run
    return ()
