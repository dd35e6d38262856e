"""What the detector and the reader would make of a worksheet, from its layout alone.

It is far quicker than reading.
"""

import re
import string
import zlib
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from sopaletras.values import Flat, TextLine, Transcript
from sopaletras.values.lines import BLANK, Step
from tools.synth.sheets.blocks import Run
from tools.synth.sheets.output import Printed
from tools.synth.sheets.printed_lines import along, gap_between, printed_lines
from tools.synth.sheets.worksheet import (
    Recipe,
    Worksheet,
    make_worksheet,
    random_twists,
)
from tools.synth.words import pick, weighted
from tools.train.classes import BULLET
from tools.train.lattice_pages import fitting_fonts
from tools.train.list_pages import ListSample, as_read, random_worksheet

# The width of each style's strokes, in heights of a capital.
STROKES = {
    "300-normal": 0.1,
    "400-normal": 0.135,
    "400-italic": 0.13,
    "700-normal": 0.195,
    "900-normal": 0.24,
}
SPACE = 0.12  # in heights of a capital: a wider gap between two runs reads as a space
# Lists that pass for riddles or for prose are too rare to be learnt at their own rate.
MISTAKABLE_SHARE = 0.25  # of the pages
MISTAKABLE = {
    Recipe("columns", twists=frozenset({"answer lines"})): 3,
    Recipe("columns", twists=frozenset({"slips"})): 3,
    Recipe("definitions"): 1.5,
    Recipe("answers"): 1,
    Recipe("capitals"): 1,
    Recipe("paragraph"): 1,
    Recipe("masks"): 1,
    Recipe("gaps"): 1,
}
OVERSHOOT_SHARE = 0.06  # of lines, whose box the detector draws on past their end
BAR_SWAP_SHARE = 0.3  # of the letters l that follow a capital: many fonts draw it as I
_AS_READ = str.maketrans(
    {"–": "-", "—": "-", "“": '"', "”": '"'} | dict.fromkeys("○□☐★▪►·*", BULLET)
)


@dataclass(frozen=True)
class _Camera:
    """How one page was taken."""

    wear: float  # the share of characters that are misread; 0 is a PDF's own text
    slope: float
    spread: float  # of the strokes, in heights of a capital
    exposure: float


def simulate(seed: int) -> ListSample:
    rng = np.random.default_rng([seed, 2])
    sheet = _worksheet(seed, rng)
    runs = [run for run in sheet.page.runs if run.role != "cell"]
    wear = pick(rng, (0, 0, 0.001, 0.001, 0.003, 0.01))
    camera = _Camera(
        wear,
        rng.normal(0, 0.004) * (wear > 0),
        rng.uniform(0, 0.05),
        rng.uniform(0.7, 1),
    )
    chains = [
        [runs[at] for at in line] for line in printed_lines(runs, rng.uniform(0.9, 1.9))
    ]
    lines = [_line(rng, chain, sheet, camera) for chain in chains]
    lines += [_junk(rng, sheet) for _ in range(pick(rng, (0, 0, 1, 3, 12)))]
    lines.sort(key=lambda line: line.flat.top + line.flat.bottom)

    grids = []
    centres = {
        shape.tag[0]: shape.points
        for shape in sheet.page.shapes
        if shape.kind == "centres"
    }
    for number, content in enumerate(sheet.puzzles):
        own = centres[number]
        reach = (own[1, 1] - own[0, 0]) * 0.3
        grids.append(as_read(rng, content, (*own[0, 0] - reach, *own[-1, -1] + reach)))
    boxes = np.array([run.corners for run in runs]).reshape(-1, 4, 2)
    return ListSample(grids, lines, sheet.puzzles, Printed(b"", "", runs, boxes, []))


def _worksheet(seed: int, rng: Generator) -> Worksheet:
    if rng.random() > MISTAKABLE_SHARE:
        return random_worksheet(seed, rng)
    recipe = weighted(rng, MISTAKABLE)
    twists = recipe.twists | random_twists(rng)
    return make_worksheet(seed, fitting_fonts(), replace(recipe, twists=twists))


