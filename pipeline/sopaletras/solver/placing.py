"""Place a list of entries in a grid, by the matching rules."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sopaletras.solver.board import UNSURE, WALL, Board
from sopaletras.solver.conventions import is_needed
from sopaletras.solver.evidence import LISTED, MAX_WALKED_CELLS, Evidence
from sopaletras.solver.exact import MAX_OCCURRENCES, find_exact
from sopaletras.solver.font_samples import taught
from sopaletras.solver.likelihoods import CONFIDENT
from sopaletras.solver.near import find_near
from sopaletras.solver.together import Belief, believe, fit_paths, readable_share
from sopaletras.solver.walk import GaveUpError, Match
from sopaletras.values import Entry, Place, Suggestion, Word
from sopaletras.values.letters import fold

# Cells x words; it bounds the time that a huge list of absent words takes.
INEXACT_BUDGET = 4_000_000
WORD_COST = 4_000  # in cells: what a walk costs in a grid of any size
# For a word that overrules a doubtful cell, against filler having spelt as much of it.
MIN_ODDS = 25.0
# The confidence from which a word is found, and from which it is suggested.
FOUND, GUESSED = 0.9, 0.1


@dataclass(frozen=True)
class Placing:
    board: Board  # as the words taught it
    words: list[Word]
    # What the found words say of the cells that were doubtful or wild.
    letters: dict[int, str]
    gave_up: bool


@dataclass
class _Listed:
    """An entry, without the others that are the same word."""

    entry: Entry
    spelling: str
    repeats: int = 0


def place_words(board: Board, entries: Sequence[Entry]) -> Placing:
    listed = _distinct(board, entries)
    spellings = list(dict.fromkeys(own.spelling for own in listed))
    budget = INEXACT_BUDGET // (len(board.codes) + WORD_COST)  # words
    placing = _place(board, spellings, budget)
    answers = {word.word: word for word in placing.words}
    if len(board.codes) <= MAX_WALKED_CELLS:
        for own in listed[:budget]:
            key = not answers[own.spelling].found and board.spaced_key(own.entry.text)
            if key and (places := find_exact(board, [key])[0]):
                answers[own.spelling] = Word(own.spelling, places[0], 1.0)
        missing = [own for own in spellings if answers[own] == Word(own)]
        for spelling in missing[:budget]:
            near = find_near(placing.board, fold(spelling))
            answers[spelling] = Word(spelling, suggestion=near)
    words = [
        _for_entry(own.entry, answers[own.spelling], own.repeats) for own in listed
    ]
    return replace(placing, words=words)


def _distinct(board: Board, entries: Sequence[Entry]) -> list[_Listed]:
    listed = dict[tuple[str, str], _Listed]()
    for entry in entries:
        spelling = board.spelling(entry.text)
        key = (fold(entry.text), _needed_accents(board, spelling))
        if key in listed and _are_both_printed(board, spelling, listed[key].spelling):
            key = (key[0], spelling)
        if key in listed:
            listed[key].repeats += 1
        elif any(key):
            listed[key] = _Listed(entry, spelling)
    return list(listed.values())


def _are_both_printed(board: Board, first: str, second: str) -> bool:
    """As PAPA and PAPÁ may be, each in a place of its own."""
    if first == second or not board.is_plain:
        return False
    (places,) = find_exact(board, [fold(first)])
    return {first, second} <= set(map(board.text, places))


def _needed_accents(board: Board, spelling: str) -> str:
    """The letters, each in its place, that tell it from a like word."""
    if spelling.isascii():
        return ""
    return "".join(
        own if is_needed(own, board.printed) else " " for own in spelling
    ).rstrip()


def _place(board: Board, spellings: list[str], budget: int) -> Placing:
    """A word for each spelling.

    Exact search settles what it can, and the rest is walked.
    """
    places = (
        _straight_places(board, spellings)
        if board.is_plain
        else dict.fromkeys(spellings, list[Place]())
    )
    answers = {
        own: Word(own, found[0], 1.0, tuple(found[1:])) if found else Word(own)
        for own, found in places.items()
    }
    doubted = () if _is_certain(board) else spellings
    unsettled = [own for own in doubted if not _is_sure(board, places[own])]
    gave_up = len(unsettled) > budget and not board.is_plain
    walked, letters = unsettled[:budget], dict[int, str]()
    if not walked:
        return Placing(board, list(answers.values()), letters, gave_up)

    witnesses = [own for own in spellings if places[own] and own not in walked]
    board, beliefs, options, stopped = _weigh(board, [*walked, *witnesses][:budget])
    for spelling, belief, matches in zip(walked, beliefs, options, strict=False):
        answers[spelling] = word = _answer(
            board, spelling, belief, matches, places[spelling]
        )
        if belief and word.place and not (board.is_plain and belief.match.exact):
            letters.update(zip(belief.match.cells, belief.match.letters, strict=True))
    return Placing(board, list(answers.values()), letters, gave_up or stopped)


def _is_certain(board: Board) -> bool:
    """Whether exact search is all that is needed, or all that there is time for."""
    return board.is_plain and (
        len(board.codes) > MAX_WALKED_CELLS or bool(board.sureness.min() == 1)
    )


def _for_entry(entry: Entry, answer: Word, repeats: int) -> Word:
    placed = (answer.place, answer.confidence, answer.others, answer.suggestion)
    return Word(entry.text, *placed, entry.box, note=entry.note, repeats=repeats)


def _is_sure(board: Board, places: list[Place]) -> bool:
    return bool(places) and bool(
        board.sureness[list(board.indices(places[0]))].prod() > CONFIDENT
    )


def _straight_places(board: Board, spellings: list[str]) -> dict[str, list[Place]]:
    keys = list(dict.fromkeys(map(fold, spellings)))
    by_key = dict(zip(keys, find_exact(board, keys), strict=True))
    _prefer_own_places(board, by_key)
    if all(letter == fold(letter) for letter in board.printed):
        return _apart({spelling: by_key[spelling] for spelling in spellings})
    places = {}
    for spelling in spellings:
        exact = by_key[fold(spelling)]
        slips = {place: _accent_slips(board, spelling, place) for place in exact}
        kept = [
            place
            for place, own in slips.items()
            if not any(is_needed(letter, board.printed) for letter in own)
        ]
        places[spelling] = sorted(kept, key=lambda place: len(slips[place]))
    return _apart(places)


def _apart(places: dict[str, list[Place]]) -> dict[str, list[Place]]:
    """The place of SAW is no second place of WAS, nor is that of PAPÁ one of PAPA."""
    repeated = {own: found for own, found in places.items() if len(found) > 1}
    firsts = {frozenset(found[0].cells) for found in repeated.values()}
    for spelling, (first, *others) in repeated.items():
        free = (own for own in others if frozenset(own.cells) not in firsts)
        places[spelling] = [first, *free]
    return places


def _accent_slips(board: Board, spelling: str, place: Place) -> str:
    """The word's letters that are printed otherwise there."""
    letters = zip(spelling, board.text(place), strict=False)
    return "".join(own for own, printed in letters if own != printed)


