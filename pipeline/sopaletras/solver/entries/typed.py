"""A typed list: the grid tells entries from their notes and headings."""

import re
from collections.abc import Iterable, Mapping, Sequence

from sopaletras.solver.board import Board
from sopaletras.solver.entries.printed import WordList
from sopaletras.solver.evidence import Evidence, choose_rules
from sopaletras.values import Entry, LetterGrid

# Entries with a note or a heading's colon; a longer list is taken as typed.
MAX_JUDGED = 2000
# Times as many words as its answer, from which a clue is taken to stand first.
CLUE_LENGTH = 2
_NOTED = re.compile(r"(.+?)\s*(?:\s[-–—]+\s|-+>|=>|[:=→/(\[])\s*(.*\w.*?)[)\]]?")

Pairs = Mapping[str, Sequence[str]]


def typed_list(grid: LetterGrid, words: Sequence[str], paths: str) -> WordList:
    pairs = _noted(word for word in words if not word.isalpha())
    headings = {word for word in words if word.endswith(":")}
    parts = words[0].split() if len(words) == 1 else []
    may_be_spaced = len(parts) > 1
    rules = choose_rules(grid, parts if may_be_spaced else _sides(words, pairs), paths)
    to_judge = len(pairs) + len(headings)
    if not (to_judge or may_be_spaced) or to_judge > MAX_JUDGED:
        return WordList(tuple(map(Entry, words)), rules)

    evidence = Evidence(Board(grid, rules))
    if may_be_spaced and not pairs and _is_spaced_list(words[0], evidence):
        words = parts
    pairs = {
        word: sides for word, sides in pairs.items() if not _is_held(word, evidence)
    }
    side = _hidden_side(pairs, evidence)
    absent = {heading for heading in headings if not _is_held(heading, evidence)}
    dropped = absent if 2 * len(absent) >= len(headings) else set()
    entries = list[Entry]()
    for word in words:
        if word in pairs:
            entries += _entries_of(word, pairs[word], side)
        elif word not in dropped:
            entries.append(Entry(word.removesuffix(":")))
    return WordList(tuple(entries), rules)


def _noted(words: Iterable[str]) -> Pairs:
    """Those that have two sides, such as "sun - sol"."""
    return {word: match.groups() for word in words if (match := _NOTED.fullmatch(word))}


def _sides(words: Sequence[str], pairs: Pairs) -> Sequence[str]:
    """Each once, or one note all down a list would pass for many bent words."""
    if not pairs:
        return words
    return list(
        dict.fromkeys(text for word in words for text in pairs.get(word, (word,)))
    )


def _is_held(text: str, evidence: Evidence) -> bool:
    return evidence.likely(text) is not None


def _is_spaced_list(text: str, evidence: Evidence) -> bool:
    """Such as "CAT DOG BIRD"."""
    if _is_held(text, evidence):
        return False
    held = [_is_held(part, evidence) for part in text.split()]
    return sum(held) >= max(2, len(held) / 2)


def _hidden_side(pairs: Pairs, evidence: Evidence) -> int | None:
    """The whole list decides, since a short note may be in the grid by chance.

    None where the grid holds neither.
    """

    def support(side: int) -> float:
        pieces = (piece for sides in pairs.values() for piece in _pieces(sides[side]))
        return sum(max(evidence.likely(piece) or 0, 0) for piece in pieces)

    first, second = support(0), support(1)
    return int(second > first) if first or second else None


def _entries_of(word: str, sides: Sequence[str], side: int | None) -> list[Entry]:
    if side is None:
        return list(map(Entry, _pieces(word)))
    return [Entry(piece, note=sides[1 - side]) for piece in _pieces(sides[side])]


def entries_with_notes(words: Sequence[str]) -> list[Entry]:
    """With no grid to go by, the side with fewer words is hidden. Headings go."""
    pairs = _noted(words)
    lengths = [
        sum(len(sides[side].split()) for sides in pairs.values()) for side in (0, 1)
    ]
    side = int(lengths[0] > CLUE_LENGTH * lengths[1])
    listed = (word for word in words if not word.endswith(":"))
    noted = {own: Entry(pair[side], note=pair[1 - side]) for own, pair in pairs.items()}
    return [noted.get(own) or Entry(own) for own in listed]


def _pieces(text: str) -> list[str]:
    return [
        piece.strip() for piece in re.split(r"[,;](?![^(]*\))", text) if piece.strip()
    ]
