"""An entry's text, without the reader's slips in what the grid cannot check: accents, spaces, signs and case."""

import re
from collections.abc import Container, Sequence

from sopaletras.entries.spans import Span
from sopaletras.inputs.vocabulary import is_word
from sopaletras.model.letters import capitals, fold
from sopaletras.solver.conventions import PLAIN

SURE = 0.9  # the confidence in a character from which it stays as it was read
KNOWN_SHARE = 0.6  # of a list's entries: with fewer known words, it is in neither Spanish nor English
SPANISH = "ÁÉÍÓÚÜÑáéíóúüñ"


def worded(texts: Sequence[str], spans: Sequence[Sequence[Span]], printed: Container[str]) -> list[str]:
    """A list's texts, each with its spans. `printed` are the grid's letters, which spell them as before."""
    known = sum(is_word(fold(word)) for text in texts for word in text.split()[:1])
    is_foreign = not "".join(texts).isascii() and known < KNOWN_SHARE * len(texts)
    return [_worded(text, own, printed, is_foreign) for text, own in zip(texts, spans, strict=True)]


def _worded(text: str, spans: Sequence[Span], printed: Container[str], is_foreign: bool) -> str:
    doubted = {
        character
        for span in spans
        for character, confidence in zip(span.line.text, span.line.transcript.confidences, strict=True)
        if confidence < SURE
    }
    if not doubted and text.isascii():
        return text
    if " " in doubted and is_word(fold(text)) and not all(is_word(fold(word)) for word in text.split()):
        text = text.replace(" ", "")
    text = re.sub(r"(?<=\w)[|_•](?=\w)", "", text)
    plain = "".join(
        own if own in SPANISH or fold(own) in printed and fold(own) in PLAIN else _bare(own) for own in text
    )
    # A stroke through L or O makes a letter of another language.
    if not is_foreign and all(is_word(fold(word)) for word in plain.split()):
        text = "".join(
            new if old in doubted or fold(old) != fold(new) else old for old, new in zip(text, plain, strict=True)
        )
    return capitals(text) if 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text)) > 3 else text


def _bare(character: str) -> str:
    bare = PLAIN.get(fold(character), fold(character))
    return character if len(bare) != 1 else bare.lower() if character.islower() else bare
