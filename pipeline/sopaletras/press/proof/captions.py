"""Which puzzle a solution's caption names."""

import re
from collections.abc import Iterable

from sopaletras.values.letters import fold

_IDLE = """SOLUTION SOLUTIONS ANSWER ANSWERS KEY TO FOR OF THE NO N PUZZLE WORD SEARCH WORDSEARCH
    SOLUCION SOLUCIONES RESPUESTA RESPUESTAS DE LA EL A SOPA LETRAS PASATIEMPO"""
IDLE_WORDS = frozenset(_IDLE.split())
PAGE_WORDS = frozenset({"PAGE", "PAGINA", "PAG", "P"})

Name = frozenset[str]


def name_of(text: str | None) -> Name:
    """The words and numbers of a title that tell it from others."""
    words = (
        fold(word).lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", text or "")
    )
    return frozenset(words) - IDLE_WORDS - {""}


def names(caption: str | None, title: str | None, page: str) -> bool:
    """Whether the caption may stand for the puzzle with this title and page number."""
    own, theirs = name_of(caption), name_of(title)
    if own & PAGE_WORDS:
        return page in own
    numbers, their_numbers = _numbers(own), _numbers(theirs)
    numbers_differ = numbers and their_numbers and numbers != their_numbers
    if not own or not theirs or numbers_differ:
        return False
    return own <= theirs or theirs <= own


def _numbers(words: Iterable[str]) -> set[str]:
    return {word for word in words if word.isdecimal()}
