"""What else tells of a list: the count that is asked for, and unexplained words."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path

from sopaletras.inputs.vocabulary import words_among
from sopaletras.solver.board import Board
from sopaletras.values import LetterGrid, TextLine
from sopaletras.values.letters import fold

ASKED_RANGE = (2, 200)  # words
VERB_REACH = 5  # words, from the verb that asks to the number
# Words, from the number to what it counts, as in "80 large print word search puzzles".
NOUN_REACH = 5
MIN_BLANKS = 3
_NUMBERED = re.compile(r"\W*(\d{1,2})(?!\d)")
LONG_WORD = (7, 14)  # letters: filler seldom spells a word this long
MAX_SEARCHED_CELLS = 1700
MAX_DIGITS = 3  # of a count
LONG_COUNT = 5  # numbered lines, from which one may have gone unseen


@cache
def lexicon() -> dict[str, list[str]]:
    """The groups of words that hint at what a line is for, in capitals."""
    groups = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))
    return {name: words.upper().split() for name, words in groups.items()}


@cache
def _number_words() -> dict[str, int]:
    lists = (lexicon()[f"numbers_{lang}"] for lang in ("en", "es"))
    return {word: number for own in lists for number, word in enumerate(own, 2)}


def lines_of(
    grid: LetterGrid, others: Sequence[LetterGrid], lines: Sequence[TextLine]
) -> list[TextLine]:
    """Those that are nearer to this grid than to another."""
    return [
        line
        for line in lines
        if all(_distance(line, grid) <= _distance(line, other) for other in others)
    ]


def _distance(line: TextLine, grid: LetterGrid) -> float:
    if grid.flat is None:
        return 0
    across = max(grid.flat.left - line.flat.right, line.flat.left - grid.flat.right, 0)
    down = max(grid.flat.top - line.flat.bottom, line.flat.top - grid.flat.bottom, 0)
    return math.hypot(across, down)


def asked_count(lines: Sequence[TextLine]) -> int | None:
    """The number in an instruction such as "Find 12 words" or "Busca ocho frutas"."""
    return next((number for _, number in instructions(lines)), None)


def instructions(lines: Sequence[TextLine]) -> Iterator[tuple[TextLine, int]]:
    """The lines that ask for a number of words, with that number."""
    for line in lines:
        words = [fold(word) for word in re.findall(r"[^\W_]+", line.text)]
        for at, word in enumerate(words[:-1]):
            is_figure = word.isdecimal() and len(word) <= MAX_DIGITS
            number = int(word) if is_figure else _number_words().get(word, 0)
            before = words[max(at - VERB_REACH, 0) : at]
            is_asked = any(verb in lexicon()["asking"] for verb in before)
            after = words[at + 1 : at + 1 + NOUN_REACH]
            counted = takewhile(lambda own: own not in lexicon()["small"], after)
            is_of_words = words[at + 1] not in lexicon()["measures"] and set(
                counted
            ).isdisjoint(lexicon()["contents"])
            if is_asked and is_of_words and ASKED_RANGE[0] <= number <= ASKED_RANGE[1]:
                yield line, number


def numbered_blanks(lines: Sequence[TextLine]) -> int | None:
    """The count of lines that are numbered from 1, and mostly left to write on."""
    matches = [match for line in lines if (match := _NUMBERED.match(line.text))]
    numbers = {int(match[1]) for match in matches}
    empty = {
        int(match[1]) for match in matches if not any(map(str.isalpha, match.string))
    }
    # A grid's own labels have no sign.
    is_ruled = any(re.search(r"[._)]", match.string) for match in matches)
    # The detector may miss one number, which is small.
    fitting = [
        count
        for count in numbers
        if len(numbers & set(range(1, count + 1))) >= count - (count >= LONG_COUNT)
    ]
    count = max(fitting, default=0)
    are_mostly_empty = 3 * sum(own <= count for own in empty) >= 2 * count
    return count if is_ruled and count >= MIN_BLANKS and are_mostly_empty else None


def has_word_of(group: str, lines: Iterable[TextLine]) -> bool:
    """Whether one of these lines has a word of this group of the lexicon."""
    words = (word for line in lines for word in re.findall(r"[^\W_]+", line.text))
    return any(fold(word) in lexicon()[group] for word in words)


def unexplained_words(board: Board, explained: Iterable[str]) -> list[str]:
    """The long known words of a plain grid that are unlike the `explained` keys."""
    if not board.is_plain or len(board.codes) > MAX_SEARCHED_CELLS:
        return []
    shortest, longest = LONG_WORD
    strings = {
        ray[start:stop]
        for ray in " ".join(board.rays).replace("Ñ", "N").split()
        for start in range(len(ray) - shortest + 1)
        for stop in range(start + shortest, min(start + longest, len(ray)) + 1)
    }
    known = " ".join(explained).replace("Ñ", "N")
    words = words_among(strings)
    return [own for own in words if own[1:5] not in known and own[-5:-1] not in known]
