"""What worksheets are made of: a typed list, or a puzzle that was read.

No grid is there to tell a typed entry from a title, so what is left out is named.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sopaletras.inputs.tables import WORD_HEADERS
from sopaletras.inputs.text import LIST_MARK, first_stands_apart, split_words
from sopaletras.solver.entries.typed import entries_with_notes
from sopaletras.values import Entry, PageResult, Puzzle, SopaError
from sopaletras.values.letters import fold

# Words to a line, on average, from which a line may be several entries.
SPACED_WORDS = 3
_ONLY_WORDS = re.compile(r"[\w\s'’.)-]+")
_WIDE_GAP = re.compile(r"(?<=[^\W\d]) {2,}(?=\w)")


@dataclass(frozen=True)
class Material:
    """What one worksheet, or one for each pupil, is made of."""

    entries: Sequence[Entry]  # each one's note is its clue
    title: str | None = None
    read: Puzzle | None = None  # that it comes from
    warnings: Sequence[str] = ()  # of that reading
    headings: Sequence[str] = ()  # that were typed among the entries

    @staticmethod
    def of_words(words: Sequence[str]) -> "Material":
        words = [unicodedata.normalize("NFC", word) for word in words]
        headings = [word.removesuffix(":") for word in words if word.endswith(":")]
        return Material(entries_with_notes(words), headings=headings)

    @staticmethod
    def of_lines(lines: Sequence[str]) -> "Material":
        lines = [unicodedata.normalize("NFC", line).strip() for line in lines]
        title = _title(lines)
        if title:
            lines.remove(title)
        words = split_words(_with_commas(lines), keeps_clues=True)
        if len(words) > 1 and _is_entry_like_a_header(*words[:2]):
            words[0] = words[0].removesuffix(":")
        material = Material.of_words(words)
        headings = [title, *material.headings] if title else material.headings
        return replace(material, title=title, headings=headings)

    @staticmethod
    def of_puzzle(puzzle: Puzzle, sheet: PageResult) -> "Material":
        answered = (
            word for word in puzzle.words if word.found or word.word != word.clue
        )
        entries = [Entry(word.word, note=word.clue or word.note) for word in answered]
        return Material(entries, puzzle.title, puzzle, sheet.warnings)


def _title(lines: Sequence[str]) -> str | None:
    """A first line of plain words, if it alone has no number or stands apart."""
    first, *rest = list(filter(None, lines)) or [""]
    if len(rest) < 2 or LIST_MARK.match(first) or not _ONLY_WORDS.fullmatch(first):
        return None
    stands_apart = first_stands_apart(lines, over=2)
    return first if stands_apart or all(map(LIST_MARK.match, rest)) else None


def _with_commas(lines: Sequence[str]) -> Sequence[str]:
    """Where the entries were typed with spaces between them."""
    filled = [line for line in lines if line and not line.endswith(":")]
    if not filled or not all(map(_ONLY_WORDS.fullmatch, filled)):
        return lines
    if any(re.search(r"\s-+\s", line) for line in filled):  # a word and its clue
        return lines
    if 2 * sum(bool(_WIDE_GAP.search(line)) for line in filled) > len(filled):
        return [_WIDE_GAP.sub(",", line) for line in lines]
    if len(filled) == 1:
        return [word for word in filled[0].split() if not LIST_MARK.match(f"{word} ")]
    are_marked = all(map(LIST_MARK.match, filled))
    words = sum(len(line.split()) for line in filled)
    if words >= SPACED_WORDS * len(filled) and not (are_marked or "\t" in filled[0]):
        raise SopaError("spaced_words", line=filled[0])
    return lines


def _is_entry_like_a_header(first: str, second: str) -> bool:
    """As "word" is, over entries that are written like it."""
    is_singular = fold(first) in WORD_HEADERS and not fold(first).endswith("S")
    cases = [(own.islower(), own.isupper()) for own in (first, second)]
    return is_singular and cases[0] == cases[1]
