"""A typed list: the grid tells entries from their notes and headings."""

import re
from collections.abc import Sequence

from sopaletras.entries.printed import WordList
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence, choose_rules
from sopaletras.values import Entry, Grid

MAX_JUDGED = 2000  # entries with a note or a heading's colon; a longer list is taken as typed
CLUE_LENGTH = 2  # times as many words as its answer, from which a clue is taken to stand first
_NOTED = re.compile(r"(.+?)\s*(?:\s[-–—]+\s|-+>|=>|[:=→/(\[])\s*(.*\w.*?)[)\]]?")


def typed_list(grid: Grid, words: Sequence[str], paths: str) -> WordList:
    pairs = {word: match.groups() for word in words if not word.isalpha() and (match := _NOTED.fullmatch(word))}
    parts = words[0].split() if len(words) == 1 else []
    # One note that is repeated all down a list must not pass for many words that bend.
    texts = list(dict.fromkeys(text for word in words for text in pairs.get(word, (word,)))) if pairs else words
    rules = choose_rules(grid, parts if len(parts) > 1 else texts, paths)
    headings = {word for word in words if word.endswith(":")}
    if not (pairs or headings or len(parts) > 1) or len(pairs) + len(headings) > MAX_JUDGED:
        return WordList(tuple(map(Entry, words)), rules)
    evidence = Evidence(Board(grid, rules))

    def is_held(text: str) -> bool:
        return evidence.likely(text) is not None

    if not pairs and len(parts) > 1 and not is_held(words[0]) and sum(map(is_held, parts)) >= max(2, len(parts) / 2):
        words = parts  # "CAT DOG BIRD" is a list written with spaces
    pairs = {word: sides for word, sides in pairs.items() if not is_held(word)}
    # The whole list decides which side is hidden, since a short note may be in the grid by chance.
    votes = [
        sum(max(evidence.likely(part) or 0, 0) for sides in pairs.values() for part in _pieces(sides[side]))
        for side in (0, 1)
    ]
    are_entries = 2 * sum(map(is_held, headings)) > len(headings)
    side, entries = int(votes[1] > votes[0]), []
    for word in words:
        if word in pairs and max(votes) > 0:
            entries += [Entry(part, note=pairs[word][1 - side]) for part in _pieces(pairs[word][side])]
        elif word in pairs:
            entries += map(Entry, _pieces(word))
        elif word not in headings or are_entries or is_held(word):
            entries.append(Entry(word.removesuffix(":")))
    return WordList(tuple(entries), rules)


def entries_with_notes(words: Sequence[str]) -> list[Entry]:
    """A typed list with no grid to go by: the side with fewer words is the one to hide, and a heading is dropped."""
    pairs = {word: match.groups() for word in words if (match := _NOTED.fullmatch(word))}
    lengths = [sum(len(sides[side].split()) for sides in pairs.values()) for side in (0, 1)]
    side = int(lengths[0] > CLUE_LENGTH * lengths[1])
    listed = (word for word in words if not word.endswith(":"))
    return [Entry(pairs[own][side], note=pairs[own][1 - side]) if own in pairs else Entry(own) for own in listed]


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in re.split(r"[,;](?![^(]*\))", text) if piece.strip()]
