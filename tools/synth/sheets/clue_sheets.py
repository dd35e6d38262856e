"""Sheets that give clues, a theme or disguised words, from the model-written texts
beside this file.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from numpy.random import Generator

from tools.synth.fonts import Font
from tools.synth.puzzle import Truth, make_puzzle
from tools.synth.sheets.blocks import Block, Pen, Run, below, framed, paragraph, table
from tools.synth.sheets.content import Content
from tools.synth.sheets.grids import WHITE, set_grid
from tools.synth.sheets.riddles import disguised
from tools.synth.sheets.worksheet import Worksheet
from tools.synth.words import OWN_LANGUAGES, pick, weighted

WIDTH = 440.0  # points
COUNTS = {"en": "eight", "es": "ocho"}
ASKING = {
    "en": (
        "Find {count} {theme}.",
        "Circle {count} {theme} in the grid.",
        "There are {count} {theme} hidden here.",
    ),
    "es": (
        "Busca {count} {theme}.",
        "Encuentra {count} {theme} en la sopa de letras.",
        "Rodea los nombres de {count} {theme}.",
    ),
}
INSTRUCTIONS = {
    "en": "Work out each word, and look for it in the grid.",
    "es": "Averigua cada palabra y búscala en la sopa.",
}
LABELS = {"en": "Name:", "es": "Nombre:"}


# In the order that setters allow them. With few, hidden words often stand end to end.
SETTERS_WAYS = ((0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1))


@dataclass(frozen=True)
class Text:
    lang: str
    title: str  # or the theme
    words: list[str]
    clues: list[str]  # none for a theme


@cache
def texts(kind: str, is_reported: bool | None = None) -> list[Text]:
    """`kind` is clues, themes or lists.

    By default both halves come: the one that is fitted on, and the other.
    """
    data, found = (
        tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")),
        [],
    )
    for lang in OWN_LANGUAGES:
        for at, (title, body) in enumerate(data[lang][kind].items()):
            pairs = [
                part.split(": ", 1)
                for part in body.split(" | " if kind == "clues" else ", ")
            ]
            if is_reported in (None, at % 2 == 1):
                found.append(
                    Text(
                        lang,
                        title,
                        [own[0] for own in pairs],
                        [own[1] for own in pairs if own[1:]],
                    )
                )
    return found


def hide_all(rng: Generator, text: Text, spare: int = 0) -> Truth:
    """A grid that holds every word, with up to `spare` more rows than it needs."""
    side = max(
        10, *(len(word) + 1 for word in text.words), round((9 * len(text.words)) ** 0.5)
    ) + rng.integers(spare + 1)
    ways = SETTERS_WAYS[: pick(rng, (2, 2, 3, 4, 8, 8))]
    while len(
        (
            truth := make_puzzle(
                rng, (int(side),) * 2, text.words, text.lang, ways=ways
            )
        ).words
    ) < len(text.words):
        side += 0.1
    return truth


def make_clue_sheet(
    rng: Generator, fonts: Sequence[Font], text: Text, form: str
) -> Worksheet:
    """`form` is clues, themes, or one of the disguises."""
    truth = hide_all(rng, text, spare=3)
    font = weighted(
        rng, {font: font.weight for font in fonts if font.style == "400-normal"}
    )
    pen = Pen(font, rng.uniform(8, 10.5))
    instruction, title = INSTRUCTIONS[text.lang], text.title.capitalize()
    if form == "themes":
        count = pick(rng, (COUNTS[text.lang], "8"))
        instruction, title = (
            pick(rng, ASKING[text.lang]).format(count=count, theme=text.title),
            "Unit 4",
        )
        items = [f"{number}. {'_' * 12}" for number in range(1, 9)] * (
            rng.random() < 0.5
        )
    elif form == "clues":
        bullet, ending = (
            pick(rng, ("{}. ", "{}. ", "{}) ", "• ", "")),
            pick(rng, ("", " " + "_" * 9)),
        )
        items = [
            bullet.format(number) + clue + ending * ("_" not in clue)
            for number, clue in enumerate(text.clues, 1)
        ]
    else:
        items = disguised(
            rng,
            list(map(pick(rng, (str.upper, str.upper, str.lower)), text.words)),
            form,
        )
    parts = [
        _line(f"{LABELS[text.lang]} {'_' * 20}", pen),
        _line(title, Pen(font, 16)),
        paragraph([Run(instruction, pen)], WIDTH),
        *[set_grid(rng, truth, Pen(font, 12), 0), _columns(items, pen)][
            :: pick(rng, (1, 1, -1))
        ],
    ]
    content = Content(truth, text.title, text.words, [])
    return Worksheet(
        framed(below(parts, 2 * pen.size), 40),
        WHITE,
        [content],
        form,
        text.lang,
        pen.size,
    )


def _line(text: str, pen: Pen) -> Block:
    return Block(pen.width(text), 1.3 * pen.size, [Run(text, pen, y=pen.size)])


def _columns(items: Sequence[str], pen: Pen) -> Block:
    if not items:
        return Block()
    blocks = [
        _line(item, pen)
        if pen.width(item) < WIDTH
        else paragraph([Run(item, pen)], WIDTH)
        for item in items
    ]
    rows = (
        len(blocks) // 2
        if max(block.width for block in blocks) < WIDTH / 2.5
        else len(blocks)
    )
    return table(
        [blocks[at::rows] for at in range(rows)], (6 * pen.size, 0.9 * pen.size)
    )
