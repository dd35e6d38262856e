"""Lay out a whole worksheet from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.synth.fonts import Font
from tools.synth.puzzle import make_puzzle
from tools.synth.sheets.banks import BANKS
from tools.synth.sheets.blocks import Block, Colour, Pen, below, beside, framed
from tools.synth.sheets.content import Content, make_content
from tools.synth.sheets.faces import WIDTH, Faces
from tools.synth.sheets.grids import LOOKALIKES, picture, set_grid, set_lookalike
from tools.synth.sheets.lists import FORMS
from tools.synth.sheets.puzzle_layout import PuzzleLayout
from tools.synth.sheets.surroundings import Surroundings
from tools.synth.words import OWN_LANGUAGES, phrase, pick, weighted

# What real pages do beyond the usual, each with the share of training pages that do it.
TWISTS = {
    "rare words": 0.55,
    "phrases": 0.3,
    "slips": 0.18,
    "touching": 0.1,
    "glued": 0.08,
    "spaced": 0.06,
    "faded": 0.06,
    "pills": 0.05,
    "part hidden": 0.07,
    "wrapped": 0.08,
    "sideways": 0.04,
    "banner": 0.08,
    "exercises": 0.1,
    "facing page": 0.06,
    "prose": 0.03,
    "menus": 0.15,
    "drawings": 0.2,
    "bonus": 0.07,
    "small grid": 0.3,
    "plain heading": 0.1,
    "small words": 0.12,
    "farewell": 0.12,
    "scattered": 0.05,
    "stamp": 0.05,
    "outlines": 0.04,
}


@dataclass(frozen=True)
class Recipe:
    """What to hold fixed. The rest is chosen at random."""

    form: str = ""  # of the list; or "lookalike" or "prose", for a page with no puzzle
    variant: str = ""
    lang: str = ""
    worn: bool = False
    # Of TWISTS or CROWDINGS, or "answer lines".
    twists: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Worksheet:
    page: Block
    paper: Colour
    puzzles: list[Content]  # in reading order
    form: str
    lang: str
    smallest: float  # the height of a capital, in the list or the grid


def random_twists(rng: Generator) -> frozenset[str]:
    return frozenset(twist for twist, share in TWISTS.items() if rng.random() < share)


def make_worksheet(
    seed: int, fonts: Sequence[Font], recipe: Recipe = Recipe()
) -> Worksheet:
    rng = np.random.default_rng(seed)
    lang = (
        recipe.lang
        or {"syllables": "es", "digraphs": pick(rng, ("es", "nl"))}.get(recipe.variant)
        or pick(rng, OWN_LANGUAGES)
    )
    is_plain = lang in OWN_LANGUAGES and not recipe.variant
    has_own_form = not recipe.twists.isdisjoint((*BANKS, "sideways"))
    form = recipe.form or "columns" * has_own_form
    form = form or weighted(
        rng, FORMS if is_plain else {"columns": 8, "run-on": 1, "captions": 0.5}
    )
    faces, size, align = (
        Faces(rng, fonts, lang),
        rng.uniform(7, 11),
        pick(rng, (0, 0.5, 0.5)),
    )
    copies = (
        weighted(
            rng,
            {
                1: 22,
                2: 1.5 * (form not in ("long", "paragraph")),
                4: 8 * (form == "none"),
            },
        )
        if is_plain
        else 1
    )
    contents, titles = list[Content](), list[str]()
    for _ in range(copies if form in FORMS else 0):
        title = phrase(rng, lang, "titles", theme="\1", word="\2")
        is_twin = bool(contents) and form != "none" and rng.random() < 0.4
        content = (
            contents[0]
            if is_twin
            else make_content(
                rng,
                lang,
                form,
                recipe.variant,
                copies > 1,
                tuple(word.upper() for word in title.split() if word.isalpha()),
                recipe.twists,
            )
        )
        title = title.replace("\1", content.theme).replace(
            "\2", pick(rng, content.words).lower()
        )
        contents, titles = (
            [*contents, content],
            [*titles, pick(rng, (str, str.upper, str.title))(title)],
        )
    is_side_by_side = copies > 2 or (copies == 2 and rng.random() < 0.4)
    width, layout = WIDTH / (1 + is_side_by_side * 0.8), int(rng.integers(2**31))
    parts = []
    for number, (content, title) in enumerate(zip(contents, titles, strict=True)):
        # So that a page's puzzles are laid out alike.
        alike = np.random.default_rng(layout)
        setting = PuzzleLayout(
            alike,
            faces,
            content,
            form,
            lang,
            recipe.twists,
            recipe.worn,
            size,
            width,
            align,
        )
        parts.append(setting.block(number, title))
    gap = size * rng.uniform(3.5, 6)
    body = below(
        [
            beside(parts[at : at + 1 + is_side_by_side], gap)
            for at in range(0, len(parts), 1 + is_side_by_side)
        ],
        gap,
    )
    if form == "lookalike":
        title = faces.text(phrase(rng, lang, "categories"), 16, "heading")
        body = below(
            [
                title,
                set_lookalike(
                    rng, pick(rng, LOOKALIKES), Pen(faces.any(), 13, faces.ink), lang
                ),
            ],
            gap,
            0.5,
        )
    elif form == "prose":
        body = below(
            [
                _prose(rng, faces, lang, size, WIDTH * rng.uniform(0.5, 1), 14)
                for _ in range(3)
            ],
            gap,
        )
    if recipe.twists and contents:
        pen = Pen(faces.body, size, faces.ink)
        around = Surroundings(
            rng,
            lang,
            pen,
            faces.styled(pen, "700-normal"),
            contents[0].words,
            recipe.twists,
        )
        body = around.set_round(body)
    page = _with_furniture(rng, faces, body, lang, size, align)
    page = framed(
        page, pick(rng, (rng.uniform(25, 60), rng.uniform(25, 60), rng.uniform(14, 25)))
    )
    page.height = (
        max(page.height, page.width * 1.35) if rng.random() < 0.3 else page.height
    )
    listed = [
        replace(content, words=[]) if form in ("none", "clues") else content
        for content in contents
    ]
    smallest = min(
        (run.pen.size for run in page.runs if run.role in ("entry", "cell")),
        default=size,
    )
    return Worksheet(page, faces.paper, listed, form, lang, smallest)


def _prose(
    rng: Generator, faces: Faces, lang: str, size: float, width: float, sentences: int
) -> Block:
    text = " ".join(
        phrase(rng, lang, "sentences") for _ in range(rng.integers(2, sentences))
    )
    return faces.text(
        pick(rng, (str, str, str, str.upper))(text), size, "instruction", width=width
    )


def _with_furniture(
    rng: Generator, faces: Faces, body: Block, lang: str, size: float, align: float
) -> Block:
    def row(kind: str, ending: str = "") -> Block:
        scale = rng.uniform(0.65, 1.1)
        parts = [
            faces.text(phrase(rng, lang, kind) + ending, size * scale, "furniture")
            for _ in range(rng.integers(1, 4))
        ]
        return beside(
            parts,
            max(
                (body.width - sum(part.width for part in parts))
                / len(parts)
                * rng.uniform(0.2, 1),
                2 * size,
            ),
        )

    top = [row("labels", " " + "_" * rng.integers(6, 18))] * (rng.random() < 0.5) + [
        row("footers")
    ] * (rng.random() < 0.12)
    if rng.random() < 0.04:
        logo = make_puzzle(
            rng, tuple(rng.integers(4, 8, 2)), ["WORD", "FUN", "PLAY", "SOPA"]
        )
        top = [
            beside(
                [
                    set_grid(
                        rng, logo, Pen(faces.any(), 5, faces.ink), "logo", worn=True
                    ),
                    *top[:1],
                ],
                2 * size,
            ),
            *top[1:],
        ]
    art = [
        beside(
            [picture(rng, rng.uniform(30, 90)) for _ in range(rng.integers(1, 5))],
            rng.uniform(10, 60),
        )
    ] * (rng.random() < 0.25)
    story = [_prose(rng, faces, lang, size * rng.uniform(0.8, 1), body.width, 6)] * (
        rng.random() < 0.07
    )
    middle = [*art, body, *story] if rng.random() < 0.5 else [*story, body, *art]
    page = below([*top, *middle], size * rng.uniform(1.2, 3), align)
    return below(
        [page, *[row("footers")] * (rng.random() < 0.6)],
        size * pick(rng, (rng.uniform(1.5, 4), rng.uniform(3, 14))),
        pick(rng, (0, 0.5, 1)),
    )
