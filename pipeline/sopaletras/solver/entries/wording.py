"""Mend what the grid cannot check in an entry: accents, spaces, signs and case."""

import re
from collections.abc import Container, Sequence

from sopaletras.inputs.vocabulary import is_word
from sopaletras.solver.conventions import PLAIN
from sopaletras.solver.entries.spans import Span, text_of
from sopaletras.values.letters import capitals, fold

SURE = 0.9  # the confidence in a character from which it stays as it was read
# Of a list's entries: with fewer known words, it is in neither Spanish nor English.
KNOWN_SHARE = 0.6
MIN_CASED_LETTERS = 4  # of an entry whose case is evened out
_SIGN_IN_WORD = re.compile(r"(?<=\w)[|_•](?=\w)")
SPANISH = "ÁÉÍÓÚÜÑáéíóúüñ"


def worded(
    texts: Sequence[str], spans: Sequence[Sequence[Span]], printed: Container[str]
) -> list[str]:
    """A list's texts, each with its spans.

    `printed` are the grid's letters, which spell them as before.
    """
    known = sum(is_word(fold(word)) for text in texts for word in text.split()[:1])
    is_foreign = not "".join(texts).isascii() and known < KNOWN_SHARE * len(texts)
    entries = zip(texts, spans, strict=True)
    return [_worded(text, own, printed, is_foreign=is_foreign) for text, own in entries]


def _worded(
    text: str, spans: Sequence[Span], printed: Container[str], *, is_foreign: bool
) -> str:
    doubted = _doubted_characters(spans)
    if not doubted and text.isascii() and text == text_of(spans):
        return text
    is_one_word_split = is_word(fold(text)) and not _are_words(text)
    if " " in doubted and is_one_word_split:
        text = text.replace(" ", "")
    text = _SIGN_IN_WORD.sub("", text)

    # A stroke through L or O makes a letter of another language.
    plain = "".join(own if _is_expected(own, printed) else _bare(own) for own in text)
    if not is_foreign and _are_words(plain):
        pairs = zip(text, plain, strict=True)
        text = "".join(
            new if old in doubted or fold(old) != fold(new) else old
            for old, new in pairs
        )

    letters = sum(map(str.isalpha, text))
    is_mostly_capitals = (
        letters >= MIN_CASED_LETTERS and 2 * sum(map(str.isupper, text)) > letters
    )
    return capitals(text) if is_mostly_capitals else text


def _doubted_characters(spans: Sequence[Span]) -> set[str]:
    """Those that were read unsurely somewhere on these spans' lines."""
    transcripts = (span.line.transcript for span in spans)
    pairs = (
        pair
        for own in transcripts
        for pair in zip(own.text, own.confidences, strict=True)
    )
    return {character for character, confidence in pairs if confidence < SURE}


def _are_words(text: str) -> bool:
    return all(is_word(fold(word)) for word in text.split())


def _is_expected(character: str, printed: Container[str]) -> bool:
    """Whether it is a letter of Spanish, or a special one that the grid prints too."""
    return character in SPANISH or (
        fold(character) in PLAIN and fold(character) in printed
    )


def _bare(character: str) -> str:
    bare = PLAIN.get(fold(character), fold(character))
    return (
        character if len(bare) != 1 else bare.lower() if character.islower() else bare
    )
