"""Clues, themes and lists with a meaning, from the model-written texts beside this."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from numpy.random import Generator

from sopaletras.values import DIRECTIONS
from tools.synth.texts.puzzle import ANY_WAY, Truth, make_puzzle
from tools.synth.texts.words import OWN_LANGUAGES, pick

# In the order that setters allow them. With few, hidden words often stand end to end.
WAYS = tuple(dict.fromkeys(("right", "down", "down-right", "up-right", *DIRECTIONS)))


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
    longest = max(map(len, text.words))
    side = max(10, longest + 1, round((9 * len(text.words)) ** 0.5))
    side += rng.integers(spare + 1)
    level = replace(ANY_WAY, directions=WAYS[: pick(rng, (2, 2, 3, 4, 8, 8))])
    while True:
        truth = make_puzzle(rng, (int(side),) * 2, text.words, text.lang, level=level)
        if len(truth.words) == len(text.words):
            return truth
        side += 0.1
