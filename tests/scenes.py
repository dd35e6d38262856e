"""A random page, with one kind of damage at a chosen strength."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.synth.camera import damage, wear
from tools.synth.camera.lens import Sheet, Shot, photograph
from tools.synth.layout.plain import FONTS, Style, typeset
from tools.synth.pen.hands import Work, random_hand
from tools.synth.pen.inking import Paper
from tools.synth.texts.puzzle import Truth, make_puzzle
from tools.synth.texts.words import common_words, pick, themes

# Each kind, at growing strengths. Those that are fields of Shot have its units.
KINDS: dict[str, tuple[float | str, ...]] = {
    "tilt": (20, 35, 50, 60),
    "turn": (20, 45, 90, 180),
    "curl": (0.5, 1, 1.5, 2),
    "gutter": (0.3, 0.6, 0.9, 1.1),
    "shadow": (0.3, 0.5, 0.7, 0.85),
    "glare": (0.5, 0.7, 0.85, 0.95),
    "blur": (0.05, 0.08, 0.11, 0.15),
    "shake": (0.1, 0.2, 0.3, 0.4),
    "noise": (10, 20, 35, 50),
    "show_through": (0.15, 0.25, 0.35, 0.5),
    "quality": (40, 20, 10, 5),
    "letter": (14, 10, 8, 6),
    "screen": (0.1, 0.2, 0.3, 0.45),
    "pattern": (0.1, 0.2, 0.3, 0.45),
    "pen": (0.25, 0.5, 0.75, 1),
    "blots": (0.01, 0.03, 0.06, 0.1),
    "side": (4, 30, 60, 100),
    "shape": ("circle", "heart", "diamond", "hole"),
    "colours": ("light on dark", "tiles", "dark tiles", "circles"),
    "page": ("mirrored", "numbers", "newspaper", "tight rules"),
}


@dataclass(frozen=True)
class Scene:
    pixels: np.ndarray
    centres: np.ndarray
    truth: Truth
    style: Style


def random_style(rng: Generator, fonts: Sequence[str] = FONTS) -> Style:
    def pick(*options: str) -> str:
        return options[rng.integers(len(options))]

    pitch = rng.uniform(1.65, 2.5)
    list_at = pick("below", "below", "above", "left", "right")
    return Style(
        font=pick(*fonts),
        pitch=(pitch * rng.uniform(1, 1.25), pitch),
        lower=rng.random() < 0.2,
        rules=pick("none", "frame", "cells"),
        list_at=list_at,
        list_form=pick(
            "columns",
            "columns",
            "columns",
            "centred",
            *((", ", " | ", "   ", " ", " - ") if list_at == "below" else ()),
        ),
        bullet=pick("", "", "", "box", "ring", "dot", "number"),
        list_case=pick("upper", "upper", "lower", "title"),
        list_size=rng.uniform(0.65, 1),
        list_font=pick(*fonts),
        heading=pick("", "", "Words:", "PALABRAS", "Word Bank"),
        title=pick("Word Search", "Sopa de letras", "AT THE BEACH", "Animales"),
        art=rng.random() < 0.3,
    )


def mark_by_hand(sheet: Sheet, truth: Truth, rng: Generator, share: float) -> Sheet:
    """A solver's neat loops, strokes and highlighter on the first of the words."""
    pixels, origin = np.float32(sheet.pixels), sheet.centres[0, 0]
    paper = Paper(pixels, origin, sheet.centres[1, 1] - origin, rng)
    for place in list(truth.words.values())[: round(share * len(truth.words))]:
        hand = random_hand(rng, pick(rng, ("highlighter", "line", "loop", "loop")))
        width = 0.65 if hand.tool == "highlighter" else 0.05
        hand = replace(
            hand, width=width, radius=0.42, shake=0.03, is_opaque=False, style=0
        )
        paper.mark(Work(runs=[place.cells]), hand)
    return Sheet(damage.to_bytes(pixels), sheet.centres)


def blot(sheet: Sheet, cells: np.ndarray, style: Style, rng: Generator) -> Sheet:
    """Hide the letters of some cells under ink, or under white."""
    pixels = sheet.pixels
    for centre in sheet.centres[cells]:
        pixels = wear.blot(pixels, rng, centre, style.letter, pick(rng, (20, 90, 255)))
    return Sheet(pixels, sheet.centres)


