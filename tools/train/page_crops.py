"""The detector's examples: pieces of worksheets as a camera sees them, each with the
maps that it should give.
"""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator

from tools.synth import damage
from tools.synth.fonts import fetched_fonts
from tools.synth.sheets.blocks import Run
from tools.synth.sheets.output import as_pdf
from tools.synth.sheets.printed_lines import is_print, printed_lines
from tools.synth.sheets.worksheet import Recipe, make_worksheet, random_twists
from tools.synth.words import OTHER_LANGUAGES, pick

CROP_SIZE = (208, 144)  # pixels: width and height
PAGE_SCALE = 2.2  # pixels in a point
# In heights of a capital: the band along a line's middle that the detector marks.
CORE_HEIGHT = 0.5
# In heights of a capital: between these, a gap may part two lines or not.
SPACES = (1.0, 1.8)
CLOSE_PITCH = 1.9  # in heights of a capital
SUBPIXEL_BITS = 4
NARROW_SHARE = 0.12  # of the crops: their type is condensed
TILT = 40  # degrees: the most that a scattered entry slopes


@dataclass(frozen=True)
class DrawnPage:
    grey: np.ndarray
    boxes: np.ndarray  # lines x 4 x 2, from the baseline to the height of a capital
    lengths: np.ndarray  # of each line, in characters
    are_light: np.ndarray
    are_entries: np.ndarray
    # Boxes in which the detector may mark lines or not, unless a line lies there.
    unsettled: np.ndarray


@dataclass(frozen=True)
class Crop:
    grey: np.ndarray
    core: np.ndarray  # at half the size, as are the weights
    weights: np.ndarray
    # 4 x a quarter of the size: log height, log pitch, light, and turned.
    traits: np.ndarray
    known: np.ndarray  # where those apply


def draw_page(seed: int, held_out: bool = False) -> DrawnPage:
    rng = np.random.default_rng([seed, 6])
    fonts = [font for font in fetched_fonts() if font.held_out == held_out]
    lang = pick(rng, OTHER_LANGUAGES) * (rng.random() < 0.12)
    twists = random_twists(rng) | random_twists(rng)
    # A typewritten list, with its letters spaced, looks like a piece of grid.
    if not lang and rng.random() < 0.12:
        fonts = [font for font in fonts if font.is_typewritten]
        twists |= {pick(rng, ("spaced", "spaced", "touching"))}
    form = pick(rng, ("gaps", "masks")) * (not lang and rng.random() < 0.14)
    sheet = make_worksheet(
        seed, fonts, Recipe(form, lang=lang, worn=rng.random() < 0.15, twists=twists)
    )
    with pypdfium2.PdfDocument(as_pdf(sheet)) as document:
        grey = np.array(
            document[0].render(PAGE_SCALE, grayscale=True).to_pil().convert("L")
        )
    runs = sheet.page.runs
    lines = [[runs[at] for at in line] for line in printed_lines(runs, SPACES[0])]
    boxes = np.array([_box(line) for line in lines]).reshape(-1, 4, 2)
    longer = [
        _box([runs[at] for at in line]) for line in printed_lines(runs, SPACES[1])
    ]
    signs = [run.corners for run in runs if is_print(run) or run.text.startswith("_")]
    lengths = np.array([len(" ".join(run.text for run in line)) for line in lines])
    return DrawnPage(
        grey,
        boxes * PAGE_SCALE,
        lengths,
        np.array([min(line[-1].pen.colour) > 0.95 for line in lines]),
        np.array(
            [any(run.role in ("entry", "gapped") for run in line) for line in lines]
        ),
        np.array(longer + signs + _close_cells(runs)).reshape(-1, 4, 2) * PAGE_SCALE,
    )


def _close_cells(runs: list[Run]) -> list[np.ndarray]:
    """Pairs of a grid's letters that stand as close as those of a
    letter-spaced word.
    """
    cells = [run for run in runs if run.role == "cell"]
    return [
        _box([left, right])
        for left, right in pairwise(cells)
        if 0 < right.x - left.x < CLOSE_PITCH * left.pen.size
    ]


def _box(line: list[Run]) -> np.ndarray:
    main = max(line, key=lambda run: len(run.text))
    first, last = np.array(line[0].corners), np.array(line[-1].corners)
    heading = (last[2] - last[3]) / max(np.linalg.norm(last[2] - last[3]), 1e-6)
    up = np.subtract(main.corners[0], main.corners[3])
    end = last[2] - heading * line[-1].pen.tracking * line[-1].pen.size
    return np.array([first[3] + up, end + up, end, first[3]])


