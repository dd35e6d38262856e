"""What OCR would make of a worksheet, from its layout alone. It is twenty times quicker than reading one."""

import string
import zlib
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from sopaletras.entries.tokens import SHORT, X_HEIGHT
from sopaletras.model import Grid, Spelling, TextLine
from tools.fit.collecting import ListSample, fitting_fonts, random_recipe
from tools.synth.sheets.blocks import Run
from tools.synth.sheets.content import Content
from tools.synth.sheets.output import Printed
from tools.synth.sheets.worksheet import make_worksheet
from tools.synth.words import pick
from tools.train.classes import BULLET

STROKES = {
    "300-normal": 0.09,
    "400-normal": 0.125,
    "400-italic": 0.12,
    "700-normal": 0.19,
    "900-normal": 0.24,
}  # in heights
_AS_READ = str.maketrans({"–": "-", "—": "-"} | dict.fromkeys("○□☐★▪►·*", BULLET))


def simulate(seed: int) -> ListSample:
    rng = np.random.default_rng([seed, 2])
    sheet = make_worksheet(seed, fitting_fonts(), random_recipe(rng, lookalikes=0))
    runs = [run for run in sheet.page.runs if run.role != "cell"]
    marks = {shape.tag[0]: shape.points for shape in sheet.page.shapes if shape.kind == "centres"}
    grids = [_grid(rng, content, marks[at]) for at, content in enumerate(sheet.puzzles)]
    wear, smudged = pick(rng, (0, 0, 0.001, 0.003, 0.02)), pick(rng, (0,) * 14 + (0.1, 0.3))
    slope, spread = rng.normal(0, 0.004) * (wear > 0), rng.uniform(0, 0.05)
    lines = [
        _line(rng, chain, wear, rng.random() < smudged, slope, spread)
        for chain in _chains(rng, [run for run in runs if run.role != "picture"])
    ]
    spots = [(run.x, run.y, run.pen.size) for run in runs if run.role == "picture" and rng.random() < 0.3]
    spots += [
        (*rng.uniform(-30, (sheet.page.width, sheet.page.height)), rng.uniform(3, 14))
        for _ in range(pick(rng, (0, 0, 1, 3, 12)))
    ]
    lines = [line for line in (*lines, *(_junk(rng, *spot) for spot in spots)) if line]
    boxes = np.array([run.corners for run in runs]).reshape(-1, 4, 2)
    return ListSample(
        grids, sorted(lines, key=lambda line: line.flat[1::-1]), sheet.puzzles, Printed(b"", "", runs, boxes, [])
    )


def _grid(rng: Generator, content: Content, centres: np.ndarray) -> Grid:
    rows, reach = list(content.truth.rows), (centres[1, 1] - centres[0, 0]) * 0.3
    for row, column in rng.integers(
        centres.shape[:2], size=(pick(rng, (0,) * 12 + (2, 8)) * (not content.truth.tokens), 2)
    ):
        rows[row] = rows[row][:column] + pick(rng, string.ascii_uppercase) + rows[row][column + 1 :]
    return Grid(tuple(rows), tokens=content.truth.tokens, flat=(*centres[0, 0] - reach, *centres[-1, -1] + reach))


def _chains(rng: Generator, runs: list[Run]) -> list[list[Run]]:
    """As the line finder links glyphs: across a space, but not across a column's gutter or a ruled blank."""
    chains: list[list[Run]] = []
    for run in sorted((run for run in runs if run.text.strip("_")), key=lambda run: (round(run.y / 2), run.x)):
        last = chains[-1][-1] if chains else run
        gap = (run.x - last.x - last.pen.width(last.text)) / run.pen.size
        if (
            chains
            and round(last.y / 2) == round(run.y / 2)
            and -1 < gap < rng.uniform(0.85, 1.3)
            and rng.random() > 0.01
        ):
            chains[-1].append(run)
        else:
            chains.append([run])
    return [chain for chain in chains if sum(len(run.text) for run in chain) > 1]


