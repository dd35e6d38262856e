"""Mend an entry from the grid, where the line reader doubted its own reading.

A character that was read with confidence is never changed: if the grid disagrees there, the page has a
misprint, and the word is reported as not found, with a suggestion.
"""

import math
import re
from itertools import groupby

from sopaletras.letters import fold
from sopaletras.solver.board import Board
from sopaletras.wordlist.phrases import Phrase, tidy

DOUBTFUL = 0.9  # a character's confidence
LONE_Q = re.compile("Q(?!U)")  # a mend that makes one has met a misread O in the grid
CRISP = 0.995  # every character of a clear entry reads at least so
TWINS = ("IL1", "O0Q", "NÑ")  # the line reader confuses these even when it is confident
CLIPPED_TWINS = ("IT", "OU", "BD", "FP")  # and these, once the picture's edge has cut their tops off
MIN_CLIPPED_ODDS = 10.0
MIN_RIVAL_ODDS = 1.0  # against chance, for a mend that the reader had considered
MIN_FREE_ODDS = 30.0  # for one that it had not
MAX_DOUBTFUL_SHARE = 0.45


def mend(phrase: Phrase, text: str, board: Board) -> str | None:
    """`text` is the phrase's own, perhaps with its digits taken for letters."""
    spelling = phrase.line.spelling
    owners = [at for at in range(phrase.start, phrase.stop) if fold(spelling.text[at])]
    places = [at for at, character in enumerate(text) if fold(character)]
    key = board.key(text)
    if not len(owners) == len(places) == len(key):
        return None
    clipped = phrase.line.clipped
    confused = TWINS + CLIPPED_TWINS if clipped else TWINS
    rivals = [
        letter + fold(spelling.rivals[at]) + "".join(twins for twins in confused if letter in twins)
        for letter, at in zip(key, owners, strict=True)
    ]
    doubtful = [spelling.confidences[at] < DOUBTFUL for at in owners]
    pieces = _by_rivals(key, rivals, board, clipped) or _freely(key, doubtful, board)
    if pieces is None and min(spelling.confidences[at] for at in owners) < CRISP:
        pieces = _with_thin_letter(key, board)
    if pieces is None:
        return None
    characters = list(text)
    for at, letter, piece in zip(places, key, pieces, strict=True):
        if piece != letter:
            is_upper = phrase.case == "upper" or (phrase.case == "title" and at == 0)
            characters[at] = piece if is_upper else piece.lower()
    return tidy("".join(characters))


def _by_rivals(key: str, rivals: list[str], board: Board, clipped: bool) -> list[str] | None:
    """Each letter becomes one that the reader also thought of."""
    matches = re.findall("".join(f"[{letters}]" for letters in rivals), board.lines)
    matches = [match for match in matches if len(LONE_Q.findall(match)) <= len(LONE_Q.findall(key))]
    changes = {match: sum(a != b for a, b in zip(match, key, strict=True)) for match in matches}
    best = min(changes, key=changes.__getitem__, default=None)
    if best is None:
        return None
    if clipped:  # any letter may be wrong, so all that the rivals could have spelt counts as chance
        choices = sum(math.log(len(set(letters))) for letters in rivals)
        return list(best) if board.surprise(best) - choices >= math.log(MIN_CLIPPED_ODDS) else None
    is_near = changes[best] <= 1 + len(key) // 6
    return list(best) if is_near and board.surprise(best) >= math.log(MIN_RIVAL_ODDS) else None


def _with_thin_letter(key: str, board: Board) -> list[str] | None:
    """In small or blurred print, an I or an l merges with its neighbour and goes unread."""
    options = [
        [*key[: at - 1], key[at - 1] + thin, *key[at:]]
        for at in range(1, len(key))
        for thin in "IL"
        if key[:at] + thin + key[at:] in board.lines
    ]
    is_telling = board.surprise(key) >= math.log(MIN_FREE_ODDS)
    return options[0] if is_telling and len({"".join(pieces) for pieces in options}) == 1 else None


def _freely(key: str, doubtful: list[bool], board: Board) -> list[str] | None:
    """Each run of doubtful letters becomes whatever the grid has there, one letter longer or shorter at most."""
    sure = "".join(letter for letter, doubt in zip(key, doubtful, strict=True) if not doubt)
    if not 0 < sum(doubtful) <= MAX_DOUBTFUL_SHARE * len(key) or board.surprise(sure) < math.log(MIN_FREE_ODDS):
        return None
    runs = [(doubt, len(list(run))) for doubt, run in groupby(doubtful)]
    pattern, at = "", 0
    for doubt, length in runs:
        at_end = at == 0 or at + length == len(key)  # nothing there says where the word stops
        sizes = f"{length}" if at_end else f"{length - 1},{length + 1}"
        pattern += rf"(\w{{{sizes}}})" if doubt else f"({key[at : at + length]})"
        at += length
    matches = set(re.findall(pattern, board.lines))
    if len(matches) != 1:
        return None
    pieces: list[str] = []
    for (doubt, length), found in zip(runs, matches.pop(), strict=True):
        pieces += [found, *[""] * (length - 1)] if doubt else list(found)
    return pieces