def make_scene(
    seed: int, kind: str = "", strength: float | str = 0, fonts: Sequence[str] = FONTS
) -> Scene:
    rng = np.random.default_rng(seed)
    style, lang = random_style(rng, fonts), ("es", "en")[seed % 2]
    shot = Shot(
        letter=rng.uniform(18, 28),
        turn=rng.uniform(-6, 6),
        tilt=rng.uniform(0, 15),
        curl=rng.uniform(0, 0.3),
    )
    size = (int(rng.integers(10, 17)), int(rng.integers(10, 19)))
    if kind in vars(shot):
        shot = replace(shot, **{kind: strength})
    if kind == "side":
        size = (int(strength),) * 2
        if size[0] >= 60:
            style, shot = replace(style, letter=18), replace(shot, letter=15)
    style = replace(style, **_RESTYLED.get(strength, {}))
    if strength == "numbers":
        numbers = [str(n) for n in rng.integers(10**4, 10**7, 12)]
        truth = make_puzzle(rng, size, numbers, filler=string.digits)
    elif size[0] < 6:
        spanning = [word for word in common_words(lang) if len(word) == size[0]]
        truth = make_puzzle(rng, size, spanning[seed % 99 :][:3])
    elif kind == "shape":
        truth = make_puzzle(rng, (15, 15), 10, lang, str(strength))
        style = replace(style, rules="none" if style.rules == "frame" else style.rules)
    else:
        truth = make_puzzle(rng, size, min(14, size[0] ** 2 // 5), lang)
    sheet = typeset(truth, style)
    if kind == "pen":
        sheet = mark_by_hand(sheet, truth, rng, float(strength))
    elif kind == "blots":
        sheet = blot(sheet, rng.random(size) < float(strength), style, rng)
    elif strength == "newspaper":
        shot = replace(shot, letter=16)
    photo = photograph(
        sheet, style.letter, replace(shot, mirror=strength == "mirrored"), rng
    )
    return Scene(photo.pixels, photo.centres, truth, style)


_RESTYLED: dict[float | str, dict] = {
    "light on dark": {"ink": (245, 245, 235), "paper": (25, 45, 100)},
    "newspaper": {"newspaper": True},
    "tiles": {"rules": "tiles"},
    "dark tiles": {"rules": "tiles", "ink": (255, 255, 255), "list_at": "none"},
    "circles": {"rules": "circles", "pitch": (2.1, 2.1)},
    "tight rules": {"rules": "cells", "pitch": (1.35, 1.35), "lower": False},
}


def list_in_next_row(seed: int, font: str = FONTS[0]) -> Scene:
    """A small puzzle whose list begins where one more row would, in the same type."""
    rng = np.random.default_rng([seed, 5])
    short = [own.upper() for pairs in themes("en").values() for own, _ in pairs]
    short = [
        own for own in short if own.isalpha() and 2 < len(own) < rng.integers(5, 9)
    ]
    words = rng.choice(short, rng.integers(4, 10), replace=False).tolist()
    shape = "rectangle" if rng.random() < 0.9 else pick(rng, KINDS["shape"])
    side = int(rng.integers(7, 13)) + 4 * (shape != "rectangle")
    truth = make_puzzle(rng, (side, side), words, shape=shape)
    pitch, size = rng.uniform(1.8, 3.2), rng.uniform(0.75, 1.1)
    rules = pick(rng, ("frame", "frame", "none", "cells"))
    # The first line's middle is 0.9 of its size from the list's edge.
    gap = max(pitch * rng.uniform(0.3, 0.75) - 0.9 * size, 0.25 * pitch - 0.3 * size)
    style = Style(
        font,
        22,
        (pitch * pick(rng, (1, 1, rng.uniform(0.9, 1.25))), pitch),
        rules=rules,
        list_at=pick(rng, ("below",) * 5 + ("above", "right")),
        list_form=pick(rng, ("columns", "centred")),
        list_case=pick(rng, ("upper", "upper", "upper", "title")),
        list_size=size,
        list_gap=gap,
        list_spacing=rng.uniform(2, 9),
        furniture=False,
    )
    shot = Shot(rng.uniform(12, 22), turn=rng.normal(0, 5), tilt=rng.uniform(0, 25))
    sheet = typeset(truth, style)
    sheet = photograph(sheet, 22, shot, rng) if rng.random() < 0.6 else sheet
    return Scene(sheet.pixels, sheet.centres, truth, style)
