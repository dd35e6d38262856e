"""What a template can call: dice, fonts, texts and shapes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import cv2
import numpy as np
from markupsafe import Markup
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from sopaletras.values import NO_CELL, WILDCARD
from tools.synth.layout.fonts import SYMBOLS, Font, font_in
from tools.synth.texts import riddles, tables, wording, words
from tools.synth.texts.content import Content, make_content
from tools.synth.texts.puzzle import Truth, make_puzzle

Choice = TypeVar("Choice")
Rows = Sequence[Sequence[str]]


class Kit:
    ICONS = "☀☂☃☎☘♥♣♠✈✂✎✿❄☕⚓♞♫☺☁⚘✉⚽⚙☯♛❦☄⚐❀☠⚖☔♨✌"
    WILDCARDS = ("○", "○", "○", "_", "*", "★", "", "●", "□")
    DISGUISES = riddles.DISGUISES

    def __init__(
        self,
        rng: Generator,
        fonts: Sequence[Font],
        lang: str,
        forms: dict[str, float],
        variant: str,
        twists: frozenset[str],
    ) -> None:
        self._rng, self._fonts, self._forms, self._variant = rng, fonts, forms, variant
        self.lang, self.twists = lang, twists
        self.puzzles = list[Content]()
        self.used_fonts = dict.fromkeys([font_in(SYMBOLS)])

    def pick(self, *options: Choice) -> Choice:
        return words.pick(self._rng, options)

    def weighted(self, odds: dict[Choice, float]) -> Choice:
        return words.weighted(self._rng, odds)

    def uniform(self, low: float, high: float) -> float:
        return round(self._rng.uniform(low, high), 3)

    def count(self, low: int, high: int) -> int:
        return int(self._rng.integers(low, high + 1))

    def chance(self, share: float) -> bool:
        return bool(self._rng.random() < share)

    def clip(self, value: float, low: float, high: float) -> float:
        return max(min(value, high), low)

    def reseed(self, seed: int) -> str:
        """So that two things are laid out alike."""
        self._rng = np.random.default_rng(seed)
        return ""

    def any_font(self, style: str = "", subset: str = "", typed: bool = False) -> Font:
        """One that has the `subset` or, by default, the page's letters."""
        latin = "latin" if self.lang in words.OWN_LANGUAGES else "latin-ext"
        subset = subset or words.SCRIPTS.get(self.lang, latin)
        fitting = [
            font
            for font in self._fonts
            if style in font.style
            and font.has(subset)
            and (font.is_typewritten or not typed)
        ]
        return self.weighted({own: own.weight for own in fitting or [font_in(SYMBOLS)]})

    def face(self, font: Font) -> Markup:
        """Its CSS."""
        kin = (own for own in self._fonts if own.family == font.family)
        self.used_fonts.update(dict.fromkeys([font, *kin]))
        css = "font-family: '{}', '{}'; font-weight: {}; font-style: {};"
        return Markup(css.format(font.family, SYMBOLS.stem, *font.style.split("-")))

    def new_puzzle(
        self, odds: dict[str, float] | None = None, small: bool = False
    ) -> Content:
        """The page's next. `odds` are of the forms of list that suit the page."""
        suited = {form: odds[form] for form in odds or () if form in self._forms}
        forms = suited or self._forms
        form = self.puzzles[0].form if self.puzzles else self.weighted(forms)
        settings = (self.lang, form, self._variant, small, self.twists)
        return self.add(make_content(self._rng, *settings))

    def add(self, content: Content) -> Content:
        self.puzzles.append(replace(content, number=len(self.puzzles)))
        return self.puzzles[-1]

    def logo(self) -> Truth:
        size = (self.count(4, 7), self.count(4, 7))
        return make_puzzle(self._rng, size, ["WORD", "FUN", "PLAY", "SOPA"])

    def lookalike(self) -> Rows:
        return tables.lookalike(self._rng, self.lang)

    def printed_cells(self, truth: Truth) -> Rows:
        wildcard, rows = self.pick(*self.WILDCARDS), truth.tokens or truth.rows
        is_lower = self.chance(0.15) and "İ" not in "".join(truth.rows)
        # Among small letters, nobody could tell a ring from an o.
        wildcard = wildcard.replace("○", "●") if is_lower else wildcard

        def printed(text: str) -> str:
            text = (text.lower() if is_lower else text).replace("ẞ", "ß")
            return wildcard if text == WILDCARD else text

        return [list(map(printed, row)) for row in rows]

    def found_cells(self, truth: Truth) -> set[tuple[int, int]]:
        places = list(truth.words.values())[: self.count(1, 5)]
        return {cell for place in places for cell in place.cells}

    def phrase(self, kind: str, **given: object) -> str:
        return words.phrase(self._rng, self.lang, kind, **given)

    def rare_word(self, name_share: float = 0) -> str:
        return wording.rare_word(self._rng, self.lang, name_share)

    def like(self, model: str, text: str) -> str:
        """The text in the model's case."""
        if model.isupper():
            return text.upper()
        return text.title() if model.istitle() else text.lower()

    def clues_for(self, answers: Sequence[str]) -> list[str]:
        return riddles.clues_for(self._rng, answers, self.lang)

    def disguised(self, answers: Sequence[str], disguise: str) -> list[str]:
        return riddles.disguised(self._rng, answers, disguise)

    def curl(self) -> str:
        """The points of one stroke of a drawing, within 100 x 100."""
        reach = 100 * self.uniform(0.15, 0.7) ** 2
        angles = np.linspace(0, self.uniform(1, 6.3), 24) + self.uniform(0, 6.3)
        radii = reach * (1 + self.uniform(0, 0.3) * np.sin(angles * self.count(2, 8)))
        curve = np.stack([np.cos(angles), np.sin(angles) * self.uniform(0.3, 1)], 1)
        middle = 50 + self._rng.uniform(-1, 1, 2) * max(50 - reach, 0)
        return _points(middle + curve * radii[:, None])

    def hull(self, rows: Rows) -> str:
        """The points of an outline round a shaped grid, in cells."""
        centres = np.argwhere(np.array(rows) != NO_CELL)[:, ::-1] + 0.5
        reach = self.uniform(0.6, 1) * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        corners = np.float32(centres[:, None] + reach).reshape(-1, 2)
        return _points(cv2.convexHull(corners))

    def free_square(self, rows: Rows) -> tuple[int, int, int]:
        """The row and column of the largest square of no cells, and its side."""
        holes = np.uint8(np.array(rows) == NO_CELL)
        for side in range(min(holes.shape), 1, -1):
            fits = sliding_window_view(holes, (side, side)).all((2, 3))
            if fits.any():
                return *self.pick(*np.argwhere(fits).tolist()), side
        return 0, 0, 0


def _points(points: np.ndarray) -> str:
    return " ".join(f"{own:.2f}" for own in points.ravel())
