"""What stands round a puzzle and is no part of it: other exercises, menus, prose,
drawings and the facing page.
"""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.synth.sheets.blocks import (
    BLACK,
    Block,
    Pen,
    Run,
    below,
    beside,
    framed,
    paragraph,
    table,
    turned,
)
from tools.synth.sheets.grids import DEEPS, TINTS, WHITE
from tools.synth.sheets.wording import rare_word
from tools.synth.words import common_words, phrase, pick


@dataclass(frozen=True)
class Surroundings:
    rng: Generator
    lang: str
    pen: Pen
    bold: Pen
    entries: Sequence[str]  # of the puzzle, which the other print may mention
    twists: frozenset[str]

    def set_round(self, body: Block) -> Block:
        rng, size = self.rng, self.pen.size
        setters = {
            "exercises": self._exercise,
            "menus": self._menu,
            "drawings": self._drawings,
        }
        for twist, setter in setters.items():
            for _ in range(rng.integers(1, 4) if twist in self.twists else 0):
                parts = [setter(body.width), body][:: pick(rng, (1, -1))]
                body = below(parts, size * rng.uniform(1.5, 4), pick(rng, (0, 0.5)))
        if "prose" in self.twists:
            body = below([body, self._prose(body.width)], size * rng.uniform(1.5, 4))
        if "menus" in self.twists and rng.random() < 0.3:
            body = beside(
                [self._margin_note(), body][:: pick(rng, (1, -1))],
                size * rng.uniform(1, 4),
                rng.random(),
            )
        if "facing page" in self.twists:
            body = beside(
                [self._facing_page(body), body][:: pick(rng, (1, -1))],
                size * rng.uniform(4, 10),
            )
        return body

    def _words(self, count: int) -> list[str]:
        """Of another list, in one case.

        Now and then one of them is the puzzle's too.
        """
        rng = self.rng
        own_case = (
            str.upper
            if self.entries[0].isupper()
            else str.title
            if self.entries[0].istitle()
            else str.lower
        )
        case = pick(rng, (own_case, own_case, str.lower))
        sources = [
            pick(rng, common_words(self.lang)) if rng.random() < 0.5 else ""
            for _ in range(count)
        ]
        words = [word or rare_word(rng, self.lang) for word in sources]
        return [
            case(pick(rng, self.entries) if rng.random() < 0.03 else word)
            for word in words
        ]

    def _word(self, text: str, pen: Pen | None = None) -> Block:
        return paragraph([Run(text, pen or self.pen, "furniture")])

    def _exercise(self, width: float) -> Block:
        rng, size = self.rng, self.pen.size
        lead = pick(rng, ("", f"{rng.integers(1, 7)}. ", f"{rng.integers(1, 7)} "))
        task = paragraph(
            [
                Run(
                    lead + phrase(rng, self.lang, "tasks"),
                    pick(rng, (self.pen, self.bold)),
                    "instruction",
                )
            ]
        )
        words = self._words(int(rng.integers(4, 11)))
        if rng.random() < 0.45:
            dot = pick(rng, ("", "•"))
            pairs = zip(words[::2], words[1::2], strict=False)
            rows = [
                [self._word(f"{left} {dot}"), self._word(f"{dot} {right}".strip())]
                for left, right in pairs
            ]
            return below(
                [
                    task,
                    table(
                        rows, (size * rng.uniform(4, 14), size * rng.uniform(0.5, 1.4))
                    ),
                ],
                1.3 * size,
            )
        fill = pick(rng, (None, *TINTS))
        pen = replace(self.pen, colour=BLACK) if fill else self.pen
        joint = pick(rng, ("    ", "      ", ", ", " - ", " · "))
        bank = framed(
            paragraph([Run(joint.join(words), pen)], width * 0.9), 0.6 * size, fill=fill
        )
        sentences = [
            phrase(rng, self.lang, "sentences", word="________")
            for _ in range(rng.integers(0, 4))
        ]
        lines = [
            paragraph([Run(sentence, self.pen, "instruction")], width)
            for sentence in sentences
        ]
        return below([task, bank, *lines], size * rng.uniform(0.7, 1.4))

    def _menu(self, width: float) -> Block:
        """A row of a game's buttons, or of a web page's links."""
        rng, size = self.rng, self.pen.size
        fill, case = pick(rng, (None, None, *DEEPS[:3])), pick(rng, (str, str.upper))
        pen = replace(
            pick(rng, (self.pen, self.bold)), size=size * rng.uniform(0.7, 1.3)
        )
        texts = [
            phrase(rng, self.lang, "menus")
            if rng.random() < 0.7
            else rare_word(rng, self.lang, 0.3).title()
            for _ in range(rng.integers(1, 6))
        ]
        buttons = [
            self._word(case(text), replace(pen, colour=WHITE) if fill else pen)
            for text in texts
        ]
        if fill:
            buttons = [
                framed(button, 0.6 * size, fill=fill, stroke=None, radius=3)
                for button in buttons
            ]
        spare = width - sum(button.width for button in buttons)
        return beside(
            buttons, max(spare / len(buttons) * rng.uniform(0.2, 1), 1.5 * size)
        )

    def _margin_note(self) -> Block:
        note = self._word(
            phrase(self.rng, self.lang, "footers"),
            replace(self.pen, size=0.8 * self.pen.size),
        )
        return turned(note, pick(self.rng, (1, -1)))

    def _prose(self, width: float) -> Block:
        rng = self.rng
        count, pen = (
            int(rng.integers(1, 4)),
            replace(self.pen, size=self.pen.size * rng.uniform(0.65, 1)),
        )
        small = [
            word.lower()
            for word in phrase(rng, self.lang, "sentences").split()
            if len(word) < 5
        ] or ["a"]
        texts = [
            " ".join(
                pick(rng, (pick(rng, small), rare_word(rng, self.lang)))
                for _ in range(rng.integers(50, 110))
            )
            for _ in range(count)
        ]
        columns = [
            paragraph([Run(text, pen, "instruction")], width / count, 1.6)
            for text in texts
        ]
        return beside(columns, 2 * pen.size)

    def _drawings(self, width: float) -> Block:
        """Outlines to colour in, with their curls, eyes and hatching."""
        rng, height = self.rng, self.rng.uniform(30, 110)
        block = Block(width, height)
        for centre in rng.uniform(
            (height / 2, height / 2),
            (max(width - height / 2, height), height / 2),
            (3, 2),
        ):
            line_width = rng.uniform(0.5, 2.5)
            for _ in range(rng.integers(4, 22)):
                reach = height * rng.uniform(0.15, 0.7) ** 2
                angles = np.linspace(0, rng.uniform(1, 6.3), 24) + rng.uniform(0, 6.3)
                radii = reach * (
                    1 + rng.uniform(0, 0.3) * np.sin(angles * rng.integers(2, 9))
                )
                curve = (
                    np.stack([np.cos(angles), np.sin(angles) * rng.uniform(0.3, 1)], 1)
                    * radii[:, None]
                )
                points = (
                    centre + rng.uniform(-1, 1, 2) * max(height / 2 - reach, 0) + curve
                )
                fill = pick(rng, (None,) * 20 + (BLACK, BLACK, *TINTS, *DEEPS))
                block.draw(
                    "polygon" if fill else "line", points, fill=fill, width=line_width
                )
        return block

    def _facing_page(self, body: Block) -> Block:
        """A strip of another puzzle: a column or two of its grid, and one of its list,
        in this one's type.
        """
        rng, strip = self.rng, Block()
        own = [run for run in body.runs if run.role == "entry" and not run.turn]
        cells = [run for run in body.runs if run.role == "cell"]
        levels = sorted({round(run.y) for run in own})
        for level, word in zip(levels, self._words(len(levels)), strict=True):
            strip.put(self._word(word, own[0].pen), 0, level - own[0].pen.size)
        pitch = 2.1 * cells[0].pen.size
        for column in range(rng.integers(0, 3)):
            for level in np.arange(cells[0].y, cells[-1].y + 1, pitch):
                letter = Run(
                    pick(rng, string.ascii_uppercase), cells[0].pen, "cell", None, 0, 0
                )
                strip.put(Block(pitch, 0, [letter]), column * pitch, level)
        return strip
