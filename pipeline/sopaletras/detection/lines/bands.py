"""Find the lines of print on a flattened page, with the text detector.

The network marks a band along the middle of each line, so lines that touch still give
bands that do not.
"""

from dataclasses import replace

import cv2
import numpy as np

from sopaletras.runtime.networks import DETECTOR, sigmoid
from sopaletras.values.pictures import resized
from sopaletras.values.pixels import Detection

LONG_SIDE = 1120  # pixels, of the copy that the network is shown
# Pixels: the least and the most that the grid's letters are in that copy.
GRID_LETTER = (12, 22)
# Pixels: where a good part of the lines is smaller, the page is looked at closer.
SMALL_PRINT = 7.5
SMALL_SHARE = 25  # percent of the lines
CLOSE_PRINT = 11  # pixels that such lines are then given
MAX_PIXELS = 5_000_000
SIZE_STEP = 16  # pixels; the network halves its picture four times
# Pixels of that copy, from a grid's cells to the far side of its frame.
FRAME_REACH = 20
PAPER_RANGE = 12  # grey levels: a row that spans no more holds no print
CONTEXT_STEPS = 2  # steps of rows that the network is shown on each side of print
# Pixels of that copy, for each one of the network's two maps.
BAND_STEP, TRAIT_STEP = 2, 4
BAND_PROBABILITY = 0.4
SURE_PROBABILITY = 0.7  # on average along a band
# Grey levels: an unsure band that is fainter is the grain of the table or the paper.
GRAIN_CONTRAST = 40
MIN_LENGTH = 0.5  # in heights of a capital
# In heights of a capital: a line this long may curve, as the page curls.
LENGTH_PER_BEND = 12
# In heights of a capital, between two lines' ends, and between their middles.
SAME_ENDS, OVERLAPPING = 2.0, 0.9
MAX_DEGREE = 3
MIN_SLOPED_LENGTH = 2.5  # in heights of a capital


def detect_lines(
    grey: np.ndarray, outside: np.ndarray, grid_letter: float | None
) -> list[Detection]:
    """The lines where `outside` is not 0.

    `grid_letter` is the height of the grid's letters, in pixels.
    """
    largest = np.sqrt(MAX_PIXELS / grey.size)
    scale = LONG_SIDE / max(grey.shape)
    if grid_letter:
        scale = np.clip(scale * grid_letter, *GRID_LETTER) / grid_letter
    scale = min(scale, largest)
    lines = _detect(grey, outside, scale)
    heights = [line.height * scale for line in lines if line.length > MIN_SLOPED_LENGTH]
    small = np.percentile(heights, SMALL_SHARE) if heights else np.inf
    if small < SMALL_PRINT and scale < largest:
        return _detect(grey, outside, min(scale * CLOSE_PRINT / small, largest))
    return lines


