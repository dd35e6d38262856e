"""Obscenities that filler letters happen to spell."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sopaletras.values import SopaError
from sopaletras.values.letters import fold
from sopaletras.values.notices import LANGUAGES

MIN_LETTERS = 4  # by default: most grids spell some rude word of three
OTHER_LANGUAGE = 10  # added to the grade of a word


def rude_words(
    added: Iterable[str] = (),
    allowed: Iterable[str] = (),
    min_letters: int = MIN_LETTERS,
) -> tuple[str, ...]:
    """The Spanish and English lists, and the user's own words of any length."""
    if min_letters < 1:
        raise SopaError("bad_number", name="min letters")
    every = (word for language in LANGUAGES for word in _grades(language))
    shipped = (word for word in every if len(word) >= min_letters)
    words = dict.fromkeys(map(fold, (*shipped, *added)))
    return tuple(words.keys() - set(map(fold, allowed)) - {""})


def unfit_for_filler() -> tuple[str, ...]:
    """A new grid can avoid even the short words that a proof-reader lets pass."""
    return rude_words(_grades("short"), min_letters=1)


@cache
def _grades(language: str) -> dict[str, int]:
    """Each line of a list holds the words of one grade, the worst first."""
    path = Path(__file__).with_name("rude") / f"{language}.txt"
    lines = path.read_text("utf-8").splitlines()
    return {
        fold(word): grade for grade, line in enumerate(lines) for word in line.split()
    }


def gravity(word: str, language: str) -> int:
    """0 for the worst.

    The words of the book's own language come first, and the user's own among them.
    """
    if word in _grades(language):
        return _grades(language)[word]
    lists = (own for own in map(_grades, LANGUAGES) if word in own)
    return next((OTHER_LANGUAGE + own[word] for own in lists), 0)
