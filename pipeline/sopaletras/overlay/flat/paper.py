"""Which part of a small, straightened picture is the sheet, and how it is lit."""

import cv2
import numpy as np

CELL = 10  # pixels of that picture, for a cell of the grid
STROKE = 7  # pixels: darker print that is no wider is not ground
# Log levels. From so much change in two pixels, the ground may have an edge.
MIN_STEP = 0.05
# Of the change over eight pixels. A printed edge has most of it in two, and no shadow has.
SHARPNESS = 0.55
SOFT_EDGE = 0.16  # log levels in two pixels: so steep a slope parts two surfaces too
DEEPEST_SHADOW = 0.8  # log levels
SAME_HUE = 0.1  # a change in one channel, over the mean of the three
SLIGHT_SHADE = 0.75  # of the paper's level: a darker grey is taken for print
INK = 0.5  # of the grid's own contrast, from which a pixel is print
MIN_PRINT = 3 * CELL  # pixels of print, that make a surface part of the sheet
MIN_CALM = (
    0.55  # the share of a printed surface that is bare. Wood and cloth have less.
)
# The dimmest channel over the brightest: paler paper is taken for white in a lamp's light.
WHITE_PAPER = 0.66
DIMMEST_WHITE = 180  # the level that white is taken to have, beside coloured paper
FULL_LIGHT = 248  # the level from which it needs no more light
QUICK_SIDE = 32  # the Fourier transform is quick on multiples of it
CLIPPED = 0.95  # of the paper's level: what is lighter becomes white


def _square(side: int) -> np.ndarray:
    return np.ones((side, side), np.uint8)


def _grown(mask: np.ndarray, side: int) -> np.ndarray:
    return cv2.dilate(mask.astype(np.uint8), _square(side)) > 0


def _shrunk(mask: np.ndarray, side: int) -> np.ndarray:
    return ~_grown(~np.pad(mask, 1), side)[1:-1, 1:-1]


def _brightest(colours: np.ndarray) -> np.ndarray:
    return np.maximum.reduce(cv2.split(colours))


def _change(levels: np.ndarray, side: int) -> np.ndarray:
    return _brightest(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, _square(side)))


