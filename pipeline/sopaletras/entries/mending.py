"""Score the line reader's other readings of a word against the grid.

A character that was read with confidence is never changed: if the grid disagrees there, the page has a misprint, and
the word is reported as not found, with a suggestion.
"""

import heapq
import math
import re
import string
from collections.abc import Callable, Iterator

from sopaletras.entries.tokens import Token
from sopaletras.model.letters import fold
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence

TWINS = ("Il1", "O0", "o0", "NÑ", "nñ", "OØ", "Bß", "Ο0", "О0", "З3", "Б6")  # mixed up even by a confident reader
TWIN_ODDS = 0.05
SLIP = 0.05  # the least probability for a letter to be dropped or doubled, since setters do both too
MAX_READINGS = 150  # of one word; a tenth of that where each needs a walk
MAX_COST = 12.0  # log odds below the best reading
CUT_SHORT = 1.0  # log odds for the longer of two words that the grid holds
MIN_LETTERS = 3


def readings(token: Token, board: Board) -> Iterator[tuple[str, float]]:
    """Its text and then its rivals, the likeliest first, each with its log odds below the first.

    Rivals that the grid has no letter for are left out.
    """
    slots = []
    for letter, sure, rivals in zip(
        token.text, token.confidences, token.line.spelling.rivals[token.start : token.stop], strict=False
    ):
        twins = {twin: TWIN_ODDS * sure for group in TWINS if letter in group for twin in group if twin != letter}
        others = sorted(
            (max(math.log(max(sure, 1e-3) / share), 0), text)
            for text, share in (twins | rivals).items()
            if board.knows(text) and share > (SLIP if text in ("", 2 * letter) else 0)
        )
        slots.append([(0.0, letter), *others])
    waiting = [(0.0, 0, (0,) * len(slots))]
    while waiting and waiting[0][0] < MAX_COST:
        cost, first, picks = heapq.heappop(waiting)
        yield "".join(slot[pick][1] for slot, pick in zip(slots, picks, strict=True)), cost
        for at in range(first, len(slots)):
            if picks[at] + 1 < len(slots[at]):
                more = slots[at][picks[at] + 1][0] - slots[at][picks[at]][0]
                heapq.heappush(waiting, (cost + more, at, (*picks[:at], picks[at] + 1, *picks[at + 1 :])))


def mend(token: Token, evidence: Evidence) -> tuple[str, float | None]:
    """The reading that the grid bears out, with its log odds against chance; or else the text as read, with None."""
    best = (token.text, evidence.exact(token.text))
    if len(token.text) + (best[1] is not None) < MIN_LETTERS:
        return best
    if best[1] is None:
        best = (token.text, evidence.likely(token.text))
    else:  # the grid holds every piece of a word, so a letter that was nearly read at an end may belong
        longer = _one_longer(token)
        held = [
            (text, odds + math.log(share) + CUT_SHORT)
            for text, share in longer
            if (odds := evidence.exact(text)) is not None
        ]
        return max([best, *held], key=lambda pair: pair[1] or 0)
    for _, (text, cost) in zip(
        range(MAX_READINGS // (1 if evidence.board.is_plain else 10)), readings(token, evidence.board), strict=False
    ):
        if (
            (odds := evidence.exact(text)) is not None
            and odds - cost > (best[1] or 0)
            and sum(map(str.isalnum, text)) >= MIN_LETTERS
        ):
            best = (re.sub(r"^\W+|\W+$", "", text), odds - cost)
    return best


def lost_letter(token: Token) -> float:
    """The probability that a letter went unread at one of its ends."""
    return sum(share for _, share in _one_longer(token)) if token.text else 0


def _one_longer(token: Token) -> list[tuple[str, float]]:
    """With each letter that was nearly read at either end, or was read as the sign that stands there."""
    spelling, text, longer = token.line.spelling, token.text, list[tuple[str, float]]()
    for at in range(max(token.start - 1, 0), min(token.stop + 1, len(spelling.text))):
        own = spelling.text[at]
        for rival, share in spelling.rivals[at].items():
            if at < token.start and not own.isalnum() and rival[-1:].isalpha():
                longer.append((rival[-1] + text, share))
            elif at == token.stop and not own.isalnum() and rival.isalpha():
                longer.append((text + rival, share))
            elif len(set(rival)) == 2 and rival.isalpha():
                longer += [(rival[0] + text, share)] * (at == token.start and rival[1] == own)
                longer += [(text + rival[1], share)] * (at == token.stop - 1 and rival[0] == own)
    return longer


def completed(text: str, board: Board, is_word: Callable[[str], bool]) -> str:
    """The grid holds every piece of a word, so a letter that went unseen at an end leaves no other trace than this:
    the text is no word, and becomes one with the letter that stands next to it in the grid.
    """
    words = [fold(word) for word in text.split()]
    if not board.is_plain or not words or not "".join(words).isascii() or not board.spells(board.key(text)):
        return text
    for end in (-1, 0):
        if len(words[end]) < MIN_LETTERS or not words[end].isalpha() or is_word(words[end]):
            continue
        for letter in string.ascii_uppercase:
            longer, word = (text + letter, words[end] + letter) if end else (letter + text, letter + words[end])
            if board.spells(board.key(longer)) and is_word(word):
                return longer.upper() if text.isupper() else longer.capitalize() if text.istitle() else longer.lower()
    return text
