"""What a page says of its list, beyond the entries: how many there are, and long words that none accounts for."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from sopaletras.inputs.vocabulary import is_word
from sopaletras.model import TextLine
from sopaletras.model.letters import fold
from sopaletras.solver.board import ABSENT, Board

ASKED_RANGE = (2, 200)  # words
VERB_REACH = 5  # words, from the verb that asks to the number
LONG_WORD = (7, 14)  # letters: filler seldom spells a word this long
MAX_SEARCHED_CELLS = 1700


@cache
def lexicon() -> dict[str, list[str]]:
    """The groups of words that hint at what a line is for, in capitals."""
    groups = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))
    return {name: words.upper().split() for name, words in groups.items()}


@cache
def _number_words() -> dict[str, int]:
    return {word: number for lang in ("en", "es") for number, word in enumerate(lexicon()[f"numbers_{lang}"], 2)}


def asked_count(lines: Sequence[TextLine]) -> int | None:
    """The number in an instruction such as "Find the 12 words" or "Busca ocho frutas"."""
    for line in lines:
        words = [fold(word) for word in re.findall(r"[^\W_]+", line.text)]
        for at, word in enumerate(words[:-1]):
            number = int(word) if word.isdecimal() and len(word) < 4 else _number_words().get(word, 0)
            is_asked = any(verb in lexicon()["asking"] for verb in words[max(at - VERB_REACH, 0) : at])
            is_of_words = words[at + 1] not in lexicon()["measures"]
            if is_asked and is_of_words and ASKED_RANGE[0] <= number <= ASKED_RANGE[1]:
                return number
    return None


def unexplained_words(board: Board, explained: Iterable[str]) -> list[str]:
    """The long Spanish and English words of a plain grid that have little in common with the `explained` keys."""
    if not board.is_plain or len(board.codes) > MAX_SEARCHED_CELLS:
        return []
    letters = dict.fromkeys(range(ABSENT + 1), " ") | {
        code: token for token, code in board.code_of.items() if code > ABSENT
    }
    forward = " ".join(board.lines).translate(letters)
    shortest, longest = LONG_WORD
    words = {
        ray[start:stop]
        for ray in f"{forward} {forward[::-1]}".split()
        for start in range(len(ray) - shortest + 1)
        for stop in range(start + shortest, min(start + longest, len(ray)) + 1)
        if is_word(ray[start:stop])
    }
    known = " ".join(explained)
    return [word for word in words if word[1:5] not in known and word[-5:-1] not in known]