def _detect(grey: np.ndarray, outside: np.ndarray, scale: float) -> list[Detection]:
    small = resized(grey, scale)
    rows, columns = small.shape
    padded = np.pad(
        small, ((0, -rows % SIZE_STEP), (0, -columns % SIZE_STEP)), mode="edge"
    )
    bands, traits = _maps(
        padded, _printed_rows(padded, cv2.resize(outside, (columns, rows)))
    )
    bands = bands[: -(-rows // BAND_STEP), : -(-columns // BAND_STEP)]
    bands *= cv2.resize(
        outside, bands.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
    )
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(
        (bands > BAND_PROBABILITY).view(np.uint8), connectivity=4
    )

    lines = []
    for label, (left, top, width, height, _) in enumerate(boxes.tolist()[1:], 1):
        y, x = np.nonzero(labels[top : top + height, left : left + width] == label)
        line = _along_band(x + left, y + top, bands, traits, columns / grey.shape[1])
        band = small[BAND_STEP * top : BAND_STEP * (top + height)]
        under = band[:, BAND_STEP * left : BAND_STEP * (left + width)]
        is_grain = (
            line.probability < SURE_PROBABILITY and np.ptp(under) < GRAIN_CONTRAST
        )
        if line.length > MIN_LENGTH and not is_grain:
            lines.append(line)
    return _without_halves(lines)


def _printed_rows(padded: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """Which rows are near some print, in whole steps.

    On a scan most hold only paper, or the grid and its frame.
    """
    is_clear = cv2.erode(outside, np.ones((2 * FRAME_REACH + 1,) * 2, np.uint8)) > 0
    shown = padded[: len(outside), : outside.shape[1]]
    lightest = np.where(is_clear, shown, 0).max(1)
    darkest = np.where(is_clear, shown, 255).min(1)
    steps = np.zeros((len(padded) // SIZE_STEP, 1), np.uint8)
    steps[np.flatnonzero(lightest.astype(int) - darkest > PAPER_RANGE) // SIZE_STEP] = 1
    context = np.ones((2 * CONTEXT_STEPS + 1, 1), np.uint8)
    return cv2.dilate(steps, context).repeat(SIZE_STEP) > 0


def _maps(padded: np.ndarray, is_wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The bands' probabilities and the traits.

    Only the wanted rows go through the network.
    """
    bands = np.zeros(np.array(padded.shape) // BAND_STEP, np.float32)
    trait_count = len(DETECTOR.manifest["traits"])
    traits = np.zeros((trait_count, *np.array(padded.shape) // TRAIT_STEP), np.float32)
    if is_wanted.any():
        core, own_traits = DETECTOR.run(
            grey=padded[is_wanted][None, None].astype(np.float32)
        )
        bands[is_wanted[::BAND_STEP]] = sigmoid(core[0, 0])
        traits[:, is_wanted[::TRAIT_STEP]] = own_traits[0]
    return bands, traits


def _without_halves(lines: list[Detection]) -> list[Detection]:
    """A stroke through a line may cut its band in two.

    Two lines cannot overlap so far, so they are one.
    """
    level = [
        line for line in lines if not line.is_turned and line.length > MIN_SLOPED_LENGTH
    ]
    table = np.array(
        [(line.start, line.stop, line.centre[1], line.height) for line in level]
    ).reshape(-1, 4)
    merged = dict[int, Detection | None]()
    for at, line in enumerate(level):
        starts, stops, drops = (
            np.abs(table[at + 1 :, :3] - table[at, :3]).T / line.height
        )
        is_half = (starts + stops < SAME_ENDS) & (drops < OVERLAPPING)
        for other in (at + 1 + np.flatnonzero(is_half))[:1].tolist():
            shift = table[other, 2] - table[at, 2]
            curve = np.polyadd(line.curve, [shift / 2])
            joined = replace(line, curve=curve, height=line.height + abs(shift) / 2)
            merged |= {id(line): joined, id(level[other]): None}
    return [own for line in lines if (own := merged.get(id(line), line))]


def _along_band(
    x: np.ndarray, y: np.ndarray, bands: np.ndarray, traits: np.ndarray, scale: float
) -> Detection:
    """The line that one band's pixels stand for."""
    weights = bands[y, x]
    shrink = TRAIT_STEP // BAND_STEP
    means = traits[:, y // shrink, x // shrink] @ weights / weights.sum()
    own = dict(zip(DETECTOR.manifest["traits"], means.tolist(), strict=True))
    is_turned = own["turned"] > 0
    height = np.exp(own["log_height"]) / scale

    pixel = BAND_STEP / scale
    along, across = ((each + 0.5) * pixel for each in ((y, x) if is_turned else (x, y)))
    start, stop = along.min() - pixel / 2, along.max() + pixel / 2
    curve = _fitted_curve(along - start, across, weights, (stop - start) / height)
    pitch = np.exp(own["log_pitch"])
    is_light, probability = own["light"] > 0, float(weights.mean())
    return Detection(
        start, stop, curve, height, pitch, is_light, is_turned, probability
    )


def _fitted_curve(
    along: np.ndarray, across: np.ndarray, weights: np.ndarray, length: float
) -> np.ndarray:
    degree = min(
        int(length > MIN_SLOPED_LENGTH) + int(length / LENGTH_PER_BEND), MAX_DEGREE
    )
    reach = along.max()
    terms = np.vander(along / reach, degree + 1)
    weighted = terms.T * weights
    curve = np.linalg.solve(
        weighted @ terms + 1e-9 * np.eye(degree + 1), weighted @ across
    )
    return curve / reach ** np.arange(degree, -1, -1)