def cut_crop(page: DrawnPage, rng: Generator) -> Crop:
    matrix, letter = _view(page, rng)
    grey, on_page = _warped(page.grey, matrix)
    if rng.random() < 0.14:
        _strike_out(grey, _in_view(page.boxes, matrix)[1], rng)
    is_inverted = rng.random() < 0.15
    grey = _damaged(255 - grey if is_inverted else grey, on_page, letter, rng)

    width, height = CROP_SIZE
    core, weights = (
        np.zeros((height, width), np.uint8),
        np.full((height, width), 255, np.uint8),
    )
    traits = np.zeros((5, height // 4, width // 4), np.float32)
    for box in _in_view(page.unsettled, matrix)[1]:
        _fill(weights, box, 0)
    for at, box in zip(*_in_view(page.boxes, matrix), strict=True):
        along, down = box[1] - box[0], box[3] - box[0]
        size = np.linalg.norm(down)
        _fill(weights, box, 255)
        _fill(core, _band(box, CORE_HEIGHT), 255)
        is_turned = abs(along[1]) > abs(along[0])
        values = (
            np.log(size),
            np.log(np.linalg.norm(along) / size / page.lengths[at]),
            page.are_light[at] != is_inverted,
            is_turned,
            1,
        )
        for plane, value in zip(traits, values, strict=True):
            _fill(plane, _band(box, CORE_HEIGHT) / 4, float(value), cv2.LINE_8)
    halves = [
        cv2.resize(each, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) / 255
        for each in (core, weights)
    ]
    return Crop(grey, *halves, traits[:4], traits[4])


def _view(page: DrawnPage, rng: Generator) -> tuple[np.ndarray, float]:
    """The map from the page to the crop, and the height that it gives to the letters
    that it is aimed at.
    """
    aim, size = rng.uniform(0, page.grey.shape[::-1]), 9 * PAGE_SCALE
    if len(page.boxes) and rng.random() < 0.75:
        chances = 1 + 2 * page.are_entries
        box = page.boxes[rng.choice(len(chances), p=chances / chances.sum())]
        aim, size = (
            box[0] + rng.random() * (box[1] - box[0]),
            np.linalg.norm(box[3] - box[0]),
        )
    letter = float(np.clip(np.exp(rng.normal(np.log(12.5), 0.48)), 5.5, 42))
    angle = rng.normal(0, pick(rng, (0.5, 2, 5)))
    angle += pick(rng, (0,) * 20 + (90, 270, 180, *rng.uniform(-TILT, TILT, 3)))
    matrix = cv2.getRotationMatrix2D(tuple(aim), angle, letter / size)
    is_narrow = rng.random() < NARROW_SHARE
    matrix[0] *= rng.uniform(0.45, 0.75) if is_narrow else np.exp(rng.normal(0, 0.15))
    matrix[0] += matrix[1] * rng.normal(0, 0.05)
    matrix[:, 2] += rng.uniform(0.15, 0.85, 2) * CROP_SIZE - matrix @ (*aim, 1)
    return matrix, letter


def _warped(grey: np.ndarray, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The crop, and where the page covers it.

    It is drawn at twice its size, so that thin strokes do not alias.
    """
    doubled = matrix * 2
    doubled[:, 2] += doubled[:, :2].sum(1) / 2 - 0.5
    large = cv2.warpAffine(
        grey,
        doubled,
        (2 * CROP_SIZE[0], 2 * CROP_SIZE[1]),
        borderMode=cv2.BORDER_REPLICATE,
    )
    on_page = np.zeros(CROP_SIZE[::-1], np.uint8)
    height, width = grey.shape
    _fill(
        on_page,
        np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)])
        @ matrix.T,
        1,
        cv2.LINE_8,
    )
    return cv2.resize(large, CROP_SIZE, interpolation=cv2.INTER_AREA).astype(
        np.float32
    ), on_page > 0


def _in_view(boxes: np.ndarray, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    moved = boxes @ matrix[:, :2].T + matrix[:, 2]
    seen = np.flatnonzero(((moved.max(1) > 0) & (moved.min(1) < CROP_SIZE)).all(1))
    return seen, moved[seen]


def _strike_out(grey: np.ndarray, boxes: np.ndarray, rng: Generator) -> None:
    thickness, is_by_hand = rng.uniform(0.04, 0.2), rng.random() < 0.5
    shade = pick(rng, (grey.min(), grey.min(), grey.max(), rng.uniform(0, 160)))
    for box in boxes[rng.random(len(boxes)) < 0.7]:
        down = box[3] - box[0]
        drops = rng.uniform(-0.05, 0.15) + rng.normal(0, 0.12, 2) * is_by_hand
        ends = (box[:2] + box[:1:-1]) / 2 + np.outer(drops, down)
        width = max(round(thickness * np.linalg.norm(down)), 1)
        cv2.line(grey, *ends.round().astype(int).tolist(), float(shade), width)


def _band(box: np.ndarray, height: float) -> np.ndarray:
    inset = (box[3] - box[0]) * (1 - height) / 2
    return box + np.outer((1, 1, -1, -1), inset)


def _fill(
    picture: np.ndarray, box: np.ndarray, value: float, edge: int = cv2.LINE_8
) -> None:
    corners = np.round((box - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)
    cv2.fillConvexPoly(picture, corners, value, edge, SUBPIXEL_BITS)


def _texture(shape: tuple[int, ...], rng: Generator) -> np.ndarray:
    """Wood, cloth or a photograph, from about 0 to 1."""
    grain = cv2.resize(
        rng.random(rng.integers(2, 70, 2), np.float32),
        shape[::-1],
        interpolation=cv2.INTER_CUBIC,
    )
    mixed = (grain + damage.clouds(shape, rng, rng.uniform(6, 60))) / 2
    return np.clip((mixed - 0.5) * pick(rng, (0.5, 1, 2, 8)) + 0.5, 0, 1)


def _damaged(
    grey: np.ndarray, on_page: np.ndarray, letter: float, rng: Generator
) -> np.ndarray:
    if rng.random() < 0.12:
        grey = damage.show_through(
            grey, rng, rng.uniform(0.03, 0.18), rng.uniform(0.8, 2)
        )
    if rng.random() < 0.2:
        grey = grey * (1 - rng.uniform(0.05, 0.35) * _texture(grey.shape, rng))
    if not on_page.all():
        grey = np.where(on_page, grey, rng.uniform(40, 255) * _texture(grey.shape, rng))
    if rng.random() < 0.07:
        fine = cv2.resize(
            grey,
            None,
            fx=rng.uniform(1.3, 2) * max(11 / letter, 1),
            fy=1.6 * max(11 / letter, 1),
        )
        grey = cv2.resize(
            damage.dither(fine * rng.uniform(0.7, 1), rng),
            CROP_SIZE,
            interpolation=cv2.INTER_LINEAR,
        )
    if rng.random() < 0.25:  # a small picture, shown large
        shrink = min(rng.uniform(4, 9) / letter, 1)
        grey = cv2.resize(
            cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA),
            CROP_SIZE,
        )
    elif rng.random() < 0.5:
        grey = damage.blur(grey, letter * rng.uniform(0.1, 0.38) ** 2)
    contrast = pick(rng, (1, rng.uniform(0.5, 1), rng.uniform(0.2, 0.7)))
    grey = grey * contrast + 255 * (1 - contrast) * rng.random() ** 0.5
    if rng.random() < 0.2:
        grey = damage.shadow(
            grey, rng, rng.uniform(0.2, 0.7), letter * rng.uniform(0.1, 5)
        )
    if rng.random() < 0.06:
        grey = damage.moire(
            grey, rng, contrast * rng.uniform(0.1, 0.3), rng.uniform(2.2, 12)
        )
    if rng.random() < 0.5:
        grey = damage.noise(grey, rng, contrast * 22 * rng.random() ** 2.5)
    if rng.random() < 0.15:  # grainy paper, or a noisy picture shown large
        grain = damage.blur(
            rng.standard_normal(grey.shape, np.float32), rng.uniform(0.5, 1.4)
        )
        grey = grey + grain / grain.std() * contrast * min(letter, 20) * rng.uniform(
            0.3, 1.8
        )
    if rng.random() < 0.3:
        grey = damage.jpeg(grey, int(rng.integers(35, 95)))
    return damage.to_bytes(grey)
