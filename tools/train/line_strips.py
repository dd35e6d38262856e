"""Training strips: a short line of print, as worn as a list gets, cut as the product cuts it."""

import string
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from wordfreq import top_n_list

from sopaletras.model.alphabets import ALPHABETS, look_of
from tools.train.classes import BULLET, CHARACTERS
from tools.train.faces import CAP_HEIGHT, Face, pick_face, press
from tools.train.lens import change_weight, photograph

HEIGHT = 32  # pixels
LANGUAGES = (
    {"en": 22, "es": 22, "el": 8, "ru": 7}
    | dict.fromkeys(("pt", "fr", "de", "pl", "da", "uk", "tr"), 3)
    | dict.fromkeys(("it", "nl", "sv", "ro", "cs", "hu", "is", "lt", "lv", "bg"), 1)
)
ITALIC_SHARE = 0.12  # of the strips, beyond the fonts' own share; as many again are slanted by hand
RARE_SPELLINGS = {"de": ("ss", "ß"), "fr": ("oe", "œ"), "nl": ("ij", "ij")}  # the frequency lists spell these out
SCRIPTS = {"el": "greek", "ru": "cyrillic", "uk": "cyrillic", "bg": "cyrillic"}
BULLETS = "••●○○□□☐☐■▪◦★☆✓✔☑◆♦►➢❑❍*·♥☀✿"
JOINTS = (
    *[" "] * 9,
    ", ",
    ", ",
    " - ",
    " – ",
    "-",
    ": ",
    " / ",
    "/",
    " = ",
    " → ",
    " | ",
    "; ",
    ". ",
    " • ",
    "'",
    " & ",
)
SPELT_AS = str.maketrans({"–": "-", "’": "'", "“": '"', "”": '"'} | dict.fromkeys(BULLETS, BULLET))
CODES = {character: code for code, character in enumerate(CHARACTERS)}


@cache
def _words(lang: str) -> list[str]:
    return [word for word in top_n_list(lang, 20_000) if all(c.isalpha() and c in CODES for c in look_of(word))]


@cache
def _rare_words(lang: str) -> list[str]:
    usual, rare = RARE_SPELLINGS[lang]
    return [word.replace(usual, rare) for word in _words(lang) if usual in word or rare in word]


def _pick(rng: Generator, options: str | tuple[str, ...] | list[str]) -> str:
    return options[rng.integers(len(options))]


def _word(rng: Generator, lang: str) -> str:
    draw, words = rng.random(), _words(lang)
    if draw < 0.04:
        return str(rng.integers(10 ** rng.integers(1, 7)))
    if draw < 0.2:  # so that it reads what is printed, and not the word that it expects
        alphabet = ALPHABETS[SCRIPTS.get(lang, "latin")]
        letters = alphabet.lower if rng.random() < 0.3 else alphabet.basic.lower()
        return "".join(_pick(rng, letters) for _ in range(rng.integers(1, 7)))
    options = [
        words[int(len(words) * rng.random() ** 2)]
        for _ in range(1 if draw < (0.8 if lang in ("en", "es") else 0.55) else 5)
    ]
    word = min(options, key=str.isascii)
    if lang in RARE_SPELLINGS and rng.random() < 0.25:
        word = _pick(rng, _rare_words(lang))
    return word[:-1] + "ς" if word.endswith("σ") else word


def _upper(word: str) -> str:
    return "ß".join(map(str.upper, word.split("ß")))


def _text(rng: Generator, lang: str, has_lower_case: bool) -> str:
    case = (_upper, _upper, str.lower, str.lower, str.title)[rng.integers(5) if has_lower_case else 0]
    words = [_word(rng, lang) for _ in range(rng.choice((1, 1, 1, 2, 2, 3)))]
    words = [(str.upper if rng.random() < 0.06 else case)(word) for word in words]
    if lang == "tr" and rng.random() < 0.5:
        words = [word.replace("I", "İ") for word in words]
    if rng.random() < 0.07:
        words[-1] = _pick(rng, ("({})", "({})", "({})", "[{}]", '"{}"', "“{}”", "¿{}?", "¡{}!")).format(words[-1])
    text = words[0] + "".join(_pick(rng, JOINTS) + word for word in words[1:])
    draw, number = rng.random(), rng.integers(1, 30)
    if draw < 0.1:
        text = _pick(rng, BULLETS) + _pick(rng, ("", " ", " ")) + text
    elif draw < 0.17:
        text = (
            _pick(
                rng, (f"{number}. ", f"{number}) ", f"{number}.", f"{_pick(rng, string.ascii_lowercase)}) ", "- ", "© ")
            )
            + text
        )
    ends = (":", ":", ",", ",", ".", ".", "?", "!", " |", " ✓", "✓", ": ___", "’s", ".com", "+", "%", " #1", "@")
    return text + _pick(rng, ends) * (rng.random() < 0.16)


