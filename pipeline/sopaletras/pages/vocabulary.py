"""The vocabularies that `--discover` draws on."""

import gzip
from functools import cache
from pathlib import Path

from sopaletras.pages.source import from_path
from sopaletras.pages.word_files import read_word_file

LANGUAGES = ("es", "en")


@cache
def _shipped(language: str) -> dict[str, float]:
    """Each line holds a Zipf value, the log of the uses in a billion words, and the words that have it."""
    text = gzip.decompress((Path(__file__).with_name("vocabularies") / f"{language}.txt.gz").read_bytes()).decode()
    bands = (line.split() for line in text.splitlines())
    return {word: 10 ** float(zipf) for zipf, *words in bands for word in words}


def load_vocabularies(choice: str | None) -> tuple[dict[str, float], ...]:
    """`choice` is a language, the user's own file of words, or None for both languages."""
    if choice is None or choice in LANGUAGES:
        return tuple(_shipped(language) for language in LANGUAGES if choice in (None, language))
    return (dict.fromkeys(read_word_file(from_path(choice)), 1.0),)
