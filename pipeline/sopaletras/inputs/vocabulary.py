"""The vocabularies, for discovery, for clues, and to tell a word from a piece."""

import gzip
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sopaletras.inputs.source import from_path
from sopaletras.inputs.word_files import read_word_file
from sopaletras.values.vocabulary import Vocabulary, bare

LANGUAGES = ("es", "en")


def _text(name: str) -> str:
    return gzip.decompress(
        (Path(__file__).with_name("vocabularies") / f"{name}.txt.gz").read_bytes()
    ).decode()


@cache
def _keys(language: str) -> frozenset[str]:
    return frozenset(word for word in bare(_text(language)).split() if word.isalpha())


def is_word(key: str) -> bool:
    """Whether these folded letters are a Spanish or an English word."""
    key = key.replace("Ñ", "N")
    return key in _keys("es") or key in _keys("en")


def words_among(keys: set[str]) -> set[str]:
    """The same test for many keys at once. It knows no Ñ."""
    return (keys & _keys("es")) | (keys & _keys("en"))


def _frequencies(name: str) -> dict[str, float]:
    """Each line has a Zipf value, the log of uses in a billion, and its words.

    A phrase's words are joined by underscores.
    """
    frequencies = dict[str, float]()
    for line in _text(name).splitlines():
        zipf, *words = line.split()
        frequencies |= dict.fromkeys(words, 10 ** float(zipf))
    return frequencies


@cache
def common_words(language: str) -> list[str]:
    """Without the names and rare inflections, and the commonest first."""
    return list(_frequencies(language))


@cache
def shipped_vocabulary(language: str) -> Vocabulary:
    rare = _frequencies(f"{language}-rare")
    phrases = _frequencies("en-phrases") if language == "en" else {}
    return Vocabulary(_frequencies(language) | phrases | rare, language, rare.keys())


def language_of(keys: Iterable[str], usual: str = "en") -> str:
    """The language of most of these folded words, or in a tie the `usual` one."""
    keys = list(map(bare, keys))
    return max(
        (usual, *LANGUAGES),
        key=lambda language: sum(key in _keys(language) for key in keys),
    )


def load_vocabularies(choice: str | None) -> tuple[Vocabulary, ...]:
    """`choice` is a language, a file of words, or None for both languages."""
    if choice is None or choice in LANGUAGES:
        chosen = (language for language in LANGUAGES if choice in (None, language))
        return tuple(map(shipped_vocabulary, chosen))
    return (Vocabulary(dict.fromkeys(read_word_file(from_path(choice)), 1.0)),)