def draw_strip(rng: Generator, held_out: bool) -> tuple[np.ndarray, list[int]]:
    """The strip, dark on light, and the codes of its characters. What is no upright print reads as nothing."""
    lang = str(rng.choice(list(LANGUAGES), p=np.array(list(LANGUAGES.values())) / sum(LANGUAGES.values())))
    style = "italic" * (rng.random() < ITALIC_SHARE)
    face = pick_face(rng, held_out, ALPHABETS[SCRIPTS.get(lang, "latin")].basic[3], style)
    text = "".join(c for c in _text(rng, lang, face.has_lower_case) if face.has(c) or c in BULLETS + "→")[:26]
    text = " ".join("".join(c for c in text if look_of(c.translate(SPELT_AS)) in CODES).split()) or "A"
    tracking = rng.uniform(2, 20) if rng.random() < 0.07 else rng.uniform(-1.3, 1.5)
    ink = face.write(text, tracking, rng.uniform(0.8, 1.35) + 3 * (rng.random() < 0.1) + max(tracking, 0) / 8).ink
    draw = rng.random()
    if draw < 0.02 and len(text) > 4:
        ink, text = (ink[:, ::-1], ink[::-1, ::-1])[rng.integers(2)], ""
    elif 0.02 < draw < 0.045:
        ink, text = _scribble(rng), ""
    height, width = max(len(ink), CAP_HEIGHT // 2), ink.shape[1]
    page = np.zeros((2 * height, width + 2 * height), np.uint8)
    press(page, ink, height, height // 2)
    page = _wear(_reshaped(change_weight(page, face, rng), face, rng), face, height, rng)
    grey, scale, spread = photograph(255 - page.astype(np.float32), rng, ruinous=0.05)
    top, bottom = (np.array([0.5, 1.5]) + rng.normal(0, 0.04, 2)) * height * scale[1] + (-spread, spread)
    tall = (bottom - top) * rng.choice([1, 1.25], p=[0.93, 0.07])
    left, right = (
        height * scale[0] - tall * rng.uniform(0.3, 0.6),
        (height + width) * scale[0] + tall * rng.uniform(0.3, 0.6),
    )
    step = 1.6 * tall / HEIGHT
    across = step * np.exp(rng.normal(-0.04, 0.22 if rng.random() < 0.25 else 0.09))
    columns = max(round((right - left) / across), 16, 5 * len(text) + 8)
    slope, slant = rng.normal(0, 1.2) * step / columns, rng.normal(0, 0.05) * step
    matrix = [
        [(right - left) / columns, slant, left - slant * HEIGHT / 2],
        [slope, step, top - 0.3 * tall - slope * columns / 2],
    ]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(grey, np.array(matrix), (columns, HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    dark, paper = np.sort(strip, axis=None, kind="stable")[[strip.size // 50, strip.size * 4 // 5]].astype(np.float32)
    strip = np.clip((strip - dark) * (255 / max(paper - dark, 1)), 0, 255).astype(np.uint8)
    return strip, [CODES[character] for character in look_of(text.translate(SPELT_AS))]


def _reshaped(page: np.ndarray, face: Face, rng: Generator) -> np.ndarray:
    """Slanted or wobbly, so that each font stands for others."""
    slant = rng.uniform(0.08, 0.28) * (rng.random() < ITALIC_SHARE and "normal" in face.font.style)
    wobble = rng.uniform(0.02, 0.055) * CAP_HEIGHT * (rng.random() < 0.25)
    if not (slant or wobble):
        return page
    y, x = np.indices(page.shape, np.float32)
    knots = (*(np.array(page.shape) * 2.5 / CAP_HEIGHT + 2).astype(int), 2)
    drift = cv2.resize(rng.normal(0, wobble, knots).astype(np.float32), page.shape[::-1])
    return cv2.remap(page, x + drift[..., 0] + slant * (y - len(page) / 2), y + drift[..., 1], cv2.INTER_LINEAR)


def _scribble(rng: Generator) -> np.ndarray:
    """A piece of a drawing, a frame or the table's grain."""
    ink = np.zeros((CAP_HEIGHT, rng.integers(40, 160)), np.uint8)
    for _ in range(rng.integers(2, 9)):
        centre, axes = rng.integers(0, ink.shape[::-1]), rng.integers(1, (40, 22))
        thickness = -1 if rng.random() < 0.2 else int(rng.integers(1, 5))
        cv2.ellipse(
            ink, centre, axes, rng.uniform(0, 180), 0, rng.uniform(60, 360), int(rng.integers(90, 256)), thickness
        )
    return ink


def _wear(page: np.ndarray, face: Face, height: int, rng: Generator) -> np.ndarray:
    """Strokes through the line and under it, a table's rules, and the lines above and below."""
    width, draw = page.shape[1], rng.random()
    if draw < 0.16:
        level = rng.uniform(*(0.88, 1.15) if draw < 0.09 else (1.3, 1.7) if draw < 0.145 else (0.25, 0.45))
        x = np.linspace(height * rng.uniform(0.3, 1), width - height * rng.uniform(0.3, 1), 5)
        y = height * (
            level + (rng.random() < 0.4) * (rng.normal(0, 0.04, 5) + np.linspace(-1, 1, 5) * rng.normal(0, 0.15))
        )
        pen = np.zeros_like(page)
        cv2.polylines(
            pen,
            [np.stack([x, y], 1).astype(np.int32)],
            False,
            min(int(rng.integers(130, 380)), 255),
            int(rng.integers(1, 5)),
        )
        page = np.maximum(page, pen)
    if rng.random() < 0.04:
        page[:, (int(0.65 * height), width - int(0.65 * height))[rng.integers(2)] :][:, :2] = 255
    if rng.random() < 0.15:
        other = face.write("".join(_pick(rng, string.ascii_letters) for _ in range(8))).ink
        gap = height * rng.uniform(0.1, 0.3)
        press(page, other, height, 1.5 * height + gap if rng.random() < 0.5 else 0.5 * height - gap - len(other))
    if rng.random() < 0.04:  # the picture's edge slices it
        page[: int(height * rng.uniform(0.5, 0.72))] = 0
    return page
