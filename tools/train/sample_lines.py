"""What the lines of a specimen page say."""

import string
from functools import cache

from numpy.random import Generator
from wordfreq import top_n_list

from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.lookalikes import look_of
from tools.synth.layout.kit import Kit
from tools.synth.texts.words import pick, weighted
from tools.train.classes import BULLET, CHARACTERS

LANGUAGES = (
    {"en": 26, "es": 26, "el": 8, "ru": 7}
    | dict.fromkeys(("pt", "fr", "de", "pl", "da", "uk", "tr"), 3)
    | dict.fromkeys(("it", "nl", "sv", "ro", "cs", "hu", "is", "lt", "lv", "bg"), 1)
)
# The frequency lists spell these out.
RARE_SPELLINGS = {"de": ("ss", "ß"), "fr": ("oe", "œ"), "nl": ("ij", "ij")}
SCRIPTS = {"el": "greek", "ru": "cyrillic", "uk": "cyrillic", "bg": "cyrillic"}
BULLETS = "••●○○□□☐☐■▪◦★☆✓✔☑◆♦►➢❑❍*·♥☀✿"
JOINTS = (" ",) * 9 + (", ", ", ", ": ", "; ", ". ", "-", "/", "'")
JOINTS += tuple(f" {sign} " for sign in "-–/=→|•&")
WRAPPINGS = ("({})", "({})", "({})", "[{}]", '"{}"', "“{}”", "¿{}?", "¡{}!")
NUMBERINGS = ("{n}. ", "{n}) ", "{n}.", "{n} ", "{a}) ", "- ", "© ")
ENDINGS = (*"::,,..?!✓+%@", " |", " ✓", ": ___", "’s", ".com", " #1")
LINES = 6  # in one font
# Of words have a letter doubled, which the reader is apt to take for one.
DOUBLED_SHARE = 0.06
GAPPED_SHARE = 0.09  # of lines
# Of words: they have letters that run together into another, as r and n into m.
MERGING_SHARE = 0.06
MERGING = ("rn", "rm", "rr", "ri", "nn", "cl", "vv", "in", "ni")
SPELT_AS = str.maketrans(
    {"–": "-", "—": "-", "’": "'", "“": '"', "”": '"'}
    | dict.fromkeys(BULLETS + Kit.ICONS, BULLET)
)
CODES = {character: code for code, character in enumerate(CHARACTERS)}


@cache
def _words(lang: str) -> list[str]:
    return [
        word
        for word in top_n_list(lang, 20_000)
        if all(c.isalpha() and c in CODES for c in look_of(word))
    ]


@cache
def _rare_words(lang: str) -> list[str]:
    usual, rare = RARE_SPELLINGS[lang]
    return [
        word.replace(usual, rare)
        for word in _words(lang)
        if usual in word or rare in word
    ]


@cache
def _merging_words(lang: str) -> list[str]:
    words = _words(lang)
    own = [[word for word in words if pair in word][:150] for pair in MERGING]
    return [word for each in own for word in each] or words


def _word(rng: Generator, lang: str) -> str:
    draw, words = rng.random(), _words(lang)
    if draw < 0.04:
        return str(rng.integers(10 ** rng.integers(1, 7)))
    if draw < 0.05:  # a code, which may begin with zeros
        digits = pick(rng, ("01", string.digits))
        return "".join(pick(rng, digits) for _ in range(rng.integers(2, 9)))
    if draw < 0.2:  # so that it reads what is printed, and not the word that it expects
        alphabet = ALPHABETS[SCRIPTS.get(lang, "latin")]
        letters = alphabet.lower if rng.random() < 0.3 else alphabet.basic.lower()
        return "".join(pick(rng, letters) for _ in range(rng.integers(1, 7)))
    options = [
        words[int(len(words) * rng.random() ** 2)]
        for _ in range(1 if draw < (0.8 if lang in ("en", "es") else 0.55) else 5)
    ]
    word = min(options, key=str.isascii)
    if lang in RARE_SPELLINGS and rng.random() < 0.25:
        word = pick(rng, _rare_words(lang))
    if rng.random() < MERGING_SHARE:
        word = pick(rng, _merging_words(lang))
    if rng.random() < DOUBLED_SHARE:
        at = rng.integers(len(word))
        word = word[: at + 1] + word[at:]
    return word[:-1] + "ς" if word.endswith("σ") else word


def _upper(word: str) -> str:
    return "ß".join(map(str.upper, word.split("ß")))


def _gapped(rng: Generator, word: str) -> str:
    """With signs in place of some letters: CA__ALLO, _RANGE, B _ _ _ or C••••."""
    sign = pick(rng, (*"_____•••●**?.", "__"))
    hidden_share = rng.choice((0.15, 0.3, 0.4, 1, 1))
    first = rng.integers(1, 3) if hidden_share == 1 else 0
    letters = [
        sign if at >= first and rng.random() < hidden_share else letter
        for at, letter in enumerate(word)
    ]
    if rng.random() < (0.5 if sign == "_" else 0.25):
        return "".join(letters).replace(sign, f" {sign} ")
    return "".join(letters)


def sample_lines(rng: Generator) -> tuple[str, list[str]]:
    """The subset that a font needs for them, and some lines in one language."""
    lang = weighted(rng, LANGUAGES)
    subset = SCRIPTS.get(lang, "latin" if lang in ("en", "es") else "latin-ext")
    return subset, [_decorated(rng, _line(rng, lang)) for _ in range(LINES)]


def _line(rng: Generator, lang: str) -> str:
    case = pick(rng, (_upper, _upper, str.lower, str.lower, str.title))
    words = [_word(rng, lang) for _ in range(pick(rng, (1, 1, 1, 2, 2, 3)))]
    words = [(str.upper if rng.random() < 0.06 else case)(word) for word in words]
    if lang == "tr" and rng.random() < 0.5:
        words = [word.replace("I", "İ") for word in words]
    if rng.random() < GAPPED_SHARE:
        words = [_gapped(rng, words[0])]
    if rng.random() < 0.07:
        words[-1] = pick(rng, WRAPPINGS).format(words[-1])
    return words[0] + "".join(pick(rng, JOINTS) + word for word in words[1:])


def _decorated(rng: Generator, text: str) -> str:
    bullet = pick(rng, BULLETS) + pick(rng, ("", " ", " "))
    number, letter = rng.integers(1, 30), pick(rng, string.ascii_lowercase)
    numbering = pick(rng, NUMBERINGS).format(n=number, a=letter)
    start = weighted(rng, {bullet: 0.1, numbering: 0.07, "": 0.83})
    return start + text + pick(rng, ENDINGS) * (rng.random() < 0.16)


def codes_of(text: str) -> list[int] | None:
    """The reader's classes for a text, or None where it lacks one."""
    characters = look_of(text.translate(SPELT_AS))
    if not all(character in CODES for character in characters):
        return None
    return [CODES[character] for character in characters]
