"""The type that a worksheet is set in."""

from collections.abc import Sequence
from dataclasses import replace

from numpy.random import Generator

from tools.synth.fonts import Font
from tools.synth.sheets.blocks import BLACK, Block, Pen, Run, paragraph
from tools.synth.sheets.grids import DEEPS, TINTS, WHITE
from tools.synth.words import OWN_LANGUAGES, SCRIPTS, pick, weighted

WIDTH = 500.0  # points, of the print


class Faces:
    """A page's fonts and colours."""

    def __init__(self, rng: Generator, fonts: Sequence[Font], lang: str) -> None:
        subset = SCRIPTS.get(lang, "latin" if lang in OWN_LANGUAGES else "latin-ext")
        fonts = [
            font
            for font in fonts
            if any(
                f"-{subset}-" in file.name or file.suffix == ".ttf"
                for file in font.files
            )
        ]
        self._rng, self._fonts = (
            rng,
            {(font.family, font.style): font for font in fonts},
        )
        self._weights = {font: font.weight for font in fonts}
        self.paper = weighted(
            rng,
            {WHITE: 20, (1, 0.98, 0.9): 2, pick(rng, TINTS): 1, pick(rng, DEEPS): 0.8},
        )
        self.ink = (
            WHITE
            if self.paper in DEEPS
            else weighted(rng, {BLACK: 12, (0.3, 0.3, 0.3): 1, DEEPS[1]: 1})
        )
        self.body = weighted(
            rng,
            {
                font: weight
                for font, weight in self._weights.items()
                if font.style == "400-normal"
            },
        )

    def any(self) -> Font:
        return (
            self.body
            if self._rng.random() < 0.55
            else weighted(self._rng, self._weights)
        )

    def styled(self, pen: Pen, style: str) -> Pen:
        """A family with no bold sets its bold words larger and underlined."""
        font = self._fonts.get((pen.font.family, style))
        return (
            replace(pen, font=font)
            if font
            else replace(pen, underlined=True)
            if style == "700-normal"
            else pen
        )

    def text(
        self,
        text: str,
        size: float,
        role: str,
        bold: float = 0,
        width: float = WIDTH,
        align: float = 0,
    ) -> Block:
        pen = Pen(self.any() if size > 12 else self.body, size, self.ink)
        pen = self.styled(pen, "700-normal") if self._rng.random() < bold else pen
        return paragraph([Run(text, pen, role)], width, 1.75, align)
