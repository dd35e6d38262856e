"""A seed and a template become a page.

Each template of `pages/` is a kind of page, and each of `lists/` a form of list. Its
first line gives its names, and how often each is chosen: `{# odds: row 2 #}`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from numpy.random import Generator

from tools.synth.layout.fonts import Font
from tools.synth.layout.kit import Kit
from tools.synth.layout.page import Page, printed
from tools.synth.texts.words import OWN_LANGUAGES, pick, weighted

TEMPLATES = Path(__file__).with_name("templates")
JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# What pages do beyond the usual, each with the share of unusual pages that do it.
TWISTS = {
    "rare words": 0.55,
    "phrases": 0.3,
    "slips": 0.18,
    "bonus": 0.07,
    "small words": 0.12,
    "touching": 0.1,
    "glued": 0.08,
    "spaced": 0.06,
    "answer lines": 0.05,
    "faded": 0.06,
    "struck": 0.06,
    "banner": 0.08,
    "plain heading": 0.1,
    "farewell": 0.12,
    "stamp": 0.05,
    "small grid": 0.3,
    "outlines": 0.04,
    "numbered": 0.08,
    "tight list": 0.12,
    "exercises": 0.1,
    "facing page": 0.06,
    "prose": 0.04,
    "menus": 0.12,
    "drawings": 0.2,
    "thumb": 0.1,
    "cramped": 0.06,
    "halves": 0.1,
    "quoted": 0.5,
}


def _declared(folder: str) -> tuple[dict[str, float], dict[str, str]]:
    """The odds of each name that a folder's templates declare, and its template."""
    odds, templates = {}, {}
    for path in sorted((TEMPLATES / folder).iterdir()):
        first_line = path.read_text("utf-8").partition("\n")[0]
        for name, weight in re.findall(r"[:,] ([a-z -]+) ([\d.]+)", first_line):
            odds[name], templates[name] = float(weight), f"{folder}/{path.name}"
    return odds, templates


KINDS, _PAGES = _declared("pages")
FORMS, _LISTS = _declared("lists")


@dataclass(frozen=True)
class Recipe:
    """What to hold fixed. The rest is chosen at random."""

    kind: str = ""  # of KINDS
    form: str = ""  # of FORMS
    variant: str = ""  # of the grid
    lang: str = ""
    twists: frozenset[str] = frozenset()


def random_twists(rng: Generator) -> frozenset[str]:
    return frozenset(twist for twist, share in TWISTS.items() if rng.random() < share)


def make_page(
    seed: int, fonts: Sequence[Font], recipe: Recipe = Recipe(), **given: object
) -> Page:
    """The template sees what is `given`, the Kit, and the macros of `parts/`."""
    rng = np.random.default_rng(seed)
    kind = recipe.kind or weighted(rng, KINDS)
    languages = {"syllables": ("es",), "digraphs": ("es", "nl")}
    lang = recipe.lang or pick(rng, languages.get(recipe.variant, OWN_LANGUAGES))
    is_plain = lang in OWN_LANGUAGES and not recipe.variant
    forms = FORMS if is_plain else {"columns": 8, "run-on": 1, "captions": 0.5}
    forms = {recipe.form: 1} if recipe.form else forms
    kit = Kit(rng, fonts, lang, forms, recipe.variant, recipe.twists)

    names = {name: getattr(kit, name) for name in dir(kit) if name[0] != "_"}
    names |= {"LISTS": _LISTS, "kind": kind, "is_plain": is_plain}
    names |= JINJA.globals | given
    # In the order of their numbers, since each may call those before it.
    for part in JINJA.list_templates(filter_func=lambda own: own.startswith("parts/")):
        macros = JINJA.get_template(part).make_module(names, shared=True)
        names |= {name: own for name, own in vars(macros).items() if name[0] != "_"}
    page = printed(JINJA.get_template(_PAGES[kind]).render(names), kit.used_fonts)
    puzzles = [
        replace(own, words=[]) if own.form in ("none", "clues") else own
        for own in kit.puzzles
    ]
    return replace(page, puzzles=puzzles, kind=kind, lang=lang, twists=recipe.twists)