def _line(
    rng: Generator, chain: list[Run], wear: float, is_smudged: bool, slope: float, spread: float
) -> TextLine | None:
    characters, end = [], chain[0].x
    for run in chain:
        advances, pen = np.array(run.pen.advances(run.text)), run.pen
        family = 0.8 + zlib.crc32(pen.font.family.encode()) % 100 / 200
        weight = (
            (STROKES[pen.font.style] * family + spread + 0.02 * pen.underlined) * pen.size * np.exp(rng.normal(0, 0.06))
        )
        characters += [(" ", (end + run.x) / 2, 0.0)] * bool(run.x - end > 0.1 * pen.size)
        characters += [
            (c, x, weight) for c, x in zip(run.text, (run.x + advances.cumsum() - advances / 2).tolist(), strict=True)
        ]
        end = run.x + advances.sum()
    if len(characters) > 2 and not characters[0][0].isalnum() and characters[1][0] == " " and rng.random() < 0.5:
        characters = characters[2:]  # a small bullet is no glyph
    left, size = characters[0][1] - 0.35 * chain[0].pen.size, chain[-1].pen.size * np.exp(rng.normal(0, 0.04))
    read = [
        (*each, x, weight)
        for c, x, weight in characters
        for each in [_misread(rng, c, 0.45 if is_smudged else wear)]
        if each[0]
    ]
    if not read or end <= left:
        return None
    texts, confidences, rivals, places, weights = zip(*read, strict=True)
    text = "".join(texts) if not wear else "".join(texts).translate(_AS_READ)
    height = size * np.mean([X_HEIGHT if c in SHORT else 1 for c in text if c.isalnum()] or [1])
    spelling = Spelling(text, tuple((x - left) / (end - left) for x in places), confidences, rivals)
    darkness = np.clip(
        (1 - np.mean(chain[-1].pen.colour)) if chain[-1].pen.colour != (1, 1, 1) else 0.5, 0.2, 1
    ) * rng.uniform(0.7, 0.85)
    line = _placed(spelling, left, end, chain[0].y, height, weights, darkness)
    return replace(
        line, flat=tuple(np.add(line.flat, np.array([0, 1, 0, 1]) * (slope * left + rng.normal(0, 0.04 * size))))
    )


def _misread(rng: Generator, character: str, wear: float) -> tuple[str, float, dict[str, float]]:
    if not wear:
        return character, 1.0, {}
    if rng.random() > wear:
        return character, 1 - min(wear * rng.random() ** 6 * 12, 0.6), {}
    other = pick(rng, string.ascii_uppercase if character.isupper() else string.ascii_lowercase) * character.isalnum()
    return other, rng.uniform(0.25, 0.9), {character: 0.1} if rng.random() < 0.7 - wear else {}


def _junk(rng: Generator, x: float, y: float, size: float) -> TextLine:
    text = pick(
        rng, ("", "", "", " ", BULLET, "".join(rng.choice(list(string.ascii_letters + "1.-"), rng.integers(1, 5))))
    )
    spelling = Spelling(
        text, tuple(np.linspace(0.2, 0.8, len(text))), tuple(rng.uniform(0.15, 0.95, len(text))), ({},) * len(text)
    )
    return _placed(
        spelling,
        x,
        x + size * rng.uniform(1.2, 5),
        y,
        size,
        (size * rng.uniform(0.05, 0.3),) * len(text),
        rng.uniform(0.15, 0.8),
    )


def _placed(
    spelling: Spelling,
    left: float,
    right: float,
    foot: float,
    height: float,
    weights: tuple[float, ...],
    darkness: float,
) -> TextLine:
    box = ((left, foot - height), (right, foot - height), (right, foot), (left, foot))
    return TextLine(spelling, box, (left, foot - height, right, foot), weights, False, float(darkness))
