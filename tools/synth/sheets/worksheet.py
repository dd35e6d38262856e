"""Lay out a whole worksheet from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.synth.fonts import Font
from tools.synth.puzzle import make_puzzle
from tools.synth.sheets.banks import BANKS, banner, fade_some, set_round_grid
from tools.synth.sheets.blocks import BLACK, Block, Colour, Pen, Run, below, beside, framed, paragraph
from tools.synth.sheets.content import Content, make_content
from tools.synth.sheets.grids import DEEPS, LOOKALIKES, TINTS, WHITE, picture, set_grid, set_lookalike
from tools.synth.sheets.lists import FORMS, Listing, set_list
from tools.synth.sheets.riddles import DISGUISES
from tools.synth.sheets.surroundings import Surroundings
from tools.synth.words import OWN_LANGUAGES, SCRIPTS, phrase, pick, weighted

WIDTH = 500.0  # points, of the print
NO_LIST = ("none", "clues", *DISGUISES)
# What real pages do beyond the usual, each with the share of training pages that do it.
TWISTS = {
    "rare words": 0.55, "phrases": 0.3, "slips": 0.12, "touching": 0.1, "glued": 0.08, "spaced": 0.06, "faded": 0.06,
    "pills": 0.05, "part hidden": 0.07, "wrapped": 0.08, "sideways": 0.04, "banner": 0.08, "exercises": 0.1,
    "facing page": 0.06, "prose": 0.03, "menus": 0.15, "drawings": 0.2, "bonus": 0.07, "small grid": 0.3,
    "plain heading": 0.1, "small words": 0.12, "farewell": 0.12,
}  # fmt: skip
PLAIN_HEADINGS = {
    "en": ("words", "words", "word list", "word bank", "vocabulary", "find", "clues", "hidden words"),
    "es": ("palabras", "palabras", "vocabulario", "busca", "encuentra", "pistas", "lista", "palabras ocultas"),
}
FAREWELLS = {
    "en": ("Good luck!", "Good luck", "Have fun!", "Enjoy!", "Well done!", "Happy hunting", "You can do it!"),
    "es": ("¡Suerte!", "Buena suerte", "¡Ánimo!", "¡Diviértete!", "¡Muy bien!", "¡A buscar!", "Tú puedes"),
}


@dataclass(frozen=True)
class Recipe:
    """What to hold fixed. The rest is chosen at random."""

    form: str = ""  # of the list; or "lookalike" or "prose", for a page with no puzzle
    variant: str = ""
    lang: str = ""
    worn: bool = False
    twists: frozenset[str] = frozenset()  # of TWISTS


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


class _Type:
    """A page's fonts and colours."""

    def __init__(self, rng: Generator, fonts: Sequence[Font], lang: str) -> None:
        subset = SCRIPTS.get(lang, "latin" if lang in OWN_LANGUAGES else "latin-ext")
        fonts = [
            font for font in fonts if any(f"-{subset}-" in file.name or file.suffix == ".ttf" for file in font.files)
        ]
        self._rng, self._fonts = rng, {(font.family, font.style): font for font in fonts}
        self._weights = {font: font.weight for font in fonts}
        self.paper = weighted(rng, {WHITE: 20, (1, 0.98, 0.9): 2, pick(rng, TINTS): 1, pick(rng, DEEPS): 0.8})
        self.ink = WHITE if self.paper in DEEPS else weighted(rng, {BLACK: 12, (0.3, 0.3, 0.3): 1, DEEPS[1]: 1})
        self.body = weighted(
            rng, {font: weight for font, weight in self._weights.items() if font.style == "400-normal"}
        )

    def any(self) -> Font:
        return self.body if self._rng.random() < 0.55 else weighted(self._rng, self._weights)

    def styled(self, pen: Pen, style: str) -> Pen:
        """A family with no bold sets its bold words larger and underlined."""
        font = self._fonts.get((pen.font.family, style))
        return replace(pen, font=font) if font else replace(pen, underlined=True) if style == "700-normal" else pen

    def text(self, text: str, size: float, role: str, bold: float = 0, width: float = WIDTH, align: float = 0) -> Block:
        pen = Pen(self.any() if size > 12 else self.body, size, self.ink)
        pen = self.styled(pen, "700-normal") if self._rng.random() < bold else pen
        return paragraph([Run(text, pen, role)], width, 1.75, align)