class Paper:
    def __init__(self, fine: np.ndarray, seen: np.ndarray, known: np.ndarray) -> None:
        """`seen` is where the picture reaches, and `known` the grids and the entries.

        The pixels are twice as `fine` as those, so that paper shows between letters.
        """
        closed = cv2.morphologyEx(fine, cv2.MORPH_CLOSE, _square(2 * STROKE - 1))
        pixels = cv2.resize(fine, seen.shape[::-1], interpolation=cv2.INTER_AREA)
        ground = cv2.resize(closed, seen.shape[::-1], interpolation=cv2.INTER_AREA)
        self._seen, self._known, self._ground = seen, known, cv2.medianBlur(ground, 3)
        self._levels = np.log(self._ground + np.float32(16))
        steps, slopes = _change(self._levels, 3), _change(self._levels, 9)
        self._is_sharp = (steps > MIN_STEP) & (steps > SHARPNESS * slopes)
        hues = self._ground / (self._ground @ np.full((3, 1), 1 / 3, np.float32) + 4)
        hue_steps, hue_slopes = _change(hues, 3), _change(hues, 9)
        is_soft_edge = (steps > SOFT_EDGE) | (hue_steps > SOFT_EDGE / 4)
        self._is_edge = self._is_sharp | is_soft_edge | ~seen
        usual = cv2.medianBlur(pixels, 2 * CELL + 1)
        contrast = _brightest(cv2.absdiff(pixels, usual)) / (_brightest(usual) + 32.0)
        self._contrast = contrast / max(np.percentile(contrast[known], 95), 0.05)
        darker, lighter = np.percentile(
            pixels[known] - usual[known].astype(int), (2, 98)
        )
        self._is_ink_light = lighter > -darker
        self.sheet = self._sheet()
        self._is_sharp &= ~self._shadows(slopes, hue_slopes)

    @property
    def printed(self) -> np.ndarray:
        """Where the sheet is not blank."""
        inner = _shrunk(self.sheet, STROKE)
        return self._known | (inner & (self._is_sharp | (self._contrast > INK / 2)))

    def _sheet(self) -> np.ndarray:
        """The surfaces that hold print, and all that they enclose."""
        count, surfaces = _parts(~self._is_edge)

        def tally(mask: np.ndarray) -> np.ndarray:
            return np.bincount(surfaces[mask], minlength=count)

        clear = ~_grown(self._is_edge, STROKE)
        is_calm = tally(self._contrast < INK / 4) > MIN_CALM * tally(self._seen)
        is_kept = is_calm & (tally(clear & (self._contrast > INK)) > MIN_PRINT)
        is_kept |= tally(self._known) > CELL**2
        is_kept[0] = False
        kept = (is_kept[surfaces] | self._known).astype(np.uint8)
        kept = cv2.morphologyEx(np.pad(kept, CELL), cv2.MORPH_CLOSE, _square(CELL + 1))
        _, gaps = _parts(kept == 0)
        return self._seen & (gaps != gaps[0, 0])[CELL:-CELL, CELL:-CELL]

    def _shadows(self, slopes: np.ndarray, hue_slopes: np.ndarray) -> np.ndarray:
        """Their sharp edges, which change no hue, and come in from beyond the sheet."""
        is_mild = (slopes < DEEPEST_SHADOW) & (hue_slopes < SAME_HUE)
        is_mild &= _shrunk(self.sheet, 3)
        _, edges = _parts(_grown(self._is_sharp & is_mild, STROKE))
        entering = edges[self._is_sharp & is_mild & ~_shrunk(self.sheet, 2 * CELL + 1)]
        return is_mild & np.isin(edges, entering)

    def white(self) -> np.ndarray:
        """For each pixel, the colour that white paper would have there."""
        # Light print has no paper to go by, and on a computer's picture no light falls.
        if (
            self._is_ink_light
            or np.median(_brightest(self._ground)[self.sheet]) > FULL_LIGHT
        ):
            return np.full_like(self._ground, 255)
        is_plain = self.sheet & ~_grown(self._is_sharp, 5)
        light = np.exp(_summed_slopes(self._levels, is_plain))
        light /= np.percentile(light[self.sheet], 90, axis=0)
        even = (self._ground / light)[self.sheet]
        # The palest large surface, which may be a panel on coloured paper.
        paleness = even.min(1)
        palest = np.median(even[paleness >= np.percentile(paleness, 60)], 0)
        light *= self._left_over(self._ground / (light * palest))
        if palest.min() < WHITE_PAPER * palest.max():
            palest[:] = max(palest.max(), DIMMEST_WHITE)
        return (CLIPPED * light * palest).clip(1, 255).astype(np.uint8)

    def _left_over(self, shares: np.ndarray) -> np.ndarray:
        """The shade that dense print hid, from how far bare paper is still off colour."""
        is_even = np.ptp(cv2.split(shares), axis=0) < SAME_HUE
        is_paper = self.sheet & is_even & (shares[..., 1] > SLIGHT_SHADE)
        weights = is_paper[..., None].astype(np.float32)
        return 1 + _averaged(shares - 1, weights)


def _parts(mask: np.ndarray) -> tuple[int, np.ndarray]:
    count, labels, *_ = cv2.connectedComponentsWithStats(
        mask.astype(np.uint8), connectivity=4
    )
    return count, labels


def _averaged(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Over a cell all round. Where nothing has weight, it is 0."""
    sums, totals = (
        cv2.blur(own, (2 * CELL + 1,) * 2) for own in (values * weights, weights)
    )
    return sums / (totals[..., None] + 0.02)


def _summed_slopes(levels: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The surface that slopes as these levels do, where they count or near there.

    That is Poisson's equation, which the Fourier transform of its mirror image solves.
    """
    curvature = np.zeros_like(levels)
    for first, second in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        both = (counts[first] & counts[second])[..., None]
        slopes = levels[second] - levels[first]
        slopes = np.where(both, slopes, _averaged(slopes, both.astype(np.float32)))
        curvature[first] += slopes
        curvature[second] -= slopes
    more = [(0, -side % QUICK_SIDE) for side in counts.shape]
    curvature = np.pad(curvature, (*more, (0, 0)))
    height, width, _ = curvature.shape
    mirrored = np.pad(curvature, ((0, height), (0, width), (0, 0)), "symmetric")
    down = np.cos(np.pi * np.arange(2 * height) / height)[:, None]
    across = np.cos(np.pi * np.arange(width + 1) / width)
    gains = np.minimum(2 * (down + across) - 4, -1e-9).astype(np.float32)[..., None]
    spectrum = np.fft.rfft2(mirrored, axes=(0, 1))
    spectrum[0, 0] = 0
    return np.fft.irfft2(spectrum / gains, axes=(0, 1))[tuple(map(slice, counts.shape))]
