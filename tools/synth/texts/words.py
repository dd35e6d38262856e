"""The words and sentences of synthetic pages, and the dice that choose among things."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from numpy.random import Generator

Choice = TypeVar("Choice")
DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
OWN_LANGUAGES = ("en", "es")
OTHER_LANGUAGES = tuple(DATA["languages"])
SCRIPTS = {"el": "greek", "ru": "cyrillic", "uk": "cyrillic"}


def pick(rng: Generator, options: Sequence[Choice]) -> Choice:
    return options[int(rng.integers(len(options)))]


def weighted(rng: Generator, weights: dict[Choice, float]) -> Choice:
    draw = rng.random() * sum(weights.values())
    return next(
        option for option, weight in weights.items() if (draw := draw - weight) <= 0
    )


def shuffled(rng: Generator, options: Sequence[Choice]) -> list[Choice]:
    return [options[at] for at in rng.permutation(len(options))]


@cache
def themes(lang: str) -> dict[str, list[tuple[str, str]]]:
    """Each theme's words, with their translations: into Spanish for English, and else
    into English.
    """
    if lang in OTHER_LANGUAGES:
        words = DATA["languages"][lang][1].split()
        return {
            words[at].title(): list(zip(words, common_words("en"), strict=False))
            for at in range(3)
        }
    step = 1 if lang == "en" else -1
    return {
        title.split("/")[::step][0]: [
            tuple(w.replace("|", "/") for w in pair.split("/"))[::step]
            for pair in pairs.split(", ")
        ]
        for title, pairs in DATA["themes"].items()
    }


@cache
def common_words(lang: str) -> tuple[str, ...]:
    """Single words of four letters or more, in upper case."""
    words = (word.upper() for pairs in themes(lang).values() for word, _ in pairs)
    return tuple(
        dict.fromkeys(word for word in words if len(word) > 3 and word.isalpha())
    )


def phrase(rng: Generator, lang: str, kind: str, **given: object) -> str:
    """One of the language's titles, instructions and the like.

    Other languages borrow English ones.
    """
    lang = lang if lang in OWN_LANGUAGES else "en"
    slots = {
        name: pick(rng, common_words(lang)).lower()
        for name in ("word", "other", "third")
    }
    return pick(rng, DATA[lang][kind]).format(
        **slots
        | {"n": rng.integers(2, 40), "theme": pick(rng, list(themes(lang)))}
        | given
    )
