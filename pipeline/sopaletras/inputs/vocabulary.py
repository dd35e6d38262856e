"""The vocabularies that `--discover` draws on, and that tell a word from a piece of one."""

import gzip
from functools import cache
from pathlib import Path
from unicodedata import normalize

from sopaletras.inputs.source import from_path
from sopaletras.inputs.word_files import read_word_file

LANGUAGES = ("es", "en")


def _text(language: str) -> str:
    return gzip.decompress((Path(__file__).with_name("vocabularies") / f"{language}.txt.gz").read_bytes()).decode()


@cache
def _all_words() -> frozenset[str]:
    """In capitals, with no accents."""
    text = normalize("NFD", " ".join(map(_text, LANGUAGES))).encode("ascii", "ignore").upper().decode()
    return frozenset(word for word in text.split() if word.isalpha())


def is_word(key: str) -> bool:
    """Whether these folded letters are a Spanish or an English word."""
    return key.replace("Ñ", "N") in _all_words()


@cache
def _shipped(language: str) -> dict[str, float]:
    """Each line holds a Zipf value, the log of the uses in a billion words, and the words that have it."""
    bands = (line.split() for line in _text(language).splitlines())
    return {word: 10 ** float(zipf) for zipf, *words in bands for word in words}


def load_vocabularies(choice: str | None) -> tuple[dict[str, float], ...]:
    """`choice` is a language, the user's own file of words, or None for both languages."""
    if choice is None or choice in LANGUAGES:
        return tuple(_shipped(language) for language in LANGUAGES if choice in (None, language))
    return (dict.fromkeys(read_word_file(from_path(choice)), 1.0),)
