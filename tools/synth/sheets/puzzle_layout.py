"""Lay out one puzzle of a worksheet: its title, its instructions, its grid and its
list.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.synth.sheets.banks import (
    BANKS,
    banner,
    fade_some,
    set_round_grid,
    stamp_over,
)
from tools.synth.sheets.blocks import (
    BLACK,
    Block,
    Pen,
    Run,
    below,
    beside,
    framed,
    paragraph,
)
from tools.synth.sheets.content import Content
from tools.synth.sheets.crowding import trimmed, with_labels
from tools.synth.sheets.faces import WIDTH, Faces
from tools.synth.sheets.grids import DEEPS, TINTS, WHITE, set_grid
from tools.synth.sheets.lists import Listing, set_list
from tools.synth.sheets.riddles import DISGUISES
from tools.synth.words import phrase, pick, weighted

NO_LIST = ("none", "clues", *DISGUISES)
WORDY = ("paragraph", "sentence", "definitions", "answers", "long")
PLAIN_HEADINGS = {
    "en": (
        "words",
        "words",
        "word list",
        "word bank",
        "vocabulary",
        "find",
        "clues",
        "hidden words",
    ),
    "es": (
        "palabras",
        "palabras",
        "vocabulario",
        "busca",
        "encuentra",
        "pistas",
        "lista",
        "palabras ocultas",
    ),
}
FAREWELLS = {
    "en": (
        "Good luck!",
        "Good luck",
        "Have fun!",
        "Enjoy!",
        "Well done!",
        "Happy hunting",
        "You can do it!",
    ),
    "es": (
        "¡Suerte!",
        "Buena suerte",
        "¡Ánimo!",
        "¡Diviértete!",
        "¡Muy bien!",
        "¡A buscar!",
        "Tú puedes",
    ),
}


@dataclass(frozen=True)
class PuzzleLayout:
    rng: Generator
    faces: Faces
    content: Content
    form: str  # of the list
    lang: str
    twists: frozenset[str]
    worn: bool
    size: float  # of the body's type
    width: float
    align: float

    def block(self, number: int, title: str) -> Block:
        rng, where = self.rng, self._list_place()
        is_beside = where in ("left", "right", "sides")
        grid = self._grid(number, is_beside=is_beside)
        pen = self._list_pen()
        room = self._list_room(grid, is_beside=is_beside)
        is_tight = "tight list" in self.twists
        if is_tight:
            pen = self._like_the_cells(pen, grid)
            room = room if is_beside else grid.width * rng.uniform(0.7, 1.05)
        panel = pick(rng, (None,) * 14 + ("box", "box", "tint", "deep"))
        pen = replace(
            pen, colour={"tint": BLACK, "deep": WHITE}.get(panel or "", pen.colour)
        )
        listing = self._listing(number, pen, room)

        if self.form == "columns" and "sideways" in self.twists and not panel:
            grid, words = set_round_grid(listing, grid), Block()
        else:
            words = self._entries(listing)
        self._wear(words)
        first = Block()
        if (
            where in ("sides", "ends")
            and self.form in ("columns", "captions")
            and words.runs
            and not panel
        ):
            first, words = _halves(words)
        if "stamp" in self.twists and words.height:
            stamp_over(listing, words)
        words = self._with_farewell(self._with_heading(words, listing, room), listing)
        if panel and words.height:
            words = self._on_panel(words, panel)

        gap = self.size * rng.uniform(0.3, 3.5)
        if is_tight:
            grid, gap = trimmed(grid), pen.size * rng.uniform(0.25, 1.5)
        order = (
            [words, grid, first] if where in ("above", "left") else [first, grid, words]
        )
        if is_beside:
            return self._with_texts(
                beside(order, gap, pick(rng, (0.1, 0.1, 0.5))), title
            )
        return self._with_texts(
            below(order, gap, pick(rng, (0.5, 0.5, self.align))), title
        )

    def _list_place(self) -> str:
        places: dict[str, float] = {"below": 10, "above": 3}
        if self.form not in WORDY and self.width >= WIDTH:
            places |= {"right": 4, "left": 1.5, "sides": 0.5, "ends": 0.5}
        return weighted(self.rng, places)

    def _grid(self, number: int, *, is_beside: bool) -> Block:
        rng, truth = self.rng, self.content.truth
        tight = not truth.tokens and rng.random() < 0.07
        width = self.width * rng.uniform(0.62, 0.95) * (0.75 if is_beside else 1)
        letter = min(width / len(truth.rows[0]) / (3 if truth.tokens else 2.2), 17)
        if "small grid" in self.twists:
            letter *= rng.uniform(0.4, 0.8)
        worn = (self.worn or self.form == "none") and rng.random() < 0.75
        pen = Pen(self.faces.any(), max(letter, 5.5), self.faces.ink)
        if "outlines" in self.twists:
            pen = replace(self.faces.styled(pen, "700-normal"), outlined=True)
            pen = replace(pen, underlined=False)
        grid = set_grid(rng, truth, pen, number, worn, tight)
        return with_labels(rng, grid, pen) if "numbered" in self.twists else grid

    def _like_the_cells(self, pen: Pen, grid: Block) -> Pen:
        cell = next(run.pen for run in grid.runs if run.role == "cell")
        font = pick(self.rng, (cell.font, cell.font, pen.font))
        return replace(pen, font=font, size=cell.size * self.rng.uniform(0.6, 1.05))

    def _list_pen(self) -> Pen:
        rng, is_wordy = self.rng, self.form in WORDY
        font = self.faces.body if is_wordy else self.faces.any()
        size = rng.uniform(4.5, 6) if self.form == "long" else self.size
        tracking = pick(rng, (0,) * 25 + (0.15, 0.4)) * (not is_wordy)
        if "spaced" in self.twists and not is_wordy:
            tracking = rng.uniform(0.25, 0.9)
        return Pen(font, size, self.faces.ink, tracking)

    def _list_room(self, grid: Block, *, is_beside: bool) -> float:
        if is_beside:
            return self.size * self.rng.uniform(12, 24)
        room = max(grid.width, self.width * self.rng.uniform(0.7, 1))
        return (
            self.width * self.rng.uniform(0.9, 1.3)
            if "small grid" in self.twists
            else room
        )

    def _listing(self, number: int, pen: Pen, room: float) -> Listing:
        bold, italic = (
            self.faces.styled(pen, "700-normal"),
            self.faces.styled(pen, "400-italic"),
        )
        words, translations = self.content.words, self.content.translations
        return Listing(
            self.rng,
            number,
            words,
            translations,
            self.lang,
            pen,
            bold,
            italic,
            room,
            self.twists,
        )

    def _entries(self, listing: Listing) -> Block:
        banks = sorted(self.twists & BANKS.keys())
        if self.form == "columns" and banks:
            return BANKS[banks[0]](listing)
        return Block() if self.form == "none" else set_list(listing, self.form)

    def _wear(self, words: Block) -> None:
        if "faded" in self.twists:
            fade_some(self.rng, words)
        if self.worn:
            _cross_off(self.rng, words)

    def _with_heading(self, words: Block, listing: Listing, room: float) -> Block:
        rng, heading = self.rng, Block()
        if "plain heading" in self.twists and self.form == "columns":
            words = _under_plain_heading(rng, words, self.lang)
        elif self.form not in ("none", "sentence", "paragraph") and rng.random() < 0.4:
            pen = pick(rng, (listing.bold, listing.bold, listing.bold, listing.pen))
            pen = replace(pen, size=listing.pen.size * pick(rng, (1, 1, 1.15, 1.4)))
            text = phrase(rng, self.lang, "headings", theme=self.content.theme)
            heading = paragraph([Run(text, pen, "heading")], max(room, words.width))
        if "banner" in self.twists and words.height:
            heading = banner(listing, self.content.theme, words.width)
        return below(
            [heading, words], self.size * rng.uniform(0.6, 2), pick(rng, (0, 0.5))
        )

    def _with_farewell(self, words: Block, listing: Listing) -> Block:
        if (
            "farewell" not in self.twists
            or not words.height
            or self.lang not in FAREWELLS
        ):
            return words
        rng = self.rng
        wish = pick(rng, (str, str, str.upper))(pick(rng, FAREWELLS[self.lang]))
        pen = pick(rng, (listing.pen, listing.pen, listing.bold))
        farewell = paragraph([Run(wish, pen, "instruction")])
        return below(
            [words, farewell], self.size * rng.uniform(0.7, 3), pick(rng, (0, 0.5, 1))
        )

    def _on_panel(self, words: Block, panel: str) -> Block:
        rng = self.rng
        fill = {"tint": pick(rng, TINTS), "deep": pick(rng, DEEPS)}.get(panel)
        margin, stroke = (
            self.size * rng.uniform(0.8, 2),
            None if fill else self.faces.ink,
        )
        return framed(words, margin, fill=fill, stroke=stroke, radius=pick(rng, (0, 6)))

    def _with_texts(self, whole: Block, title: str) -> Block:
        rng, width = self.rng, max(self.width, whole.width)
        *firsts, last = [self._instruction(width) for _ in range(3)]
        above = [text for text in firsts if rng.random() < 0.33]
        under = [last] if rng.random() < 0.25 else []
        if rng.random() < 0.03 and self.form not in NO_LIST:
            under += self._answers()
        head = self.faces.text(
            title, self.size * rng.uniform(1.2, 2.8), "heading", 0.5, width, self.align
        )
        heads = [head] if rng.random() < 0.9 else []
        return below(
            [*heads, *above, whole, *under],
            self.size * rng.uniform(0.9, 2.6),
            self.align,
        )

    def _instruction(self, width: float) -> Block:
        rng, words = self.rng, self.content.words
        text = phrase(
            rng, self.lang, "instructions", word=pick(rng, words).lower(), n=len(words)
        )
        return self.faces.text(
            text,
            self.size * rng.uniform(0.8, 1.1),
            "instruction",
            0.1,
            width,
            self.align,
        )

    def _answers(self) -> list[Block]:
        """A gap, and a key in small print."""
        rng, places = self.rng, self.content.truth.words.items()
        answers = ", ".join(
            f"{word} {pick(rng, ('E', 'SE', 'N', 'W'))} @ {place.start}"
            for word, place in places
        )
        gap = Block(1, self.size * rng.uniform(1, 9))
        text = f"{phrase(rng, self.lang, 'keys')} {answers}"
        return [
            gap,
            self.faces.text(
                text, self.size * rng.uniform(0.5, 0.8), "instruction", width=self.width
            ),
        ]


def _under_plain_heading(rng: Generator, words: Block, lang: str) -> Block:
    """The list under a heading that only its wording tells from one more entry."""
    entries = [run for run in words.runs if run.role == "entry"]
    levels = sorted({run.y for run in entries})
    if len(levels) < 2:
        return words
    first = min(entries, key=lambda run: (run.y, run.x))
    case = str.upper if first.text.isupper() else str.capitalize
    heading = Run(
        case(pick(rng, PLAIN_HEADINGS.get(lang, PLAIN_HEADINGS["en"]))),
        first.pen,
        "heading",
        None,
        first.x,
        first.y,
    )
    block = Block(words.width, 0, [heading])
    block.put(words, 0, levels[1] - levels[0])
    return block


def _halves(words: Block) -> tuple[Block, Block]:
    """The list cut in two between its rows, for each side of the grid.

    A ruled or wrapped one stays whole.
    """
    tops = sorted({run.y for run in words.runs if run.role == "entry"})
    level = tops[(len(tops) - 1) // 2] + 0.5
    sides = [
        {run.item for run in words.runs if run.item and (run.y < level) == upper}
        for upper in (True, False)
    ]
    if words.shapes or not all(sides) or sides[0] & sides[1]:
        return Block(), words
    upper, lower = (
        Block(words.width, level + 3, [run for run in words.runs if run.y < level]),
        Block(),
    )
    lower.put(
        Block(words.width, words.height, [run for run in words.runs if run.y >= level]),
        0,
        -level,
    )
    return upper, lower


def _cross_off(rng: Generator, words: Block) -> None:
    tool, colour, share = (
        pick(rng, ("strike", "strike", "underline", "tick")),
        pick(rng, (None, *DEEPS[:2])),
        rng.uniform(0.3, 1),
    )
    for run in [
        run
        for run in words.runs
        if run.role == "entry" and (run.item[1] * 0.618) % 1 < share
    ]:
        (left, _), (right, _), *_ = run.corners
        size, style = (
            run.pen.size,
            {
                "stroke": colour or run.pen.colour,
                "width": run.pen.size * rng.uniform(0.06, 0.12),
            },
        )
        if tool == "tick":
            words.draw(
                "line",
                np.array([(0.4, -0.5), (0.7, 0), (1.3, -1.1)]) * size + (right, run.y),
                **style,
            )
        else:
            levels = run.y + size * (
                (0.2 if tool == "underline" else -0.42)
                + rng.normal(0, 0.05, 2) * bool(colour)
            )
            words.draw(
                "line",
                [(left - 0.2 * size, levels[0]), (right + 0.2 * size, levels[1])],
                **style,
            )