def make_worksheet(seed: int, fonts: Sequence[Font], recipe: Recipe = Recipe()) -> Worksheet:  # noqa: B008
    rng = np.random.default_rng(seed)
    lang = (
        recipe.lang
        or {"syllables": "es", "digraphs": pick(rng, ("es", "nl"))}.get(recipe.variant)
        or pick(rng, OWN_LANGUAGES)
    )
    is_plain = lang in OWN_LANGUAGES and not recipe.variant
    has_own_form = not recipe.twists.isdisjoint((*BANKS, "sideways"))
    form = recipe.form or "columns" * has_own_form
    form = form or weighted(rng, FORMS if is_plain else {"columns": 8, "run-on": 1, "captions": 0.5})
    faces, size, align = _Type(rng, fonts, lang), rng.uniform(7, 11), pick(rng, (0, 0.5, 0.5))
    copies = (
        weighted(rng, {1: 22, 2: 1.5 * (form not in ("long", "paragraph")), 4: 8 * (form == "none")}) if is_plain else 1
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
        title = title.replace("\1", content.theme).replace("\2", pick(rng, content.words).lower())
        contents, titles = [*contents, content], [*titles, pick(rng, (str, str.upper, str.title))(title)]
    is_side_by_side = copies > 2 or (copies == 2 and rng.random() < 0.4)
    width, layout = WIDTH / (1 + is_side_by_side * 0.8), int(rng.integers(2**31))
    parts = [
        _set_puzzle(np.random.default_rng(layout), faces, at, content, title, form, lang, recipe, size, width, align)
        for at, (content, title) in enumerate(zip(contents, titles, strict=True))
    ]
    gap = size * rng.uniform(3.5, 6)
    body = below(
        [beside(parts[at : at + 1 + is_side_by_side], gap) for at in range(0, len(parts), 1 + is_side_by_side)], gap
    )
    if form == "lookalike":
        title = faces.text(phrase(rng, lang, "categories"), 16, "heading")
        body = below(
            [title, set_lookalike(rng, pick(rng, LOOKALIKES), Pen(faces.any(), 13, faces.ink), lang)], gap, 0.5
        )
    elif form == "prose":
        body = below([_prose(rng, faces, lang, size, WIDTH * rng.uniform(0.5, 1), 14) for _ in range(3)], gap)
    if recipe.twists and contents:
        pen = Pen(faces.body, size, faces.ink)
        around = Surroundings(rng, lang, pen, faces.styled(pen, "700-normal"), contents[0].words, recipe.twists)
        body = around.set_round(body)
    page = _with_furniture(rng, faces, body, lang, size, align)
    page = framed(page, pick(rng, (rng.uniform(25, 60), rng.uniform(25, 60), rng.uniform(14, 25))))
    page.height = max(page.height, page.width * 1.35) if rng.random() < 0.3 else page.height
    listed = [replace(content, words=[]) if form in NO_LIST else content for content in contents]
    smallest = min((run.pen.size for run in page.runs if run.role in ("entry", "cell")), default=size)
    return Worksheet(page, faces.paper, listed, form, lang, smallest)


def _prose(rng: Generator, faces: _Type, lang: str, size: float, width: float, sentences: int) -> Block:
    text = " ".join(phrase(rng, lang, "sentences") for _ in range(rng.integers(2, sentences)))
    return faces.text(pick(rng, (str, str, str, str.upper))(text), size, "instruction", width=width)


def _set_puzzle(
    rng: Generator,
    faces: _Type,
    number: int,
    content: Content,
    title: str,
    form: str,
    lang: str,
    recipe: Recipe,
    size: float,
    width: float,
    align: float,
) -> Block:
    columns, is_wordy = (
        len(content.truth.rows[0]),
        form in ("paragraph", "sentence", "definitions", "answers", "long", "clues"),
    )
    where = weighted(
        rng,
        {
            "below": 10,
            "above": 3,
            **({} if is_wordy or width < WIDTH else {"right": 4, "left": 1.5, "sides": 0.5, "ends": 0.5}),
        },
    )
    is_beside, tight = where in ("left", "right", "sides"), not content.truth.tokens and rng.random() < 0.07
    letter = min(
        width * rng.uniform(0.62, 0.95) * (0.75 if is_beside else 1) / columns / (3 if content.truth.tokens else 2.2),
        17,
    )
    if "small grid" in recipe.twists:
        letter *= rng.uniform(0.4, 0.8)
    worn = (recipe.worn or form == "none") and rng.random() < 0.75
    grid = set_grid(rng, content.truth, Pen(faces.any(), max(letter, 5.5), faces.ink), number, worn, tight)
    pen = Pen(
        faces.body if is_wordy else faces.any(),
        rng.uniform(4.5, 6) if form == "long" else size,
        faces.ink,
        pick(rng, (0,) * 25 + (0.15, 0.4)) * (not is_wordy),
    )
    if "spaced" in recipe.twists and not is_wordy:
        pen = replace(pen, tracking=rng.uniform(0.25, 0.9))
    room = size * rng.uniform(12, 24) if is_beside else max(grid.width, width * rng.uniform(0.7, 1))
    if "small grid" in recipe.twists and not is_beside:
        room = width * rng.uniform(0.9, 1.3)
    panel = pick(rng, (None,) * 14 + ("box", "box", "tint", "deep"))
    pen = replace(pen, colour={"tint": BLACK, "deep": WHITE}.get(panel or "", pen.colour))
    listing = Listing(
        rng,
        number,
        content.words,
        content.translations,
        lang,
        pen,
        faces.styled(pen, "700-normal"),
        faces.styled(pen, "400-italic"),
        room,
        recipe.twists,
    )
    words = Block()
    if form == "columns" and "sideways" in recipe.twists and not panel:
        grid = set_round_grid(listing, grid)
    elif form == "columns" and (banks := sorted(recipe.twists & BANKS.keys())):
        words = BANKS[banks[0]](listing)
    elif form != "none":
        words = set_list(listing, form)
    if "faded" in recipe.twists:
        fade_some(rng, words)
    if recipe.worn:
        _cross_off(rng, words)
    first = Block()
    if where in ("sides", "ends") and form in ("columns", "captions") and words.runs and not panel:
        first, words = _halves(words)
    heading = Block()
    if "plain heading" in recipe.twists and form == "columns":
        words = _under_plain_heading(rng, words, lang)
    elif form not in ("none", "sentence", "paragraph") and rng.random() < 0.4:
        own = replace(
            pick(rng, (listing.bold, listing.bold, listing.bold, pen)), size=pen.size * pick(rng, (1, 1, 1.15, 1.4))
        )
        heading = paragraph(
            [Run(phrase(rng, lang, "headings", theme=content.theme), own, "heading")], max(room, words.width)
        )
    if "banner" in recipe.twists and words.height:
        heading = banner(listing, content.theme, words.width)
    words = below([heading, words], size * rng.uniform(0.6, 2), pick(rng, (0, 0.5)))
    if "farewell" in recipe.twists and words.height and lang in FAREWELLS:
        wish = pick(rng, (str, str, str.upper))(pick(rng, FAREWELLS[lang]))
        farewell = paragraph([Run(wish, pick(rng, (pen, pen, listing.bold)), "instruction")])
        words = below([words, farewell], size * rng.uniform(0.7, 3), pick(rng, (0, 0.5, 1)))
    if panel and words.height:
        fill = {"tint": pick(rng, TINTS), "deep": pick(rng, DEEPS)}.get(panel)
        words = framed(
            words, size * rng.uniform(0.8, 2), fill=fill, stroke=None if fill else faces.ink, radius=pick(rng, (0, 6))
        )
    gap, order = size * rng.uniform(0.3, 3.5), [first, grid, words][:: -1 if where in ("above", "left") else 1]
    whole = (
        beside(order, gap, pick(rng, (0.1, 0.1, 0.5))) if is_beside else below(order, gap, pick(rng, (0.5, 0.5, align)))
    )
    extras = [
        faces.text(
            phrase(rng, lang, "instructions", word=pick(rng, content.words).lower(), n=len(content.words)),
            size * rng.uniform(0.8, 1.1),
            "instruction",
            0.1,
            max(width, whole.width),
            align,
        )
        for _ in range(3)
    ]
    above, under = (
        [extra for extra in own if rng.random() < share] for own, share in ((extras[:2], 0.33), (extras[2:], 0.25))
    )
    if rng.random() < 0.03 and form not in NO_LIST:
        answers = ", ".join(
            f"{word} {pick(rng, ('E', 'SE', 'N', 'W'))} @ {place.start}" for word, place in content.truth.words.items()
        )
        under += [
            Block(1, size * rng.uniform(1, 9)),
            faces.text(
                f"{phrase(rng, lang, 'keys')} {answers}", size * rng.uniform(0.5, 0.8), "instruction", width=width
            ),
        ]
    heads = [faces.text(title, size * rng.uniform(1.2, 2.8), "heading", 0.5, max(width, whole.width), align)] * (
        rng.random() < 0.9
    )
    return below([*heads, *above, whole, *under], size * rng.uniform(0.9, 2.6), align)


def _under_plain_heading(rng: Generator, words: Block, lang: str) -> Block:
    """The list under a heading that only its wording tells from one more entry."""
    entries = [run for run in words.runs if run.role == "entry"]
    levels = sorted({run.y for run in entries})
    if len(levels) < 2:
        return words
    first = min(entries, key=lambda run: (run.y, run.x))
    case = str.upper if first.text.isupper() else str.capitalize
    heading = Run(
        case(pick(rng, PLAIN_HEADINGS.get(lang, PLAIN_HEADINGS["en"]))), first.pen, "heading", None, first.x, first.y
    )
    block = Block(words.width, 0, [heading])
    block.put(words, 0, levels[1] - levels[0])
    return block


def _halves(words: Block) -> tuple[Block, Block]:
    """The list cut in two between its rows, for each side of the grid. A ruled or wrapped one stays whole."""
    tops = sorted({run.y for run in words.runs if run.role == "entry"})
    level = tops[(len(tops) - 1) // 2] + 0.5
    sides = [{run.item for run in words.runs if run.item and (run.y < level) == upper} for upper in (True, False)]
    if words.shapes or not all(sides) or sides[0] & sides[1]:
        return Block(), words
    upper, lower = Block(words.width, level + 3, [run for run in words.runs if run.y < level]), Block()
    lower.put(Block(words.width, words.height, [run for run in words.runs if run.y >= level]), 0, -level)
    return upper, lower


def _cross_off(rng: Generator, words: Block) -> None:
    tool, colour, share = (
        pick(rng, ("strike", "strike", "underline", "tick")),
        pick(rng, (None, *DEEPS[:2])),
        rng.uniform(0.3, 1),
    )
    for run in [run for run in words.runs if run.role == "entry" and (run.item[1] * 0.618) % 1 < share]:
        (left, _), (right, _), *_ = run.corners
        size, style = (
            run.pen.size,
            {"stroke": colour or run.pen.colour, "width": run.pen.size * rng.uniform(0.06, 0.12)},
        )
        if tool == "tick":
            words.draw("line", np.array([(0.4, -0.5), (0.7, 0), (1.3, -1.1)]) * size + (right, run.y), **style)
        else:
            levels = run.y + size * ((0.2 if tool == "underline" else -0.42) + rng.normal(0, 0.05, 2) * bool(colour))
            words.draw("line", [(left - 0.2 * size, levels[0]), (right + 0.2 * size, levels[1])], **style)


def _with_furniture(rng: Generator, faces: _Type, body: Block, lang: str, size: float, align: float) -> Block:
    def row(kind: str, ending: str = "") -> Block:
        scale = rng.uniform(0.65, 1.1)
        parts = [
            faces.text(phrase(rng, lang, kind) + ending, size * scale, "furniture") for _ in range(rng.integers(1, 4))
        ]
        return beside(
            parts, max((body.width - sum(part.width for part in parts)) / len(parts) * rng.uniform(0.2, 1), 2 * size)
        )

    top = [row("labels", " " + "_" * rng.integers(6, 18))] * (rng.random() < 0.5) + [row("footers")] * (
        rng.random() < 0.12
    )
    if rng.random() < 0.04:
        logo = make_puzzle(rng, tuple(rng.integers(4, 8, 2)), ["WORD", "FUN", "PLAY", "SOPA"])
        top = [
            beside([set_grid(rng, logo, Pen(faces.any(), 5, faces.ink), "logo", worn=True), *top[:1]], 2 * size),
            *top[1:],
        ]
    art = [beside([picture(rng, rng.uniform(30, 90)) for _ in range(rng.integers(1, 5))], rng.uniform(10, 60))] * (
        rng.random() < 0.25
    )
    story = [_prose(rng, faces, lang, size * rng.uniform(0.8, 1), body.width, 6)] * (rng.random() < 0.07)
    middle = [*art, body, *story] if rng.random() < 0.5 else [*story, body, *art]
    page = below([*top, *middle], size * rng.uniform(1.2, 3), align)
    return below(
        [page, *[row("footers")] * (rng.random() < 0.6)],
        size * pick(rng, (rng.uniform(1.5, 4), rng.uniform(3, 14))),
        pick(rng, (0, 0.5, 1)),
    )
