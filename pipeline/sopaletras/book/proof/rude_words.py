"""Obscenities that filler letters happen to spell."""

from collections.abc import Iterable
from pathlib import Path

from sopaletras.model import SopaError
from sopaletras.model.letters import fold

MIN_LETTERS = 4  # by default: most grids spell some rude word of three


def rude_words(
    added: Iterable[str] = (), allowed: Iterable[str] = (), min_letters: int = MIN_LETTERS
) -> tuple[str, ...]:
    """The Spanish and English lists, and the user's own words of any length."""
    if min_letters < 1:
        raise SopaError("bad_number", name="min letters")
    shipped = (
        word
        for path in sorted(Path(__file__).with_name("rude").glob("*.txt"))
        for word in path.read_text("utf-8").split()
    )
    words = dict.fromkeys(map(fold, (*(word for word in shipped if len(word) >= min_letters), *added)))
    return tuple(words.keys() - set(map(fold, allowed)) - {""})
