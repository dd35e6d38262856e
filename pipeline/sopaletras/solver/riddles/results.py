"""Answers become words of a result.

An unsure one is a suggestion, and never a found word.
"""

from collections.abc import Sequence
from dataclasses import replace

from sopaletras.values import Entry, Notice, Puzzle, Suggestion, Word

SURE_ANSWER = 0.8  # the probability from which an answer is found
MAX_NAMED = 6  # clues, in one warning


def with_clues(placed: list[Word], entries: Sequence[Entry]) -> list[Word]:
    """The words in the order of the entries, each with its clue."""
    if not any(entry.clue for entry in entries):
        return placed
    waiting, words = {word.word: word for word in placed}, []
    for entry in entries:
        if entry.clue and not entry.text:
            unanswered = Word(
                entry.clue,
                box=entry.box,
                note=entry.note,
                clue=entry.clue,
                candidates=entry.candidates,
            )
            words.append(unanswered)
        elif word := waiting.pop(entry.text, None):
            answer = replace(word, clue=entry.clue, candidates=entry.candidates)
            words.append(_as_sure_as(entry, answer))
    return words


def _as_sure_as(entry: Entry, word: Word) -> Word:
    confidence = round(entry.sureness * (word.confidence or 0), 4)
    if not word.place or entry.sureness >= SURE_ANSWER:
        return replace(word, confidence=confidence if word.place else None)
    guess = Suggestion.at(word.place, word.word, confidence)
    return replace(word, place=None, confidence=None, others=(), suggestion=guess)


def clue_notices(puzzle: Puzzle) -> list[Notice]:
    open_words = [word for word in puzzle.words if word.clue and not word.found]
    clues = list(dict.fromkeys(word.clue or "" for word in open_words))
    named = "; ".join(clues[:MAX_NAMED]) + "; ..." * (len(clues) > MAX_NAMED)
    notices = [
        Notice("clue_doubtful", {"clues": named}, word.box) for word in open_words
    ]
    count = len(puzzle.words) + sum(word.repeats for word in puzzle.words)
    if puzzle.asked and 0 < count < puzzle.asked:
        notices.append(
            Notice("fewer_than_asked", {"asked": puzzle.asked, "count": count})
        )
    return notices