def _prefer_own_places(board: Board, places: dict[str, list[Place]]) -> None:
    """Put first each word's first place that is not inside a longer word.

    Of two words that mirror each other, each takes the place where it reads forward.
    """
    repeated = {key: found for key, found in places.items() if len(found) > 1}
    if not repeated:
        return
    shortest = min(found[0].length for found in repeated.values())
    hosts = defaultdict(list)
    for found in places.values():
        for place in found if found and found[0].length > shortest else ():
            run = board.indices(place)
            for cell in run:
                hosts[cell].append(run)

    def is_inside(place: Place) -> bool:
        own = board.indices(place)
        longer = (run for run in hosts.get(own[0], ()) if len(run) > len(own))
        return any(all(cell in run for cell in own) for run in longer)

    for key, found in repeated.items():
        is_mirrored = key[::-1] in places and key[::-1] != key
        order = sorted(found, key=_runs_backward) if is_mirrored else found
        first = next((place for place in order if not is_inside(place)), order[0])
        found.insert(0, found.pop(found.index(first)))


def _runs_backward(place: Place) -> bool:
    """To the left, or straight up."""
    return place.end[::-1] < place.start[::-1]


def _weigh(
    board: Board, spellings: list[str]
) -> tuple[Board, list[Belief | None], list[list[Match]], bool]:
    """Twice on a hard page: the first placing teaches the second its font."""
    listed, is_clear = 0.0, board.sureness[board.codes != WALL].mean() > UNSURE
    for last in (board.grid.looks is None, True):
        evidence, options, gave_up = Evidence(board), [], False
        for spelling in spellings:
            try:
                options.append(evidence.walker.walk(spelling))
            except GaveUpError:
                options, gave_up = [*options, []], True
        listed = listed or (LISTED if is_clear else readable_share(evidence, options))
        beliefs = believe(evidence, options, listed)
        if last:
            break
        board = Board(taught(board, beliefs), board.rules)
    if board.rules.neighbours != "straight":
        ties = [
            [each for each in own if each.exact]
            if belief and belief.match.exact
            else []
            for own, belief in zip(options, beliefs, strict=True)
        ]
        for word, at in enumerate(fit_paths(board, ties)):
            if ties[word] and (belief := beliefs[word]):
                beliefs[word] = replace(belief, match=ties[word][at])
    return board, beliefs, options, gave_up


def _answer(
    board: Board,
    spelling: str,
    belief: Belief | None,
    matches: list[Match],
    exact: list[Place],
) -> Word:
    """`exact` are its straight places, in the order that settles a tie."""
    if belief is None or belief.confidence < GUESSED:
        return Word(spelling)
    place = board.place_through(belief.match.cells)
    confidence = round(belief.confidence, 4)
    if confidence < FOUND or not (
        belief.match.exact or belief.odds >= math.log(MIN_ODDS)
    ):
        return Word(
            spelling, suggestion=Suggestion.at(place, board.text(place), confidence)
        )
    if not board.is_plain:
        rivals = (each for each in matches if each.exact and each is not belief.match)
        exact = [place, *(board.place_through(each.cells) for each in rivals)]
    sureness = np.prod(board.sureness[list(board.indices(exact[0]))]) if exact else 0
    if not belief.match.exact or sureness < FOUND:
        elsewhere = (other for other in exact if set(other.cells) != set(place.cells))
        exact = [place, *elsewhere]
    return Word(spelling, exact[0], confidence, tuple(exact[1:MAX_OCCURRENCES]))