def _line(
    rng: Generator, chain: list[Run], sheet: Worksheet, camera: _Camera
) -> TextLine:
    if (
        len(chain) > 1
        and not chain[0].text.isalnum()
        and len(chain[0].text) == 1
        and rng.random() < 0.3
    ):
        chain = chain[1:]  # a small bullet is often passed over
    start, end = along(chain[0]), along(chain[-1]) + chain[-1].pen.width(chain[-1].text)
    characters, places, weights, underlines = "", [], [], []
    for last, run in zip([None, *chain], chain, strict=False):
        is_spaced = last is not None and bool(
            gap_between(last, run) + last.pen.tracking > SPACE
        )
        advances = np.array(run.pen.advances(run.text))
        family = 0.8 + zlib.crc32(run.pen.font.family.encode()) % 100 / 200
        weight = (STROKES[run.pen.font.style] * family + camera.spread) * np.exp(
            rng.normal(0, 0.06)
        )
        own = " " * is_spaced + (
            run.text.translate(_AS_READ) if camera.wear else run.text
        )
        characters += own
        places += [along(run)] * is_spaced + (
            along(run) + advances.cumsum() - advances / 2
        ).tolist()
        weights += [weight] * len(own)
        underlines += [
            rng.uniform(0.5, 1) if run.pen.underlined else rng.uniform(0, 0.5) ** 3
        ] * len(own)
    steps = [_misread(rng, character, camera.wear) for character in characters]
    for match in re.finditer("(?<=[A-Z])l", characters) if camera.wear else ():
        if rng.random() < BAR_SWAP_SHARE:
            confidence = rng.uniform(0.5, 0.99)
            steps[match.start()] = {"I": confidence, "l": 1 - confidence}

    main = max(chain, key=lambda run: len(run.text))
    corners = np.array(
        [chain[0].corners[0], *chain[-1].corners[1:3], chain[0].corners[3]], float
    )
    length = max(end - start, 1)
    if camera.wear and rng.random() < OVERSHOOT_SHARE:
        overshoot = main.pen.size * rng.uniform(0.3, 1.5)
        corners[1:3] += (corners[1] - corners[0]) * overshoot / length
        length += overshoot
    shares = [(place - start) / length for place in places]
    low, high = corners.min(0), corners.max(0)
    errors = rng.normal(0, np.array([0.08, 0.04, 0.08, 0.03]) * main.pen.size)
    flat = (
        np.concatenate([low, high])
        + errors
        + camera.slope * low[0] * np.array([0, 1, 0, 1])
    )
    ink, ground = np.mean(main.pen.colour), _ground_under(corners.mean(0), sheet)
    ink, ground = (
        np.array([ink + 2 * camera.spread * (ground - ink), ground]) * camera.exposure
    )
    return TextLine(
        transcript=Transcript.of_characters(steps, shares),
        box=tuple(map(tuple, corners.tolist())),
        flat=Flat(*flat.tolist()),
        weights=tuple(weights),
        underlines=tuple(underlines),
        ink=ink + rng.normal(0, 0.02),
        ground=ground + rng.normal(0, 0.01),
        turn=round(main.turn),
        probability=rng.uniform(0.78, 0.93),
    )


def _ground_under(point: np.ndarray, sheet: Worksheet) -> float:
    panels = (
        shape
        for shape in reversed(sheet.page.shapes)
        if shape.kind == "box" and shape.fill
    )
    under = (
        shape.fill
        for shape in panels
        if (shape.points[0] < point).all() and (point < shape.points[1]).all()
    )
    return float(np.mean(next(under, sheet.paper)))


def _misread(rng: Generator, character: str, wear: float) -> Step:
    if not wear:
        return {character: 1.0}
    if rng.random() > wear or not character.isalnum():
        return {character: 0.9999 - min(wear * rng.random() ** 6 * 30, 0.5)}
    other = pick(
        rng,
        (
            string.ascii_uppercase if character.isupper() else string.ascii_lowercase
        ).replace(character, ""),
    )
    confidence = rng.uniform(0.5, 0.97)
    step = {other: confidence, BLANK: 0.001}
    return (
        step | {character: (1 - confidence) * rng.random() ** 2}
        if rng.random() < 0.9
        else step
    )


def _junk(rng: Generator, sheet: Worksheet) -> TextLine:
    """A scrap of a drawing, or of the table's grain."""
    signs = string.ascii_letters + "1.-" + "_." * pick(rng, (0, 20))
    scrawl = "".join(rng.choice(list(signs), rng.integers(1, 8)))
    text = pick(rng, ("", "", "", BULLET, scrawl))
    steps = [{character: rng.uniform(0.15, 0.95)} for character in text]
    left, top = rng.uniform(-30, (sheet.page.width, sheet.page.height))
    size = rng.uniform(3, 14)
    right, bottom = left + size * rng.uniform(0.6, 4), top + size
    return TextLine(
        transcript=Transcript.of_characters(steps, np.linspace(0.2, 0.8, len(text))),
        box=((left, top), (right, top), (right, bottom), (left, bottom)),
        flat=Flat(left, top, right, bottom),
        weights=(rng.uniform(0.05, 0.3),) * len(text),
        underlines=(rng.random() ** 2,) * len(text),
        ink=rng.uniform(0, 0.6),
        ground=rng.uniform(0.6, 1),
        probability=rng.uniform(0.42, 0.75),
    )
